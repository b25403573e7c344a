"""After play: closing the fiction, the debrief, stars and wishes, and what to keep."""

from msgspec.structs import replace

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.frames import Frame, Question, intents, yes_no
from facilitator.engine.core.game import Game
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import KnownTable
from facilitator.engine.core.view import View
from facilitator.engine.history.details import ids_in
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message
from facilitator.engine.safety import limits

MOST_KNOWN_TABLES = 50


def close_the_fiction(move: Move) -> None:
    """Every game ends by calling this, which leads to the debrief."""
    limits.read_private(move)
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
    players = set(map(str.casefold, latest.players))
    others = [table for table in known if set(map(str.casefold, table.players)) != players]
    return (*others, latest)[-MOST_KNOWN_TABLES:]


class Debrief(Frame, tag="after.debrief"):
    def open(self, move: Move) -> None:
        move.say("after.close")
        move.say("after.bleed")

    def question(self, view: View) -> Question:
        return Question(
            "play",
            message("after.debrief_solo" if len(view.seats) == 1 else "after.debrief"),
            intents("done"),
        )

    def on_done(self, move: Move, _: Intent) -> None:
        move.close(self)

    on_skip = on_done


class StarsAndWishes(Frame, tag="after.stars"):
    def open(self, move: Move) -> None:
        move.play.to_speak = move.present
        move.say("after.stars")

    def proceed(self, move: Move) -> None:
        if not move.play.to_speak:
            move.close(self)

    def question(self, view: View) -> Question:
        prompt = message("after.star_turn", player=view.name(view.play.to_speak[0]))
        return Question("play", prompt, intents("done", "skip"))

    def on_done(self, move: Move, _: Intent) -> None:
        move.end_turn()

    on_skip = on_done


class KeepLimits(Frame, tag="after.keep_limits"):
    def open(self, move: Move) -> None:
        limits.read_private(move)

    def proceed(self, move: Move) -> None:
        if not move.state.agreement.limits:
            self.remember(move, keep=False)

    def question(self, view: View) -> Question:
        return Question("yes-no", message("after.keep_limits"), intents("no", "yes"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.promise("after.kept", "after.kept_unsaved")
        self.remember(move, keep=True)

    def on_no(self, move: Move, _: Intent) -> None:
        move.promise("after.not_kept", "after.not_kept_unsaved")
        state = move.state
        state.known_tables = tuple(
            replace(table, agreement=replace(table.agreement, limits=()))
            if table.players in state.inherited
            else table
            for table in state.known_tables
        )
        self.remember(move, keep=False)

    def remember(self, move: Move, keep: bool) -> None:
        state, game, players = move.state, move.game(Game), tuple(move.names(move.seats))
        agreement = replace(state.agreement, limits=state.every_limit if keep else ())
        this = KnownTable(players, agreement, game.launch_name, game.habits())
        state.known_tables = with_table(state.known_tables, this)
        move.prefer(tutorial_done=True)  # A whole game is a better tour.
        move.close(self)


class OfferStory(Frame, tag="after.offer_story"):
    """It stays open until the sheet is on disk, since the save is deleted afterwards."""

    def question(self, view: View) -> Question:
        return yes_no(message("story.offer_again" if view.transient.sheet_failed else "story.offer"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.requests.append("export")

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)


class Goodbye(Frame, tag="after.goodbye"):
    def open(self, move: Move) -> None:
        move.transient.over = True
        move.requests.append("finish")

    def question(self, view: View) -> Question:
        return Question("text", message("after.goodbye"))


def export(move: Move, _: Intent) -> None:
    if not move.play.round:
        move.refuse("story.nothing_yet")
    move.requests.append("export")


def exported(move: Move, intent: Intent) -> None:
    """The session's answer to an export: the sheet's file, or else the problem, in words."""
    move.transient.sheet_failed = not intent.has("file")
    if move.transient.sheet_failed:
        move.say("narration", text=intent.text("problem"))
        move.ask_again = isinstance(move.top, OfferStory)
        return
    move.state.exported = {**move.state.exported, intent.text("file"): tuple(ids_in(move.play))}
    move.say("story.written", file=intent.text("file"))
    if isinstance(move.top, OfferStory):
        move.close(move.top)


def quit_for_now(move: Move, intent: Intent) -> None:
    if move.play.ended and not move.transient.sheet_failed:
        stage = "ended"
    elif move.play.game and move.seats and (move.state.history or move.play.round):
        stage = "playing" if move.services.can_save else "unsaved"
    else:
        stage = "launching"
    if lacks(move, intent, "confirmed", f"quit.confirm_{stage}"):
        return
    if stage == "ended":
        move.transient.held = []
        move.ask(Goodbye())
    else:
        move.promise("quit.saved" if stage == "playing" else "after.goodbye", "after.goodbye")
        move.transient.over = True
