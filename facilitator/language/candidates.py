"""All that one transcript may mean now, and how likely each meaning is."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.language import words
from facilitator.language.examples import STAND_INS, Group
from facilitator.language.mentions import Mentions
from facilitator.language.model import MOST_WORDS, Guess, Model
from facilitator.language.sentences import Sentences
from facilitator.language.slots import Slots, Utterance

AWAITED = 2.0  # times as likely as a command that nobody asked for
FAINT = 0.01  # not worth filling the slots of
NAMED_BRIEFLY, NAMED_IN_TALK, BRIEF = 0.9, 0.6, 4  # the share of story that is an answer, if it holds a name
STOPS = ("distress", "pause")
# Where these follow an exact opening, the free text is about something upsetting, and is no call.
ABOUT_CONTENT = ("add_line", "add_veil", "remove_limit", "erase", "narrate")
AT_THE_END, IN_CHARACTER = 0.9, 0.6  # how much counts of the chance that one clause has by itself
SHORTEST_STORY, LONGEST_CLOSING = 3, 5  # words
SET_UP = {"tone": "set_tone", "rating": "set_rating", "add_line": "add_line", "add_veil": "add_veil"}

_SENTENCE_END = re.compile(r"[.!?…]+[\"”]?\s+")
_CLAUSE_END = re.compile(r"[.!?…,;:–—]+[\"”]?\s+|\s-+\s")


class Candidate(NamedTuple):
    intents: tuple[Intent, ...]
    chance: float
    cost: str = "ordinary"
    exact: bool = False

    @property
    def name(self) -> str:
        return self.intents[0].name


def is_asking(listening: Listening) -> bool:
    """In play and in a pause the table talks freely. Otherwise an answer is due."""
    return listening.kind != "play" and "held" not in listening.wordings


class Candidates:
    def __init__(self, sentences: Sentences, model: Model) -> None:
        self._sentences, self._model = sentences, model
        self._mentions = Mentions(sentences)
        self._slots = Slots(sentences, self._mentions, model)
        self._speech_verbs, self._limit_openings = map(sentences.fillers, ("speech", "limit_opening"))
        self._closings = sentences.fillers("closing")
        self._no_names = sentences.fillers("before", "before_closing", "self", "hesitation")
        self._guess = lru_cache(256)(model.guess)

    def of(self, text: str, listening: Listening, typed: bool, story: float) -> list[Candidate]:
        """`story` says how likely story is just now, beside how likely it is in the examples."""
        exact = self._sentences.match(text, listening, typed)
        if exact and not exact.has("text"):
            return [Candidate((exact,), 1, exact=True)]
        if not self._sentences.bare(words.split(text)) and "yes" not in listening.intents:
            return []
        if self._closing(text, listening):
            return []
        if several := self._in_one_breath(text, listening):
            return [several]
        found = self._whole(text, listening, story)
        if exact and exact.name in ABOUT_CONTENT:
            return [self._refined(exact)]
        for late in self._in_passing(text, listening):
            if late.chance > sum(each.chance for each in found if each.name == late.name):
                others = [each for each in found if each.name != late.name]
                found = [late, *(each._replace(chance=each.chance * (1 - late.chance)) for each in others)]
        if not exact or exact.name == "my_name":  # "I'm thinking" begins as a name does.
            return found
        upset = [each for each in found if each.name == "distress"]
        return upset if sum(each.chance for each in upset) > 0.5 else [self._refined(exact)]

    def answer(self, text: str, listening: Listening) -> Intent:
        """What is kept of it, if it is dictation."""
        end = self._closing(text, listening) or len(text)
        before = self._read(text[:end], listening)[0]
        if not text[end:]:
            return Intent.of("dictation", text=self._slots.answer(before, listening))
        told = zip(before.said, before.free, strict=False)
        if before.free and not any(odds > 0 and word not in self._no_names for word, odds in told):
            return Intent.of("dictation", text=text[end:])
        return Intent.of("dictation", text=f"{self._slots.answer(before, listening)}, {text[end:]}")

    def _closing(self, text: str, listening: Listening) -> int | None:
        """In "Cleo, and that's everyone", where the closing words start."""
        starts = (
            word.start for word in words.split(text)[1:][-LONGEST_CLOSING:] if "names" in listening.wordings
        )
        return next((at for at in starts if words.key(text[at:]) in self._closings), None)

    def _refined(self, exact: Intent) -> Candidate:
        """ "Add a line please" names no topic, and "add a line on spiders please" only spiders."""
        rest = words.split(exact.text())
        if exact.name in ("add_line", "add_veil"):
            polite = self._sentences.fillers("after")
            while rest and rest[-1].said in polite:
                rest.pop()
            text = (
                exact.text()[: rest[-1].end] if rest and rest != words.split(exact.text()) else exact.text()
            )
            exact = exact.with_slots(text=text) if rest else Intent(exact.name)
        return Candidate((exact,), 1, exact=True)

    @cached_property
    def _everyday(self) -> set[str]:
        templates = " ".join(example.template for example in self._model.examples)
        return set(re.findall(r"[\w']+", re.sub("<.*?>", " ", templates).lower()))

    def _read(self, text: str, listening: Listening) -> tuple[Utterance, Guess]:
        said = words.split(text)
        plain = [word.said for word in said[-MOST_WORDS:]]
        # What the model reads in place of each word. A name's later words are left out.
        shown = [word.split() for word in plain]
        for kind, choices in listening.names:
            for mention in self._mentions.whole(plain, choices) if kind in STAND_INS else ():
                name = plain[mention.start : mention.end]
                # A player called Will must not change the meaning of "I will pass".
                if not self._everyday.issuperset(word.removesuffix("'s") for word in name):
                    stand_in = STAND_INS[kind] + "'s" * name[-1].endswith("'s")
                    shown[mention.start : mention.end] = [[stand_in], *[[]] * (len(name) - 1)]
        flat = tuple(word for each in shown for word in each)
        guess = self._guess(flat[-MOST_WORDS:])
        free: list[float] = []
        if len(said) <= MOST_WORDS and len(flat) <= MOST_WORDS:
            at = 0
            for each in shown:
                free.append(guess.free[at] if each else free[-1])
                at += len(each)
        return Utterance(text, said, free), guess

    def _meaning(self, group: Group, listening: Listening) -> str | None:
        asking, dictating = is_asking(listening), "dictation" in listening.intents
        asking &= "check_in" not in listening.wordings  # There, "give me a minute" is no mere thought.
        now = {"", listening.kind, *listening.wordings, "asking" * asking, "text" * dictating}
        for name, wording in group.meanings:
            if wording in now and (
                name in listening.intents or (name == "option" and now >= {"choice", "asking"})
            ):
                return name
        return None

    def _whole(self, text: str, listening: Listening, story: float) -> list[Candidate]:
        utterance, guess = self._read(text, listening)
        found, rest = [], 0.0
        for group, chance in guess.chances.items():
            name = self._meaning(group, listening)
            too_long = len(utterance.words) > MOST_WORDS and name not in (*STOPS, "done")
            if name is None or name in ("dictation", "my_name") or too_long or chance < FAINT * story:
                rest += chance * story
                continue
            if name == "option":
                intents = self._slots.option(utterance, listening.options)
            else:
                intents = self._slots.fill(Intent(name, group.slots), utterance, listening)
            weight = AWAITED if name in listening.awaited else 1
            if intents:
                found.append(Candidate(intents, chance * weight, group.cost))
            else:
                found.append(Candidate((Intent("unclear"),), chance, "costly"))
        if listening.kind == "choice" and is_asking(listening) and "dictation" not in listening.intents:
            answers = (self._slots.named(name, utterance, listening) for name in sorted(listening.awaited))
            if named := next(filter(None, answers), None):
                rest += sum(each.chance for each in found if each.name == "unclear")
                found = [each for each in found if each.name != "unclear"]
                share = NAMED_BRIEFLY if len(utterance.words) < BRIEF + 2 * len(named) else NAMED_IN_TALK
                found.append(Candidate(named, rest * share))
                rest *= 1 - share
        total = rest + sum(each.chance for each in found)
        return [each._replace(chance=each.chance / total) for each in found]

    def _in_passing(self, text: str, listening: Listening) -> Iterator[Candidate]:
        """The end of a turn at the end of the story, and a call at either end of it."""
        sentences = [match.end() for match in _SENTENCE_END.finditer(text)]
        clauses = [match.end() for match in _CLAUSE_END.finditer(text)]
        parts = {(start, len(text)) for start in (*sentences[-1:], *clauses[-1:])}
        parts.update((0, end) for end in sentences[:1])
        for start, end in sorted(parts):
            before, part = words.spoken(text[:start]).split(), text[start:end]
            if len(before) + len(words.split(text[end:])) < SHORTEST_STORY or not words.key(part):
                continue
            quoted = bool(re.search('["“”]', part)) or not self._speech_verbs.isdisjoint(before[-4:])
            chances = {"distress": 0.0, "pause": 0.0, "done": 0.0}
            for each in self._whole(part, listening, 1):
                if each.name in chances:
                    chances[each.name] += each.chance
            yield Candidate(
                (Intent("distress"),), chances["distress"] * (IN_CHARACTER if quoted else AT_THE_END)
            )
            if start and not quoted and len(part.split()) > 2:  # A lone "stop" in a story is the character's.
                yield Candidate((Intent("pause"),), chances["pause"] * AT_THE_END)
            if start and not quoted and listening.kind == "play" and not part.rstrip().endswith("?"):
                yield Candidate((Intent("done"),), chances["done"] * AT_THE_END)

    def _in_one_breath(self, text: str, listening: Listening) -> Candidate | None:
        """ "Horror, PG 13, no spiders" answers three questions."""
        if not listening.awaited & SET_UP.keys():
            return None
        said = words.split(text)[:MOST_WORDS]
        plain = [word.said for word in said]
        lists = self._sentences.choices("tone", listening) + self._sentences.choices("rating", listening)
        cuts = {at for at, word in enumerate(plain) if word in self._limit_openings}
        if "limits" not in listening.wordings:
            cuts.update(mention.end for mention in self._mentions.whole(plain, lists))
        edges = [0, *(said[at].start for at in sorted(cuts) if 0 < at < len(said)), len(text)]
        parts = [re.sub(r"\W+((and|but|with|also|a)\W+)*$", "", text[a:b]) for a, b in pairwise(edges)]
        parts = [part for part in parts if self._sentences.bare(words.split(part))]
        if len(parts) < 2:
            return None
        asked = tuple(
            name for name in SET_UP if name in listening.intents or "limits" not in listening.wordings
        )
        every = replace(listening, intents=asked, wordings=("limits",), awaited=frozenset(asked))
        intents, least = [], 1.0
        for part in parts:
            exact = self._sentences.match(part, every, False)
            chances: dict[Intent, float] = {exact: 1} if exact else {}
            for each in () if exact else self._whole(part, every, 0.3):
                chances[each.intents[0]] = chances.get(each.intents[0], 0) + each.chance
            intent = max(chances, key=lambda each: chances[each], default=None)
            if not intent or not intent.slots or chances[intent] < 0.6:
                return None
            least = min(least, chances[intent])
            intents.append(
                intent if intent.name in listening.intents else Intent(SET_UP[intent.name], intent.slots)
            )
        settings = [intent.name for intent in intents if not intent.has("text")]
        return Candidate(tuple(intents), least) if len(set(settings)) == len(settings) else None
