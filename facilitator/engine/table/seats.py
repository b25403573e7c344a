"""Who is at the table: seating, joining, leaving, stepping away and moving."""

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.game import Game, game_of
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message

MOST_PLAYERS = 12
LONGEST_NAME = 40


def checked_name(move: Move, name: str, others: list[str]) -> str:
    if len(name) > LONGEST_NAME:
        move.refuse("table.name_too_long", most=LONGEST_NAME)
    if not any(character.isalnum() for character in name):
        move.refuse("table.not_a_name")
    if any(move.lexicon.same(name, other) for other in others):
        move.refuse("table.duplicate", name=name)
    return name[0].upper() + name[1:]


def warn_of_sound_alikes(move: Move, name: str, others: list[str]) -> None:
    if alike := next((other for other in others if move.lexicon.sound_alike(name, other)), None):
        move.say("table.sound_alike", name=name, other=alike)


def seat(move: Move, names: list[str], welcome: str = "") -> None:
    """Gives each the last seat, just before the first player."""
    if len(move.seats) + len(names) > MOST_PLAYERS:
        move.refuse("table.full", most=MOST_PLAYERS)
    first_new = len(move.seats)
    for name in names:
        move.play.names.append(checked_name(move, name, move.names(move.seats)))
        move.seats.append(len(move.play.names) - 1)
    seated = move.names(move.seats)
    if welcome:
        move.say(welcome, names=seated[first_new:])
    for index in range(first_new, len(seated)):
        warn_of_sound_alikes(move, seated[index], seated[:index])


def names_in(move: Move, intent: Intent) -> list[str]:
    return move.lexicon.split_names(intent.text()) or move.refuse("table.not_a_name")


def shortfall(view: View) -> Message | None:
    fewest = view.game(Game).fewest_players
    if len(view.seats) >= fewest:
        return None
    return message("table.too_few", game=view.own("title"), fewest=fewest, count=len(view.seats))


class Seating(Frame):
    """While one of these waits, the game has not met its players."""


class TooFew(Frame, tag="table.too_few"):
    """Play cannot go on until somebody joins."""

    suspends_game = True

    def proceed(self, move: Move) -> None:
        if not shortfall(move):
            move.close(self)

    def question(self, view: View) -> Question:
        prompt = message("table.offer_to_save", reason=shortfall(view) or "")
        return Question("choice", prompt, intents("join"), exits=intents("quit", "end_game"))


def reseat(move: Move, before: list[int]) -> None:
    play, game = move.play, game_of(move)
    play.away = [player for player in play.away if player in play.seats] if move.present else []
    waiting = [player for player in play.to_speak if player in play.seats]
    if waiting:
        waiting_or_new = {*waiting, *(player for player in play.seats if player not in before)}
        waiting = [player for player in move.clockwise_from(waiting[0]) if player in waiting_or_new]
    play.to_speak = waiting
    play.real_dice = [player for player in play.real_dice if player in play.seats]
    if not game or play.ended or any(isinstance(frame, Seating) for frame in play.stack):
        return
    game.reseated(move, before)
    if shortfall(move) and not isinstance(play.stack[-1], TooFew):
        move.ask(TooFew())


def join(move: Move, intent: Intent) -> None:
    if len(move.seats) >= MOST_PLAYERS:
        move.refuse("table.full", most=MOST_PLAYERS)
    if lacks(move, intent, "text", "table.who_joins"):
        return
    before = list(move.seats)
    seat(move, names_in(move, intent), welcome="table.joined")
    if move.play.round:
        move.say("table.newcomer_safety")
    move.emit("joined", players=move.names(move.seats[len(before) :]))
    reseat(move, before)


def leave(move: Move, intent: Intent) -> None:
    if len(move.seats) == 1 and not isinstance(move.play.stack[-1], Seating):
        move.follow_up = Intent("end_game")
    elif not move.seats:
        move.refuse("table.nobody")
    elif not lacks(move, intent, "player", "table.who_leaves"):
        before, player = list(move.seats), intent.number("player")
        move.seats.remove(player)
        move.say("table.left", player=move.name(player))
        move.emit("left", player=move.name(player))
        reseat(move, before)


def step_away(move: Move, intent: Intent) -> None:
    if not move.seats:
        move.refuse("table.nobody")
    if lacks(move, intent, "player", "table.who_is_away"):
        return
    play, player = move.play, intent.number("player")
    if move.present == [player]:
        move.refuse("table.last_one_here")
    move.say("table.away", player=move.name(player))
    if play.to_speak[:1] == [player]:
        play.turn += 1
    play.to_speak = [each for each in play.to_speak if each != player]
    play.away = sorted({*play.away, player})
    move.emit("away", player=move.name(player))


def come_back(move: Move, intent: Intent) -> None:
    play = move.play
    if len(play.away) == 1 and not intent.has("player"):
        intent = intent.with_slots(player=play.away[0])
    if not play.away:
        move.refuse("table.nobody_away")
    if lacks(move, intent, "player", "table.who_is_back"):
        return
    if (player := intent.number("player")) not in play.away:
        move.refuse("table.not_away", player=move.name(player))
    play.away.remove(player)
    if play.to_speak:
        # They have a turn in this round unless it has gone past their seat.
        order = move.clockwise_from(play.to_speak[0])
        spoken = (n for n, each in enumerate(order) if each != player and each not in play.to_speak)
        if player in order[: next(spoken, len(order))]:
            play.to_speak = [each for each in order if each in (player, *play.to_speak)]
    move.say("table.back", player=move.name(player))
    move.emit("back", player=move.name(player))


def swap(move: Move, intent: Intent) -> None:
    before = list(move.seats)
    one, other = before.index(move.meant(intent)), before.index(intent.number("player2"))
    if one == other:
        move.refuse("table.swap_self")
    move.seats[one], move.seats[other] = before[other], before[one]
    move.say("table.swapped", players=move.names([before[one], before[other]]))
    reseat(move, before)


def rename(move: Move, intent: Intent) -> None:
    if lacks(move, intent, "text", "table.new_name"):
        return
    player = intent.number("player")
    others = move.names([other for other in move.seats if other != player])
    old, new = move.name(player), checked_name(move, intent.text(), others)
    move.play.names[player] = new
    move.say("table.renamed", old=old, new=new)
    warn_of_sound_alikes(move, new, others)


def pronounce(move: Move, intent: Intent) -> None:
    name = move.name(intent.number("player"))
    if not lacks(move, intent, "text", "table.ask_sound", player=name):
        move.prefer(
            sounds_like={**move.state.settings.sounds_like, name: checked_name(move, intent.text(), [])}
        )
        move.say("table.sounds_like", player=name)


def read_seats(move: Move, _: Intent) -> None:
    if not move.seats:
        move.refuse("table.nobody")
    move.say("table.seats", names=move.names(move.seats))
    if move.play.away:
        move.say("table.those_away", names=move.names(move.play.away))


def whose_turn(move: Move, _: Intent) -> None:
    if move.play.to_speak:
        move.say("table.turn_of", player=move.name(move.play.to_speak[0]))
    else:
        move.say("table.no_turn")
        move.ask_again = True


def who_is_next(move: Move, intent: Intent) -> None:
    if len(waiting := move.names(move.play.to_speak)) > 1:
        move.say("table.next_after", player=waiting[0], other=waiting[1])
    elif waiting:
        move.say("table.last_turn", player=waiting[0])
    else:
        whose_turn(move, intent)
