"""The games, one folder each."""

from facilitator.engine.core.game import Game
from facilitator.games.affected.rules import Affected
from facilitator.games.any.rules import AnyGame
from facilitator.games.everyman.rules import Everyman
from facilitator.games.waiting.rules import Waiting

GAMES: dict[str, Game] = {game.launch_name: game for game in (Waiting(), Affected(), Everyman(), AnyGame())}
