"""What the encoder learns from: the examples in prompts/, our table talk, and two public sets."""

import json
import re
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

import yaml

from facilitator.language import examples, words
from facilitator.language.examples import CLOSES, OPENS, QUESTION_GROUP, STORY_GROUP, Example, Group
from facilitator.language.model import MOST_WORDS
from facilitator.language.prompts import commas
from facilitator.storage.meaning import written_examples
from facilitator.storage.prompts import load_language

HERE = Path(__file__).parent
PROMPTS = load_language(with_own=False).prompts
FILLERS = examples.fillers(PROMPTS)
POOLS = {name: commas(text) for name, text in yaml.safe_load((HERE / "samples.yaml").read_text()).items()}
IDEAS = {deck: [idea.partition(" # ")[0] for idea in ideas] for deck, ideas in PROMPTS.ideas.items()}
POOLS["answer"] = POOLS["answer"] * 3 + [idea for ideas in IDEAS.values() for idea in ideas]
POOL_OF = (
    dict.fromkeys(("add_line", "add_veil", "remove_limit"), "topic")
    | dict.fromkeys(("my_name", "join", "rename"), "name")
    | dict.fromkeys(("dictation", "correct", "erase", "set_event", "set_place", "amend"), "answer")
)

# CLINC150's intents that are ours too, and those too like one of ours to be learnt as something else.
SHARED = {"yes": "yes", "no": "no", "repeat": "repeat", "roll_dice": "roll"}
LEFT_OUT = re.compile(
    "maybe|cancel$|change_(speed|volume|accent|.*name)|whisper|what_can_i|goodbye|spelling|flip_coin|timer"
    "|reminder|todo|play_music|next_song|greeting|thank_you|reset"
)
QUESTION = re.compile(
    r"(?!(what|how) (about|if|an?)\b|do (it|the|something)|have (mercy|a))"
    r"(what|who|whose|where|when|why|which|how|is|are|am|was|do|does|did|have|has|can|could|should|would)\b(?!'t)"
)
BEFORE = commas(
    "um, uh, okay, okay so, so, right, all right, alright, well, oh, yeah, hey, sorry, guys, and, actually,"
    "hmm, er, oh um, yeah so, okay um, like, I mean, look, erm, ah"
)
AFTER = commas("please, thanks, then, guys, mate, yeah, okay, I think, man, folks, thank you, now")
MISHEARD = {
    said: commas(heard)
    for said, heard in {
        "roll": "role, rol, row, rule",
        "roles": "rolls",
        "pause": "paws, pours, pose",
        "done": "dun, down",
        "die": "dye, day",
        "dice": "dies, dyes",
        "cards": "carts, cars, card",
        "pass": "past, path",
        "whose": "who's",
        "who's": "whose",
        "veil": "vale, vail, fail",
        "break": "brake",
        "you": "u, ya",
        "okay": "ok, k",
        "please": "pls, plz",
        "to": "too, two",
        "too": "to",
        "we're": "were, where",
        "you're": "your",
        "your": "you're",
        "the": "a, that",
        "this": "these, the",
        "can": "could, and",
        "scene": "seen",
        "turn": "term",
        "wait": "weight",
        "comfortable": "comfy",
        "going": "gonna",
        "want": "wanna",
    }.items()
}


JUMBLE, JUMBLES = "jumble", 2000  # stands for talk that is made afresh each time, so many times an epoch


class Source(NamedTuple):
    """One example, and how many times it is said in an epoch."""

    example: Example
    times: float


def talk() -> list[Example]:
    """Each wording by itself, since one talk template holds many meanings."""
    files = sorted((HERE / "talk").glob("*.examples.txt"))
    written = (example for path in files for example in examples.parse(path.read_text()))
    every = (wording for example in written for wording in examples.wordings(example.template))
    return [Example(QUESTION_GROUP if QUESTION.match(each) else STORY_GROUP, each) for each in every]


def ours() -> list[Example]:
    return examples.with_sentences(written_examples(), PROMPTS)


