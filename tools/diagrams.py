"""Draw the diagrams of docs/rules.md and docs/known.md.

Each board comes from moves that are played here. A move that is drawn as refused must be illegal,
and a move that is played must isolate the tiles and reach the ending that its diagram expects.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

from isolate_widget import Game, Position, Rules, best_play
from isolate_widget.drawing.overlay import Overlay
from isolate_widget.drawing.picture import picture_of
from isolate_widget.drawing.shapes import Box, Picture, Tile, side_by_side

FOLDER = Path(__file__).parents[1] / "docs" / "pictures" / "rules"
REFUSED = "#b3261e"


def seated(position: Position) -> Game:
    assert not position.problems(), position.problems()
    return Game(position, names=[f"Seat {seat}" for seat in position.seats])


def start(board: str, seats: str = "RY,BG", **options: Any) -> Game:
    return seated(Position.parse(board, seats=seats, **options))


def shown(game: Game, caption: str, *, legal: bool = False, **overlay: Any) -> Picture:
    return picture_of(game, Overlay.read(**overlay), caption=caption, legal=legal)


def play(game: Game, move: str, caption: str, *, isolates: str = "") -> Picture:
    """Play a move, and give the board before it, with an arrow and rings on what it isolates."""
    isolated = list(game.position.preview(move).isolated)
    assert sorted(isolated) == isolates.split(), f"{move} isolates {isolated}."
    picture = shown(game, caption, arrows=[] if move == "pass" else [move], marks=isolated)
    game.play(move)
    return picture


def refused(game: Game, move: str, caption: str) -> Picture:
    assert not game.position.is_legal(move), f"{move} is legal."
    return shown(game, f"Not allowed: {caption}", arrows={move: REFUSED})


def ended(game: Game, reason: str, caption: str, *, winner: int | None = None) -> Picture:
    assert game.outcome, "The game goes on."
    assert (game.outcome.reason, game.outcome.winner) == (reason, winner), game.outcome
    return shown(game, caption)


def seats() -> list[Picture]:
    two, three, four = (seated(Position.start(players=players)) for players in (2, 3, 4))
    corners = {cell: cell for cell in ("a1", "a6", "f1", "f6")}
    return [
        shown(two, "Two players have two colours each.", labels=corners),
        shown(three, "With three, one colour is neutral."),
        shown(four, "Four have one colour each."),
    ]


def placing() -> list[Picture]:
    game = start("...../...../...../.....", hand="rest")
    game.play("R@b2 B@c2")
    return [
        shown(game, "The dotted cells share a side.", legal=True),
        refused(game, "Y@d3", "d3 touches at a corner."),
    ]


def placing_neutral() -> list[Picture]:
    game = start(".RYB./.BRY./.YBR./.RYB.", seats="R,Y,B", hand="GGGG")
    return [
        play(game, "G@e3", "Seat 1 has no red tile left to place."),
        shown(game, "So it places a neutral one."),
    ]


def sliding() -> list[Picture]:
    game = start(".Y.../.G.../RBY../.....")
    return [
        play(game, "a2-c2", "Push the end tile from a2 to c2."),
        shown(game, "The row moves. Tiles beside it stay."),
    ]


def sliding_refused() -> list[Picture]:
    game = start("...../...../RBYG./.....")
    return [
        refused(game, "b2-c2", "a push from the middle."),
        refused(game, "a2-a4", "a push sideways."),
    ]


def stopping() -> list[Picture]:
    free = start("...../RB.../...../...YG")
    blocked = start("....Y/RB..G/...../.....")
    assert not free.position.is_legal("a3-e3")
    assert not blocked.position.is_legal("a3-d3")
    return [
        play(free, "a3-d3", "This row has room for three cells."),
        shown(free, "It stops at the edge."),
        play(blocked, "a3-c3", "This one has room for two."),
        shown(blocked, "It stops at the green tile."),
    ]


def ban() -> list[Picture]:
    game = start("...../RB.../...../..YG.")
    return [
        play(game, "a3-c3", "Seat 1 pushes a row to the right."),
        refused(game, "d3-c3", "pushing it back."),
        play(game, "c1-d1", "Seat 2 slides another row."),
        play(game, "d3-c3", "Now the first row may go back."),
    ]


def isolating() -> list[Picture]:
    game = start("R..../YG.../B..RY/...BG")
    return [
        play(game, "a3-b3", "The row leaves two tiles alone.", isolates="a2 a4"),
        shown(game, "Both go to the mover's pile."),
        play(game, "c3-b3", "The extra move has no ban."),
    ]


def at_rest() -> list[Picture]:
    near, far = (start(".R.../YGB../...../...RG") for _ in range(2))
    return [
        play(near, "a3-b3", "A slide of one cell."),
        shown(near, "Red still shares a side, and stays."),
        play(far, "a3-c3", "The same row, but two cells.", isolates="b4"),
        shown(far, "This time red is isolated."),
    ]


def pair() -> list[Picture]:
    game = start("R..../Y..../BG.../.....")
    return [
        play(game, "a2-c2", "The row leaves two tiles together."),
        shown(game, "They share a side, so they stay."),
    ]


def cleared() -> list[Picture]:
    game = start("R..../YG.../...YB/...GB")
    return [
        play(game, "a3-b3", "Seat 1 isolates its last red tile.", isolates="a4"),
        ended(game, "cleared", "Its yellow tiles do not matter.", winner=1),
    ]


def cleared_by_another() -> list[Picture]:
    game = start("B..../YG.../...RY/...RG")
    return [
        play(game, "a3-b3", "Seat 1 isolates the last blue tile.", isolates="a4"),
        ended(game, "cleared", "Blue belongs to seat 2.", winner=2),
    ]


def cleared_together() -> list[Picture]:
    game = start("B..../YG.../R..../...GY")
    return [
        play(game, "a3-b3", "One slide clears red and blue.", isolates="a2 a4"),
        ended(game, "cleared", "The mover comes first.", winner=1),
    ]


def blocked() -> list[Picture]:
    game = start("R..../Y..../BGRYB/G....")
    return [ended(game, "blocked", "Both rows reach from edge to edge.")]


def quiet() -> list[Picture]:
    game = start("...../RB.../...../..YG. RY,BG 1 - - 49")
    return [
        play(game, "a3-b3", "49 moves have isolated no tile."),
        ended(game, "quiet", "The 50th isolated none either."),
    ]


def repetition() -> list[Picture]:
    game = start("...../RB.../...../..YG.")
    game.play("d1-c1")
    there_and_back = "a3-b3 b1-c1 c3-b3 d1-c1"
    pictures = [shown(game, "A position comes up.")]
    game.play(there_and_back)
    assert not game.outcome
    pictures.append(shown(game, "Both rows go there and back."))
    game.play(there_and_back)
    return [*pictures, ended(game, "repetition", "They do so again.")]


def giving_up() -> list[Picture]:
    drawn, lost = (start("...../RB.../...../..YG.") for _ in range(2))
    drawn.agree_draw()
    lost.resign(1)
    return [ended(drawn, "agreed", ""), ended(lost, "resigned", "", winner=2)]


def passing() -> list[Picture]:
    game = start("...../RYBG./...../.....")
    return [
        play(game, "a3-b3", "The only row goes to the edge."),
        play(game, "pass", "Its one way to slide is banned."),
        play(game, "e3-d3", "The pass has lifted the ban."),
    ]


def contact() -> list[Picture]:
    game = start("...Y./...Y./RB.G./.....", rules=Rules(contact="push"))
    return [
        play(game, "a2-c2", "The row meets a green tile."),
        shown(game, "It takes that tile along."),
    ]


def extra_turn() -> list[Picture]:
    game = start("B..../YG.../...RY/...BG", rules=Rules(extra_turn="own"))
    before = play(game, "a3-b3", "Seat 1 isolates only a blue tile.", isolates="a4")
    assert game.position.turn == 2
    return [before, shown(game, "The turn ends, with a ban.")]


def max_slide() -> list[Picture]:
    game = start("...../RB.../...../...YG", rules=Rules(max_slide=2))
    return [
        shown(game, "Each row has two stops.", legal=True),
        refused(game, "a3-d3", "three cells."),
    ]


def quiet_limit() -> list[Picture]:
    game = start("...../RB.../...../..YG.", rules=Rules(quiet_limit=2))
    game.play("a3-b3")
    return [
        play(game, "c1-d1", "One slide has isolated no tile."),
        ended(game, "quiet", "The second isolated none either."),
    ]


def longest_wins() -> list[Picture]:
    """Draw the positions of docs/known.md, which `check_facts.py` finds."""
    endless = Rules(quiet_limit=None)
    six = start("....../....../....../..B.../YGR.BB/......", rules=endless)
    seven = start("....../.B..../BR..../GY..../....../BG....", rules=endless)
    return [
        shown(six, "Six tiles: seat 1 wins in 36 turns.", arrows=best_play(six).best_moves),
        shown(seven, "Seven tiles: seat 1 wins in 104 turns."),
    ]


DIAGRAMS = [
    *(seats, placing, placing_neutral),
    *(sliding, sliding_refused, stopping, ban),
    *(isolating, at_rest, pair),
    *(cleared, cleared_by_another, cleared_together),
    *(blocked, quiet, repetition, giving_up, passing),
    *(contact, extra_turn, max_slide, quiet_limit),
    longest_wins,
]


def lengthened(picture: Picture, height: float) -> Picture:
    paper, *shapes = picture.shapes
    assert isinstance(paper, Box)
    paper = replace(paper, height=paper.height + height - picture.height)
    return replace(picture, height=height, shapes=[paper, *shapes])


def in_a_line(boards: list[Picture]) -> Picture:
    height = max(board.height for board in boards)
    return side_by_side([lengthened(board, height) for board in boards])


def small_svg(picture: Picture) -> str:
    """Write a picture's SVG with each colour's tile defined once, which halves the file."""
    svg = picture.svg()
    tiles = ""
    for colour in "RYBG":
        layers = Tile(0, 0, 100, colour).layers()
        paths = "".join(f'<path d="{path}" fill="{fill}"/>' for path, fill in layers)
        svg = svg.replace(paths, f'<use href="#{colour}"/>')
        tiles += f'<g id="{colour}">{paths}</g>'
    return svg.replace("</svg>", f"<defs>{tiles}</defs></svg>\n")


def diagrams() -> dict[Path, str]:
    """Return each diagram's file and its text."""
    return {
        FOLDER / f"{draw.__name__.replace('_', '-')}.svg": small_svg(in_a_line(draw()))
        for draw in DIAGRAMS
    }


def draw_all() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for path, svg in diagrams().items():
        path.write_text(svg, "utf-8")
