"""Puts the engine's effects into words. Pure."""

from functools import partial

from facilitator.engine.commands import command_for
from facilitator.engine.core.frames import as_frames, yes_no
from facilitator.engine.core.game import AtSeat, Sheet, game_of
from facilitator.engine.core.services import Services
from facilitator.engine.core.view import View
from facilitator.engine.history.details import noted
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Atom, Message, Spoken, message
from facilitator.engine.outcome import Outcome, doubt_prompt
from facilitator.engine.story import dice
from facilitator.language.language import Language
from facilitator.session.reply import Asking, Board, Microphone, Reply, Roll, Seat, SheetText, Speech

FRONT_END_REQUESTS = ("mute", "unmute", "open_to_phones")
MOST_NOTES_SHOWN = 8


class Presenter:
    def __init__(self, language: Language, services: Services, outcome: Outcome, muted: bool = False) -> None:
        self._language, self._outcome, self._muted = language, outcome, muted
        self.view = View(services, outcome.state)
        self._phrase = partial(language.phrasebook.phrase, listening=outcome.listening)

    def reply(self, saved: bool = True, board: Board | None = None) -> Reply:
        """Unless the step was `saved`, it makes no promise that rests on the disk."""
        outcome, heard = self._outcome, self._outcome.heard
        script = [self._speech(part, saved) if isinstance(part, Spoken) else part for part in outcome.script]
        reported_as = heard and command_for(self.view, heard.name).reported_as
        heard = Intent(reported_as) if reported_as else heard
        return Reply(
            heard,
            tuple(script),
            outcome.events,
            self._asking(),
            board or self._board(),
            outcome.state.transient.over,
            tuple(request for request in outcome.requests if request in FRONT_END_REQUESTS),
            self._understood(heard),
            self._microphone(),
        )

    def speech(self) -> list[str]:
        return [self._speech(part).text for part in self._outcome.script if isinstance(part, Spoken)]

    def text(self, value: Atom) -> str:
        return self._speech(
            Spoken(value if isinstance(value, Message) else message("narration", text=value))
        ).text

    def sheet(self, sheet: Sheet) -> SheetText:
        return SheetText(self.text(sheet.title), tuple((self.text(a), self.text(b)) for a, b in sheet.rows))

    def _speech(self, spoken: Spoken, saved: bool = True) -> Speech:
        if spoken.if_unsaved and not saved:
            spoken = Spoken(spoken.if_unsaved)
        text = self._language.writer.render(spoken, self._phrase, self._outcome.state.details)
        return Speech(text, spoken.result, asks=spoken.message == self._outcome.question.prompt)

    def _understood(self, heard: Intent | None) -> str:
        if heard is None or heard.name == "unsure":
            return ""
        # Free text is read back in the reply if it is kept, and must not outlive an erasure here.
        return "" if heard.has("text") else self._phrase(heard)

    def _microphone(self) -> Microphone:
        if not self.view.services.has_microphone:
            return "none"
        asleep = any(frame.deaf for frame in as_frames(self.view.transient.held))
        return "closed" if self._muted else "asleep" if asleep else "open"

    def _asking(self) -> Asking:
        transient = self.view.transient
        doubt = self.text(doubt_prompt(transient)) if transient.doubt else ""
        question = yes_no(doubt_prompt(transient)) if transient.confirming else self._outcome.question
        if question.kind == "number":
            options = tuple(map(str, question.numbers))
        else:
            options = tuple(map(self._phrase, question.options))
        labels = {
            option: self.text(question.labels[intent])
            for option, intent in zip(options, question.options, strict=True)
            if intent in question.labels
        }
        top = as_frames([self.view.top])[0]
        is_safety = top.stops_play or top.about_safety
        return Asking(
            transient.question_id,
            question.kind,
            self.text(question.prompt),
            options,
            tuple(map(self._phrase, question.exits)),
            tuple(map(self._phrase, question.endings)),
            held=bool(transient.held) or is_safety or transient.confirming,
            is_safety=is_safety,
            takes_words=question.kind == "text" or question.takes_words,
            labels=labels,
            doubt="" if transient.confirming else doubt,
        )

    def _board(self) -> Board:
        view, play, game = self.view, self.view.play, game_of(self.view)
        seats = tuple(map(self._seat, play.seats))
        if not game:
            return Board(seats=seats)
        return Board(
            self.text(view.own("title")),
            self.text(view.own("progress", round=play.round)) if play.round else "",
            seats,
            tuple(Roll(*die) for die in dice.on_table(view)),
            tuple(map(self.sheet, (*game.sheets(view), *self._notes()))),
        )

    def _seat(self, player: int) -> Seat:
        view, play, game = self.view, self.view.play, game_of(self.view)
        at_seat = game.at_seat(view, player) if game else AtSeat()
        character = play.characters.get(player)
        notes = (
            *[message("notes.character", character=character or "")] * bool(character),
            *[message("table.is_away")] * (player in play.away),
            *at_seat.notes,
        )
        asked = self._outcome.question.player
        has_turn = play.to_speak[:1] == [player] if asked is None else asked == player
        card = self.text(at_seat.card)
        return Seat(view.name(player), has_turn, card, tuple(map(self.text, notes)), player)

    def _notes(self) -> list[Sheet]:
        view, play = self.view, self.view.play
        rows: list[tuple[Atom, Atom]] = [(message("notes.scene_label"), play.scene)] if play.scene else []
        rows += [
            (view.own("progress", round=each.round) if each.round else message("story.before"), each.what)
            for each in play.chronicle[-MOST_NOTES_SHOWN:]
            if play.scene not in noted(each)
        ]
        return [Sheet(message("notes.title"), tuple(rows))] if rows else []
