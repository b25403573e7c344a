"""A conflict: name the outcomes, take sides, add banked dice and a reveal, and roll."""

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import Die
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message, message
from facilitator.engine.story import ideas
from facilitator.engine.story.dice import Throw
from facilitator.games.everyman import coaching
from facilitator.games.everyman.sheets import deck_for
from facilitator.games.everyman.story import WILD_CARD, Conflict, Story, field_name

MOST_OUTCOMES = 6
MOST_OFFERED = 3  # cards with banked dice that are read out; any may be spent


def conflict_of(view: View) -> Conflict:
    conflict = view.game(Story).conflict
    assert conflict is not None
    return conflict


def reveal_barred(view: View) -> str:
    story = view.game(Story)
    if story.revealed_in == view.play.round:
        return "everyman.one_reveal"
    return "" if story.mysteries else "everyman.no_mysteries"


def ballot(outcomes: list[Detail]) -> list[Message]:
    return [message("everyman.on_ballot", number=n, text=text) for n, text in enumerate(outcomes, 1)]


def call_off(move: Move, why: str) -> None:
    move.game(Story).conflict = None
    move.unask(NameOutcomes, TakeSides, Reveal, ConflictThrow)
    move.say(why)


class NameOutcomes(Frame, tag="everyman.outcomes"):
    def open(self, move: Move) -> None:
        move.game(Story).conflict = Conflict()
        coaching.used(move, "conflict")
        move.say("everyman.conflict")

    def question(self, view: View) -> Question:
        count = len(conflict_of(view).outcomes)
        exits = intents("cancel")
        if count < 2:
            return Question("text", message(f"everyman.{'second' if count else 'first'}_outcome"), (), exits)
        prompt = message("everyman.more_outcomes")
        return Question("text", prompt, intents("thats_all"), exits, wordings=("more",))

    def on_dictation(self, move: Move, intent: Intent) -> None:
        outcomes = conflict_of(move).outcomes
        outcomes.append(move.dictated(intent))
        move.say("everyman.outcome", number=len(outcomes), text=outcomes[-1])
        move.ask_again = True
        if len(outcomes) == MOST_OUTCOMES:
            self.on_thats_all(move, intent)

    def on_thats_all(self, move: Move, _: Intent) -> None:
        if len(conflict_of(move).outcomes) < 2:
            move.refuse("everyman.two_outcomes")
        move.close(self, TakeSides())

    def on_cancel(self, move: Move, _: Intent) -> None:
        call_off(move, "everyman.called_off")


