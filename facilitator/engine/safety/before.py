"""The talk before play: short for a solo player or a returning table, and never skipped."""

from typing import get_args

from facilitator.engine.core.frames import Frame, Question, intents, yes_no
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import KnownTable, Tone
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message
from facilitator.engine.safety import limits
from facilitator.engine.sounds import Rating


def _shared_players(move: Move, table: KnownTable) -> int:
    names = move.names(move.seats)
    return sum(any(move.lexicon.same(player, name) for name in names) for player in table.players)


def familiar_tables(move: Move) -> list[KnownTable]:
    """Earlier groups of which at least half are here, oldest first."""
    return [t for t in move.state.known_tables if 2 * _shared_players(move, t) >= len(t.players)]


class SafetyTalk(Frame):
    def open(self, move: Move) -> None:
        familiar = familiar_tables(move)
        # This very group has already seen what older groups kept, and may have removed some of it.
        own = [
            n for n, t in enumerate(familiar) if _shared_players(move, t) == len(t.players) == len(move.seats)
        ]
        kept = {limit for table in familiar[max(own, default=0) :] for limit in table.agreement.limits}
        move.agree(limits=tuple(sorted(kept | set(move.state.agreement.limits))))
        returning = [table for table in familiar if _shared_players(move, table) == len(move.seats)]
        move.tell(move.own("warning"))
        if returning:
            last = returning[-1].agreement
            safeword = move.state.agreement.safeword or last.safeword
            move.agree(tone=last.tone, rating=last.rating, safeword=safeword)
            move.say("before.short")
            move.close(self, SameAsLast(), Limits(), Rehearse())
        elif len(move.seats) == 1:
            move.say("before.solo")
            move.close(self, ChooseTone(), ChooseRating(), Limits(), Rehearse())
        else:
            move.say("before.open_door")
            move.say("before.not_policing")
            move.close(self, ChooseTone(), ChooseRating(), Limits(), OfferSafeword(), Rehearse(full=True))


class SameAsLast(Frame):
    def question(self, move: Move) -> Question:
        agreed = move.state.agreement
        return yes_no(
            message(
                "before.same", tone=message(f"tone.{agreed.tone}"), rating=message(f"rating.{agreed.rating}")
            )
        )

    def on_yes(self, move: Move, _: Intent) -> None:
        move.close(self)

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self, ChooseTone(), ChooseRating())


class ChooseTone(Frame):
    def question(self, move: Move) -> Question:
        return Question(
            "choice", message("before.tone"), tuple(Intent.of("tone", tone=t) for t in get_args(Tone))
        )

    def on_tone(self, move: Move, intent: Intent) -> None:
        limits.set_tone(move, intent)
        move.close(self)

    on_set_tone = on_tone


class ChooseRating(Frame):
    def question(self, move: Move) -> Question:
        options = tuple(Intent.of("rating", rating=rating) for rating in get_args(Rating))
        return Question("choice", message("before.rating"), options)

    def on_rating(self, move: Move, intent: Intent) -> None:
        limits.set_rating(move, intent)
        move.close(self)

    on_set_rating = on_rating


class Limits(Frame):
    def open(self, move: Move) -> None:
        if move.state.agreement.limits:
            limits.read_limits(move)
        else:
            move.say("limits.explain")

    def question(self, move: Move) -> Question:
        prompt = message("limits.more" if move.state.agreement.limits else "limits.any")
        return Question(
            "choice", prompt, intents("thats_all", "add_line", "add_veil"), wordings=("limits", "more")
        )

    def on_thats_all(self, move: Move, _: Intent) -> None:
        if move.state.agreement.limits and (len(move.seats) > 1 or move.transient.unread_limits):
            limits.read_limits(move)
        move.close(self)


class OfferSafeword(Frame):
    def proceed(self, move: Move) -> None:
        if move.state.agreement.safeword:
            move.close(self)

    def question(self, move: Move) -> Question:
        return Question("yes-no", message("safeword.offer"), intents("no", "yes"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.follow_up = Intent("set_safeword")

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)


class Rehearse(Frame):
    full: bool = False

    def open(self, move: Move) -> None:
        move.close(self)
        if self.full:
            move.say("before.tools")
        move.hold(Rehearsal())


class Rehearsal(Frame):
    def question(self, move: Move) -> Question:
        word = move.state.agreement.safeword
        prompt = message("before.rehearse_word", word=word) if word else message("before.rehearse")
        return Question("choice", prompt, intents("x_card"))

    def on_x_card(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.sound("safety")
        move.say("before.rehearsed")
