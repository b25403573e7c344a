"""From a safety call's being recognised to silence on the virtual sound card.

uv run python -m benchmarks.safety_stop

Speech and ambience are both playing, and the listener is busy with talk. The announcement of the call
is withheld, since it would start at once and hide the silence. The time includes the card's recorder.
"""

import statistics
import sys
import threading

import numpy as np
from msgspec.structs import replace

from facilitator.engine.intents import Intent
from facilitator.frontends.spoken import SpokenPlay
from tests.players import spoken
from tests.soundcard import FACILITATOR, STEP, VirtualCard, wait_for
from tests.table import new_session, skip_to_play

CALLS, MOST_MILLISECONDS = 12, 100
TALK = "and then we all walk down to the harbour to see whether the boats have come in"


def main():
    waits = []
    session = new_session(ambience="rain")
    with VirtualCard() as card, SpokenPlay(session) as play:
        narrator = play.conversation.narrator
        tell = narrator.tell
        narrator.tell = lambda reply: tell(replace(reply, script=()) if reply.asking.held else reply)
        session.start()
        for number in range(CALLS):
            skip_to_play(session)
            session.say("explain the rules")
            talk = threading.Thread(target=card.say, args=[np.tile(spoken(TALK), 2)[:96000]])
            talk.start()
            card.wait(4 + number * 0.037)
            wait_for(lambda: card.sounding(FACILITATOR, card.now - 2), "speech")
            called = card.now
            session.act(Intent("x_card"))
            card.wait(0.6)
            last = max(n for n, pair in enumerate(card.levels[called - 1 :]) if pair[FACILITATOR] > 1e-4)
            waits.append(last * STEP * 1000)
            talk.join()
    print(f"silent after {statistics.median(waits):.0f} ms (slowest of {CALLS}: {max(waits):.0f} ms)")
    return max(waits) > MOST_MILLISECONDS


if __name__ == "__main__":
    sys.exit(main())
