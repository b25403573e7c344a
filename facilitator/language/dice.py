"""Dice as players say and type them, and as a recogniser spells them; and the one way we say them back.

No dice library reads speech or words a roll. Of those for notation, `d20` cannot take our seeded
generator, and `dice` would add 0.12 s to the first roll.
"""

import re
from functools import lru_cache
from itertools import permutations

from msgspec.structs import replace

from facilitator.engine.story.pools import MOST_SIDES, Dice, Pool
from facilitator.language import words

LONGEST = 400  # characters
SIDES = "(?:4|6|8|10|12|20|100)"
PLURALS = "ones twos threes fours fives sixes sevens eights nines tens elevens twelves"

# Applied in order: first to the text, and then to its words, with numbers as digits.
SIGNS = {
    r"(?<=\d),(?=\d{3}\b)": "",
    r"(?<=\d)'?s\b": "",
    r"(?<=[\df%!hl\s])[-−–]\s*(?=\d+(?!\d*.sided))|\s[-−–]\s|−|(?:(?<=d\d)|(?<=d\d\d))-(?=d\d)": " minus ",
    r"(?<=\d)[-–](?=[hl]\b)": " d",
    r"\+": " plus ",
    r">=|≥": " target ",
    r">": " above ",
    r"(?<=\d),(?= *(\d+|an?) *d)": " and ",
    **{rf"\b{word}\b": f" {number} " for number, word in enumerate(PLURALS.split(), 1)},
    r"\btwenties\b": " 20 ",
}
SPELLINGS = {
    r"\b(um|uh|er|erm|please)\b ": "",
    r"\b(an?|1) (100|1000)\b": r"\2",
    r"\b(\d+|a) [mb]illion\b": "1000000",
    r"\b(dee|de|di|dy|die|d's|ds)(?= (\d|for|fore|ate|sex|sicks))": "d",
    r"\b(a|to|too|two|for|four)d(?:ee|y)?(?= \d)": r"\1 d",
    rf"(?<=\d) (the|[bcegptv]|be|tee)(?= {SIDES}\b)": " d",
    r"\b(to|too|two)(?= (d|fate|fudge)\b)|(?<=plus )(to|too)\b|(?<=minus )(to|too)\b": "2",
    r"\b(for|fore|four)(?= (d|df|fate|fudge)\b)|(?<=\bd )fore?\b|(?<=plus )for\b|(?<=minus )for\b": "4",
    r"\bate\b": "8",
    r"\bwon\b": "1",
    r"\b(deep well|dee?t ?well?|d well)\b": "d 12",
    r"\b(fake|fate) (dice|dies)\b": "fate dice",
    r"\bstop(?= the (lowest|highest))": "drop",
    r"\b(free|tree)(?= d \d)|(?:(?<=plus )|(?<=minus ))(free|tree)\b": "3",
    r"^an? (?=[2-9] d )": "",
    r"(?<=\bd )(sex|sicks)\b": "6",
    r"\b(\d+) sided( die| dice)?|\b(die|dice) with (\d+) sides": r"d \1\4",
    r"\b(d %|d percent|percentiles?|percentage)( die| dice)?": "d 100",
    r"\b(d f|df|(fate|faith|fudge) (die|dice))\b": "d fate",
    r"\b(an? )?(dice )?pool (of )?|\bof (?=d )|(?<=\d) (die|dice)(?= of d | d )": " ",
    r"\b(a )?(pair|couple)( of)?\b": "2",
    r"\b(\d+ |an? )?exploding (d \d+)": r"\1\2 exploding",
    r"(?<!d )\b5 (and|or) 6\b(?! d)": "5 or more",
    r"(?<!d )\b(\d+( or more)?) (are|as|is a) (success(es)?|hits?)$": r"counting \1",
    r"\bcount(ing)? counting\b": "counting",
    r" again$": "",
    r"^exploding (\d+ d \d+)": r"\1 exploding",
    r"^(with |at )?((dis)?advantage) (on |with )?(?=.*\bd )(.*)": r"\5 \2",
    r"^(with |at )?((dis)?advantage)": r"d 20 \2",
    r"(?<!d )\b([2-9]|\d\d+) dice\b": r"\1 d 6",
}
# A recogniser that loses the "d" writes "five d six" as 56. Eighty may be "a d" or "eight d".
LOST_D = {
    rf"^([2-79])0? ?({SIDES})\b": r"\1 d \2",
    rf"^(an?|\d+|to|for) (?:to|two|2|did|deep|deed|day|the|t) ({SIDES})\b": r"\1 d \2",
}

