from concurrent.futures import ThreadPoolExecutor

import pytest

from facilitator.engine.settings import Settings
from facilitator.problem import Problem
from facilitator.storage.settings import load_settings, save_settings, settings_file


def by_hand(text):
    settings_file().parent.mkdir(exist_ok=True)
    settings_file().write_text(text)


def test_settings_come_back_as_they_were_saved():
    assert load_settings() == Settings()
    chosen = Settings(speed=2.5, ambience="off", cues=False, voice="none", microphone="Zoë's #1: USB\t(2)")
    save_settings(chosen)
    assert load_settings() == chosen


def test_settings_are_read_as_people_type_them():
    by_hand(
        "#me\nspeed: 2\nvolume: '08'\nvoice: “None”\nambience: Off\ncues: No\nmicrophone:\nloudspeaker: 2\n"
    )
    assert load_settings() == Settings(2.0, 8, "none", ambience="off", cues=False, loudspeaker="2")


@pytest.mark.parametrize(
    ("line", "key", "values"),
    [
        ("speed: 1,5", "wants_number", {"name": "speed", "lowest": "0.7", "highest": "3"}),
        ("speed: nan", "wants_number", {"name": "speed"}),
        ("volume: 2.5", "wants_whole_number", {"name": "volume", "highest": "10"}),
        ("voice: robot", "wants_choice", {"choices": "none, piper, system"}),
        ("cues: maybe", "wants_choice", {"choices": "on, off"}),
        ("sped: 2", "unknown_name", {"name": "sped"}),
        ("speaker: -1", "invalid", {}),
    ],
)
def test_a_mistake_says_what_would_work(line, key, values):
    by_hand(f"patience: 1\n{line}\n")
    with pytest.raises(Problem) as raised:
        load_settings()
    assert raised.value.key == f"files.{key}"
    assert raised.value.values.items() >= {"line": 2, **values}.items()


def test_an_ambience_is_a_bed_or_a_path_even_one_that_is_away():
    by_hand("ambience: /unplugged/Swamp\n")
    assert load_settings().ambience == "/unplugged/Swamp"
    by_hand("# ambience: forest\nambience: forest\n")
    with pytest.raises(Problem) as raised:
        load_settings()
    assert (raised.value.key, raised.value.values["line"]) == ("settings.no_such_bed", 2)


def test_facilitators_saving_at_once_keep_each_others_changes():
    changes = {
        "speed": 2.0,
        "volume": 3,
        "cues": False,
        "patience": 2,
        "house_rules": {"tag_cap": 5},
        "speaker": 1,
    }
    with ThreadPoolExecutor(len(changes)) as pool:
        list(pool.map(lambda name: save_settings(Settings(**{name: changes[name]}), Settings()), changes))
    assert load_settings() == Settings(**changes)


def test_a_file_with_a_mistake_in_it_is_not_overwritten():
    by_hand("speed: fast")
    with pytest.raises(Problem):
        save_settings(Settings(volume=1), before=Settings())
    assert settings_file().read_text() == "speed: fast"


def test_a_home_that_cannot_be_written_is_a_problem(home):
    home.write_text("a file, not a folder")
    assert load_settings() == Settings()
    with pytest.raises(Problem, match="cannot_save"):
        save_settings(Settings())
