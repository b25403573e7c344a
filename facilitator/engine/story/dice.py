"""Throwing dice, the facilitator's own and the players' real ones."""

from msgspec.structs import replace

from facilitator.engine.core.frames import Frame, Question
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Die
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message
from facilitator.engine.story import free_rolls

FEWEST_SIDES, MOST_SIDES = 2, 1000
MOST_FREE_DICE_SHOWN = 24


def checked_result(move: Move, result: int, sides: int) -> int:
    """What a real die counts as. The step is refused if it cannot show that."""
    # A real d10 is marked 0 for ten, and percentile dice 00 and 0 for a hundred.
    if result == 0 and sides in (10, 100):
        return sides
    if not 1 <= result <= sides:
        move.refuse("dice.impossible", result=result, sides=sides)
    return result


class Throw(Frame):
    """Asks for each real die, rolls the rest, and hands them all to `landed`."""

    dice: list[Die]
    silent: bool = False  # it settles a tie, which needs no rattle of its own
    rolled_for: list[int] = []  # players with real dice who asked us to roll this time

    def landed(self, move: Move, dice: list[Die]) -> None:
        """Runs once every die has a result. The frame has closed by then."""
        raise NotImplementedError

    def awaited(self, view: View) -> int | None:
        real = set(view.play.real_dice) - {*self.rolled_for, *view.play.away}
        return next((n for n, die in enumerate(self.dice) if die.player in real and not die.result), None)

    def proceed(self, move: Move) -> None:
        if self.awaited(move) is not None:
            return
        if not self.silent and (virtual := tuple(die.sides for die in self.dice if not die.result)):
            move.sound("dice", virtual)
        dice = [replace(die, result=die.result or move.random.randint(1, die.sides)) for die in self.dice]
        for die in dice:
            move.emit("roll", player=move.name(die.player), sides=die.sides, result=die.result)
        move.play.dice, move.play.free_roll = dice, None
        move.close(self)
        self.landed(move, dice)

    def question(self, view: View) -> Question:
        index = self.awaited(view) or 0
        die = self.dice[index]
        again = any(earlier.player == die.player for earlier in self.dice[:index])
        key = "dice.ask_next" if again else "dice.ask_coin" if die.sides == 2 else "dice.ask"
        faces = range(1, die.sides + 1)
        options = tuple(Intent("number", (("number", face),)) for face in faces)
        coin = dict(zip(options, map(message, ("dice.heads", "dice.tails")), strict=False))
        return Question(
            "number",
            message(key, player=view.name(die.player), sides=die.sides),
            options,
            numbers=faces,
            wordings=(f"d{die.sides}",),
            player=die.player,
            labels=coin if die.sides == 2 else {},
        )

    def on_number(self, move: Move, intent: Intent) -> None:
        index = self.awaited(move) or 0
        die = self.dice[index]
        face = int(intent.value or 0)  # A number, or a word for one, such as "tails".
        self.dice[index] = replace(die, result=checked_result(move, face, die.sides))
        if len(self.dice) > 1:
            move.say("dice.read_back", player=move.name(die.player), result=self.dice[index].result)
        move.ask_again = True

    def on_roll(self, move: Move, _: Intent) -> None:
        self.rolled_for.append(self.dice[self.awaited(move) or 0].player)


def use_dice(move: Move, intent: Intent) -> None:
    real = intent.name.endswith("real_dice")
    players = move.seats if intent.name.startswith("all_") else [move.meant(intent)]
    others = [player for player in move.play.real_dice if player not in players]
    move.play.real_dice = others + players if real else others
    move.say("dice.now_real" if real else "dice.now_virtual", players=move.names(players))


def on_table(view: View) -> list[tuple[str, int, int]]:
    """The player, sides and result of each die in the last throw, the game's or a free one."""
    if not (free := view.play.free_roll):
        return [(view.name(die.player), die.sides, die.result) for die in view.play.dice]
    player = "" if free.player is None else view.name(free.player)
    return [(player, *die) for die in free_rolls.shown(view, free)[:MOST_FREE_DICE_SHOWN]]


def read_rolls(move: Move, _: Intent) -> None:
    if move.play.free_roll:
        free_rolls.read_dice(move, move.play.free_roll)
        return
    if not move.play.dice:
        move.refuse("dice.none_yet")
    for die in move.play.dice:
        move.say("dice.was", player=move.name(die.player), sides=die.sides, result=die.result)
