"""Building a sheet round the table, a detail each."""

from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.move import Move
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, message
from facilitator.engine.story import ideas
from facilitator.games.everyman.story import FIELDS, WILD_CARD, Story, field_name, role_name


def deck_for(lead: str, field: str) -> str:
    return f"everyman.wild_{field}" if lead == WILD_CARD else f"everyman.{field}"


class BuildSheet(Frame):
    lead: str
    field: str = ""  # the one that this player asked for
    idea: Detail = Detail()

    def suggestion(self) -> Detail:
        return self.idea

    def open(self, move: Move) -> None:
        move.say(f"everyman.build_{self.lead}")
        move.play.to_speak = []

    def proceed(self, move: Move) -> None:
        if not move.play.to_speak:
            first = move.game(Story).holder(self.lead)
            move.play.to_speak = move.clockwise_from(move.seats[0] if first is None else first)

    def open_field(self, move: Move) -> str:
        return self.field or next(iter(move.game(Story).blank_fields(self.lead)), "")

    def may_hide(self, move: Move) -> bool:
        return self.lead == WILD_CARD and move.play.to_speak[0] not in move.game(Story).made_mystery

    def question(self, move: Move) -> Question:
        player, field = move.name(move.play.to_speak[0]), self.open_field(move)
        if not field:
            options = (
                Intent("thats_all"),
                *(Intent.of("field", field=each) for each in FIELDS),
                Intent("skip"),
            )
            return Question(
                "choice", message("everyman.sheet_complete", player=player), options, wordings=("more",)
            )
        ways = ("idea", *(("mystery",) if self.may_hide(move) else ()), "skip")
        if self.idea:
            return Question(
                "text", message("everyman.sheet_idea", idea=self.idea), intents("use_idea", *ways)
            )
        asked = message(f"everyman.ask.{field}", lead=role_name(self.lead))
        return Question("text", message("everyman.ask_field", player=player, question=asked), intents(*ways))

    def needed_field(self, move: Move, intent: Intent) -> str:
        return intent.text("field") or self.open_field(move) or move.refuse("everyman.name_a_field")

    def on_field(self, move: Move, intent: Intent) -> None:
        self.field, self.idea, move.ask_again = intent.text("field"), Detail(), True

    def on_dictation(self, move: Move, intent: Intent) -> None:
        move.game(Story).write(move, self.lead, self.needed_field(move, intent), move.dictated(intent))
        self.on_skip(move, intent)

    on_detail = on_dictation

    def on_idea(self, move: Move, intent: Intent) -> None:
        self.idea = ideas.draw_or_refuse(move, deck_for(self.lead, self.needed_field(move, intent)))

    def on_use_idea(self, move: Move, _: Intent) -> None:
        self.on_dictation(
            move, Intent.of("dictation", text=(self.idea or move.refuse("everyman.no_idea_yet")).text)
        )

    def on_mystery(self, move: Move, intent: Intent) -> None:
        story, player = move.game(Story), move.play.to_speak[0]
        if self.lead != WILD_CARD:
            move.refuse("everyman.only_wild_mysteries")
        if not self.may_hide(move):
            move.refuse("everyman.one_mystery", player=move.name(player))
        story.mysteries.append(self.needed_field(move, intent))
        story.made_mystery.append(player)
        move.say("everyman.mystery_added", field=field_name(story.mysteries[-1]))
        self.on_skip(move, intent)

    def on_skip(self, move: Move, _: Intent) -> None:
        self.field, self.idea = "", Detail()
        move.end_turn()

    def on_thats_all(self, move: Move, _: Intent) -> None:
        if blank := move.game(Story).blank_fields(self.lead):
            move.refuse("everyman.still_blank", fields=[field_name(field) for field in blank])
        move.play.to_speak = []
        move.close(self)
