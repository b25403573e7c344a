"""Building a sheet round the table, a detail each."""

from facilitator.engine.core.asides import lacks_choice
from facilitator.engine.core.frames import Frame, Question, intents
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message, message
from facilitator.engine.story import ideas
from facilitator.games.everyman.story import FIELDS, PROTAGONIST, WILD_CARD, Story, field_name, role_name


def deck_for(lead: str, field: str) -> str:
    return f"everyman.wild_{field}" if lead == WILD_CARD else f"everyman.{field}"


def lacks_field(move: Move, intent: Intent, prompt: str) -> bool:
    return lacks_choice(move, intent, "field", message(prompt), dict.fromkeys(FIELDS, ""))


def portrait(story: Story, lead: str) -> Message:
    fields = {field: story.values(lead, field) for field in FIELDS}
    return message("everyman.portrait", role=role_name(lead), **fields)


class BuildSheet(Frame, tag="everyman.sheet"):
    lead: str
    field: str = ""  # the one that this player asked for
    idea: Detail = Detail()
    surprise: bool = False  # it is to be filled from the decks, with no question
    in_a_hurry: bool = False  # a returning table's "surprise us" goes for both sheets

    def suggestion(self) -> Detail:
        return self.idea

    def suggest(self, move: Move) -> None:
        self.idea = ideas.draw(move, deck_for(self.lead, self.open_field(move) or FIELDS[0]))

    def open(self, move: Move) -> None:
        move.play.to_speak = []
        if self.surprise:
            self.fill(move)
            move.close(self)
        else:
            move.say("everyman.build_again" if self.in_a_hurry else f"everyman.build_{self.lead}")

    def proceed(self, move: Move) -> None:
        if not move.play.to_speak:
            first = move.game(Story).holder(self.lead)
            move.play.to_speak = move.clockwise_from(move.seats[0] if first is None else first)

    def open_field(self, view: View) -> str:
        return self.field or next(iter(view.game(Story).blank_fields(self.lead)), "")

    def may_hide(self, view: View) -> bool:
        return self.lead == WILD_CARD and view.play.to_speak[0] not in view.game(Story).made_mystery

    def question(self, view: View) -> Question:
        player, field = view.name(view.play.to_speak[0]), self.open_field(view)
        if not field:
            key = "everyman.sheet_complete_wild" if self.may_hide(view) else "everyman.sheet_complete"
            more = (Intent.of("field", field=each) for each in FIELDS)
            options = (Intent("thats_all"), *more, *intents(*["mystery"] * self.may_hide(view), "skip"))
            return Question("choice", message(key, player=player), options, wordings=("more",))
        ways = ("idea", *["mystery"] * self.may_hide(view), "skip", "surprise")
        if self.idea:
            prompt = message("everyman.sheet_idea", idea=self.idea)
            return Question("text", prompt, intents("use_idea", *ways), wordings=("sheet", field, "idea"))
        if not view.game(Story).characters() and self.lead == PROTAGONIST:
            ways = (*ways, "surprise_all")
        asked = message(f"everyman.ask.{field}", lead=role_name(self.lead))
        prompt = message("everyman.ask_field", player=player, question=asked)
        return Question("text", prompt, intents(*ways), wordings=("sheet", field))

    def fill(self, move: Move) -> None:
        """Takes each blank field from its deck."""
        story, start = move.game(Story), len(move.script)
        for field in story.blank_fields(self.lead):
            story.write(move, self.lead, field, ideas.draw_or_refuse(move, deck_for(self.lead, field)))
        del move.script[start:]  # One portrait is quicker to hear than seven read-backs.
        move.tell(portrait(story, self.lead))

    def on_surprise(self, move: Move, intent: Intent) -> None:
        if self.in_a_hurry and not move.game(Story).characters():
            self.on_surprise_all(move, intent)
            return
        self.fill(move)
        self.field, self.idea = "", Detail()

    def on_surprise_all(self, move: Move, _: Intent) -> None:
        self.fill(move)
        move.play.to_speak = []
        move.close(self)
        for frame in move.play.stack:
            if isinstance(frame, BuildSheet):
                frame.surprise = True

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
        if not self.idea:
            move.refuse("everyman.no_idea_yet")
        if idea := ideas.accept(move, self):
            self.on_dictation(move, Intent.of("dictation", text=move.text(idea)))

    def on_mystery(self, move: Move, intent: Intent) -> None:
        story, player = move.game(Story), move.play.to_speak[0]
        if self.lead != WILD_CARD:
            move.refuse("everyman.only_wild_mysteries")
        if not self.may_hide(move):
            move.refuse("everyman.one_mystery", player=move.name(player))
        if not self.open_field(move) and lacks_field(move, intent, "everyman.mystery_where"):
            return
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
