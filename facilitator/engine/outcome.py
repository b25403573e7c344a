"""What a step comes to: the new state, the open question, and all that is to be said and done."""

from msgspec import Struct
from msgspec.structs import replace

from facilitator.engine.core.frames import Question, Wait, open_question
from facilitator.engine.core.game import game_of
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import State, Transient
from facilitator.engine.core.view import View
from facilitator.engine.intents import Input, Intent
from facilitator.engine.messages import Message, Spoken, message
from facilitator.engine.routing import SAFETY, Listening, listening
from facilitator.engine.safety.calls import Paused
from facilitator.engine.safety.check_ins import until_clock_round
from facilitator.engine.sounds import Mood, Sound
from facilitator.engine.table.preferences import bed_now

# A "yes" in the story must not find a question still open, so a spoken one lapses soon.
DOUBT_LASTS, TYPED_DOUBT_LASTS = Wait(6), Wait(30)
CHANCE_TO_OBJECT = Wait(15)  # to a read-back, or to the end of a check-in


class Outcome(Struct, frozen=True):
    state: State
    heard: Intent | None
    question: Question
    listening: Listening
    script: tuple[Spoken | Sound | Mood, ...] = ()
    events: tuple[dict[str, object], ...] = ()
    requests: tuple[str, ...] = ()
    wait: Wait | None = None


def conclude(move: Move, heard: Intent | None, asked: Question | None) -> Outcome:
    """`asked` is the question that was open before the step."""
    question, script = open_question(move), move.script
    changed = asked is None or (question.prompt, question.options) != (asked.prompt, asked.options)
    move.transient.question_id += changed
    quitting = move.transient.over and script
    if (move.ask_again or changed) and not (quitting and "finish" not in move.requests):
        move.tell(question.prompt)
        if question.kind == "text" and not move.transient.over:
            move.sound("listening")
        elif question.kind == "play" and move.play.to_speak and changed:
            move.sound("your_turn")
    said = [part for part in script if isinstance(part, Spoken)]
    if said and (move.repeatable or changed):
        # A promise is not repeated: whether it held is not known here.
        move.transient.last_said = tuple(part for part in said if not part.if_unsaved)
    # The mood would give the outcome away, so it waits for the result.
    results = [index for index, part in enumerate(script) if isinstance(part, Spoken) and part.result]
    script.insert(results[-1] + 1 if results else 0, _mood(move))
    effects = tuple(script), tuple(move.events), tuple(move.requests)
    return Outcome(move.state, heard, question, listening(move, question), *effects, _wait(move, question))


def doubt_prompt(transient: Transient) -> Message:
    assert transient.doubt
    intent = transient.doubt.intent
    if transient.confirming:
        return message("unsure.confirm", phrase=intent)
    return message("unsure.ask", phrase=intent.text() if intent.name == "dictation" else intent)


def with_notice(outcome: Outcome, notice: Message) -> Outcome:
    """Something was announced between steps, and "repeat" must say that too."""
    transient = outcome.state.transient
    said = (*(spoken for spoken in transient.last_said if spoken.message.key != notice.key), Spoken(notice))
    return replace(outcome, state=replace(outcome.state, transient=replace(transient, last_said=said)))


def halted(before: Outcome, call: Input) -> Outcome:
    """Stops play when a safety call's own step has failed. It runs none of the game's code."""
    transient, question_id = before.state.transient, before.state.transient.question_id + 1
    held = [*(frame for frame in transient.held if not isinstance(frame, Paused)), Paused(opened=True)]
    said = Spoken(message("calls.halted")), Spoken(message(Paused.prompt))
    stopped = {"stopped_at_question": question_id, "stopped_at_s": call.made_at, "question_id": question_id}
    transient = replace(transient, held=held, last_said=said, doubt=None, confirming=False, **stopped)
    heard = Listening((*SAFETY, "resume", "repeat", "undo", "quit"), safeword=before.listening.safeword)
    state = replace(before.state, transient=transient)
    return Outcome(state, call.intent, Paused.asks(), heard, (Mood(), Sound("safety"), *said))


def _mood(view: View) -> Mood:
    play, transient, game = view.play, view.transient, game_of(view)
    if not game or not play.round or play.ended or transient.over or any(f.silences for f in transient.held):
        return Mood()
    tension, colour = game.suspense(view)
    softened = play.round < transient.softened_until
    return Mood(bed_now(view), tension, colour, view.state.agreement.rating, softened)


def _wait(move: Move, question: Question) -> Wait | None:
    transient, has_microphone, game = move.transient, move.services.has_microphone, game_of(move)
    if transient.doubt:
        return DOUBT_LASTS if transient.doubt.source == "voice" else TYPED_DOUBT_LASTS
    if question.wait and not question.wait.is_idle:
        return question.wait
    amid_talk = question.kind == "play" or (has_microphone and question.kind != "text")
    if transient.just_checked_in or (transient.just_read_back and amid_talk):
        return CHANCE_TO_OBJECT
    if transient.over:
        return None
    by_clock = game and game.checks_in_by_clock and isinstance(move.top, game.turn)
    return until_clock_round(move) if by_clock else question.wait
