"""The story sheet: an evening as Markdown, in headings and sentences that a screen reader can follow."""

import time
from itertools import groupby

from facilitator.engine.core.game import Game
from facilitator.engine.messages import Atom, message
from facilitator.engine.story import notes
from facilitator.session.presenter import Presenter
from facilitator.storage.story import as_text


def story_sheet(presenter: Presenter) -> tuple[str, str]:
    """The game's name, for the file, and the text."""
    view, play = presenter.view, presenter.view.play
    game, today = view.game(Game), time.localtime()

    def words(*said: Atom) -> str:
        return " ".join(as_text(presenter.text(each)) for each in said)

    key = "story.played" if play.ended else "story.unfinished"
    date = f"{today.tm_mday} {time.strftime('%B %Y', today)}"
    progress = view.own("progress", round=play.round)
    parts = [
        f"# {words(view.own('title'))}",
        words(message(key, names=view.names(view.seats), date=date, round=progress)),
    ]
    if cast := notes.cast_list(view):
        parts += [f"## {words(message('story.players'))}", "\n".join(f"- {words(each)}" for each in cast)]
    for sheet in (sheet for sheet in game.sheets(view) if sheet.lasting):
        rows = (f"- {words(label)}: {words(text)}" for label, text in sheet.rows)
        parts += [f"## {words(sheet.title)}", "\n".join(rows)]
    if play.chronicle:
        parts.append(f"## {words(message('story.events'))}")
    for number, happenings in groupby(play.chronicle, lambda each: each.round):
        when = view.own("progress", round=number) if number else message("story.before")
        parts.append(words(message("story.entry", round=when, what=""), *(each.what for each in happenings)))
    return game.launch_name, "\n\n".join(parts) + "\n"
