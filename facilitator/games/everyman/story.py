"""What lies on the table in Everyman: two sheets, the tent cards, and who holds which."""

from typing import Literal, get_args

from msgspec import Struct

from facilitator.engine.core.game import Game
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.messages import Atom, Detail, Message, message

PROTAGONIST, WILD_CARD, NORMAL_GM, CHAOS_GM = ROLES = ("protagonist", "wild_card", "normal_gm", "chaos_gm")
LEADS = ROLES[:2]
FIELDS = ("name", "occupation", "possession", "relationship", "past", "upcoming", "goal")
MOST_DETAILS = 30  # on one sheet
MOST_RELATIONSHIPS = 16

Stance = Literal["confrontational", "cooperative"]
STANCES: tuple[Stance, ...] = get_args(Stance)


class Entry(Struct, array_like=True):
    lead: str
    field: str
    detail: Detail


class Relationship(Struct, omit_defaults=True):
    card: str
    lead: str
    name: Detail
    dice: int = 0
    appeared: bool = False  # in this circuit


class Conflict(Struct):
    outcomes: list[Detail] = []
    votes: dict[int, int] = {}  # each player's outcome, counted from 1; 0 abstains
    extra_dice: list[int] = []  # the player who throws each


class Story(Game):
    entries: list[Entry] = []
    relationships: list[Relationship] = []
    cards_made: int = 0
    mysteries: list[str] = []  # a field of the Wild Card's for each d6
    made_mystery: list[int] = []
    holders: dict[int, str] = {}
    roles_cast: int = 0
    extras: dict[int, Detail] = {}
    dead: list[str] = []
    goals_reached: list[str] = []
    stance: Stance | None = None
    revealed_in: int = 0  # a circuit
    new_scene: bool = False  # until a GM has set it
    conflict: Conflict | None = None
    last_outcomes: list[Detail] = []  # of the latest conflict to be settled
    last_used: dict[str, int] = {}  # the circuit in which each tool was last used, or the table was nudged

    @property
    def living(self) -> list[Relationship]:
        return [each for each in self.relationships if each.card not in self.dead]

    def relationship(self, card: str) -> Relationship | None:
        return next((each for each in self.relationships if each.card == card), None)

    def written(self, lead: str, field: str) -> list[Detail]:
        if field == "relationship":
            return [each.name for each in self.relationships if each.lead == lead]
        return [entry.detail for entry in self.entries if (entry.lead, entry.field) == (lead, field)]

    def hidden(self, lead: str, field: str) -> int:
        return self.mysteries.count(field) if lead == WILD_CARD else 0

    def values(self, lead: str, field: str) -> list[Atom]:
        """What a field shows."""
        shown: list[Atom] = [
            *self.written(lead, field),
            *[message("everyman.a_mystery")] * self.hidden(lead, field),
        ]
        return shown or [message("everyman.blank")]

    def blank_fields(self, lead: str) -> list[str]:
        return [field for field in FIELDS if not self.written(lead, field) and not self.hidden(lead, field)]

    def write(self, move: Move, lead: str, field: str, detail: Detail) -> None:
        """Puts a detail on a sheet and reads it back."""
        if sum(len(self.written(lead, each)) for each in FIELDS) >= MOST_DETAILS + len(FIELDS) * self.is_due(
            lead, field
        ):
            move.refuse("everyman.sheet_full", most=MOST_DETAILS)
        move.tell(message("everyman.row", field=field_name(field), values=[detail]))
        if field in ("name", "relationship"):
            self.check_new_character(move, detail, lead if field == "name" else "")
        if field != "relationship":
            self.entries.append(Entry(lead, field, detail))
            return
        if len(self.relationships) >= MOST_RELATIONSHIPS and not self.is_due(lead, field):
            move.refuse("everyman.cards_full", most=MOST_RELATIONSHIPS)
        self.cards_made += 1
        self.relationships.append(Relationship(f"relationship_{self.cards_made}", lead, detail))
        self.deal(move)

    def is_due(self, lead: str, field: str) -> bool:
        """A limit must not keep a sheet from being finished, or a mystery from being revealed."""
        return not self.written(lead, field) or bool(self.hidden(lead, field))

    def characters(self) -> list[tuple[Detail, str]]:
        """Every name that a character goes by, with their card."""
        leads = [(name, lead) for lead in LEADS for name in self.written(lead, "name")]
        return leads + [(each.name, each.card) for each in self.relationships]

    def check_new_character(self, move: Move, name: Detail, card: str) -> None:
        text, others = move.text(name), [other for other, its_card in self.characters() if its_card != card]
        if any(move.lexicon.same(text, move.text(other)) for other in others):
            move.refuse("everyman.duplicate", name=name)
        if alike := next(
            (other for other in others if move.lexicon.sound_alike(text, move.text(other))), None
        ):
            move.say("table.sound_alike", name=name, other=alike)

    def title(self, card: str) -> Atom:
        """What the tent card says."""
        if relationship := self.relationship(card):
            return relationship.name
        names = self.written(card, "name")
        return (
            message("everyman.named_lead", name=names[-1], role=role_name(card)) if names else role_name(card)
        )

    def short_title(self, card: str) -> Atom:
        relationship = self.relationship(card)
        return relationship.name if relationship else role_name(card)

    def holder(self, card: str) -> int | None:
        return next((player for player, held in self.holders.items() if held == card), None)

    def voice_of(self, relationship: Relationship) -> int | None:
        """Its holder. A card in the middle is voiced by the GM who does not run that character's life."""
        holder = self.holder(relationship.card)
        return (
            self.holder(CHAOS_GM if relationship.lead == PROTAGONIST else NORMAL_GM)
            if holder is None
            else holder
        )

    def cards(self, view: View) -> list[str | None]:
        return [self.holders.get(player) for player in view.seats]

    def deal(self, move: Move) -> None:
        """Leaves every card where it is if it can, fills the main roles, and then the spare seats."""
        cast = ROLES[: self.roles_cast]
        in_play = [*cast, *(each.card for each in self.living if cast == ROLES)]
        self.holders = {p: card for p, card in self.holders.items() if p in move.seats and card in in_play}
        for card in in_play:
            outranked = (None, *(other for other in in_play if card in ROLES and other not in ROLES))
            free = [p for wanted in outranked for p in move.seats if self.holders.get(p) == wanted]
            if free and self.holder(card) is None:
                self.holders[free[0]] = card
        self.extras = {
            player: extra for player, extra in self.extras.items() if player in move.seats and extra
        }
        if cast == ROLES:
            move.emit("cards_dealt", cards=self.cards(move))

    def part_of(self, view: View, player: int) -> Message:
        card, name = self.holders.get(player), view.name(player)
        if player in self.extras:
            return message("everyman.plays_extra", player=name, extra=self.extras[player])
        if card is None:
            return message("everyman.has_no_card", player=name)
        key = "everyman.holds_dead" if card in self.dead else "everyman.holds"
        return message(key, player=name, card=self.title(card))


def role_name(role: str) -> Message:
    return message(f"everyman.role.{role}")


def field_name(field: str) -> Message:
    return message(f"everyman.field.{field}")
