"""What passes from one game to another, and what must not."""

import pytest

from facilitator.engine.intents import Intent
from facilitator.session.store import DiskStore
from tests.evening import Evening


def texts(agreement):
    return [limit.text for limit in agreement.limits]


def with_a_line(text, players):
    evening = Evening("waiting", players, store=DiskStore()).set_up()
    evening.say(f"add a line {text}")
    return evening


def finish_and_keep(evening):
    evening.say("end the game", "yes")
    return evening.until(lambda: evening.asking.options == ("no", "yes")).say("yes")


def kept():
    return [texts(table.agreement) for table in DiskStore().known_tables()]


@pytest.mark.parametrize(("answer", "lines"), [("no", ["clowns"]), ("yes", ["clowns", "spiders"])])
def test_a_line_sent_while_a_game_is_on_offer_goes_to_the_game_that_is_played(home, answer, lines):
    with_a_line("spiders", ["Ana", "Ben"]).session.close()
    [save] = home.glob("saves/*.save")
    before = save.read_bytes()
    evening = Evening(players=[], store=DiskStore(), safeword="blue walrus")
    evening.session.act(Intent.of("private_line", text="clowns"))
    evening.say(answer)
    assert [limit.text for limit in evening.state.every_limit] == lines
    assert (save.read_bytes() == before) == (answer == "no")


def test_two_facilitators_keep_both_tables_lines():
    first, second = with_a_line("spiders", ["Ana", "Ben"]), with_a_line("clowns", ["Cleo", "Dev"])
    finish_and_keep(first), finish_and_keep(second)
    assert kept() == [["spiders"], ["clowns"]]


def test_damaged_kept_lines_are_set_aside_and_can_be_given_again(home):
    home.mkdir()
    (home / "kept.save").write_bytes(b"torn")
    finish_and_keep(with_a_line("spiders", ["Ana", "Ben"]))
    assert kept() == [["spiders"]] and (home / "kept.damaged").read_bytes() == b"torn"


def test_kept_lines_from_a_newer_version_are_left_alone_and_the_table_is_told(home):
    home.mkdir()
    (home / "kept.save").write_bytes(newer := b'{"format":99}\n')
    assert "can't remember" in finish_and_keep(with_a_line("spiders", ["Ana", "Ben"]))
    assert (home / "kept.save").read_bytes() == newer


def test_what_is_agreed_under_the_offer_survives_quitting_or_declining():
    with_a_line("spiders", ["Ana", "Ben"]).session.close()
    evening = Evening(players=[], store=DiskStore())
    evening.say("add a line clowns", "quit", "yes")
    evening.session.close()
    evening = Evening(players=[], store=DiskStore())
    evening.say("set a safe word", "pineapple", "pineapple", "no")
    assert evening.state.agreement.safeword == "pineapple"
    assert [limit.text for limit in evening.state.every_limit] == ["clowns"]
    evening.session.close()
    assert texts(Evening(players=[], store=DiskStore(), resume=True).state.agreement) == ["clowns", "spiders"]


def test_quitting_at_the_offer_leaves_that_game_its_own_safe_word():
    Evening("waiting", ["Ana", "Ben"], store=DiskStore(), safeword="red lantern").set_up().session.close()
    evening = Evening(players=[], store=DiskStore(), safeword="blue walrus")
    evening.say("quit", "yes")
    evening.session.close()
    assert Evening(players=[], store=DiskStore(), resume=True).state.agreement.safeword == "red lantern"
