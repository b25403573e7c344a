"""It happens to one person at a time, and sooner to those whom the affected have touched."""

from typing import ClassVar

from facilitator.engine.core.frames import AtSeat, Frame, Question, intents, yes_no
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Die
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.safety.after import close_the_fiction
from facilitator.engine.safety.check_ins import between_rounds
from facilitator.engine.sounds import Colour
from facilitator.engine.story.dice import Throw
from facilitator.engine.story.premise import ChoosePart, Part
from facilitator.engine.story.rounds import ChooseTurns, FinalRound, Round, RoundGame

LADDER = (100, 20, 12, 10, 8, 6, 4, 2)
ROUNDS_BETWEEN_HINTS = 10


class AffectedRound(Round):
    def open(self, move: Move) -> None:
        super().open(move)
        game = move.game(Affected)
        stalled = game.fallen(move) and game.unmarked(move) == game.standing(move)
        if stalled and move.play.round % ROUNDS_BETWEEN_HINTS == 0:
            move.say("affected.stalled")

    def call_to_roll(self, move: Move) -> Message:
        return message("affected.roll_now")

    def proceed(self, move: Move) -> None:
        if not move.game(Affected).standing(move):  # The last of them has left the table.
            move.close(self, OfferLastRound())
            between_rounds(move, final=True)

    def on_roll(self, move: Move, _: Intent) -> None:
        move.play.to_speak = []
        move.close(self, Contacts())


class Contacts(Frame):
    named: bool = False

    def proceed(self, move: Move) -> None:
        game = move.game(Affected)
        if not game.fallen(move) or not game.unmarked(move):
            self.on_thats_all(move, Intent("thats_all"))

    def question(self, move: Move) -> Question:
        game = move.game(Affected)
        prompt = (
            message("affected.more_contacts")
            if self.named
            else message("affected.contacts", names=move.names(game.fallen(move)))
        )
        marks = (Intent.of("mark", player=player) for player in game.unmarked(move))
        none = Intent("thats_all" if self.named else "nobody")
        return Question("choice", prompt, (none, *marks), wordings=("contacts",))

    def on_mark(self, move: Move, intent: Intent) -> None:
        move.game(Affected).on_mark(move, intent)
        self.named = move.ask_again = True

    def on_everyone(self, move: Move, _: Intent) -> None:
        game = move.game(Affected)
        game.mark(move, game.unmarked(move))

    def on_thats_all(self, move: Move, _: Intent) -> None:
        game = move.game(Affected)
        move.close(
            self, AffectedThrow(dice=[Die(player, game.die_of(player)) for player in game.standing(move)])
        )

    on_nobody = on_roll = on_thats_all


class AffectedThrow(Throw):
    def landed(self, move: Move, dice: list[Die]) -> None:
        game = move.game(Affected)
        game.last_die |= {die.player: die.sides for die in dice}
        struck = [die.player for die in dice if die.result == die.sides and die.player in move.seats]
        if struck:
            game.strike(move, struck)
        else:
            move.tell(message("affected.nobody_new" if game.affected else "affected.nobody_yet"), result=True)
            move.sound("release")
            move.log(message("affected.noted_miss"))
        over = not game.standing(move)
        move.ask(OfferLastRound() if over else AffectedRound())
        between_rounds(move, final=over)


