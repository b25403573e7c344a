"""From launch to the safety talk: the tutorial, the choice of game, and picking up a saved one."""

from facilitator.engine.commands import tell_status
from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.move import Move
from facilitator.engine.core.state import State
from facilitator.engine.intents import Intent
from facilitator.engine.messages import message
from facilitator.engine.safety.before import SafetyTalk
from facilitator.engine.safety.limits import check_safeword, read_limits
from facilitator.engine.table.seats import Names, SameTable, seat


def new_evening(move: Move, game: str | None, players: list[str], safeword: str) -> None:
    if game:
        start_game(move, game)
    else:
        move.say("launch.hello")
        move.ask(*([] if move.state.settings.tutorial_done else [Tutorial()]), ChooseGame())
    seat(move, players)
    adopt_safeword(move, safeword)


def adopt_safeword(move: Move, safeword: str) -> None:
    if safeword:
        check_safeword(move, safeword)
        move.agree(safeword=safeword)


def start_game(move: Move, name: str) -> None:
    game = move.play.game = move.services.games[name]()
    move.tell(move.own("welcome"))
    if move.state.die and not game.take_die(move.state.die):
        move.say("launch.die_unused", game=move.own("title"))
    move.ask(SameTable(), Names(), SafetyTalk(), *game.set_up(move))


def recap(move: Move) -> None:
    move.say("launch.welcome_back", game=move.own("title"))
    tell_status(move)
    if move.state.agreement.limits:  # Some may have been given in private, and never read out.
        read_limits(move)
    word = move.state.agreement.safeword
    move.tell(message("launch.reminder_word", word=word) if word else message("launch.reminder"))


def is_on_offer(state: State) -> bool:
    return any(isinstance(frame, OfferResume) for frame in state.transient.held)


class Tutorial(Frame):
    def open(self, move: Move) -> None:
        for part in ("intro", "commands", "help", "speech", "safety"):
            move.say(f"tutorial.{part}")

    def question(self, move: Move) -> Question:
        return Question("choice", message("tutorial.end"), intents("ready", "skip"), wordings=("tutorial",))

    def on_ready(self, move: Move, _: Intent) -> None:
        move.prefer(tutorial_done=True)
        move.close(self)

    on_skip = on_ready


class ChooseGame(Frame):
    def question(self, move: Move) -> Question:
        names = list(move.services.games)
        prompt = message("launch.choose", games=[message(f"{name}.pitch") for name in names])
        return Question("choice", prompt, tuple(Intent.of("game", game=name) for name in names))

    def on_game(self, move: Move, intent: Intent) -> None:
        move.close(self)
        start_game(move, intent.text("game"))


class OfferResume(Frame):
    silences = True

    def question(self, move: Move) -> Question:
        progress = (
            move.own("progress", round=move.play.round) if move.play.round else message("launch.setting_up")
        )
        names = move.names(move.seats)
        prompt = message("launch.offer_resume", game=move.own("title"), names=names, progress=progress)
        return Question("yes-no", prompt, intents("yes", "no"), exits=intents("older_game"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.close(self)
        recap(move)

    on_resume = on_yes

    def on_no(self, move: Move, _: Intent) -> None:
        move.requests.append("new_game")

    on_new_game = on_no

    def on_older_game(self, move: Move, _: Intent) -> None:
        move.requests.append("older_game")
