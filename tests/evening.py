"""A table that types, and a random player, for tests of the rules and the dialogue."""

from functools import cache

from msgspec.structs import replace

from facilitator.engine.history.codec import to_save
from facilitator.engine.intents import Input, Intent
from facilitator.engine.step import step
from facilitator.language.prompts import commas
from facilitator.session import evening
from facilitator.session.loader import Launch
from facilitator.session.loop import Session
from facilitator.session.store import Store
from facilitator.storage.prompts import load_language

NAMES = commas("Ana, Ben, Chidi, Mark, Siobhán, Jo Ann, O'Neil, Yuki, Priya, Lars, Wei, Tomás")
COLOURS = commas("amber, blue, crimson, dusty, emerald, faded, golden, hollow, ivory, jade, khaki, lilac")
THINGS = commas("badger, compass, drum, engine, ferry, glove, harp, island, jigsaw, ladder, mirror, napkin")


@cache
def language():
    return load_language(with_own=False)


class Evening:
    def __init__(self, game=None, players=2, seed=0, store=None, settings=None, **options):
        self.players = NAMES[:players] if isinstance(players, int) else players
        launch = Launch(game, self.players, seed=seed, **options)
        self.session = Session(evening.Evening(language(), store or Store(), launch, settings or {}))
        self.seconds, self.events, self.transcript = 0, [], []
        self.session.clock = lambda: self.seconds
        self.session.watch(self._watch)
        self.session.start()

    def _watch(self, reply):
        self.reply = reply
        self.events += reply.events
        self.transcript += reply.said

    def say(self, *lines):
        for text in lines:
            self.transcript.append(f"> {text}")
            self.session.say(text)
        return " ".join(self.reply.said)

    def tap(self, intent, question=None, after=5, **slots):
        """From a phone, some seconds after whatever came last."""
        self.seconds += after
        return self.session.act(Intent.of(intent, **slots), "page", question)

    def wait(self, seconds=20):
        """The voice finishes, and nobody speaks."""
        self.session.finished_speaking()
        self.seconds += seconds
        self.session.settle()

    def text(self, detail):
        return self.state.details.get(detail.id, "")

    @property
    def asking(self):
        return self.reply.asking

    @property
    def state(self):
        return self.session.evening.outcome.state

    @property
    def game(self):
        return self.state.play.game

    @property
    def saved(self):
        return to_save(self.state)

    @property
    def turn(self):
        return next((seat.player for seat in self.reply.board.seats if seat.has_turn), None)

    def of_type(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def until(self, condition):
        """Takes the first way on, again and again."""
        for _ in range(2000):
            if condition():
                return self
            self.say("use that" if "use that" in self.asking.options else self.asking.options[0])
        raise AssertionError("\n".join(self.transcript[-20:]))

    def set_up(self):
        return self.until(lambda: self.state.play.round and not self.asking.held)

    def branches(self, count):
        """The same moment under other seeds."""
        return [
            Branch(self.session.evening.services, replace(self.state, seed=seed)) for seed in range(count)
        ]

    def move(self, random):
        """Picks any way on that is offered."""
        asking = self.asking
        if asking.endings and self.state.play.round > 3 and random.random() < 0.15:
            text = random.choice(asking.endings)
        elif asking.kind == "text" and (not asking.options or random.random() < 0.6):
            text = invented(random)
        else:
            text = random.choice(asking.options)
        self.say(text)
        assert self.reply.heard, f"{text!r} was offered and then ignored"

    def play_out(self, random):
        while not self.reply.over:
            self.move(random)
        return self


class Branch:
    """The engine alone, with no words, for simulations."""

    def __init__(self, services, state):
        self.services, self.state = services, state

    def do(self, name, **slots):
        outcome = step(
            self.services,
            self.state,
            Input(Intent.of(name, **slots), made_at=self.state.transient.stopped_at_s),
        )
        self.state = outcome.state if outcome else self.state
        return outcome

    def pass_check_in(self):
        if self.state.transient.held:
            self.do("yes")

    def roll(self):
        self.pass_check_in()
        return self.do("roll")

    def rounds_until(self, kind):
        while not any(event["type"] == kind for event in self.roll().events):
            pass
        return self.state.history[-1].round


def invented(random):
    return f"{random.choice(COLOURS)} {random.choice(THINGS)} {random.choice(THINGS)}"
