"""All that one transcript may mean now, and how likely each meaning is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.language import words
from facilitator.language.examples import QUESTION_GROUP, STORY_GROUP, Group
from facilitator.language.mentions import Mentions
from facilitator.language.model import MOST_WORDS, Model
from facilitator.language.reader import Reader
from facilitator.language.sentences import Sentences
from facilitator.language.slots import NAMING, Slots

AWAITED = 3.0  # times as likely as a command that nobody asked for
OUT_OF_PLACE = 0.3  # times as likely as story: a command that is not valid now
FAINT = 0.01  # not worth filling the slots of
NAMED_BRIEFLY, NAMED_IN_TALK, BRIEF = 0.9, 0.6, 4  # the share of story that is an answer, if it holds a name
LITTLE_BUT_A_NAME = 0.3  # odds that are added, since the model cannot know a name that was misspelt
STOPS = ("distress", "pause")
# Where these follow an exact opening, the free text is about something upsetting, and is no call.
ABOUT_CONTENT = ("add_line", "add_veil", "remove_limit", "erase", "narrate")
AT_THE_END, IN_CHARACTER = 0.97, 0.6  # how much counts of the chance that one clause has by itself
SHORTEST_STORY, LONGEST_CLOSING, LONGEST_LAST_CLAUSE = 3, 5, 8  # words
BESIDE_A_REMARK, MOST_WITH_A_REMARK = 0.9, 12
LIMITS = ("add_line", "add_veil")
SET_UP = {"tone": "set_tone", "rating": "set_rating", "add_line": "add_line", "add_veil": "add_veil"}

_JOINING = re.compile(r"\W+((and|but|with|also|a|rated)\W+)*$|^\W*(and|but)\b", re.I)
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


def _awaited(listening: Listening) -> frozenset[str]:
    """What a question offers, or in play the one way on."""
    offered = frozenset(option.name for option in listening.options)
    return listening.awaited | offered if is_asking(listening) or len(offered) == 1 else frozenset()


class Candidates:
    def __init__(self, sentences: Sentences, model: Model) -> None:
        self._sentences = sentences
        self._mentions = Mentions(sentences)
        self._reader = Reader(sentences, self._mentions, model)
        self._slots = Slots(sentences, self._mentions, self._reader)
        self._speech_verbs, self._limit_openings = map(sentences.fillers, ("speech", "limit_opening"))
        self._closings, self._polite = map(sentences.fillers, ("closing", "after"))
        self._hesitations, self._openings = map(sentences.fillers, ("hesitation", "clause_opening"))
        self._no_names = sentences.fillers("before", "before_closing", "self", "hesitation")

    def of(self, text: str, listening: Listening, typed: bool, story: float) -> list[Candidate]:
        """`story` says how likely story is just now, beside how likely it is in the examples."""
        exact = self._sentences.match(text, listening, typed)
        if exact and not exact.has("text"):
            return [Candidate((exact,), 1, exact=True)]
        if self._hesitations.issuperset(words.spoken(text).split()) or self._closing(text, listening):
            return []
        if several := self._in_one_breath(text, listening):
            return [several]
        found = self._whole(text, listening, story)
        if exact and exact.name in ABOUT_CONTENT:
            return [self._politeness_aside(exact)]
        for late in (*self._in_a_clause(text, listening, found), *self._in_passing(text, listening)):
            if late.chance > sum(each.chance for each in found if each.name == late.name):
                others = [each for each in found if each.name != late.name]
                found = [late, *(each._replace(chance=each.chance * (1 - late.chance)) for each in others)]
        if not exact and self._is_to_a_player(text, listening):
            found.append(Candidate((Intent("thinking"),), 1 - sum(each.chance for each in found)))
        if not exact or exact.name == "my_name":  # "I'm thinking" begins as a name does.
            return found
        upset = [each for each in found if each.name == "distress"]
        return upset if sum(each.chance for each in upset) > 0.5 else [self._politeness_aside(exact)]

    def answer(self, text: str, listening: Listening) -> Intent:
        """What is kept of it, if it is dictation."""
        end = self._closing(text, listening) or len(text)
        before = self._reader.read(text[:end], listening)[0]
        if not text[end:]:
            return Intent.of("dictation", text=self._slots.answer(before, listening))
        told = zip(before.said, before.free, strict=False)
        is_named = any(odds > 0 and word not in self._no_names for word, odds in told) or not before.free
        if not is_named or words.key(before.text) in self._no_names:
            return Intent.of("dictation", text=text[end:])
        return Intent.of("dictation", text=f"{self._slots.answer(before, listening)}, {text[end:]}")

    def _is_to_a_player(self, text: str, listening: Listening) -> bool:
        """As "pass the wine, Dev" is, which is no answer to write down."""
        if (
            "dictation" not in listening.intents
            or "," not in text
            or not NAMING.isdisjoint(listening.wordings)
        ):
            return False
        parts = text.split(",")
        players = {words.key(name) for name, _ in self._sentences.choices("player", listening)}
        return len(text.split()) > 3 and not players.isdisjoint(map(words.key, (parts[0], parts[-1])))

    def _closing(self, text: str, listening: Listening) -> int | None:
        """In "Cleo, and that's everyone", where the closing words start."""
        starts = (
            word.start for word in words.split(text)[1:][-LONGEST_CLOSING:] if "names" in listening.wordings
        )
        return next((at for at in starts if words.key(text[at:]) in self._closings), None)

    def _politeness_aside(self, exact: Intent) -> Candidate:
        """No topic is named by "add a line please", and only spiders by "add a line on spiders please"."""
        said = words.split(exact.text())
        if exact.name in LIMITS and said and said[-1].said in self._polite:
            exact = exact.with_slots(text=exact.text()[: said[-2].end]) if said[1:] else Intent(exact.name)
        return Candidate((exact,), 1, exact=True)

    def _meaning(self, group: Group, listening: Listening) -> str | None:
        asking, dictating = is_asking(listening), "dictation" in listening.intents
        asking &= "check_in" not in listening.wordings  # There, "give me a minute" is no mere thought.
        now = {"", listening.kind, *listening.wordings, "asking" * asking, "text" * dictating}
        for name, wording in group.meanings:
            if "held" in now and name in ("pause", "take_break"):
                return None  # Play has stopped, and the table is talking about that.
            if wording in now and (
                name in listening.intents or (name == "option" and now >= {"choice", "asking"})
            ):
                return name
        return None

    def _whole(self, text: str, listening: Listening, story: float) -> list[Candidate]:
        utterance, chances = self._reader.read(text, listening)
        found, rest, awaited = [], 0.0, _awaited(listening)
        for group, chance in chances.items():
            name = self._meaning(group, listening)
            too_long = len(utterance.words) > MOST_WORDS and name not in (*STOPS, "done")
            if name is None or name in ("dictation", "my_name") or too_long or chance < FAINT * story:
                rest += (
                    chance * story * (1 if name or group in (STORY_GROUP, QUESTION_GROUP) else OUT_OF_PLACE)
                )
                continue
            if name == "option":
                intents = self._slots.option(utterance, listening.options)
            else:
                intents = self._slots.fill(Intent(name, group.slots), utterance, listening)
            weight = AWAITED if name in awaited else 1
            if intents:
                found.append(Candidate(intents, chance * weight, group.cost))
            else:
                found.append(Candidate((Intent("unclear"),), chance, "costly"))
        if listening.kind == "choice" and is_asking(listening) and "dictation" not in listening.intents:
            answers = (self._slots.named(name, utterance, listening) for name in sorted(listening.awaited))
            if named := next(filter(None, answers), None):
                rest += sum(each.chance for each in found if each.name == "unclear")
                rest += LITTLE_BUT_A_NAME * (len(utterance.words) <= 2)
                found = [each for each in found if each.name != "unclear"]
                share = NAMED_BRIEFLY if len(utterance.words) < BRIEF + 2 * len(named) else NAMED_IN_TALK
                found.append(Candidate(named, rest * share))
                rest *= 1 - share
        if (
            "limits" in listening.wordings and len(utterance.words) < BRIEF
        ):  # A bare "moths" is worth a question.
            found.append(
                Candidate((Intent.of("add_line", text=self._sentences.dictated(text)),), rest * NAMED_IN_TALK)
            )
            rest *= 1 - NAMED_IN_TALK
        total = rest + sum(each.chance for each in found)
        return [each._replace(chance=each.chance / total) for each in found]

    def _in_a_clause(self, text: str, listening: Listening, whole: list[Candidate]) -> Iterator[Candidate]:
        """An awaited answer with a remark beside it, as in "fingers crossed, roll"."""
        clauses, awaited = _CLAUSE_END.split(text), _awaited(listening)
        careful = "check_in" in listening.wordings or "dictation" in listening.intents or '"' in text
        settled = sum(each.chance for each in whole) > AT_THE_END or len(text.split()) > MOST_WITH_A_REMARK
        if careful or settled or not awaited or not clauses[1:]:
            return
        answers: dict[tuple[Intent, ...], Candidate] = {}
        for clause in clauses[-2:] if is_asking(listening) else clauses[-1:]:
            exact = self._sentences.match(clause, listening, False)
            for each in [Candidate((exact,), 1)] if exact else self._whole(clause, listening, 1):
                if each.name in awaited and each.chance > IN_CHARACTER:
                    answers[each.intents] = each._replace(chance=each.chance * BESIDE_A_REMARK)
        if len(answers) == 1:
            yield from answers.values()

    def _in_passing(self, text: str, listening: Listening) -> Iterator[Candidate]:
        """The end of a turn at the end of the story, and a call at either end of it."""
        sentences = [match.end() for match in _SENTENCE_END.finditer(text)]
        clauses = [match.end() for match in _CLAUSE_END.finditer(text)]
        parts = {(start, len(text)) for start in (*sentences[-1:], *clauses[-1:])}
        if not clauses:
            starts = [
                word.start
                for word in words.split(text)[-LONGEST_LAST_CLAUSE:]
                if words.squash(word.said) in self._openings
            ]
            parts.update((start, len(text)) for start in starts[-1:])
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
        """Three questions are answered by "horror, PG 13, no spiders"."""
        if not listening.awaited & SET_UP.keys():
            return None
        said = words.split(text)[:MOST_WORDS]
        plain, at_limits = [word.said for word in said], "limits" in listening.wordings
        lists = self._sentences.choices("tone", listening) + self._sentences.choices("rating", listening)
        named = [] if at_limits else [each for each in self._mentions.whole(plain, lists) if not each.denied]
        cuts = {at for at, word in enumerate(plain) if word in self._limit_openings} | {m.end for m in named}
        asked = LIMITS if at_limits else tuple(SET_UP)
        every = replace(listening, intents=asked, wordings=("limits",), awaited=frozenset(asked))
        for attempt in cuts | {mention.start for mention in named}, cuts:
            edges = [0, *(said[at].start for at in sorted(attempt) if 0 < at < len(said)), len(text)]
            parts = [_JOINING.sub("", text[start:end]) for start, end in pairwise(edges)]
            parts = [part for part in parts if self._sentences.bare(words.split(part))]
            answers = [self._one_answer(part, every) for part in parts] if parts[1:] else []
            intents = [
                each if each.name in listening.intents else Intent(SET_UP[each.name], each.slots)
                for each in answers
                if each
            ]
            settings = [each.name for each in intents if not each.has("text")]
            if answers and all(answers) and len(set(settings)) == len(settings):
                return Candidate(tuple(intents), 1)
        return None

    def _one_answer(self, text: str, listening: Listening) -> Intent | None:
        if exact := self._sentences.match(text, listening, False):
            return exact if exact.slots else None
        chances: dict[Intent, float] = defaultdict(float)
        for each in self._whole(text, listening, 0.3):
            chances[each.intents[0]] += each.chance
        return next((intent for intent, chance in chances.items() if chance > 0.6 and intent.slots), None)
