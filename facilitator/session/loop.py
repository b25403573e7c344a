"""One evening, shared by every way of playing: it takes intents from any thread and tells all who watch."""

import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec.structs import replace

from facilitator.engine import step
from facilitator.engine.core.frames import Game, intents
from facilitator.engine.core.move import Move, Refusal
from facilitator.engine.core.services import Services
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.settings import Settings
from facilitator.engine.step import Outcome
from facilitator.games import GAMES
from facilitator.language import words
from facilitator.language.expected import Expected
from facilitator.language.language import Language
from facilitator.problem import Problem
from facilitator.session.loader import GameLoader, Launch
from facilitator.session.presenter import Presenter
from facilitator.session.reply import Asking, Board, Reply, Speech
from facilitator.session.store import DiskStore, Store
from facilitator.storage.prompts import load_language
from facilitator.storage.story import write_story

LONGEST_LINE = 2000
MOST_OPTIONS_AHEAD, MOST_FACES_AHEAD = 4, 20
OFTEN_SAID = intents("x_card", "pause", "repeat", "undo", "status", "whose_turn", "help", "rewind")


def _after(seconds: float, then: Callable[[], None]) -> None:
    timer = threading.Timer(seconds, then)
    timer.daemon = True
    timer.start()


class Session:
    def __init__(
        self, language: Language, store: Store, options: Launch, overrides: Mapping[str, Any]
    ) -> None:
        self.language, self._store = language, store
        self.has_voice = False
        self.muted = False
        self.can_hear: Callable[[str], bool] = lambda _phrase: True
        self.later: Callable[[float, Callable[[], None]], None] = _after
        self.latest = Reply(None, (), (), Asking(0, "text", "", ()), Board())
        self._lock = threading.RLock()
        self._watchers: list[Callable[[Reply], None]] = []
        self._started_at = time.monotonic()
        self._steps = 0
        self._openings = GameLoader(language, lambda: self._services, store, options, overrides)
        self._outcome = self._open(self._openings.first)

    @property
    def settings(self) -> Settings:
        return self._outcome.state.settings

    @property
    def expected(self) -> Expected:
        return self.language.phrasebook.expected(self._outcome.listening)

    def watch(self, callback: Callable[[Reply], None]) -> None:
        self._watchers = [*self._watchers, callback]

    def start(self) -> Reply:
        with self._lock:
            reply = self._commit(self._outcome)
        if (word := self._outcome.state.agreement.safeword) and not self.can_hear(word):
            self.announce("safeword.unheard", word=word)
        return reply

    def close(self) -> None:
        with self._lock:
            self._store.start_afresh()

    def say(self, text: str, question: int | None = None, typed: bool = False) -> Reply:
        with self._lock:
            outcome = self._outcome
            intent = self.language.phrasebook.understand(text[:LONGEST_LINE], outcome.listening, typed=True)
            if len(text) > LONGEST_LINE and not (intent and intent.name == "x_card"):
                return self._refuse(message("too_long", most=LONGEST_LINE))
            if intent:
                return self.act(intent, question, typed)
            # Talk during play is the story, but under a plain question it was meant as an answer.
            if (
                typed
                and text.strip()
                and outcome.question.kind != "play"
                and not outcome.state.transient.held
            ):
                return self._refuse(message("not_understood"))
            return self._publish(self._silence())

    def act(self, intent: Intent, question: int | None = None, typed: bool = False) -> Reply:
        with self._lock:
            late = question not in (None, self.latest.asking.id)
            stale = late and not self._outcome.listening.is_for_safety(intent)
            if intent.has("text"):
                intent = intent.with_slots(text=words.tidy(intent.text()))
            # With a microphone open, or from a phone, there may be other answers to wait for.
            alone = typed and question is None and not self.has_voice
            outcome = None if stale else self._step(intent, alone)
            return self._commit(outcome) if outcome else self._publish(self._silence())

    def unsure(self, intent: Intent) -> Reply:
        with self._lock:
            outcome = step.doubt(self._services, self._outcome.state, intent, self._now_s)
            return self._commit(outcome) if outcome else self._silence()

    def preview(self, intent: Intent) -> Reply:
        outcome = self._step(intent)
        return self._presenter(outcome).reply() if outcome else self._silence()

    def announce(self, key: str, /, **values: str | int) -> Reply:
        with self._lock:
            return self._publish(replace(self._silence(), script=(self._notice(message(key, **values)),)))

    @contextmanager
    def announcing_faults(self) -> Iterator[None]:
        """A failed step changes nothing, and the next one may be a safety call."""
        try:
            yield
        except Exception:
            traceback.print_exc()
            self.announce("fault")

    def finished_speaking(self) -> None:
        with self._lock:
            if self._outcome.wait_s:
                self.later(self._outcome.wait_s, partial(self._time_is_up, self._steps))

    def likely_speech(self) -> list[str]:
        question = self._outcome.question
        small_die = question.kind == "number" and len(question.options) <= MOST_FACES_AHEAD
        options = question.options if small_die else question.options[:MOST_OPTIONS_AHEAD]
        outcomes = filter(None, map(self._step, (*options, *OFTEN_SAID)))
        answers = [self._presenter(outcome).speech() for outcome in outcomes]
        return list(
            dict.fromkeys([*(said[0] for said in answers if said), *(t for said in answers for t in said)])
        )

    @property
    def _now_s(self) -> float:
        return time.monotonic() - self._started_at

    @property
    def _services(self) -> Services:
        return Services(GAMES, self.language.lexicon, self.can_hear, self.has_voice, self._store.can_save)

    def _presenter(self, outcome: Outcome) -> Presenter:
        return Presenter(self.language, self._services, outcome)

    def _step(self, intent: Intent, typed: bool = False) -> Outcome | None:
        return step.step(self._services, self._outcome.state, intent, typed, self._now_s)

    def _time_is_up(self, steps: int) -> None:
        with self._lock:
            if self._steps == steps and (outcome := self._step(Intent("time"))):
                self._commit(replace(outcome, heard=None))

    def _open(self, opening: Callable[[], Outcome]) -> Outcome:
        try:
            return opening()
        except Refusal as refusal:
            raise Problem("narration", text=self.language.render(refusal.reason)) from None

    def _commit(self, outcome: Outcome) -> Reply:
        before = self._outcome.state
        if {"new_game", "older_game"} & set(outcome.requests):
            another = partial(self._openings.instead_of, outcome.state, "new_game" in outcome.requests)
            outcome = replace(self._open(another), heard=outcome.heard)
        self._outcome, self._steps = outcome, self._steps + 1
        self.muted = "mute" in outcome.requests or (self.muted and "unmute" not in outcome.requests)
        presenter = self._presenter(outcome)
        notices = [self._export(presenter)] if "export" in outcome.requests else []
        self._store.keep(before, self._openings.to_keep(outcome))
        notices += [message(problem.key, **problem.values) for problem in self._store.problems]
        self._store.problems.clear()
        reply = presenter.reply()
        spoken = tuple(map(self._notice, notices))
        script = (
            (*reply.script, *spoken)
            if outcome.heard and "export" not in outcome.requests
            else (*spoken, *reply.script)
        )
        self._publish(replace(reply, script=script))
        if not self.has_voice:
            self.finished_speaking()
        return replace(reply, script=script)

    def _export(self, presenter: Presenter) -> Message:
        try:
            game = Move(self._services, self._outcome.state).game(Game)
            return message("story.written", file=str(write_story(game.name, presenter.story())))
        except Problem as problem:
            return message(problem.key, **problem.values)

    def _notice(self, notice: Message) -> Speech:
        self._outcome = step.with_notice(self._outcome, notice)
        return Speech(self.language.render(notice), notice=True)

    def _refuse(self, reason: Message) -> Reply:
        return self._publish(replace(self._silence(), script=(Speech(self.language.render(reason)),)))

    def _silence(self) -> Reply:
        return replace(self.latest, heard=None, script=(), events=(), requests=())

    def _publish(self, reply: Reply) -> Reply:
        self.latest = reply
        for watcher in self._watchers:
            watcher(reply)
        return reply


def open_session(overrides: Mapping[str, Any] | None = None, keep: bool = True, **options: Any) -> Session:
    """`overrides` are settings for this run only. Unless `keep`, no save or setting is read or written."""
    return Session(load_language(), DiskStore() if keep else Store(), Launch(**options), overrides or {})
