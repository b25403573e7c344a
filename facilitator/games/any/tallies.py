"""What the table asks to have counted or remembered: counters, clocks and named rolls."""

from msgspec import Struct

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.command import QUERY
from facilitator.engine.core.frames import SlotValues
from facilitator.engine.core.game import AtSeat, Game, Sheet
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Atom, Detail, Message, message
from facilitator.engine.story import free_rolls

MOST_ENTRIES = 150
LONGEST_NAME = 40
LARGEST_COUNT = 999_999_999
USUAL_SEGMENTS, MOST_SEGMENTS = 4, 100
NAMING_SLOTS = ("text", "counter", "burden", "clock", "named", "usual")
HEALTH = "hit points"  # what damage and healing change


class Entry(Struct, omit_defaults=True):
    kind: str  # "counter", "clock" or "roll"
    name: Detail
    player: int | None = None  # or else it is the table's
    value: int = 0
    segments: int = 0
    dice: str = ""

    def label(self, view: View) -> Atom:
        if self.player is None:
            return message("any.clock_name", name=self.name) if self.kind == "clock" else self.name
        return message("any.owned", player=view.name(self.player), name=self.name)

    def reading(self) -> Atom:
        if self.kind == "clock":
            return message("any.filled", value=self.value, most=self.segments)
        return self.dice or (message("free.minus", number=-self.value) if self.value < 0 else self.value)

    def told(self, view: View) -> Message:
        return message("any.entry", name=self.label(view), value=self.reading())


def _owner(intent: Intent) -> int | None:
    return intent.number("player") if intent.has("player") else None


