"""Who answers an intent now. The same table says what is listened for, so the two cannot disagree."""

from msgspec import Struct

from facilitator.engine import commands
from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.core.frames import Frame, Game, Names, Question, handled_by
from facilitator.engine.core.move import Move
from facilitator.engine.history import undo
from facilitator.engine.intents import Intent
from facilitator.engine.safety.calls import TalkingItOver
from facilitator.engine.safety.limits import SafewordTrial, take_back_limit
from facilitator.engine.table.preferences import Handler
from facilitator.engine.table.seats import TooFew

MOST_AWAITED = 20


class Listening(Struct, frozen=True):
    """All that decides what an utterance means."""

    intents: tuple[str, ...]  # where two share a sentence, the earlier has it
    names: tuple[tuple[str, tuple[tuple[str, int | str], ...]], ...] = ()
    numbers: range = range(0)
    wordings: tuple[str, ...] = ()
    safeword: str = ""
    safeword_on_trial: str = ""
    address_word: str = ""
    awaited: frozenset[str] = frozenset()  # intents that are likelier than usual, having just been asked for

    def is_for_safety(self, intent: Intent) -> bool:
        return intent.name in SAFETY_CALLS or (intent.name == "no" and "check_in" in self.wordings)


def methods(owner: Frame | Game) -> dict[str, Handler]:
    return {name: getattr(owner, f"on_{name}") for name in handled_by(type(owner))}


def _not_now(move: Move, intent: Intent) -> None:
    game = move.play.game
    if any(frame.silences for frame in move.transient.held):
        move.refuse("not_now.held")
    if game and intent.name not in game.signature:
        move.refuse("not_now.other_game", action=intent, game=move.own("title"))
    if move.play.ended:
        move.refuse("not_now.ended")
    move.refuse(
        f"not_now.{intent.name}" if move.play.round and not move.transient.held else "not_now.question"
    )


def _spelt(handler: Handler) -> Handler:
    def joined(move: Move, intent: Intent) -> None:
        letters = "".join(character for character in intent.text() if character.isalnum())
        handler(move, intent.with_slots(text=letters.capitalize()))

    return joined


def _corrections(move: Move) -> dict[str, Handler]:
    if move.transient.last_limit:
        mend: Handler = take_back_limit
        return {"wrong": mend, "undo": _undo_past_limit, "correct": mend, "correct_spelling": _spelt(mend)}
    if undo.last_dictation(move.state) and not move.transient.held:
        return {
            "wrong": undo.undo,
            "correct": undo.correct,
            "correct_spelling": _spelt(undo.correct),
        }
    return {}


def _undo_past_limit(move: Move, intent: Intent) -> None:
    move.say("limits.outside_undo")
    if move.play.round and move.state.history:
        undo.undo(move, intent)


def _settle_doubt(move: Move, intent: Intent) -> None:
    if intent.name == "yes":
        move.follow_up = move.transient.doubt
    elif intent.name == "no":
        move.say("unsure.sorry")


def routes(move: Move, question: Question) -> dict[str, Handler]:
    """Safety first; then the open question, the game, and the commands that always work."""
    frame, game = move.top, move.play.game
    answers = methods(frame)
    if question.kind != "text":
        answers.pop("dictation", None)
    layers: list[dict[str, Handler]] = [answers]
    if move.transient.doubt:
        layers.insert(0, dict.fromkeys(("yes", "no", "time"), _settle_doubt))
    if not frame.deaf:
        if game and not move.transient.held and not move.play.ended and not isinstance(frame, TooFew):
            layers.append(methods(game))
        elif game:
            layers.append({name: handler for name, handler in methods(game).items() if name in game.queries})
        layers += [_corrections(move), commands.ALWAYS]
        if question.kind != "text" and not isinstance(frame, TalkingItOver):
            layers.append(
                {name: _not_now for kind in move.services.games.values() for name in kind.signature}
            )
    if move.transient.just_read_back:
        layers.append({"time": lambda _move, _intent: None})
    # Only a held question may answer a call its own way, as the rehearsal does.
    found = commands.SAFETY | {name: h for name, h in answers.items() if name in commands.SAFETY}
    for layer in layers:
        found |= {name: handler for name, handler in layer.items() if name not in found}
    return found


def listening(move: Move, question: Question) -> Listening:
    frame, game = move.top, move.play.game
    players: Names = {"player": tuple((move.name(player), player) for player in move.seats)}
    names = {**players, **(game.names(move) if game else {}), **question.names}
    # During a pause the table talks freely, and must not be quick to be heard ending it.
    asked = question.kind in ("choice", "number") and not move.transient.held
    # In play, "I said..." may well be story, and must not replace a line or veil.
    loosely = move.transient.just_read_back and not (move.transient.last_limit and move.play.round)
    return Listening(
        tuple(name for name in routes(move, question) if name != "time"),
        tuple(names.items()),
        question.numbers,
        (*question.wordings, "read_back") if loosely else question.wordings,
        move.state.agreement.safeword,
        frame.word if isinstance(frame, SafewordTrial) else "",
        move.state.settings.address_word,
        frozenset(option.name for option in question.options[:MOST_AWAITED] if asked),
    )