class TakeSides(Frame, tag="everyman.sides"):
    """Polls each seat, and then offers the extra dice."""

    def open(self, move: Move) -> None:
        move.say("everyman.ballot", outcomes=ballot(conflict_of(move).outcomes))

    def undecided(self, view: View) -> int | None:
        votes, speaker = conflict_of(view).votes, (view.play.to_speak or view.seats)[0]
        return next((player for player in view.clockwise_from(speaker) if player not in votes), None)

    def proceed(self, move: Move) -> None:
        votes = conflict_of(move).votes
        if self.undecided(move) is not None:
            return
        if not any(votes.get(player) for player in move.seats):
            call_off(move, "everyman.all_abstained")
        elif not reveal_barred(move):
            move.teach("everyman.tip.reveals")

    def question(self, view: View) -> Question:
        story, conflict = view.game(Story), conflict_of(view)
        if (player := self.undecided(view)) is not None:
            numbers = range(1, len(conflict.outcomes) + 1)
            sides = tuple(Intent.of("side", number=number) for number in numbers)
            abstain = () if player in conflict.extra_dice else intents("abstain")
            prompt = message("everyman.poll", player=view.name(player), numbers=list(numbers))
            names = {"outcome": tuple((view.text(o), n) for n, o in enumerate(conflict.outcomes, 1) if o)}
            labels = dict(zip(sides, ballot(conflict.outcomes), strict=True))
            return Question(
                "choice",
                prompt,
                sides + abstain,
                intents("cancel"),
                (),
                numbers,
                names,
                player=player,
                labels=labels,
            )
        banked = [each for each in story.living if each.dice and story.voice_of(each) in view.present]
        cards = [
            message("everyman.card_with_dice", card=each.name, dice=each.dice, player=view.name(player))
            for each in banked[:MOST_OFFERED]
            if (player := story.voice_of(each)) is not None
        ]
        offers = [message("everyman.offer_dice", cards=cards)] if cards else []
        options = [Intent("roll"), *(Intent.of("spend", relationship=each.card) for each in banked)]
        if not reveal_barred(view):
            offers.append(message("everyman.offer_reveal"))
            options.append(Intent("reveal"))
        prompt = message("everyman.last_call", offers=offers) if offers else message("everyman.sides_taken")
        return Question("choice", prompt, tuple(options), intents("cancel"))

    def on_side(self, move: Move, intent: Intent) -> None:
        conflict, player = conflict_of(move), self.undecided(move)
        if player is None:
            move.refuse("everyman.all_polled")
        side = intent.number("outcome" if intent.has("outcome") else "number") if intent.slots else 0
        if intent.slots and not 1 <= side <= len(conflict.outcomes):
            move.refuse("settings.out_of_range", most=len(conflict.outcomes))
        if not side and player in conflict.extra_dice:
            move.refuse("everyman.must_side", player=move.name(player))
        conflict.votes[player] = side
        move.say("everyman.backs" if side else "everyman.abstains", player=move.name(player), number=side)

    on_abstain = on_side

    def on_spend(self, move: Move, intent: Intent) -> None:
        story = move.game(Story)
        banked = [each for each in story.living if each.dice]
        speaker = move.play.to_speak[:1]
        mine = [each for each in banked if [story.voice_of(each)] == speaker]
        named = [each for each in banked if each.card == intent.text("relationship")]
        chosen = named if intent.has("relationship") else mine if len(banked) > 1 else banked
        if len(chosen) != 1 or (player := story.voice_of(chosen[0])) is None:
            move.refuse("everyman.whose_dice" if banked and not intent.slots else "everyman.no_banked_dice")
        card = chosen[0]
        move.say("everyman.spends", player=move.name(player), card=card.name, dice=card.dice)
        add_dice(move, player, card.dice)
        card.dice, card.appeared = 0, True

    def on_reveal(self, move: Move, intent: Intent) -> None:
        if barred := reveal_barred(move):
            move.refuse(barred)
        if not lacks(move, intent, "player", "everyman.who_reveals"):
            reveal = Reveal(player=intent.number("player"))
            move.ask(reveal)
            if intent.has("field"):
                reveal.on_field(move, intent)

    def on_i_reveal(self, move: Move, intent: Intent) -> None:
        self.on_reveal(move, intent.with_slots(player=move.meant(intent)))

    def on_roll(self, move: Move, _: Intent) -> None:
        conflict = conflict_of(move)
        if (player := self.undecided(move)) is not None:
            move.refuse("everyman.not_polled", player=move.name(player))
        throwers = [
            p for p in (*move.seats, *conflict.extra_dice) if p in move.seats and conflict.votes.get(p)
        ]
        move.close(self, ConflictThrow(dice=[Die(player, 6) for player in sorted(throwers)]))

    def on_cancel(self, move: Move, _: Intent) -> None:
        call_off(move, "everyman.called_off_spent" if conflict_of(move).extra_dice else "everyman.called_off")


def add_dice(move: Move, player: int, count: int) -> None:
    conflict = conflict_of(move)
    conflict.extra_dice += [player] * count
    if conflict.votes.get(player) == 0:  # Having abstained, they are asked again.
        del conflict.votes[player]


