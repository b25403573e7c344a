"""What a good host does: starts fast, teaches in passing, remembers the story, and bends."""

from random import Random

import pytest

from facilitator.session.store import DiskStore
from tests.evening import Evening

SHEETS = ["Walter", "dentist", "a watch", "Dolores", "he fainted", "a wedding", "get home", "that's all"]
SHEETS += ["Roxy", "courier", "a cello", "Tony", "she fled", "a boat leaves", "mystery", "that's all"]
WORDS_IN_20_SECONDS = 55


def words(evening):
    return sum(len(text.split()) for text in evening.transcript if not text.startswith("> "))


def everyman(players=5, seed=0):
    evening = Evening("everyman", players, seed)
    evening.until(lambda: evening.asking.kind == "text").say(*SHEETS)
    return evening


def waiting(players=3, **options):
    return Evening("waiting", players, die=1000, **options).set_up()


def go_round(evening, circuits):
    """As newcomers do, who know only "done" and "pass cards"."""
    last = evening.state.play.round + circuits
    return evening.until(lambda: evening.state.play.round == last and not evening.asking.held)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("game", "named", "first_evening"), [("waiting", 200, 300), ("everyman", 450, 550)])
def test_play_begins_within_a_budget_of_words(game, named, first_evening, seed):
    tour = Evening(None, [], seed)
    tour.say("ready", game, "Ana", "Ben", "Cleo", "Dev", "that's all")
    for evening, most in (Evening(game, 4, seed), named), (tour, first_evening):
        evening.until(lambda: evening.asking.options == ("X card",)).say("X card")  # noqa: B023
        evening.say(*(SHEETS if game == "everyman" else ["surprise us", "d12", "take turns"]))
        assert evening.state.play.round == 1 and words(evening) <= most


@pytest.mark.parametrize("game", ["waiting", "affected", "everyman"])
@pytest.mark.parametrize("launch", ["bare", "game", "game and players"])
def test_a_returning_table_plays_within_three_answers_and_hears_its_limits_once(game, launch):
    first = Evening(game, 4, store=DiskStore()).set_up()
    first.say("add a line on wasps", "end the game", "yes")
    first.until(lambda: "keep your lines" in first.asking.prompt).say("yes", "no")
    players = 4 if "players" in launch else []
    evening = Evening(None if launch == "bare" else game, players, store=DiskStore())
    evening.say("yes", "X card", "surprise us")
    said = " ".join(evening.transcript)
    assert evening.state.play.round == 1 and said.count("Wasps") == 1 and "content warning" in said
    assert evening.game.habits() == first.game.habits()


@pytest.mark.parametrize("game", ["waiting", "affected", "everyman"])
@pytest.mark.parametrize("players", [4, 7])
def test_no_reply_that_was_not_asked_for_runs_long(game, players):
    evening = everyman(players) if game == "everyman" else Evening(game, players, die=1000)
    while evening.state.play.round < 12 and not evening.state.play.ended:
        evening.say(evening.asking.options[0])
        said = " ".join(evening.reply.said)
        assert len(said.split()) <= WORDS_IN_20_SECONDS, said


def test_a_roll_off_names_only_its_winner():
    evening = go_round(everyman(8), 12)
    assert len(evening.of_type("roll")) > 8 * 16 and " tie" not in " ".join(evening.transcript)


def test_newcomers_are_taught_each_tool_once_and_nudged_later():
    evening = go_round(everyman(), 8)
    said, text = " ".join(evening.transcript), evening.session.language.text
    assert [
        said.count(text(f"everyman.tip.{tip}")) for tip in ("conflict", "scene", "banked", "endings")
    ] == [1] * 4
    assert all(text(f"everyman.nudge.{tool}") in said for tool in ("conflict", "scene", "endings"))
    assert said.count("The goal of the Protagonist, Walter: get home") >= 2


def test_a_table_that_only_passes_the_cards_is_taught_too():
    evening = everyman()
    for _ in range(3):
        evening.say("pass cards", "yes", "nobody")
    assert "say conflict" in " ".join(evening.transcript)


