"""Once it is known which command a sentence is: its names, numbers and free text."""

from collections.abc import Sequence
from itertools import accumulate

from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.language import amounts, compound, words
from facilitator.language.mentions import Mention, Mentions
from facilitator.language.reader import Reader, Utterance
from facilitator.language.sentences import Sentences
from facilitator.language.templates import Pattern, list_of

# Added to each word's log odds of being free text. To keep a lead-in is a smaller fault than to lose a word.
KEEP = 1.0
PLAINLY_NOT = -2.0  # below this, a word beside a name is dropped though no example has it
NAMING = {"names", "join"}
THINGS = (
    "name",
    "occupation",
    "possession",
    "relationship",
)  # "he's a vet" is "a vet"; an event keeps its "he"
SEVERAL = ("mark", "appeared")  # may be said of many names at once


class Slots:
    def __init__(self, sentences: Sentences, mentions: Mentions, reader: Reader) -> None:
        self._sentences, self._mentions, self._reader = sentences, mentions, reader
        self._subjects, self._selves, self._everyone = map(sentences.fillers, ("subject", "self", "everyone"))
        self._idle = sentences.fillers("hesitation", "before", "after", "idle")
        self._tails = sentences.fillers("after", "tail_opening")
        self._small = sentences.fillers("small")

    def fill(self, intent: Intent, utterance: Utterance, listening: Listening) -> tuple[Intent, ...]:
        """By the fullest of its exact sentences that can be filled. Empty if something needed is missing.

        The slots that `intent` comes with stand unless the words say otherwise.
        """
        patterns = self._sentences.patterns(intent.name, listening.wordings)
        if any("minutes" in p.listed for p in patterns) and (minutes := amounts.minutes_in(utterance.spoken)):
            return (Intent.of(intent.name, count=minutes),)
        shapes = dict.fromkeys(pattern._replace(text="") for pattern in patterns)
        # A number is plainer than a name: "outcome two", whatever words the first outcome has.
        for shape in sorted(shapes, key=lambda p: (-len(p.listed) - bool(p.free), not p.free)):
            if (shape.listed or shape.free) and (
                found := self._fill(intent.name, shape, utterance, listening)
            ):
                return found
        plain = [words.spoken(p.text).split() for p in patterns if not p.listed and not p.free]
        if intent.slots or not patterns:
            return (intent,)
        # With no name it is "mark me", which must not be made of "mark" and a name that was misheard.
        if plain and len(shapes) > 1 and all(map(self._is_about_self, plain)):
            return (intent,) if self._is_about_self(utterance.said) else ()
        return (intent,) if plain else ()

    def named(self, name: str, utterance: Utterance, listening: Listening) -> tuple[Intent, ...]:
        """The answer, if this intent is given by a name alone and the utterance holds one."""
        for pattern in self._sentences.patterns(name, listening.wordings):
            if pattern.listed and pattern.text == f"{{{pattern.listed[0]}}}":
                return self._fill(name, pattern, utterance, listening)
        return ()

    def option(self, utterance: Utterance, options: Sequence[Intent]) -> tuple[Intent, ...]:
        listed = [option for option in options if option.slots] or options
        place = amounts.ordinal_in(utterance.spoken)
        return (listed[place],) if place is not None and listed and place < len(listed) else ()

    def answer(self, utterance: Utterance, listening: Listening) -> str:
        """A dictated answer without its lead-in, or names without their greetings."""
        odds, keys = [each + KEEP for each in utterance.free], [*map(words.squash, utterance.said)]
        known = self._reader.words_of("dictation") | self._idle
        if not NAMING.isdisjoint(listening.wordings):
            return self._names(utterance, odds, [key in known for key in keys])
        for at in range(len(odds)):  # "Goal umpire" must not lose a word that no lead-in has.
            beside = sum(keys[n] in known and odds[n] < 0 for n in range(len(odds)) if 0 < abs(n - at) <= 2)
            if keys[at] not in known and beside < 2:
                odds[at] = max(odds[at], 0.1)
        start, end = _likeliest_run(odds)
        if start == end:
            return self._sentences.dictated(utterance.text)
        # A tail such as "I think" is set off by a comma or by how it begins. Other last words stay.
        if (
            keys[end:]
            and keys[end] not in self._tails
            and "," not in utterance.text[utterance.words[end - 1].end :][:2]
        ):
            end = len(keys)
        if set(listening.wordings).isdisjoint(THINGS):
            start = next((at for at, key in enumerate(keys[:start]) if key in self._subjects), start)
        return self._cut(utterance, start, end)

    def _names(self, utterance: Utterance, odds: list[float], known: list[bool]) -> str:
        capitals = [utterance.text[word.start].isupper() for word in utterance.words]
        has_capitals = any(capital and not common for capital, common in zip(capitals, known, strict=True))
        runs: list[list[int]] = []
        for at, each in enumerate(odds):
            if known[at]:
                is_name = each > 0 and (capitals[at] or not has_capitals)
            else:  # A greeting may be any word, but it comes first or has no capital.
                is_name = each > PLAINLY_NOT or (at > 0 and capitals[at])
            # One word between two names joins them, as "and" or "the" does.
            if is_name and runs and at - runs[-1][1] <= 1:
                runs[-1][1] = at + 1
            elif is_name:
                runs.append([at, at + 1])
        return ", ".join(self._cut(utterance, *run) for run in runs) or self._sentences.dictated(
            utterance.text
        )

    def _cut(self, utterance: Utterance, start: int, end: int) -> str:
        said = utterance.words
        text = utterance.text[said[start].start if start else 0 : said[end].start if said[end:] else None]
        return self._sentences.dictated(text)

    def _is_about_self(self, said: Sequence[str]) -> bool:
        return not self._selves.isdisjoint(map(words.squash, said))

    def _fill(
        self, name: str, shape: Pattern, utterance: Utterance, listening: Listening
    ) -> tuple[Intent, ...]:
        slots: dict[str, int | str] = {}
        left: list[int | str] = []
        start, end = _likeliest_run(utterance.free) if shape.free == "text" else (0, 0)
        for kind in dict.fromkeys(map(list_of, shape.listed)):
            wanted = [slot for slot in shape.listed if list_of(slot) == kind]
            values = self._values(name, kind, utterance, listening, range(start, end))
            if len(values) < len(wanted):
                return ()
            slots |= dict(zip(wanted, values, strict=False))
            left = values[len(wanted) :]
        if shape.free == "text":
            if self._small.issuperset(utterance.said[start:end]):
                return ()
            if name == "join" and not (self._small - {"and"}).isdisjoint(
                utterance.said[max(0, start - 1) : end]
            ):
                return ()  # "My sister" is no name.
            start -= utterance.said[start - 1 : start] == ["the"] and name != "erase"
            slots["text"] = self._cut(utterance, start, end)
        elif shape.free:
            numbers = set(amounts.numbers_in(utterance.spoken))
            if len(numbers) != 1:
                return ()
            slots[shape.free] = numbers.pop()
        if left and name not in SEVERAL:
            return ()  # "Horror or funny" is no answer.
        return Intent.of(name, **slots), *(Intent.of(name, **{shape.listed[0]: value}) for value in left)

    def _values(
        self, name: str, kind: str, utterance: Utterance, listening: Listening, free: range
    ) -> list[int | str]:
        if kind in compound.PARSED:
            return compound.found_in(kind, utterance.text)
        choices, said = self._sentences.choices(kind, listening), utterance.said
        asked_for = name in listening.awaited and kind in dict(listening.names)
        found = (self._mentions.loose if asked_for else self._mentions.whole)(said, choices)
        found = _capitalised(utterance, [mention for mention in found if mention.start not in free])
        offered = [option.value for option in listening.options if option.name == name and option.has(kind)]
        values = list(dict.fromkeys(mention.value for mention in found if not mention.denied))
        if found and not values and not self._everyone.isdisjoint(said):
            return [v for v in offered if v is not None and v not in {mention.value for mention in found}]
        # "Ana touched Cleo" names one who cannot be the answer.
        return [value for value in values if value in offered] or values


def _capitalised(utterance: Utterance, found: list[Mention]) -> list[Mention]:
    """In "I will mark Ben", with a Will at the table, only Ben is named."""
    marked = [m for m in found if utterance.text[utterance.words[m.start].start].isupper()]
    return marked if any(mention.start for mention in marked) and isinstance(found[0].value, int) else found


def _likeliest_run(odds: Sequence[float]) -> tuple[int, int]:
    sums = [0.0, *accumulate(odds)]
    runs = ((start, end) for end in range(len(sums)) for start in range(end + 1))
    return max(runs, key=lambda run: sums[run[1]] - sums[run[0]])
