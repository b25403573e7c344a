"""The sheets that the page and the story sheet show."""

from facilitator.engine.core.game import Sheet
from facilitator.engine.core.view import View
from facilitator.engine.messages import Atom, message
from facilitator.games.everyman.story import FIELDS, LEADS, ROLES, Conflict, Story, field_name, role_name


def sheets(view: View) -> list[Sheet]:
    story = view.game(Story)
    vote = [_vote(view, story.conflict)] if story.conflict else []
    leads = [_character(story, lead) for lead in LEADS[: story.roles_cast]]
    return [sheet for sheet in (*vote, _standing(story), *leads, _middle(story)) if sheet.rows]


def _character(story: Story, lead: str) -> Sheet:
    rows = (
        (field_name(field), message("everyman.values", values=story.values(lead, field))) for field in FIELDS
    )
    return Sheet(role_name(lead), tuple(rows))


def _vote(view: View, conflict: Conflict) -> Sheet:
    def backers(side: int) -> list[str]:
        return view.names([player for player in view.seats if conflict.votes.get(player) == side])

    rows: list[tuple[Atom, Atom]] = []
    for side, outcome in enumerate(conflict.outcomes, 1):
        key = "everyman.board.backed" if backers(side) else "everyman.board.unbacked"
        rows.append(
            (message("everyman.board.outcome", number=side), message(key, text=outcome, names=backers(side)))
        )
    if backers(0):
        rows.append((message("everyman.board.abstaining"), message("everyman.values", values=backers(0))))
    return Sheet(message("everyman.board.conflict"), tuple(rows), lasting=False)


def _standing(story: Story) -> Sheet:
    found: dict[str, list[Atom]] = {
        "stance": [message(f"everyman.board.{story.stance}")] if story.stance else [],
        "reached": [story.title(lead) for lead in story.goals_reached],
        "dead": [story.title(card) for card in story.dead],
    }
    rows = (
        (message(f"everyman.board.{label}"), message("everyman.values", values=values))
        for label, values in found.items()
        if values
    )
    return Sheet(message("everyman.board.standing"), tuple(rows), lasting=False)


def _middle(story: Story) -> Sheet:
    cards = [
        each for each in story.living if story.holder(each.card) is None and story.roles_cast == len(ROLES)
    ]
    rows = tuple((each.name, message("everyman.dice", dice=each.dice)) for each in cards)
    return Sheet(message("everyman.middle"), rows, lasting=False)
