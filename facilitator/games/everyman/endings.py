"""The three ways to end: one goal against the other, both together, or nobody left."""

from facilitator.engine.core.frames import Frame, Question
from facilitator.engine.core.move import Move
from facilitator.engine.core.view import View
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Message, message
from facilitator.engine.safety.after import close_the_fiction
from facilitator.games.everyman.story import LEADS, STANCES, Story


def _goal_is_hidden(story: Story, lead: str) -> bool:
    return bool(story.hidden(lead, "goal")) and not story.written(lead, "goal")


def _alive(story: Story) -> list[str]:
    return [*(lead for lead in LEADS if lead not in story.dead), *(each.card for each in story.living)]


def on_offer(view: View) -> tuple[Intent, ...]:
    story = view.game(Story)
    leads = [lead for lead in LEADS if lead not in story.goals_reached and not _goal_is_hidden(story, lead)]
    return (
        *(Intent.of("goal_reached", lead=lead) for lead in leads),
        *(Intent.of("died", character=card) for card in _alive(story)),
        Intent("all_dead"),
        *(Intent.of("stance", stance=stance) for stance in STANCES if stance != story.stance),
    )


def _announce(move: Move, happening: Message) -> None:
    move.tell(happening)
    move.log(happening, lasting=True)


def _end_if_over(move: Move) -> None:
    story = move.game(Story)
    if not _alive(story):
        ending = "dead"
    elif story.goals_reached and story.stance is None:
        move.ask(AskStance())
        return
    elif story.stance and len(story.goals_reached) >= (
        1 if story.stance == "confrontational" else len(LEADS)
    ):
        ending = story.stance
    else:
        return
    winner = story.title(story.goals_reached[0]) if story.goals_reached else ""
    _announce(move, message(f"everyman.end_{ending}", card=winner))
    move.emit("ending", ending=ending)
    close_the_fiction(move)


def goal_reached(move: Move, intent: Intent) -> None:
    story, lead = move.game(Story), intent.text("lead")
    if _goal_is_hidden(story, lead):
        move.refuse("everyman.goal_hidden")
    if lead in story.goals_reached:
        move.refuse("everyman.goal_already", card=story.title(lead))
    story.goals_reached.append(lead)
    _announce(move, message("everyman.goal_reached", card=story.title(lead)))
    _end_if_over(move)


def died(move: Move, intent: Intent) -> None:
    story, card = move.game(Story), intent.text("character")
    if card in story.dead:
        move.refuse("everyman.already_dead", card=story.title(card))
    holder = story.holder(card)
    story.dead.append(card)
    _announce(move, message("everyman.died", card=story.title(card)))
    move.emit("died", card=card)
    story.deal(move)
    if holder is not None and _alive(story):
        move.tell(story.part_of(move, holder))
    _end_if_over(move)


def all_dead(move: Move, _: Intent) -> None:
    story = move.game(Story)
    story.dead += _alive(story)
    story.deal(move)
    _end_if_over(move)


def declare_stance(move: Move, intent: Intent) -> None:
    stance = move.game(Story).stance = next(each for each in STANCES if each == intent.text("stance"))
    move.say(f"everyman.{stance}")
    _end_if_over(move)


class AskStance(Frame, tag="everyman.stance"):
    def question(self, view: View) -> Question:
        options = tuple(Intent.of("stance", stance=stance) for stance in STANCES)
        return Question("choice", message("everyman.ask_stance"), options, wordings=("stance",))

    def on_stance(self, move: Move, intent: Intent) -> None:
        move.close(self)
        declare_stance(move, intent)
