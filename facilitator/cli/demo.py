"""Hear a whole game, played by synthesised players. It needs no microphone."""

import argparse
from contextlib import ExitStack
from pathlib import Path

GAMES = ("waiting", "affected", "everyman")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=GAMES, default=GAMES[0])
    parser.add_argument("--output", type=Path, metavar="FILE", help="write a sound file and play nothing")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="another number gives another game")


def run(args: argparse.Namespace) -> int:
    import sys
    from functools import partial

    from facilitator.audio.recordings import open_recording
    from facilitator.audio.samples import PLAYING_RATE
    from facilitator.cli.models import ensure_models
    from facilitator.frontends.demo.audience import Audience
    from facilitator.frontends.demo.performance import Performance
    from facilitator.frontends.demo.players import open_demo
    from facilitator.frontends.terminal import show
    from facilitator.problem import Problem

    session, players = open_demo(args.game, args.seed)
    ensure_models(session.settings)
    print_line = partial(show, stream=sys.stdout)
    with ExitStack() as stack:
        if args.output:
            recording = stack.enter_context(
                open_recording(args.output, PLAYING_RATE, inputs=[session.settings.ambience])
            )
            performance = Performance(session, recording.write, print_line)
        else:
            try:
                audience = stack.enter_context(Audience(session.settings.loudspeaker, print_line))
                performance = Performance(session, audience.play, audience.show)
            except Problem:
                show(session.language.text("demo.silent"), sys.stderr)
                performance = Performance(session, lambda block: None, print_line)
        performance.run(players)
    return 0
