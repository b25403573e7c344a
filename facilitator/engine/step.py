"""The step function: a state and an intent give a new state and its effects. Nothing is changed in place."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from facilitator.engine import commands
from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.core.frames import Question
from facilitator.engine.core.move import Move, Refusal
from facilitator.engine.core.services import Services
from facilitator.engine.core.state import State
from facilitator.engine.history import undo
from facilitator.engine.history.codec import decode_play, encode, working_copy
from facilitator.engine.intents import PRIVATE, Intent
from facilitator.engine.messages import Message, Spoken
from facilitator.engine.routing import Listening, listening, methods, routes
from facilitator.engine.safety.check_ins import withdraw_consent
from facilitator.engine.sounds import Mood, Sound
from facilitator.engine.table import preferences

DOUBT_LASTS_S = 6.0
READ_BACK_LASTS_S = 15.0
# Asking "did you say...?" about these would be asking the caller to confirm.
HONOURED_IN_DOUBT = ("x_card", "n_card", "pause")
# These leave what was last said, and what may be corrected, as they were.
TRANSPARENT = ("repeat", "spell", *PRIVATE)
# These may have cut a result short, and are not worth repeating in its place.
SLIGHT = ("n_card", "o_card", *preferences.COMMANDS)


class Outcome(Struct, frozen=True):
    state: State
    heard: Intent | None
    question: Question
    listening: Listening
    script: tuple[Spoken | Sound | Mood, ...] = ()
    events: tuple[dict[str, object], ...] = ()
    requests: tuple[str, ...] = ()
    wait_s: float = 0  # the intent "time" comes this long after the speech ends


def begin(services: Services, state: State, opening: Callable[[Move], None]) -> Outcome:
    """The first words of an evening. Raises Refusal if a launch option cannot be honoured."""
    move = Move(services, working_copy(state))
    opening(move)
    _settle(move)
    return _conclude(move, None, None)


def step(
    services: Services, state: State, intent: Intent, typed: bool = False, now_s: float = 0
) -> Outcome | None:
    """None if the intent means nothing now."""
    move = Move(services, working_copy(state), typed, now_s)
    asked = move.top.question(move)
    if intent.name == "next":
        intent = asked.options[0] if asked.options and asked.kind != "number" else Intent("repeat")
    handler = routes(move, asked).get(intent.name) or commands.SILENT.get(intent.name)
    if handler is None or state.transient.over:
        return None
    try:
        if intent.name in SAFETY_CALLS - {"o_card"}:
            withdraw_consent(move)
        _act(move, intent, handler)
        _settle(move)
    except Refusal as refusal:
        if intent.name in PRIVATE:
            return None
        move = Move(services, working_copy(state), typed, now_s)
        move.transient.doubt = None
        move.transient.uses.clear()
        move.tell(refusal.reason)
        move.sound("not_understood")
    if move.play != state.play:
        move.transient.question_id += 1
    return _conclude(move, intent, asked)


def doubt(services: Services, state: State, intent: Intent, now_s: float = 0) -> Outcome | None:
    """Asks briefly about something that may have been a command."""
    if intent.name in HONOURED_IN_DOUBT:
        return step(services, state, intent, now_s=now_s)
    move = Move(services, working_copy(state), now_s=now_s)
    asked = move.top.question(move)
    if intent.name not in routes(move, asked) or move.top.deaf or state.transient.over:
        return None
    move.transient.uses.clear()
    move.repeatable = False
    if intent.name in ("yes", "no"):
        move.say("unsure.yes_or_no")
    else:
        move.transient.doubt = intent
        move.say("unsure.ask", phrase=intent)
    return _conclude(move, Intent("unsure"), asked)


def with_notice(outcome: Outcome, notice: Message) -> Outcome:
    """Something was announced between steps, and "repeat" must say that too."""
    transient = outcome.state.transient
    said = (*(spoken for spoken in transient.last_said if spoken.message.key != notice.key), Spoken(notice))
    return replace(outcome, state=replace(outcome.state, transient=replace(transient, last_said=said)))


def _act(move: Move, intent: Intent, handler: Callable[[Move, Intent], None]) -> None:
    transient, limit = move.transient, move.transient.last_limit
    move.repeatable = intent.name not in TRANSPARENT + SLIGHT
    while True:
        before, rewinds = encode(move.play), transient.rewinds
        handler(move, intent)
        transient.doubt = None
        if move.follow_up is None:
            break
        intent, move.follow_up = move.follow_up, None
        open_now = methods(move.play.stack[-1]) if move.past_holds else routes(move, move.top.question(move))
        handler = open_now.get(intent.name) or move.refuse("not_now.question")
    changed = encode(move.play) != before
    if changed and move.undoable:
        undo.record(move.state, decode_play(before), intent)
    if changed and transient.rewinds == rewinds:
        transient.rewinds = 0
    if intent.name in TRANSPARENT:
        return
    if transient.last_limit is limit and intent.name != "time":
        transient.last_limit = None
    transient.just_read_back = intent.has("text") and intent.name != "narrate"
    if transient.just_read_back:
        move.script.insert(min(1, len(move.script)), Sound("accepted"))


def _settle(move: Move) -> None:
    """Lets frames open and close themselves until one has a question."""
    while True:
        frame = move.top
        if not frame.opened:
            frame.opened = True
            frame.open(move)
        if move.top is frame:
            frame.proceed(move)
        if move.top is frame:
            return


def _mood(move: Move) -> Mood:
    play, transient = move.play, move.transient
    if (
        not play.game
        or not play.round
        or play.ended
        or transient.over
        or any(f.silences for f in transient.held)
    ):
        return Mood()
    tension, colour = play.game.suspense(move)
    softened = play.round < transient.softened_until
    return Mood(preferences.bed_now(move), tension, colour, move.state.agreement.rating, softened)


def _wait_s(move: Move, question: Question) -> float:
    if move.transient.doubt:
        return DOUBT_LASTS_S
    amid_talk = question.kind == "play" or (move.services.has_microphone and question.kind != "text")
    return question.wait_s or (READ_BACK_LASTS_S if move.transient.just_read_back and amid_talk else 0)


def _conclude(move: Move, heard: Intent | None, asked: Question | None) -> Outcome:
    question, script = move.top.question(move), move.script
    changed = asked is None or (question.prompt, question.options) != (asked.prompt, asked.options)
    move.transient.question_id += changed
    quitting = move.transient.over and script
    if (move.ask_again or changed) and not (quitting and "finish" not in move.requests):
        move.tell(question.prompt)
        if question.kind == "text" and not move.transient.over:
            move.sound("listening")
        elif question.kind == "play" and move.play.to_speak and changed:
            move.sound("your_turn")
    said = tuple(part for part in script if isinstance(part, Spoken))
    if said and (move.repeatable or changed):
        move.transient.last_said = said
    # The mood would give the outcome away, so it waits for the result.
    results = [index for index, part in enumerate(script) if isinstance(part, Spoken) and part.result]
    script.insert(results[-1] + 1 if results else 0, _mood(move))
    effects = tuple(script), tuple(move.events), tuple(move.requests)
    return Outcome(move.state, heard, question, listening(move, question), *effects, _wait_s(move, question))
