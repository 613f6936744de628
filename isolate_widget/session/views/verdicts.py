"""Putting the engine's findings into the board's view, with no claim beyond what is proved."""

from ...coach.reviews import Review
from ...drawing.captions import LEVEL, Names, prospects, said_of
from ...engine.analysis import Line
from ...engine.proof import say_result, say_ruled_out, say_win
from ...engine.reviewing import Judgement
from ...rules.state import Outcome
from ..protocol import FaultView, LineView, OutlookView


def line_view(line: Line, names: Names) -> LineView:
    """Show one line of a hint, an analysis or a review."""
    return {
        "moves": list(map(str, line.moves)),
        "score": _score(line),
        "verdict": _verdict(line, names),
        "proved": line.proved or line.drawn,
        "shares": [round(share, 3) for share in line.shares],
    }


def _score(line: Line) -> str:
    """Say what a proved move does for its maker, or else give an estimate for the first seat."""
    if line.drawn:
        return say_result("draw", is_brief=True)
    if line.proved:
        return say_result("win" if line.score > 0 else "loss", line.turns or None, is_brief=True)
    even = 1 / len(line.shares)
    lead = (line.shares[0] - even) / (1 - even if line.shares[0] > even else even)
    return "level" if abs(lead) < LEVEL else f"{lead:+.2f}"


def outlook_view(best: Line, mover: int, is_drawn: bool, names: Names) -> OutlookView:
    """Say who is ahead. Unless the position is a proved draw, a drawn line may be bettered."""
    if is_drawn:
        return {"words": say_result("draw"), "proved": True}
    if best.drawn:
        return {"words": said_of(names[mover], "has at least a draw"), "proved": True}
    return {"words": _verdict(best, names), "proved": best.proved}


def fault_view(
    fault: Judgement, better: Line, review: Review, node: int, names: Names
) -> FaultView:
    """Show a move that a review faults, with the better line and what is proved of each."""
    reason = review.reason_for(fault)
    sign = review.sign_for(fault)
    why = reason.text if reason else _after_the_fault(fault, names)
    grounds = why, _after_the_better(fault, better, names)
    return {
        "node": node,
        "number": fault.number,
        "seat": fault.seat,
        "move": str(fault.move),
        "sign": sign,
        "verdict": _label(fault, better) + ("" if sign else ", hard to find"),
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
    """Say what a resignation or an agreed draw cost, if play was proved to end otherwise."""
    if not outcome or outcome.winner == last.winner:
        return None
    loser = 3 - outcome.winner if outcome.winner else None
    if last.winner:
        action = "resigned" if loser else "agreed a draw"
        return f"{names[last.winner]} {action} with a {say_win(last.turns or 1)}."
    return f"{names[loser]} resigned a drawn position." if loser and last.drawn else None


def _after_the_fault(fault: Judgement, names: Names) -> str:
    if fault.winner:
        return f"now {_wins(names[fault.winner], fault.turns)}"
    if fault.horizon:
        return f"{say_ruled_out('win', fault.horizon)} after it"
    return f"now {say_result('draw')}"


def _after_the_better(fault: Judgement, better: Line, names: Names) -> str:
    if better.proved or better.drawn:
        return _verdict(better, names)
    if fault.horizon:
        return say_ruled_out("loss", fault.horizon)
    return "the game ends in a draw"


def _verdict(line: Line, names: Names) -> str:
    if line.winner:
        return _wins(names[line.winner], line.turns)
    return say_result("draw") if line.drawn else prospects(line.shares, names)


def _wins(name: str, turns: int | None) -> str:
    return said_of(name, say_result("win", turns or None))
