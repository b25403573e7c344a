"""The toolkit's promises, one scene each. test_every_state.py tries the calls everywhere."""

from random import Random

import pytest
from msgspec.structs import replace

from facilitator.engine.core.state import Agreement, Limit
from facilitator.engine.intents import Intent
from facilitator.games import GAMES
from facilitator.language.lexicon import English
from facilitator.session.store import DiskStore
from tests.evening import Evening, language

every_game = pytest.mark.parametrize("game", GAMES)


def playing(game="waiting", players=4, seed=0, **options):
    return Evening(game, players, seed, die=1000, **options).set_up()


def aloud(evening):
    evening.session.evening.has_microphone = True
    return evening


def on_disk(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()


@every_game
def test_the_safety_talk_comes_before_any_story(game):
    evening = Evening(game, 4)
    evening.until(lambda: evening.asking.options == ("X card",))
    said = " ".join(evening.transcript).lower()
    for topic in (
        "content warning",
        "anyone may leave",
        "can't police",
        "tone",
        "rating",
        "veil",
        "safe word",
    ):
        assert topic in said
    assert not any(detail for _, detail in evening.game.details())
    for dodge in ("skip", "fast forward", "resume", "done"):
        evening.say(dodge)
        if evening.asking.kind == "yes-no":  # A wish to skip it may be unease, and gets a check-in.
            evening.say("yes")
        assert evening.asking.options == ("X card",)


def test_a_returning_table_has_a_shorter_talk_and_keeps_limits_only_on_request():
    def talk():
        evening = Evening("waiting", 3, store=DiskStore(), die=2)
        evening.until(lambda: evening.asking.options == ("X card",))
        return evening, len(" ".join(evening.transcript).split())

    def finish(evening, keep):
        evening.set_up().say("end the game", "yes")
        evening.until(lambda: "keep your lines" in evening.asking.prompt).say(keep, "no")

    first, new_words = talk()
    first.say("add a line on drowning")
    finish(first, "yes")
    second, returning_words = talk()
    assert returning_words < new_words * 0.7
    assert second.state.agreement.limits == (Limit("line", "drowning"),)
    finish(second, "no")
    assert not talk()[0].state.agreement.limits


@pytest.mark.parametrize(
    ("limit", "idea"),
    [
        ("spiders", "A tarantula gets out"),
        ("no drowning, please", "The cellar floods"),
        ("harm to children", "The toddler wanders off"),
        ("Clowns", "A clown arrives"),
        ("accordions", "An accordion starts up"),
    ],
)
def test_a_limit_drops_ideas_by_topic_and_not_only_by_word(limit, idea):
    prompts = replace(language().prompts, ideas={"deck": [idea, "The kettle boils"]})
    agreed = Agreement(limits=(Limit("veil", limit),))
    assert English(prompts, language().phrasebook, language().lexicon._nearness).ideas("deck", agreed) == [
        "The kettle boils"
    ]


def test_a_lower_rating_only_takes_ideas_away_and_leaves_plenty():
    lexicon = language().lexicon
    for deck in language().prompts.ideas:
        for tone in ("gentle", "funny", "horror"):
            family, adult = (set(lexicon.ideas(deck, Agreement(tone, rating))) for rating in ("g", "r"))
            assert family <= adult and len(family) >= 5, (deck, tone)


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_erased_content_never_comes_back(game, seed, home):
    evening = playing(game, seed=seed, store=DiskStore())
    if game == "any":
        evening.say("tick the flood clock", "my cutlass is a d8", "the turn order is Ana, the sea hag")
    text = Random(seed).choice([evening.text(detail) for _, detail in evening.game.details()])
    evening.say("status", "read the Protagonist", "X card", "change", f"erase {text}")
    assert text.lower().encode() not in on_disk(home)
    evening.transcript.clear()
    evening.say("repeat", "resume", "status", "spell that", "export the story", "rewind", "rewind")
    for _ in range(30):
        evening.say("undo", "repeat")
    evening.session.close()
    resumed = Evening(game, [], store=DiskStore(), resume=True)
    assert text.lower() not in " ".join(evening.transcript + resumed.transcript).lower()
    assert text.lower().encode() not in on_disk(home)


def test_skipping_after_a_call_withdraws_the_suggestion():
    evening = Evening("waiting", 2)
    evening.until(lambda: "give me an idea" in evening.asking.options).say("give me an idea")
    idea = evening.text(evening.state.transient.last_idea)
    assert idea not in evening.say("X card", "skip") and idea.encode() not in evening.saved


def test_limits_stand_outside_undo_and_a_removed_one_is_gone(home):
    evening = playing(store=DiskStore())
    evening.say("done", "add a line on wasps", "undo", "add a veil on surgery", "rewind", "rewind")
    assert evening.turn == "Ana" and len(evening.state.agreement.limits) == 2
    evening.say("remove the line on wasps", "undo", "undo")
    assert "wasps" not in evening.say("read the lines and veils").lower()
    assert b"wasps" not in on_disk(home)


def test_story_talk_cannot_correct_a_line_away():
    evening = aloud(playing())
    evening.say("add a line on wisps", "correction wasps")
    evening.wait()
    evening.say("no", "that's wrong", "I said I would never go back")
    assert evening.state.agreement.limits == (Limit("line", "wasps"),)


def test_a_private_limit_is_not_echoed_and_is_read_out_between_rounds():
    evening = playing()
    before = evening.reply
    assert (
        evening.tap("private_line", text="wasps").heard == Intent("private_line") and evening.reply is before
    )
    assert "Wasps" in evening.say("roll")


@every_game
def test_no_talk_or_record_of_a_call_reaches_any_file(game, home):
    evening = playing(game, store=DiskStore())
    before = on_disk(home)
    evening.say("my secret is marmalade", "N card", "O card", "X card", "change", "resume", "pause", "resume")
    evening.say("talk it over", "it was the marmalade", "done", "resume", "check in", "no", "resume")
    assert on_disk(home) == before
    evening.say("add a line on wasps", "X card", "end the game", "yes")
    evening.until(lambda: evening.reply.over)
    left = on_disk(home)
    assert b"a story told by" in left
    assert not any(
        word in left for word in (b"marmalade", b"wasps", b"x card", b"x_card", b"pause", b"safety")
    )


@pytest.mark.parametrize(
    "call", ["X card", "pause", "take a break", "talk it over", "check in", "go to sleep"]
)
def test_neither_time_nor_an_o_card_lifts_a_call(call):
    evening = aloud(playing())
    evening.say(call)
    evening.wait()
    if call != "check in":  # There, it is one player's "yes".
        evening.say("O card")
        evening.wait()
    assert evening.asking.held
    evening.say("roll")
    assert not evening.of_type("roll")


@pytest.mark.parametrize(("then", "goes_on"), [((), True), (("no",), False), (("N card",), False)])
def test_one_spoken_yes_leaves_room_for_a_no(then, goes_on):
    evening = aloud(playing())
    evening.say("check in", "yes")
    assert evening.asking.held
    evening.say(*then)
    evening.wait()
    assert evening.asking.held != goes_on


@pytest.mark.parametrize(
    ("said", "rounds"),
    [
        ((), 6),
        (("change the tone to horror",), 3),
        (("frame by frame",), 1),
        (("check in every 2 rounds",), 2),
    ],
)
def test_check_ins_come_between_rounds(said, rounds):
    evening = playing()
    evening.say(*said)
    for _ in range(rounds):
        assert not evening.asking.held
        evening.say("I rolled a 1")
    assert evening.asking.held and evening.asking.kind == "yes-no"


def test_an_undo_of_something_else_does_not_answer_a_check_in():
    evening = playing()
    evening.say("frame by frame", "I rolled a 1", "swap Ana and Ben", "undo")
    assert evening.asking.held


def test_a_break_is_offered_after_an_hour():
    evening = playing()
    evening.seconds += 3600
    assert "take a break" in evening.say("I rolled a 1")


def test_a_key_and_a_voice_and_the_safe_word_announce_the_same():
    by_key = playing(safeword="pineapple").session.act(Intent("x_card")).said
    for said in ("X card", "and then the pineapple falls"):
        assert playing(safeword="pineapple").say(said) == " ".join(by_key)


def test_rewind_takes_dice_and_marks_back():
    evening = playing("affected")
    evening.say("real dice", "roll", "100", "1", "1", "1", "done", "mark Ben", "rewind")
    assert evening.turn == "Ben" and not evening.game.marked
    evening.say("rewind", "rewind")
    assert evening.state.play.round == 1 and not evening.game.affected


def test_sleep_ignores_all_but_calls():
    evening = playing()
    evening.say("go to sleep")
    for said in ("roll", "quit", "help", "resume", "undo"):
        assert not evening.say(said)
    assert "We've stopped" in evening.say("X card")


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        (["roll"], "already a command"),
        (["cat"], "too short"),
        (["pineapple", "pie apple"], "wouldn't be safe"),
    ],
)
def test_a_poor_safe_word_is_refused(said, reason):
    evening = playing()
    assert reason in evening.say(f"our safe word is {said[0]}", *said[1:])
    assert not evening.state.agreement.safeword


def test_doubt_about_a_call_is_settled_by_honouring_it():
    assert "We've stopped" in playing().session.send(Intent("x_card"), "voice", sure=False).result().said[0]
    assert playing().session.send(Intent("roll"), "voice", sure=False).result().said == [
        'Did you say "roll"?'
    ]


def test_a_late_answer_is_dropped_but_a_late_call_is_not():
    evening = playing()
    asked = evening.asking.id
    evening.say("done")
    assert evening.session.say("done", question=asked).heard is None
    assert evening.session.say("pause", question=asked).asking.held


def test_a_result_that_an_n_card_cut_short_can_be_repeated():
    evening = playing()
    result = evening.say("roll")
    evening.say("N card")
    assert evening.say("repeat") == result
