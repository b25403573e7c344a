"""Commands that only tell: help, status, repeat, and the answers to an aside."""

from facilitator.engine.core.frames import open_question
from facilitator.engine.core.game import game_of
from facilitator.engine.core.move import Move
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail
from facilitator.engine.sounds import CUES

MOST_OPTIONS_READ = 8
LONGEST_NARRATION = 1000


def repeat(move: Move, _: Intent) -> None:
    move.script += move.transient.last_said
    move.ask_again = not move.transient.last_said


def tell_status(move: Move) -> None:
    if (game := game_of(move)) and move.play.round:
        move.tell(*game.status(move))
    elif move.seats:
        move.say("status.setting_up", names=move.names(move.seats))
    if move.play.away:
        move.say("table.those_away", names=move.names(move.play.away))


def status(move: Move, _: Intent) -> None:
    tell_status(move)
    move.ask_again = True


def help_now(move: Move, _: Intent) -> None:
    move.transient.uses.clear()
    question = open_question(move)
    move.tell(question.prompt)
    if question.kind == "number":
        move.say("help.number", most=len(question.numbers))
    elif question.options:
        key = "help.dictate_or" if question.kind == "text" or question.takes_words else "help.options"
        move.say(key, options=question.options[:MOST_OPTIONS_READ])
    if move.play.game and move.play.round and not move.play.ended and not move.transient.held:
        move.tell(move.own("help"))
    move.say("help.always")


def help_on(move: Move, intent: Intent) -> None:
    move.say(f"help.{intent.text('subject') or 'subjects'}")


def tour(move: Move, _: Intent) -> None:
    for part in ("intro", "commands", "help", "speech", "safety"):
        move.say(f"tutorial.{part}")
    move.ask_again = True


def explain(move: Move, intent: Intent) -> None:
    if intent.has("rule"):
        move.say(intent.text("rule"))
    elif move.play.game:
        move.tell(move.own("rules"))
    else:
        move.tell(*(game.own("rules") for game in move.services.games.values()))


def last_round(move: Move, _: Intent) -> None:
    move.tell(*(move.play.last_round or move.refuse("no_last_round")))


def spell(move: Move, intent: Intent) -> None:
    """Spells a player's name, or the first name or detail in what was last said."""
    atoms = (atom for spoken in move.transient.last_said for atom in spoken.message.atoms())
    said = (move.text(atom) if isinstance(atom, Detail) else atom for atom in atoms)
    texts = (text for text in said if text and isinstance(text, str))
    text = move.name(intent.number("player")) if intent.has("player") else next(texts, "")
    move.say("spelling", text=text or move.refuse("nothing_to_spell"))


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


def thinking(move: Move, _: Intent) -> None:
    move.say("take_your_time")


def unclear(move: Move, _: Intent) -> None:
    move.transient.uses.clear()
    move.say("unclear.in_play" if open_question(move).kind == "play" else "unclear")
    move.ask_again = open_question(move).kind != "play"