def sources(clinc: Path, sentences: Path) -> list[Source]:
    found = [Source(example, 0.8) for example in talk()]
    for example in ours():
        times = min(4, len(examples.wordings(example.template)) ** 0.5) + 2 * ("<" in example.template)
        found.append(
            Source(example, times + 4 * example.template.endswith(">") * example.template.startswith("<"))
        )
    data, random = json.loads(clinc.read_text()), Random(0)
    requests = defaultdict(list)
    for text, intent in data["train"]:
        requests[intent].append(words.spoken(text))
    for intent, texts in requests.items():
        if intent in SHARED:
            group = next(e.group for e in written_examples() if e.group.meanings[0] == (SHARED[intent], ""))
            found += [Source(Example(group, text), 0.5) for text in texts if "sided" not in text]
        elif not LEFT_OUT.match(intent):
            # Telling these apart keeps the encoder able to tell apart commands that it has never met.
            short = [text for text in texts if len(text.split()) < 11]
            found += [Source(Example(Group.parse(f"clinc_{intent}"), text), 0.3) for text in short[:14]]
    read = sorted({words.spoken(line.split(None, 1)[1]) for line in sentences.read_text().splitlines()})
    read = [text for text in read if not any(map(words.is_number_word, text.split()))]
    found += [Source(Example(STORY_GROUP, text), 0.25) for text in random.sample(read, 1500)]
    return [*found, Source(Example(STORY_GROUP, JUMBLE), JUMBLES)]


class Speaker:
    """Says an example a little differently each time."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        narration = examples.parse((HERE / "talk" / "narration.examples.txt").read_text())
        self._story = [w for e in narration for w in examples.wordings(e.template) if len(w.split()) > 3]
        self._talk = [example.template for example in talk()]
        self._commands = [e for e in ours() if "<" not in e.template and e.group != STORY_GROUP]
        self._fillers = FILLERS | {
            "player": ["sam"] * 250 + POOLS["name"],
            "outcome": [text for text in POOLS["answer"] if re.match("s?he |they ", text)],
        }

    def say(self, example: Example) -> tuple[list[str], list[bool], bool]:
        """The words, which of them are free text, and whether the example is still recognisably itself."""
        random, name = self.random, example.group.meanings[0][0]
        text = random.choice(examples.wordings(example.template))
        if text == JUMBLE:
            text = self._jumble()
        if name in POOL_OF and random.random() < 0.9:
            pool = "name" if re.search(r"<[A-Z]", example.template) else POOL_OF[name]
            text = re.sub(f"(?<={OPENS})[^{CLOSES}]*", lambda _: random.choice(POOLS[pool]), text)
        if random.random() < 0.2:
            text = f"{random.choice(BEFORE)} {text}"
        if random.random() < 0.08:
            text = f"{text} {random.choice(AFTER)}"
        # The end of a turn, or a call, may come in the same breath as the story.
        after_story = random.random() < {"done": 0.25, "distress": 0.12, "pause": 0.08, "story": 0.03}.get(
            name, 0
        )
        if after_story:
            text = f"{random.choice(self._story)} {text}"
        parts = re.split(f"[{OPENS}{CLOSES}]", examples.filled(text, self._fillers, random.choice))
        said = [(w, place % 2 == 1) for place, part in enumerate(parts) for w in words.spoken(part).split()]
        said = self._garbled(said)[-MOST_WORDS:]
        return (
            [word for word, _ in said],
            [free for _, free in said],
            not after_story and example.template != JUMBLE,
        )

    def _jumble(self) -> str:
        """Real talk rambles and breaks off, and it uses the words of commands without being one."""
        random, chance = self.random, self.random.random()
        one, other = (random.choice(self._talk).split() for _ in range(2))
        if chance < 0.35:
            return " ".join(one + other)
        if chance < 0.5:
            return " ".join(one[: random.randint(1, len(one))] + other[random.randrange(len(other)) :])
        while len(other) < 4:
            other = random.choice(self._talk).split()
        command = random.choice(examples.wordings(random.choice(self._commands).template)).split()
        if chance < 0.75:  # It only begins as a command does.
            return " ".join(command[: min(3, len(command) // 2)] + other[random.randint(0, 2) :])
        other[random.randrange(1, len(other))] = max(random.sample(command, min(2, len(command))), key=len)
        return " ".join(other)

    def _garbled(self, said: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
        random, chance = self.random, self.random.random()
        at = random.randrange(len(said))
        word, free = said[at]
        if chance < 0.08:
            return [(word.replace("'", ""), free) for word, free in said]
        if chance < 0.3 and word in MISHEARD:
            said[at] = random.choice(MISHEARD[word]), free
        elif 0.3 < chance < 0.33:
            said.insert(at, (random.choice([word, "uh", "um", "like"]), free and at > 0 and said[at - 1][1]))
        elif 0.33 < chance < 0.38 and len(said) > 4 and len(word) > 4:
            cut = random.randrange(1, len(word))
            said[at] = word[:cut] + word[cut + 1 :], free
        elif 0.38 < chance < 0.6 and len(said) > 3 and word in ("the", "a", "to", "is", "it", "of", "for"):
            del said[at]
        return said
