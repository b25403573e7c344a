"""A conversation whose only clock is its audio: as fast as the machine allows, and the same each time."""

from collections.abc import Callable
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
        self._timers: list[tuple[float, Callable[[], None]]] = []
        session.later = lambda seconds, action: self._timers.append((self.seconds + seconds, action))

    @property
    def settled(self) -> bool:
        """Whether nothing more will happen until somebody speaks."""
        return not (self.conversation.narrator.busy or self._timers)

    def tick(self, heard: Samples) -> Samples:
        """One block out for one block in."""
        conversation = self.conversation
        conversation.ear.deliver(silence(HEARING_BLOCK) if conversation.session.muted else heard)
        conversation.listen()
        conversation.attend()
        self.seconds += TICK
        for timer in [timer for timer in self._timers if timer[0] <= self.seconds]:
            self._timers.remove(timer)
            timer[1]()
        conversation.narrator.prepare()
        return conversation.play(PLAYING_BLOCK)
