"""It happens to one person at a time, and sooner to those whom the affected have touched."""

from collections.abc import Mapping

from facilitator.engine.core.command import QUERY, SIGNATURE
from facilitator.engine.core.frames import Frame, Question, intents, yes_no
from facilitator.engine.core.game import AtSeat
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Die
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.safety.after import close_the_fiction
from facilitator.engine.safety.check_ins import between_rounds
from facilitator.engine.sounds import Colour
from facilitator.engine.story.dice import Throw
from facilitator.engine.story.premise import ChoosePart
from facilitator.engine.story.rounds import ChooseTurns, FinalRound, Round, RoundGame
from facilitator.games.affected.odds import LADDER, rounds_in_all, rounds_to_first, smaller

ROUNDS_BETWEEN_HINTS = 10


class AffectedRound(Round, tag="affected.round"):
    def open(self, move: Move) -> None:
        super().open(move)
        game = move.game(Affected)
        stalled = game.fallen(move) and game.unmarked(move) == game.standing(move)
        if stalled and move.play.round % ROUNDS_BETWEEN_HINTS == 0:
            move.say("affected.stalled")

    def call_to_roll(self, view: View) -> Message:
        return message("affected.roll_now")

    def proceed(self, move: Move) -> None:
        if not move.game(Affected).standing(move):  # The last of them has left the table.
            move.close(self, OfferLastRound())
            between_rounds(move, final=True)

    def on_roll(self, move: Move, _: Intent) -> None:
        move.play.to_speak = []
        move.close(self, Contacts())


class Contacts(Frame, tag="affected.contacts"):
    named: bool = False

    def proceed(self, move: Move) -> None:
        game = move.game(Affected)
        if not game.fallen(move) or not game.unmarked(move):
            self.on_thats_all(move, Intent("thats_all"))

    def question(self, view: View) -> Question:
        game = view.game(Affected)
        prompt = (
            message("affected.more_contacts")
            if self.named
            else message("affected.contacts", names=view.names(game.fallen(view)))
        )
        marks = (Intent.of("mark", player=player) for player in game.unmarked(view))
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
        rolling = [player for player in game.standing(move) if player in move.present]
        move.close(self, AffectedThrow(dice=[Die(player, game.die_of(player)) for player in rolling]))

    on_nobody = on_roll = on_thats_all


class AffectedThrow(Throw, tag="affected.throw"):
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