def test_everybody_learns_their_role_when_the_cards_pass():
    evening = everyman(8)
    said = evening.say("pass cards", "yes", "nobody")
    assert all(
        f"{s.player} is {s.card.split(',')[0]}".lower() in said.lower()
        for s in evening.reply.board.seats
        if s.card
    )
    assert all(player in said for player in evening.players)


def test_every_vote_opens_with_its_outcomes_and_says_who_may_spend():
    evening = everyman()
    evening.say("pass cards", "yes", "nobody")
    for outcomes in ("he runs", "he hides"), ("she sings", "she leaves"):
        said = evening.say("conflict", *outcomes, "that's all")
        assert all(outcome in said for outcome in outcomes)
        holder = evening.state.play.names[evening.game.holder("relationship_1")]
        assert f"{holder} may spend 1 die from Dolores" in evening.say(*"12121")
        [vote] = [sheet for sheet in evening.reply.board.sheets if sheet.title == "The conflict"]
        assert "Backed by" in vote.rows[0][1]
        evening.say("roll")
    assert "she leaves" in evening.say("what were the options")


def test_fair_questions_about_the_state_are_answered():
    evening = everyman()
    names, holder = evening.state.play.names, evening.game.holder
    assert names[holder("chaos_gm")] in evening.say("who's the Chaos GM?")
    assert all(name in evening.say("who's playing what?") for name in names)
    assert "dentist" in evening.say("make a note Walter owes money", "tell me about Walter")
    assert "owes money" in " ".join(evening.reply.said) and "Walter" in evening.say("tell me about Dolores")
    assert evening.say("who's next?").startswith(f"{names[evening.state.play.to_speak[1]]} is next")


@pytest.mark.parametrize(("ending", "dice"), [("done", 0), ("change scene", 0), ("skip", 1)])
def test_a_relationship_whose_holder_took_a_turn_has_appeared(ending, dice):
    evening = everyman()
    evening.until(lambda: evening.state.play.to_speak[0] == evening.game.holder("relationship_1")).say(ending)
    go_round(evening, 1)
    assert [each.dice for each in evening.game.relationships] == [dice, 1]


def test_a_death_in_narration_kills_nobody_until_it_is_confirmed():
    evening = everyman()
    evening.say("Tony is dead")
    assert evening.reply.heard.name == "unsure" and evening.asking.options == ("yes", "no")
    evening.say("done", "yes")
    assert not evening.game.dead
    evening.say("Tony is dead", "yes")
    assert evening.game.dead == ["relationship_2"]


@pytest.mark.parametrize("game", ["waiting", "affected", "everyman"])
def test_the_story_is_remembered_told_and_kept(game, home):
    evening = Evening(game, 4, store=DiskStore()).set_up()
    evening.say(
        "make a note: the key is under the mat", "Ben's character is called Marta", "the scene is a cellar"
    )
    evening.say("and then we all went to the fair")
    facts = ["key is under the mat", "Ben plays Marta", "a cellar"]
    told = evening.say("the story so far")
    evening.say("export the story")
    evening.session.close()
    resumed = " ".join(Evening(None, [], store=DiskStore(), resume=True).transcript)
    for text in told, resumed, next(home.glob("stories/*.md")).read_text():
        assert all(fact in text for fact in facts) and "the fair" not in text


@pytest.mark.parametrize("erasure", ["the lamp", "the notes", "Marta", "the scene", "the cellar"])
def test_notes_names_and_scenes_can_be_erased(erasure):
    evening = waiting()
    evening.say("make a note the lamp", "my character is called Marta", "the scene is the cellar")
    evening.say("X card", "change", f"erase {erasure}", "resume")
    word = {"the notes": "lamp", "the scene": "cellar"}.get(erasure, erasure.split()[-1])
    assert word not in evening.say("the story so far") and word.encode() not in evening.saved


