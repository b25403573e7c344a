"""Who is at the table: learning names and seats, joining, leaving and moving."""

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.frames import Frame, Game, Question, intents, yes_no
from facilitator.engine.core.move import Move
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


def shortfall(move: Move) -> Message | None:
    fewest = move.game(Game).fewest_players
    if len(move.seats) >= fewest:
        return None
    return message("table.too_few", game=move.own("title"), fewest=fewest, count=len(move.seats))


class SameTable(Frame):
    def proceed(self, move: Move) -> None:
        known = move.state.known_tables
        if move.seats or not known or len(known[-1].players) < move.game(Game).fewest_players:
            move.close(self)

    def question(self, move: Move) -> Question:
        return yes_no(message("table.same_as_last", names=move.state.known_tables[-1].players))

    def on_yes(self, move: Move, _: Intent) -> None:
        seat(move, list(move.state.known_tables[-1].players))

    def on_no(self, move: Move, _: Intent) -> None:
        move.close(self)


class Names(Frame):
    def open(self, move: Move) -> None:
        if reason := move.seats and shortfall(move):
            move.tell(reason)
        elif move.seats:
            move.close(self)

    def question(self, move: Move) -> Question:
        options = () if shortfall(move) else intents("thats_all")
        return Question(
            "text",
            message("table.next_name" if move.seats else "table.first_name"),
            options,
            wordings=("names",),
        )

    def on_dictation(self, move: Move, intent: Intent) -> None:
        text, last = move.lexicon.without_closing(intent.text())
        if last and not text:
            self.on_just_me(move, intent)
            return
        seat(move, names_in(move, intent.with_slots(text=text)), welcome="table.heard_name")
        move.ask_again = True
        if last and (reason := shortfall(move)):
            move.tell(reason)
        elif last:
            self.on_thats_all(move, intent)

    on_my_name = on_dictation

    def on_just_me(self, move: Move, intent: Intent) -> None:
        if move.seats:
            self.on_thats_all(move, intent)
        else:
            move.say("table.your_name")

    def on_thats_all(self, move: Move, _: Intent) -> None:
        if reason := shortfall(move):
            move.refuse(reason.key, **reason.values)
        if len(move.seats) > 1:
            read_seats(move, _)
        move.close(self)


class TooFew(Frame):
    """Play cannot go on until somebody joins."""

    def proceed(self, move: Move) -> None:
        if not shortfall(move):
            move.close(self)

    def question(self, move: Move) -> Question:
        prompt = message("table.offer_to_save", reason=shortfall(move) or "")
        return Question("choice", prompt, intents("join"), exits=intents("quit", "end_game"))


def reseat(move: Move, before: list[int]) -> None:
    play = move.play
    waiting = [player for player in play.to_speak if player in play.seats]
    if waiting:
        waiting_or_new = {*waiting, *(player for player in play.seats if player not in before)}
        waiting = [player for player in move.clockwise_from(waiting[0]) if player in waiting_or_new]
    play.to_speak = waiting
    play.real_dice = [player for player in play.real_dice if player in play.seats]
    if not play.game or play.ended or any(isinstance(frame, Names) for frame in play.stack):
        return
    play.game.reseated(move, before)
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
    if len(move.seats) == 1 and not isinstance(move.play.stack[-1], Names):
        move.follow_up = Intent("end_game")
    elif not move.seats:
        move.refuse("table.nobody")
    elif not lacks(move, intent, "player", "table.who_leaves"):
        before, player = list(move.seats), intent.number("player")
        move.seats.remove(player)
        move.say("table.left", player=move.name(player))
        move.emit("left", player=move.name(player))
        reseat(move, before)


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


def read_seats(move: Move, _: Intent) -> None:
    if not move.seats:
        move.refuse("table.nobody")
    move.say("table.seats", names=move.names(move.seats))


def whose_turn(move: Move, _: Intent) -> None:
    if move.play.to_speak:
        move.say("table.turn_of", player=move.name(move.play.to_speak[0]))
    else:
        move.say("table.no_turn")
        move.ask_again = True
