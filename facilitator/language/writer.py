"""Messages to words."""

import re
from collections.abc import Callable, Iterator, Mapping

from facilitator.engine.intents import Intent
from facilitator.engine.messages import Atom, Detail, Message, Spoken
from facilitator.language.prompts import Prompts

# {names}, {names:or}, {texts:each}, {text:spelt}, {count:die/dice}
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


class Writer:
    def __init__(self, prompts: Prompts) -> None:
        self._prompts = prompts

    def render(
        self,
        spoken: Spoken,
        phrase: Callable[[Intent], str] = lambda intent: intent.name,
        details: Mapping[int, str] = {},
    ) -> str:
        def atom(value: Atom) -> str:
            if isinstance(value, Message):
                return expand(value)
            if isinstance(value, Detail):
                return details.get(value.id) or expand(Message("erased"))
            return f'"{phrase(value)}"' if isinstance(value, Intent) else str(value)

        def expand(message: Message) -> str:
            def filled(match: re.Match[str]) -> str:
                value = message.values[match[1]]
                texts = [atom(each) for each in (value if isinstance(value, tuple) else [value])]
                text = self._styled(texts, match[2] or "and")
                starts_sentence = match.string[: match.start()].endswith((". ", "? ", "! "))
                return _capitalised(text) if starts_sentence else text

            variants = self._prompts.variants(message.key, spoken.brief)
            # One pass over the template, so that braces in players' text stay text.
            return PLACEHOLDER.sub(filled, variants[spoken.use % len(variants)])

        return _capitalised(re.sub(r"(?<=[.?!])\.(?!\.)(?<!\.\.\.)", "", expand(spoken.message)).strip())

    def _styled(self, texts: list[str], style: str) -> str:
        if "/" in style:
            return f"{texts[0]} {style.split('/')[texts[0] != '1']}"
        if style == "spelt":
            return ". ".join(", ".join(c for c in word.upper() if c.isalnum()) for word in texts[0].split())
        if style == "each":
            return ". ".join(_capitalised(text) for text in texts)
        if len(texts) < 2:
            return "".join(texts)
        # A library would take the joining word from a locale, and a table's own prompts can replace it.
        return f"{', '.join(texts[:-1])} {self._prompts.variants(style)[0]} {texts[-1]}"

    def every_message(self) -> Iterator[tuple[str, str]]:
        """Each variant of each line, with stand-ins for its values."""
        for key in self._prompts.lines:
            for text in dict.fromkeys(self._prompts.variants(key) + self._prompts.variants(key, brief=True)):
                yield (
                    key,
                    PLACEHOLDER.sub(lambda match: self._styled([_sample(match[1])], match[2] or "and"), text),
                )


def _sample(name: str) -> str:
    numeric = r"sides|result|round|count|most|fewest|value|median|dice|total|number|line|seconds|percent"
    return (
        "12"
        if re.search(numeric, name)
        else "Ana"
        if re.search("player|name|other|holder", name)
        else "the lantern"
    )


def _capitalised(text: str) -> str:
    return text if re.match(r"d\d", text) else text[:1].upper() + text[1:]