class OfferLastRound(Frame, tag="affected.offer_last_round"):
    def proceed(self, move: Move) -> None:
        if move.game(Affected).standing(move):  # Somebody new has joined.
            move.close(self, AffectedRound())

    def question(self, view: View) -> Question:
        return yes_no(message("affected.offer_last_round"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.close(self, FinalRound())

    def on_no(self, move: Move, _: Intent) -> None:
        close_the_fiction(move)


class ChoosePace(Frame, tag="affected.pace"):
    def question(self, view: View) -> Question:
        players = len(view.seats)
        rounds = {
            "rounds": rounds_in_all(players, LADDER[0]),
            "d20_rounds": rounds_in_all(players, LADDER[1]),
        }
        if players == 1:
            return Question(
                "choice", message("affected.pace_solo", **rounds), intents("as_written", "start_on_d20")
            )
        slow = message("affected.slow_start", first=round(rounds_to_first(players, LADDER[0])), **rounds)
        quick = rounds_in_all(players, LADDER[0], head_start=True)
        prompt = message(
            "affected.paces", slow=slow, quick=message("affected.pace", quick_rounds=quick, **rounds)
        )
        return Question("choice", prompt, intents("as_written", "start_on_d20", "one_starts_affected"))

    def on_as_written(self, move: Move, intent: Intent) -> None:
        game = move.game(Affected)
        if intent.name == "one_starts_affected" and len(move.seats) == 1:
            move.refuse("affected.needs_two")
        game.first_die = LADDER[intent.name == "start_on_d20"]
        game.head_start = intent.name == "one_starts_affected"
        move.say("affected.first_die", sides=game.first_die)
        move.close(self)

    on_start_on_d20 = on_one_starts_affected = on_as_written


class Outbreak(Frame, tag="affected.outbreak"):
    def open(self, move: Move) -> None:
        game = move.game(Affected)
        move.say("affected.begin")
        if game.head_start and len(move.seats) > 1:
            game.strike(move, [move.random.choice(move.present)])
        move.close(self, AffectedRound())


class Affected(RoundGame, tag="affected"):
    name = "affected"
    turn = AffectedRound
    commands = {
        **RoundGame.commands,
        **dict.fromkeys(("roll", "mark"), SIGNATURE),
        **dict.fromkeys(("which_die", "who_is_marked", "who_is_affected"), QUERY),
    }

    first_die: int = LADDER[0]
    head_start: bool = False
    last_die: dict[int, int] = {}
    marked: list[int] = []
    affected: list[int] = []

    def set_up(self, move: Move) -> list[Frame]:
        return [ChoosePart(part="event"), ChoosePart(part="place"), ChoosePace(), ChooseTurns(), Outbreak()]

    def deck(self, kind: str) -> str:
        return "affected.event" if kind == "event" else f"waiting.{kind}"

    def habits(self) -> dict[str, int]:
        return super().habits() | {"first_die": self.first_die, "head_start": int(self.head_start)}

    def as_last_time(self, move: Move, habits: Mapping[str, int]) -> None:
        super().as_last_time(move, habits)
        if habits.get("first_die") in LADDER:
            self.first_die, self.head_start = habits["first_die"], bool(habits.get("head_start"))
            move.unask(ChoosePace)

    def fallen(self, view: View) -> list[int]:
        return [player for player in view.seats if player in self.affected]

    def standing(self, view: View) -> list[int]:
        return [player for player in view.seats if player not in self.affected]

    def unmarked(self, view: View) -> list[int]:
        return [player for player in self.standing(view) if player not in self.marked]

    def die_of(self, player: int) -> int:
        """What they roll at the end of this round."""
        sides = self.last_die.get(player, self.first_die)
        return smaller(sides) if player in self.marked else sides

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

    def status(self, view: View) -> list[Message]:
        return [
            message("rounds.begin", round=view.play.round),
            self._affected(view),
            self._marked(view),
            self.told("event"),
            self.told("place"),
        ]

    def at_seat(self, view: View, player: int) -> AtSeat:
        if player in self.affected:
            return AtSeat(notes=(message("affected.is_affected"),))
        die = message("affected.has_die", sides=self.die_of(player))
        return AtSeat(notes=(die, message("affected.is_marked")) if player in self.marked else (die,))

    def suspense(self, view: View) -> tuple[float, Colour]:
        rungs = [len(LADDER) if p in self.affected else LADDER.index(self.die_of(p)) for p in view.seats]
        doom = sum(rungs) / (len(LADDER) * len(rungs))
        return min(1.0, 0.1 + 0.55 * doom + 0.35 * self.progress(view)), "plain"

    def _affected(self, view: View) -> Message:
        names = view.names(self.fallen(view))
        return message("affected.list_affected", names=names) if names else message("affected.none_affected")

    def _marked(self, view: View) -> Message:
        marked = [p for p in self.standing(view) if p in self.marked]
        each = [message("affected.on_die", player=view.name(p), sides=self.die_of(p)) for p in marked]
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

    def on_unmark(self, move: Move, intent: Intent) -> None:
        """The die stays the size that it has shrunk to. "Undo" takes back a mark that was a mistake."""
        if (player := move.meant(intent)) not in self.marked or player in self.affected:
            move.refuse("affected.not_marked", player=move.name(player))
        self.marked.remove(player)
        move.emit("unmarked", player=move.name(player))
        move.say("affected.unmarked", player=move.name(player), sides=self.die_of(player))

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
