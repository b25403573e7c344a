"""A private D-Bus stands in for the desktop, and a jump of the wall clock for a sleep."""

import subprocess
import time
from queue import SimpleQueue

import pytest
from jeepney import HeaderFields, MessageType, message_bus, new_method_return
from jeepney.io.blocking import open_dbus_connection

from facilitator.frontends import awake
from facilitator.frontends.awake import kept_awake


@pytest.fixture(autouse=True)
def bus(tmp_path, monkeypatch):
    address = f"unix:path={tmp_path}/bus"
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
    monkeypatch.setattr(awake, "SECONDS_BETWEEN_LOOKS", 0.01)
    return address


@pytest.fixture
def screen_saver(bus, tmp_path):
    """Answers the next call made to the screen saver, and returns its name."""
    policy = (
        '<policy context="default"><allow own="*"/><allow send_type="*"/><allow receive_type="*"/></policy>'
    )
    (tmp_path / "bus.conf").write_text(f"<busconfig><listen>{bus}</listen>{policy}</busconfig>")
    command = ["dbus-daemon", f"--config-file={tmp_path}/bus.conf", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as daemon:
        try:
            daemon.stdout.readline()
            with open_dbus_connection(bus) as connection:
                connection.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))

                def answer():
                    while (
                        call := connection.receive(timeout=60)
                    ).header.message_type != MessageType.method_call:
                        pass
                    connection.send(new_method_return(call, "u", (7,)))
                    return call.header.fields[HeaderFields.member]

                yield answer
        finally:
            daemon.kill()


def test_the_desktop_is_asked_to_stay_awake_and_then_let_go(screen_saver):
    with kept_awake(print):
        assert screen_saver() == "Inhibit"
    assert screen_saver() == "UnInhibit"


def test_each_sleep_is_told_once_even_with_no_desktop(monkeypatch):
    wakings, clock = SimpleQueue(), [0]
    monkeypatch.setattr(time, "time", lambda: clock[0])
    with kept_awake(lambda: wakings.put(clock[0])):
        for hour in 3600, 7200:
            clock[0] = hour
            assert wakings.get(timeout=60) == hour
            time.sleep(0.1)
    assert wakings.empty()


def test_a_long_computation_is_not_a_sleep(monkeypatch):
    wakings, clock = [], [0]
    monkeypatch.setattr(time, "time", lambda: clock[0])
    monkeypatch.setattr(time, "process_time", lambda: clock[0])
    with kept_awake(lambda: wakings.append(1)):
        clock[0] = 60
        time.sleep(0.1)
    assert wakings == []
