"""Reads what C libraries write to standard error, and runs a command if it was the last thing they did.

    last_words.py COMMAND...

It is a process of its own, as a library that calls exit() or crashes gives Python no chance to speak.
At an ordinary exit it is killed first. It starts with most launches, so it imports next to nothing.
"""

import os
import sys
import time

# ALSA's and PortAudio's notes of glitches, which are never fatal.
CHATTER = (b"ALSA lib", b"Expression '")
SECONDS_STILL_FRESH = 3.0
BYTES_KEPT = 4096
# After an unplugging, PortAudio can loop for ever on a thread that cannot be stopped (its issue 1037).
# It complains at each turn, so reading slowly fills the pipe, and the thread spends its time asleep.
BYTES_A_READ, SECONDS_BETWEEN_READS = 4096, 0.02


def last_words() -> bytes:
    words, unfinished, said_at = b"", b"", 0.0
    while True:
        data = os.read(0, BYTES_A_READ)
        *lines, unfinished = (unfinished[-BYTES_KEPT:] + (data or b"\n")).split(b"\n")
        for line in lines:
            if line.strip() and not line.startswith(CHATTER):
                earlier = words if time.monotonic() - said_at < SECONDS_STILL_FRESH else b""
                words, said_at = (earlier + line + b"\n")[-BYTES_KEPT:], time.monotonic()
        if not data:
            return words if time.monotonic() - said_at < SECONDS_STILL_FRESH else b""
        time.sleep(SECONDS_BETWEEN_READS)


if __name__ == "__main__":
    if sys.platform == "win32":  # Elsewhere it has a session of its own, out of reach of Ctrl-C.
        import signal

        signal.signal(signal.SIGINT, signal.SIG_IGN)
    if words := last_words():
        import subprocess

        subprocess.run(sys.argv[1:], input=words, check=False)
