"""The step function: a state and an input give a new state and its effects. Nothing is changed in place."""

from collections.abc import Callable

from msgspec.structs import replace

from facilitator.engine.commands import command_for, in_doubt
from facilitator.engine.core.frames import Question, methods, open_frame, open_question
from facilitator.engine.core.move import Handler, Move, Refusal
from facilitator.engine.core.services import Services
from facilitator.engine.core.state import State
from facilitator.engine.core.view import View
from facilitator.engine.history import details, undo
from facilitator.engine.history.codec import decode_play, encode, working_copy
from facilitator.engine.intents import Input, Intent
from facilitator.engine.outcome import Outcome, conclude, doubt_prompt
from facilitator.engine.routing import SAFETY, handler_for, listening
from facilitator.engine.safety.check_ins import withdraw_consent
from facilitator.engine.sounds import Sound

CONSENT = ("yes", "o_card", "resume", "time")  # all that leaves a check-in's first yes standing
DETAILS_BETWEEN_SWEEPS = 32


def begin(services: Services, state: State, opening: Callable[[Move], None], now_s: float = 0) -> Outcome:
    """The first words of an evening. Raises Refusal if a launch option cannot be honoured."""
    move = Move(services, working_copy(state), now_s=now_s)
    opening(move)
    _settle(move)
    return conclude(move, None, None)


