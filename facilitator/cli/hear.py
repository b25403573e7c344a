"""`facilitator hear`: what the facilitator would act on in a recording."""

import argparse
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from facilitator.problem import Problem

if TYPE_CHECKING:
    from facilitator.hearing.events import Heard, Unsure
    from facilitator.hearing.listener import Listener

BLOCK = 512
UNSURE = "unsure", None
# A recording may stop on its last word; a microphone would go on to give the silence after it.
SILENCE_AFTER_S = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="such as WAV, MP3 or M4A")
    parser.add_argument(
        "--expect",
        choices=["play", "yes-no", "number"],
        default="play",
        help="the commands of play (the default), a yes or no, or a die result from 1 to 20",
    )
    parser.add_argument("--safeword", default="", metavar="PHRASE", help="a phrase that counts as the X card")
    parser.add_argument("--recogniser", choices=["moonshine", "vosk"], default="moonshine")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each thing heard")


def run(args: argparse.Namespace) -> int:
    from facilitator.cli.models import ensure_models
    from facilitator.engine.settings import Settings
    from facilitator.hearing.listener import Listener, open_recogniser
    from facilitator.language.outside import expected_outside_a_game
    from facilitator.storage.prompts import load_language

    language = load_language()
    expected = expected_outside_a_game(language, args.expect, args.safeword)
    ensure_models(Settings(recogniser=args.recogniser, voice="none"))
    recogniser = open_recogniser(args.recogniser)
    if args.safeword and not recogniser.can_hear(args.safeword):
        raise Problem("hearing.cannot_hear", phrase=args.safeword)
    for path in args.files:
        listener = Listener(recogniser)
        listener.expect(expected)
        silent = True
        for event in _decisions(listener, path):
            silent = False
            intent, value = _acted_on(event)
            if args.json:
                line = json.dumps(
                    {"file": str(path), "at": round(event.at, 3), "intent": intent, "value": value}
                )
            else:
                what = f"{intent} {'' if value is None else value}".strip()
                line = language.text("hearing.heard", path=str(path), seconds=f"{event.at:.1f}", what=what)
            print(line, flush=True)
        if silent and not args.json:
            print(language.text("hearing.nothing", path=str(path)))
    return 0


def _acted_on(event: "Heard | Unsure") -> tuple[str, int | str | None]:
    """As the engine would: it honours some intents in doubt, and asks about others however sure it is."""
    from facilitator.engine.commands import COMMANDS, in_doubt
    from facilitator.hearing.events import Heard

    intent = event.intent if isinstance(event, Heard) else in_doubt(event.intent)
    command = COMMANDS.get(intent.name) if intent else None
    if not intent or (command and command.doubt == "confirm"):
        return UNSURE
    return (command and command.reported_as) or intent.name, intent.value


def _decisions(listener: "Listener", path: Path) -> Iterator["Heard | Unsure"]:
    from facilitator.audio.recordings import read_blocks
    from facilitator.audio.samples import HEARING_RATE, silence
    from facilitator.hearing.events import Heard, Unsure

    for block in chain(read_blocks(path, HEARING_RATE, BLOCK), [silence(SILENCE_AFTER_S * HEARING_RATE)]):
        yield from (event for event in listener.feed(block) if isinstance(event, Heard | Unsure))
