"""Lines and veils (Ron Edwards), the tone and rating, and the table's own safe word."""

from collections.abc import Callable

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Limit
from facilitator.engine.history import undo
from facilitator.engine.intents import PRIVATE, Intent
from facilitator.engine.messages import Detail, message

MOST_LIMITS = 100
LONGEST_SAFEWORD = 40


def add_limit(move: Move, intent: Intent) -> None:
    private = intent.name in PRIVATE
    limit = Limit("line" if intent.name.endswith("line") else "veil", move.dictated(intent).text)
    if lacks(move, intent, "text", f"limits.ask_{limit.kind}"):
        return
    if not limit.text:
        move.refuse("not_understood")
    # A line outranks a veil on the same thing: one player cannot soften what another ruled out.
    twins = [other for other in move.state.agreement.limits if move.lexicon.same(other.text, limit.text)]
    others = [other for other in move.state.agreement.limits if other not in twins]
    if len(others) >= MOST_LIMITS:
        move.refuse("limits.full", most=MOST_LIMITS)
    move.agree(limits=tuple(sorted([*others, min([limit, *twins])])))
    if private:
        # Said aloud now, it would point at whoever has just put their phone down.
        move.transient.unread_limits = True
    else:
        move.transient.last_limit = None if twins else limit
        move.say(f"limits.added_{limit.kind}", text=limit.text)
        move.ask_again = move.play.round == 0 or bool(move.transient.held)
    _withdraw_ideas(move, lambda idea: move.lexicon.touches(idea, limit.text))
    in_story = any(move.lexicon.touches(detail.text, limit.text) for detail in _story(move))
    if in_story and limit.kind == "line" and not private:
        move.say("limits.touches_story")


def carry_over(move: Move, limits: frozenset[Limit]) -> None:
    """Those that were given while another game was on offer."""
    if limits:
        move.agree(limits=tuple(sorted({*move.state.agreement.limits, *limits})))
        move.transient.unread_limits = True


def _story(move: Move) -> set[Detail]:
    return {detail for _, detail in move.play.game.details()} if move.play.game else set()


def _withdraw_ideas(move: Move, unsuitable: Callable[[str], bool] = lambda _idea: True) -> None:
    """One that the table took into its story stays."""
    if ideas := {idea for idea in undo.suggestions(move.state) - _story(move) if unsuitable(idea.text)}:
        undo.erase(move, ideas)
        move.transient.last_said = ()


def take_back_limit(move: Move, intent: Intent) -> None:
    """Mends the line or veil just dictated. It stands until there are words to replace it."""
    limit = move.transient.last_limit
    assert limit is not None
    if not intent.has("text"):
        move.refuse("limits.how_to_correct")
    move.agree(limits=tuple(other for other in move.state.agreement.limits if other != limit))
    move.transient.last_limit = None
    move.emit("erased")
    move.follow_up = Intent.of(f"add_{limit.kind}", text=intent.text())


def remove_limit(move: Move, intent: Intent) -> None:
    limits = move.state.agreement.limits
    fitting = [limit.text for limit in limits if move.lexicon.names_part_of(intent.text(), limit.text)]
    named = move.lexicon.closest(intent.text(), fitting)
    if len(named) != 1:
        move.refuse("limits.which" if named else "limits.not_found")
    move.agree(limits=tuple(limit for limit in limits if limit.text != named[0]))
    move.say("limits.removed")
    move.emit("erased")


def read_limits(move: Move, _: Intent | None = None) -> None:
    move.transient.unread_limits = False
    limits = list(move.state.agreement.limits)
    if not limits:
        move.say("limits.none")
        return
    move.random.shuffle(limits)
    for kind in ("line", "veil"):
        if texts := [limit.text for limit in limits if limit.kind == kind]:
            move.say(f"limits.read_{kind}s", texts=texts)


def set_tone(move: Move, intent: Intent) -> None:
    move.agree(tone=intent.text("tone"))
    _withdraw_ideas(move)
    move.say("before.tone_set", tone=message(f"tone.{intent.text('tone')}"))


def set_rating(move: Move, intent: Intent) -> None:
    move.agree(rating=intent.text("rating"))
    _withdraw_ideas(move)
    move.say("before.rating_set", rating=message(f"rating.{intent.text('rating')}"))


def is_taken(move: Move, word: str) -> bool:
    return move.lexicon.is_command(word) or any(move.lexicon.same(word, n) for n in move.names(move.seats))


def check_safeword(move: Move, word: str) -> None:
    if len(word) > LONGEST_SAFEWORD:
        move.refuse("safeword.too_long", most=LONGEST_SAFEWORD)
    if is_taken(move, word):
        move.refuse("safeword.taken")
    if not move.lexicon.syllables(word) or not move.services.can_hear(word):
        move.refuse("safeword.cannot_hear")


def set_safeword(move: Move, intent: Intent) -> None:
    if lacks(move, intent, "text", "safeword.ask"):
        return
    check_safeword(move, intent.text())
    if move.lexicon.syllables(intent.text()) < 2:
        move.refuse("safeword.too_short")
    move.hold(SafewordTrial(word=intent.text()))


class SafewordTrial(Frame):
    word: str

    def question(self, move: Move) -> Question:
        options = (Intent.of("safeword_heard", trial=self.word), *intents("cancel"))
        prompt = message("safeword.try", word=self.word)
        return Question("text", prompt, options, names={"trial": ((self.word, self.word),)})

    def on_safeword_heard(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.agree(safeword=self.word)
        move.say("safeword.set", word=self.word)

    def on_dictation(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.say("safeword.failed")

    def on_cancel(self, move: Move, _: Intent) -> None:
        move.close(self)
        move.say("cancelled")

    on_undo = on_cancel
