import io
import os
import pty
import select
import signal
import subprocess
import sys
import termios
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.frontends.terminal import piped_lines, show
from facilitator.frontends.typed_line import MOST_LETTERS_READ

PROGRAM = """
import signal, sys, threading, time
from facilitator.frontends.terminal import Key, Keyboard, show

def repeat():
    for item in iter(iter(keyboard).__next__, Key.END):
        show(f"<{item}>", sys.stdout)

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
try:
    with Keyboard() as keyboard:
        reader = threading.Thread(target=repeat, daemon=True)
        reader.start()
        show("ready", sys.stdout)
        while reader.is_alive():  # As in play: an endless wait can sleep through a signal.
            time.sleep(0.05)
except KeyboardInterrupt:
    show("interrupted", sys.stdout)
"""


class Terminal:
    def __init__(self):
        self.keys, self.device = pty.openpty()
        self.modes = termios.tcgetattr(self.device)
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], self.device)
        self.process = subprocess.Popen([sys.executable, "-c", PROGRAM], **streams)
        self.type("", shows="ready\r\n")

    def type(self, keys, shows):
        """Exactly `shows` must appear, which also rules out any decoration."""
        os.write(self.keys, keys.encode())
        seen = b""
        while len(seen) < len(shows.encode()) and select.select([self.keys], [], [], 30)[0]:
            seen += os.read(self.keys, 4096)
        assert seen.decode() == shows


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    terminal.process.kill()
    terminal.process.wait()
    os.close(terminal.keys)
    os.close(terminal.device)


def test_typing_is_echoed_plainly_and_can_be_corrected(terminal):
    terminal.type("\x7frolz\x7fl\r", shows="rolz\b \bl\r\n<roll>\r\n")
    terminal.type("Zoë 日\x7f\r\n", shows="Zoë 日\b \b\b \b\r\n<Zoë>\r\n")
    terminal.type("a b\x17\x15c\n", shows="a b" + "\b \b" * 3 + "c\r\n<c>\r\n")


def test_keys_act_at_once_and_other_escape_sequences_do_nothing(terminal):
    terminal.type("\x1b", shows="<Key.X_CARD>\r\n")
    terminal.type("\x1b\x1b", shows="<Key.X_CARD>\r\n" * 2)
    terminal.type("\r", shows="<Key.NEXT>\r\n")
    terminal.type("\x0e", shows="<Key.MUTE>\r\n")
    terminal.type("\x1b[A\x1bOP\x1b[3~x\r", shows="x\r\n<x>\r\n")
    terminal.type("y\x1b[1;3A", shows="y")  # Alt-Up
    terminal.type("z\x1bf", shows="z")  # Alt-F
    terminal.type("!\x1b[99;9~", shows="!")  # No known key
    terminal.type("\r", shows="\r\n<yz!>\r\n")


def test_a_line_shown_in_mid_command_leaves_the_command_whole(terminal):
    terminal.type("ro\x0e", shows="ro\r\n<Key.MUTE>\r\n")
    terminal.type("\x0e", shows="<Key.MUTE>\r\n")
    terminal.type("ll\r", shows="roll\r\n<roll>\r\n")


@pytest.mark.parametrize("ending", ["\x03", "\x04", signal.SIGTERM], ids=["Ctrl-C", "Ctrl-D", "kill"])
def test_the_terminal_is_left_as_it_was_found(terminal, ending):
    assert termios.tcgetattr(terminal.device) != terminal.modes
    if ending == signal.SIGTERM:
        terminal.process.terminate()
    terminal.type(
        ending if isinstance(ending, str) else "", shows="" if ending == "\x04" else "interrupted\r\n"
    )
    assert terminal.process.wait(30) == 0
    assert termios.tcgetattr(terminal.device) == terminal.modes


def test_leaving_while_a_pipe_is_still_open_is_clean():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PROGRAM], bufsize=0, **pipes) as process:
        assert process.stdout.readline() == b"ready\n"
        process.stdin.write(b"\n")
        assert process.stdout.readline() == b"<>\n"
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def lines_of(data):
    return list(piped_lines(io.BufferedReader(io.BytesIO(data))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_piped_lines_are_read_as_they_were_saved(encoding):
    assert lines_of("Zoë\r\n\nroll".encode(encoding)) == ["Zoë", "", "roll"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.binary().map(lambda line: line.replace(b"\n", b""))))
def test_any_bytes_give_one_string_a_line(lines):
    assert len(lines_of(b"first\n" + b"".join(line + b"\n" for line in lines))) == len(lines) + 1


@pytest.mark.parametrize("length", [MOST_LETTERS_READ, MOST_LETTERS_READ + 1, 20_000_000])
def test_an_overlong_line_is_cut_short_without_being_held_whole(length):
    data = b"x" * length + b"\nroll\n"
    tracemalloc.start()
    lines = lines_of(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert lines == ["x" * MOST_LETTERS_READ, "roll"] and peak < 2_000_000


def test_shown_text_cannot_control_the_terminal_or_fail_to_encode():
    stream = io.TextIOWrapper(io.BytesIO(), "ascii")
    show("a\x1b[2J\x9b\x07\u202e\ud800b\r\nZoë", stream)
    assert stream.buffer.getvalue() == b"a[2Jb Zo?\n"


def test_only_python_reaches_standard_error_once_libraries_are_hushed():
    program = (
        "import os, sys; from facilitator.frontends.crashes import hush_libraries; hush_libraries();"
        "os.write(2, b'ALSA lib: underrun'); print('ours', file=sys.stderr)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr == "ours\n"
