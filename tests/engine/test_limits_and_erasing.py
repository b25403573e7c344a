"""A limit is never lost by accident, and what was ruled out never comes back."""

from random import Random

import pytest

from facilitator.engine.intents import Intent
from facilitator.session.store import DiskStore
from tests.evening import Evening

OUTCOMES = "conflict", "the dog is hurt", "the cat runs", "that's all"


def playing(game="waiting", players=4, **options):
    return Evening(game, players, die=1000, **options).set_up()


def limits_of(evening):
    return [limit.text for limit in evening.state.agreement.limits]


@pytest.mark.parametrize(
    "after",
    [
        "remove the line on harm to animals",
        "no",
        "you misheard",
        "I said hello",
        "new line of shoppers forms",
    ],
)
def test_a_line_outlasts_what_is_said_next(after):
    evening = playing()
    evening.say("add a line on harm to children", after, "cancel")
    assert limits_of(evening) == ["harm to children"]


def test_a_line_can_be_corrected_and_removed_by_part_of_its_words():
    evening = playing()
    evening.say("add a line on harm to chickens", "correction harm to children")
    assert limits_of(evening) == ["harm to children"]
    evening.say("remove the line on children")
    assert limits_of(evening) == []


@pytest.mark.parametrize(
    "ruling", ["add a line on {}", "change the rating to family", "change the tone to funny"]
)
def test_undo_brings_back_no_idea_that_may_no_longer_suit(ruling):
    evening = Evening("waiting")
    evening.until(lambda: "give me an idea" in evening.asking.options).say("give me an idea")
    idea = evening.text(evening.state.transient.last_idea)
    evening.say("no", ruling.format(idea), "status")
    assert idea.lower() not in (evening.say("undo") + evening.say("repeat")).lower()


def test_a_replaced_premise_can_be_erased_from_the_past():
    evening = playing()
    evening.say("change the event to a spider hatches", "change the event to a parcel comes")
    evening.say("X card", "change", "erase the spider", "resume")
    assert b"spider" not in evening.saved and b"parcel" in evening.saved


def test_one_shared_word_does_not_erase_an_older_detail():
    evening = playing()
    evening.say("change the event to a black ship docks", "change the event to a parcel comes")
    evening.say("X card", "change", "erase the black spider", "resume")
    assert b"black ship" in evening.saved and b"parcel" in evening.saved


def test_a_settled_outcome_can_be_erased():
    evening = playing("everyman")
    evening.say(*OUTCOMES, "1", "1", "1", "1", "roll")
    assert b"dog is hurt" in evening.saved
    evening.say("X card", "change", "erase the dog is hurt", "resume")
    assert b"dog is hurt" not in evening.saved


@pytest.mark.parametrize("way", [["skip"], ["fast forward"], ["change", "erase the dog is hurt", "resume"]])
def test_leaving_an_outcome_behind_calls_the_conflict_off(way):
    evening = playing("everyman")
    evening.say(*OUTCOMES, "X card", *way)
    assert evening.game.conflict is None and evening.asking.kind == "play"


def test_a_kept_line_that_a_larger_table_removed_stays_removed():
    def finish(evening):
        evening.say("end the game", "yes")
        while not evening.reply.over:
            evening.say("yes" if "keep" in evening.asking.prompt else evening.asking.options[-1])

    pair = playing(players=2, store=DiskStore())
    pair.say("add a line on spiders")
    finish(pair)
    trio = Evening("waiting", 3, store=DiskStore())
    trio.until(lambda: "kept here by Ana and Ben" in trio.asking.prompt).say("yes")
    trio.set_up()
    assert limits_of(trio) == ["spiders"]
    trio.say("remove the line on spiders")
    finish(trio)
    assert limits_of(playing(players=3, store=DiskStore())) == []
    assert limits_of(playing(players=2, store=DiskStore())) == []


def test_a_private_line_is_read_out_after_a_restart():
    evening = playing(store=DiskStore())
    evening.session.act(Intent.of("private_line", text="drowning"))
    evening.session.close()
    assert "Drowning" in " ".join(Evening(None, [], store=DiskStore(), resume=True).transcript)


