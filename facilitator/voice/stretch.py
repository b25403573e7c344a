"""Speech made faster or slower at the same pitch, by waveform-similarity overlap-add.

Piper's own length scale stops well short of what is asked (a third gives 1.8 times the speed), and
each system voice has a scale of its own. This is exact, and the same for all.

Libraries were measured against it. FFmpeg's atempo is as clear at twice the speed, but at 2.5 times a
recogniser gets back 85% of the letters of 99 lines, against 89%. Rubber Band (in pedalboard) is as clear,
at 13 times the processor time, which every reply would wait for.
"""

import numpy as np

from facilitator.audio.samples import PLAYING_RATE, Samples, silence

# A frame holds two periods of a low voice; a short one keeps consonants at three times the speed.
HOP = PLAYING_RATE // 100
FRAME = 2 * HOP
REACH = PLAYING_RATE // 160
WINDOW = np.hanning(FRAME + 1)[:-1].astype(np.float32)


def stretch(samples: Samples, speed: float) -> Samples:
    if speed == 1:
        return samples
    length = round(len(samples) / speed)
    source = np.pad(samples, (HOP + REACH, 4 * FRAME + REACH))
    result = silence(length + 2 * FRAME)
    start = REACH
    for at in range(0, length + HOP, HOP):
        if at:
            # Of the frames near where we should be, take the one most like the last one's sequel.
            sequel = source[start + HOP : start + HOP + FRAME]
            earliest = round(at * speed)
            likeness = np.correlate(source[earliest : earliest + FRAME + 2 * REACH], sequel * WINDOW)
            start = earliest + int(likeness.argmax())
        result[at : at + FRAME] += source[start : start + FRAME] * WINDOW
    return result[HOP : HOP + length]
