"""Finding the deck games, and keeping a copy of each that a saved game needs.

A launch only lists the files. A deck is read when it is chosen, and copied once, beside the saves, so that
a step never rewrites its cards and a save outlasts any change to its file.
"""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from facilitator.engine.story.decks import Deck
from facilitator.games import GAMES
from facilitator.language import words
from facilitator.problem import Problem
from facilitator.storage.envelope import FromNewerVersion, seal, unseal
from facilitator.storage.files import cause_of, remove_file, write_private
from facilitator.storage.folders import home, package_data
from facilitator.storage.saves import saves_folder

ENDING = re.compile(r"(\.ya?ml|\.txt)+$", re.I)  # Notepad and TextEdit add .txt, and hide it.


def name_of(file_name: str) -> str:
    """ "Last_Ferry.TXT" is the game "last ferry"."""
    return " ".join(re.sub("[_-]", " ", words.tidy(ENDING.sub("", file_name))).lower().split())


def _listed(folder: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            # Editors leave hidden copies, and Word leaves ones that begin with "~$".
            if (
                ENDING.search(path.name)
                and path.name[0] not in ".~"
                and words.letters(name := name_of(path.name))
            ):
                found.setdefault(f"my {name}" if name in GAMES else name, []).append(path)
    return found


class Shelf:
    def __init__(self) -> None:
        own = _listed(home() / "games")
        self._files = own | {
            name: each for name, each in _listed(package_data("decks")).items() if name not in own
        }
        self._editions: dict[str, Deck | None] = {}
        self._copies = saves_folder() / "decks"

    @property
    def names(self) -> list[str]:
        return list(self._files)

    def open(self, name: str) -> Deck:
        from facilitator.storage.deck_files import read_deck

        first, *others = self._files[name]
        if others := [path for path in others if path.exists()]:
            raise Problem("decks.two_files", file=str(first), other=others[0].name)
        deck = read_deck(first)
        self._editions[deck.edition] = deck
        return deck

    def edition(self, name: str, edition: str) -> Deck | None:
        if edition not in self._editions:
            try:
                self._editions[edition] = msgspec.json.decode(unseal(self._copy(edition)), type=Deck)
            except (ValueError, msgspec.MsgspecError, FromNewerVersion):
                with suppress(Problem, KeyError, OSError):  # The file itself may still be the same.
                    self.open(name)
                    remove_file(self._copy(edition))
        return self._editions.setdefault(edition, None)

    def keep(self, edition: str) -> None:
        """Makes sure that there is a copy."""
        path = self._copy(edition)
        try:
            if (deck := self._editions.get(edition)) and not path.exists():
                write_private(path, seal(msgspec.json.encode(deck)))
        except OSError as error:
            raise Problem("saves.cannot_save", folder=str(path.parent), cause=cause_of(error)) from error

    def sweep(self) -> None:
        """Deletes the copies that no save names."""
        with suppress(OSError):
            if copies := list(self._copies.glob("*.deck")):
                saves = b"".join(path.read_bytes() for path in saves_folder().glob("*.save"))
                for path in (each for each in copies if each.stem.encode() not in saves):
                    remove_file(path)

    def _copy(self, edition: str) -> Path:
        return self._copies / f"{words.letters(edition)}.deck"
