"""Each turn draws a card and reads it, until the end card comes or the deck runs out."""

from msgspec import field

from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.game import Game, Sheet
from facilitator.engine.core.move import MOST_TURNING_POINTS, Move
from facilitator.engine.core.state import Die
from facilitator.engine.core.view import View
from facilitator.engine.history import details
from facilitator.engine.history.codec import decode_play
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message, Value, message
from facilitator.engine.safety import limits
from facilitator.engine.safety.after import close_the_fiction
from facilitator.engine.safety.check_ins import between_rounds
from facilitator.engine.sounds import Colour
from facilitator.engine.story import notes, tips
from facilitator.engine.story.decks import Deck
from facilitator.engine.story.dice import Throw
from facilitator.games.deck.dealing import Place, checksum, is_within_limits, suits
from facilitator.problem import Problem


def deck_of(view: View) -> Deck:
    """An empty one if both its file and the save's copy have gone."""
    game, shelf = view.game(DeckGame), view.services.shelf
    return (shelf and shelf.edition(game.file, game.edition)) or Deck()


class Opening(Frame, tag="deck.opening"):
    """Tells the rules, and then asks the deck's own questions."""

    asked: int = 0
    text: Detail = Detail()

    def open(self, move: Move) -> None:
        if (rules := deck_of(move).rules) and is_within_limits(move, rules):
            move.say("deck.text", text=rules)

    def proceed(self, move: Move) -> None:
        questions = deck_of(move).questions
        while not self.text and self.asked < len(questions):
            question, self.asked = questions[self.asked], self.asked + 1
            self.text = move.detail(question.text) if suits(move, question) else Detail()
        if not self.text:
            move.close(self)

    def question(self, view: View) -> Question:
        return Question("text", message("deck.question", text=self.text), intents("skip"))

    def suggestion(self) -> Detail:
        return self.text

    def suggest(self, move: Move) -> None:
        move.state.offered += (checksum(deck_of(move).questions[self.asked - 1].text),)
        self.text = Detail()

    def on_dictation(self, move: Move, intent: Intent) -> None:
        move.game(DeckGame).answers.append((self.text, move.dictated(intent)))
        move.say("notes.made", text=move.dictated(intent))
        self.text = Detail()

    def on_skip(self, move: Move, _: Intent) -> None:
        self.text = Detail()


class CardTurn(Frame, tag="deck.turn"):
    card: Detail = Detail()
    result: Detail = Detail()  # from the die's table
    checksums: list[int] = []  # of both, which outlast their words
    passes: int = 0

    def discard(self, move: Move) -> None:
        """For good: undo does not draw it again. So the save's list of these is no list of X cards."""
        move.state.offered += tuple(self.checksums[:1])
        self.card, self.result, self.checksums, self.passes = Detail(), Detail(), [], 0

    def suggest(self, move: Move) -> None:
        if self.result:
            move.state.offered += tuple(self.checksums[1:])
            details.erase(move, {self.result})
        self.discard(move)

    def suggestion(self) -> Detail:
        return self.card

    def proceed(self, move: Move) -> None:
        if not move.play.to_speak:
            if move.play.round:
                between_rounds(move)
            move.begin_round(move.present)
        if not self.card and move.top is self:
            self.discard(move)
            self._draw(move)

    def _draw(self, move: Move) -> None:
        limits.read_private(move)
        game, deck = move.game(DeckGame), deck_of(move)
        if not (card := game.place.draw(move, deck)):
            move.close(self, EndCard())
            if deck.end and suits(move, deck.end):
                between_rounds(move, final=True)
            return
        if game.acts_begun <= game.place.act:
            game.acts_begun, act = game.place.act + 1, deck.acts[game.place.act]
            told = (text for text in (act.name, act.intro) if text and is_within_limits(move, text))
            move.tell(*(message("deck.text", text=text) for text in told))
        elif move.play.round > 1 and move.play.to_speak == move.present:
            tips.teach_next(move)
        move.teach("deck.how_with_die" if deck.die else "deck.how")
        self.card, self.checksums = move.detail(card.text), [checksum(card.text)]
        move.emit("card", player=move.name(move.play.to_speak[0]), text=card.text)

    def question(self, view: View) -> Question:
        player = notes.called(view, view.play.to_speak[0]) if view.play.to_speak else ""
        options = intents("done", "pass_card", "another_card", *["roll"] * bool(deck_of(view).die))
        prompt = message("deck.card", player=player, text=self.card)
        return Question("play", prompt, options, wordings=("card",))

    def on_done(self, move: Move, _: Intent) -> None:
        game = move.game(DeckGame)
        move.log(
            message("deck.answered", player=move.name(move.play.to_speak[0]), text=self.card), lasting=True
        )
        game.place.played += 1
        game.answered += 1
        game.in_story = [*game.in_story, self.card][-MOST_TURNING_POINTS:]
        move.end_turn()
        move.close(self, CardTurn())

    def on_pass_card(self, move: Move, _: Intent) -> None:
        self.passes += 1
        move.end_turn()
        if self.passes >= len(move.present):
            move.say("deck.all_passed")
            self.discard(move)

    on_skip = on_pass_card

    def on_another_card(self, move: Move, _: Intent) -> None:
        self.discard(move)

    on_idea = on_another_card

    def on_roll(self, move: Move, _: Intent) -> None:
        count, sides, _bonus = deck_of(move).die or move.refuse("deck.no_die")
        move.ask(TableThrow(dice=[Die(move.play.to_speak[0], sides)] * count))


