"""Loading the model of meaning, which takes too long to do before the first words."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from facilitator.language import examples
from facilitator.language.examples import Example
from facilitator.language.model import Guess
from facilitator.language.prompts import Prompts
from facilitator.storage.files import read_text
from facilitator.storage.folders import package_data

if TYPE_CHECKING:
    from facilitator.meaning.neighbours import Neighbours

HEAD_START_S = 1.0  # for the first words, and so that a short run need not wait to exit

_loading = threading.Lock()


@cache
def written_examples() -> list[Example]:
    files = sorted(package_data("prompts").rglob("*.examples.txt"))
    return [example for path in files for example in examples.parse(read_text(path))]


@lru_cache(2)
def _neighbours(every: tuple[Example, ...], fillers: tuple[tuple[str, tuple[str, ...]], ...]) -> "Neighbours":
    from facilitator.meaning.neighbours import Neighbours

    return Neighbours(package_data("models"), every, dict(fillers))


class LazyModel:
    def __init__(self, prompts: Prompts) -> None:
        self._prompts = prompts
        self._prepared = False
        self._loaded: Neighbours | None = None

    @cached_property
    def examples(self) -> Sequence[Example]:
        return examples.with_sentences(written_examples(), self._prompts)

    def guess(self, said: Sequence[str]) -> Guess:
        return self._load().guess(said)

    def prepare(self, load: Callable[[], object]) -> None:
        if not self._prepared:
            self._prepared = True
            # The loader is no daemon, since Python can crash if it exits while onnxruntime is loading.
            timer = threading.Timer(HEAD_START_S, threading.Thread(target=load, daemon=False).start)
            timer.daemon = True
            timer.start()

    def _load(self) -> "Neighbours":
        with _loading:
            if not self._loaded:
                fillers = tuple(
                    (slot, tuple(names)) for slot, names in examples.fillers(self._prompts).items()
                )
                self._loaded = _neighbours(tuple(self.examples), fillers)
            return self._loaded
