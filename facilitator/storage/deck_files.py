"""A deck game's file, as text or YAML, to a checked `Deck`. docs/new-game.md has the format."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from facilitator.engine.core.state import Tone
from facilitator.engine.sounds import BEDS, Rating
from facilitator.engine.story.decks import Act, Card, Deck
from facilitator.engine.story.pools import D66
from facilitator.language import dice
from facilitator.language.words import tidy
from facilitator.problem import Problem
from facilitator.storage.files import read_text
from facilitator.storage.yaml_tree import Node, YamlError, read_tree
from facilitator.storage.yaml_types import typed

LONGEST_TEXT, MOST_CARDS, MOST_QUESTIONS, MOST_TOTALS, MOST_TABLE_DICE = 600, 10_000, 20, 1000, 10
BULLET = re.compile(r"^[-*•] ")
TOTALS = re.compile(r"(\d{1,4})(?: *(?:-|–|to) *(\d{1,4}))?")

Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Name = Annotated[str, Meta(max_length=80)]
Count = Annotated[int, Meta(ge=1, le=MOST_CARDS)]


class CardEntry(Struct, forbid_unknown_fields=True):
    text: Text
    tones: list[Tone] = []
    topics: Annotated[list[Name], Meta(max_length=20)] = []
    rating: Rating = "g"


class ActEntry(Struct, forbid_unknown_fields=True):
    cards: list[Text | CardEntry] = []
    name: Name = ""
    intro: Text = ""
    order: Literal["shuffled", "fixed"] | None = None
    draw: Count | None = None


class DeckEntry(Struct, forbid_unknown_fields=True):
    title: Name = ""
    credits: Text = ""
    about: Text = ""
    warning: Text = ""
    rules: Text = ""
    bed: Name = ""
    questions: list[Text | CardEntry] = []
    cards: list[Text | CardEntry] = []
    order: Literal["shuffled", "fixed"] = "shuffled"
    draw: Count | None = None
    acts: list[ActEntry] = []
    end: Text | CardEntry = ""
    end_within: Count = 1
    die: Name = ""
    results: dict[str, Text | CardEntry] = {}


def read_deck(path: Path) -> Deck:
    """Raises Problem, with the file, the line and the cause."""
    text = read_text(path)
    try:
        deck = _from_yaml(text) if re.search(r"\.ya?ml(\.txt)?$", path.name, re.I) else _from_lines(text)
        count = sum(len(act.cards) for act in deck.acts)
        if not 0 < count <= MOST_CARDS:
            raise YamlError("decks.too_many_cards" if count else "decks.no_cards", 1, most=MOST_CARDS)
    except YamlError as error:
        raise Problem(error.key, file=str(path), line=error.line, **error.values) from error
    return replace(deck, edition=hashlib.sha256(msgspec.json.encode(deck)).hexdigest()[:24])


def _from_lines(text: str) -> Deck:
    if text.startswith("{\\rtf"):  # TextEdit's own format, whatever the file is called.
        raise YamlError("files.not_unicode", 1)
    cards = []
    for number, line in enumerate(text.splitlines(), 1):
        if "\0" in line:
            raise YamlError("files.control_character", number)
        if len(card := BULLET.sub("", tidy(line))) > LONGEST_TEXT:
            raise YamlError("files.too_long", number, limit=LONGEST_TEXT)
        cards += [] if card.startswith("# ") else [card]
    return Deck(acts=(Act(_cards(cards, set())),))


def _card(entry: str | CardEntry) -> Card:
    if isinstance(entry, str):
        return Card(tidy(entry))
    return Card(tidy(entry.text), tuple(entry.tones), tuple(map(tidy, entry.topics)), entry.rating)


def _cards(entries: list[str] | list[str | CardEntry], seen: set[str]) -> tuple[Card, ...]:
    """Without rules such as "---", and without a card that has come before."""
    cards = []
    for card in map(_card, entries):
        if card.text.casefold() not in seen and card.text.strip("-=_*#.,; "):
            seen.add(card.text.casefold())
            cards.append(card)
    return tuple(cards)


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for child in (
        ()
        if isinstance(node.value, str)
        else node.value.values()
        if isinstance(node.value, dict)
        else node.value
    ):
        yield from _nodes(child)


def _as_meant(tree: Node, lines: list[str]) -> None:
    """Mends, or reports, what YAML would make of text that was written with no thought of it."""
    for node in _nodes(tree):
        if isinstance(node.value, str):
            # "Room #4 is open" would lose its end as a comment.
            if (
                node.value
                and not node.quoted
                and re.search(r"\s#\S", "".join(lines[node.line - 1 : node.line]))
            ):
                raise YamlError("decks.hash_needs_quotes", node.line)
        elif isinstance(node.value, dict):
            for key, child in node.value.items():
                if key in ("tones", "topics") and isinstance(child.value, str):
                    child.value = [Node(child.line, each) for each in child.value.split(",") if each.strip()]
                elif key in ("cards", "questions") and isinstance(child.value, list):
                    child.value = [_with_its_colon(each) for each in child.value]


def _with_its_colon(card: Node) -> Node:
    """ "Choose: stay or go" is a card, and not a name and its value."""
    if isinstance(card.value, dict) and len(card.value) == 1:
        ((key, rest),) = card.value.items()
        if key.lower() not in CardEntry.__struct_fields__ and isinstance(rest.value, str):
            return Node(card.line, f"{key}: {rest.value}", rest.quoted)
    return card


def _from_yaml(text: str) -> Deck:
    tree = read_tree(text)
    if isinstance(tree.value, list):
        tree = Node(1, {"cards": tree})
    _as_meant(tree, text.split("\n"))
    entry = typed(tree, DeckEntry)
    given = tree.value if isinstance(tree.value, dict) else {}
    if entry.cards and entry.acts:
        raise YamlError("decks.cards_and_acts", given["cards"].line)
    if entry.bed and entry.bed.lower() not in BEDS:
        raise YamlError("files.wants_choice", given["bed"].line, name="bed", choices=", ".join(BEDS))
    if len(entry.questions) > MOST_QUESTIONS:
        raise YamlError("decks.too_many_questions", given["questions"].line, most=MOST_QUESTIONS)
    end, seen, acts = _card(entry.end), {_card(entry.end).text.casefold()}, []
    nodes = given["acts"].value if entry.acts else [given.get("cards", tree)]
    for act, node in zip(entry.acts or [ActEntry(entry.cards)], nodes, strict=True):
        assert isinstance(node, Node)
        if not (cards := _cards(act.cards, seen)):
            raise YamlError("decks.no_cards", node.line)
        shuffled, draws = (
            (act.order or entry.order) == "shuffled",
            min(act.draw or entry.draw or 0, len(cards)),
        )
        acts.append(Act(cards, tidy(act.name), tidy(act.intro), shuffled, draws))
    texts = {name: tidy(getattr(entry, name)) for name in ("title", "credits", "about", "warning", "rules")}
    deck = Deck("", tuple(acts), questions=_cards(entry.questions, set()), end_within=entry.end_within)
    deck = replace(deck, **texts, bed=entry.bed.lower(), end=end if end.text else None)
    if entry.results and not entry.die:
        raise YamlError("files.missing_name", given["results"].line, name="die")
    return _with_die(deck, entry, given) if entry.die else deck


def _with_die(deck: Deck, entry: DeckEntry, given: dict[str, Node]) -> Deck:
    named = dice.parse(f"d{entry.die}" if entry.die.isdecimal() else entry.die)
    if not (named and named.is_plain and named.is_possible) or named.pools[0].sides == D66:
        raise YamlError("decks.bad_die", given["die"].line, most=MOST_TABLE_DICE, value=MOST_TOTALS)
    count, sides = named.pools[0].count, named.pools[0].sides
    totals = range(count + named.bonus, count * sides + named.bonus + 1)
    if count > MOST_TABLE_DICE or totals[0] < 0 or max(totals[-1], sides) > MOST_TOTALS:
        raise YamlError("decks.bad_die", given["die"].line, most=MOST_TABLE_DICE, value=MOST_TOTALS)
    results: dict[int, Card] = {}
    rows = given["results"].value if entry.results else {}
    assert isinstance(rows, dict)
    for key, result in entry.results.items():
        span = TOTALS.fullmatch(key.strip())
        covered = range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0)
        if not covered or any(total in results or total not in totals for total in covered):
            raise YamlError("decks.bad_totals", rows[key].line, fewest=totals[0], most=totals[-1])
        results |= dict.fromkeys(covered, _card(result))
    if results and (missing := [each for each in totals if each not in results or not results[each].text]):
        raise YamlError("decks.missing_result", given["results"].line, total=missing[0])
    return replace(deck, die=(count, sides, named.bonus), results=results)
