"""The table brings the rules. The facilitator brings safety, dice, sound and a memory, and keeps quiet."""

from facilitator.engine.core.asides import lacks
from facilitator.engine.core.command import QUERY
from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.game import Sheet
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Atom, Detail, Message, Value, message
from facilitator.engine.safety import check_ins, limits
from facilitator.engine.sounds import Colour
from facilitator.engine.story import notes
from facilitator.engine.table import preferences, seats
from facilitator.games.any.tallies import LONGEST_NAME, Tallies

MOST_TENSION = 5
LONGEST_ORDER = 40
USUAL_ROLLS: tuple[Intent, ...] = (
    Intent.of("roll_dice", pool="a d20"),
    Intent.of("roll_dice", pool="two d6"),
    Intent("flip_coin"),
)


class OpenPlay(Frame, tag="any.play"):
    def open(self, move: Move) -> None:
        limits.read_private(move)
        move.begin_round([])
        move.transient.clock_round_s = move.now_s
        move.say("any.begin")

    def proceed(self, move: Move) -> None:
        game = move.game(AnyGame)
        if game.order and not game.is_here(move, game.order[game.place]):
            game.next_turn(move)
        move.play.to_speak = [each for each in game.order[game.place :][:1] if isinstance(each, int)]

    def question(self, view: View) -> Question:
        game = view.game(AnyGame)
        prompt, options = message("any.open"), USUAL_ROLLS
        if game.order:
            prompt = message("any.turn", player=game.called(view, game.order[game.place]))
            options = (*intents("done", "skip"), *options)
        return Question(
            "play", prompt, options, intents("end_game"), names=game.entry_names(view), wordings=("any",)
        )

    def on_time(self, move: Move, _: Intent) -> None:
        check_ins.by_the_clock(move)


class TakingTurns(OpenPlay, tag="any.turns"):
    """Without a turn order, "done" is only talk."""

    def open(self, move: Move) -> None:
        move.ask_again = True

    def on_done(self, move: Move, _: Intent) -> None:
        move.game(AnyGame).next_turn(move)
        move.ask_again = True

    on_skip = on_done


class AnyGame(Tallies, tag="any"):
    name = "any"
    turn = OpenPlay
    checks_in_by_clock = True
    commands = {**Tallies.commands, **dict.fromkeys(("read_order", "whose_turn", "who_is_next"), QUERY)}

    order: list[int | Detail] = []  # players, and others such as "the goblins"
    place: int = 0  # in the order
    tension: int = 1

    def set_up(self, move: Move) -> list[Frame]:
        return [OpenPlay()]

    def own(self, key: str, /, **values: Value) -> Message:
        return super().own("in_play" if key == "progress" and not self.order else key, **values)

    def status(self, view: View) -> list[Message]:
        said = [message("any.round", round=view.play.round), self._told_order(view)] if self.order else []
        said += [each.told(view) for each in self.listed(view, "clock")]
        return said or [message("any.status", names=view.names(view.seats))]

    def details(self) -> list[tuple[str, Detail]]:
        return [*super().details(), *(("order", each) for each in self.order if isinstance(each, Detail))]

    def sheets(self, view: View) -> list[Sheet]:
        rows = tuple(
            (number, self.called(view, each)) for number, each in enumerate(self._waiting(view, 0), 1)
        )
        return [*[Sheet(message("any.order_title"), rows, lasting=False)] * bool(rows), *super().sheets(view)]

    def suspense(self, view: View) -> tuple[float, Colour]:
        return self.tension / MOST_TENSION, "driving" if self.tension == MOST_TENSION else "plain"

    def has_turns(self) -> bool:
        return bool(self.order)

    def reseated(self, move: Move, before: list[int]) -> None:
        if self.order:
            self.order += [player for player in move.seats if player not in before]

    def is_here(self, view: View, who: int | Detail) -> bool:
        return bool(who) if isinstance(who, Detail) else who in view.present

    def called(self, view: View, who: int | Detail) -> Atom:
        return who if isinstance(who, Detail) else notes.called(view, who)

    def _waiting(self, view: View, start: int) -> list[int | Detail]:
        return [each for each in self.order[start:] + self.order[:start] if self.is_here(view, each)]

    def _told_order(self, view: View) -> Message:
        return message("any.order", names=[self.called(view, each) for each in self._waiting(view, 0)])

    def next_turn(self, move: Move) -> None:
        if not self._waiting(move, 0):
            self._set_order(move, [])
            return
        move.end_turn()
        while True:
            self.place = (self.place + 1) % len(self.order)
            if self.place == 0:
                limits.read_private(move)
                move.begin_round([])
                move.say("any.round", round=move.play.round)
            if self.is_here(move, self.order[self.place]):
                return

    def _set_order(self, move: Move, order: list[int | Detail]) -> None:
        if not move.play.round:
            move.refuse("not_now.question")
        if len(order) > LONGEST_ORDER:
            move.refuse("any.order_too_long", most=LONGEST_ORDER)
        self.order, self.place = order, 0
        move.play.turn += 1
        move.play.stack[0] = TakingTurns() if order else OpenPlay(opened=True)
        move.tell(self._told_order(move) if order else message("any.no_order"))

    def on_take_turns(self, move: Move, intent: Intent) -> None:
        order: list[int | Detail] = list(move.seats)
        if intent.name == "shuffle_order":
            move.random.shuffle(order)
        self._set_order(move, order)

    on_shuffle_order = on_take_turns

    def on_set_order(self, move: Move, intent: Intent) -> None:
        if lacks(move, intent, "text", "any.ask_order"):
            return
        players = {move.lexicon.key(move.name(player)): player for player in move.seats}
        order: list[int | Detail] = []
        for name in move.lexicon.in_order(intent.text(), move.names(move.seats)):
            if len(name) > LONGEST_NAME:
                move.refuse("table.name_too_long", most=LONGEST_NAME)
            key = move.lexicon.key(name)
            order.append(players[key] if key in players else move.detail(name))
        self._set_order(move, order or move.refuse("table.not_a_name"))

    def on_free_form(self, move: Move, _: Intent) -> None:
        self._set_order(move, [])

    def on_read_order(self, move: Move, _: Intent) -> None:
        move.tell(self._told_order(move) if self._waiting(move, 0) else message("any.no_order"))

    def on_whose_turn(self, move: Move, intent: Intent) -> None:
        if move.play.ended:
            (seats.whose_turn if intent.name == "whose_turn" else seats.who_is_next)(move, intent)
            return
        now = [self.called(move, each) for each in self._waiting(move, self.place)] or move.refuse(
            "any.no_order"
        )
        if intent.name == "whose_turn":
            move.say("any.turn_of", player=now[0])
        else:
            move.say("table.next_after", player=now[0], other=now[1 % len(now)])

    on_who_is_next = on_whose_turn

    def on_roll(self, move: Move, _: Intent) -> None:
        move.refuse("free.which")

    def on_more_tension(self, move: Move, intent: Intent) -> None:
        wanted = {"more_tension": self.tension + 1, "less_tension": self.tension - 1, "calm": 0}
        self.tension = min(max(0, wanted.get(intent.name, MOST_TENSION)), MOST_TENSION)
        move.say("any.tension", value=self.tension, most=MOST_TENSION)

    on_less_tension = on_calm = on_most_tension = on_more_tension

    on_check_in_minutes = staticmethod(preferences.check_in_minutes)
