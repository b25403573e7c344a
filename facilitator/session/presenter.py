"""Puts the engine's effects into words. Pure."""

from functools import partial

from facilitator.engine.core.frames import AtSeat
from facilitator.engine.core.move import Move
from facilitator.engine.core.services import Services
from facilitator.engine.intents import PRIVATE, Intent
from facilitator.engine.messages import Atom, Message, Spoken, message
from facilitator.engine.step import Outcome
from facilitator.language.language import Language
from facilitator.session.reply import Asking, Board, Reply, Seat, Sheet, Speech, Throw
from facilitator.storage.story import markdown

FRONT_END_REQUESTS = ("mute", "unmute", "open_to_phones")


class Presenter:
    def __init__(self, language: Language, services: Services, outcome: Outcome) -> None:
        self._language, self._outcome = language, outcome
        self._move = Move(services, outcome.state)
        self._phrase = partial(language.phrasebook.phrase, listening=outcome.listening)

    def reply(self) -> Reply:
        outcome, heard = self._outcome, self._outcome.heard
        if heard and heard.name in PRIVATE:
            heard = Intent(heard.name)
        script = tuple(self._speech(part) if isinstance(part, Spoken) else part for part in outcome.script)
        requests = tuple(request for request in outcome.requests if request in FRONT_END_REQUESTS)
        return Reply(
            heard,
            script,
            outcome.events,
            self._asking(),
            self._board(),
            outcome.state.transient.over,
            requests,
        )

    def speech(self) -> list[str]:
        return [self._speech(part).text for part in self._outcome.script if isinstance(part, Spoken)]

    def story(self) -> str:
        board, play = self._board(), self._outcome.state.play
        sections = [(self._text(message("story.players")), [seat.player for seat in board.seats])]
        sections += [
            (sheet.title, [f"{label}: {text}" for label, text in sheet.rows]) for sheet in board.sheets
        ]
        sections += [(self._text(message("story.events")), [self._text(entry) for entry in play.chronicle])]
        return markdown(board.title, sections)

    def _speech(self, spoken: Spoken) -> Speech:
        return Speech(self._language.writer.render(spoken, self._phrase), spoken.result)

    def _text(self, value: Atom) -> str:
        return self._speech(
            Spoken(value if isinstance(value, Message) else message("narration", text=value))
        ).text

    def _phrases(self, intents: tuple[Intent, ...]) -> tuple[str, ...]:
        return tuple(map(self._phrase, intents))

    def _asking(self) -> Asking:
        question, transient = self._outcome.question, self._outcome.state.transient
        options = (
            tuple(map(str, question.numbers))
            if question.kind == "number"
            else self._phrases(question.options)
        )
        exits, endings = self._phrases(question.exits), self._phrases(question.endings)
        prompt = self._text(question.prompt)
        return Asking(
            transient.question_id, question.kind, prompt, options, exits, endings, bool(transient.held)
        )

    def _board(self) -> Board:
        move, play = self._move, self._move.play
        seats = []
        for player in play.seats:
            place = play.game.at_seat(move, player) if play.game else AtSeat()
            notes = tuple(map(self._text, place.notes))
            seats.append(
                Seat(move.name(player), play.to_speak[:1] == [player], self._text(place.card), notes)
            )
        if not play.game:
            return Board(seats=tuple(seats))
        return Board(
            self._text(move.own("title")),
            self._text(move.own("progress", round=play.round)) if play.round else "",
            tuple(seats),
            tuple(Throw(move.name(die.player), die.sides, die.result) for die in play.dice),
            tuple(
                Sheet(self._text(page.title), tuple((self._text(a), self._text(b)) for a, b in page.rows))
                for page in play.game.pages(move)
            ),
        )
