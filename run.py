"""Install Isolate into ./.venv, and then open it or test it.

python run.py [flags]        open JupyterLab on a board; the flags go to `isolate`
python run.py test [flags]   run the tests on all cores; the flags go to pytest
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")


def can_run(python: Path) -> bool:
    """Whether it starts, and still has its packages: an upgrade of the system can take either."""
    try:
        return (
            subprocess.run([str(python), "-c", "import pip"], capture_output=True).returncode == 0
        )
    except OSError:
        return False


def install(extra: str) -> None:
    """Skipped while the last install still fits, so that later starts need no network."""
    stamp = VENV / f"installed{extra}.txt"
    wanted = os.fsencode(PROJECT) + (PROJECT / "pyproject.toml").read_bytes()
    is_sound = can_run(SCRIPTS / "python")
    if is_sound and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV}, which can take a few minutes.", flush=True)
    if not is_sound:
        for stale in [*SCRIPTS.glob("python*"), *VENV.glob("installed*.txt")]:
            stale.unlink()
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(SCRIPTS / "python"), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]
    if subprocess.call(pip, cwd=PROJECT):
        sys.exit("The install failed: pip gives the cause above.")
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> None:  # Quoted, so that an old Python gets to the message.
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit(f"Isolate needs Python 3.10 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        os.chdir(PROJECT)
        command = [str(SCRIPTS / "python"), "-m", "pytest", "-n", "auto", *arguments[1:]]
    else:
        install("[plots]")
        command = [str(SCRIPTS / "isolate"), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
