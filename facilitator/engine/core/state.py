"""All that the facilitator knows, sorted by how long it lasts."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct, field

from facilitator.engine.core.frames import Frame, Game
from facilitator.engine.intents import Intent
from facilitator.engine.messages import Detail, Message, Spoken
from facilitator.engine.settings import Settings
from facilitator.engine.sounds import Rating

Tone = Literal["gentle", "funny", "horror"]


class Die(Struct, frozen=True, array_like=True):
    player: int
    sides: Annotated[int, Meta(ge=2)]
    result: int = 0  # 0 until it is thrown


class Play(Struct, omit_defaults=True):
    """What undo takes back. A player is an index into `names`, so a name can change in one place."""

    game: Game | None = None
    stack: list[Frame] = []
    names: list[str] = []
    seats: list[int] = []  # clockwise
    to_speak: list[int] = []  # in this go round the table; the first has the turn
    real_dice: list[int] = []
    round: int = 0
    turn: int = 0  # counts every turn of the evening, for rewinding
    ended: bool = False  # the fiction is closed
    dice: list[Die] = []  # the last throw
    this_round: list[Message] = []
    last_round: list[Message] = []
    chronicle: list[Message] = []  # for the story sheet


class Limit(Struct, frozen=True, order=True):
    kind: Literal["line", "veil"]
    text: str


class Agreement(Struct, frozen=True):
    """What the table agreed about content. Saved, but out of undo's reach."""

    tone: Tone = "gentle"
    rating: Rating = "pg"
    limits: tuple[Limit, ...] = ()  # kept sorted: their order would hint at who gave which
    safeword: str = ""


class KnownTable(Struct, frozen=True):
    """A group that has finished a game here. Its limits are here only if it asked."""

    players: tuple[str, ...]
    agreement: Agreement


class Snapshot(Struct, frozen=True):
    """Play as it was before an action."""

    play: Raw
    action: Intent  # with any dictated text blanked
    player: str
    round: int
    turn: int
    seats: tuple[int, ...]


class Transient(Struct):
    """What is never saved. Every trace of a safety call lives here."""

    held: list[Frame] = []  # questions over the game's own; their fields are immutable
    question_id: int = 0
    last_said: tuple[Spoken, ...] = ()
    uses: dict[str, int] = {}  # of each line since the last miss
    doubt: Intent | None = None  # "did you say...?"
    last_limit: Limit | None = None  # just dictated, and so open to correction
    just_read_back: bool = False  # a bare "no" or "I said" corrects it; later on, those are story
    last_idea: Detail = Detail()
    unread_limits: bool = False  # given in private, and not yet read to the table
    rewinds: int = 0  # in a row
    frame_by_frame: bool = False
    softened_until: int = -1  # a round
    rounds_unchecked: int = 0
    last_break_s: float = 0
    over: bool = False


class State(Struct):
    seed: int
    play: Play = field(default_factory=Play)
    agreement: Agreement = Agreement()
    history: tuple[Snapshot, ...] = ()
    draws: int = 0  # outside undo: a table that knows the next roll has no suspense
    offered: tuple[int, ...] = ()  # checksums of ideas, so that an erased one never returns
    die: int = 0  # named at launch, before a game was chosen
    transient: Transient = field(default_factory=Transient)
    settings: Settings = Settings()
    known_tables: tuple[KnownTable, ...] = ()
