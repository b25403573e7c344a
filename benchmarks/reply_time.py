"""From the end of a command to the first sound of its answer, both as they cross the virtual sound card.

uv run python -m benchmarks.reply_time [--tries N] [--echo]

Cues and ambience are off, so the sound is the answer's words or its dice. The players are Flite's voices.
"""

import argparse
import sys

import numpy as np

from benchmarks.live_table import WAITING, running
from tests.players import VOICES, spoken
from tests.soundcard import FACILITATOR, STEP, TABLE, VirtualCard

COMMANDS = [("done", "done"), ("repeat", "repeat"), ("roll", "roll"), ("status", "status")]
MOST_MILLISECONDS = 400


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=24)
    parser.add_argument("--echo", action="store_true", help="let the microphone hear the loudspeaker")
    args = parser.parse_args()
    waits = {intent: [] for _, intent in COMMANDS}
    with (
        VirtualCard(args.echo) as card,
        running(card, *WAITING, "--cues", "off", "--ambience", "off") as program,
    ):
        for number in range(args.tries):
            words, intent = COMMANDS[number % len(COMMANDS)]
            program.skip_to_play()
            program.wait_for_quiet()
            began, steps = card.now, len(program.heard)
            card.say(spoken(words, VOICES[number % len(VOICES)]))
            card.wait(1.5)
            if program.heard[steps:] == [intent]:
                steps = card.sounding(FACILITATOR, began)[0] - card.sounding(TABLE, began)[-1]
                waits[intent].append(round(1000 * STEP * steps))
    for intent, each in waits.items():
        print(intent, *each)
    waits = [wait for each in waits.values() for wait in each]
    median, slow = np.percentile(waits, [50, 95])
    print(f"{len(waits)} of {args.tries} answered; median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    return bool(median > MOST_MILLISECONDS)


if __name__ == "__main__":
    sys.exit(main())
