"""All that is said and understood, behind one object."""

from collections.abc import Mapping

from facilitator.engine.messages import Message, Spoken, Value, message
from facilitator.language.lexicon import English, Nearness
from facilitator.language.model import Model
from facilitator.language.phrasebook import Phrasebook
from facilitator.language.prompts import Prompts
from facilitator.language.writer import Writer


class Language:
    def __init__(
        self, prompts: Prompts, model: Model, claimed: Mapping[str, str], nearness: Nearness
    ) -> None:
        self.prompts = prompts
        self.phrasebook = Phrasebook(prompts, model, claimed)
        self.prepare = self.phrasebook.prepare
        self.lexicon = English(prompts, self.phrasebook, nearness)
        self.writer = Writer(prompts)
        self.every_message = self.writer.every_message

    def text(self, key: str, /, **values: Value) -> str:
        return self.render(message(key, **values))

    def render(self, said: Message, details: Mapping[int, str] = {}) -> str:
        return self.writer.render(Spoken(said), details=details)
