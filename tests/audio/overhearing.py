"""The real listener, with the mixer playing into its microphone across a simulated room."""

from functools import cache

import numpy as np

from facilitator.audio.echo import EchoCanceller
from facilitator.audio.mixer import Mixer
from facilitator.audio.notes import decibels
from facilitator.audio.samples import HEARING_BLOCK, HEARING_RATE, PLAYING_BLOCK, PLAYING_RATE, silence
from facilitator.engine.sounds import CUES, Mood, Sound
from facilitator.hearing.events import Heard, Unsure
from facilitator.hearing.listener import Listener, open_recogniser
from facilitator.language.outside import expected_outside_a_game
from facilitator.storage.prompts import load_language
from tests.room import Room

SECONDS_A_MOOD = 5
recogniser = cache(open_recogniser)


def overhear(mixer, talk, gain=0, cancelling=False, expect="play", each_second=lambda second: None):
    """All that is acted on or asked about. Without `cancelling`, the bed does not duck for players either."""
    listener, room, echo = Listener(recogniser("moonshine")), Room(loudness=decibels(gain)), EchoCanceller()
    listener.expect(expected_outside_a_game(load_language(), expect))
    events = []
    for count, players in enumerate(talk.reshape(-1, HEARING_BLOCK)):
        if count * HEARING_BLOCK % HEARING_RATE == 0:
            each_second(count * HEARING_BLOCK // HEARING_RATE)
        played = mixer.render(PLAYING_BLOCK)
        heard = players + room.hear(played)
        if cancelling:
            echo.played(played)
            heard = echo.clean(heard)
            mixer.players_talking = listener.talking
        events += listener.feed(heard)
    return [event for event in events if isinstance(event, Heard | Unsure)]


def bed_alone(bed, seconds, seed=0):
    """Every mood, cue, throw and swell in a random order, 10 dB too loud and with no echo canceller."""
    mixer, random = Mixer(PLAYING_RATE, seed), np.random.default_rng(seed)
    sounds = [*map(Sound, (*CUES, "release", "arrival")), *(Sound("dice", (sides,)) for sides in (2, 6, 20))]
    random.shuffle(sounds)

    def direct(second):
        turn, since = divmod(second, SECONDS_A_MOOD)
        if not since:
            colour = str(random.choice(["plain", "warm", "jagged", "driving"]))
            mixer.enqueue(Mood(bed, random.random(), colour, "r"))
            mixer.enqueue(sounds[turn % len(sounds)])

    return overhear(mixer, silence(round(seconds) * HEARING_RATE), gain=10, each_second=direct)
