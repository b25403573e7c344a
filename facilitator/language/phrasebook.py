"""Words to intents, and back."""

import dataclasses
from collections.abc import Mapping
from functools import lru_cache, partial

from msgspec.structs import replace

from facilitator.engine.intents import Intent
from facilitator.engine.routing import Listening
from facilitator.language import compound, words
from facilitator.language.expected import Expected, Hypothesis, Reading
from facilitator.language.judge import Judge
from facilitator.language.model import Model
from facilitator.language.prompts import Prompts
from facilitator.language.sentences import TYPED_ONLY, Opening, Sentences, needs_no_address, ways_to_address
from facilitator.language.templates import fill


class Phrasebook:
    def __init__(self, prompts: Prompts, model: Model, claimed: Mapping[str, str]) -> None:
        self._sentences = Sentences(prompts, claimed)
        self._judge = Judge(self._sentences, model)
        self._model = model
        self.understand = self._sentences.understand
        self.is_command = self._sentences.is_command
        self.expected = lru_cache(16)(self._expect)
        self.phrase = lru_cache(4096)(self._phrase)

    def prepare(self) -> None:
        """Has the model loaded in the background, so that the first free wording need not wait."""
        self._model.prepare(partial(self.interpret, "anything at all", Listening(("dictation",))))

    def interpret(self, text: str, listening: Listening, typed: bool = True) -> Reading | None:
        """What one line means now, in whatever words. None is story."""
        return self._judge.read(listening, [Hypothesis(text)], typed=typed)

    def _phrase(self, intent: Intent, listening: Listening) -> str:
        """The first sentence that gives this intent, with as many of its slots as any has."""
        given = dict(intent.slots)
        patterns = self._sentences.patterns(intent.name, ()) or self._sentences.patterns(
            intent.name, listening.wordings
        )
        fitting = [p for p in patterns if {*p.listed, p.free} - {""} <= given.keys()]
        if not fitting:
            return intent.name.replace("_", " ")
        pattern = max(fitting, key=lambda p: len(p.listed) + bool(p.free))
        names = {
            s: next((n for n, v in self._sentences.choices(s, listening) if v == given[s]), str(given[s]))
            for s in given
        }
        return fill(pattern.text, names)

    def _expect(self, listening: Listening) -> Expected:
        if not words.spoken(listening.address_word):
            return self._unaddressed(listening)
        addresses = ways_to_address(listening.address_word)
        plain = self._unaddressed(replace(listening, address_word=""))
        exempt = {
            phrase: intent for phrase, intent in plain.phrases.items() if needs_no_address(intent, listening)
        }
        in_full = {f"{way} {phrase}": intent for way in addresses for phrase, intent in plain.phrases.items()}
        return dataclasses.replace(
            plain,
            phrases=exempt | in_full,
            understand=lambda transcript: self.understand(transcript, listening, typed=False),
            interpret=partial(self._judge.read, listening),
            openers=tuple(f"{way} {opener}" for way in addresses for opener in plain.openers),
            names=tuple(f"{way} {name}" for way in addresses for name in plain.names),
            addresses=addresses,
            once_addressed=dataclasses.replace(plain, phrases={**plain.phrases, **in_full}),
        )

    def _unaddressed(self, listening: Listening) -> Expected:
        phrases: dict[str, Intent] = {}
        openers: list[str] = []
        for table in reversed(self._sentences.tables(listening)):
            phrases |= table.phrases
            for opening in (each for group in table.openings.values() for each in group):
                if opening.slot == "number" and listening.numbers:
                    phrases |= _with_numbers(opening, listening.numbers)
                elif opening.before and opening.intent.name not in TYPED_ONLY:
                    openers.append(opening.before)
        named = dict.fromkeys(words.spoken(name) for _, choices in listening.names for name, _ in choices)
        names = [name for name in named if name in phrases and phrases[name].slots]
        phrases = {**compound.usual_rolls(listening), **phrases}
        return Expected(
            phrases,
            self._sentences.spotted(listening),
            lambda transcript: self.understand(transcript, listening, typed=False),
            tuple(dict.fromkeys(openers)),
            "dictation" in listening.intents,
            listening.awaited,
            tuple(names),
            interpret=partial(self._judge.read, listening),
        )


@lru_cache(64)
def _with_numbers(opening: Opening, numbers: range) -> dict[str, Intent]:
    return {
        f"{opening.before} {way} {opening.after}".strip(): opening.intent.with_slots(number=number)
        for number in numbers
        for way in words.ways_to_say(number)
    }
