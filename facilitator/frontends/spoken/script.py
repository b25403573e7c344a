"""A reply's script, cut into the parts that are played one at a time."""

from collections.abc import Iterable, Mapping
from itertools import dropwhile, takewhile
from typing import NamedTuple

from facilitator.engine.sounds import Mood, Sound
from facilitator.session.reply import Speech
from facilitator.voice.names import respell
from facilitator.voice.pronunciation import pieces

# Seconds, at normal speed.
BEFORE_RESULT, BETWEEN_SENTENCES, BETWEEN_CLAUSES = 0.45, 0.25, 0.1


class Words(NamedTuple):
    text: str
    opens_result: bool = False
    notice_piece: int | None = None  # its place in a notice, from 0


Part = Words | Sound | Mood


def parts_of(script: Iterable[Speech | Sound | Mood], sounds_like: Mapping[str, str] = {}) -> list[Part]:
    parts: list[Part] = []
    for item in script:
        if isinstance(item, Speech):
            parts += [
                Words(text, item.result and not n, n if item.notice else None)
                for n, text in enumerate(pieces(respell(item.text, sounds_like)))
            ]
        else:
            parts.append(item)
    return parts


def opening_of(parts: Iterable[Part]) -> list[Part]:
    """What may be played while the command can still be taken back: nothing that tells the outcome."""
    before_outcome = takewhile(lambda part: not _tells_outcome(part), parts)
    return [part for part in before_outcome if not isinstance(part, Mood)]


def after_opening(parts: Iterable[Part], played: int) -> list[Part]:
    """What is left when the first `played` parts of the opening have been played."""
    rest = []
    for part in parts:
        if played and not isinstance(part, Mood):
            played -= 1
        else:
            rest.append(part)
    return rest


def notices_not_begun(parts: Iterable[Part]) -> list[Words]:
    notices = (part for part in parts if isinstance(part, Words) and part.notice_piece is not None)
    return list(dropwhile(lambda words: words.notice_piece, notices))


def pause_between(previous: Part | None, words: Words) -> float:
    if isinstance(previous, Sound) and previous.name == "dice":
        return 0  # The rattle ends in a held breath of its own.
    if words.opens_result:
        return BEFORE_RESULT
    if not isinstance(previous, Words):
        return 0
    return BETWEEN_CLAUSES if previous.text.endswith(",") else BETWEEN_SENTENCES


def _tells_outcome(part: Part) -> bool:
    if isinstance(part, Words):
        return part.opens_result
    return isinstance(part, Sound) and part.name in ("release", "arrival")
