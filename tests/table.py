"""A game in progress with simulated sound, for the tests and benchmarks of spoken play."""

import numpy as np

from facilitator.audio.samples import HEARING_BLOCK, PLAYING_BLOCK, TICK, SampleQueue, silence
from facilitator.engine.intents import Intent
from facilitator.frontends.spoken.lockstep import Lockstep
from facilitator.session.loop import open_session
from tests.room import Room


def new_session(die=1000, players=("Ana", "Ben"), safeword="", **settings):
    return open_session(
        game="waiting", players=players, die=die, seed=1, safeword=safeword, overrides=settings, keep=False
    )


def skip_to_play(session):
    """Answer every question of set-up by typing."""
    for _ in range(60):
        if session.latest.asking.kind == "play" and not session.latest.asking.held:
            return
        if session.latest.asking.prompt == session.language.text("check_in.anyone_else"):
            session.act(Intent("time"), "system")
        else:
            session.say(session.latest.asking.options[0])
    raise AssertionError(f"set-up never ended: {session.latest.asking}")


def record_intents(session):
    heard = []
    session.watch(lambda reply: reply.heard and heard.append(reply.heard.name))
    return heard


class Table:
    """The Waiting at its first turn, in lockstep, with the loudspeaker heard through `room`."""

    def __init__(self, room=None, **options):
        self.room = room or Room(loudness=0, reverberation=0.01)
        self.session = new_session(**options)
        self.lockstep = Lockstep(self.session)
        self.narrator = self.lockstep.conversation.narrator
        self.session.start()
        skip_to_play(self.session)
        self.heard = record_intents(self.session)
        self._voices = SampleQueue()
        self._last = silence(PLAYING_BLOCK)

    def wait(self, seconds):
        """Returns what the loudspeaker played meanwhile."""
        played = []
        for _ in range(round(seconds / TICK)):
            self._last = self.lockstep.tick(self.room.hear(self._last) + self._voices.take(HEARING_BLOCK))
            played.append(self._last)
        return np.concatenate(played)

    def say(self, samples, then=1.0):
        self._voices.put(samples)
        return self.wait(len(self._voices) / HEARING_BLOCK * TICK + then)

    def wait_for_quiet(self):
        while self.narrator.busy:
            self.wait(0.1)
        self.wait(self.room.delay + 0.5)
