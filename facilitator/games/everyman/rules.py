"""Everyman as the engine meets it, and as the table's memory: all that a glance at the cards would tell."""

from collections import Counter
from typing import ClassVar

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.frames import AtSeat, Frame, Names, Page
from facilitator.engine.core.move import Move
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Atom, Detail, Message, message
from facilitator.engine.settings import HIGHEST_TAG_CAP
from facilitator.engine.sounds import Colour
from facilitator.engine.table.preferences import counting
from facilitator.games.everyman.circuit import CallRollOff, Circuit, OpeningScene
from facilitator.games.everyman.conflict import call_off
from facilitator.games.everyman.sheets import BuildSheet
from facilitator.games.everyman.story import (
    CHAOS_GM,
    FIELDS,
    LEADS,
    NORMAL_GM,
    ROLES,
    Story,
    field_name,
    role_name,
)


class Everyman(Story):
    name: ClassVar[str] = "everyman"
    fewest_players: ClassVar[int] = 4
    turn: ClassVar[type[Frame]] = Circuit
    signature: ClassVar[tuple[str, ...]] = (
        "roll",
        "pass_cards",
        "conflict",
        "reveal",
        "spend",
        "change_scene",
    )
    queries: ClassVar[tuple[str, ...]] = (
        "who_has",
        "playing",
        "read_cards",
        "read_sheet",
        "read_job",
        "count_dice",
        "my_dice",
        "read_mysteries",
    )

    def set_up(self, move: Move) -> list[Frame]:
        leads = [frame for lead in LEADS for frame in (CallRollOff(prize=lead), BuildSheet(lead=lead))]
        return [*leads, CallRollOff(prize=NORMAL_GM), CallRollOff(prize=CHAOS_GM), OpeningScene()]

    def details(self) -> list[tuple[str, Detail]]:
        sheets = [
            (f"{lead}.{field}", text)
            for lead in LEADS
            for field in FIELDS
            for text in self.written(lead, field)
        ]
        outcomes = [("outcomes", outcome) for outcome in (self.conflict.outcomes if self.conflict else [])]
        return sheets + outcomes + [("extras", extra) for extra in self.extras.values()]

    def names(self, move: Move) -> Names:
        full = [(name.text, card) for name, card in self.characters()]
        short = {(nickname, card) for text, card in full for nickname in move.lexicon.nicknames(text)[1:]}
        shared = Counter(nickname for nickname, _ in short)
        known = (*full, *sorted(pair for pair in short if shared[pair[0]] == 1))
        return {
            "card": known,
            "character": known,
            "lead": tuple(pair for pair in known if pair[1] in LEADS),
            "relationship": tuple(pair for pair in known if pair[1] not in LEADS),
        }

    def reseated(self, move: Move, before: list[int]) -> None:
        held = dict(self.holders)
        self.deal(move)
        changed = [
            p
            for p in move.seats
            if self.holders.get(p) != held.get(p) or (p not in before and move.play.round)
        ]
        move.tell(*(self.part_of(move, player) for player in changed))

    def restored(self, move: Move) -> None:
        self.entries = [entry for entry in self.entries if entry.detail]
        self.relationships = [each for each in self.relationships if each.name]
        self.deal(move)

    def erased(self, move: Move, labels: set[str]) -> None:
        if "outcomes" in labels:  # A blank must not stay on the ballot.
            call_off(move, "everyman.called_off")

    def status(self, move: Move) -> list[Message]:
        reached = [message("everyman.goal_reached", card=self.title(lead)) for lead in self.goals_reached]
        stance = [message(f"everyman.{self.stance}")] if self.stance else []
        parts = [self.part_of(move, player) for player in move.seats if player in self.holders]
        return [message("everyman.circuit", round=move.play.round), *parts, *reached, *stance]

    def values(self, lead: str, field: str) -> list[Atom]:
        return [*self.written(lead, field), *[message("everyman.a_mystery")] * self.hidden(lead, field)]

    def pages(self, move: Move) -> list[Page]:
        pages = []
        for lead in LEADS[: self.roles_cast]:
            rows = (
                (field_name(field), self.values(lead, field) or [message("everyman.blank")])
                for field in FIELDS
            )
            pages.append(
                Page(
                    role_name(lead), tuple((label, message("everyman.values", values=v)) for label, v in rows)
                )
            )
        middle = [each for each in self.living if self.holder(each.card) is None]
        if middle and self.roles_cast == len(ROLES):
            rows_ = tuple((each.name, message("everyman.dice", dice=each.dice)) for each in middle)
            pages.append(Page(message("everyman.middle"), rows_))
        return pages

    def at_seat(self, move: Move, player: int) -> AtSeat:
        card = self.holders.get(player)
        banked = self.relationship(card or "")
        notes = [message("everyman.dice", dice=banked.dice)] if banked and banked.dice else []
        notes += [message("everyman.is_dead")] if card in self.dead else []
        notes += [message("everyman.extra", extra=self.extras[player])] if player in self.extras else []
        return AtSeat(self.title(card) if card else "", tuple(notes))

    def suspense(self, move: Move) -> tuple[float, Colour]:
        if self.conflict:
            return 0.5 + 0.45 * min(1, len(self.conflict.votes) / len(move.seats)), "driving"
        colours: dict[str | None, Colour] = {NORMAL_GM: "warm", CHAOS_GM: "jagged"}
        card = self.holders.get(move.play.to_speak[0]) if move.play.to_speak else None
        return 0.55 - 0.4 * len(move.play.to_speak) / len(move.seats), colours.get(card, "plain")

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
            move.say(
                "everyman.row",
                field=field_name(field),
                values=self.values(lead, field) or [message("everyman.blank")],
            )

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

    def on_amend(self, move: Move, intent: Intent) -> None:
        """Replaces the latest detail in a field, or fills one that was erased."""
        lead, field = intent.text("lead"), intent.text("field")
        if not self.written(lead, field) and self.hidden(lead, field):
            move.refuse("not_now.reveal")
        if lacks(move, intent, "text", "everyman.amend_to"):
            return
        detail = move.dictated(intent)
        if field == "relationship" and (cards := [each for each in self.relationships if each.lead == lead]):
            self.check_new_character(move, detail, cards[-1].card)
            cards[-1].name = detail
            move.say("everyman.row", field=field_name(field), values=[detail])
            return
        for entry in [entry for entry in self.entries if (entry.lead, entry.field) == (lead, field)][-1:]:
            self.entries.remove(entry)
        self.write(move, lead, field, detail)

    def on_give_extra(self, move: Move, intent: Intent) -> None:
        player = intent.number("player")
        card = self.holders.get(player)
        if not move.play.round or (card and card not in self.dead):
            move.refuse("everyman.not_idle", player=move.name(player))
        if not lacks(move, intent, "text", "everyman.which_extra"):
            self.extras[player] = move.dictated(intent)
            move.tell(self.part_of(move, player))

    def on_tag_cap(self, move: Move, intent: Intent) -> None:
        counting("tag_cap", HIGHEST_TAG_CAP)(move, intent)
        for each in self.relationships:
            each.dice = min(each.dice, move.state.settings.tag_cap)
