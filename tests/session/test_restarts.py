"""What a restart, another table or a failing disk may and may not do to a game."""

import pytest

from facilitator.problem import Problem
from facilitator.session.store import DiskStore
from facilitator.storage import saves, story
from tests.evening import Evening


def playing(players=("Ana", "Ben"), game="waiting"):
    return Evening(game, list(players), store=DiskStore(), die=1000).set_up()


def restarted(evening, players=(), **options):
    evening.session.close()
    return Evening(None, list(players), store=DiskStore(), **{"resume": True} | options)


def files(home):
    return {path.suffix: path.read_bytes() for path in home.glob("saves/*")}


def finish(evening, keep):
    evening.say("end the game", "yes")
    while not evening.reply.over:
        evening.say(keep if "keep your lines" in evening.asking.prompt else evening.asking.options[-1])
    return evening


@pytest.mark.parametrize("call", ["X card", "pause", "check in", "take a break", "go to sleep"])
@pytest.mark.parametrize("offered", [False, True])
def test_a_held_game_opens_held_and_recaps_nothing_until_the_table_goes_on(call, offered):
    evening = playing()
    evening.say("change the event to a wasp hatches", call)
    evening = restarted(evening, resume=not offered)
    evening.say(*["yes"] * offered, "O card", "roll", "repeat")
    evening.wait(4000)
    assert (
        evening.asking.held and evening.asking.kind == "yes-no" and "wasp" not in " ".join(evening.transcript)
    )
    assert "wasp" in evening.say("resume") and evening.turn == "Ana" and not evening.asking.held
    assert not restarted(evening).asking.held


def test_the_files_do_not_tell_one_hold_from_another(home):
    evening = playing()
    before, seen = files(home), []
    for call, way_on in ("X card", "resume"), ("pause", "resume"), ("check in", "yes"):
        evening.say(call)
        seen.append(files(home))
        evening.say(way_on)
    assert seen == [before | {".held": b""}] * 3 and files(home) == before


@pytest.mark.parametrize("restart", [False, True])
def test_an_x_carded_idea_is_not_offered_again(restart):
    evening = Evening("waiting", store=DiskStore())
    evening.until(lambda: "give me an idea" in evening.asking.options).say("give me an idea")
    idea, asked = evening.text(evening.state.transient.last_idea), evening.asking
    evening.say("X card")
    evening = restarted(evening) if restart else evening
    assert (
        idea not in evening.say("resume") + evening.say("repeat") and evening.asking.options == asked.options
    )


def test_no_restart_skips_the_practice():
    evening = Evening("waiting", store=DiskStore())
    evening.until(lambda: evening.asking.options == ("X card",))
    assert restarted(evening).asking.options == ("X card",)


@pytest.mark.parametrize("way", ["skip", "resume", "rewind", "fast forward"])
def test_answering_an_x_card_leaves_an_earlier_pause(way):
    evening = playing()
    evening.say("pause", "X card", way)
    assert evening.asking.held and evening.asking.options == ("resume",)


def test_resuming_by_name_opens_only_those_players_game():
    ours = playing()
    ours.say("done")
    ours.session.close()
    theirs = playing(["Cleo", "Dev"])
    theirs.say("add a line on wasps")
    ours = restarted(theirs, ["ben", "Ana"])
    assert ours.turn == "Ben" and "asps" not in " ".join(ours.transcript)
    assert "no unfinished game" in restarted(ours, ["Ana", "Dev"]).transcript[0]


def test_an_abandoned_launch_is_not_what_resumes():
    playing().session.close()
    launch = Evening("everyman", 4, store=DiskStore())
    launch.say("help", "quit", "yes")
    assert restarted(launch).game.name == "waiting"


@pytest.mark.parametrize("at_the_offer", [False, True])
def test_a_line_sent_before_there_is_a_game_outlasts_a_restart(home, at_the_offer):
    if at_the_offer:
        playing().session.close()
    evening = Evening(None if at_the_offer else "waiting", [], store=DiskStore())
    evening.tap("private_line", text="wasps")
    evening = restarted(evening)
    evening.say(*[] if at_the_offer else ["skip", "the waiting", "Ana and Ben, that's all"])
    assert "Wasps" in " ".join(evening.set_up().transcript) and not (home / "stray.save").exists()


