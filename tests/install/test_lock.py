"""Nobody should need a compiler: the lock gives every supported system a wheel of every dependency."""

import tomllib
from itertools import product
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

PACKAGES = tomllib.loads((Path(__file__).parents[2] / "uv.lock").read_text(encoding="utf-8"))["package"]
PURE_PYTHON_SOURCE = {"srt"}  # Vosk's dependency is published without a wheel, but has nothing to compile.


def linux(machine):
    glibcs = ["2014", "2010", "1", *(f"_2_{minor}" for minor in range(5, 29))]
    return "linux", "Linux", machine, [f"manylinux{glibc}_{machine}" for glibc in glibcs]


SYSTEMS = {
    "linux-x86-64": linux("x86_64"),
    "linux-arm": linux("aarch64"),
    "macos-arm": ("darwin", "Darwin", "arm64", list(tags.mac_platforms((14, 0), "arm64"))),
    "macos-intel": ("darwin", "Darwin", "x86_64", list(tags.mac_platforms((14, 0), "x86_64"))),
    "windows": ("win32", "Windows", "AMD64", ["win_amd64"]),
}


def installed(environment):
    """The locked packages that the product needs there."""
    found, edges = {}, [{"name": "facilitator"}]
    while edges:
        edge = edges.pop()
        if "marker" in edge and not Marker(edge["marker"]).evaluate(environment):
            continue
        package = next(
            each
            for each in PACKAGES
            if each["name"] == edge["name"] and edge.get("version") in (None, each["version"])
        )
        if edge["name"] not in found:
            edges += package.get("dependencies", [])
        found[edge["name"]] = package
        for extra in edge.get("extra", []):
            edges += package["optional-dependencies"][extra]
    del found["facilitator"]
    return found


def wheel_tags(package):
    names = (wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", []))
    return {tag for name in names for tag in parse_wheel_filename(name)[3]}


# ONNX Runtime's last release for Intel Macs came before Python 3.14.
SUPPORTED = [pair for pair in product(SYSTEMS, (11, 12, 13, 14)) if pair != ("macos-intel", 14)]


@pytest.mark.parametrize(("system", "minor"), SUPPORTED)
def test_every_dependency_has_a_wheel(system, minor):
    sys_platform, platform_system, machine, platforms = SYSTEMS[system]
    packages = installed(
        {
            "sys_platform": sys_platform,
            "platform_system": platform_system,
            "platform_machine": machine,
            "os_name": "nt" if system == "windows" else "posix",
            "python_version": f"3.{minor}",
            "python_full_version": f"3.{minor}.0",
        }
    )
    usable = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
    }
    assert {"onnxruntime", "piper-tts", "vosk"} <= packages.keys()
    assert ("msvc-runtime" in packages) == (system == "windows")
    without = {name for name, package in packages.items() if not wheel_tags(package) & usable}
    assert without <= PURE_PYTHON_SOURCE


def test_the_lock_names_only_the_public_index():
    assert {each["source"].get("registry") for each in PACKAGES} == {None, "https://pypi.org/simple"}
