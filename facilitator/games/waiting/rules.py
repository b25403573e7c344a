"""One die, rolled each round. On its top face, it happens."""

from collections.abc import Mapping

from msgspec.structs import replace

from facilitator.engine.core.command import QUERY, SIGNATURE
from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.game import AtSeat
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Die
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.safety.check_ins import between_rounds
from facilitator.engine.sounds import Colour
from facilitator.engine.story.dice import FEWEST_SIDES, MOST_SIDES, Throw, checked_result
from facilitator.engine.story.premise import ChoosePart
from facilitator.engine.story.rounds import ChooseTurns, FinalRound, Round, RoundGame
from facilitator.games.waiting.odds import COMMON_DICE, die_for, median_rounds

MOST_SAFE_ROUNDS = 100
MOST_FACES_LISTENED_FOR = 20  # beyond that, "I rolled..." is transcribed


class WaitingRound(Round, tag="waiting.round"):
    def call_to_roll(self, view: View) -> Message:
        game = view.game(Waiting)
        if view.play.round <= game.safe_rounds:
            return message("waiting.end_safe_round")
        key = "waiting.roll_own" if game.roller(view) in view.play.real_dice else "waiting.roll_now"
        return message(key, player=view.name(game.roller(view)), sides=game.sides)

    def free_prompt(self, view: View) -> Message:
        return message("waiting.free", player=view.name(view.game(Waiting).roller(view)))

    def question(self, view: View) -> Question:
        sides = view.game(Waiting).sides
        faces = range(1, sides + 1) if sides <= MOST_FACES_LISTENED_FOR else range(0)
        return replace(super().question(view), numbers=faces)

    def proceed(self, move: Move) -> None:
        game = move.game(Waiting)
        all_spoke = not move.play.to_speak and not game.free_form
        if all_spoke and (move.play.round <= game.safe_rounds or game.roller(move) in move.play.real_dice):
            self.on_roll(move, Intent("roll"))

    def on_roll(self, move: Move, intent: Intent) -> None:
        game = move.game(Waiting)
        move.play.to_speak = []
        if move.play.round <= game.safe_rounds:
            move.say("waiting.safe_round")
            move.log(message("waiting.safe_round"))
            move.close(self, WaitingRound())
            between_rounds(move)
            return
        result = checked_result(move, intent.number(), game.sides) if intent.has("number") else 0
        game.last_roller = game.roller(move)
        move.close(self, WaitingThrow(dice=[Die(game.last_roller, game.sides, result)]))

    on_rolled = on_roll


class WaitingThrow(Throw, tag="waiting.throw"):
    def landed(self, move: Move, dice: list[Die]) -> None:
        game, (die,) = move.game(Waiting), dice
        game.happened = die.result == die.sides
        rolled: dict[str, int | str] = {"player": move.name(die.player), "result": die.result}
        if game.happened:
            move.tell(message("waiting.hit", result=die.result), result=True)
            move.sound("arrival")
            move.tell(
                message("premise.happens", text=game.event) if game.event else message("premise.improvise")
            )
            move.emit("it_happens")
            move.log(message("waiting.noted_hit", **rolled))
            move.log(game.ending(move), lasting=True)
        else:
            move.tell(message("waiting.miss", result=die.result), result=True)
            move.sound("release")
            move.log(message("waiting.noted_miss", **rolled))
        move.ask(FinalRound() if game.happened else WaitingRound())
        between_rounds(move, final=game.happened)


class ChooseDie(Frame, tag="waiting.choose_die"):
    advised: int = 0

    def proceed(self, move: Move) -> None:
        if move.game(Waiting).sides:
            move.close(self)

    def question(self, view: View) -> Question:
        dice = tuple(Intent.of("die", number=sides) for sides in COMMON_DICE[:-1])
        numbers = range(FEWEST_SIDES, COMMON_DICE[-1] + 1)
        if self.advised:
            prompt = message("waiting.advise", sides=self.advised, median=median_rounds(self.advised))
            return Question("yes-no", prompt, intents("yes", "no"), numbers=numbers)
        times = tuple(Intent.of("time_left", minutes=minutes) for minutes in (30, 15, 60, 120))
        return Question("choice", message("waiting.how_long"), times + dice, numbers=numbers)

    def on_time_left(self, move: Move, intent: Intent) -> None:
        minutes = intent.number("minutes" if intent.has("minutes") else "count")
        self.advised = die_for(minutes, len(move.seats))
        move.ask_again = True

    def on_hours_left(self, move: Move, intent: Intent) -> None:
        self.on_time_left(move, Intent.of("time_left", minutes=60 * intent.number("count")))

    def on_die(self, move: Move, intent: Intent) -> None:
        move.game(Waiting).on_change_die(move, Intent.of("change_die", count=intent.number()))

    def on_yes(self, move: Move, _: Intent) -> None:
        if not self.advised:
            move.refuse("waiting.how_long")
        self.on_die(move, Intent.of("die", number=self.advised))

    def on_no(self, move: Move, _: Intent) -> None:
        self.advised, move.ask_again = 0, True