def test_a_rewind_that_a_newcomer_cuts_short_says_so():
    evening = playing()
    evening.say("done", "add player Cy", "done", "rewind")
    assert "no further" in evening.say("rewind")


@pytest.mark.parametrize("talk", ["I think my ex is joining", "my sister is joining"])
def test_talk_seats_nobody(talk):
    evening = playing()
    evening.say(talk)
    assert len(evening.state.play.seats) == 4


def test_quitting_the_debrief_warns_and_then_only_says_good_night():
    evening = playing()
    evening.move(Random(0))
    assert "delete the game" in evening.say("end the game", "yes", "quit")
    assert evening.say("yes") == "Thank you for playing. Good night." and evening.reply.over


@pytest.mark.parametrize(
    ("limit", "removal", "left", "told"),
    [
        ("harm to children", "veil on children", ["harm to children"], "That's a line"),
        ("spiders and drowning", "line on drowning", ["spiders"], "Removed the line on drowning"),
        ("rats, wasps or fire", "line on fire and rats", ["wasps"], "rats and fire"),
        ("spiders and drowning", "line on spiders and drowning", [], "spiders and drowning"),
        (
            "harm to cats and harm to dogs",
            "line on harm",
            ["harm to cats and harm to dogs"],
            "Say it in full",
        ),
        ("मौत", "line on माता", ["मौत"], "no line or veil like that"),
    ],
)
def test_removing_takes_what_was_named_and_says_what_went(limit, removal, left, told):
    evening = playing()
    assert told in evening.say(f"add a line on {limit}", f"remove the {removal}")
    assert limits_of(evening) == left


RIOT, YARD, NAME, PHOTO = NOTES = "the prison riot", "the prison yard", "Dolores", "a photo of Dolores"


@pytest.mark.parametrize(
    ("said", "gone"),
    [
        (["erase the prison guard"], []),
        (["erase the riot"], [RIOT]),
        (["erase the prison", "no"], []),
        (["erase the prison", "yes"], [RIOT, YARD]),
        (["erase Dolores"], [NAME, PHOTO]),
        (["erase the photo"], [PHOTO]),
    ],
)
def test_erasing_takes_all_that_was_named_and_no_more(said, gone):
    evening = playing()
    evening.say(*(f"make a note {text}" for text in NOTES), "X card", "change", *said)
    assert [text for text in NOTES if f'"{text}"'.encode() not in evening.saved] == gone


def test_a_character_who_is_erased_by_her_field_takes_her_photo_with_her():
    evening = playing("everyman")
    evening.say("change the Protagonist's relationship to Dolores", "make a note a photo of Dolores")
    evening.say("Dolores is dead", "yes", "X card", "change", "erase the Protagonist's relationship")
    assert b"Dolores" not in evening.saved


@pytest.mark.parametrize(
    "way", [["change", "change the event to a picnic"], ["change the event", "a picnic"]]
)
def test_what_is_changed_after_an_x_card_is_changed_for_good(way):
    evening = playing()
    evening.say("change the event to a wasp hatches", "X card", *way)
    assert (
        evening.asking.held and "picnic" in evening.say("resume", "status") and b"wasp" not in evening.saved
    )


def test_a_dictation_that_is_undone_leaves_the_save():
    evening = playing()
    evening.say("make a note a secret", "undo")
    assert b"secret" not in evening.saved


def test_an_idea_that_a_private_line_rules_out_cannot_be_taken():
    evening = Evening("waiting")
    evening.until(lambda: "give me an idea" in evening.asking.options).say("give me an idea")
    idea = evening.text(evening.state.transient.last_idea)
    evening.tap("private_line", text=idea)
    assert idea not in evening.say("yes") and not evening.game.event


def test_a_private_line_in_the_final_round_is_read_out_at_the_next_turn():
    evening = playing()
    evening.say("I rolled a 1000", "yes")
    evening.tap("private_line", text="wasps")
    assert "Wasps" in evening.say("done") and not evening.state.play.ended
