"""Building the tables of seven tiles in an empty cache, and checking them against the cases."""

import os
import resource
import tempfile
import time

from isolate_widget import Position, build_tables
from isolate_widget.engine.endgames.files import tables_for
from tests.cases import load
from tests.engine.test_endgames import agrees


def timed(function, *arguments):
    began = time.process_time()
    return function(*arguments), time.process_time() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        _, six = timed(build_tables, 6)
        path, seven = timed(build_tables, 7)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        print(f"six tiles {six:.1f} s, seven {seven:.0f} s ({seven / six:.0f} times)")
        print(f"peak {peak / 1e9:.2f} GB, file {path.stat().st_size / 1e6:.1f} MB")
        cases = load("endgames")
        data, reading = timed(tables_for, Position.parse(cases[0]["position"]))
        print(f"reading it takes {reading:.1f} s and {len(data) / 1e6:.0f} MB")
        wrong = [case for case in cases if not agrees(case)]
        print(f"{len(cases) - len(wrong)} of {len(cases)} cases agree")
        assert not wrong
