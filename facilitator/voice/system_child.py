"""Says standard input with pyttsx3, and exits: system_child.py record|play FILE SPEAKER."""

import sys
import threading
from typing import Any

import pyttsx3

WORDS_A_MINUTE = 180


def main(action: str, path: str, speaker: str) -> None:
    text = sys.stdin.buffer.read().decode()
    if not text.strip():
        return
    engine = pyttsx3.init()
    engine.setProperty("rate", WORDS_A_MINUTE)
    if int(speaker):
        engine.setProperty("voice", choose_voice(engine, int(speaker)))
    if action == "record":
        engine.save_to_file(text, path)
        run(engine)
    else:
        play(engine, text, path)


def choose_voice(engine: Any, speaker: int) -> str:
    """Counts on from the user's own default, through the other voices that speak English."""
    default = str(engine.getProperty("voice"))
    english = [
        str(voice.id)
        for voice in engine.getProperty("voices")
        if "english" in voice.name.lower() or any(str(code).startswith("en") for code in voice.languages)
    ]
    voices = list(dict.fromkeys([default, *english]))
    return voices[speaker % len(voices)]


def play(engine: Any, text: str, path: str) -> None:
    # On Linux pyttsx3 plays through aplay, which many machines lack. But the line to be said may be
    # that PortAudio is missing, and then aplay is the only hope.
    try:
        import sounddevice
        import soundfile
    except Exception:  # OSError, or PortAudioError, which cannot be named before the import
        engine.say(text)
        run(engine)
    else:
        engine.save_to_file(text, path)
        run(engine)
        sounddevice.play(*soundfile.read(path, dtype="float32"), blocking=True)


def run(engine: Any) -> None:
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **details: finished.set())
    engine.runAndWait()
    # Only espeak's driver returns before its work is done. Windows' never reports a file as finished.
    if engine.driver_name == "espeak":
        finished.wait()


if __name__ == "__main__":
    main(*sys.argv[1:])