TERM = re.compile(
    r"(?:(?P<sign>plus|and|add|minus|less|subtract|take away) )?"
    r"(?:(?:(?P<count>\d+) |an? |the |another )?d (?P<sides>\d+|fate)(?: die| dice)?|(?P<bonus>\d+)) "
)
LEAD = r"(?:(?:and|but|then|with|at) )*"
ADVANTAGE = re.compile(LEAD + r"(?P<worse>dis ?)?(?:advantage|adv|(?<=dis )|(?<=dis)) ?")
EXPLODING = re.compile(LEAD + r"(?:!|explod(?:ing|es?)(?: dice| (?:on )?(?:an? )?(?P<face>\d+))?) ")
CHOOSING = re.compile(
    LEAD + r"(?:(?P<keep>keep(?:ing)? |tak(?:e|ing) |k ?)|(?:drop(?:ping|ped)?|discard(?:ing)?|minus) |d ?)?"
    r"(?:the )?(?:(?P<before>\d+) )?"
    r"(?:(?P<high>highest|higher|high|best|top|h) |(?P<low>lowest|lower|low|worst|l) )?"
    r"(?:(?P<after>\d+) (?!d ))?(?:die |dice )?"
)
TARGET = re.compile(
    LEAD + r"(?:(?:(?:count(?:ing)?|success(?:es)?|succeed(?:ing|s)?|hit(?:s|ting)?|needing|need|difficulty|"
    r"target(?: number)?|against|the|a|of|on|at|is|are|for|(?P<above>above|over)) )+)(?P<target>\d+) "
    r"(?:(?:or|and) (?:more|higher|better|up|above|over) |plus $)?(?:(?:as|are|for) (?:successes|hits) )?"
)
COUNTING = re.compile(r"count|succe|hits|hitting|need|difficulty|target|above|over")


def _tokens(text: str, typed: bool) -> str:
    text = words.fold(text)
    for pattern, plain in SIGNS.items():
        text = re.sub(pattern, plain, text)
    # A recogniser writes "!" for a raised voice. Signs that we cannot follow stay, and spoil the match.
    found = re.findall(r"[0-9]+|[^\W\d_]+(?:'[a-z]+)?|[%*/<=^×]|\.(?=\d)" + r"|(?<=\d)!" * typed, text)
    said = words.with_digits(" ".join(found))
    for pattern, plain in SPELLINGS.items():
        said = " ".join(re.sub(pattern, plain, said).split())
    return f"{said} "


def _changed(pools: list[Pool], said: str) -> str | None:
    """Applies the words at the start of `said` to the dice before them, and gives the rest."""
    index, pool = -1, pools[-1]
    if match := ADVANTAGE.match(said):
        index = next((n for n, each in enumerate(pools) if each.sides == 20), -1)
        pool = pools[index]
        # "Two d20 with advantage" names the dice in the hand. Any other pool gains one die.
        count = 2 if (pool.count, pool.sides) == (2, 20) else pool.count + 1
        worse = bool(match["worse"])
        changed = replace(pool, count=count, drop_lowest=int(not worse), drop_highest=int(worse))
        if pool.kept != pool.count:
            return None
    elif match := EXPLODING.match(said):
        changed = replace(pool, explodes=True)
        if pool.fate or int(match["face"] or pool.sides) != pool.sides:
            return None
    elif (match := TARGET.match(said)) and COUNTING.search(match[0]):
        changed = replace(pool, target=int(match["target"]) + bool(match["above"]))
        if pool.fate or pool.target or not changed.target:
            return None
    elif (match := CHOOSING.match(said)) and (
        match["keep"] or match["high"] or match["low"] or "drop" in match[0]
    ):
        number = int(match["before"] or match["after"] or 1)
        drops = not match["keep"] and re.search(
            r"\b(d|minus)", match[0].removesuffix("dice ").removesuffix("die ")
        )
        lowest = not match["high"] if drops else not match["low"]
        dropped = number if drops else pool.count - number
        changed = replace(pool, drop_lowest=dropped * lowest, drop_highest=dropped * (not lowest))
        vague = not any(match[part] for part in ("high", "low", "before", "after"))
        if vague or dropped < 0 or pool.kept != pool.count or (match["before"] and match["after"]):
            return None
    else:
        return None
    pools[index] = changed
    return said[match.end() :]


