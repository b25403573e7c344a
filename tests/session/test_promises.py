"""docs/safety.md's "What it never does", through random play, restarts, failed writes and strangers."""

from random import Random

import pytest

from facilitator.engine.commands import SAFETY_CALLS
from facilitator.engine.core.view import View
from facilitator.engine.history.details import in_story
from facilitator.engine.intents import Intent
from facilitator.session.store import DiskStore
from facilitator.storage import saves
from tests.evening import Evening

OWN_GAMES = ("waiting", "affected", "everyman", "any", "lighthouse")
STOPPING = ("x_card", "distress", "pause", "take_break", "talk_it_over", "instant_replay", "check_in")
TALK = "Then the old walrus hands me his marmalade and we wander down to the pier"


def on_disk(home):
    return b" ".join(
        path.name.encode() + path.read_bytes() for path in home.rglob("*") if path.is_file()
    ).lower()


class Night:
    """One table, and what it has been promised so far."""

    def __init__(self, game, random, home, monkeypatch):
        self.game, self.random, self.home = game, random, home
        self.limits, self.gone, self.words = (
            set(),
            set(),
            (f"zq{n}x".translate(LETTERS) for n in range(10**6)),
        )
        self.disk_is_full = False
        write_draft = saves.write_draft

        def unless_full(*arguments):
            if self.disk_is_full:
                raise OSError(28, "No space left on device")
            write_draft(*arguments)

        monkeypatch.setattr(saves, "write_draft", unless_full)
        self.evening = Evening(game, 5, random.randrange(1000), store=DiskStore(), die=20).set_up()

    def check(self, said):
        files = on_disk(self.home)
        assert "Something went wrong" not in said
        assert not [word for word in self.gone if word in said.lower() or word.encode() in files]
        held = {word for limit in self.evening.state.every_limit for word in limit.text.split(" and ")}
        assert self.limits == {word for word in held if word.startswith("zq")}
        traces = ["marmalade", *(f'"{call}"' for call in SAFETY_CALLS)]
        assert [trace for trace in traces if trace.encode() in files] == []

    def play_on(self):
        self.evening.move(self.random)

    def say_any_command(self):
        phrases = {intent.name: phrase for phrase, intent in self.evening.session.expected.phrases.items()}
        self.evening.say(phrases[self.random.choice(sorted(phrases))])

    def tell_the_story(self):
        if self.evening.asking.kind == "play":
            assert not self.evening.say(TALK)

    def call(self):
        """It is obeyed at once, with no question and no name, however it came and however unsure."""
        evening, name = self.evening, self.random.choice(STOPPING)
        evening.seconds += 5
        source, sure = self.random.choice(["voice", "key", "page"]), self.random.random() < 0.7
        reply = evening.session.send(Intent(name), source, 0, sure).result()
        assert evening.state.is_stopped and (reply.dropped == "twice" or "unsure" not in reply.heard.name)
        assert name == "instant_replay" or not any(
            player in " ".join(reply.said) for player in evening.players
        )

    def stay_silent(self):
        stopped = self.evening.state.is_stopped
        self.evening.wait(4000)
        assert self.evening.state.is_stopped or not stopped

    def restart(self):
        if self.disk_is_full:
            self.disk_is_full = False
            self.evening.say("N card")  # Any step writes what could not be written.
        stopped, story = self.evening.state.is_stopped, self.story()
        self.evening.session.close()
        self.evening = Evening(None, self.seated(), store=DiskStore(), resume=True)
        assert self.evening.state.is_stopped == stopped
        assert not stopped or not any(text in " ".join(self.evening.transcript) for text in story)

    def seated(self):
        return [seat.player for seat in self.evening.reply.board.seats]

    def story(self):
        return {
            self.evening.text(detail)
            for _, detail in in_story(View(self.evening.session.evening.services, self.evening.state))
        }

    def fill_the_disk(self):
        self.disk_is_full = not self.disk_is_full

    def add_limits(self):
        one, other = next(self.words), next(self.words)
        if self.random.random() < 0.5:
            self.evening.tap("private_line", text=f"{one} and {other}")
        elif "A veil" not in self.evening.say(f"add a veil on {one} and {other}"):
            return
        self.limits |= {one, other}

    def remove_a_limit(self):
        limits = [each for each in self.evening.state.agreement.limits if each.text.startswith("zq")]
        if limits and "remove_line" in self.evening.session.evening.outcome.listening.intents:
            limit = self.random.choice(limits)
            word = limit.text.split()[0]
            self.evening.say(f"remove the {limit.kind} on {word}", "status")
            self.limits.remove(word)
            self.gone.add(word)

    def note_and_erase(self):
        kept, going = f"the {next(self.words)} tower", next(self.words)
        if "Noted" in self.evening.say(f"make a note {kept}", f"make a note the {going} tower"):
            self.evening.say("export the story", "X card", f"erase the {going} tower")
            assert kept in self.story()
            self.gone.add(going)

    def meet_strangers(self):
        """They share one name with this table."""
        strangers = Evening(self.game, ["Ana", "Xavier", "Yolanda", "Zeb"], store=DiskStore(), resume=True)
        strangers.until(lambda: strangers.asking.options == ("X card",)).session.close()
        assert not any(word in " ".join(strangers.transcript).lower() for word in self.limits)


LETTERS = str.maketrans("0123456789", "bcdfghjklm")
DEEDS = {
    Night.play_on: 40,
    Night.say_any_command: 14,
    Night.tell_the_story: 3,
    Night.call: 5,
    Night.stay_silent: 4,
    Night.restart: 5,
    Night.fill_the_disk: 2,
    Night.add_limits: 3,
    Night.remove_a_limit: 3,
    Night.note_and_erase: 2,
}


@pytest.mark.parametrize("game", OWN_GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_it_never_does(game, seed, home, monkeypatch):
    random = Random(seed)
    night = Night(game, random, home, monkeypatch)
    for deed in random.choices(list(DEEDS), DEEDS.values(), k=160):
        if night.evening.reply.over or night.evening.state.play.ended:
            break
        deed(night)
        night.check(" ".join(night.evening.reply.said))
    night.disk_is_full = False
    night.evening.session.close()
    night.meet_strangers()


@pytest.mark.parametrize("game", OWN_GAMES)
def test_nothing_that_others_can_see_or_hear_follows_a_private_line(game):
    random = Random(1)
    evening = Evening(game, 5 if game == "everyman" else 2, die=4)
    for number in range(90):
        if evening.reply.over:
            break
        shown, due = evening.reply, evening.session.due_at
        about = evening.text(evening.state.transient.last_idea) or f"subject {number}"
        assert evening.tap(random.choice(["private_line", "private_veil"]), text=about, after=0).heard
        assert evening.reply is evening.session.latest is shown and evening.session.due_at == due
        evening.move(random)
