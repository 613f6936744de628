"""Going over a whole game a little at a time, and writing what was found into its record."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..engine.reviewing import Judgement, judge_each
from ..engine.search.running import Limits
from ..game.snapshot import Snapshot
from ..game.tree import Node
from ..rules.move import Move
from .reasons import Explanation, Reason, explained, find
from .story import Story, story_of
from .words import Voice


@dataclass(frozen=True)
class Review:
    """What has been found so far. It has a story once it is complete."""

    progress: float = 0
    judgements: Sequence[Judgement] = ()
    explanations: Mapping[int, Explanation] = field(default_factory=dict)
    """By the number of the move, for the people's moves and for every fault."""
    story: Story | None = None

    def reason_for(self, fault: Judgement) -> Reason | None:
        """Give the short win that a fault missed or allowed, if there is one."""
        why = self.explanations.get(fault.number)
        if not why:
            return None
        return find(why, "misses" if fault.verdict == "missed win" else "allows")

    def sign_for(self, fault: Judgement) -> str:
        """Give `??` only to what could be seen, and nothing to a win that was hard to find."""
        reason = self.reason_for(fault) if fault.proved else None
        if reason and reason.win and reason.win.is_easy:
            return "??"
        return "" if fault.verdict == "missed win" else "?"


def review_in_steps(
    line: list[Node], people: Collection[int], voice: Voice, limits: Limits
) -> Iterator[Review]:
    """Yield the progress after each move, and last the whole review."""
    end = line[-1].history
    judgements = []
    explanations = {}
    for judgement, node in zip(judge_each(line, limits), line[1:], strict=False):
        judgements.append(judgement)
        if judgement.better or (judgement.seat in people and not node.is_automatic):
            explanations[judgement.number] = explained(node.history, voice)
        yield Review(len(judgements) / (end.number + 1))
    yield Review(1, judgements, explanations, story_of(end, explanations, people, voice))


def with_review(game: Snapshot, review: Review) -> Snapshot:
    """Add a review to the game's line, as comments, glyphs and variations. Its notes all stay."""
    line = game.line()
    for fault in review.judgements:
        if fault.better:
            reason = review.reason_for(fault)
            words = reason.text if reason else f"The computer prefers {fault.better.move}."
            game = _noted(game, line[fault.number], words, review.sign_for(fault))
            game = with_variation(game, fault.number - 1, fault.better.moves)
    for moment in review.story.moments if review.story else ():
        game = _noted(game, line[moment.start + 1], moment.text, "")
        game = with_variation(game, moment.start, moment.line)
    return _noted(game, line[0], review.story.summary, "") if review.story else game


def played_on(game: Snapshot, moves: Sequence[Move]) -> Snapshot:
    """Play a line of the engine's, as far as the game goes on. Repetition may end it early."""
    for move in moves:
        game = game if game.history.outcome else game.played(move)
    return game


def with_variation(game: Snapshot, at: int, moves: Sequence[Move]) -> Snapshot:
    start = game.at(at)
    start = replace(start, tree=start.tree.back_to(at))
    return game.with_line(list(played_on(start, moves).history.moves), {}, 0, "")


def _noted(game: Snapshot, node: Node, words: str, glyph: str) -> Snapshot:
    def note(now: Snapshot) -> Snapshot:
        comment = now.node.annotation.comment
        now = now if words in comment else now.commented(f"{comment} {words}".strip())
        return now.annotated(now.node.annotation, now.node.glyph or glyph)

    return game.annotated_at(node.serial, note)