class Reveal(Frame, tag="everyman.reveal"):
    player: int
    field: str = ""
    idea: Detail = Detail()

    def suggestion(self) -> Detail:
        return self.idea

    def suggest(self, move: Move) -> None:
        self.idea = ideas.draw(move, deck_for(WILD_CARD, self.field))

    def proceed(self, move: Move) -> None:
        fields = set(move.game(Story).mysteries)
        if self.player not in move.seats:
            move.close(self)
        elif len(fields) == 1:
            (self.field,) = fields

    def question(self, view: View) -> Question:
        player = view.name(self.player)
        if self.idea:
            prompt, wordings = message("everyman.sheet_idea", idea=self.idea), ("sheet", self.field, "idea")
            return Question(
                "text", prompt, intents("use_idea", "idea", "cancel"), wordings=wordings, player=self.player
            )
        if self.field:
            prompt = message("everyman.reveal_what", player=player, field=field_name(self.field))
            return Question(
                "text", prompt, intents("cancel"), wordings=("sheet", self.field), player=self.player
            )
        fields = list(dict.fromkeys(view.game(Story).mysteries))
        prompt = message(
            "everyman.reveal_which", player=player, fields=[field_name(field) for field in fields]
        )
        return Question(
            "choice", prompt, tuple(Intent.of("field", field=f) for f in fields), intents("cancel")
        )

    def on_field(self, move: Move, intent: Intent) -> None:
        if intent.text("field") not in move.game(Story).mysteries:
            move.refuse("everyman.not_a_mystery", field=field_name(intent.text("field")))
        self.field, self.idea, move.ask_again = intent.text("field"), Detail(), True

    def on_idea(self, move: Move, _: Intent) -> None:
        deck = deck_for(WILD_CARD, self.field or move.refuse("everyman.name_a_field"))
        self.idea = ideas.draw_or_refuse(move, deck)

    def on_use_idea(self, move: Move, _: Intent) -> None:
        if not self.idea:
            move.refuse("everyman.no_idea_yet")
        if idea := ideas.accept(move, self):
            self.on_dictation(move, Intent.of("dictation", text=move.text(idea)))

    def on_dictation(self, move: Move, intent: Intent) -> None:
        story, detail = move.game(Story), move.dictated(intent)
        story.write(move, WILD_CARD, self.field, detail)
        story.mysteries.remove(self.field)
        story.revealed_in = move.play.round
        add_dice(move, self.player, 1)
        player = move.name(self.player)
        move.say("everyman.revealed", player=player)
        move.log(
            message("everyman.noted_reveal", player=player, field=field_name(self.field), text=detail),
            lasting=True,
        )
        move.emit("reveal", player=player, field=self.field)
        move.close(self)

    def on_cancel(self, move: Move, _: Intent) -> None:
        move.close(self)


class ConflictThrow(Throw, tag="everyman.conflict_throw"):
    def landed(self, move: Move, dice: list[Die]) -> None:
        conflict = conflict_of(move)
        sides = sorted({conflict.votes[die.player] for die in dice})
        totals = {
            side: sum(die.result for die in dice if conflict.votes[die.player] == side) for side in sides
        }
        best, *others = sorted(totals.values(), reverse=True)
        leaders = [side for side in sides if totals[side] == best]
        if len(leaders) > 1:
            move.tell(message("everyman.conflict_tie", total=best), result=True)
            move.ask(
                ConflictThrow(
                    dice=[Die(die.player, 6) for die in dice if conflict.votes[die.player] in leaders]
                )
            )
            return
        outcome = conflict.outcomes[leaders[0] - 1]
        move.game(Story).last_outcomes = conflict.outcomes
        move.tell(message("everyman.conflict_won", number=leaders[0], text=outcome), result=True)
        move.sound("arrival")
        if others:
            move.say("everyman.totals", total=best, totals=others)
        move.log(message("everyman.noted_conflict", text=outcome), lasting=True)
        move.emit(
            "conflict",
            winner=leaders[0],
            totals=[totals.get(n, 0) for n in range(1, len(conflict.outcomes) + 1)],
        )
        move.game(Story).conflict = None
