"""One evening. Every way to play only enqueues, and one thread steps, renders, saves and publishes."""

import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from facilitator.engine.commands import COMMANDS, in_doubt
from facilitator.engine.intents import Input, Intent, Source
from facilitator.engine.messages import message
from facilitator.engine.settings import Settings
from facilitator.language import words
from facilitator.language.expected import Expected
from facilitator.session.evening import STORY, Evening
from facilitator.session.inbox import Inbox, Job, SpeechEnded, Text
from facilitator.session.loader import Launch
from facilitator.session.reply import Reply
from facilitator.session.store import DiskStore, Store
from facilitator.storage.prompts import load_language


class Session:
    """Any thread may call it. What it lets them read is a snapshot, which is replaced and never changed."""

    def __init__(self, evening: Evening) -> None:
        self.evening, self.language = evening, evening.language
        started_at = time.monotonic()
        self.clock: Callable[[], float] = lambda: time.monotonic() - started_at
        self.last_talk: Callable[[], float] = lambda: 0  # when a microphone last heard anybody, by the clock
        self.silence: Callable[[], None] = lambda: None  # cuts the sound, on the thread that enqueues a call
        self._inbox = Inbox()
        self._watchers: list[Callable[[Reply], None]] = []
        self._reply_ended_at: float | None = None
        # Whoever holds it is the loop: the thread of `running`, or else a caller that finds it free.
        self._loop = threading.Lock()
        self._loop.acquire()

    @property
    def latest(self) -> Reply:
        return self.evening.latest

    @property
    def settings(self) -> Settings:
        return self.evening.outcome.state.settings

    @property
    def expected(self) -> Expected:
        return self.language.phrasebook.expected(self.evening.outcome.listening)

    @property
    def has_voice(self) -> bool:
        return self.evening.has_microphone

    @property
    def muted(self) -> bool:
        return self.evening.muted

    @property
    def due_at(self) -> float | None:
        """When the open question's wait runs out, by the clock."""
        wait, ended = self.evening.outcome.wait, self._reply_ended_at
        if not wait or ended is None or (wait.is_idle and self.muted):
            return None
        return max(ended + wait.seconds, self.last_talk() + wait.quiet_s)

    def watch(self, callback: Callable[[Reply], None]) -> None:
        """It is called on the loop with each reply, so it must not wait for another."""
        self._watchers = [*self._watchers, callback]

    def start(self) -> Reply:
        """Publishes the first words. Until then, what is enqueued waits."""
        reply = self._publish(self.evening.start())
        self._loop.release()
        self._work_if_free()
        self.language.prepare()
        return reply

    @contextmanager
    def running(self) -> Iterator[None]:
        """Gives the loop a thread of its own, after `start`."""
        stopping = threading.Event()

        def run() -> None:
            while not stopping.is_set() or self._inbox:
                due = self.due_at
                self._work(self._inbox.take(None if due is None else max(0, due - self.clock())))

        with self._loop:
            thread = threading.Thread(target=run, name="session", daemon=True)
            thread.start()
            try:
                yield
            finally:
                stopping.set()
                self._inbox.put(Job(None))
                thread.join()
        self._work_if_free()

    def close(self) -> None:
        self.evening.store.release()

    def send(
        self,
        intent: Intent,
        source: Source,
        question: int | None = None,
        sure: bool = True,
        more: tuple[Intent, ...] = (),
    ) -> Future[Reply]:
        """`question` is the id of the one that the sender had before them."""
        if intent.has("text"):
            intent = intent.with_slots(text=words.tidy(intent.text()))
        return self._enqueue_input(Input(intent, source, sure, self.clock(), question, more))

    def send_text(self, text: str, source: Source, question: int | None = None) -> Future[Reply]:
        """It is read here and now, on the sender's thread, in case it is a safety call."""
        listening = self.evening.outcome.listening
        given = self.evening.read(text, listening, Input(STORY, source, True, self.clock(), question))
        return self._enqueue_input(given, Text(text, listening))

    def say(self, text: str, source: Source = "typed", question: int | None = None) -> Reply:
        """Sends text and waits for the reply."""
        return self.send_text(text, source, question).result()

    def act(self, intent: Intent, source: Source = "typed", question: int | None = None) -> Reply:
        """Sends an intent and waits for the reply."""
        return self.send(intent, source, question).result()

    def announce(self, key: str, /, **values: str | int) -> str:
        """Has a notice said between steps, and gives its words."""
        self._enqueue(Job(message(key, **values)))
        return self.language.text(key, **values)

    def finished_speaking(self) -> None:
        self._enqueue(Job(SpeechEnded(self.evening.steps)))

    def settle(self) -> None:
        """Waits until the loop has done all that is enqueued or due. For play whose clock is its audio."""
        self._enqueue(Job(None)).result()

    def _enqueue_input(self, given: Input, text: Text | None = None) -> Future[Reply]:
        acted_on = given.intent if given.sure else in_doubt(given.intent)
        is_call = bool(acted_on and self.evening.outcome.listening.is_for_safety(acted_on))
        job, command = Job(given, text, is_call), COMMANDS.get(given.intent.name)
        leaves_no_trace = given.intent == STORY or (command and command.private)
        if not leaves_no_trace and self._inbox.is_twice(given, is_call, self.latest.asking.id):
            job.reply.set_result(replace(self.evening.nothing(given), dropped="twice"))
            return job.reply
        if is_call:
            self.silence()
        return self._enqueue(job)

    def _enqueue(self, job: Job) -> Future[Reply]:
        job.reply.set_running_or_notify_cancel()  # A sender that hangs up cannot take a call back.
        self._inbox.put(job)
        self._work_if_free()
        return job.reply

    def _work_if_free(self) -> None:
        while self._inbox and self._loop.acquire(blocking=False):
            try:
                self._work(self._inbox.take())
            finally:
                self._loop.release()

    def _work(self, job: Job | None) -> None:
        reply = self._answer(job) if job else self.latest
        if (due := self.due_at) is not None and due <= self.clock() and not self._inbox:
            self._reply_ended_at = None
            self._answer(Job(Input(Intent("time"), "system", made_at=self.clock())))
        if job:
            job.reply.set_result(reply)

    def _answer(self, job: Job) -> Reply:
        evening, what, steps = self.evening, job.what, self.evening.steps
        if what is None or isinstance(what, SpeechEnded):
            if what == SpeechEnded(steps):
                self._reply_ended_at = self.clock()
            return self.latest
        if not isinstance(what, Input):
            return self._publish(evening.notice(what))
        if job.text and not job.is_call and job.text.read_under != evening.outcome.listening:
            what = evening.read(job.text.words, evening.outcome.listening, what)
        if (command := COMMANDS.get(what.intent.name)) and command.private:
            return evening.take_in_private(what)
        try:
            reply = evening.take(what, job.text.words if job.text else "")
        except Exception:
            traceback.print_exc()
            reply = evening.after_fault(what, job.is_call)
        if evening.steps != steps:
            self._reply_ended_at = None
        elif job.is_call:  # It came to nothing, but it has cut the sound.
            reply = evening.ask_again(reply)
        return self._publish(reply) if reply.script or reply.answers_line else reply

    def _publish(self, reply: Reply) -> Reply:
        self.evening.latest = reply
        wait = self.evening.outcome.wait
        if (not self.has_voice and self._reply_ended_at is None) or (
            wait and wait.is_idle and reply.answers_line
        ):
            self._reply_ended_at = self.clock()
        for watcher in self._watchers:
            try:
                watcher(reply)
            except Exception:  # One broken way to play must not keep a safety call from the others.
                traceback.print_exc()
        return reply


def open_session(overrides: Mapping[str, Any] | None = None, keep: bool = True, **options: Any) -> Session:
    """`overrides` are settings for this run only. Unless `keep`, no save or setting is read or written."""
    return Session(
        Evening(load_language(), DiskStore() if keep else Store(), Launch(**options), overrides or {})
    )
