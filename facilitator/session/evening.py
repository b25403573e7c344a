"""What the loop does with an input: step, render and save. Only the loop calls what changes the state."""

import traceback
from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from facilitator.engine import step
from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.core.frames import intents
from facilitator.engine.core.move import Refusal
from facilitator.engine.core.services import Services
from facilitator.engine.intents import Input, Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.outcome import Outcome, halted, with_notice
from facilitator.engine.routing import Listening
from facilitator.engine.sounds import Mood
from facilitator.language.expected import Reading
from facilitator.language.language import Language
from facilitator.problem import Problem
from facilitator.session.loader import GameLoader, Launch
from facilitator.session.presenter import Presenter
from facilitator.session.reply import Asking, Board, Reply, Speech, erases
from facilitator.session.store import Store
from facilitator.session.story_sheet import story_sheet

LONGEST_LINE = 2000
MOST_OPTIONS_AHEAD, MOST_FACES_AHEAD = 4, 20
OFTEN_SAID = intents("x_card", "pause", "repeat", "undo", "status", "whose_turn", "help", "rewind")
STORY = Intent("story")  # text that means nothing to the facilitator


class Evening:
    def __init__(
        self, language: Language, store: Store, options: Launch, overrides: Mapping[str, Any]
    ) -> None:
        self.language, self.store = language, store
        self.has_microphone = self.muted = False
        self.can_hear: Callable[[str], bool] = lambda _phrase: True
        self.latest = Reply(None, (), (), Asking(0, "text", "", ()), Board())
        self.steps = 0
        self._loader = GameLoader(language, lambda: self.services, store, options, overrides)
        try:
            self.outcome = self._loader.first()
        except Refusal as refusal:
            raise Problem("narration", text=language.render(refusal.reason)) from None

    @property
    def services(self) -> Services:
        games, lexicon, store = self._loader.games, self.language.lexicon, self.store
        return Services(games, lexicon, self.can_hear, self.has_microphone, store.can_save, store.shelf)

    def read(self, text: str, listening: Listening, given: Input) -> Input:
        """The input that typed words make. Any thread may call it."""
        phrasebook, start = self.language.phrasebook, text[:LONGEST_LINE]
        try:
            reading = phrasebook.interpret(start, listening, typed=True)
        except Exception:  # The plain commands, and so the safety calls, must outlast a fault in the model.
            traceback.print_exc()
            intent = phrasebook.understand(start, listening, typed=True)
            reading = Reading(intent) if intent else None
        if not reading or (start != text and reading.intent.name not in SAFETY_CALLS):
            return replace(given, intent=STORY, sure=True, more=())
        return replace(given, intent=reading.intent, sure=reading.sure, more=reading.more)

    def preview(self, intent: Intent, more: tuple[Intent, ...] = ()) -> Reply | None:
        """The reply that a spoken intent would get. Any thread may call it."""
        outcome = self._try(intent, more)
        return self._presenter(outcome).reply() if outcome else None

    def likely_speech(self) -> list[str]:
        """What may be said next, openings first, for rendering ahead. Any thread may call it."""
        question = self.outcome.question
        small_die = question.kind == "number" and len(question.options) <= MOST_FACES_AHEAD
        options = question.options if small_die else question.options[:MOST_OPTIONS_AHEAD]
        outcomes = filter(None, map(self._try, (*options, *OFTEN_SAID)))
        answers = [self._presenter(outcome).speech() for outcome in outcomes]
        openings = (said[0] for said in answers if said)
        return list(dict.fromkeys([*openings, *(text for said in answers for text in said)]))

    def start(self) -> Reply:
        reply, word = self._commit(self.outcome), self.outcome.state.agreement.safeword
        if word and not self.can_hear(word):
            return replace(
                reply, script=(*reply.script, self._notice(message("safeword.unheard", word=word)))
            )
        return reply

    def take(self, given: Input, text: str = "") -> Reply:
        if given.intent == STORY:
            return self._not_understood(given, text)
        outcome = step.step(self.services, self.outcome.state, given)
        if outcome is None:
            late = given.question not in (None, self.latest.asking.id)
            return replace(self.nothing(given), dropped="late" if late else "")
        heard = None if given.source == "system" else outcome.heard
        outcome = self._loader.instead_of(outcome, given.made_at) or self._exported(outcome, given) or outcome
        return replace(self._commit(replace(outcome, heard=heard)), answers_line=_is_line(given))

    def take_in_private(self, given: Input) -> Reply:
        """Its reply goes to the sender alone. Any trouble in saving is told with the next step."""
        state = step.step_in_private(self.services, self.outcome.state, given)
        if state:
            self.store.keep(state)
            self.outcome = replace(self.outcome, state=state)
        return replace(self.nothing(given), heard=Intent(given.intent.name) if state else None)

    def after_fault(self, given: Input, is_call: bool) -> Reply:
        """The step that failed is forgotten. If it was a safety call, play stops all the same."""
        if not is_call:
            return replace(self.notice(message("fault")), answers_line=_is_line(given))
        self.outcome, self.steps = halted(self.outcome, given), self.steps + 1
        self.store.mark_held(True)
        reply = self._presenter(self.outcome).reply(board=self.latest.board)
        return replace(reply, answers_line=_is_line(given))

    def notice(self, notice: Message) -> Reply:
        return replace(self.nothing(), script=(self._notice(notice),))

    def nothing(self, given: Input | None = None) -> Reply:
        quiet: dict[str, Any] = {"heard": None, "understood": "", "script": (), "events": (), "requests": ()}
        return replace(self.latest, **quiet, dropped="", answers_line=bool(given and _is_line(given)))

    def ask_again(self, reply: Reply) -> Reply:
        moods = (part for part in self.outcome.script if isinstance(part, Mood))
        return replace(reply, script=(*moods, Speech(reply.asking.prompt)))

    def _try(self, intent: Intent, more: tuple[Intent, ...] = ()) -> Outcome | None:
        state = self.outcome.state
        return step.step(
            self.services, state, Input(intent, "voice", True, state.transient.stopped_at_s, None, more)
        )

    def _presenter(self, outcome: Outcome) -> Presenter:
        return Presenter(self.language, self.services, outcome)

    def _not_understood(self, given: Input, text: str) -> Reply:
        outcome = self.outcome
        if len(text) > LONGEST_LINE:
            reason = message("too_long", most=LONGEST_LINE)
        elif text.strip() and "check_in" in outcome.question.wordings:
            return self.take(replace(given, intent=Intent("unclear")))  # It must not pass for consent.
        # Talk during play is the story, but under a plain question it was meant as an answer.
        elif text.strip() and outcome.question.kind != "play" and not outcome.state.transient.held:
            reason = message("not_understood")
        else:
            return self.nothing(given)
        return replace(self.nothing(given), script=(Speech(self.language.render(reason)),))

    def _exported(self, outcome: Outcome, given: Input) -> Outcome | None:
        """Writes the story sheet if the step asked for one, and steps again with the result."""
        if "export" not in outcome.requests:
            return None
        try:
            file = self.store.write_sheet(*story_sheet(self._presenter(outcome)))
            result = Intent.of("exported", file=file)
        except Problem as problem:
            result = Intent.of("exported", problem=self.language.text(problem.key, **problem.values))
        return step.step(self.services, outcome.state, Input(result, "system", made_at=given.made_at))

    def _commit(self, outcome: Outcome) -> Reply:
        """Renders before it saves, so that a state which cannot be shown never reaches the disk."""
        muted = "mute" in outcome.requests or (self.muted and "unmute" not in outcome.requests)
        presenter = Presenter(self.language, self.services, outcome, muted)
        reply = presenter.reply()
        erased = self.language.text("erased") if erases(outcome.events) else ""
        if not self.store.keep(outcome.state, erased, finished="finish" in outcome.requests):
            reply = presenter.reply(saved=False)
        self.outcome, self.muted, self.steps = outcome, muted, self.steps + 1
        notices = tuple(self._notice(message(each.key, **each.values)) for each in self.store.take_problems())
        return replace(
            reply, script=(*reply.script, *notices) if outcome.heard else (*notices, *reply.script)
        )

    def _notice(self, notice: Message) -> Speech:
        self.outcome = with_notice(self.outcome, notice)
        return Speech(self.language.render(notice), notice=True)


def _is_line(given: Input) -> bool:
    return given.source in ("typed", "key")
