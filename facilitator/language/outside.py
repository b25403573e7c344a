"""What is listened for when no game is running."""

from facilitator.engine.commands import SAFETY_CALLS, STANDING
from facilitator.engine.core.frames import Kind, handled_by
from facilitator.engine.routing import Listening
from facilitator.games import GAMES
from facilitator.language.expected import Expected
from facilitator.language.language import Language


def expected_outside_a_game(
    language: Language, expect: str, safeword: str = "", address_word: str = ""
) -> Expected:
    """`expect` is "play" (the in-play commands of all games at once), "yes-no" or "number" (a d20)."""
    in_play = [name for game in GAMES.values() for name in (*handled_by(game.turn), *handled_by(type(game)))]
    answers = {"play": in_play, "yes-no": ["yes", "no"], "number": ["number"]}[expect]
    kinds: dict[str, Kind] = {"play": "play", "yes-no": "yes-no", "number": "number"}
    calls = [name for name in STANDING if name in SAFETY_CALLS]
    listening = Listening(
        tuple(name for name in dict.fromkeys([*calls, *answers, *STANDING]) if name != "time"),
        numbers=range(1, 21) if expect == "number" else range(0),
        safeword=safeword,
        address_word=address_word,
        awaited=frozenset({"number"} if expect == "number" else ()),
        kind=kinds[expect],
    )
    return language.phrasebook.expected(listening)
