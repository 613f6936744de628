import pickle
import random
from collections import defaultdict

import pytest

from isolate_widget import Position, Rules
from isolate_widget.rules.history import History

ENDLESS = Rules(quiet_limit=None)


@pytest.mark.parametrize("seed", range(5))
def test_repetitions_are_counted_however_long_ago_they_were(seed):
    def key(position):
        return frozenset(position.tiles.items()), position.turn, position.ban

    start = Position.parse("/".join(["RY" + "." * 10, "." * 12, "BG" + "." * 10]), rules=ENDLESS)
    history, rng = History.starting_at(start), random.Random(seed)
    numbers, oldest = defaultdict(list, {key(start): [0]}), 0
    while (
        options := []
        if history.outcome
        else list(map(history.after, history.position.legal_moves()))
    ):
        for option in options:
            earlier = numbers[key(option.position)]
            assert option.times_seen == len(earlier) + 1
            assert (option.outcome == (None, "repetition")) == (len(earlier) == 2)
            oldest = max([oldest, *(option.number - number for number in earlier)])
        history = rng.choice([option for option in options if not option.outcome] or options)
        numbers[key(history.position)].append(history.number)
    assert oldest > 130
    assert pickle.loads(pickle.dumps(history)).moves == history.moves
