"""How one board shows its game, whichever game that is: its size, its panels and its overlay."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import get_args

from ...base.errors import IsolateError
from ...base.words import listing, quoted
from ...drawing.layers import Layers, layers
from ...drawing.overlay import Overlay
from ...drawing.shapes import Shape
from ...rules.cells import Cell
from ...rules.move import Move
from ..protocol import Control, LookView, ShapeView, View

CONTROLS: tuple[Control, ...] = get_args(Control)
PANELS = tuple(control for control in CONTROLS if control != "learn")
"""Every control but the tabs."""

_BEST = "#0b7f8c"
_SECOND_BEST = "#7cc4cb"
_AUTHORS = "#e8590c"
_PICKED = "#7a3fc440"


@dataclass(frozen=True)
class Presentation:
    overlay: Overlay = field(default_factory=Overlay)
    width: int | None = None
    controls: tuple[Control, ...] = PANELS
    is_interactive: bool = True
    reports_clicks: bool = False

    def for_a_guest(self, has_a_seat: bool) -> "Presentation":
        """Give guests what is drawn on the board, with panels of their own."""
        controls: tuple[Control, ...] = ("seats", "moves", "help")
        controls = (*controls, "result") if has_a_seat else controls
        return Presentation(self.overlay, controls=controls, is_interactive=has_a_seat)

    def add_to(self, view: View) -> None:
        own = self.overlay.within(view["size"])
        pointers = _pointers(view)
        overlay = replace(
            own,
            arrows={**pointers.arrows, **own.arrows},
            marks={**pointers.marks, **own.marks},
            fill={**own.fill, **pointers.fill},
        )
        view["look"] = self.look(layers(overlay, view["size"]), _spoken(own))
        if not self.is_interactive:
            view["placeable"] = ""
            view["open"] = []
            view["slides"] = []
            view["mustPass"] = False
        if "moves" not in self.controls:
            view["history"]["moves"] = []

    def look(self, drawn: Layers, spoken: list[tuple[str, str]]) -> LookView:
        return {
            "width": self.width,
            "orientation": self.overlay.orientation,
            "coordinates": self.overlay.coordinates,
            "controls": self.controls,
            "interactive": self.is_interactive,
            "reportsClicks": self.reports_clicks,
            "under": list(map(_shape_view, drawn.under)),
            "over": list(map(_shape_view, drawn.over)),
            "scale": list(map(_shape_view, drawn.scale)),
            "shrunk": list(drawn.shrunk),
            "spoken": spoken,
        }


def read_controls(names: object) -> list[Control]:
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    if not isinstance(names, Iterable):
        raise IsolateError(f"controls must be like ['seats', 'moves'], not {quoted(names)}.")
    chosen = list(names)
    for name in chosen:
        if name not in CONTROLS:
            raise IsolateError(f"{quoted(name)} is not a control: use {listing(CONTROLS, 'or')}.")
    return chosen


def _pointers(view: View) -> Overlay:
    """Gather what the game's notes, a lesson and the engine point at. A person's arrow wins."""
    coach = view.get("coach")
    review = view.get("review")
    lesson = view.get("lesson")
    moves = [line["moves"][0] for line in coach["lines"]] if coach else []
    moves = [review["next"]] if review and review["next"] else moves
    picked = (lesson and lesson["picked"]) or []
    advice = (coach and coach["hint"]) or view.get("threat")
    notes = Overlay.read(
        arrows=view["arrows"],
        marks=[*view["marks"], *picked],
        fill=dict.fromkeys(picked, _PICKED),
    )
    engines = dict.fromkeys(moves[1:], _SECOND_BEST) | dict.fromkeys(moves[:1], _BEST)
    authors = dict.fromkeys(lesson["pointers"] if lesson else (), _AUTHORS)
    arrows = {**Overlay.read(arrows=engines).arrows, **notes.arrows}
    rings = dict.fromkeys(advice["cells"], _BEST if coach else _AUTHORS) if advice else {}
    pointed = Overlay.read(arrows=authors, marks=rings)
    marks = {**pointed.marks, **notes.marks}
    return replace(notes, arrows={**arrows, **pointed.arrows}, marks=marks)


def _shape_view(shape: Shape) -> ShapeView:
    fields = {name: _rounded(value) for name, value in vars(shape).items()}
    return {"kind": type(shape).__name__, **fields}


def _rounded(value: object) -> object:
    if isinstance(value, list | tuple):
        return list(map(_rounded, value))
    return round(value, 1) if isinstance(value, float) else value


def _spoken(overlay: Overlay) -> list[tuple[str, str]]:
    """Put an overlay into words, each beside the cell that a screen reader says it of."""
    return [
        *((cell, "ringed") for cell in overlay.marks),
        *((cell, "shaded") for cell in overlay.fill),
        *((cell, f"labelled {label}") for cell, label in overlay.labels.items()),
        *((m.origin or m.target or "", f"arrow {m}") for m in overlay.arrows),
        *(_spoken_score(scored, score) for scored, score in overlay.scores.items()),
    ]


def _spoken_score(scored: Move | Cell, score: float) -> tuple[str, str]:
    if isinstance(scored, Cell):
        return scored, f"scores {score:.3g}"
    return scored.target or "", f"{scored} scores {score:.3g}"


PLAIN = Presentation().look(Layers([], [], [], []), [])
