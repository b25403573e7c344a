"""The commands that always work, whatever the game and the question."""

from collections.abc import Iterator

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.move import Move
from facilitator.engine.history import undo
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Atom, Detail, Message, message
from facilitator.engine.safety import after, calls, limits
from facilitator.engine.safety.check_ins import CheckIn
from facilitator.engine.sounds import CUES
from facilitator.engine.story import dice
from facilitator.engine.table import preferences, seats
from facilitator.engine.table.preferences import Handler

MOST_OPTIONS_READ = 8
LONGEST_NARRATION = 1000


def repeat(move: Move, _: Intent) -> None:
    move.script += move.transient.last_said
    move.ask_again = not move.transient.last_said


def tell_status(move: Move) -> None:
    if move.play.game and move.play.round:
        move.tell(*move.play.game.status(move))
    elif move.seats:
        move.say("status.setting_up", names=move.names(move.seats))


def status(move: Move, _: Intent) -> None:
    tell_status(move)
    move.ask_again = True


def help_now(move: Move, _: Intent) -> None:
    move.transient.uses.clear()
    question = move.top.question(move)
    move.tell(question.prompt)
    if question.kind == "number":
        move.say("help.number", most=len(question.numbers))
    elif question.options:
        key = "help.dictate_or" if question.kind == "text" else "help.options"
        move.say(key, options=question.options[:MOST_OPTIONS_READ])
    if move.play.game and move.play.round and not move.play.ended and not move.transient.held:
        move.tell(move.own("help"))
    move.say("help.always")


def help_on(move: Move, intent: Intent) -> None:
    move.say(f"help.{intent.text('subject') or 'subjects'}")


def explain(move: Move, intent: Intent) -> None:
    if intent.has("rule"):
        move.say(intent.text("rule"))
    elif move.play.game:
        move.tell(move.own("rules"))
    else:
        move.tell(*(message(f"{name}.rules") for name in move.services.games))


def last_round(move: Move, _: Intent) -> None:
    if not move.play.last_round:
        move.refuse("no_last_round")
    move.tell(*move.play.last_round)


def _words_in(value: Atom | tuple[Atom, ...]) -> Iterator[str]:
    if isinstance(value, Message):
        value = tuple(
            atom
            for inner in value.values.values()
            for atom in (inner if isinstance(inner, tuple) else [inner])
        )
    if isinstance(value, tuple):
        for atom in value:
            yield from _words_in(atom)
    elif isinstance(value, str | Detail) and value:
        yield value if isinstance(value, str) else value.text


def spell(move: Move, intent: Intent) -> None:
    """Spells a player's name, or the first name or detail in what was last said."""
    said = _words_in(tuple(spoken.message for spoken in move.transient.last_said))
    text = move.name(intent.number("player")) if intent.has("player") else next(said, "")
    if not text:
        move.refuse("nothing_to_spell")
    move.say("spelling", text=text)


def teach_cues(move: Move, _: Intent) -> None:
    if not move.state.settings.cues:
        move.refuse("cues.are_off")
    for cue in CUES:
        move.say(f"cues.{cue}")
        move.sound(cue)


def narrate(move: Move, intent: Intent) -> None:
    if len(intent.text()) > LONGEST_NARRATION:
        move.refuse("too_long", most=LONGEST_NARRATION)
    move.say("narration", text=intent.text())


def quit_for_now(move: Move, intent: Intent) -> None:
    playing = "playing" if move.services.can_save else "unsaved"
    stage = "ended" if move.play.ended else playing if move.play.game else "launching"
    if lacks(move, intent, "confirmed", f"quit.confirm_{stage}"):
        return
    if move.play.ended:
        move.transient.held = []
        move.ask(after.Goodbye())
    else:
        move.say("quit.saved" if stage == "playing" else "after.goodbye")
        move.transient.over = True


def microphone(move: Move, intent: Intent) -> None:
    if not move.services.has_microphone:
        move.refuse("microphone.none")
    move.requests.append(intent.name)
    move.say(f"microphone.{intent.name}")


def open_to_phones(move: Move, _: Intent) -> None:
    move.requests.append("open_to_phones")
    move.say("phones.opening")


def export(move: Move, _: Intent) -> None:
    if not move.play.round:
        move.refuse("story.nothing_yet")
    move.requests.append("export")


SAFETY: dict[str, Handler] = {
    "x_card": calls.x_card,
    "n_card": calls.n_card,
    "o_card": calls.o_card,
    "pause": calls.holding(calls.Paused),
    "rewind": calls.rewind,
    "fast_forward": calls.fast_forward,
    "frame_by_frame": calls.frame_by_frame,
    "instant_replay": calls.holding(calls.Replaying),
    "talk_it_over": calls.holding(calls.TalkingItOver),
    "take_break": calls.holding(calls.OnBreak),
    "check_in": calls.holding(CheckIn),
}

# Keys and buttons with no words. They work even in sleep.
SILENT: dict[str, Handler] = {
    "private_line": limits.add_limit,
    "private_veil": limits.add_limit,
    "mute": microphone,
    "unmute": microphone,
}

ALWAYS: dict[str, Handler] = {
    "resume": calls.resume,
    "usual_pace": calls.frame_by_frame,
    "sleep": calls.holding(calls.Asleep),
    "repeat": repeat,
    "undo": undo.undo,
    "status": status,
    "help": help_now,
    "help_on": help_on,
    "explain": explain,
    "last_round": last_round,
    "spell": spell,
    "teach_cues": teach_cues,
    "narrate": narrate,
    "quit": quit_for_now,
    "end_game": after.end_game,
    "export": export,
    "open_to_phones": open_to_phones,
    "mute": microphone,
    "unmute": microphone,
    "add_line": limits.add_limit,
    "add_veil": limits.add_limit,
    "remove_limit": limits.remove_limit,
    "read_limits": limits.read_limits,
    "set_tone": limits.set_tone,
    "set_rating": limits.set_rating,
    "set_safeword": limits.set_safeword,
    "join": seats.join,
    "leave": seats.leave,
    "swap": seats.swap,
    "rename": seats.rename,
    "read_seats": seats.read_seats,
    "whose_turn": seats.whose_turn,
    "real_dice": dice.use_dice,
    "virtual_dice": dice.use_dice,
    "all_real_dice": dice.use_dice,
    "all_virtual_dice": dice.use_dice,
    "read_rolls": dice.read_rolls,
    **preferences.COMMANDS,
}
SAFETY_CALLS = frozenset(SAFETY)
