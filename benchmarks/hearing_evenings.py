"""Whole evenings in a closed loop: how often a player has to repeat, and how often it acts unasked.

uv run python -m benchmarks.hearing_evenings [--minutes 120] [--seed N]

The whole spoken program runs in lockstep, and hears its own voice and ambience. The players are Flite's
voices, each in a simulated seat, with steady noise 15 dB down. They tell the story, then call their turn,
plainly or in their own words, and a third of the time while others chat 10 dB down. No training used these
voices, seats or sentences. Set-up and check-ins are typed. Exits with 1 above 1 repeat in 10, or
1 false action in 2 hours.
"""

import argparse
import sys
from collections import Counter

import numpy as np

from benchmarks.hearing_scenes import TALK, VOICES
from facilitator.audio.samples import HEARING_BLOCK, HEARING_RATE, silence
from tests.hearing.rooms import seated, with_noise
from tests.players import spoken
from tests.room import Room
from tests.table import Table, skip_to_play

PLAIN = {"done": "done", "roll": "roll", "repeat": "repeat", "whose_turn": "whose turn is it"}
LOOSE = {
    "done": ["I think that's my go finished", "okay that's all from me", "right, next person please"],
    "roll": ["go ahead and roll it for us", "could you roll now please", "let's see what the die says"],
    "repeat": ["sorry, what was that again", "I didn't catch that", "could you say that once more"],
    "whose_turn": ["who are we waiting on", "is it my go now", "remind me who goes next"],
}
STORY = [
    *TALK,
    "I count the coins in my pocket again, and there are still only four.",
    "Margaret says she can't go on like this, and puts the kettle back on the stove.",
    "The clock above the door has stopped, but nobody mentions it.",
    "I ask the porter whether the night train is always this late.",
    "We take turns holding the umbrella over the old woman's suitcase.",
    "Somebody upstairs drags a chair across the floor, very slowly.",
    "I pretend to read the timetable so that I don't have to look at him.",
    "When she is done with the letter, she folds it into a boat.",
]
SIDE_TALK = [
    "Does anybody want more tea, because I am making some for myself anyway.",
    "My sister has just moved to the coast and says the rent is dreadful.",
    "I parked round the corner, so I hope they don't give tickets on a Sunday.",
    "These crisps are much better than the ones that we had last week.",
]
MOST_TRIES, LEAD_S = 3, 3
MOST_REPEATS, MOST_FALSE_AN_HOUR = 0.1, 0.5


class NoisyRoom(Room):
    def __post_init__(self):
        super().__post_init__()
        self._noise = with_noise(silence(60 * HEARING_RATE), "table", self._random).reshape(-1, HEARING_BLOCK)
        self._blocks = 0

    def hear(self, played):
        self._blocks += 1
        return super().hear(played) + self._noise[self._blocks % len(self._noise)]


class Evening:
    def __init__(self, seed):
        self.counts, self._random = Counter(), np.random.default_rng(seed)
        room = NoisyRoom(0.08, -40, 0.5, loudness=0.5, reverberation=0.25, seed=seed)
        self.table = Table(room, players=["Ana", "Ben", "Cleo", "Dev"], ambience="rain")

    def take_turn(self):
        random, voice = self._random, str(self._random.choice(VOICES))
        self._return_to_play()
        for line in random.choice(STORY, random.integers(2, 5), replace=False):
            self._say(self._seated(line, voice), None, then=random.uniform(0.7, 2))
        self._return_to_play()
        way_on = self.table.session.latest.asking.options[0]
        meant = way_on if random.random() < 0.75 else str(random.choice(["repeat", "whose_turn"]))
        kind = str(random.choice(["plain", "loose", "in chatter"]))
        self.counts[kind] += 1
        for attempt in range(MOST_TRIES):
            # A player who was not understood falls back on the plain command.
            words = random.choice(LOOSE[meant]) if kind == "loose" and not attempt else PLAIN[meant]
            sound = self._seated(words, voice)
            if self._say(self._in_chatter(sound, voice) if kind == "in chatter" else sound, meant, then=1.5):
                return
            self.counts[f"{kind}, repeated"] += not attempt
            self._return_to_play()
        self.counts["given up"] += 1

    def _say(self, sound, meant, then):
        self.table.heard.clear()
        self.table.say(sound.astype(np.float32), then)
        heard = self.table.heard
        self.counts["questions"] += heard.count("unsure")
        for wrong in (name for name in heard if name not in (meant, "unsure")):
            self.counts["false"] += 1
            print(f"{self.table.lockstep.seconds / 60:.1f} min: acted on {wrong}", flush=True)
        return meant in heard

    def _seated(self, words, voice):
        return seated(spoken(str(words), voice), "table", self._random)

    def _in_chatter(self, sound, voice):
        others = [other for other in VOICES if other != voice]
        talk = [
            self._seated(line, str(self._random.choice(others)))
            for line in self._random.permutation(SIDE_TALK)
        ]
        sound = np.pad(sound, (LEAD_S * HEARING_RATE, HEARING_RATE))
        return sound + np.concatenate(talk)[: len(sound)] * 10 ** (-10 / 20)

    def _return_to_play(self):
        skip_to_play(self.table.session)
        self.table.wait_for_quiet()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=120)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    evening = Evening(args.seed)
    while evening.table.lockstep.seconds < 60 * args.minutes:
        evening.take_turn()
    counts, kinds = evening.counts, ("plain", "loose", "in chatter")
    for kind in kinds:
        print(f"{kind}: {counts[f'{kind}, repeated']} of {counts[kind]} commands had to be repeated")
    repeats = sum(counts[f"{kind}, repeated"] for kind in kinds) / sum(counts[kind] for kind in kinds)
    false = counts["false"] * 3600 / evening.table.lockstep.seconds
    print(
        f"{repeats:.0%} repeated, {counts['given up']} given up, {counts['questions']} questions asked back"
    )
    print(f"{counts['false']} false actions in {args.minutes:.0f} minutes: {false:.1f} an hour")
    return repeats > MOST_REPEATS or false > MOST_FALSE_AN_HOUR


if __name__ == "__main__":
    sys.exit(main())
