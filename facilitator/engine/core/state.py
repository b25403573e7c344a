"""All that the facilitator knows, sorted by how long it lasts. It is plain data, with no rules in it."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Raw, Struct, field

from facilitator.engine.intents import Input, Intent
from facilitator.engine.messages import Detail, Message, Spoken, Value, message
from facilitator.engine.settings import Settings
from facilitator.engine.sounds import Rating

Tone = Literal["gentle", "funny", "horror"]


class Record(Struct, tag=lambda _class_name: "", omit_defaults=True, kw_only=True):
    """Saved under the `tag` that its class declares, so that the class itself can be renamed or moved."""


class FrameState(Record, kw_only=True):
    """The data of one entry in the stack of things to settle. `Frame` adds its behaviour."""

    silences: ClassVar[bool] = False  # no ambience while it is open
    stops_play: ClassVar[bool] = False  # a hold or a check-in: only the table lifts it, and no restart does
    opened: bool = False


class GameState(Record):
    """The data of a game. `Game` adds its rules."""

    name: ClassVar[str]  # its folder in prompts/, and the prefix of its messages

    def own(self, key: str, /, **values: Value) -> Message:
        """This game's message of that name."""
        return message(f"{self.name}.{key}", **values)


class Die(Struct, frozen=True, array_like=True):
    player: int
    sides: Annotated[int, Meta(ge=2)]
    result: int = 0  # 0 until it is thrown


class FreeRoll(Struct, frozen=True, array_like=True):
    """Dice that the table named."""

    words: str  # as they were read back; none for a coin
    faces: list[list[list[int]]]  # of each die in each pool; none if a player was picked
    player: int | None
    number: int  # counts them, so that the same result twice is still two actions to undo


class Happening(Struct, frozen=True, array_like=True):
    """An entry in the story so far."""

    round: int
    what: Message
    noted: bool = False  # the table asked for it, so it is never dropped to make room


class Play(Struct, omit_defaults=True):
    """What undo takes back. A player is an index into `names`, so a name can change in one place."""

    game: GameState | None = None
    stack: list[FrameState] = []
    names: list[str] = []
    seats: list[int] = []  # clockwise
    away: list[int] = []  # seated, but passed over for now
    to_speak: list[int] = []  # in this go round the table; the first has the turn
    real_dice: list[int] = []
    round: int = 0
    turn: int = 0  # counts every turn of the evening, for rewinding
    ended: bool = False  # the fiction is closed
    dice: list[Die] = []  # the game's last throw
    free_roll: FreeRoll | None = None  # if there has been one since
    this_round: list[Message] = []
    last_round: list[Message] = []
    chronicle: list[Happening] = []
    characters: dict[int, Detail] = {}  # by player
    scene: Detail = Detail()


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
    game: str = ""
    habits: dict[str, int] = {}  # its answers to that game's questions of set-up


class Snapshot(Struct, frozen=True):
    """Play as it was before an action."""

    play: Raw
    action: Intent  # with any dictated text blanked
    player: str
    round: int
    turn: int
    seats: tuple[int, ...]


class Transient(Struct):
    """What lasts only as long as the program. Every trace of a safety call lives here."""

    held: list[FrameState] = []  # questions over the game's own; their fields are immutable
    question_id: int = 0
    stopped_at_question: int = 0  # when play was last stopped: what was sent before cannot lift that
    stopped_at_s: float = 0
    last_said: tuple[Spoken, ...] = ()
    uses: dict[str, int] = {}  # of each message since the last miss
    doubt: Input | None = None  # "did you say...?"
    confirming: bool = False  # the doubt is about something grave, and so is the question on show
    last_limit: Limit | None = None  # just dictated, and so open to correction
    just_read_back: bool = False  # a bare "no" or "I said" corrects it; later on, those are story
    just_checked_in: bool = False  # a late "no" still counts
    last_idea: Detail = Detail()
    private_limits: tuple[Limit, ...] = ()  # they join the agreement when they are first read out
    limits_read: tuple[Limit, ...] = ()  # as the table last heard them
    rewinds: int = 0  # in a row
    frame_by_frame: bool = False
    softened_until: int = -1  # a round
    rounds_unchecked: int = 0
    last_break_s: float = 0
    clock_round_s: float = 0  # when the last round by the clock ended
    nudged_in_turn: int = -1
    sheet_failed: bool = False  # the story sheet could not be written, so the save is all there is
    over: bool = False


class Saved(Struct, kw_only=True):
    """What a save holds besides the play. A change here, or in a `Record`, may need a migration."""

    seed: int
    agreement: Agreement = Agreement()
    history: tuple[Snapshot, ...] = ()
    details: dict[int, str] = {}  # the words of each Detail; replaced, and never changed in place
    details_made: int = 0
    draws: int = 0  # outside undo: a table that knows the next roll has no suspense
    offered: tuple[
        int, ...
    ] = ()  # checksums of ideas and of discarded cards, so that an erased one never returns
    die: int = 0  # named at launch, before a game was chosen
    taught: tuple[str, ...] = ()  # the tips that have been given
    inherited: tuple[tuple[str, ...], ...] = ()  # the known tables whose limits this one took over
    exported: dict[str, tuple[int, ...]] = {}  # each story sheet's file, and the details in it


class State(Saved, kw_only=True):
    play: Play = field(default_factory=Play)
    transient: Transient = field(default_factory=Transient)
    settings: Settings = field(default_factory=Settings)
    known_tables: tuple[KnownTable, ...] = ()

    @property
    def is_stopped(self) -> bool:
        return any(frame.stops_play for frame in self.transient.held)

    @property
    def every_limit(self) -> tuple[Limit, ...]:
        """With those that were given in private."""
        return tuple(sorted({*self.agreement.limits, *self.transient.private_limits}))
