"""Learning who is playing."""

from facilitator.engine.core.frames import Question, intents, yes_no
from facilitator.engine.core.game import Game
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message
from facilitator.engine.safety.before import SafetyTalk
from facilitator.engine.table.seats import Seating, names_in, read_seats, seat, shortfall


def seat_as_last_time(move: Move) -> None:
    seat(move, list(move.state.known_tables[-1].players))
    next(frame for frame in move.play.stack if isinstance(frame, SafetyTalk)).as_last_time = True


class SameTable(Seating, tag="table.same"):
    def proceed(self, move: Move) -> None:
        known = move.state.known_tables
        if move.seats or not known or len(known[-1].players) < move.game(Game).fewest_players:
            move.close(self)

    def question(self, view: View) -> Question:
        return yes_no(message("table.same_as_last", names=view.state.known_tables[-1].players))

    def on_yes(self, move: Move, _: Intent) -> None:
        seat_as_last_time(move)

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)


class AskNames(Seating, tag="table.names"):
    alone: bool = False  # the next name is the only one

    def open(self, move: Move) -> None:
        if reason := move.seats and shortfall(move):
            move.tell(reason)
        elif move.seats:
            move.close(self)

    def question(self, view: View) -> Question:
        key = "table.next_name" if view.seats else "table.your_name" if self.alone else "table.first_name"
        options = () if shortfall(view) else intents("thats_all")
        return Question("text", message(key), options, wordings=("names",))

    def on_dictation(self, move: Move, intent: Intent) -> None:
        text, last = move.lexicon.without_closing(intent.text())
        if last and not text:
            self.on_just_me(move, intent)
            return
        names = names_in(move, intent.with_slots(text=text))
        in_one_breath = last and not move.seats and len(names) >= max(2, move.game(Game).fewest_players)
        seat(move, names, welcome="" if in_one_breath else "table.heard_name")  # The seats are read out next.
        move.ask_again = True
        if last or self.alone:
            self.alone = False
            self.on_thats_all(move, intent)

    on_my_name = on_dictation

    def on_just_me(self, move: Move, intent: Intent) -> None:
        if move.seats:
            self.on_thats_all(move, intent)
        else:
            self.alone = move.ask_again = True

    def on_thats_all(self, move: Move, intent: Intent) -> None:
        if reason := shortfall(move):
            move.tell(reason)
            return
        if len(move.seats) > 1:
            read_seats(move, intent)
        move.close(self)