class TableThrow(Throw, tag="deck.throw"):
    def landed(self, move: Move, dice: list[Die]) -> None:
        deck, turn = deck_of(move), move.play.stack[-1]
        total = sum(die.result for die in dice) + (deck.die[2] if deck.die else 0)
        result = deck.results.get(total)
        if not (result and suits(move, result) and isinstance(turn, CardTurn)):
            move.tell(message("deck.set_aside" if result else "deck.total", total=total), result=True)
            return
        turn.result = move.transient.last_idea = move.detail(result.text)
        turn.checksums = [*turn.checksums[:1], checksum(result.text)]
        move.tell(message("deck.result", total=total, text=turn.result), result=True)


class EndCard(Frame, tag="deck.end"):
    """Everybody answers it."""

    card: Detail = Detail()

    def open(self, move: Move) -> None:
        deck = deck_of(move)
        if deck.end and suits(move, deck.end):
            self.card = move.detail(deck.end.text)
            move.begin_round(move.clockwise_from(next(iter(move.play.to_speak), -1)))
            move.sound("arrival")
            move.say("deck.last_card")
            move.emit("card", player=None, text=deck.end.text)
            move.log(message("deck.ended_with", text=self.card), lasting=True)
        else:
            move.say("deck.out_of_cards" if deck.acts else "deck.gone")

    def proceed(self, move: Move) -> None:
        if not (self.card and move.play.to_speak):
            close_the_fiction(move)

    def suggestion(self) -> Detail:
        return self.card

    def suggest(self, move: Move) -> None:
        move.state.offered += (checksum(end.text),) if (end := deck_of(move).end) else ()
        self.card = Detail()

    def question(self, view: View) -> Question:
        waiting = view.play.to_speak
        key = "deck.card" if len(waiting) >= len(view.present) else "deck.and_you"
        prompt = message(key, player=notes.called(view, waiting[0]) if waiting else "", text=self.card)
        return Question("play", prompt, intents("done", "skip"))

    def on_done(self, move: Move, _: Intent) -> None:
        move.end_turn()

    on_skip = on_pass_card = on_done


