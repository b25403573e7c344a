"""Joins the ear and the narrator to a session. It has no threads, devices or clock of its own."""

from collections import deque
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING

from facilitator.audio.mixer import Mixer
from facilitator.audio.samples import PLAYING_RATE, Samples
from facilitator.engine.commands import SAFETY_CALLS
from facilitator.frontends.spoken.ear import Ear
from facilitator.frontends.spoken.narrator import Narrator
from facilitator.hearing.events import Event, Heard, Likely, TakenBack
from facilitator.session.reply import Reply
from facilitator.voice.pronunciation import pieces
from facilitator.voice.rendering import Renderer

if TYPE_CHECKING:
    from facilitator.session.loop import Session

PIECES_RENDERED_AHEAD = 40
SCREEN_READER_LETTERS_A_SECOND = 12  # as slow as any is likely to be set


class Conversation:
    def __init__(self, session: "Session", *, live: bool) -> None:
        """`live` says that a clock drives it; otherwise the same audio in gives the same audio out."""
        self.session = session
        self.started = False
        self.renderer = Renderer()
        self.ear = Ear(session.settings)
        self._mixer = Mixer(PLAYING_RATE, None if live else 0, live=live)
        self.narrator = Narrator(self._mixer, self.renderer, self.ear.beware)
        self.narrator.configure(session.settings)
        self._speaking = False
        self._replies = self._replies_foreseen = 0
        self._ahead: deque[str] = deque()
        self._likely_question: int | None = None

    def join(self) -> None:
        self.session.has_voice = True
        self.session.can_hear = self.ear.can_hear
        self.session.watch(self._tell)

    def play(self, frames: int) -> Samples:
        block = self.narrator.render(frames)
        self.ear.played(block)
        return block

    def listen(self, timeout: float = 0) -> None:
        """Hear one block, and act on whatever it completes."""
        question = self.session.latest.asking.id
        for event in self.ear.listen(self.session.expected, timeout):
            self._act_on(event, question)
        self._mixer.players_talking = self.ear.talking

    def attend(self) -> None:
        """Tell the session what the loudspeaker's thread must not stop to."""
        while self._mixer.skipped:
            problem = self._mixer.skipped.pop(0)
            self.session.announce(problem.key, **problem.values)
        if self._speaking and not self.narrator.busy:
            self._speaking = False
            self.session.finished_speaking()

    def render_ahead(self) -> bool:
        """Render one piece of a likely reply, if there is one to render."""
        style = self.narrator.style
        if style.voice == "none":
            return False
        if self._replies_foreseen != self._replies:
            self._replies_foreseen = self._replies
            lines = [pieces(line) for line in self.session.likely_speech()]
            # While the first piece of a line plays there is time to render the rest, so those go first.
            in_order = chain(*(line[:1] for line in lines), *(line[1:] for line in lines))
            self._ahead = deque(islice(in_order, PIECES_RENDERED_AHEAD))
        if not self._ahead:
            return False
        self.renderer.render(self._ahead.popleft(), style)
        return True

    def _act_on(self, event: Event, question: int) -> None:
        if isinstance(event, Likely):
            self._likely_question = question
            with suppress(Exception):  # The step itself will fail too, and that is announced.
                if (preview := self.session.preview(event.intent)).heard is not None:
                    self.narrator.begin(preview)
            return
        with self.session.announcing_faults():
            if isinstance(event, Heard):
                if event.intent.name in SAFETY_CALLS:
                    self.narrator.silence()  # before the step is worked out and saved
                self.session.act(
                    event.intent, question if self._likely_question is None else self._likely_question
                )
            elif not isinstance(event, TakenBack):
                self.session.unsure(event.intent)
        self._likely_question = None
        self.narrator.retract()  # Nothing is left to take back once the session has answered.

    def _tell(self, reply: Reply) -> None:
        self.ear.settings = self.session.settings
        self.narrator.configure(self.session.settings)
        self.narrator.tell(reply)
        if self.narrator.style.voice == "none":
            self._beware_of_screen_reader(reply)
        if reply.script:
            self._speaking = True
            self._replies += 1
        self.started = True

    def _beware_of_screen_reader(self, reply: Reply) -> None:
        """It reads the printed lines outside the mixer, where the echo canceller cannot know of them."""
        letters = 0
        for line in reply.said:
            letters += len(line)
            self.ear.beware(line, letters / SCREEN_READER_LETTERS_A_SECOND)