class Tallies(Game):
    commands = dict.fromkeys(("read_counter", "read_counters", "read_named_rolls"), QUERY)
    entries: list[Entry] = []

    def listed(self, view: View, *kinds: str) -> list[Entry]:
        """Those of a player who has left are kept out of sight."""
        return [each for each in self.entries if each.kind in kinds and each.player in (None, *view.seats)]

    def entry_names(self, view: View) -> SlotValues:
        """An intent holds the name's id and not its words, so that the undo history keeps no story."""
        slots = {"counter": "counter", "clock": "clock", "named": "roll"}
        return {
            slot: tuple(
                dict.fromkeys((view.text(each.name), each.name.id) for each in self.listed(view, kind))
            )
            for slot, kind in slots.items()
        }

    def details(self) -> list[tuple[str, Detail]]:
        return [("named_rolls" if each.kind == "roll" else "counters", each.name) for each in self.entries]

    def restored(self, move: Move) -> None:
        self.entries = [each for each in self.entries if each.name]

    def sheets(self, view: View) -> list[Sheet]:
        kinds = {"any.counters": ("counter", "clock"), "any.named_rolls": ("roll",)}
        rows = {key: [(e.label(view), e.reading()) for e in self.listed(view, *kinds[key])] for key in kinds}
        return [Sheet(message(title), tuple(rows[title])) for title in rows if rows[title]]

    def at_seat(self, view: View, player: int) -> AtSeat:
        own = (each for each in self.listed(view, "counter") if each.player == player)
        return AtSeat(notes=tuple(message("any.note", name=e.name, value=e.reading()) for e in own))

    def _name(self, move: Move, intent: Intent) -> str:
        given = next((value for slot, value in intent.slots if slot in NAMING_SLOTS), HEALTH)
        name = move.text(Detail(given)) if isinstance(given, int) else given
        if len(name) > LONGEST_NAME:
            move.refuse("table.name_too_long", most=LONGEST_NAME)
        return name if any(map(str.isalnum, name)) else move.refuse("table.not_a_name")

    def _called(self, move: Move, intent: Intent, *kinds: str) -> list[Entry]:
        name = self._name(move, intent)
        return [each for each in self.listed(move, *kinds) if move.lexicon.same(move.text(each.name), name)]

    def _entry(self, move: Move, intent: Intent, kind: str) -> Entry:
        """The one that is named, which is made if it is new."""
        player = _owner(intent)
        if known := [each for each in self._called(move, intent, kind) if each.player == player]:
            return known[0]
        if len(self.entries) >= MOST_ENTRIES:
            move.refuse("any.full", most=MOST_ENTRIES)
        segments = USUAL_SEGMENTS * (kind == "clock")
        self.entries.append(Entry(kind, move.detail(self._name(move, intent)), player, segments=segments))
        return self.entries[-1]

    def _lacks_owner(self, move: Move, intent: Intent, kind: str) -> bool:
        """Voices cannot be told apart, so it asks whose, if only players have one of that name."""
        owners = {each.player for each in self._called(move, intent, kind)}
        return bool(owners) and None not in owners and lacks(move, intent, "player", "any.whose")

    def _count(self, move: Move, entry: Entry, value: int, key: str = "any.entry", amount: int = 0) -> None:
        if abs(value) > LARGEST_COUNT:
            move.refuse("settings.at_limit")
        entry.value = value
        move.say(key, name=entry.label(move), value=entry.reading(), count=amount)
        player = None if entry.player is None else move.name(entry.player)
        move.emit(entry.kind, name=move.text(entry.name), player=player, value=value)

    def on_set_counter(self, move: Move, intent: Intent) -> None:
        if not self._lacks_owner(move, intent, "counter"):
            self._count(move, self._entry(move, intent, "counter"), intent.number("amount"))

    def on_new_counter(self, move: Move, intent: Intent) -> None:
        if not lacks(move, intent, "text", "any.ask_counter"):
            entry = self._entry(move, intent, "counter")
            self._count(move, entry, entry.value)

    def on_gain(self, move: Move, intent: Intent) -> None:
        if self._lacks_owner(move, intent, "counter"):
            return
        known, amount = len(self.entries), intent.number("amount")
        entry = self._entry(move, intent, "counter")
        change = amount if intent.name == "gain" else -amount
        self._count(move, entry, entry.value + change, f"any.{intent.name}", amount)
        if len(self.entries) > known:
            move.teach("any.began_at_zero")

    on_lose = on_gain

    def on_new_clock(self, move: Move, intent: Intent) -> None:
        if lacks(move, intent, "text", "any.ask_clock"):
            return
        clock = self._entry(move, intent, "clock")
        clock.segments = intent.number("amount") if intent.has("amount") else clock.segments
        if not 1 <= clock.segments <= MOST_SEGMENTS:
            move.refuse("settings.out_of_range", most=MOST_SEGMENTS)
        self._count(move, clock, min(clock.value, clock.segments))

    def _clock(self, move: Move, intent: Intent) -> Entry:
        if intent.has("text") or intent.has("clock"):
            return self._entry(move, intent, "clock")
        clocks = self.listed(move, "clock")
        return clocks[0] if len(clocks) == 1 else move.refuse("any.which_clock")

    def on_tick(self, move: Move, intent: Intent) -> None:
        clock, ticks = self._clock(move, intent), intent.number("amount") if intent.has("amount") else 1
        value = {"tick": clock.value + ticks, "untick": clock.value - ticks, "reset_clock": 0}[intent.name]
        self._count(move, clock, min(max(0, value), clock.segments))
        if clock.value == clock.segments:
            move.sound("arrival")
            move.say("any.clock_full")

    on_untick = on_reset_clock = on_tick

    def on_read_counter(self, move: Move, intent: Intent) -> None:
        found = [
            e for e in self._called(move, intent, "counter", "clock") if _owner(intent) in (None, e.player)
        ]
        move.tell(*(each.told(move) for each in found or move.refuse("any.no_such_counter")))

    def on_read_counters(self, move: Move, intent: Intent) -> None:
        found = [
            each for each in self.listed(move, "counter", "clock") if _owner(intent) in (None, each.player)
        ]
        move.tell(*(each.told(move) for each in found or move.refuse("any.no_counters")))

    def on_remove_entry(self, move: Move, intent: Intent) -> None:
        kind = "roll" if intent.has("named") else "clock" if intent.has("clock") else "counter"
        if not self._lacks_owner(move, intent, kind):
            found = [each for each in self._called(move, intent, kind) if each.player == _owner(intent)]
            self.entries.remove(found[0] if found else move.refuse("any.no_such_counter"))
            move.say("any.removed", name=found[0].label(move))

    def on_name_roll(self, move: Move, intent: Intent) -> None:
        free_rolls.checked_dice(move, intent.text("pool"))
        entry = self._entry(move, intent, "roll")
        before, entry.dice = entry.dice, intent.text("pool")
        move.tell(entry.told(move))
        if before not in ("", entry.dice):
            move.say("any.roll_replaced", roll=before)
        if entry.player is None and len(move.seats) > 1:
            move.teach("any.one_each", player=move.name(move.seats[0]), name=entry.name)

    def on_roll_named(self, move: Move, intent: Intent) -> None:
        found = {each.player: each for each in self._called(move, intent, "roll")}
        player = _owner(intent)
        if player is None and None not in found:
            player = next((each for each in move.play.to_speak if each in found), None)
            player = next(iter(found)) if len(found) == 1 else player
            if player is None and self._lacks_owner(move, intent, "roll"):
                return
        entry = found.get(player) or found.get(None) or move.refuse("any.no_such_roll")
        dice = free_rolls.checked_dice(move, f"{entry.dice} {intent.text('change')}")
        free_rolls.roll(move, move.lexicon.dice_in_words(dice), player, entry.name)

    def on_read_named_rolls(self, move: Move, _: Intent) -> None:
        move.tell(*(each.told(move) for each in self.listed(move, "roll") or move.refuse("any.no_such_roll")))
