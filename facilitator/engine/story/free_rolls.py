"""Rolls that the table asks for, in any game. They never touch the game's own dice."""

from collections.abc import Sequence

from facilitator.engine.core.frames import open_question
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import FreeRoll
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Atom, Detail, Message, message
from facilitator.engine.story.pools import LARGEST_BONUS, MOST_DICE, MOST_SIDES, Dice, Pool

COIN = Dice((Pool(1, 2),))


def checked_dice(move: Move, words: str) -> Dice:
    """The step is refused unless they can be rolled."""
    dice = move.lexicon.dice(words) or move.refuse("free.garbled")
    if dice.is_too_large:
        move.refuse("free.too_large", most=MOST_DICE, sides=MOST_SIDES, value=LARGEST_BONUS)
    if not dice.is_possible:
        move.refuse("free.impossible")
    return dice


def _refuse_if_held(move: Move) -> None:
    if move.state.is_stopped:
        move.refuse("not_now.held" if any(f.silences for f in move.transient.held) else "not_now.question")


def _dice_of(view: View, words: str) -> Dice:
    return (words and view.lexicon.dice(words)) or COIN


def _signed(number: int) -> Atom:
    return message("free.minus", number=-number) if number < 0 else number


def _remember(move: Move, words: str, faces: list[list[list[int]]], player: int | None) -> FreeRoll:
    last = move.play.free_roll
    move.play.free_roll = FreeRoll(words, faces, player, last.number + 1 if last else 1)
    return move.play.free_roll


def roll(move: Move, words: str, player: int | None = None, name: Detail | None = None) -> None:
    """Says the dice with their total, so that a misheard one is noticed. No words toss a coin."""
    _refuse_if_held(move)
    dice, play = checked_dice(move, words) if words else COIN, move.play
    faces = [pool.throw(move.random) for pool in dice.pools]
    roller = next(iter(play.to_speak), None) if player is None else player
    rolled = _remember(move, words, faces, roller)
    move.sound("dice", tuple(pool.sides for pool in dice.pools for _ in range(pool.count)))
    who = None if roller is None else move.name(roller)
    for sides, result in shown(move, rolled):
        move.emit("roll", player=who, sides=sides, result=result, free=True)
    total = dice.bonus + sum(map(Pool.total, dice.pools, faces))
    move.emit("total", dice=words or "coin", total=total)
    said = _result(dice, words, faces, total)
    said = message("free.named", name=name, roll=said) if name else said
    move.tell(
        said if player is None else message("free.for", player=move.name(player), roll=said), result=True
    )


def _result(dice: Dice, words: str, faces: list[list[list[int]]], total: int) -> Message:
    if not words:
        return message("free.heads" if total == 1 else "free.tails")
    if all(pool.target for pool in dice.pools) and total >= 0:
        return message("free.successes", roll=words, total=total)
    said = message("free.total", roll=words, total=_signed(total))
    first = dice.pools[0]
    # Many games turn on the face of a d20, whatever is added to it.
    if (first.sides, first.kept) == (20, 1) and (face := first.split(faces[0])[0][0][0]) in (1, 20):
        return said if face == total else message("free.natural", roll=said, result=face)
    return said


def shown(view: View, rolled: FreeRoll) -> list[tuple[int, int]]:
    """The sides and the face of every die."""
    pools = zip(_dice_of(view, rolled.words).pools, rolled.faces, strict=False)
    return [(pool.sides, face) for pool, dice in pools for faces in dice for face in faces]


def roll_dice(move: Move, intent: Intent) -> None:
    player = intent.number("player") if intent.has("player") else None
    roll(move, intent.text("pool") or move.refuse("free.garbled"), player)
    if Intent("roll") in open_question(move).options:
        move.teach("free.not_the_games")


def flip_coin(move: Move, _: Intent) -> None:
    roll(move, "")


def roll_again(move: Move, intent: Intent) -> None:
    last = move.play.free_roll or move.refuse("free.nothing_again")
    if last.faces:
        roll(move, last.words)
    else:
        pick_player(move, intent)


def pick_player(move: Move, _: Intent) -> None:
    _refuse_if_held(move)
    player = move.random.choice(move.present or move.refuse("table.nobody"))
    _remember(move, "", [], player)
    move.tell(message("free.picked", player=move.name(player)), result=True)
    move.emit("picked", player=move.name(player))


def read_dice(move: Move, rolled: FreeRoll) -> None:
    """Says each die of a roll."""
    dice = _dice_of(move, rolled.words)
    if not rolled.faces:
        move.say("free.picked", player=move.name(rolled.player or 0))
        return
    if not rolled.words:
        move.tell(_result(dice, "", rolled.faces, rolled.faces[0][0][0]))
        return

    def each(pool: Pool, thrown: Sequence[Sequence[int]]) -> list[Atom]:
        if pool.fate:
            return [message(f"free.fate_{faces[0]}") for faces in thrown]
        return [
            message("free.exploded", faces=faces, total=sum(faces)) if faces[1:] else faces[0]
            for faces in thrown
        ]

    for pool, thrown in zip(dice.pools, rolled.faces, strict=True):
        kept, dropped = pool.split(thrown)
        move.say("free.fate_faces" if pool.fate else "free.faces", sides=pool.sides, faces=each(pool, kept))
        if dropped:
            move.say("free.dropped", faces=each(pool, dropped))
    total = dice.bonus + sum(map(Pool.total, dice.pools, rolled.faces))
    move.tell(_result(dice, rolled.words, rolled.faces, total))
