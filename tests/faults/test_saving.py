import os
import resource
import signal

import pytest

# Root may write anywhere, until it gives up that power.
AS_A_USER = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def save(play, home):
    """A game that was left on Ben's turn, one step after Ana's."""
    game = play().reach_a_turn()
    game.say("done")
    assert game.whose_turn() == "Ben"
    game.leave()
    [save] = home.glob("saves/*.save")
    return save


@pytest.mark.parametrize(("call", "turn"), [("write", "Ben"), ("fsync", "Ana"), ("/^rename", "Ana")])
def test_kill_9_in_mid_save_loses_at_most_that_step(play, save, call, turn):
    draft = save.with_suffix(".draft")
    killer = ["strace", "-f", "-o", os.devnull, "-P", str(draft), "-e", f"inject={call}:signal=KILL"]
    game = play("--resume", under=killer)
    game.type("roll")
    assert game.process.wait(60) == -signal.SIGKILL and draft.exists()
    resumed = play("--resume")
    assert "damaged" not in resumed.transcript and not draft.exists()
    assert resumed.reach_a_turn().whose_turn() == turn


def test_ctrl_c_keeps_the_game(play, save):
    game = play("--resume")
    game.say("roll")
    game.process.send_signal(signal.SIGINT)
    assert (game.process.wait(60), game.process.stderr.read()) == (130, "")
    assert play("--resume").reach_a_turn().whose_turn() == "Ana"


def test_a_damaged_save_resumes_from_the_step_before_and_says_so(play, save):
    save.write_bytes(save.read_bytes()[:-40])
    game = play("--resume")
    assert "damaged" in game.transcript and game.whose_turn() == "Ana"


def test_a_newer_save_is_refused_and_survives_a_new_game(play, save):
    save.write_bytes(save.read_bytes().replace(b'"format":2', b'"format":99', 1))
    before = contents(save.parent)
    game = play("--resume")
    assert "newer version" in game.transcript
    game.leave()
    play().reach_a_turn().leave()
    assert contents(save.parent).items() > before.items()


def test_a_read_only_folder_is_announced_once_and_play_goes_on(play, save):
    for path in save.parent.iterdir():
        path.chmod(0o400)
    save.parent.chmod(0o500)
    game = play("--resume", under=AS_A_USER)
    game.say("roll"), game.say("done"), game.say("roll")
    assert game.transcript.count("permission denied") == 1 and game.whose_turn() == "Ana"
    game.leave()


def test_a_full_disk_is_announced_once_and_saving_recovers(play, save):
    game = play("--resume")
    limits = resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (50, limits[1]))
    game.say("roll"), game.say("done")
    assert game.transcript.count("can't save") == 1
    resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, limits)
    game.say("roll")
    game.kill()
    assert play("--resume").reach_a_turn().whose_turn() == "Ana"


def test_quitting_on_a_full_disk_does_not_claim_to_have_saved(play, save):
    game = play("--resume")
    resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (50, 50))
    game.say("roll")
    assert "will be lost" in game.say("quit")
    assert "saved" not in game.say("yes").lower() and game.step["over"]


def test_two_facilitators_keep_to_their_own_games(play, save):
    first = play("--resume")
    second = play("waiting", "--players", "Cleo,Dev", "--die", "1000", "--seed", "1").reach_a_turn()
    intruder = play("--resume")
    assert not any(name in intruder.transcript for name in ("Ana", "Ben", "Cleo", "Dev"))
    first.say("roll"), second.say("done")
    first.kill(), second.kill()
    assert "Dev" in play("--resume").say("whose turn is it")
    assert play("--resume").reach_a_turn().whose_turn() == "Ana"
