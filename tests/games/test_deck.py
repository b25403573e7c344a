"""Deck games, from the file to the debrief."""

import shutil

import pytest

from facilitator.engine.sounds import Mood
from facilitator.problem import Problem
from facilitator.session.store import DiskStore
from facilitator.storage.deck_files import read_deck
from tests.evening import COLOURS, Evening, language

CARDS = [f"Who painted the {colour} door?" for colour in COLOURS]
LISTED = "".join(f"\n  - {card}" for card in CARDS)


@pytest.fixture
def write(home):
    def write(text, name="ferry.yaml"):
        (path := home / "games" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def drawn(evening):
    return [event["text"] for event in evening.of_type("card")]


def to_the_end(evening):
    return drawn(evening.until(lambda: evening.state.play.ended))


def test_a_text_file_is_a_game_in_which_each_card_comes_once(write, home):
    write("\n".join([*CARDS, CARDS[0]]), "Night_Ferry.TXT")
    evening = Evening(None, 3, store=DiskStore(), settings={"tutorial_done": True})
    assert "Night Ferry" in evening.asking.prompt and "night ferry" in evening.asking.options
    evening.say("night ferry")
    cards = to_the_end(evening)
    assert sorted(cards) == CARDS != cards
    assert [event["player"] for event in evening.of_type("card")] == ["Ana", "Ben", "Chidi"] * 4
    assert evening.until(lambda: evening.reply.over) and not list(home.rglob("*.deck"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_people_save_it(write, encoding):
    path = write("# Ferry\r\n\r\n - Où est Zoë? \r\n---\r\n#1 fan: {x} <b>\r\n".encode(encoding), "ferry.txt")
    assert [card.text for card in read_deck(path).acts[0].cards] == ["Où est Zoë?", "#1 fan: {x} <b>"]


def test_text_stays_text(write):
    write("title: '{text}'\norder: fixed\ncards:\n- '{player} $(ls) <b>'\n- Choose: stay or go\n- no\n- 007")
    evening = Evening("ferry").set_up()
    assert "This is {text}." in evening.transcript and "{player} $(ls) <b>" in evening.asking.prompt
    assert to_the_end(evening)[1:] == ["Choose: stay or go", "no", "007"]


def test_a_card_can_be_repeated_passed_and_put_back(write):
    write(f"order: fixed\ncards:{LISTED}")
    evening = Evening("ferry").set_up()
    assert evening.say("read the card") == CARDS[0]
    assert evening.say("pass it on") == f"Ben: {CARDS[0]}"
    assert CARDS[1] in evening.say("done") and CARDS[0] in evening.say("undo")
    assert CARDS[1] in evening.say("done") and CARDS[2] in evening.say("pass", "pass")


@pytest.mark.parametrize(
    "mending",
    [
        ["resume"],
        ["skip"],
        ["rewind"],
        ["erase the card", "resume"],
        ["resume", "done", "X card", "erase blue", "resume"],
    ],
)
def test_an_x_carded_card_never_returns(write, mending, home):
    write(f"order: fixed\ncards:{LISTED}")
    evening = Evening("ferry", store=DiskStore()).set_up()
    evening.say("done", *["done"] * ("done" in mending), "X card")
    evening.transcript.clear()
    assert not any(
        "blue" in str(sheet) for sheet in evening.reply.board.sheets[:1] if sheet.title == "On the table"
    )
    evening.say(*mending, "repeat", "the story so far", "rewind", "rewind", *["undo"] * 4)
    to_the_end(evening)
    said = [line for line in evening.transcript if not line.startswith(">")]
    assert CARDS[-1] in " ".join(said) and "blue" not in " ".join(said)
    assert not any(b"blue" in path.read_bytes() for path in home.glob("saves/*.save"))


def test_cards_keep_to_the_tone_the_rating_and_the_limits(write):
    write("""order: fixed
cards:
- Who waves from the pier?
- A spider drops on the map.
- A toad sits in the well.
- {text: What did the night cost?, topics: gambling}
- {text: What is under the bed?, tones: [horror]}
- {text: What did you do to him?, rating: r}
- Lava has cut off the road.
- Who has the tickets?
end: Was the mare worth it?""")
    evening = Evening("ferry").set_up()
    evening.say("add a line on spiders and frogs", "add a veil on gambling", "add a line on horses")
    evening.tap("private_line", text="volcanoes")
    assert to_the_end(evening) == ["Who waves from the pier?", "Who has the tickets?"]


def test_a_new_line_withdraws_the_card_in_hand(write):
    write("order: fixed\ncards: [A toad sits in the well., Who has the tickets]")
    evening = Evening("ferry").set_up()
    assert "tickets" in evening.say("add a line on frogs")


def test_answered_cards_stay_in_the_story_but_are_not_asked_again_past_a_line(write):
    write("order: fixed\ncards: [A toad sits in the well., Who waves, Who has the tickets]")
    evening = Evening("ferry").set_up()
    evening.say("done", "change the tone to funny", "add a line on frogs")
    assert "toad" in evening.say("the story so far")
    assert "toad" not in evening.say("undo") + evening.say("undo") and evening.turn == "Ana"


def test_ideas_are_held_back_by_meaning_too():
    lexicon, idea = language().lexicon, "A chimpanzee has the keys"
    assert lexicon.rules_out(idea, "gorillas") and not lexicon.rules_out(idea, "taxes")


def test_acts_come_in_order_and_the_end_card_somewhere_in_the_last_part(write):
    write(
        "end: Home\nend_within: 4\nacts:\n- {name: Dusk, cards: [one, two, three], draw: 2}\n"
        f"- cards:{LISTED}"
    )
    games = [to_the_end(Evening("ferry", seed=seed)) for seed in range(14)]
    assert all({*cards[:2]} < {"one", "two", "three"} and {*cards[2:-1]} <= {*CARDS} for cards in games)
    assert {cards[-1] for cards in games} == {"Home"} and {len(cards) for cards in games} == {12, 13, 14, 15}


def test_set_up_questions_the_bed_and_the_die(write):
    write(f"bed: City\nquestions: [Where to?]\ndie: 2d6\nresults: {{2-6: Fog, 7 to 12: Sun}}\ncards:{LISTED}")
    evening = Evening("ferry")
    evening.until(lambda: evening.asking.prompt == "Where to?").say("the far shore")
    assert Mood("city", 0.15, rating="g") in evening.reply.script
    assert "The far shore" in evening.say("the story so far")
    assert evening.say("real dice", "roll", "3", "4").count("7. Sun.") == 1


@pytest.mark.parametrize("fate", ["changed", "broken", "gone", "copy gone"])
def test_a_save_outlasts_its_file(write, home, fate):
    path = write("\n".join(CARDS), "ferry.txt")
    evening = Evening("ferry", store=DiskStore()).set_up()
    evening.say("done")
    evening.session.close()
    if fate == "copy gone":
        shutil.rmtree(home / "saves/decks")
    else:
        path.unlink() if fate == "gone" else path.write_bytes(b"New card" if fate == "changed" else b"\xff")
    resumed = Evening("ferry", [], store=DiskStore(), resume=True)
    assert resumed.asking.prompt == evening.asking.prompt
    assert sorted(drawn(evening) + to_the_end(resumed)) == CARDS


def test_a_large_deck_is_no_part_of_a_step(write):
    write("\n".join(f"What is in crate {number}?" for number in range(5000)), "ferry.txt")
    assert len(Evening("ferry").set_up().saved) < 10_000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title: A\ncards: [a]\ncolour: red", "line 3: I don't know colour"),
        ("title: A\n", "line 1: there are no cards"),
        ("cards:\n- a\n- Room #4 is open", "line 3: what follows the hash"),
        ("cards:\n- a\n- " + "long " * 200, "line 3: this is over 600"),
        ("cards:\n- {text: a, tones: [grim]}", "line 2: tones must be one of"),
        ("cards: [a]\nbed: /etc", "line 2: bed must be one of"),
        ("cards: [a]\nacts:\n- cards: [b]", "line 1: a game has either"),
        ("cards: [a]\ndie: 900d900", "line 2: the die must be"),
        ("cards: [a]\ndie: d6\nresults:\n  1-3: x\n  3-6: y", "line 5: each result needs"),
        ("cards: [a]\ndie: d6\nresults:\n  1-5: x", "line 3: there is no result for a total of 6"),
        ("cards:\n- !!python/name:os.getcwd x", "line 2: text that begins with !"),
    ],
)
def test_a_mistake_is_told_with_its_line_and_stops_only_that_game(write, text, cause):
    write(text)
    evening = Evening(None, settings={"tutorial_done": True})
    assert f"ferry.yaml, {cause}" in evening.say("ferry")
    assert "This is The Waiting" in evening.say("waiting")
    with pytest.raises(Problem) as raised:
        Evening("ferry")
    assert cause in raised.value.values["text"]


def test_a_broken_deck_that_is_named_over_a_save_leads_to_the_menu(write):
    path = write(f"cards:{LISTED}")
    Evening("ferry", store=DiskStore()).set_up().session.close()
    path.write_text("cards: [")
    evening = Evening("ferry", [], store=DiskStore(), settings={"tutorial_done": True})
    assert "ferry.yaml, line" in evening.say("no") and "waiting" in evening.asking.options[0].lower()


def test_a_long_shelf_makes_a_short_menu_and_hides_no_game(write):
    for name in (*COLOURS, "waiting"):
        write("A card", f"{name}.txt")
    evening = Evening(None, settings={"tutorial_done": True})
    assert "one of 11 more" in evening.asking.prompt and "my waiting" in evening.asking.options
    assert "This is Lilac" in evening.say("lilac")
