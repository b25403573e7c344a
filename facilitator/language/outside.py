"""What is listened for when no game is running."""

from facilitator.engine import commands
from facilitator.engine.core.frames import handled_by
from facilitator.engine.routing import Listening
from facilitator.games import GAMES
from facilitator.language.expected import Expected
from facilitator.language.language import Language


def expected_outside_a_game(
    language: Language, expect: str, safeword: str = "", address_word: str = ""
) -> Expected:
    """`expect` is "play" (the in-play commands of all games at once), "yes-no" or "number" (a d20)."""
    in_play = [name for game in GAMES.values() for name in (*handled_by(game.turn), *handled_by(game))]
    answers = {"play": in_play, "yes-no": ["yes", "no"], "number": ["number"]}[expect]
    listening = Listening(
        tuple(dict.fromkeys([*commands.SAFETY, *answers, *commands.ALWAYS])),
        numbers=range(1, 21) if expect == "number" else range(0),
        safeword=safeword,
        address_word=address_word,
        awaited=frozenset({"number"} if expect == "number" else ()),
    )
    return language.phrasebook.expected(listening)
