"""From launch to the safety talk: the tour, the choice of game, and picking up a saved one."""

from copy import deepcopy

from msgspec.structs import replace

from facilitator.engine.core.frames import Frame, Question, SlotValues, intents, yes_no
from facilitator.engine.core.game import games_of
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.safety import limits
from facilitator.engine.safety.before import SafetyTalk
from facilitator.engine.safety.check_ins import AfterRestart
from facilitator.engine.story import ideas, notes
from facilitator.engine.table.help import tell_status
from facilitator.engine.table.names import AskNames, SameTable, seat_as_last_time
from facilitator.engine.table.seats import seat

MOST_RECALLED = 3
MOST_GAMES_NAMED = 7
MOST_GAMES_PITCHED = 20


def new_evening(move: Move, game: str | None, players: list[str]) -> None:
    if game:
        start_game(move, game)
    else:
        move.say("launch.hello")
        move.ask(*([] if move.state.settings.tutorial_done else [Tutorial()]), SameEvening(), ChooseGame())
    seat(move, players)


def start_game(move: Move, name: str) -> None:
    game = move.play.game = deepcopy(games_of(move)[name])
    game.load(move)
    move.tell(move.own("welcome"))
    if move.state.die and not game.take_die(move.state.die):
        move.say("launch.die_unused", game=move.own("title"))
    move.ask(SameTable(), AskNames(), SafetyTalk(), *game.set_up(move))


def resume(move: Move, was_held: bool) -> None:
    move.hold(Recap(was_held=was_held))
    if was_held:
        move.hold(AfterRestart())


class Recap(Frame):
    """It waits under a hold, as what it tells may be what was X-carded."""

    was_held: bool

    def outlasts_undo(self) -> bool:
        return True

    def open(self, move: Move) -> None:
        move.close(self)
        if self.was_held:
            ideas.replace_offer(move)
        move.say("launch.welcome_back", game=move.own("title"))
        if told := [*notes.cast_list(move), *notes.latest(move, MOST_RECALLED)]:
            move.tell(message("notes.so_far"), *told)
        tell_status(move)
        if move.state.every_limit:  # Some may have been given in private, and never read out.
            limits.read_limits(move)
        word = move.state.agreement.safeword
        move.tell(message("launch.reminder_word", word=word) if word else message("launch.reminder"))
        move.ask_again = True


class Tutorial(Frame, tag="launch.tutorial"):
    def open(self, move: Move) -> None:
        move.say("tutorial.commands")
        move.say("tutorial.help")

    def question(self, view: View) -> Question:
        return Question("choice", message("tutorial.end"), intents("ready", "skip"), wordings=("tutorial",))

    def on_ready(self, move: Move, _: Intent) -> None:
        move.prefer(tutorial_done=True)
        move.close(self)

    on_skip = on_ready


def _file_names(view: View) -> SlotValues:
    """The other games' names are in prompts/."""
    return {"game": tuple((name, name) for name, game in games_of(view).items() if name != game.name)}


class SameEvening(Frame, tag="launch.same_evening"):
    """One answer for the game, the players and all that they agreed."""

    def proceed(self, move: Move) -> None:
        known = move.state.known_tables
        if move.seats or not known or known[-1].game not in move.services.games:
            move.close(self)

    def question(self, view: View) -> Question:
        last = view.state.known_tables[-1]
        game = view.services.games[last.game].own("title")
        prompt = message("launch.same_evening", names=last.players, game=game)
        return replace(yes_no(prompt), names=_file_names(view))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.unask(SameEvening, ChooseGame)
        start_game(move, move.state.known_tables[-1].game)
        seat_as_last_time(move)

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)

    def on_game(self, move: Move, intent: Intent) -> None:
        move.unask(SameEvening, ChooseGame)
        start_game(move, intent.text("game"))


class ChooseGame(Frame, tag="launch.choose_game"):
    def question(self, view: View) -> Question:
        games = view.services.games
        titles = [game.own("title") for game in games.values()]
        if (more := len(titles) - MOST_GAMES_NAMED) > 1:
            titles[MOST_GAMES_NAMED:] = [message("launch.more_games", count=more)]
        options = tuple(Intent.of("game", game=name) for name in games)
        return Question("choice", message("launch.choose", games=titles), options, names=_file_names(view))

    def on_game(self, move: Move, intent: Intent) -> None:
        move.close(self)
        start_game(move, intent.text("game"))

    def on_describe_games(self, move: Move, _: Intent) -> None:
        games = list(games_of(move).values())
        pitches = [game.pitch(move) for game in games[:MOST_GAMES_PITCHED]]
        move.say("launch.pitches", games=[*pitches, *(game.own("title") for game in games[len(pitches) :])])
        move.ask_again = True


class OfferResume(Frame, tag="launch.offer_resume"):
    """The game itself is not loaded until the answer, as it may be another table's."""

    prompt: Message

    def question(self, view: View) -> Question:
        return Question("yes-no", self.prompt, intents("yes", "no"), exits=intents("older_game"))

    def on_yes(self, move: Move, _: Intent) -> None:
        move.requests.append("resume_game")

    on_resume = on_yes

    def on_no(self, move: Move, _: Intent) -> None:
        move.requests.append("new_game")

    on_new_game = on_no

    def on_older_game(self, move: Move, _: Intent) -> None:
        move.requests.append("older_game")
