"""Any handful of dice that a player can name, and what it comes to."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

MOST_DICE, MOST_SIDES, LARGEST_BONUS = 200, 10_000, 10_000
D66 = 66  # Games mean by it a d6 for the tens and a d6 for the units.


class Pool(Struct, frozen=True):
    """Dice of one kind."""

    count: int
    sides: int
    sign: int = 1
    fate: bool = False  # its three sides count minus one, nothing and plus one
    explodes: bool = False  # a top face rolls again, and adds to its die
    drop_lowest: int = 0
    drop_highest: int = 0
    target: int = 0  # if given, a die counts one for reaching it

    @property
    def kept(self) -> int:
        return self.count - self.drop_lowest - self.drop_highest

    def throw(self, random: Random) -> list[list[int]]:
        """The faces that each die showed: more than one if it exploded."""

        def face() -> int:
            if self.sides == D66:
                return 10 * random.randint(1, 6) + random.randint(1, 6)
            return random.randint(1, self.sides)

        dice = [[face()] for _ in range(self.count)]
        for faces in dice:
            while self.explodes and faces[-1] == self.sides:
                faces.append(face())
        return dice

    def worth(self, faces: Sequence[int]) -> int:
        return sum(faces) - 2 * self.fate

    def split(self, dice: Sequence[Sequence[int]]) -> tuple[list[Sequence[int]], list[Sequence[int]]]:
        """The dice that count, and those that are dropped, each in the order thrown."""
        ranked = sorted(range(self.count), key=lambda index: self.worth(dice[index]))
        kept = set(ranked[self.drop_lowest : self.count - self.drop_highest])
        return [d for n, d in enumerate(dice) if n in kept], [d for n, d in enumerate(dice) if n not in kept]

    def total(self, dice: Sequence[Sequence[int]]) -> int:
        kept, _ = self.split(dice)
        if self.target and self.explodes and self.target <= self.sides:  # Each new roll may succeed too.
            return self.sign * sum(face >= self.target for faces in kept for face in faces)
        return self.sign * sum(
            worth >= self.target if self.target else worth for worth in map(self.worth, kept)
        )


class Dice(Struct, frozen=True):
    pools: tuple[Pool, ...]
    bonus: int = 0

    @property
    def is_too_large(self) -> bool:
        return (
            sum(pool.count for pool in self.pools) > MOST_DICE
            or max(pool.sides for pool in self.pools) > MOST_SIDES
            or abs(self.bonus) > LARGEST_BONUS
        )

    @property
    def is_possible(self) -> bool:
        return all(pool.sides > 1 and pool.kept > 0 for pool in self.pools)

    @property
    def is_plain(self) -> bool:
        """Dice of one kind, added up."""
        return self.pools == (Pool(self.pools[0].count, self.pools[0].sides),)
