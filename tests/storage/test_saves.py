import json
import os
import resource
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facilitator.problem import Problem
from facilitator.storage.envelope import LARGEST_SAVE
from facilitator.storage.kept import change_kept, load_kept
from facilitator.storage.saves import SaveSlot, unfinished

fuzz = settings(
    derandomize=True, deadline=None, max_examples=80, suppress_health_check=list(HealthCheck), database=None
)


def saved(*steps):
    slot = SaveSlot.new()
    for step in steps:
        slot.write(json.dumps(step).encode())
    slot.close()
    return slot


def resumable():
    found = list(unfinished(json.loads))
    for each in found:
        each.slot.close()
    return [(each.state, each.problem and each.problem.key) for each in found]


def everything_in(folder):
    return b"".join(path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file())


@contextmanager
def full_disk():
    """The kernel refuses to let any file grow past a few bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_nothing_is_made_until_there_is_something_to_save(home):
    SaveSlot.new().delete()
    assert resumable() == [] and load_kept() is None and not home.exists()


def test_each_game_keeps_its_own_slot_and_the_newest_comes_first():
    os.utime(saved("old").path, (1, 1))
    saved("new 1", "new 2")
    assert resumable() == [("new 2", None), ("old", None)]


def test_older_games_are_not_read_until_asked_for():
    saved("a"), saved("b")
    parsed = []
    next(unfinished(parsed.append))
    assert len(parsed) == 1


def test_only_the_owner_can_read_anything(home):
    saved(1, 2)
    change_kept(lambda _: b"spiders")
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in home.rglob("*")} == {0}


def test_a_game_in_use_is_not_offered_to_anyone_else():
    slot = SaveSlot.new()
    with ThreadPoolExecutor(1) as other_thread:
        other_thread.submit(slot.write, b"1").result()
    slot.write(b"2")
    assert resumable() == []
    slot.close()
    resumed = next(unfinished(json.loads))
    assert resumed.state == 2 and resumable() == []


def test_a_deleted_game_leaves_nothing_and_can_be_saved_again(home):
    slot = saved(1, 2)
    slot.delete()
    assert list((home / "saves").iterdir()) == []
    slot.write(b"3")
    slot.close()
    assert resumable() == [(3, None)]


@pytest.mark.parametrize("damage", [b"", b"\0" * 99, b"[" * 100_000, b"x" * (LARGEST_SAVE + 1)], ids=len)
def test_a_damaged_save_falls_back_and_says_so(damage):
    saved(1, 2).path.write_bytes(damage)
    assert resumable() == [(1, "saves.fell_back")]


def test_a_save_that_the_engine_refuses_falls_back():
    slot = saved(1)
    slot.write(b"not json")
    slot.close()
    assert resumable() == [(1, "saves.fell_back")]


def test_a_save_damaged_beyond_use_is_left_alone_and_hides_no_other_game(home):
    os.utime(saved("older").path, (1, 1))
    saved(1).path.write_bytes(b"ruined")
    before = everything_in(home)
    assert resumable() == [(None, "saves.damaged"), ("older", None)]
    assert everything_in(home) == before


def test_a_newer_save_is_refused_untouched_even_with_a_usable_fallback(home):
    saved(1, 2).path.write_bytes(b'{"format": 99, "blake3": "?"}\nwho knows')
    before = everything_in(home)
    assert resumable() == [(None, "saves.newer")]
    assert everything_in(home) == before


@fuzz
@given(st.integers(0, 200), st.integers(0, 200), st.binary(max_size=20))
def test_no_damage_is_ever_loaded_as_a_game(start, length, noise):
    slot = saved("first", "second")
    whole = slot.path.read_bytes()
    slot.path.write_bytes(whole[:start] + noise + whole[start + length :])
    assert resumable() in ([("second", None)], [("first", "saves.fell_back")], [(None, "saves.newer")])
    slot.delete()


@fuzz
@given(st.binary() | st.dictionaries(st.sampled_from(["format", "sha256"]), st.integers() | st.text()))
def test_any_file_at_all_gives_a_problem_and_no_crash(content):
    slot = saved(1)
    slot.path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    assert resumable() in ([(None, "saves.damaged")], [(None, "saves.newer")])
    slot.delete()


def test_forgotten_text_is_in_no_file(home):
    slot = saved("spiders", "more spiders")
    slot.write(b'"kittens"', forget_previous=True)
    assert b"spiders" not in everything_in(home) and b"kittens" in everything_in(home)


def test_a_full_disk_keeps_the_last_save_and_saving_recovers():
    slot = saved(1)
    with pytest.raises(Problem, match=r"saves\.cannot_save"), full_disk():
        slot.write(b"2")
    slot.close()
    assert resumable() == [(1, None)]
    slot.write(b"3")
    slot.close()
    assert resumable() == [(3, None)]


def test_text_is_forgotten_even_on_a_full_disk(home):
    slot = saved("spiders", "more spiders")
    with pytest.raises(Problem), full_disk():
        slot.write(b'"kittens"', forget_previous=True)
    assert b"spiders" not in everything_in(home)


def test_a_game_too_large_to_load_is_not_saved_over_one_that_loads():
    slot = saved(1)
    with pytest.raises(Problem, match=r"saves\.too_large"):
        slot.write(b"1" * LARGEST_SAVE)
    slot.close()
    assert resumable() == [(1, None)]


# Saves two steps, then dies at the Nth call into the system during a third.
KILLED_WRITER = """
import os, sys
from facilitator.storage.saves import SaveSlot

slot = SaveSlot.new()
slot.write(b'"step 1"')
slot.write(b'"step 2"')
calls = int(sys.argv[1])

def count_down(frame, event, function):
    global calls
    if event == "c_return" and function.__name__ in ("open", "write", "flush", "replace", "unlink"):
        calls -= 1
        if calls == 0:
            os.kill(os.getpid(), 9)

sys.setprofile(count_down)
slot.write(b'"step 3"', forget_previous=sys.argv[2] == "True")
"""


@pytest.mark.parametrize("forget", [False, True])
def test_a_kill_at_any_point_in_a_save_loses_at_most_that_step(home, forget):
    outcomes = set()
    for calls in count(1):
        writer = subprocess.run([sys.executable, "-c", KILLED_WRITER, str(calls), str(forget)])
        if writer.returncode != -signal.SIGKILL:
            break
        [found] = unfinished(json.loads)
        assert found.problem is None and not list(home.rglob("*.draft"))
        assert not (forget and found.state == "step 3" and b"step 2" in everything_in(home))
        outcomes.add(found.state)
        found.slot.delete()
    assert writer.returncode == 0 and outcomes == {"step 2", "step 3"}


def test_what_a_table_keeps_comes_back_or_is_reported(home):
    change_kept(lambda _: b"spiders")
    (home / ".draft").write_bytes(b"left by a kill")
    assert load_kept() == b"spiders" and b"kill" not in everything_in(home)
    (home / "kept.save").write_bytes(b"spiders")
    with pytest.raises(Problem, match=r"saves\.kept_unusable"):
        load_kept()
