"""What the kernel and the board say to each other. `js/src/protocol.ts` is generated from this."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypedDict

from ..drawing.shapes import Shape
from ..rules.cells import Cell, Direction
from ..rules.house import Rules

TilesView = Mapping[Cell, str]


class SlideView(TypedDict):
    """A placement has no origin and a pass no target: those are empty."""

    origin: str
    target: str
    moved: Mapping[Cell, Cell]
    isolated: TilesView


class EffectView(SlideView):
    seat: int


class Holding(TypedDict):
    """Some colours and their tiles. `left` counts each one's on the board and in hand."""

    colours: str
    hand: str
    left: list[int]


class SeatView(Holding):
    """A seat's card. `named` says that somebody chose the name."""

    name: str
    named: bool


RulesView = Annotated[Mapping[str, Any], Rules]
"""The fields of `Rules`. The front-end's type is generated from that class."""
ShapeView = Annotated[Mapping[str, Any], Shape]
"""The fields of one of the drawing's shapes, and the name of its class as `kind`."""


class BanView(TypedDict):
    cell: str
    direction: Direction


class CountdownView(TypedDict):
    """The approach of a draw: `quiet` moves have been made, of the `limit` that draws."""

    quiet: int
    limit: int
    words: str
    urgent: bool


MoveView = tuple[int, int, str, str, int, str, bool, int, bool, str]
"""The node, the number, the text, the glyph, the seat, what it took, whether it has notes, how many
variations it is in, whether it opens one, and its comment. A declared ending has the number 0."""


class MoveListView(TypedDict):
    """The moves with numbers from `first` to `last`. `length` is the current line's."""

    first: int
    last: int
    cursor: int
    length: int
    canUndo: bool
    canRedo: bool
    moves: list[MoveView]


Control = Literal[
    "seats", "moves", "hint", "analyse", "review", "result", "new", "more", "help", "learn"
]


class LookView(TypedDict):
    """How the board is drawn. The shapes are those of `Layers`, and are `spoken` by cell."""

    width: int | None
    orientation: int
    coordinates: bool
    controls: Sequence[Control]
    interactive: bool
    reportsClicks: bool
    under: list[ShapeView]
    over: list[ShapeView]
    scale: list[ShapeView]
    shrunk: list[str]
    spoken: list[tuple[str, str]]


class LineView(TypedDict):
    """An engine's line. The `score` is seat 1's, and the `verdict` is about this line alone."""

    moves: list[str]
    score: str
    verdict: str
    proved: bool
    shares: list[float]


class OutlookView(TypedDict):
    """How the position itself stands, which may be less sure than its best line."""

    words: str
    proved: bool


class AdviceView(TypedDict):
    """Some words of the coach's, and the cells that they are about."""

    text: str
    cells: Sequence[str]


class StandingView(TypedDict):
    """A person's score against a level, and any other level that is `due`."""

    words: str
    due: str | None


class CoachView(TypedDict):
    """A hint or an analysis. For each line, `effects` has what its moves do.

    A hint has a line only at its last stage.
    """

    mode: Literal["hint", "analysis"]
    progress: float
    hint: AdviceView | None
    outlook: OutlookView | None
    lines: list[LineView]
    effects: list[list[EffectView]]


class FaultView(TypedDict):
    """A bad move. The `grounds` say what is proved after it, and what after the better one."""

    node: int
    number: int
    seat: int
    move: str
    sign: str
    verdict: str
    proved: bool
    grounds: tuple[str, str] | None
    better: LineView


class MomentView(TypedDict):
    """A moment of a review's story, at the move of this number."""

    number: int
    text: str
    canRetry: bool


class StoryView(TypedDict):
    """A review's story. The board is on the `current` moment, which a `retry` may be playing."""

    summary: str
    moments: list[MomentView]
    aside: str
    current: int | None
    retry: Literal["trying", "worked", "failed"] | None
    ruling: str


class ReviewView(TypedDict):
    """A review. Off course, the board follows a line that is better `insteadOf` a move."""

    progress: float
    onCourse: bool
    insteadOf: int | None
    decisive: int | None
    givenUp: str | None
    next: str | None
    shares: list[list[float]]
    proved: list[int]
    faults: list[FaultView]
    story: StoryView | None


