"""What the demo's players say next. They know only what real ones would: the question and the table."""

from collections import deque
from typing import NamedTuple

from facilitator.engine.intents import Intent
from facilitator.session.loop import Session, open_session
from facilitator.session.reply import Asking, Reply
from facilitator.storage.settings import load_settings

SEATS = {"waiting": 2, "affected": 3, "everyman": 4}
SMALL_DIE = 4
# Chosen over the first way on: with no contact The Affected takes all night, and ideas must be used.
FAVOURITES = ("mark", "use_idea")


class Utterance(NamedTuple):
    seat: int
    text: str
    story: bool = False  # the facilitator should stay silent
    speed: float = 1.0


def open_demo(game: str, seed: int) -> tuple[Session, "Players"]:
    """It keeps the host's speed, volume and loudspeaker, and saves nothing."""
    host = load_settings()
    settings = {name: getattr(host, name) for name in ("speed", "volume", "loudspeaker")}
    names = ["Ana", "Ben", "Cleo", "David"][: SEATS[game]]
    die = SMALL_DIE if game == "waiting" else None
    session = open_session(settings, keep=False, game=game, players=names, die=die, seed=seed)
    return session, Players(session, names, session.language.prompts.variants(f"demo.{game}"))


class Players:
    def __init__(self, session: Session, names: list[str], plan: list[str]) -> None:
        self.names = names
        self._session, self._plan = session, deque(plan)
        self._answer = ""

    def turn(self, reply: Reply, tries: int) -> list[Utterance]:
        """Perhaps some story, then an answer. One that has gone unheard is put another way, more slowly."""
        seat, asking = self._seat(reply), reply.asking
        if tries:
            return [Utterance(seat, self._reworded(tries), speed=1 - 0.04 * tries)]
        said = [Utterance(seat, self._plan.popleft(), story=True)] if self._has_story(asking) else []
        planned = not said and self._plan and self._answers(self._plan[0], asking)
        self._answer = self._plan.popleft() if planned else _sentence(self._way_on(asking))
        return [*said, Utterance(seat, self._answer)]

    def _seat(self, reply: Reply) -> int:
        called = [name for name in self.names if reply.asking.prompt.startswith(name)]
        called += [place.player for place in reply.board.seats if place.has_turn]
        return self.names.index(called[0]) if called else reply.asking.id % len(self.names)

    def _has_story(self, asking: Asking) -> bool:
        return bool(self._plan) and asking.kind == "play" and not self._meaning(self._plan[0])

    def _answers(self, text: str, asking: Asking) -> bool:
        meant = self._meaning(text)
        if meant and meant.name == "dictation":
            return asking.kind == "text" and not self._session.language.phrasebook.is_command(text)
        return meant in map(self._meaning, (*asking.options, *asking.endings))

    def _way_on(self, asking: Asking) -> str:
        meanings = {option: self._meaning(option) for option in asking.options}
        if asking.prompt == self._session.language.text("story.offer"):
            return next(option for option, meant in meanings.items() if meant == Intent("no"))
        favourites = [option for option, meant in meanings.items() if meant and meant.name in FAVOURITES]
        way = next(iter([*favourites, *asking.options]), self._session.language.text("demo.anything"))
        return self._session.language.text("demo.roll") if meanings.get(way) == Intent("roll") else way

    def _reworded(self, tries: int) -> str:
        meant = self._meaning(self._answer)
        wordings = [phrase for phrase, intent in self._session.expected.phrases.items() if intent == meant]
        return _sentence(wordings[tries % len(wordings)]) if wordings else self._answer

    def _meaning(self, text: str) -> Intent | None:
        return self._session.expected.understand(text)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
