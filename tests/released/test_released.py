"""The two promises: released programs keep working, and what they stored keeps opening."""

import pickle
import subprocess
import sys
from pathlib import Path

from isolate_widget import Lesson, Move, puzzles
from isolate_widget.arena.encoding import numbers

HERE = Path(__file__).parent


def test_program_written_against_the_release_still_runs():
    done = subprocess.run([sys.executable, HERE / "check.py"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_every_kind_of_value_that_the_release_pickled_opens():
    old = pickle.loads((HERE.parent / "formats" / "values-1.pickle").read_bytes())
    assert old["effect"].position.outcome == (1, "cleared")
    assert Lesson("Unpickled", [old["step"]]).attempt("win", "a3-b3") == old["feedback"]
    assert (old["record"].tries, old["puzzle"]) == (1, puzzles()[0])
    assert (old["solution"].turns, old["line"].turns) == (1, 1)
    assert (old["judgement"].verdict, len(old["results"].forfeits)) == ("missed win", 2)
    assert "Pickled" in old["page"].html()
    third_time = old["episode"].after(numbers((3, 3))[Move.parse("a3-b3")])
    assert third_time.returns() == [0, 0]
    assert third_time.legal_actions() == []
