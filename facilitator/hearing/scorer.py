"""One model's opinion of phrases in a sound. Scores are natural logarithms of probabilities."""

from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

import numpy as np

from facilitator.audio.samples import HEARING_RATE
from facilitator.hearing.models.network import Network, Tensors, Tree, levelled
from facilitator.hearing.search import Lexicon, Tokens, score_exactly
from facilitator.language.words import with_digits


class Scorer:
    def __init__(self, network: Network) -> None:
        self.listen = network.listen
        self.vocabulary = network.vocabulary
        self._network = network
        self._lexicon = lru_cache(4)(lambda phrases: Lexicon(phrases, network.vocabulary))
        self._writings = lru_cache(2048)(self._write)
        self.prior = lru_cache(2048)(self._prior)

    def lexicon(self, phrases: Iterable[str]) -> Lexicon:
        return self._lexicon(tuple(phrases))

    def as_beginning(self, tree: Tree, phrases: Collection[str], after: Tokens = ()) -> dict[str, float]:
        """Each phrase as the next words, whatever follows it."""
        written = self._score(tree, phrases, after)
        return {phrase: float(np.logaddexp.reduce(list(written[phrase].values()))) for phrase in phrases}

    def as_whole(self, tree: Tree, phrases: Collection[str]) -> dict[str, float]:
        """Each phrase as all that was said. Its likeliest writing tells how well it would end there."""
        written = self._score(tree, phrases, ())
        best = [max(ways, key=ways.__getitem__) for ways in written.values()]
        marks, end = self.vocabulary.marks, self._network.end
        bare = tree.odds(best)
        closing = [max(marks, key=odds.__getitem__) for odds in bare]
        closed = tree.odds([(*tokens, mark) for tokens, mark in zip(best, closing, strict=True)])
        ends = (
            np.logaddexp(b[end], b[mark] + c[end]) for b, mark, c in zip(bare, closing, closed, strict=True)
        )
        return {
            phrase: float(np.logaddexp.reduce(list(ways.values())) + ending)
            for (phrase, ways), ending in zip(written.items(), ends, strict=True)
        }

    def chance_of_no_words(self, tree: Tree) -> float:
        return float(np.exp(tree.odds([()])[0][[*self.vocabulary.asides, self._network.end]]).sum())

    def _score(self, tree: Tree, phrases: Collection[str], after: Tokens) -> dict[str, dict[Tokens, float]]:
        every = [tokens for phrase in phrases for tokens in self._writings(phrase)]
        scores = dict(zip(every, score_exactly(tree, every, after), strict=True))
        return {phrase: {tokens: scores[tokens] for tokens in self._writings(phrase)} for phrase in phrases}

    def _write(self, phrase: str) -> list[Tokens]:
        """The usual ways in which a model writes a phrase."""
        digits = with_digits(phrase)
        texts = {phrase, phrase.capitalize(), digits.capitalize()}
        if len(phrase.split()[0]) == 1:
            texts.add(phrase.capitalize().replace(" ", "-", 1))  # "X-card"
        return [self.vocabulary.tokens(text) for text in sorted(texts)]

    def _prior(self, phrase: str) -> float:
        """How ready the model is to write this phrase with no evidence: "thank you" very, "x card" hardly."""
        trees = (Tree(self._network, sound) for sound in self._wordless)
        return float(np.mean([self.as_beginning(tree, [phrase])[phrase] for tree in trees]))

    @cached_property
    def _wordless(self) -> list[Tensors]:
        """A murmur of noise, heard as it is, and heard with nothing in it to attend to."""
        moments = np.arange(int(1.2 * HEARING_RATE))
        hiss = np.convolve(np.random.default_rng(0).standard_normal(len(moments)), np.ones(8), "same")
        sound = self._network.encode(levelled(hiss * np.sin(moments * 10 / HEARING_RATE) ** 2))
        return [sound, {name: array * 0 if name.endswith(".k") else array for name, array in sound.items()}]
