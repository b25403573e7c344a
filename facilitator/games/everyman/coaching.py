"""Teaching the game while it is played: one tip at a time, when it has become useful."""

from facilitator.engine.core.move import Move
from facilitator.engine.messages import Message, message
from facilitator.engine.story import tips
from facilitator.games.everyman.story import LEADS, Story

# How many circuits may go by without each, before the table is reminded of it.
CIRCUITS_WITHOUT = {"goals": 3, "conflict": 3, "scene": 4, "endings": 6}


def used(move: Move, tool: str) -> None:
    """A table that has found a tool by itself needs no tip about it."""
    move.game(Story).last_used[tool] = move.play.round
    move.state.taught = tuple(dict.fromkeys([*move.state.taught, f"everyman.tip.{tool}"]))


def goals(story: Story) -> list[Message]:
    return [
        message("everyman.goal_of", card=story.title(lead), goals=story.values(lead, "goal"))
        for lead in LEADS
        if lead not in (*story.goals_reached, *story.dead)
    ]


def coach(move: Move) -> None:
    """Call it as a turn ends, where the reply is short."""
    if move.play.to_speak and not _teach(move):
        _remind(move)


def _teach(move: Move) -> bool:
    story, circuit = move.game(Story), move.play.round
    in_the_middle = any(story.holder(each.card) is None for each in story.living)
    useful = {
        "everyman.tip.conflict": True,
        "everyman.tip.scene": True,
        "everyman.middle_cards": in_the_middle,
        "everyman.tip.banked": any(each.dice for each in story.living),
        "everyman.tip.endings": circuit > 1,
        "everyman.extras_hint": len(move.seats) > len(story.holders),
    }
    # Every other turn at most, so that the story has room.
    if move.play.turn - story.last_used.get("tip", -2) < 2:
        return False
    if taught := any(move.teach(key) for key, now in useful.items() if now) or tips.teach_next(move):
        story.last_used["tip"] = move.play.turn
    return taught


def _remind(move: Move) -> None:
    story, circuit = move.game(Story), move.play.round
    due = (tool for tool, gap in CIRCUITS_WITHOUT.items() if circuit - story.last_used.get(tool, 0) >= gap)
    if tool := next(due, None):
        story.last_used[tool] = circuit
        move.tell(*(goals(story) if tool == "goals" else [message(f"everyman.nudge.{tool}")]))