class LessonView(TypedDict):
    """A lesson's step, with its texts as HTML. Each of `steps` is an id, a title, whether it
    is solved, and any chapter that it opens. A finished course `isOnMap` as it opens.

    `pointers` are those of the arrows that the author drew, which must not look like a hint.
    `student` is the learner's name, or empty until they give it.
    """

    course: str
    student: str
    title: str
    task: str
    text: str
    hints: list[str]
    pointers: list[str]
    result: Literal["solved", "continue", "missed", "illegal"] | None
    feedback: str
    picked: Sequence[str] | None
    busy: bool
    working: bool
    canCatchUp: bool
    steps: list[tuple[str, str, bool, str]]
    isOnMap: bool
    current: str
    hasHint: bool
    hasCards: bool
    isWholeGame: bool
    hasNext: bool
    hasEnded: bool


class EditorView(TypedDict):
    text: str
    seats: str
    hand: str
    problems: list[str]
    canUndo: bool


class Notice(TypedDict):
    kind: Literal["refusal", "error", "news"]
    text: str
    traceback: str


class GameView(TypedDict):
    """A game in a list. A recent one has a `time`, in seconds since 1970."""

    key: str
    players: str
    standing: str
    occasion: str
    time: float | None


class RequestView(TypedDict):
    """A request, with this person's `answer`. Whoever can accept it can decline it."""

    number: int
    words: str
    answer: Literal["accept", "withdraw"] | None


class ParticipantsView(TypedDict):
    """The people at a board. `own` has this one's seats, and `screens` counts pages by seat.

    Watchers count as seat 0, and a link that nobody has opened has no count. `seated` has the
    seats that guests play, and they are held up while the owner looks back. `waiting` says what
    keeps this person from moving.
    """

    isGuest: bool
    hasGivenName: bool
    own: list[int]
    screens: list[tuple[int, int | None]]
    seated: list[int]
    isHeldUp: bool
    isOver: bool
    waiting: str
    lastOwnMove: int | None
    request: RequestView | None


Tab = Literal["play", "learn", "puzzles"]
ComputerState = Literal["thinking", "paused", "back", "failed"] | None


class Extras(TypedDict, total=False):
    """The parts of a view that only some modes have.

    `players` has a label for each seat, and `playerMenu` every label with its title.
    `answered` is each sender's last message number. `cause` is the cell, or the side of one, that a
    refusal is about.
    `isAwaited` says that a guest is waiting in Play for an owner who is in another tab.
    `cameFromLesson` says that Learn has the lesson with which the board opened.
    `warns` is the switch for warnings of a `threat`, or None where there is none.
    `isStudy` says that the game is for looking through more than for playing.
    `recovery` says how the game returns if the kernel goes. `fallback` is a CSS class.
    """

    players: list[str]
    playerMenu: list[tuple[str, str]]
    computer: ComputerState
    compiling: bool
    dead: bool
    countdown: CountdownView | None
    offer: GameView | None
    savedIn: str | None
    warning: str | None
    recovery: Literal["by itself", "on request"]
    notice: Notice | None
    cause: tuple[str, Direction | None] | None
    tab: Tab | None
    isAwaited: bool
    cameFromLesson: bool
    isStudy: bool
    warns: bool | None
    threat: AdviceView
    standing: StandingView | None
    canInvite: bool
    participants: ParticipantsView
    answered: dict[str, int]
    fallback: str
    coach: CoachView | None
    review: ReviewView
    editor: EditorView
    lesson: LessonView


