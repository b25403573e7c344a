"""Play a game, by voice unless --text is given."""

import argparse
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from facilitator.cli.page import serve_page
from facilitator.problem import Problem

if TYPE_CHECKING:
    from facilitator.session.loop import Session

POLL_S = 0.05  # A wait with no timeout can sleep through Ctrl-C, and on Windows always does.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "game",
        nargs="?",
        type=str.lower,
        help="waiting, affected, everyman, any or a deck; asked if left out",
    )
    add("--players", metavar="NAMES", default="", help="clockwise, as in Ana,Ben")
    add("--die", metavar="N", help="the sides of The Waiting's die, from 2 to 1000")
    add("--seed", metavar="N", type=int, help="makes the dice and ideas repeatable")
    add("--safeword", metavar="PHRASE", default="", help="works like 'X card'")
    add("--resume", action="store_true", help="pick up the latest unfinished game")
    add("--text", action="store_true", help="typed play, with no sound")
    add("--json", action="store_true", help="print each step as a line of JSON")
    add("--recogniser", choices=["moonshine", "vosk"])
    add("--voice", choices=["piper", "system", "none"], help="none leaves the reading to a screen reader")
    add("--ambience", metavar="NAME", help="a bed, a folder of sound files, or off")
    add("--cues", choices=["on", "off"], help="the short signal sounds")
    add("--input", metavar="FILE", type=Path, help="hear a recording, not the microphone")
    add("--output", metavar="FILE", type=Path, help="write the sound to a file, not the speaker")
    add(
        "--web",
        nargs="?",
        const="local",
        choices=["local", "lan"],
        help="serve the table page; lan lets phones join",
    )


def run(args: argparse.Namespace) -> int:
    from facilitator.frontends.terminal import Keyboard
    from facilitator.frontends.typed import TypedPlay

    with ExitStack() as stack:
        session = stack.enter_context(closing(_session(args)))
        if not args.text or args.web:
            _keep_awake(stack, session)
        recording_ended = None if args.text else _start_sound(stack, session, args)
        typed = TypedPlay(session, args.json, text_only=recording_ended is None)
        keyboard = stack.enter_context(Keyboard())
        session.start()
        stack.enter_context(session.running())
        serve_page(stack, session, args.web)
        typed.read(keyboard, waits=not keyboard.is_terminal)
        while not typed.over.wait(POLL_S) and not (recording_ended and recording_ended.is_set()):
            pass
    return 0


def _session(args: argparse.Namespace) -> "Session":
    from facilitator.engine.sounds import AMBIENCES, BEDS
    from facilitator.engine.story.dice import FEWEST_SIDES, MOST_SIDES
    from facilitator.language.words import parse_number, tidy
    from facilitator.session.loop import open_session

    die = None if args.die is None else parse_number(args.die.lower().removeprefix("d")) or 0
    if die is not None and not FEWEST_SIDES <= die <= MOST_SIDES:
        raise Problem("dice.no_such_die", fewest=FEWEST_SIDES, most=MOST_SIDES)
    if args.text and (args.input or args.output):
        raise Problem("launch.text_has_no_sound")
    ambience = args.ambience
    if ambience and ambience.lower() in AMBIENCES:
        ambience = ambience.lower()
    elif ambience and (folder := Path(ambience).expanduser()).is_dir():
        ambience = str(folder.absolute())
    elif ambience:
        raise Problem("launch.no_such_bed", name=ambience, beds=", ".join(BEDS))
    cues = None if args.cues is None else args.cues == "on"
    chosen = {"recogniser": args.recogniser, "voice": args.voice, "ambience": ambience, "cues": cues}
    return open_session(
        {name: value for name, value in chosen.items() if value is not None},
        game=args.game,
        players=[tidy(args.players)] if args.players.strip() else [],
        die=die,
        seed=args.seed,
        safeword=tidy(args.safeword),
        resume=args.resume,
    )


def _keep_awake(stack: ExitStack, session: "Session") -> None:
    from facilitator.engine.intents import Intent
    from facilitator.frontends.awake import kept_awake

    def hold_play() -> None:
        session.send(Intent("machine_woke"), "system")

    stack.enter_context(kept_awake(after_sleep=hold_play))


def _start_sound(stack: ExitStack, session: "Session", args: argparse.Namespace) -> threading.Event | None:
    """None if there is no sound device, and play is typed instead."""
    from facilitator.cli.models import ensure_models
    from facilitator.frontends.spoken import SpokenPlay
    from facilitator.frontends.terminal import show
    from facilitator.voice import speak_aside

    ensure_models(session.settings)
    try:
        return stack.enter_context(SpokenPlay(session, args.input, args.output)).finished
    except Problem as problem:
        if args.input or args.output:
            raise
        line = session.language.text
        for text in line(problem.key, **problem.values), line("launch.typed_instead"):
            show(text, sys.stderr)
            if session.settings.voice != "none":
                speak_aside(text)
        return None
