"""The two promises: released programs keep working, and what they stored keeps opening."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def test_program_written_against_the_release_still_runs():
    done = subprocess.run([sys.executable, HERE / "check.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert all("ompiling" in line for line in done.stderr.splitlines())
