"""A conversation whose only clock is its audio: as fast as the machine allows, and the same each time."""

from typing import TYPE_CHECKING

from facilitator.audio.samples import HEARING_BLOCK, PLAYING_BLOCK, TICK, Samples, silence
from facilitator.frontends.spoken.conversation import Conversation

if TYPE_CHECKING:
    from facilitator.session.loop import Session


class Lockstep:
    def __init__(self, session: "Session") -> None:
        self.conversation = Conversation(session, live=False)
        self.conversation.join()
        self.seconds = 0.0
        self._session = session
        session.clock = lambda: self.seconds

    @property
    def settled(self) -> bool:
        """Whether nothing more will happen until somebody speaks, or the table has long been silent."""
        outcome = self._session.evening.outcome
        wait = None if outcome.state.transient.confirming else outcome.wait  # That one asks for an answer.
        return not (self.conversation.narrator.busy or (wait and not wait.is_idle))

    def tick(self, heard: Samples) -> Samples:
        """One block out for one block in."""
        conversation = self.conversation
        conversation.audio_input.deliver(silence(HEARING_BLOCK) if conversation.session.muted else heard)
        conversation.listen()
        self._session.settle()
        conversation.poll()
        self.seconds += TICK
        self._session.settle()
        conversation.narrator.prepare()
        return conversation.play(PLAYING_BLOCK)
