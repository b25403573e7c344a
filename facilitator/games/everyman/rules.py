"""Everyman as the engine meets it, and the changes that a table may make in mid-game."""

from collections import Counter
from collections.abc import Mapping

from facilitator.engine.core.asides import lacks, lacks_choice
from facilitator.engine.core.command import AMENDMENT, GRAVE, QUERY, SIGNATURE
from facilitator.engine.core.frames import Frame, SlotValues, handled_by
from facilitator.engine.core.game import AtSeat, Sheet
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message, message
from facilitator.engine.settings import HouseRule
from facilitator.engine.sounds import Colour
from facilitator.games.everyman import board, coaching
from facilitator.games.everyman.circuit import CallRollOff, Circuit, OpeningScene, roles
from facilitator.games.everyman.conflict import ballot, call_off
from facilitator.games.everyman.queries import Queries
from facilitator.games.everyman.sheets import BuildSheet
from facilitator.games.everyman.story import CHAOS_GM, FIELDS, LEADS, NORMAL_GM, field_name

NO_CAP = 0


class Everyman(Queries, tag="everyman"):
    name = "everyman"
    fewest_players = 4
    turn = Circuit
    commands = {
        **dict.fromkeys(("roll", "pass_cards", "conflict", "reveal", "spend", "change_scene"), SIGNATURE),
        **dict.fromkeys(handled_by(Queries), QUERY),
        **dict.fromkeys(("amend", "add_detail"), AMENDMENT),
        # Each is an ordinary sentence of narration too.
        **dict.fromkeys(("died", "all_dead", "goal_reached"), GRAVE),
    }
    house_rules = {"tag_cap": HouseRule(default=3, least=NO_CAP, most=20)}

    def set_up(self, move: Move) -> list[Frame]:
        leads = [frame for lead in LEADS for frame in (CallRollOff(prize=lead), BuildSheet(lead=lead))]
        return [*leads, CallRollOff(prize=NORMAL_GM), CallRollOff(prize=CHAOS_GM), OpeningScene()]

    def as_last_time(self, move: Move, habits: Mapping[str, int]) -> None:
        for frame in move.play.stack:
            if isinstance(frame, BuildSheet) and frame.lead == LEADS[0]:
                frame.in_a_hurry = True

    def details(self) -> list[tuple[str, Detail]]:
        sheets = [
            (f"{lead}.{field}", text)
            for lead in LEADS
            for field in FIELDS
            for text in self.written(lead, field)
        ]
        outcomes = [("outcomes", outcome) for outcome in (self.conflict.outcomes if self.conflict else [])]
        return sheets + outcomes + [("extras", extra) for extra in self.extras.values()]

    def names(self, view: View) -> SlotValues:
        full = [(view.text(name), card) for name, card in self.characters()]
        short = {(nickname, card) for text, card in full for nickname in view.lexicon.nicknames(text)[1:]}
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
        self.dead = [card for card in self.dead if card in LEADS or self.relationship(card)]
        self.last_outcomes = self.last_outcomes if all(self.last_outcomes) else []
        self.deal(move)

    def erased(self, move: Move, labels: set[str]) -> None:
        if "outcomes" in labels:  # A blank must not stay on the ballot.
            call_off(move, "everyman.called_off")

    def status(self, view: View) -> list[Message]:
        reached = [message("everyman.goal_reached", card=self.title(lead)) for lead in self.goals_reached]
        stance = [message(f"everyman.{self.stance}")] if self.stance else []
        circuit = message("everyman.circuit", round=view.play.round)
        return [circuit, *roles(view, view.seats), *coaching.goals(self), *reached, *stance]

    def premise(self, view: View) -> list[Message]:
        leads = [lead for lead in LEADS if not self.blank_fields(lead)]
        return [
            message(
                "everyman.in_brief",
                card=self.title(lead),
                occupation=self.values(lead, "occupation"),
                goals=self.values(lead, "goal"),
            )
            for lead in leads
        ]

    def setting(self) -> tuple[Detail, ...]:
        return tuple(self.written(LEADS[0], "occupation"))

    def sheets(self, view: View) -> list[Sheet]:
        return board.sheets(view)

    def at_seat(self, view: View, player: int) -> AtSeat:
        card = self.holders.get(player)
        banked = self.relationship(card or "")
        notes = [message("everyman.dice", dice=banked.dice)] if banked and banked.dice else []
        notes += [message("everyman.is_dead")] if card in self.dead else []
        notes += [message("everyman.extra", extra=self.extras[player])] if player in self.extras else []
        return AtSeat(self.title(card) if card else "", tuple(notes))

    def suspense(self, view: View) -> tuple[float, Colour]:
        if self.conflict:
            return 0.5 + 0.45 * min(1, len(self.conflict.votes) / len(view.seats)), "driving"
        colours: dict[str | None, Colour] = {NORMAL_GM: "warm", CHAOS_GM: "jagged"}
        card = self.holders.get(view.play.to_speak[0]) if view.play.to_speak else None
        return 0.55 - 0.4 * len(view.play.to_speak) / len(view.seats), colours.get(card, "plain")

    def on_amend(self, move: Move, intent: Intent) -> None:
        """Replaces a detail in a field, or fills one that was erased."""
        lead, field = intent.text("lead"), intent.text("field")
        written = self.written(lead, field)
        if not written and self.hidden(lead, field):
            move.refuse("not_now.reveal")
        if len(written) > 1:
            prompt = message("everyman.amend_which", field=field_name(field), entries=ballot(written))
            choices: dict[int | str, str] = {n: move.text(each) for n, each in enumerate(written)}
            if lacks_choice(move, intent, "entry", prompt, choices):
                return
        if lacks(move, intent, "text", "everyman.amend_to"):
            return
        detail, index = move.dictated(intent), intent.number("entry") if intent.has("entry") else 0
        if index >= len(written):
            self.write(move, lead, field, detail)
            return
        if field == "relationship":
            card = [each for each in self.relationships if each.lead == lead][index]
            self.check_new_character(move, detail, card.card)
            card.name = detail
        else:
            if field == "name":
                self.check_new_character(move, detail, lead)
            [entry for entry in self.entries if (entry.lead, entry.field) == (lead, field)][
                index
            ].detail = detail
        move.say("everyman.row", field=field_name(field), values=[detail])

    def on_add_detail(self, move: Move, intent: Intent) -> None:
        field = field_name(intent.text("field"))
        if lacks_choice(
            move, intent, "lead", message("everyman.add_whose", field=field), dict.fromkeys(LEADS, "")
        ):
            return
        if not lacks(move, intent, "text", "everyman.add_what", field=field):
            held = dict(self.holders)
            self.write(move, intent.text("lead"), intent.text("field"), move.dictated(intent))
            move.tell(*(self.part_of(move, p) for p in move.seats if self.holders.get(p) != held.get(p)))

    def on_give_extra(self, move: Move, intent: Intent) -> None:
        player = intent.number("player")
        card = self.holders.get(player)
        if not move.play.round or (card and card not in self.dead):
            move.refuse("everyman.not_idle", player=move.name(player))
        if not lacks(move, intent, "text", "everyman.which_extra"):
            self.extras[player] = move.dictated(intent)
            move.tell(self.part_of(move, player))

    def on_tag_cap(self, move: Move, intent: Intent) -> None:
        cap, most = (
            intent.number("count") if intent.has("count") else NO_CAP,
            self.house_rules["tag_cap"].most,
        )
        if intent.has("count") and not 1 <= cap <= most:
            move.refuse("settings.out_of_range", most=most)
        move.prefer(house_rules={**move.state.settings.house_rules, "tag_cap": cap})
        move.say("settings.tag_cap" if cap else "everyman.no_cap", value=cap)
        for each in self.relationships:
            each.dice = min(each.dice, cap or each.dice)

    on_lift_cap = on_tag_cap
