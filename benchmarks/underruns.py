"""Play on the virtual sound card under unbroken talk, with echo and ambience, and count the glitches.

uv run python -m benchmarks.underruns [--minutes 10]
"""

import argparse
import itertools
import sys
import time

from facilitator.frontends.spoken import SpokenPlay
from tests.players import VOICES, spoken
from tests.soundcard import VirtualCard
from tests.table import new_session, skip_to_play


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    seconds = parser.parse_args().minutes * 60
    session = new_session(ambience="rain")
    story = " ".join(session.language.prompts.variants("demo.waiting")[1:])
    talk = itertools.cycle([spoken(story, voice) for voice in VOICES])
    with VirtualCard(echo=True) as card, SpokenPlay(session) as play:
        session.start()
        began, used, backlog, reported = time.monotonic(), time.process_time(), 0, 0
        for command in itertools.cycle(["done", "status", "roll"]):
            skip_to_play(session)
            session.say(command)
            card.say(next(talk))
            backlog = max(backlog, play.conversation.audio_input.backlog)
            if (count := play.card.loudspeaker.glitches) > reported:
                print(f"{count - reported} by {time.monotonic() - began:.0f} s", flush=True)
                reported = count
            if time.monotonic() - began > seconds:
                break
        cores = (time.process_time() - used) / (time.monotonic() - began)
        underruns, overflows = play.card.loudspeaker.glitches, play.card.microphone.glitches
    print(f"{underruns} underruns and {overflows} overflows in {seconds / 60:g} minutes; {cores:.2f} cores")
    print(f"the listener was at most {backlog:.2f} s behind at the end of a speech")
    return bool(underruns or overflows)


if __name__ == "__main__":
    sys.exit(main())
