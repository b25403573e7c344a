"""After play: closing the fiction, the debrief, stars and wishes, and what to keep."""

from msgspec.structs import replace

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.frames import Frame, Question, intents, yes_no
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import KnownTable
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message

MOST_KNOWN_TABLES = 50


def close_the_fiction(move: Move) -> None:
    play = move.play
    play.ended, play.to_speak, play.stack = True, [], []
    play.turn += 1
    story = [OfferStory()] if play.round else []
    move.ask(Debrief(), StarsAndWishes(), KeepLimits(), *story, Goodbye())
    move.emit("ended")


def end_game(move: Move, intent: Intent) -> None:
    if move.play.ended or not move.play.game or not move.seats:
        move.follow_up = Intent("quit")
    elif not lacks(move, intent, "confirmed", "after.confirm_end"):
        move.transient.held = []
        close_the_fiction(move)


def with_table(known: tuple[KnownTable, ...], latest: KnownTable) -> tuple[KnownTable, ...]:
    others = [table for table in known if set(table.players) != set(latest.players)]
    return (*others, latest)[-MOST_KNOWN_TABLES:]


class Debrief(Frame):
    def open(self, move: Move) -> None:
        move.say("after.close")
        move.say("after.bleed")

    def question(self, move: Move) -> Question:
        return Question(
            "play",
            message("after.debrief_solo" if len(move.seats) == 1 else "after.debrief"),
            intents("done"),
        )

    def on_done(self, move: Move, _: Intent) -> None:
        move.close(self)

    on_skip = on_done


class StarsAndWishes(Frame):
    def open(self, move: Move) -> None:
        move.play.to_speak = list(move.seats)
        move.say("after.stars")

    def proceed(self, move: Move) -> None:
        if not move.play.to_speak:
            move.close(self)

    def question(self, move: Move) -> Question:
        prompt = message("after.star_turn", player=move.name(move.play.to_speak[0]))
        return Question("play", prompt, intents("done", "skip"))

    def on_done(self, move: Move, _: Intent) -> None:
        move.end_turn()

    on_skip = on_done


class KeepLimits(Frame):
    def proceed(self, move: Move) -> None:
        if not move.state.agreement.limits:
            self.on_no(move, Intent("no"))

    def question(self, move: Move) -> Question:
        return Question("yes-no", message("after.keep_limits"), intents("no", "yes"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.say("after.kept")
        self.remember(move, keep=True)

    def on_no(self, move: Move, _: Intent) -> None:
        if move.state.agreement.limits:
            move.say("after.not_kept")
        self.remember(move, keep=False)

    def remember(self, move: Move, keep: bool) -> None:
        agreement, players = move.state.agreement, tuple(move.names(move.seats))
        this = KnownTable(players, agreement if keep else replace(agreement, limits=()))
        move.state.known_tables = with_table(move.state.known_tables, this)
        move.close(self)


class OfferStory(Frame):
    def question(self, move: Move) -> Question:
        return yes_no(message("story.offer"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.requests.append("export")
        move.close(self)

    on_export = on_yes

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)


class Goodbye(Frame):
    def open(self, move: Move) -> None:
        move.transient.over = True
        move.requests.append("finish")

    def question(self, move: Move) -> Question:
        return Question("text", message("after.goodbye"))
