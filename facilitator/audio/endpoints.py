"""The sound devices that a player can choose from: each once, under a name that lasts."""

import re
from collections import Counter
from typing import Any, Literal, NamedTuple

from facilitator.audio.sound_server import nodes
from facilitator.problem import Problem

Direction = Literal["input", "output"]

# The card's number depends on the order in which things were plugged in.
ALSA_ADDRESS = re.compile(r" \((?:plug)?hw:\d+,\d+\)$")
WAYS_TO_THE_SERVER = ("pulse", "pipewire", "default")
LONGEST_MME_NAME = 31


class Endpoint(NamedTuple):
    name: str
    device: int  # PortAudio's index
    host_api: str
    channels: int
    rate: int
    least_latency: float
    node: str = ""  # the sound server's name for it
    card: str = ""  # ALSA's name for the hardware behind that node


def portaudio() -> Any:
    """The sounddevice module, started. A start that failed is tried again."""
    try:
        import sounddevice

        if not sounddevice._initialized:
            sounddevice._initialize()
    except OSError as error:
        raise Problem("devices.no_portaudio") from error
    except Exception as error:  # PortAudioError, which cannot be named, as importing it is what fails
        raise Problem("devices.portaudio_failed", cause=cause_of(error)) from error
    return sounddevice


def cause_of(error: Exception) -> str:
    return str(error.args[0] if error.args else error).rpartition(": ")[2].lower()


def default_endpoint(direction: Direction) -> Endpoint | None:
    sounddevice = portaudio()
    try:
        endpoint = _endpoint(sounddevice.query_devices(kind=direction), direction)
    except (sounddevice.PortAudioError, ValueError):
        return None
    if direction == "input" and endpoint.host_api == "ALSA" and endpoint.name in WAYS_TO_THE_SERVER:
        channels = next((node.channels for node in nodes(direction) if node.is_default), endpoint.channels)
        return endpoint._replace(channels=channels)
    return endpoint


def find_endpoint(direction: Direction, name: str) -> Endpoint | None:
    """The device called `name`, or else the first with that in its name, or else the first on that card."""
    wanted, choices = ALSA_ADDRESS.sub("", name).casefold(), endpoints(direction)
    matches = (
        *(each for each in choices if each.name.casefold() == wanted),
        *(each for each in choices if wanted in each.name.casefold()),
        # A name remembered with no sound server running is "card: device".
        *(each for each in choices if each.card and wanted.startswith(f"{each.card.casefold()}: ")),
    )
    return matches[0] if matches else None


def endpoints(direction: Direction) -> list[Endpoint]:
    devices = [device for device in portaudio().query_devices() if device[f"max_{direction}_channels"]]
    found = [_endpoint(device, direction) for device in devices]
    found = _through_mme(found) or _through_the_server(found, direction) or found
    seen: Counter[str] = Counter()
    named = []
    for endpoint in found:
        name = ALSA_ADDRESS.sub("", endpoint.name)
        seen[name] += 1
        named.append(endpoint._replace(name=name if seen[name] == 1 else f"{name} {seen[name]}"))
    return named


def _endpoint(device: Any, direction: Direction) -> Endpoint:
    host_api = portaudio().query_hostapis(device["hostapi"])["name"]
    channels = device[f"max_{direction}_channels"]
    if host_api == "ALSA" and channels >= 32 and not ALSA_ADDRESS.search(device["name"]):
        channels = 2  # A plug-in offers 32 or more, whatever lies behind it.
    rate, latency = round(device["default_samplerate"]), device[f"default_low_{direction}_latency"]
    return Endpoint(device["name"], device["index"], host_api, channels, rate, latency)


def _through_mme(found: list[Endpoint]) -> list[Endpoint]:
    """Windows lists each device once for each of its sound APIs. MME takes any rate, but cuts names short."""
    full_names = [each.name for each in found if each.host_api != "MME"]
    listed = []
    for endpoint in (each for each in found if each.host_api == "MME"):
        whole = next((name for name in full_names if name[:LONGEST_MME_NAME] == endpoint.name), None)
        if whole:
            full_names.remove(whole)
        listed.append(endpoint._replace(name=whole or endpoint.name))
    return listed


def _through_the_server(found: list[Endpoint], direction: Direction) -> list[Endpoint]:
    """Hardware that is opened directly is taken from every other program, a screen reader included."""
    way = next((each for name in WAYS_TO_THE_SERVER for each in found if each.name == name), None)
    if not way or not (served := nodes(direction)):
        return []
    return [
        *(way._replace(name=n.description, channels=n.channels, node=n.id, card=n.card) for n in served),
        *(each for each in found if not ALSA_ADDRESS.search(each.name)),
    ]
