# Shared by script/run, script/test and .ci/run, which set $root and source this file.
# Standard input and output belong to the program that runs afterwards, so nothing here uses them.

has_program() { command -v "$1" >/dev/null 2>&1; }
has_library() { PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2>/dev/null | grep -q "$1"; }

# A row a need: its name, then its packages for apt, dnf, pacman and zypper.
PACKAGES='
portaudio    libportaudio2                portaudio                     portaudio        libportaudio2
espeak-ng    espeak-ng                    espeak-ng                     espeak-ng        espeak-ng
libatomic    libatomic1                   libatomic                     gcc-libs         libatomic1
flite        flite                        flite                         flite            flite
venv         python3-venv                 python3                       python           python3
pulseaudio   pulseaudio                   pulseaudio                    pulseaudio       pulseaudio
pactl        pulseaudio-utils             pulseaudio-utils              libpulse         pulseaudio-utils
alsa-pulse   libasound2-plugins           alsa-plugins-pulseaudio       pulseaudio-alsa  alsa-plugins-pulse
chromium     chromium                     chromium                      chromium         chromium
strace       strace                       strace                        strace           strace
dbus-daemon  dbus-daemon                  dbus-daemon                   dbus             dbus-1
setpriv      util-linux                   util-linux                    util-linux       util-linux
'

is_met() {
    case $1 in
        portaudio) has_library libportaudio ;;
        libatomic) has_library libatomic ;;
        venv) python3 -c 'import ensurepip' 2>/dev/null ;;
        alsa-pulse) ls /usr/lib*/alsa-lib /usr/lib/*/alsa-lib 2>/dev/null | grep -q pcm_pulse ;;
        chromium) has_program chromium || has_program chromium-browser ;;
        *) has_program "$1" ;;
    esac
}

# Installs the named needs that are not met. Fails, having said what to do, if any is left.
need_system_packages() {
    [ "$(uname)" = Linux ] || return 0  # Elsewhere the wheels and the system bring what play needs.
    unmet=
    for need; do is_met "$need" || unmet="$unmet $need"; done
    [ -n "$unmet" ] || return 0

    if has_program apt-get; then column=2 install='apt-get update -q; DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends'
    elif has_program dnf; then column=3 install='dnf install -y'
    elif has_program pacman; then column=4 install='pacman -S --needed --noconfirm'
    elif has_program zypper; then column=5 install='zypper --non-interactive install'
    else
        echo "Please install these with your package manager:$unmet" >&2
        return 1
    fi
    for need in $unmet; do
        install="$install $(echo "$PACKAGES" | awk -v need="$need" -v column="$column" '$1 == need { print $column }')"
    done

    if [ "$(id -u)" = 0 ]; then
        sh -c "$install" </dev/null >&2 && return 0
    elif has_program sudo && agrees "This machine lacks:$unmet. May I run this with sudo? $install"; then
        sudo sh -c "$install" </dev/null >&2 && return 0
    fi
    echo "Not installed:$unmet. To install, run this as root: $install" >&2
    return 1
}

# Only a person at a terminal can agree.
agrees() {
    (: </dev/tty) 2>/dev/null || return 1
    printf '%s\nType y or n, then Enter: ' "$1" >/dev/tty
    read -r answer </dev/tty || return 1
    case $answer in [yY] | [yY][eE][sS]) return 0 ;; *) return 1 ;; esac
}

# Puts uv on PATH: the user's own, or else a copy from PyPI that is kept inside the checkout.
need_uv() {
    uv --version >/dev/null 2>&1 && return 0
    PATH="$root/.tools/path:$PATH"
    uv --version >/dev/null 2>&1 && return 0
    echo "Installing uv, the Python package manager, in $root/.tools" >&2
    need_system_packages venv
    python3 -m venv --clear "$root/.tools" >&2
    "$root/.tools/bin/python" -m pip install --quiet --disable-pip-version-check uv </dev/null >&2
    mkdir "$root/.tools/path"  # A folder of its own keeps that environment's python off PATH.
    ln -s ../bin/uv "$root/.tools/path/uv"
    hash -r
}

# Makes .venv match the lock file. Takes a name for this choice of packages, then options for uv sync.
# While nothing has changed it does not even start uv, so a launch is quick and needs no network.
need_environment() {
    stamp="$root/.venv/.synced-for-$1"
    shift
    wanted="$root $(cat "$root/pyproject.toml" "$root/uv.lock" | cksum)"
    if [ -x "$root/.venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then return 0; fi
    need_uv
    echo "Setting up the Python environment." >&2
    # ONNX Runtime's last release for Intel Macs came before Python 3.14.
    if [ "$(uname -sm)" = "Darwin x86_64" ]; then set -- "$@" --python '>=3.11,<3.14'; fi
    UV_PROJECT_ENVIRONMENT="$root/.venv" \
        uv sync --project "$root" --frozen --inexact --compile-bytecode "$@" </dev/null >&2
    "$root/.venv/bin/python" -m compileall -q "$root/facilitator" >&2
    echo "$wanted" >"$stamp"
}