class OfferLastRound(Frame):
    def proceed(self, move: Move) -> None:
        if move.game(Affected).standing(move):  # Somebody new has joined.
            move.close(self, AffectedRound())

    def question(self, move: Move) -> Question:
        return yes_no(message("affected.offer_last_round"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.close(self, FinalRound())

    def on_no(self, move: Move, _: Intent) -> None:
        close_the_fiction(move)


class ChoosePace(Frame):
    def open(self, move: Move) -> None:
        move.say("affected.slow_start")

    def question(self, move: Move) -> Question:
        alone = len(move.seats) == 1
        options = intents("as_written", "start_on_d20", *(() if alone else ("one_starts_affected",)))
        return Question("choice", message("affected.pace_solo" if alone else "affected.pace"), options)

    def on_as_written(self, move: Move, intent: Intent) -> None:
        game = move.game(Affected)
        if intent.name == "one_starts_affected" and len(move.seats) == 1:
            move.refuse("affected.needs_two")
        game.first_die = LADDER[intent.name == "start_on_d20"]
        game.head_start = intent.name == "one_starts_affected"
        move.say("affected.first_die", sides=game.first_die)
        move.close(self)

    on_start_on_d20 = on_one_starts_affected = on_as_written


class Outbreak(Frame):
    def open(self, move: Move) -> None:
        game = move.game(Affected)
        move.say("affected.begin")
        if game.head_start and len(move.seats) > 1:
            game.strike(move, [move.random.choice(move.seats)])
        move.close(self, AffectedRound())


class Affected(RoundGame):
    name: ClassVar[str] = "affected"
    turn: ClassVar[type[Frame]] = AffectedRound
    signature: ClassVar[tuple[str, ...]] = ("roll", "mark")
    queries: ClassVar[tuple[str, ...]] = ("read_premise", "which_die", "who_is_marked", "who_is_affected")

    first_die: int = LADDER[0]
    head_start: bool = False
    last_die: dict[int, int] = {}
    marked: list[int] = []
    affected: list[int] = []

    def set_up(self, move: Move) -> list[Frame]:
        return [ChoosePart(part="event"), ChoosePart(part="place"), ChoosePace(), ChooseTurns(), Outbreak()]

    def deck(self, part: Part) -> str:
        return "affected.event" if part == "event" else "waiting.place"

    def fallen(self, move: Move) -> list[int]:
        return [player for player in move.seats if player in self.affected]

    def standing(self, move: Move) -> list[int]:
        return [player for player in move.seats if player not in self.affected]

    def unmarked(self, move: Move) -> list[int]:
        return [player for player in self.standing(move) if player not in self.marked]

    def die_of(self, player: int) -> int:
        """What they roll at the end of this round."""
        rung = LADDER.index(self.last_die.get(player, self.first_die)) + (player in self.marked)
        return LADDER[min(rung, len(LADDER) - 1)]

    def strike(self, move: Move, players: list[int]) -> None:
        first = not self.affected
        self.affected += players
        move.tell(message("affected.struck", names=move.names(players)), result=True)
        move.sound("arrival")
        for player in players:
            move.emit("affected", player=move.name(player))
        move.log(message("affected.struck", names=move.names(players)), lasting=True)
        if first:
            move.tell(
                message("premise.happens", text=self.event) if self.event else message("premise.improvise")
            )
        if first and self.standing(move):
            move.say("affected.now_spreads")

    def mark(self, move: Move, players: list[int]) -> None:
        for player in players:
            self.marked.append(player)
            move.emit("marked", player=move.name(player))
            move.say("affected.marked", player=move.name(player), sides=self.die_of(player))
            move.log(message("affected.noted_mark", player=move.name(player)))

    def status(self, move: Move) -> list[Message]:
        return [
            message("rounds.begin", round=move.play.round),
            self._affected(move),
            self._marked(move),
            self.told("event"),
            self.told("place"),
        ]

    def at_seat(self, move: Move, player: int) -> AtSeat:
        if player in self.affected:
            return AtSeat(notes=(message("affected.is_affected"),))
        die = message("affected.has_die", sides=self.die_of(player))
        return AtSeat(notes=(die, message("affected.is_marked")) if player in self.marked else (die,))

    def suspense(self, move: Move) -> tuple[float, Colour]:
        rungs = [len(LADDER) if p in self.affected else LADDER.index(self.die_of(p)) for p in move.seats]
        doom = sum(rungs) / (len(LADDER) * len(rungs))
        return min(1.0, 0.1 + 0.55 * doom + 0.35 * self.progress(move)), "plain"

    def _affected(self, move: Move) -> Message:
        names = move.names(self.fallen(move))
        return message("affected.list_affected", names=names) if names else message("affected.none_affected")

    def _marked(self, move: Move) -> Message:
        marked = [p for p in self.standing(move) if p in self.marked]
        each = [message("affected.on_die", player=move.name(p), sides=self.die_of(p)) for p in marked]
        return message("affected.list_marked", names=each) if each else message("affected.none_marked")

    def on_mark(self, move: Move, intent: Intent) -> None:
        named = [move.meant(intent), *([intent.number("player2")] if intent.has("player2") else [])]
        if not self.fallen(move):
            move.refuse("affected.none_to_mark")
        if not isinstance(move.top, AffectedRound | Contacts):
            move.refuse("not_now.mark")
        # In "Ana touched Ben" one of the two is the affected.
        standing = [player for player in named if player not in self.affected]
        if not standing:
            move.refuse("affected.already_affected", player=move.name(named[-1]))
        if all(player in self.marked for player in standing):
            move.refuse("affected.already_marked", player=move.name(standing[0]))
        self.mark(move, [player for player in standing if player not in self.marked])

    def on_touched(self, move: Move, intent: Intent) -> None:
        if not {intent.number("player"), intent.number("player2")} & set(self.affected):
            move.refuse("affected.neither_affected")
        self.on_mark(move, intent)

    def on_which_die(self, move: Move, intent: Intent) -> None:
        player = move.meant(intent)
        key = "affected.rolls_no_more" if player in self.affected else "affected.die_is"
        move.say(key, player=move.name(player), sides=self.die_of(player))

    def on_who_is_marked(self, move: Move, _: Intent) -> None:
        move.tell(self._marked(move))

    def on_who_is_affected(self, move: Move, _: Intent) -> None:
        move.tell(self._affected(move))
