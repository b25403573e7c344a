"""Several open transcripts of one utterance, each with its chance, as both models together see it."""

import re
from collections.abc import Mapping

from facilitator.hearing.evidence import chance_of_no_words
from facilitator.hearing.models.network import Tree
from facilitator.hearing.recogniser import chances
from facilitator.hearing.scorer import Scorer
from facilitator.hearing.search import likeliest, likeliest_few, score_exactly
from facilitator.language.expected import Hypothesis
from facilitator.language.words import letters

WIDTH = 4
WHISPERS_SHARE = 0.6
MOSTLY_WORDLESS = 0.6
FEWEST_LETTERS_A_SECOND, ECHO_S, LOST_FOR_A_LETTER = 10, 0.35, 0.6
_LOOP = re.compile(r"(\b\w.{0,20}\W)\1{3}", re.IGNORECASE)  # A model that has lost its place repeats itself.


def transcripts(trees: Mapping[Scorer, Tree], seconds: float, most_tokens: int) -> list[Hypothesis]:
    (moonshine, quick), (whisper, careful) = trees.items()
    wordless = chance_of_no_words(trees)
    if wordless > MOSTLY_WORDLESS:
        return []

    def shortfall(text: str) -> float:
        """Both models are apt to stop at a pause, as after the first word of "Roll... the barrel"."""
        return LOST_FOR_A_LETTER * max(0.0, FEWEST_LETTERS_A_SECOND * (seconds - ECHO_S) - len(letters(text)))

    draft = moonshine.vocabulary.text(likeliest(quick, most_tokens))
    # Scored first, the draft takes one pass of the slower model, and its search then finds those steps made.
    [draft_score] = _scores(whisper, careful, [draft])
    found = {
        whisper.vocabulary.text(t): score
        for t, score in likeliest_few(careful, WIDTH, most_tokens, shortfall).items()
    }
    if letters(draft) not in {"", *map(letters, found)}:
        found[draft] = draft_score - shortfall(draft)
    found = {text: score for text, score in found.items() if not _LOOP.search(text)}
    if not found:
        return []
    scores = {
        text: WHISPERS_SHARE * found[text] + (1 - WHISPERS_SHARE) * (score - shortfall(text))
        for text, score in zip(found, _scores(moonshine, quick, list(found)), strict=True)
    }
    return [Hypothesis(text, chance * (1 - wordless)) for text, chance in chances(scores).items()]


def _scores(model: Scorer, tree: Tree, texts: list[str]) -> list[float]:
    return score_exactly(tree, [(*model.vocabulary.tokens(text), tree.network.end) for text in texts])
