"""pyttsx3's real SAPI5 driver, over a stand-in for Windows' speech objects."""

import sys

from facilitator.audio.samples import PLAYING_RATE
from facilitator.voice import system
from facilitator.voice.voices import SystemVoice

ON_WINDOWS = """
import runpy, sys, threading, wave
from unittest.mock import MagicMock
import pyttsx3.engine

for name in "comtypes", "comtypes.client", "comtypes.gen", "pythoncom":
    sys.modules[name] = MagicMock()
sapi = sys.modules["comtypes"].client.CreateObject()
sapi.GetVoices.return_value = [sapi.Voice]

def speak(text):  # With no flags, Speak returns when it is done.
    with wave.open(sapi.Open.call_args[0][0], "w") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(bytes(44100))

sapi.Speak = speak
pyttsx3.engine.default_engine_by_sys_platform = lambda: "sapi5"
threading.Event.wait = lambda event, timeout=None: event.is_set() or sys.exit("waited for what never comes")
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def test_a_sentence_does_not_wait_for_an_event_that_windows_never_sends(monkeypatch):
    monkeypatch.setattr(system, "COMMAND", [sys.executable, "-c", ON_WINDOWS, system.COMMAND[-1]])
    assert len(SystemVoice(0).say("Paused.")) == PLAYING_RATE
