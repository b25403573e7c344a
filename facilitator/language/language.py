"""All that is said and understood, behind one object."""

from facilitator.engine.lines import Line, Spoken, Value, line
from facilitator.language.lexicon import English
from facilitator.language.phrasebook import Phrasebook
from facilitator.language.prompts import Prompts
from facilitator.language.writer import Writer


class Language:
    def __init__(self, prompts: Prompts) -> None:
        self.prompts = prompts
        self.phrasebook = Phrasebook(prompts)
        self.lexicon = English(prompts, self.phrasebook)
        self.writer = Writer(prompts)
        self.every_line = self.writer.every_line

    def line(self, key: str, /, **values: Value) -> str:
        return self.words(line(key, **values))

    def words(self, said: Line) -> str:
        return self.writer.render(Spoken(said))