@lru_cache(1024)
def parse(text: str, typed: bool = True) -> Dice | None:
    """None unless every word is understood, so that no part of a roll is ever left out."""
    if len(text) > LONGEST:
        return None
    said, bonus = _tokens(text, typed), 0
    pools: list[Pool] = []
    while said:
        if pools and (rest := _changed(pools, said)) is not None:
            said = rest
            continue
        term = TERM.match(said)
        if not term or bool(term["sign"]) != bool(pools) or (term["bonus"] and term["sign"] in (None, "and")):
            if not (pools and said.startswith(("and plus ", "and add ", "and minus ", "with a plus "))):
                return None
            said = said.removeprefix("and ").removeprefix("with a ")
            continue
        sign = 1 if term["sign"] in (None, "plus", "and", "add") else -1
        if term["bonus"]:
            bonus += sign * int(term["bonus"])
        elif term["sides"] == "fate":
            pools.append(
                Pool(int(term["count"] or (1 if re.search(r"\ban? ", term[0]) else 4)), 3, sign, fate=True)
            )
        else:
            pools.append(Pool(int(term["count"] or 1), int(term["sides"]), sign))
        said = said[term.end() :]
    return Dice(tuple(pools), bonus) if pools else None


def parse_misheard(text: str) -> Dice | None:
    """For what a recogniser wrote after "roll", when that is not dice as it stands."""
    said = words.with_digits(words.spoken(text.replace("+", " plus ").replace("-", " ")))
    mended = (re.sub(pattern, plain, said) for pattern, plain in LOST_D.items() if re.match(pattern, said))
    return parse(next(mended, ""), False) if not re.search(r"\d\s*-\s*\d", text) else None


def _number(number: int) -> str:
    return words.number_words(number) if number < 100 else str(min(number, 10 * MOST_SIDES))


def _in_words(pool: Pool) -> str:
    dropped = pool.drop_lowest + pool.drop_highest
    paired = (pool.count, pool.sides, dropped) == (2, 20, 1)
    count = 1 if paired else pool.count
    die = ("Fate die" if count == 1 else "Fate dice") if pool.fate else f"d{min(pool.sides, 10 * MOST_SIDES)}"
    parts = ["a" if count == 1 else _number(count), die, *["exploding"] * pool.explodes]
    if paired:
        parts.append("with advantage" if pool.drop_lowest else "with disadvantage")
    elif dropped:
        keeps = 0 < pool.kept <= dropped
        end, number = (
            "highest" if keeps == bool(pool.drop_lowest) else "lowest",
            pool.kept if keeps else dropped,
        )
        parts += ["keep the" if keeps else "drop the", end, *[_number(number)] * (number > 1)]
    if pool.target:
        parts.append(f"counting {_number(pool.target)} or more")
    return " ".join(parts)


def describe(dice: Dice) -> str:
    """Words that `parse` reads as the same dice."""
    terms = [(pool.sign, _in_words(pool)) for pool in dice.pools]
    terms += [(dice.bonus, _number(abs(dice.bonus)))] * bool(dice.bonus)
    return " ".join(f"{'plus' if sign > 0 else 'minus'} {said}" for sign, said in terms).removeprefix("plus ")


def usual() -> list[str]:
    """The commonest rolls, as `describe` words them."""
    plain = [Pool(count, sides) for count in range(1, 9) for sides in (4, 6, 8, 10, 12, 20, 100)]
    special = [
        Pool(2, 20, drop_lowest=1),
        Pool(2, 20, drop_highest=1),
        Pool(4, 6, drop_lowest=1),
        Pool(4, 3, fate=True),
    ]
    special += [replace(pool, explodes=True) for pool in plain if pool.count == 1]
    rolls = [Dice((pool,), bonus) for pool in (*plain, *special) for bonus in range(-10, 11)]
    # A listed roll can be heard in a longer one that is not, so the usual ways to go on are listed too.
    rolls += [Dice((replace(pool, explodes=True),)) for pool in plain if pool.count > 1]
    counted = (pool for pool in plain if pool.sides in (6, 10))
    rolls += [Dice((replace(pool, target=n),)) for pool in counted for n in range(4, pool.sides + 1)]
    rolls += [Dice(pair) for pair in permutations((pool for pool in plain if pool.count <= 2), 2)]
    return [*map(describe, rolls)]
