"""Joins the audio input and the narrator to a session. It has no threads, devices or clock of its own."""

from collections import deque
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING

from facilitator.audio.mixer import Mixer
from facilitator.audio.samples import PLAYING_RATE, Samples
from facilitator.frontends.spoken.audio_input import AudioInput
from facilitator.frontends.spoken.narrator import Narrator
from facilitator.hearing.events import Event, Heard, HearingBadly, Likely, Unsure
from facilitator.session.reply import Reply
from facilitator.voice.names import respell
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
        self.audio_input = AudioInput(session.settings)
        self._mixer = Mixer(PLAYING_RATE, None if live else 0, live=live)
        self.narrator = Narrator(self._mixer, self.renderer, self.audio_input.expect_own_words)
        self.narrator.configure(session.settings)
        self._speaking = False
        self._replies = self._replies_foreseen = 0
        self._ahead: deque[str] = deque()
        self._likely_question: int | None = None
        self._answers_begun = 0
        self._talked_at = 0.0

    def join(self) -> None:
        self.session.evening.has_microphone, self.session.evening.can_hear = True, self.audio_input.can_hear
        self.session.silence, self.session.last_talk = self.narrator.silence, lambda: self._talked_at
        self.session.watch(self._tell)

    def play(self, frames: int) -> Samples:
        block = self.narrator.render(frames)
        self.audio_input.played(block)
        return block

    def listen(self, timeout: float = 0) -> None:
        """Hear one block, and act on whatever it completes."""
        question = self.session.latest.asking.id
        for event in self.audio_input.listen(self.session.expected, timeout):
            self._act_on(event, question)
        self._mixer.players_talking = self.audio_input.talking
        if self.audio_input.talking:
            self._talked_at = self.session.clock()

    def poll(self) -> None:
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
            lines = [
                pieces(respell(text, self.narrator.sounds_like))
                for text in self.session.evening.likely_speech()
            ]
            # While the first piece of a line plays there is time to render the rest, so those go first.
            in_order = chain(*(line[:1] for line in lines), *(line[1:] for line in lines))
            self._ahead = deque(islice(in_order, PIECES_RENDERED_AHEAD))
        if not self._ahead:
            return False
        self.renderer.render(self._ahead.popleft(), style)
        return True

    def _act_on(self, event: Event, question: int) -> None:
        if isinstance(event, HearingBadly):
            self.session.announce(event.key)
            return
        if isinstance(event, Likely):
            self._likely_question, self._answers_begun = question, self._answers_begun + 1
            with suppress(Exception):  # The step itself will fail too, and that is announced.
                if preview := self.session.evening.preview(event.intent, event.more):
                    self.narrator.begin(preview)
            return
        question, self._likely_question, begun = self._likely_question or question, None, self._answers_begun

        def retract(_: object = None) -> None:
            """An answer that the session has given is past taking back, and a later one is not this one's."""
            if self._answers_begun == begun:
                self.narrator.retract()

        if isinstance(event, Heard):
            self.session.send(event.intent, "voice", question, more=event.more).add_done_callback(retract)
        elif isinstance(event, Unsure):
            self.session.send(event.intent, "voice", question, sure=False).add_done_callback(retract)
        else:
            retract()

    def _tell(self, reply: Reply) -> None:
        self.audio_input.settings = self.session.settings
        self.narrator.configure(self.session.settings)
        self.narrator.tell(reply)
        if self.narrator.style.voice == "none":
            self._expect_screen_reader(reply)
        if reply.script:
            self._speaking = True
            self._replies += 1
        self.started = True

    def _expect_screen_reader(self, reply: Reply) -> None:
        """It reads the printed lines outside the mixer, where the echo canceller cannot know of them."""
        letters = 0
        for line in reply.said:
            letters += len(line)
            self.audio_input.expect_own_words(line, letters / SCREEN_READER_LETTERS_A_SECOND)