def test_notes_past_the_limit_are_refused_and_none_is_dropped():
    evening = waiting()
    assert "at most" in evening.say(*(f"make a note thing {n}" for n in range(101)))
    assert "Thing 0." in evening.say("read the notes")


def test_turns_and_the_die_pass_over_a_player_who_is_away():
    evening = waiting()
    evening.say("Ben is away", "done")
    assert evening.turn == "Chidi"
    evening.say("I rolled a 1", "I rolled a 1", "Ben is back", "done")
    assert [roll["player"] for roll in evening.of_type("roll")] == ["Ana", "Chidi"] and evening.turn == "Ben"
    assert "nobody would be here" in evening.say("Ana is away", "Ben is away", "Chidi is away")


def test_a_player_who_is_away_keeps_card_die_and_mark():
    evening = Evening("affected", 3).set_up()
    evening.say(
        "real dice", "roll", "100", "1", "1", "virtual dice", "mark Ben", "Ben is away", "roll", "nobody"
    )
    assert evening.say("Ben is back", "who is marked") == "Marked: Ben on a d20."
    assert "no longer marked" in evening.say("unmark Ben") and not evening.game.marked
    table = everyman()
    cards = table.game.holders
    table.say("Ben is away", "conflict", "he runs", "he hides", "that's all", *"1212")
    assert "roll" in table.asking.options and table.game.holders == cards


def test_sheets_bend_in_mid_game():
    evening = everyman()
    evening.say("add a goal", "the Protagonist", "find the cat", "give Roxy a new relationship Sal")
    assert "1: get home. 2: find the cat" in evening.say("change Walter's goal")
    evening.say("1", "go to sea")
    assert evening.say("what's Walter's goal") == "Goal: go to sea and find the cat."
    assert "Sal" in evening.say("lift the cap", "who has Sal")
    go_round(evening, 5)
    assert evening.game.relationships[-1].dice == 5


def test_a_mystery_is_offered_on_a_filled_field_and_an_idea_can_reveal_it():
    evening = Evening("everyman", 4)
    evening.until(lambda: evening.asking.kind == "text").say("surprise us", "that's all", "surprise us")
    assert "mystery" in evening.asking.options and "mystery" in evening.asking.prompt
    evening.say(
        "mystery", "possession", "that's all", "conflict", "a", "b", "that's all", *"1212", "I reveal"
    )
    evening.say("give me an idea")
    idea = evening.text(evening.state.transient.last_idea)
    evening.say("use that")
    assert evening.text(evening.game.written("wild_card", "possession")[1]) == idea


def test_just_me_and_then_a_name_is_the_whole_table():
    evening = Evening("waiting", [])
    assert "tone" in evening.say("just me", "Sam")


def test_solo_play_has_an_oracle_prompts_and_no_company():
    evening = waiting(1)
    assert len({evening.say("ask the oracle is the door locked") for _ in range(60)}) == 6
    assert b"locked" not in evening.saved
    evening.say("prompt me each round", "roll")
    assert evening.text(evening.state.transient.last_idea) in " ".join(evening.reply.said)
    ideas = " ".join(evening.say("give me an idea") for _ in range(30))
    assert "the others" not in ideas and "Who knows that you are here" in ideas


@pytest.mark.parametrize("game", ["waiting", "everyman"])
def test_a_long_silence_gets_one_idea_but_not_amid_talk_or_in_a_pause(game):
    evening = Evening(game, 4, Random(0).randrange(9))
    evening.session.evening.has_microphone = True
    evening.set_up()

    def ideas_after(seconds):
        evening.wait(seconds)
        return " ".join(evening.transcript).count("If it helps")

    evening.session.last_talk = lambda: evening.seconds - 10
    assert ideas_after(600) == ideas_after(600) == 0
    evening.session.last_talk = lambda: 0
    evening.say("pause")
    assert ideas_after(600) == 0
    evening.say("resume")
    assert (ideas_after(20), ideas_after(60), ideas_after(600)) == (0, 1, 1)
