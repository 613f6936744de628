"""A step made from a game in which its answer has been played, as Python for an author to edit."""

from ..game.snapshot import Snapshot
from ..rules.errors import IsolateError
from ..rules.move import Moves
from .play import Play

_LONGEST_WIN = 3
"""In turns. A longer one would be slow to judge."""


def step_source(game: Snapshot) -> str:
    """The learner has the seat that moved first, and the answer is the moves to the cursor."""
    path, seat = game.path(), game.start.turn
    own = [node for node in path if node.history.effect and node.history.effect.seat == seat]
    if not own:
        raise IsolateError("Play the answer on the board first, and then copy it as a Step.")
    play, notes = Play(own[-1].history, seat), path[0].annotation
    goal, moves = _goal(play)
    options = {
        "moves": moves if moves > 1 else None,
        "replies": str(play.replies),
        "arrows": str(Moves(notes.arrows)),
        "marks": " ".join(notes.marks),
        "success": own[-1].annotation.comment,
    }
    arguments = [
        repr(notes.comment or "Say here what the learner is to do."),
        repr(str(game.start)),
        f"goals.{goal}",
        *(f"{name}={value!r}" for name, value in options.items() if value),
    ]
    return "Step(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"


def _goal(play: Play) -> tuple[str, int]:
    """What the answer achieves, and the moves that it must be given."""
    if play.outcome and play.outcome.winner == play.seat:
        turns = 1 + sum(effect.position.turn != play.seat for effect in play.own[:-1])
        if turns <= _LONGEST_WIN:
            return f"win({turns})", 0
    if play.outcome and not play.outcome.winner:
        return "draw()", len(play.own)
    if play.just_taken:
        return f"isolate({len(play.taken)})", len(play.own)
    return f"one_of('{play.own[-1].move}')", len(play.own)