class View(Extras):
    """All that the browser draws. `game`, `node` and `parent` are serial numbers.

    `you` is the one seat of whoever sees it. `run` counts the extra moves earned in this turn.
    In a side line, `mainMove` is the node of the main line that it replaces.
    """

    mode: Literal["play", "review", "edit", "lesson", "replay"]
    game: int
    node: int
    parent: int | None
    look: LookView
    size: tuple[int, int]
    rules: RulesView
    phase: Literal["placing", "sliding", "over", "editing"]
    turn: int
    you: int | None
    run: int
    winner: int | None
    tiles: TilesView
    ban: BanView | None
    last: EffectView | None
    headline: str
    commentary: str
    seats: list[SeatView]
    neutral: Holding | None
    history: MoveListView
    placeable: str
    open: Sequence[str]
    slides: list[SlideView]
    mustPass: bool
    comment: str
    glyph: str
    arrows: list[str]
    marks: Sequence[str]
    mainMove: int | None


class PlainIntent(TypedDict):
    type: Literal[
        "place", "undo", "redo", "draw", "promote", "delete", "hint", "play_on",
        "rematch", "dismiss", "edit", "clear", "cancel",
        "answer", "next", "show", "retry", "start_over", "catch_up", "keep_review",
    ]  # fmt: skip


class TextIntent(TypedDict):
    """An intent with a move, a cell, a step's id, a key, a format, a file in base64 or a name."""

    type: Literal[
        "move", "keep", "explain", "click", "point", "pick", "open", "resume", "download", "load",
        "hand_in", "forget", "level",
    ]  # fmt: skip
    text: str


class NumberIntent(TypedDict):
    type: Literal[
        "goto", "step", "visit", "choose", "revisit", "better", "resign",
        "moment", "demonstrate", "try_again", "takeback", "accept", "decline", "uninvite",
    ]  # fmt: skip
    number: int


class TabIntent(TypedDict):
    type: Literal["tab"]
    tab: Tab


class SwitchIntent(TypedDict):
    type: Literal["pause", "analyse", "review", "warn"]
    on: bool


class NoteIntent(TypedDict):
    """A note for a game and a node, which the board may have left while it was being written."""

    type: Literal["comment", "glyph"]
    game: int
    node: int
    text: str


class SeatIntent(TypedDict):
    type: Literal["seat"]
    seat: int
    player: str


class RecentIntent(TypedDict):
    """A request for the games that have a player so `named`, older than the key `before`."""

    type: Literal["recent"]
    named: str
    before: str


class NameIntent(TypedDict):
    type: Literal["name"]
    seat: int
    text: str


class InviteIntent(TypedDict):
    """A request for a seat's link, or with seat 0 a watchers'. `lan` may name an address."""

    type: Literal["invite"]
    seat: int
    lan: bool | str | None
    """None if any link that the seat has will do."""


class StartIntent(TypedDict):
    type: Literal["start"]
    seats: list[str]
    names: list[str]
    players: list[str]
    size: tuple[int, int]
    rules: RulesView
    placed: bool


class TileIntent(TypedDict):
    """An edit: paint a cell with a colour, or carry its tile. Empty text removes the tile."""

    type: Literal["paint", "carry"]
    cell: str
    to: str


class Fields(TypedDict, total=False):
    """What was changed in the editor's form."""

    text: str
    size: tuple[int, int]
    turn: int
    seats: str
    hand: str
    rules: RulesView


class FieldsIntent(TypedDict):
    type: Literal["fields", "finish", "finish_to_analyse"]
    fields: Fields


Intent = (
    PlainIntent | TextIntent | NumberIntent | SwitchIntent | NoteIntent | SeatIntent
    | RecentIntent | NameIntent | InviteIntent | StartIntent | TileIntent | FieldsIntent
    | TabIntent
)  # fmt: skip


class Message(TypedDict):
    """An intent, numbered by its sender, with the game and the node that were on show."""

    intent: Intent
    sender: str
    number: int
    game: int
    node: int


class LinkView(TypedDict):
    """An invitation's link. The `code` is a picture of its QR code, as a data URL."""

    url: str
    code: str
    lan: bool
    advice: str
    addresses: list[tuple[str, str]]
    """Those that other devices might reach, each with its adapter."""


class Reply(TypedDict, total=False):
    """An answer for one sender alone: a file with its name, games, a link, or why it has none."""

    to: str
    file: tuple[str, str]
    needsName: bool
    games: list[GameView]
    hasMore: bool
    accepts: str
    link: LinkView
    refusal: str
