"""How likely each phrase is, given a sound, found without visiting every phrase.

The search follows only the few likeliest beginnings, so its cost hardly grows with the number of
phrases. It adds up every way of writing one ("Roll.", "roll", "Ro-ll!"), and follows free text too,
so that "troll" gets its chance against "roll". Scores are natural logarithms of probabilities.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facilitator.hearing.models.network import Odds, Tree
from facilitator.hearing.models.vocabulary import Vocabulary
from facilitator.hearing.spelling import spellings

MOST_TOKENS = 24
LONGEST_TOKEN = 16  # letters
WITHIN = 7.0  # a beginning this far behind a finished phrase cannot matter
OPEN_WITHIN = 3.5  # the same, among open transcripts

Tokens = tuple[int, ...]


class Lexicon:
    """Phrases in the order of their spellings, which serves as a tree of them at no cost to build."""

    def __init__(self, phrases: Iterable[str], vocabulary: Vocabulary) -> None:
        self.phrases = {spelt: phrase for phrase in phrases for spelt in spellings(phrase)}
        self._vocabulary = vocabulary
        self._sorted = sorted(self.phrases)
        self._onward: dict[str, NDArray[np.intp]] = {}

    def onward(self, spelt: str) -> NDArray[np.intp]:
        """The tokens that keep `spelt` the beginning of some phrase."""
        if spelt not in self._onward:
            tokens = [
                t for piece in self._pieces(spelt, "") for t in self._vocabulary.spelling.get(piece, ())
            ]
            if not tokens:
                return np.zeros(0, np.intp)
            self._onward[spelt] = np.array(tokens, np.intp)
        return self._onward[spelt]

    def _pieces(self, spelt: str, piece: str) -> Iterator[str]:
        so_far = spelt + piece
        index = bisect_left(self._sorted, so_far + "\0")
        while index < len(self._sorted) and self._sorted[index].startswith(so_far):
            letter = self._sorted[index][len(so_far)]
            yield piece + letter
            if len(piece) + 1 < LONGEST_TOKEN:
                yield from self._pieces(spelt, piece + letter)
            index = bisect_left(self._sorted, so_far + chr(ord(letter) + 1))


class _Branch(NamedTuple):
    score: float
    tokens: Tokens
    spelt: str


@dataclass
class Scores:
    phrases: dict[str, float] = field(default_factory=dict)
    rivals: dict[str, float] = field(default_factory=dict)  # free text, as written

    def add(self, phrase: str, score: float) -> None:
        self.phrases[phrase] = float(np.logaddexp(self.phrases.get(phrase, -np.inf), score))


def score_sentences(tree: Tree, lexicon: Lexicon, width: int, free_width: int, floor: float) -> Scores:
    """The phrases as whole utterances, and the likeliest other things that the sound could be."""
    vocabulary, end, scores = tree.network.vocabulary, tree.network.end, Scores()
    beam = [_Branch(_given_speech(tree), (), "")]
    while beam and len(beam[0].tokens) < MOST_TOKENS:
        bound: list[_Branch] = []
        free: list[_Branch] = []
        for branch, odds in zip(beam, tree.odds([branch.tokens for branch in beam]), strict=True):
            if branch.spelt in lexicon.phrases:
                scores.add(lexicon.phrases[branch.spelt], branch.score + float(odds[end]))
            elif branch.spelt:
                scores.rivals[vocabulary.text(branch.tokens)] = branch.score + float(odds[end])
            onward = _onward(branch, lexicon, vocabulary)
            bound += _extend(branch, odds, onward, width, vocabulary)
            others = odds[: len(vocabulary.letters)] > odds.max() - 2 * WITHIN / (1 + len(branch.tokens))
            others[onward] = others[end] = False
            free += _extend(branch, odds, np.flatnonzero(others), free_width, vocabulary)
        best_phrase = max(scores.phrases.values(), default=-np.inf)
        best_rival = max(scores.rivals.values(), default=-np.inf)
        least = max(floor, best_phrase - WITHIN)
        beam = _best(bound, width, least)
        # Six ways of writing "X car" must not crowd out "X card".
        finished = lexicon.phrases.keys() & ({b.spelt for b in bound} - {b.spelt for b in beam})
        beam += _best([branch for branch in bound if branch.spelt in finished], 1, least)
        if beam or best_phrase > floor:
            beam += _best(free, free_width, max(least, best_rival))
    return scores


def score_exactly(tree: Tree, sentences: Sequence[Tokens], after: Tokens = ()) -> list[float]:
    """These very tokens as what comes next, however unlikely, in one pass."""
    tree.odds([after + sentence[:-1] for sentence in sentences])
    steps = (zip(tree.odds([after + s[:n] for n in range(len(s))]), s, strict=True) for s in sentences)
    start = 0.0 if after else _given_speech(tree)
    return [start + sum(float(odds[token]) for odds, token in step) for step in steps]


def likeliest(tree: Tree, most_tokens: int) -> Tokens:
    tokens: Tokens = ()
    while len(tokens) < most_tokens:
        odds = tree.odds([tokens])[0]
        token = next(t for t in _top(odds, 2).tolist() if tokens or t != tree.network.end)
        if token == tree.network.end:
            break
        tokens += (token,)
    return tokens


def likeliest_few(
    tree: Tree, width: int, most_tokens: int, shortfall: Callable[[str], float]
) -> dict[Tokens, float]:
    """A beam search for open transcripts. Of those that differ only in case or marks, the best is kept.

    `shortfall` is what a text loses for being too short for the sound. The scores returned have lost it.
    """
    vocabulary, end = tree.network.vocabulary, tree.network.end
    beam, finished = [_Branch(_given_speech(tree), (), "")], list[_Branch]()
    while beam and len(beam[0].tokens) < most_tokens:
        going: list[_Branch] = []
        for branch, odds in zip(beam, tree.odds([branch.tokens for branch in beam]), strict=True):
            if branch.spelt:
                finished.append(
                    branch._replace(score=branch.score + float(odds[end]) - shortfall(branch.spelt))
                )
            tokens = np.flatnonzero(odds[: len(vocabulary.letters)] > odds.max() - 3 * OPEN_WITHIN)
            tokens = tokens[~np.isin(tokens, [end, *vocabulary.asides])]
            going += _extend(branch, odds, tokens, width, vocabulary)
        least = max((branch.score for branch in going + finished), default=0.0) - OPEN_WITHIN
        beam = _best(_distinct(going), width, least)
    return {branch.tokens: branch.score for branch in _best(_distinct(finished), width, -np.inf)}


def _distinct(branches: list[_Branch]) -> list[_Branch]:
    return list({branch.spelt: branch for branch in sorted(branches)}.values())


def _given_speech(tree: Tree) -> float:
    """Something was said, so a model's urge to write nothing at all is no evidence against any phrase."""
    return -float(np.log1p(1e-6 - np.exp(float(tree.odds([()])[0][tree.network.end]))))


