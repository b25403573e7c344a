"""The devices of a Linux desktop's sound server: PulseAudio, or PipeWire, which answers in its place."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

# The channels that ALSA's plug-in asks the server for, in order. The server mixes away any that it omits.
ALSA_ORDER = (
    *(
        "front-left",
        "front-right",
        "rear-left",
        "rear-right",
        "front-center",
        "lfe",
        "side-left",
        "side-right",
    ),
    *(f"aux{number}" for number in range(24)),
)


class Node(NamedTuple):
    id: str
    description: str
    card: str
    channels: int  # how many to ask for, so as to get each of its own
    is_default: bool


def nodes(direction: str) -> list[Node]:
    """Empty where there is no server."""
    if sys.platform != "linux":
        return []
    try:
        import pulsectl
    except OSError:  # no libpulse
        return []
    try:
        with pulsectl.Pulse("facilitator", connect=False) as server:
            server.connect()  # Given a timeout, it waits all of it, even once connected.
            if direction == "input":
                found = [each for each in server.source_list() if each.monitor_of_sink_name is None]
                default = os.environ.get("PULSE_SOURCE") or server.server_info().default_source_name
            else:
                found = server.sink_list()
                default = os.environ.get("PULSE_SINK") or server.server_info().default_sink_name
    except (pulsectl.PulseError, pulsectl.PulseDisconnected):
        return []
    return [
        Node(
            n.name,
            n.description,
            n.proplist.get("alsa.card_name", ""),
            _span(n.channel_list),
            n.name == default,
        )
        for n in found
    ]


def _span(positions: list[str]) -> int:
    return max(
        len(positions), *(ALSA_ORDER.index(each) + 1 if each in ALSA_ORDER else 0 for each in positions)
    )


@contextmanager
def routed_to(node: str, direction: str) -> Iterator[None]:
    """A stream opened meanwhile goes to that node. ALSA's plug-ins take it only from the environment."""
    names = ("PULSE_SOURCE" if direction == "input" else "PULSE_SINK", "PIPEWIRE_NODE") if node else ()
    before = {name: os.environ[name] for name in names if name in os.environ}
    os.environ.update(dict.fromkeys(names, node))
    try:
        yield
    finally:
        for name in names:
            del os.environ[name]
        os.environ.update(before)
