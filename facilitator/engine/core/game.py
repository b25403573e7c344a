"""What a game supplies to the engine."""

from collections.abc import Mapping
from typing import ClassVar, cast

from msgspec import Struct

from facilitator.engine.core.command import Command
from facilitator.engine.core.frames import Frame, SlotValues
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import GameState
from facilitator.engine.core.view import View
from facilitator.engine.messages import Atom, Detail, Message
from facilitator.engine.settings import HouseRule
from facilitator.engine.sounds import Colour


class AtSeat(Struct, frozen=True):
    """What lies in front of one player."""

    card: Atom = ""
    notes: tuple[Message, ...] = ()


class Sheet(Struct, frozen=True):
    """A sheet that lies on the table, as labels and their texts."""

    title: Message
    rows: tuple[tuple[Atom, Atom], ...]
    lasting: bool = True  # it belongs in the story sheet, as a character does and a vote does not


class Game(GameState):
    """A game's rules and its state. Its `on_` methods are commands that work throughout play.

    It is saved under an id that never changes: `tag="name"`.
    """

    fewest_players: ClassVar[int] = 1
    checks_in_by_clock: ClassVar[bool] = False  # its turn's `on_time` calls `check_ins.by_the_clock`
    turn: ClassVar[type[Frame]]  # the question of ordinary play
    commands: ClassVar[Mapping[str, Command]] = {}  # those of its commands that are not ORDINARY
    house_rules: ClassVar[Mapping[str, HouseRule]] = {}  # by their names in settings.yaml

    @property
    def launch_name(self) -> str:
        """What follows `facilitator play`."""
        return self.name

    def pitch(self, view: View) -> Message:
        """What the menu tells of it."""
        return self.own("pitch")

    def load(self, move: Move) -> None:
        """It has been chosen, and nothing has been said of it yet. It may refuse."""

    def set_up(self, move: Move) -> list[Frame]:
        """All that follows the safety talk, in order, down to the first round."""
        raise NotImplementedError

    def status(self, view: View) -> list[Message]:
        """Where play stands, for "status" and for a resumed game."""
        raise NotImplementedError

    def details(self) -> list[tuple[str, Detail]]:
        """Each piece of story that it holds, under the name by which the table can erase it."""
        raise NotImplementedError

    def sheets(self, view: View) -> list[Sheet]:
        """What the page shows besides the seats."""
        raise NotImplementedError

    def premise(self, view: View) -> list[Message]:
        """How "the story so far" begins."""
        return []

    def setting(self) -> tuple[Detail, ...]:
        """The details that choose the ambience. The last has most say."""
        return ()

    def bed(self, view: View) -> str:
        """Its own ambience, if `setting` is not to choose one."""
        return ""

    def has_turns(self) -> bool:
        """Whether there is a start of the turn for a rewind to go back to."""
        return True

    def at_seat(self, view: View, player: int) -> AtSeat:
        """What the page shows beside a player's name."""
        return AtSeat()

    def names(self, view: View) -> SlotValues:
        """The words that can fill the slots of its sentences now, such as its characters' names."""
        return {}

    def suspense(self, view: View) -> tuple[float, Colour]:
        """The ambience's tension, from 0 to 1, and its colour."""
        return 0.0, "plain"

    def needs_extra_care(self) -> bool:
        """Whether check-ins should come twice as often."""
        return False

    def take_die(self, sides: int) -> bool:
        """Answers its question about the die in advance, and tells whether it has one."""
        return False

    def habits(self) -> dict[str, int]:
        """This table's answers at set-up, which it need not give again next time."""
        return {}

    def as_last_time(self, move: Move, habits: Mapping[str, int]) -> None:
        """A returning table wants the same again: takes its habits, and drops the questions they answer."""

    def reseated(self, move: Move, before: list[int]) -> None:
        """Somebody joined, left or moved. `before` is the seats as they were."""

    def restored(self, move: Move) -> None:
        """Play went back in time, or a detail was blanked."""

    def erased(self, move: Move, labels: set[str]) -> None:
        """The table erased these of its `details`; asks for any that play needs."""

    def house_rule(self, view: View, name: str) -> int:
        """The value of one of its `house_rules` at this table."""
        return view.state.settings.house_rules.get(name, self.house_rules[name].default)


def game_of(view: View) -> Game | None:
    return cast(Game | None, view.play.game)


def games_of(view: View) -> Mapping[str, Game]:
    return cast(Mapping[str, Game], view.services.games)
