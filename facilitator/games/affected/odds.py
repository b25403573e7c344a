"""How long a game lasts at a table of a given size."""

from functools import cache
from random import Random
from statistics import mean

LADDER = (100, 20, 12, 10, 8, 6, 4, 2)
GAMES_SIMULATED = 150


def smaller(sides: int) -> int:
    return LADDER[min(LADDER.index(sides) + 1, len(LADDER) - 1)]


def rounds_to_first(players: int, sides: int) -> float:
    return 1 / (1 - (1 - 1 / sides) ** players)


def _rounds_to_spread(players: int, sides: int, random: Random) -> int:
    """From the first to fall until the last, if each of the affected touches one other player a round."""
    dice, marked, rounds = dict.fromkeys(range(1, players), sides), set[int](), 0
    while dice:
        rounds += 1
        fallen = (player for player in range(players) if player not in dice)
        marked.update([(player + random.randrange(1, players)) % players for player in fallen])
        dice = {player: smaller(die) if player in marked else die for player, die in dice.items()}
        dice = {player: die for player, die in dice.items() if random.random() * die >= 1}
    return rounds


@cache
def rounds_in_all(players: int, sides: int, head_start: bool = False) -> int:
    random = Random(0)
    spread = mean(_rounds_to_spread(players, sides, random) for _ in range(GAMES_SIMULATED))
    return round(spread + (0 if head_start else rounds_to_first(players, sides)))
