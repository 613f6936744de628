"""Every reason that `explain` gives is true, and it leaves out no short win, loss or threat."""

import random
from collections import Counter

import pytest

from isolate_widget import Game, IllegalMoveError, Position, Rules, explain
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

from . import plain

KINDS = {"wins", "delays", "allows", "misses", "loses", "defends", "threatens", "clears", "helps"}
RULES = [
    Rules(),
    Rules(contact="push"),
    Rules(extra_turn="own"),
    Rules(max_slide=1, quiet_limit=6),
]
PLAIN_TURNS = 2
"""As far as the plain search goes."""


def small_positions(players, rules, count):
    """Play short games with few tiles at random, and give their last placings and their slides."""
    rng = random.Random(f"{players} {rules}")
    start = Position.parse(str(Position.start(players, size=5, rules=rules)), hand="RRYYBBGG")
    found = []
    while len(found) < count:
        position = start
        for _ in range(12):
            if position.outcome:
                break
            found += [position] if len(position.hand) < 2 and rng.random() < 0.5 else []
            position = position.play(rng.choice(position.legal_moves()))
    return [(position, rng.choice(position.legal_moves())) for position in found[:count]]


def check_truth(before, move, reason):
    after = before.play(move)
    mover = before.turn
    if reason.kind in ("clears", "helps"):
        owned = "".join(before.seats.values())
        own = before.seats[mover]
        taken = before.preview(move).isolated
        cells = [
            c for c in taken if taken[c] in owned and (taken[c] in own) == (reason.kind == "clears")
        ]
        assert (sorted(reason.cells), reason.line) == (sorted(cells), ())
        return
    seat, turns = reason.win.seat, reason.win.turns
    start = {
        "allows": after,
        "loses": after,
        "defends": plain.with_the_move(before, seat),
        "threatens": plain.with_the_move(after, seat),
    }.get(reason.kind, before)
    assert plain.played(start, reason.line).outcome.winner == seat
    assert (seat == mover) == (reason.kind not in ("allows", "loses", "defends"))
    assert {start[cell] for cell in reason.cells} <= set(start.seats[seat])
    if turns > PLAIN_TURNS:
        assert reason.kind not in ("defends", "threatens")
        turns = PLAIN_TURNS
    else:
        assert plain.wins(start, seat, turns)
    if reason.kind == "wins":
        assert reason.line[0] == move
    elif reason.kind == "misses":
        assert not plain.wins(after, seat, PLAIN_TURNS)
    elif reason.kind == "allows":
        assert not all(plain.wins(before.play(m), seat, turns) for m in before.legal_moves())
    if reason.kind != "wins" and start.turn == seat and reason.win.turns == 1:
        assert len(reason.line) == plain.fewest_moves(start)


def due_kinds(before, move):
    """List the kinds that a plain search says must be given. Each entry has its alternatives."""
    after = before.play(move)
    mover = before.turn
    rival = mover % len(before.seats) + 1
    if plain.wins(after, mover, 1):
        yield {"wins"}
    elif plain.wins(before, mover, 1):
        yield {"misses", "delays"}
    for seat in before.seats.keys() - {mover}:
        if plain.wins(after, seat, 1):
            yield {"allows", "loses"} if plain.wins(before, seat, 1) else {"allows"}
    is_theirs = after.outcome or after.turn == rival
    still = plain.wins(after, rival, 1) if is_theirs else plain.threatens(after, rival)
    yield {"defends"} if plain.threatens(before, rival) and not still else {"no defends"}
    has_threat = after.turn != mover and plain.threatens(after, mover)
    yield {"threatens"} if has_threat else {"no threatens"}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_reasons_agree_with_a_plain_search(players):
    seen = Counter()
    for rules in RULES:
        for position, move in small_positions(players, rules, 45):
            found = explain(position, move)
            kinds = {reason.kind for reason in found.reasons}
            for reason in found.reasons:
                check_truth(position, move, reason)
            said = kinds | {f"no {kind}" for kind in KINDS - kinds}
            for due in due_kinds(position, move):
                assert due & said, (position, move, due)
            assert 1 <= str(found).count(".") <= 3
            seen.update(kinds)
    assert KINDS - {"delays", "loses"} <= seen.keys()


def test_words_are_for_the_mover_and_name_the_others():
    threat = ONE_FROM_A_WIN.replace(turn=2)
    move = "e1-e2"
    assert str(explain(threat, move)).startswith(
        "This lets your opponent win. Their last red tile can be cut off in one slide."
    )
    assert "This lets North win" in str(explain(Game(threat, names=["North"]), move))


def test_loss_is_told_even_when_no_move_could_prevent_it():
    lost = Position.parse("....Y./....B./....GR/....../....../...... RY,BG 2 - f4:left 4")
    for move in ("e6-e5", "e6-e4"):
        assert str(explain(lost, move)).startswith("This still lets your opponent win.")


def test_move_with_nothing_to_it_is_given_no_reason():
    found = explain(Position.start(), "R@c3")
    assert (found.reasons, "no threat" in str(found)) == ((), True)


def test_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError, match="middle of its row"):
        explain(TWO_AT_ONCE, "a3-a2")
