"""What is remembered from one evening to the next."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

SLOWEST, FASTEST = 0.7, 3.0
LOUDEST = 10
MOST_PATIENCE = 3
LONGEST_CHECK_IN_GAP = 100

Name = Annotated[str, Meta(max_length=1000)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    speed: Annotated[float, Meta(ge=SLOWEST, le=FASTEST)] = 1.0
    volume: Annotated[int, Meta(ge=1, le=LOUDEST)] = 7
    voice: Literal["piper", "system", "none"] = "piper"
    # Counts "another voice" requests; the back end wraps it round the voices that it has.
    speaker: Annotated[int, Meta(ge=0)] = 0
    prompts: Literal["learning", "brief", "full"] = "learning"
    # "auto" lets the tone and premise choose; otherwise "off", a bed's name, or a folder of sounds.
    ambience: Name = "auto"
    own_sounds: Name = ""  # the folder that "ambience on" goes back to
    ambience_volume: Annotated[int, Meta(ge=1, le=LOUDEST)] = 7
    cues: bool = True
    recogniser: Literal["moonshine", "vosk"] = "moonshine"
    patience: Annotated[int, Meta(ge=0, le=MOST_PATIENCE)] = 0
    address_word: Name = ""
    microphone: Name = ""
    loudspeaker: Name = ""
    rounds_between_check_ins: Annotated[int, Meta(ge=1, le=LONGEST_CHECK_IN_GAP)] = 6
    tutorial_done: bool = False
    sounds_like: dict[Name, Name] = {}  # from a name as it is spelled to how it is said
    house_rules: dict[str, int] = {}  # those of `Game.house_rules` that a table has changed


class HouseRule(Struct, frozen=True):
    """A number in a game's rules that a table may change, and that is remembered with the settings."""

    default: int
    least: int
    most: int
