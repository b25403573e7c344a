"""Who answers an intent now. The same table says what is listened for, so the two cannot disagree."""

from msgspec import Struct

from facilitator.engine.commands import COMMANDS, SAFETY_CALLS, STANDING, command_for
from facilitator.engine.core.frames import Kind, Question, SlotValues, methods, open_frame
from facilitator.engine.core.game import game_of, games_of
from facilitator.engine.core.move import Handler, Move
from facilitator.engine.core.view import View
from facilitator.engine.history import undo
from facilitator.engine.intents import Intent
from facilitator.engine.safety.calls import AfterXCard
from facilitator.engine.safety.check_ins import not_okay
from facilitator.engine.safety.erasing import erasing_what_it_replaces
from facilitator.engine.safety.limits import take_back_limit
from facilitator.engine.safety.safeword import SafewordTrial
from facilitator.engine.table.help import thinking

MOST_OPTIONS = 20  # a d1000 has more than anybody would call "the last one"
SAFETY = {name: handler for name, handler in STANDING.items() if name in SAFETY_CALLS}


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
    kind: Kind = "play"
    asked: str = ""  # the key of the open question's prompt
    held: bool = False
    options: tuple[Intent, ...] = ()

    def is_for_safety(self, intent: Intent) -> bool:
        at_a_check_in = not {"check_in", "checked_in"}.isdisjoint(self.wordings)
        return intent.name in SAFETY_CALLS or (intent.name == "no" and at_a_check_in)


def _not_now(move: Move, intent: Intent) -> None:
    game = game_of(move)
    if any(frame.silences for frame in move.transient.held):
        move.refuse("not_now.held")
    if game and not command_for(move, intent.name).signature:
        move.refuse("not_now.other_game", action=intent, game=move.own("title"))
    if move.play.ended:
        move.refuse("not_now.ended")
    in_play = move.play.round and not move.transient.held
    move.refuse(f"not_now.{intent.name}" if in_play else "not_now.question")


def _spelt(handler: Handler) -> Handler:
    def joined(move: Move, intent: Intent) -> None:
        letters = "".join(character for character in intent.text() if character.isalnum())
        handler(move, intent.with_slots(text=letters.capitalize()))

    return joined


def _corrections(view: View) -> dict[str, Handler]:
    if view.transient.last_limit:
        mend: Handler = take_back_limit
        return {"wrong": mend, "undo": _undo_past_limit, "correct": mend, "correct_spelling": _spelt(mend)}
    if undo.last_dictation(view.state) and not view.transient.held:
        return {"wrong": undo.undo, "correct": undo.correct, "correct_spelling": _spelt(undo.correct)}
    return {}


def _undo_past_limit(move: Move, intent: Intent) -> None:
    move.say("limits.outside_undo")
    if move.play.round and move.state.history:
        undo.undo(move, intent)


def _deny_doubt(move: Move, intent: Intent) -> None:
    if intent.name == "no":
        move.say("unsure.sorry")


def _pass(_move: Move, _intent: Intent) -> None:
    """The wait is over, and with it the chance to correct or object."""


def _game_commands(view: View) -> dict[str, Handler]:
    if not (game := game_of(view)):
        return {}
    if not (view.transient.held or view.play.ended or open_frame(view).suspends_game):
        return methods(game)
    may_amend = any(frame.silences for frame in view.transient.held) and not view.play.ended
    working = ("asks", "amends") if may_amend else ("asks",)
    return {name: h for name, h in methods(game).items() if command_for(view, name).when_held in working}


def routes(view: View, question: Question) -> dict[str, Handler]:
    """Safety first; then the open question, the game, and the commands that always work."""
    frame, transient = open_frame(view), view.transient
    answers = methods(frame)
    takes_words = question.kind == "text" or question.takes_words
    if not takes_words:
        answers.pop("dictation", None)
    layers: list[dict[str, Handler]] = []
    if transient.doubt:  # A "yes" never gets here: the step takes the doubtful input up again.
        may_object = frame.stops_play and "no" in answers
        layers.append(dict.fromkeys(("yes", "time") if may_object else ("yes", "no", "time"), _deny_doubt))
    if transient.just_read_back or transient.just_checked_in:
        layers.append({} if question.wait and not question.wait.is_idle else {"time": _pass})
    layers.append(answers)
    if transient.just_checked_in:
        layers.append({"no": not_okay})
    if not frame.deaf:
        layers += [_game_commands(view), _corrections(view), STANDING]
        if question.kind != "play" and not frame.stops_play:
            layers.append({"thinking": thinking})
        if not takes_words and not frame.leaves_talk_alone:
            commands = (each for game in games_of(view).values() for each in game.commands.items())
            layers.append({name: _not_now for name, command in commands if command.signature})
    # Only the question itself may answer a call its own way, as the rehearsal does.
    found = SAFETY | {name: handler for name, handler in answers.items() if name in SAFETY}
    for layer in layers:
        found |= {name: handler for name, handler in layer.items() if name not in found}
    return found


def handler_for(view: View, question: Question, name: str) -> Handler | None:
    command = command_for(view, name)
    unlisted = command.handler if command.wording == "none" or command.in_sleep else None
    handler = routes(view, question).get(name, unlisted)
    after_x_card = any(isinstance(frame, AfterXCard) for frame in view.transient.held)
    if handler and after_x_card and command.when_held == "amends":
        return erasing_what_it_replaces(handler)
    return handler


def listening(view: View, question: Question) -> Listening:
    frame, game, transient = view.top, game_of(view), view.transient
    players: SlotValues = {"player": tuple((view.name(player), player) for player in view.seats)}
    names = {**players, **(game.names(view) if game else {}), **question.names}
    options = question.options[:MOST_OPTIONS]
    # During a pause the table talks freely, and must not be quick to be heard ending it.
    asked = question.kind in ("choice", "number") and not transient.held
    # In play, "I said..." may well be story, and must not replace a line or veil.
    loosely = transient.just_read_back and not (transient.last_limit and view.play.round)
    late_no = transient.just_checked_in and question.kind != "yes-no"
    heard = [
        name for name in routes(view, question) if name not in COMMANDS or COMMANDS[name].wording != "none"
    ]
    return Listening(
        tuple(heard),
        tuple(names.items()),
        question.numbers,
        (*question.wordings, *["read_back"] * loosely, *["checked_in"] * late_no),
        view.state.agreement.safeword,
        frame.word if isinstance(frame, SafewordTrial) else "",
        view.state.settings.address_word,
        frozenset(option.name for option in options if asked),
        question.kind,
        question.prompt.key,
        bool(transient.held),
        options,
    )
