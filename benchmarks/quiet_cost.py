"""What spoken play costs while nobody speaks: the listener alone, and the whole program on the virtual card.

uv run python -m benchmarks.quiet_cost
"""

import os
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.live_table import WAITING, running
from facilitator.audio.samples import HEARING_BLOCK, HEARING_RATE, silence
from facilitator.hearing.listener import open_listener
from facilitator.language.outside import expected_outside_a_game
from facilitator.storage.prompts import load_language
from tests.hearing.rooms import with_noise
from tests.soundcard import VirtualCard

SECONDS, MOST_CORES = 30, 0.05
SECONDS_TO_RENDER_AHEAD = 10


def listener_cores():
    listener = open_listener("moonshine")
    listener.expect(expected_outside_a_game(load_language(), "play"))
    room = with_noise(silence(SECONDS * HEARING_RATE), "table", np.random.default_rng(0))
    began = time.process_time()
    for block in room.reshape(-1, HEARING_BLOCK):
        listener.feed(block)
    return (time.process_time() - began) / SECONDS


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def program_cores(ambience):
    with VirtualCard() as card, running(card, *WAITING, "--ambience", "off") as program:
        program.skip_to_play()
        program.wait_for_quiet()
        program.type(f"ambience {ambience}")
        card.wait(SECONDS_TO_RENDER_AHEAD)
        began = cpu_seconds(program.process.pid)
        card.wait(SECONDS)
        return (cpu_seconds(program.process.pid) - began) / SECONDS


def main():
    print(f"the listener, in steady noise: {(cores := listener_cores()):.3f} of a core")
    for ambience in "off", "rain":
        print(f"the whole program, ambience {ambience}: {program_cores(ambience):.3f}")
    return cores > MOST_CORES


if __name__ == "__main__":
    sys.exit(main())
