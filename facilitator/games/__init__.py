"""The games, one folder each."""

from facilitator.engine.core.frames import Game
from facilitator.games.affected.rules import Affected
from facilitator.games.everyman.rules import Everyman
from facilitator.games.waiting.rules import Waiting

GAMES: dict[str, type[Game]] = {game.name: game for game in (Waiting, Affected, Everyman)}
