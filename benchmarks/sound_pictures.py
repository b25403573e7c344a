"""Draw a spectrogram and a loudness curve of every bed, of the cues and dice, and of a round.

uv run --group bench python -m benchmarks.sound_pictures FOLDER
"""

import argparse
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from facilitator.audio.ambience.preview import ARC, preview
from facilitator.audio.mixer import Mixer
from facilitator.engine.sounds import BEDS, CUES, Mood, Sound
from tests.table import Table

RATE = 24_000


def loudness(samples, seconds=0.4, weighted=False):
    """Times, and RMS in dBFS. A-weighting shows what is left for the ear, or for a small loudspeaker."""
    if weighted:
        squared = np.fft.rfftfreq(len(samples), 1 / RATE) ** 2
        poles = (squared + 20.6**2) * (squared + 12194**2)
        poles *= np.sqrt((squared + 107.7**2) * (squared + 737.9**2))
        samples = np.fft.irfft(np.fft.rfft(samples) * 1.259 * 12194**2 * squared**2 / poles)
    width, step = round(seconds * RATE), round(seconds * RATE / 4)
    energy = np.cumsum(samples.astype(float) ** 2)[::step]
    power = (energy[4:] - energy[:-4]) / width
    return (np.arange(len(power)) + 2) * step / RATE, 10 * np.log10(power + 1e-12)


def draw(axes, samples, marks, title, window=1024, seconds=0.4, top=-50):
    spectrum, curve = axes
    frames = np.lib.stride_tricks.sliding_window_view(samples, window)[:: window // 2] * np.hanning(window)
    hz = np.fft.rfftfreq(window, 1 / RATE)[1:]
    levels = 20 * np.log10(np.abs(np.fft.rfft(frames))[:, 1:].T / (window / 4) + 1e-9)
    at = (np.arange(len(frames)) + 1) * window / 2 / RATE
    spectrum.pcolormesh(at, hz, levels, vmin=top - 45, vmax=top, cmap="magma")
    spectrum.set(yscale="log", ylim=(max(45, hz[1]), 10_000), ylabel="Hz", title=title)
    curve.plot(*loudness(samples, seconds), label="RMS", linewidth=1)
    curve.plot(*loudness(samples, seconds, weighted=True), label="A-weighted", linewidth=1)
    curve.axhline(-40, color="grey", linestyle=":")
    curve.set(ylim=(-70, -8), ylabel="dBFS")
    for axis in axes:
        axis.set_xlim(0, len(samples) / RATE)
    for start, label in marks:
        curve.axvline(start, color="lightgrey", linewidth=0.5)
        curve.text(start, -9, label, fontsize=8, verticalalignment="top")


def sheet(path, panels, inches=14, **options):
    heights = [2, 1] * len(panels)
    size = (inches, 3.7 * len(panels))
    figure, axes = plt.subplots(len(heights), figsize=size, height_ratios=heights, layout="constrained")
    for pair, panel in zip(axes.reshape(-1, 2), panels, strict=True):
        draw(pair, *panel, **options)
    axes[1].legend(loc="lower right", bbox_to_anchor=(1, 0.97), ncols=2, fontsize=7, frameon=False)
    figure.savefig(path, dpi=100)


def arc_of(bed):
    starts = np.cumsum([0] + [stretch.seconds for stretch in ARC[:-1]])
    marks = zip(starts, (stretch.label for stretch in ARC), strict=True)
    return np.concatenate(list(preview(Mixer(RATE, seed=1), bed, 480))), marks, bed


def in_turn(title, steps):
    mixer, parts, marks = Mixer(RATE, seed=1), [], []
    for label, item, seconds in steps:
        marks.append((sum(map(len, parts)) / RATE, label))
        mixer.enqueue(item)
        parts.append(mixer.render(round(seconds * RATE)))
    return np.concatenate(parts), marks, title


def colours_of(bed):
    steps = [(colour, Mood(bed, 0.3, colour, "pg13"), 14) for colour in ("plain", "warm", "jagged")]
    steps.append(("driving", Mood(bed, 0.7, "driving", "pg13"), 30))
    steps.append(("softened", Mood(bed, 0.7, "driving", "pg13", softened=True), 10))
    return in_turn(bed, steps)


def a_round():
    """Spoken play of The Waiting, with the players' part typed so that only the loudspeaker is drawn."""
    table = Table(players=("Ana", "Ben", "Cy"), die=20, ambience="clock")
    table.wait_for_quiet()
    parts, marks = [table.wait(6)], [(0, "Ana's turn")]
    for line, seconds in (("done", 10), ("done", 10), ("done", 12), ("roll", 13)):
        marks.append((sum(map(len, parts)) / RATE, f'"{line}"'))
        table.session.say(line)
        parts.append(table.wait(seconds))
    return np.concatenate(parts), marks, "A round in the ticking room"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for beds in (BEDS[:3], BEDS[3:]):
        sheet(folder / f"{'-'.join(beds)}.png", [arc_of(bed) for bed in beds])
        sheet(folder / f"colours-{'-'.join(beds)}.png", [colours_of(bed) for bed in beds])
    sheet(folder / "round.png", [a_round()], inches=9, top=-42)
    cues = in_turn("cues", [(name, Sound(name), 0.8) for name in CUES])
    throws = [(2,), (4,), (6,), (12,), (20,), (100,), (6,) * 8]
    dice = in_turn("dice", [(f"{len(throw)}d{throw[0]}", Sound("dice", throw), 1.2) for throw in throws])
    sheet(folder / "cues-dice.png", [cues, dice], window=256, seconds=0.02, top=-30)


if __name__ == "__main__":
    main()
