"""The talk before play: short for a solo player or a returning table, and never skipped."""

from typing import get_args

from facilitator.engine.core.frames import Frame, Question, intents, yes_no
from facilitator.engine.core.game import Game
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import KnownTable, Tone
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message
from facilitator.engine.safety import limits
from facilitator.engine.sounds import Rating
from facilitator.engine.story import ideas


def this_table(view: View) -> KnownTable | None:
    """An earlier group with just these names. Only the players can say whether it was them."""
    known = reversed(view.state.known_tables)
    return next((table for table in known if limits.is_this_table(view, table.players)), None)


def _with_kept_limits(view: View) -> list[KnownTable]:
    """This group, or else earlier ones of which at least two, and at least half, are here."""
    here = {view.lexicon.key(name) for name in view.names(view.seats)}

    def is_familiar(table: KnownTable) -> bool:
        return 2 * len(here & set(map(view.lexicon.key, table.players))) >= max(4, len(table.players))

    own = this_table(view)
    tables = [own] if own else filter(is_familiar, view.state.known_tables)
    return [table for table in tables if table.agreement.limits]


def _inherit(move: Move, tables: list[KnownTable]) -> None:
    move.state.inherited += tuple(table.players for table in tables)
    limits.adopt(move, [limit for table in tables for limit in table.agreement.limits])


class SafetyTalk(Frame, tag="safety.talk"):
    as_last_time: bool = False  # the table has already said so

    def open(self, move: Move) -> None:
        move.tell(move.own("warning"))
        if this_table(move):
            move.say("before.short")
            move.close(self, same := SameAsLast(), Limits(), Rehearse())
            if self.as_last_time:
                same.on_yes(move, Intent("yes"))
        elif len(move.seats) == 1:
            move.say("before.solo")
            move.close(self, ChooseTone(), ChooseRating(), Limits(), Rehearse())
        else:
            move.say("before.open_door")
            move.say("before.not_policing")
            move.close(self, ChooseTone(), ChooseRating(), OfferKept(), Limits(), OfferSafeword(), Rehearse())


class SameAsLast(Frame, tag="safety.same_as_last"):
    def question(self, view: View) -> Question:
        last = (this_table(view) or view.state).agreement
        tone, rating = message(f"tone.{last.tone}"), message(f"rating.{last.rating}")
        return yes_no(
            message("before.same_with_limits" if last.limits else "before.same", tone=tone, rating=rating)
        )

    def on_yes(self, move: Move, _: Intent) -> None:
        move.close(self)
        if not (table := this_table(move)):
            return
        last, game = table.agreement, move.game(Game)
        move.agree(
            tone=last.tone, rating=last.rating, safeword=move.state.agreement.safeword or last.safeword
        )
        move.unask(Limits)
        if table.game == game.launch_name:
            game.as_last_time(move, table.habits)
        _inherit(move, [table])
        limits.read_if_new(move)
        move.say("before.add_any_time")

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self, ChooseTone(), ChooseRating(), OfferKept())


class OfferKept(Frame, tag="safety.offer_kept"):
    """Names alone do not show that it is the same people, and limits are not for strangers to hear."""

    def proceed(self, move: Move) -> None:
        if not _with_kept_limits(move):
            move.close(self)

    def question(self, view: View) -> Question:
        prompt = message("before.offer_kept", names=_with_kept_limits(view)[-1].players)
        return Question("yes-no", prompt, intents("no", "yes"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.close(self)
        _inherit(move, _with_kept_limits(move)[-1:])
        limits.read_limits(move)

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)


def set_tone(move: Move, intent: Intent) -> None:
    move.agree(tone=intent.text("tone"))
    move.say("before.tone_set", tone=message(f"tone.{intent.text('tone')}"))
    move.unask(ChooseTone)
    ideas.withdraw(move)


def set_rating(move: Move, intent: Intent) -> None:
    move.agree(rating=intent.text("rating"))
    move.say("before.rating_set", rating=message(f"rating.{intent.text('rating')}"))
    move.unask(ChooseRating)
    ideas.withdraw(move)


class ChooseTone(Frame, tag="safety.tone"):
    def question(self, view: View) -> Question:
        options = tuple(Intent.of("tone", tone=tone) for tone in get_args(Tone))
        return Question("choice", message("before.tone"), options)

    on_tone = staticmethod(set_tone)


class ChooseRating(Frame, tag="safety.rating"):
    def question(self, view: View) -> Question:
        options = tuple(Intent.of("rating", rating=rating) for rating in get_args(Rating))
        return Question("choice", message("before.rating"), options)

    on_rating = staticmethod(set_rating)


class Limits(Frame, tag="safety.limits"):
    def open(self, move: Move) -> None:
        move.say("limits.explain")

    def question(self, view: View) -> Question:
        prompt = message("limits.more" if view.state.agreement.limits else "limits.any")
        options = intents("thats_all", "add_line", "add_veil")
        return Question("choice", prompt, options, wordings=("limits", "more"))

    def on_thats_all(self, move: Move, _: Intent) -> None:
        move.close(self)
        if len(move.seats) > 1 or move.transient.private_limits:
            limits.read_if_new(move)


class OfferSafeword(Frame, tag="safety.offer_safeword"):
    def proceed(self, move: Move) -> None:
        if move.state.agreement.safeword:
            move.close(self)

    def question(self, view: View) -> Question:
        return Question("yes-no", message("safeword.offer"), intents("no", "yes"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.follow_up = Intent("set_safeword")

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)


class Rehearse(Frame, tag="safety.rehearse"):
    """It is saved like any other question, so that no restart skips it."""

    about_safety = suspends_game = True

    def open(self, move: Move) -> None:
        move.mark_stop()

    def question(self, view: View) -> Question:
        word = view.state.agreement.safeword
        prompt = message("before.rehearse_word", word=word) if word else message("before.rehearse")
        return Question("choice", prompt, intents("x_card"))

    def on_x_card(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.sound("safety")
        move.say("before.rehearsed")
