"""Gives the players voices, and plays them to the facilitator's ear and to the audience."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import soxr

from facilitator.audio.gain import without_clipping
from facilitator.audio.samples import (
    HEARING_BLOCK,
    HEARING_RATE,
    PLAYING_BLOCK,
    PLAYING_RATE,
    TICK,
    SampleQueue,
    Samples,
)
from facilitator.frontends.demo.players import Players, Utterance
from facilitator.frontends.spoken.lockstep import Lockstep
from facilitator.problem import Problem
from facilitator.session.reply import Reply
from facilitator.voice.rendering import render
from facilitator.voice.voices import Pitched

if TYPE_CHECKING:
    from facilitator.session.loop import Session

PITCHES = (1.1, 0.8, 0.92, 0.86)  # one for each seat
# Seconds: before a player speaks, after story talk, and for which an answer is awaited.
BREATH, AFTER_STORY, PATIENCE = 0.4, 0.9, 2.5
ROOM_NOISE = 3e-4
MOST_TRIES, MOST_TURNS = 8, 400


class Performance:
    def __init__(
        self, session: "Session", play: Callable[[Samples], None], show: Callable[[str], None]
    ) -> None:
        """`play` gets each block of sound, and `show` each line of the transcript."""
        self._session, self._play, self._show = session, play, show
        self._lockstep = Lockstep(session)
        self._to_ear, self._to_audience = SampleQueue(), SampleQueue()
        self._noise = np.random.default_rng(0)
        self._answers = self._asked = 0
        session.watch(self._note)

    def run(self, players: Players) -> None:
        self._session.start()
        tries = 0
        for _ in range(MOST_TURNS):
            if not self._wait_for_turn():
                return
            for utterance in players.turn(self._session.latest, tries):
                answered = self._say(utterance, players.names[utterance.seat])
                if answered:
                    break
            tries = 0 if answered else tries + 1
            if tries == MOST_TRIES:
                break
        raise Problem("demo.stuck", words=utterance.text)

    def _wait_for_turn(self) -> bool:
        quiet = 0.0
        while quiet < BREATH:
            self._wait(TICK)
            quiet = quiet + TICK if self._lockstep.settled else 0
        return not self._session.latest.over

    def _say(self, utterance: Utterance, name: str) -> bool:
        conversation = self._lockstep.conversation
        voice = Pitched(conversation.renderer.voice(conversation.narrator.style), PITCHES[utterance.seat])
        sound = render(voice, utterance.text, utterance.speed)
        self._show(self._session.language.text("demo.player_says", name=name, text=utterance.text))
        self._to_audience.put(sound)
        self._to_ear.put(soxr.resample(sound, PLAYING_RATE, HEARING_RATE))
        answers = self._answers
        self._wait(len(sound) / PLAYING_RATE)
        until = self._lockstep.seconds + (AFTER_STORY if utterance.story else PATIENCE)
        while self._answers == answers and self._lockstep.seconds < until:
            self._wait(TICK)
        return self._answers > answers

    def _wait(self, seconds: float) -> None:
        for _ in range(round(seconds / TICK)):
            room = self._noise.normal(0, ROOM_NOISE, HEARING_BLOCK).astype(np.float32)
            facilitator = self._lockstep.tick(self._to_ear.take(HEARING_BLOCK) + room)
            self._play(without_clipping(facilitator + self._to_audience.take(PLAYING_BLOCK)))

    def _note(self, reply: Reply) -> None:
        # A query calls for other words, unless it has become the question.
        self._answers += reply.heard is not None and (
            reply.heard.name != "unsure" or reply.asking.id != self._asked
        )
        self._asked = reply.asking.id
        if reply.said:
            self._show(self._session.language.text("demo.facilitator_says", text=" ".join(reply.said)))
