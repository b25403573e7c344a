"""Commands that change the settings. Each says what the setting now is."""

from facilitator.engine import settings
from facilitator.engine.core.asides import lacks
from facilitator.engine.core.game import game_of
from facilitator.engine.core.move import Handler, Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message
from facilitator.engine.safety import safeword
from facilitator.engine.safety.check_ins import CLOCK_ROUND_S
from facilitator.engine.sounds import AMBIENCES, BEDS

SPEEDS = (settings.SLOWEST, 0.85, 1.0, 1.2, 1.4, 1.7, 2.0, 2.5, settings.FASTEST)
LEVELS = tuple(range(1, settings.LOUDEST + 1))
PATIENCE = tuple(range(settings.MOST_PATIENCE + 1))
CHECK_IN_GAPS = (1, 2, 3, 4, 6, 8, 12, 20)
LONGEST_ADDRESS_WORD = 30


def _change(move: Move, name: str, value: float) -> None:
    move.prefer(**{name: value})
    if name == "rounds_between_check_ins" and (game := game_of(move)) and game.checks_in_by_clock:
        move.say("settings.minutes_between_check_ins", value=int(value) * CLOCK_ROUND_S // 60)
    else:
        move.say(f"settings.{name}", value=value if isinstance(value, int) else f"{value:g}")


def stepping(name: str, scale: tuple[float, ...], up: bool) -> Handler:
    def step(move: Move, _: Intent) -> None:
        now = getattr(move.state.settings, name)
        beyond = [value for value in scale if (value > now if up else value < now)]
        if not beyond:
            move.refuse("settings.at_limit")
        value = min(beyond) if up else max(beyond)
        _change(move, name, value)

    return step


def counting(name: str, most: int) -> Handler:
    def count(move: Move, intent: Intent) -> None:
        if not 1 <= intent.number("count") <= most:
            move.refuse("settings.out_of_range", most=most)
        _change(move, name, intent.number("count"))

    return count


def check_in_minutes(move: Move, intent: Intent) -> None:
    rounds = intent.number("count") * 60 // CLOCK_ROUND_S
    _change(move, "rounds_between_check_ins", min(max(1, rounds), settings.LONGEST_CHECK_IN_GAP))


def setting(**change: object) -> Handler:
    def set_it(move: Move, intent: Intent) -> None:
        move.prefer(**change)
        move.say(f"settings.{intent.name}")

    return set_it


def another_voice(move: Move, _: Intent) -> None:
    if move.state.settings.voice == "none":
        move.refuse("settings.no_voice")
    move.prefer(speaker=move.state.settings.speaker + 1)
    move.say("settings.another_voice")


def bed_now(view: View) -> str | None:
    chosen = view.state.settings.ambience
    if chosen != "auto":
        return None if chosen == "off" else chosen
    game, tone = game_of(view), view.state.agreement.tone
    if game and (own := game.bed(view)) and not view.play.scene:
        return own
    setting = tuple(map(view.text, (*(game.setting() if game else ()), view.play.scene)))
    return view.lexicon.bed_for(setting) or {"gentle": "rain", "funny": "comic", "horror": "drone"}[tone]


def ambience_off(move: Move, _: Intent) -> None:
    if (now := move.state.settings.ambience) != "off":
        move.prefer(ambience="off", own_sounds="" if now in AMBIENCES else now)
    move.say("settings.ambience_off")


def ambience_on(move: Move, _: Intent) -> None:
    now = move.state.settings
    if now.ambience in AMBIENCES:
        move.prefer(ambience=(now.ambience == "off" and now.own_sounds) or "auto")
    move.say("settings.ambience_on")


def choose_bed(move: Move, intent: Intent) -> None:
    now = bed_now(move)
    bed = intent.text("bed") or BEDS[(BEDS.index(now) + 1) % len(BEDS) if now in BEDS else 0]
    move.prefer(ambience=bed)
    move.say("settings.bed", bed=message(f"bed.{bed}"))


def set_address_word(move: Move, intent: Intent) -> None:
    if lacks(move, intent, "text", "settings.ask_address_word"):
        return
    word = intent.text()
    if (
        len(word) > LONGEST_ADDRESS_WORD
        or not move.lexicon.syllables(word)
        or not move.services.can_hear(word)
    ):
        move.refuse("settings.bad_address_word")
    if safeword.is_taken(move, word):
        move.refuse("settings.address_word_taken")
    move.prefer(address_word=word)
    move.say("settings.address_word", word=word)


def address_word_on(move: Move, _: Intent) -> None:
    move.follow_up = Intent.of("set_address_word", text="facilitator")
