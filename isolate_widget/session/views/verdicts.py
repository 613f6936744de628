"""The engine's findings in the board's words, which claim no more than is proved."""

from ...base.words import counted
from ...drawing.captions import Names, prospects
from ...engine.analysis import Line
from ...engine.bestplay import DRAWN
from ...engine.reviewing import Judgement
from ...rules.state import Outcome
from ..protocol import FaultView, LineView, OutlookView


def line_view(line: Line, names: Names) -> LineView:
    return {
        "moves": list(map(str, line.moves)),
        "score": _score(line),
        "verdict": _verdict(line, names),
        "proved": line.proved or line.drawn,
        "shares": [round(share, 3) for share in line.shares],
    }


def _score(line: Line) -> str:
    """What a proved move does for its maker, or else an estimate for the first seat."""
    if line.drawn:
        return "draw"
    if line.proved:
        result = "wins" if line.score > 0 else "loses"
        return f"{result} in {line.turns}" if line.turns else f"{result} at once"
    even = 1 / len(line.shares)
    lead = (line.shares[0] - even) / (1 - even if line.shares[0] > even else even)
    return f"{round(lead, 2) + 0:+.2f}"


def outlook_view(best: Line, mover: int, is_drawn: bool, names: Names) -> OutlookView:
    """A drawn line in a position that is not known to be drawn leaves room for a better one."""
    if is_drawn:
        return {"words": DRAWN, "proved": True}
    if best.drawn:
        return {"words": f"{names[mover]} has at least a draw", "proved": True}
    return {"words": _verdict(best, names), "proved": best.proved}


def fault_view(fault: Judgement, better: Line, node: int, names: Names) -> FaultView:
    grounds = _after_the_fault(fault, names), _after_the_better(fault, better, names)
    return {
        "node": node,
        "number": fault.number,
        "seat": fault.seat,
        "move": str(fault.move),
        "verdict": _label(fault, better),
        "proved": fault.proved,
        "grounds": grounds if fault.proved else None,
        "better": line_view(better, names),
    }


def _label(fault: Judgement, better: Line) -> str:
    if fault.verdict == "missed win" and fault.winner:
        return "turned a win into a loss"
    is_draw_lost = fault.verdict == "allowed win" and better.drawn
    return "threw the draw away" if is_draw_lost else fault.verdict


def given_up(last: Judgement, outcome: Outcome | None, names: Names) -> str | None:
    """What a resignation or an agreed draw cost, if play was proved to end otherwise."""
    if not outcome or outcome.winner == last.winner:
        return None
    loser = outcome.winner and 3 - outcome.winner
    if last.winner:
        deed = "resigned" if loser else "agreed a draw"
        return f"{names[last.winner]} {deed} with a win in {counted(last.turns or 1, 'turn')}."
    return f"{names[loser]} resigned a drawn position." if loser and last.drawn else None


def _after_the_fault(fault: Judgement, names: Names) -> str:
    if fault.winner:
        return f"now {_wins(names[fault.winner], fault.turns)}"
    if fault.horizon:
        return f"no forced win within {counted(fault.horizon, 'turn')} after it"
    return f"now {DRAWN}"


def _after_the_better(fault: Judgement, better: Line, names: Names) -> str:
    if better.proved or better.drawn:
        return _verdict(better, names)
    if fault.horizon:
        return f"no forced loss within {counted(fault.horizon, 'turn')}"
    return "the game ends in a draw"


def _verdict(line: Line, names: Names) -> str:
    if line.winner:
        return _wins(names[line.winner], line.turns)
    return DRAWN if line.drawn else prospects(line.shares, names)


def _wins(name: str, turns: int | None) -> str:
    return f"{name} wins in {counted(turns, 'turn')}" if turns else f"{name} wins at once"