def step(services: Services, state: State, given: Input) -> Outcome | None:
    """None if the input means nothing now, or comes too late."""
    view = View(services, state)
    asked = open_question(view)
    given = _resolved(view, asked, given)
    intent, command = given.intent, command_for(view, given.intent.name)
    handler = handler_for(view, asked, intent.name)
    if handler is None or state.transient.over or _is_late(view, asked, given):
        return None
    if not given.sure:
        return None if open_frame(view).deaf else _ask_about(services, state, given, asked)
    confirmed = intent.name == "yes" and state.transient.doubt
    move = _move(services, state, given)
    try:
        if intent.name not in CONSENT:
            withdraw_consent(move)
        _act(move, confirmed or given, asked)
        _settle(move)
    except Refusal as refusal:
        return conclude(_refused(_move(services, state, given), refusal), intent, asked)
    if command.doubt == "confirm":  # Only now is it known that there is something to confirm.
        return _ask_about(services, state, given, asked)
    if _came_before_the_stop(state, given) and _lifts_a_hold(state, move.state):
        return None
    move.transient.question_id += move.play != state.play or state.transient.confirming
    outcome = conclude(move, intent, asked)
    went_back = not command.undo
    sweeps = [each.details_made // DETAILS_BETWEEN_SWEEPS for each in (state, move.state)]
    if (went_back and move.play != state.play) or sweeps[0] != sweeps[1]:
        details.drop_unused(move.state)
    return outcome


def step_in_private(services: Services, state: State, given: Input) -> State | None:
    """For a private command: it has no effects, and None is its only refusal."""
    move = _move(services, state, given)
    handler = command_for(move, given.intent.name).handler
    try:
        assert handler
        handler(move, given.intent)
    except Refusal:
        return None
    return move.state


def _move(services: Services, state: State, given: Input) -> Move:
    # With a microphone open, or from a phone, there may be other answers to wait for.
    typed = given.source in ("typed", "key") and not services.has_microphone
    return Move(services, working_copy(state), typed, given.made_at)


def _resolved(view: View, asked: Question, given: Input) -> Input:
    """What the Enter key stands for, and what is honoured although it is in doubt."""
    if given.intent.name == "next":
        first = asked.options[0] if asked.options and asked.kind != "number" else Intent("repeat")
        return replace(given, intent=Intent("yes") if view.transient.confirming else first)
    if given.sure:
        return given
    objects = given.intent.name == "no" and listening(view, asked).is_for_safety(given.intent)
    honoured = given.intent if objects else in_doubt(given.intent)
    return replace(given, intent=honoured, sure=True) if honoured else given


def _is_late(view: View, asked: Question, given: Input) -> bool:
    """An answer belongs to its question. A safety call, or a line or veil, belongs to no question."""
    if given.question in (None, view.transient.question_id) or command_for(view, given.intent.name).timeless:
        return False
    return not listening(view, asked).is_for_safety(given.intent)


def _came_before_the_stop(state: State, given: Input) -> bool:
    """Whether its sender cannot have known of the latest hold, check-in or practice."""
    stopped = state.transient
    before_question = given.question is not None and given.question < stopped.stopped_at_question
    return before_question or given.made_at < stopped.stopped_at_s


def _lifts_a_hold(before: State, after: State) -> bool:
    holds = [{type(frame) for frame in each.transient.held if frame.stops_play} for each in (before, after)]
    return holds[1] < holds[0]


def _ask_about(services: Services, state: State, given: Input, asked: Question) -> Outcome:
    """Asks briefly about something that may not have been meant. Play does not wait for the answer."""
    move, intent = _move(services, state, given), given.intent
    transient = move.transient
    withdraw_consent(move)
    transient.uses.clear()
    move.repeatable = False
    if intent.name in ("yes", "no"):
        move.say("unsure.yes_or_no")
        return conclude(move, Intent("unsure"), asked)
    confirming = command_for(move, intent.name).doubt == "confirm"
    transient.question_id += confirming or transient.confirming
    transient.doubt, transient.confirming = replace(given, sure=True), confirming
    move.tell(doubt_prompt(transient))
    return conclude(move, Intent("unsure"), asked)


def _refused(move: Move, refusal: Refusal) -> Move:
    withdraw_consent(move)
    move.transient.question_id += move.transient.confirming
    move.transient.doubt, move.transient.confirming = None, False
    move.transient.uses.clear()
    move.tell(refusal.reason)
    move.ask_again = refusal.reason.key == "not_now.question"
    move.sound("not_understood")
    return move


def _act(move: Move, given: Input, asked: Question) -> None:
    transient, limit = move.transient, move.transient.last_limit
    command = command_for(move, given.intent.name)
    if given is move.transient.doubt:
        transient.doubt = None
    handler = handler_for(move, asked, given.intent.name) or move.refuse("not_now.question")
    if _came_before_the_stop(move.state, given):  # Then an X is no practice, and an O is no yes.
        handler = SAFETY.get(given.intent.name, handler)
    transient.doubt, transient.confirming, transient.just_checked_in = None, False, False
    move.repeatable = command.repeat == "this"
    intent = _handle(move, given.intent, handler)
    for further in given.more:
        _settle(move)
        if another := handler_for(move, open_question(move), further.name):
            intent = _handle(move, further, another)
    if command.repeat == "untouched":
        return
    if transient.last_limit is limit and intent.name != "time":
        transient.last_limit = None
    transient.just_read_back = intent.has("text") and command.reads_back
    if transient.just_read_back:
        move.script.insert(min(1, len(move.script)), Sound("accepted"))


def _handle(move: Move, intent: Intent, handler: Handler) -> Intent:
    """Runs a handler and its follow-ups as one action, and gives the last intent."""
    while True:
        before, rewinds = encode(move.play), move.transient.rewinds
        handler(move, intent)
        if move.follow_up is None:
            break
        intent, move.follow_up = move.follow_up, None
        if move.past_holds:
            handler = methods(move.play.stack[-1])[intent.name]
        else:
            handler = handler_for(move, open_question(move), intent.name) or move.refuse("not_now.question")
    if encode(move.play) != before:
        if command_for(move, intent.name).undo:
            undo.record(move.state, decode_play(before), intent)
        if move.transient.rewinds == rewinds:
            move.transient.rewinds = 0
    return intent


def _settle(move: Move) -> None:
    """Lets frames open and close themselves until one has a question."""
    while True:
        frame = open_frame(move)
        if not frame.opened:
            frame.opened = True
            frame.open(move)
        if move.top is frame:
            frame.proceed(move)
        if move.top is frame:
            return