class DeckGame(Game, tag="deck"):
    name = "deck"
    turn = CardTurn

    file: str  # its name, without the ending
    edition: str = ""
    texts: dict[str, str] = {}  # those of its messages that the file words
    place: Place = field(default_factory=Place)
    acts_begun: int = 0
    answered: int = 0
    in_story: list[Detail] = []  # the latest of those cards, which are no longer mere suggestions
    answers: list[tuple[Detail, Detail]] = []  # to the questions of set-up, each after its question

    @property
    def launch_name(self) -> str:
        return self.file

    def own(self, key: str, /, **values: Value) -> Message:
        title = self.texts.get("title") or " ".join(word.capitalize() for word in self.file.split())
        text = self.texts.get(key, "")
        return super().own(f"own_{key}" if text and key != "title" else key, title=title, text=text, **values)

    def pitch(self, view: View) -> Message:
        try:
            about = view.services.shelf.open(self.file).about if view.services.shelf else ""
        except Problem:  # The mistake is told to whoever chooses the game.
            about = ""
        return message("deck.own_pitch", title=self.own("title"), text=about) if about else self.own("pitch")

    def load(self, move: Move) -> None:
        assert move.services.shelf
        try:
            deck = move.services.shelf.open(self.file)
        except Problem as problem:
            move.refuse(problem.key, **problem.values)
        texts = {"title": deck.title, "welcome": deck.credits, "warning": deck.warning, "rules": deck.rules}
        self.edition, self.texts = deck.edition, {key: text for key, text in texts.items() if text}

    def set_up(self, move: Move) -> list[Frame]:
        return [Opening(), CardTurn()]

    def status(self, view: View) -> list[Message]:
        return [message("deck.status", round=view.play.round, count=self.answered)]

    def details(self) -> list[tuple[str, Detail]]:
        answers = [("answers", each) for pair in self.answers for each in pair]
        return [*answers, *(("answered_cards", card) for card in self.in_story)]

    def premise(self, view: View) -> list[Message]:
        return [message("deck.answer", question=question, text=text) for question, text in self.answers]

    def setting(self) -> tuple[Detail, ...]:
        return tuple(answer for _, answer in self.answers)

    def bed(self, view: View) -> str:
        return deck_of(view).bed

    def suspense(self, view: View) -> tuple[float, Colour]:
        return 0.15 + 0.85 * self.place.progress(deck_of(view)), "plain"

    def sheets(self, view: View) -> list[Sheet]:
        answers = Sheet(message("deck.set_up_title"), tuple(self.answers))
        card = Sheet(message("deck.card_title"), tuple(_in_hand(view)), lasting=False)
        return [sheet for sheet in (card, answers) if sheet.rows]

    def restored(self, move: Move) -> None:
        self.answers = [pair for pair in self.answers if all(pair)]
        move.play.chronicle = [each for each in move.play.chronicle if Detail() not in each.what.atoms()]
        for turn in (frame for frame in move.play.stack if isinstance(frame, CardTurn)):
            if not is_within_limits(move, move.text(turn.card)):
                turn.discard(move)

    def erased(self, move: Move, labels: set[str]) -> None:
        """Undo could go back to before an erased card was drawn."""
        for play in (move.play, *(decode_play(past.play) for past in move.state.history)):
            for turn in (frame for frame in play.stack if isinstance(frame, CardTurn)):
                texts = zip(turn.checksums, (turn.card, turn.result), strict=False)
                move.state.offered += tuple(each for each, text in texts if not move.text(text))

    def on_read_card(self, move: Move, _: Intent) -> None:
        move.tell(
            *(message("deck.text", text=text) for _, text in _in_hand(move) or move.refuse("deck.no_card"))
        )


def _in_hand(view: View) -> list[tuple[Message, Detail]]:
    """Nothing while play is held, as it may be what was X-carded."""
    frame = next((each for each in view.play.stack if isinstance(each, CardTurn | EndCard)), None)
    if not frame or view.state.is_stopped:
        return []
    texts = {"deck.card_label": frame.card, "deck.result_label": getattr(frame, "result", Detail())}
    return [(message(label), text) for label, text in texts.items() if text]