def _onward(branch: _Branch, lexicon: Lexicon, vocabulary: Vocabulary) -> NDArray[np.intp]:
    """Punctuation is allowed too, but never in runs, which would crowd real words out of the beam."""
    tokens = lexicon.onward(branch.spelt)
    if not branch.tokens:
        return np.append(tokens, vocabulary.space)
    if vocabulary.letters[branch.tokens[-1]] and (tokens.size or branch.spelt in lexicon.phrases):
        return np.append(tokens, vocabulary.marks)
    return tokens


def _top(odds: Odds, most: int) -> NDArray[np.intp]:
    best = np.argpartition(-odds, most)[:most] if len(odds) > most else np.arange(len(odds))
    return best[np.argsort(-odds[best])]


def _extend(
    branch: _Branch, odds: Odds, tokens: NDArray[np.intp], most: int, vocabulary: Vocabulary
) -> Iterator[_Branch]:
    for token in tokens[_top(odds[tokens], most)].tolist():
        spelt = branch.spelt + vocabulary.letters[token]
        yield _Branch(branch.score + float(odds[token]), (*branch.tokens, token), spelt)


def _best(branches: list[_Branch], most: int, floor: float) -> list[_Branch]:
    return [branch for branch in sorted(branches, reverse=True)[:most] if branch.score > floor]
