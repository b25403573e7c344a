"""Reading the state. Whatever only asks or describes takes a `View`, and so cannot change anything."""

from typing import TypeVar

from facilitator.engine.core.services import Services
from facilitator.engine.core.state import FrameState, GameState, Play, State
from facilitator.engine.messages import Detail, Message, Value

AnyGame = TypeVar("AnyGame", bound=GameState)


class View:
    def __init__(self, services: Services, state: State) -> None:
        self.services, self.state = services, state
        self.lexicon, self.transient = services.lexicon, state.transient

    @property
    def play(self) -> Play:
        """The game, the seats and the open questions."""
        return self.state.play

    @property
    def seats(self) -> list[int]:
        """The players, clockwise."""
        return self.play.seats

    @property
    def present(self) -> list[int]:
        """The players who are not away, clockwise."""
        return [player for player in self.seats if player not in self.play.away]

    @property
    def top(self) -> FrameState:
        """The frame whose question is open."""
        return (self.transient.held or self.play.stack)[-1]

    def game(self, kind: type[AnyGame]) -> AnyGame:
        """The game in play, which must be of this kind."""
        assert isinstance(self.play.game, kind)
        return self.play.game

    def own(self, key: str, /, **values: Value) -> Message:
        """The current game's message of that name."""
        return self.game(GameState).own(key, **values)

    def name(self, player: int) -> str:
        """What a player is called."""
        return self.play.names[player]

    def names(self, players: list[int]) -> list[str]:
        """What these players are called."""
        return [self.name(player) for player in players]

    def text(self, detail: Detail) -> str:
        """A detail's words, or "" for a blank. To say one, put the detail itself in the message."""
        return self.state.details.get(detail.id, "")

    def clockwise_from(self, player: int) -> list[int]:
        """Those present, starting at that player's seat, or at the first seat if they have left."""
        seat = self.seats.index(player) if player in self.seats else 0
        return [each for each in self.seats[seat:] + self.seats[:seat] if each not in self.play.away]
