"""What the table asks to have remembered, and telling it back. Nothing is recorded unasked."""

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.game import game_of
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Happening
from facilitator.engine.core.view import View
from facilitator.engine.history.details import noted
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Atom, Detail, Message, message

MOST_NOTES = 100
MOST_TOLD = 8


def _record(move: Move, what: Message) -> None:
    if not move.play.game:
        move.refuse("notes.no_game")
    if sum(each.noted for each in move.play.chronicle) >= MOST_NOTES:
        move.refuse("notes.full", most=MOST_NOTES)
    move.play.chronicle.append(Happening(move.play.round, what, noted=True))


def note(move: Move, intent: Intent) -> None:
    if not lacks(move, intent, "text", "notes.ask"):
        _record(move, message("notes.entry", text=move.dictated(intent)))
        move.say("notes.made", text=move.dictated(intent))


def set_scene(move: Move, intent: Intent) -> None:
    if not lacks(move, intent, "text", "notes.ask_scene"):
        move.play.scene = move.dictated(intent)
        _record(move, message("notes.scene", text=move.play.scene))
        move.say("notes.scene", text=move.play.scene)


def name_character(move: Move, intent: Intent) -> None:
    if not intent.has("player") and (move.play.to_speak or len(move.seats) == 1):
        intent = intent.with_slots(player=move.meant(intent))
    if not move.seats:
        move.refuse("table.nobody")
    if lacks(move, intent, "player", "notes.whose") or lacks(move, intent, "text", "notes.ask_character"):
        return
    player = intent.number("player")
    move.play.characters[player] = move.dictated(intent)
    move.say("notes.plays", player=move.name(player), character=move.play.characters[player])


def called(view: View, player: int) -> Atom:
    """A player's name, with their character's if they gave one."""
    character = view.play.characters.get(player)
    return (
        message("notes.as", player=view.name(player), character=character) if character else view.name(player)
    )


def cast_list(view: View) -> list[Message]:
    characters = view.play.characters
    return [
        message("notes.plays", player=view.name(player), character=characters[player])
        for player in view.seats
        if player in characters
    ]


def latest(view: View, count: int) -> list[Message]:
    """The last notes and turning points, and the scene if it was set before them."""
    told = view.play.chronicle[-count:]
    has_scene = not view.play.scene or any(view.play.scene in noted(each) for each in told)
    return [
        *(each.what for each in told),
        *([] if has_scene else [message("notes.scene", text=view.play.scene)]),
    ]


def story_so_far(move: Move, _: Intent) -> None:
    game = game_of(move)
    opening = [*(game.premise(move) if game else []), *cast_list(move)]
    if not opening and not move.play.chronicle:
        move.refuse("notes.none")
    move.say("notes.so_far")
    move.tell(*opening, *latest(move, MOST_TOLD))
    if len(move.play.chronicle) > MOST_TOLD:
        move.say("notes.more")
    elif not move.play.chronicle:
        move.say("notes.none")


def read_notes(move: Move, _: Intent) -> None:
    move.tell(*(each.what for each in move.play.chronicle or move.refuse("notes.none")))


def read_scene(move: Move, _: Intent) -> None:
    move.say("notes.scene", text=move.play.scene or move.refuse("notes.no_scene"))


def read_characters(move: Move, _: Intent) -> None:
    move.tell(*(cast_list(move) or move.refuse("notes.no_characters")))


def known_of(view: View, words: str) -> list[Message]:
    """What the table has recorded that mentions these words."""

    def mentions(said: Message) -> bool:
        texts = (view.text(atom) if isinstance(atom, Detail) else str(atom) for atom in said.atoms())
        return any(view.lexicon.mentions(text, words) for text in texts)

    return list(filter(mentions, [*cast_list(view), *(each.what for each in view.play.chronicle)]))[
        -MOST_TOLD:
    ]


def look_up(move: Move, intent: Intent) -> None:
    move.tell(*(known_of(move, intent.text()) or move.refuse("notes.nothing_on")))