@pytest.mark.parametrize("strangers", [["Ana", "Zeb"], ["Ana"], ["Ana", "Ben"], ["Ana", "Ben", "Zeb"]])
def test_kept_limits_are_not_read_until_the_table_says_that_they_are_its_own(strangers):
    first = playing()
    first.say("add a line on wasps")
    finish(first, "yes")
    evening = Evening("waiting", strangers, store=DiskStore())
    while not evening.state.play.round:
        evening.say(
            "no" if "no" in evening.asking.options and evening.game.sides == 0 else evening.asking.options[0]
        )
        evening.say(*["d6"] * ("d6" in evening.asking.options))
    assert "asps" not in " ".join(evening.transcript)


@pytest.mark.parametrize("ending", [None, "yes", "no"])
def test_a_kept_veil_that_was_removed_or_forgotten_stays_gone(home, ending):
    first = playing()
    first.say("add a veil on wasps", "add a veil on surgery")
    finish(first, "yes")
    second = Evening("waiting", ["Ana", "Ben", "Cleo"], store=DiskStore())
    second.until(lambda: "kept here" in second.asking.prompt).say("yes", "remove the veil on wasps")
    if ending:
        finish(second.set_up(), ending)
    kept = (home / "kept.save").read_bytes()
    assert b"wasps" not in kept and (b"surgery" in kept) == (ending != "no")


def fail(*_):
    raise OSError(28, "No space left on device")


def test_a_full_disk_at_the_end_loses_no_story(home, monkeypatch):
    evening = playing()
    evening.say("make a note the key is under the mat", "end the game", "yes")
    evening.until(lambda: "story sheet" in evening.asking.prompt)
    with monkeypatch.context() as patch:
        patch.setattr(story, "write_private", fail)
        patch.setattr(saves, "write_draft", fail)
        assert "no space left" in evening.say("yes") and not evening.reply.over
        evening.say("quit", "yes")
    evening = restarted(evening)
    evening.say("yes")
    assert evening.reply.over and "under the mat" in next(home.glob("stories/*.md")).read_text()


def test_it_does_not_say_gone_of_what_it_could_not_delete(monkeypatch):
    def read_only(*_, **__):
        raise Problem("saves.cannot_save", folder="home", cause="permission denied")

    evening = playing()
    evening.say("change the event to a wasp hatches", "add a line on fire")
    monkeypatch.setattr(saves.SaveSlot, "write", read_only)
    assert "may come back" in evening.say("remove the line on fire")
    said = evening.say("X card", "erase the event") + evening.say("repeat")
    assert "copy may remain" in said and "It's gone" not in said


def test_an_erasure_reaches_a_story_sheet_and_spares_what_the_table_added(home):
    evening = playing()
    evening.say("make a note 12. the *wasp* nest", "make a note a picnic", "export the story")
    [sheet] = home.glob("stories/*.md")
    sheet.write_text(sheet.read_text() + "Our own thoughts.\n")
    evening = restarted(evening)
    assert "story sheet" in evening.say("X card", "erase the wasp nest")
    assert (
        "wasp" not in sheet.read_text() and "picnic" in sheet.read_text() and "Our own" in sheet.read_text()
    )


@pytest.mark.parametrize("text", ["12. Done", "1) Go", "- a list", "# a heading"])
def test_players_words_open_no_list_in_a_story_sheet(text):
    assert "\\" in story.as_text(text)[:3] and story.as_text(text).replace("\\", "") == text


@pytest.mark.parametrize("players", ["Ana and Ben", "Ana & Ben", "Ana; Ben", "Ana, and Ben"])
def test_players_may_be_listed_as_people_list_them(players):
    assert [seat.player for seat in Evening("waiting", [players]).reply.board.seats] == ["Ana", "Ben"]
