"""The table's memory: all that a glance at the cards and sheets would tell."""

from facilitator.engine.core.move import Move
from facilitator.engine.intents import Intent
from facilitator.engine.story import notes
from facilitator.games.everyman import coaching
from facilitator.games.everyman.story import FIELDS, LEADS, Story, field_name, role_name


class Queries(Story):
    def on_who_has(self, move: Move, intent: Intent) -> None:
        card = intent.text("card")
        relationship, holder = self.relationship(card), self.holder(card)
        if holder is not None:
            move.tell(self.part_of(move, holder))
        elif card in self.dead:
            move.say("everyman.died", card=self.title(card))
        elif relationship and (voice := self.voice_of(relationship)) is not None:
            move.say("everyman.in_the_middle", card=relationship.name, player=move.name(voice))
        else:
            move.say("everyman.not_dealt", card=self.title(card))

    def on_playing(self, move: Move, intent: Intent) -> None:
        move.tell(self.part_of(move, move.meant(intent)))

    def on_read_cards(self, move: Move, _: Intent) -> None:
        if not self.holders:
            move.refuse("everyman.no_cards_yet")
        move.tell(*(self.part_of(move, player) for player in move.seats))
        for each in self.living:
            if self.holder(each.card) is None:
                self.on_who_has(move, Intent.of("who_has", card=each.card))

    def on_read_sheet(self, move: Move, intent: Intent) -> None:
        own = self.holders.get(move.meant(intent)) if not intent.has("lead") else None
        lead = intent.text("lead") or (own if own in LEADS else None)
        if not intent.has("lead"):
            move.tell(self.part_of(move, move.meant(intent)))
        if lead is None:
            move.say("everyman.no_sheet")
            return
        fields = [intent.text("field")] if intent.has("field") else FIELDS
        if not intent.has("field"):
            move.say("everyman.sheet_of", role=role_name(lead))
        for field in fields:
            move.say("everyman.row", field=field_name(field), values=self.values(lead, field))

    def on_read_job(self, move: Move, intent: Intent) -> None:
        # "Job" is no name for the field, or a dictated "job interview" would go there.
        self.on_read_sheet(move, intent.with_slots(field="occupation"))

    def on_count_dice(self, move: Move, intent: Intent) -> None:
        card = intent.text("relationship")
        if intent.name == "my_dice" or intent.has("player"):
            player = move.meant(intent)
            voiced = [each for each in self.living if self.voice_of(each) == player]
            move.say("everyman.player_dice", player=move.name(player), dice=sum(each.dice for each in voiced))
            return
        banked = [each for each in self.relationships if each.card == card] or [
            e for e in self.living if e.dice
        ]
        for each in banked:
            move.say("everyman.has_dice", card=each.name, dice=0 if each.card in self.dead else each.dice)
        if not banked:
            move.say("everyman.no_banked_dice")

    on_my_dice = on_count_dice

    def on_read_mysteries(self, move: Move, _: Intent) -> None:
        if not self.mysteries:
            move.refuse("everyman.no_mysteries")
        move.say("everyman.mysteries", fields=[field_name(field) for field in self.mysteries])

    def on_read_goals(self, move: Move, _: Intent) -> None:
        move.tell(*(coaching.goals(self) or move.refuse("everyman.no_goals")))

    def on_read_outcomes(self, move: Move, _: Intent) -> None:
        outcomes = (self.conflict and self.conflict.outcomes) or self.last_outcomes
        if not outcomes:
            move.follow_up = Intent("help")  # Then "the options" are those of the open question.
        for number, outcome in enumerate(outcomes, 1):
            move.say("everyman.outcome", number=number, text=outcome)

    def on_describe(self, move: Move, intent: Intent) -> None:
        card = intent.text("card")
        relationship = self.relationship(card)
        if relationship:
            move.say("everyman.related", card=relationship.name, lead=self.title(relationship.lead))
        self.on_who_has(move, intent)
        if relationship and relationship.dice:
            move.say("everyman.has_dice", card=relationship.name, dice=relationship.dice)
        if card in LEADS:
            self.on_read_sheet(move, Intent.of("read_sheet", lead=card))
        elif not relationship:
            move.say("everyman.rule.roles")
        for name in [name for name, its_card in self.characters() if its_card == card][-1:]:
            move.tell(*notes.known_of(move, move.text(name)))