class Begin(Frame, tag="waiting.begin"):
    def open(self, move: Move) -> None:
        move.say("waiting.begin", sides=move.game(Waiting).sides)
        move.close(self, WaitingRound())


class Waiting(RoundGame, tag="waiting"):
    name = "waiting"
    turn = WaitingRound
    commands = {**RoundGame.commands, "roll": SIGNATURE, "which_die": QUERY, "who_rolls": QUERY}

    sides: int = 0
    safe_rounds: int = 0  # a house rule
    last_roller: int | None = None
    happened: bool = False

    def set_up(self, move: Move) -> list[Frame]:
        return [ChoosePart(part="event"), ChoosePart(part="place"), ChooseDie(), ChooseTurns(), Begin()]

    def take_die(self, sides: int) -> bool:
        self.sides = sides
        return True

    def habits(self) -> dict[str, int]:
        return super().habits() | {"sides": self.sides}

    def as_last_time(self, move: Move, habits: Mapping[str, int]) -> None:
        super().as_last_time(move, habits)
        self.sides = self.sides or habits.get("sides", 0)

    def roller(self, view: View) -> int:
        if self.last_roller is None:
            return view.present[0]
        order = view.clockwise_from(self.last_roller)
        return order[1 % len(order)] if order[0] == self.last_roller else order[0]

    def reseated(self, move: Move, before: list[int]) -> None:
        if self.last_roller is not None and self.last_roller not in move.seats:
            self.last_roller = before[before.index(self.last_roller) - 1]

    def ending(self, view: View) -> Message:
        key = "waiting.story_end" if self.event else "waiting.story_end_unknown"
        return message(key, rounds=view.play.round, text=self.event)

    def status(self, view: View) -> list[Message]:
        key = "waiting.status_happened" if self.happened else "waiting.status"
        return [message(key, round=view.play.round, sides=self.sides), self.told("event"), self.told("place")]

    def at_seat(self, view: View, player: int) -> AtSeat:
        rolling = view.play.round and not (self.happened or view.play.ended) and player == self.roller(view)
        return AtSeat(notes=(message("waiting.has_die", sides=self.sides),) if rolling else ())

    def suspense(self, view: View) -> tuple[float, Colour]:
        # The same in every round: the odds never rise, and the sound must not hint that they do.
        return (1.0 if self.happened else 0.15 + 0.7 * self.progress(view)), "plain"

    def on_change_die(self, move: Move, intent: Intent) -> None:
        if not FEWEST_SIDES <= intent.number("count") <= MOST_SIDES:
            move.refuse("dice.no_such_die", fewest=FEWEST_SIDES, most=MOST_SIDES)
        if self.happened or isinstance(move.top, WaitingThrow):
            move.refuse("waiting.die_is_cast")
        self.sides = intent.number("count")
        move.say("waiting.die_set", sides=self.sides)

    def on_safe_rounds(self, move: Move, intent: Intent) -> None:
        rounds = intent.number("count") if intent.has("count") else 0
        if not 0 <= rounds <= MOST_SAFE_ROUNDS:
            move.refuse("settings.out_of_range", most=MOST_SAFE_ROUNDS)
        self.safe_rounds = rounds
        move.say("waiting.safe_rounds" if rounds else "waiting.no_safe_rounds", rounds=rounds)

    def on_which_die(self, move: Move, _: Intent) -> None:
        if not self.sides:
            move.refuse("waiting.no_die_yet")
        move.say("waiting.die_set", sides=self.sides)

    def on_who_rolls(self, move: Move, _: Intent) -> None:
        if self.happened or not move.play.round:
            move.refuse("waiting.nobody_rolls")
        move.say("waiting.roller", player=move.name(self.roller(move)))
