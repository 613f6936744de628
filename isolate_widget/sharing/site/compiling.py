"""Compiling what a page imports as it starts, which would be most of the wait in each browser.

Only the same Python can do that, so `packing.py` runs this file in Pyodide, under Node.
"""

import importlib
import importlib.util
import io
import marshal
import sys
import zipfile
from pathlib import Path

_NEVER_IMPORTED = (
    "_pydatetime",
    "_pydecimal",
    "_pyio",
    "_pyrepl/",
    "doctest",
    "http/",
    "imaplib",
    "mailbox",
    "multiprocessing/",
    "pdb",
    "pickletools",
    "pydoc",
    "unittest/",
    "wsgiref/",
    "xml",
)
"""The beginnings of the largest names in the standard library that a page has no use for."""


def compile_imports(library: Path, stdlib: Path, keeps_all: bool) -> None:
    """Open the pages' boards, and put bytecode in the place of each source that this imported."""
    sys.dont_write_bytecode = True
    sys.path.append(str(library))
    visit = importlib.import_module("isolate_widget.sharing.site.visit")
    course = importlib.import_module("isolate_widget.teaching.courses").BUILT_IN
    for lesson in ("", course.read_bytes()):
        visit.Visit(lesson, lambda: None).view()
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    for path in library.rglob("*.py"):
        if str(path) in imported:
            name = path.relative_to(library).as_posix()
            path.with_suffix(".pyc").write_bytes(_bytecode(path.read_bytes(), name, optimize=2))
            path.unlink()
    own = next(place for place in sys.path if place.endswith(".zip"))
    packed = io.BytesIO()
    with zipfile.ZipFile(own) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if f"{own}/{name}" in imported:
                content = _bytecode(content, name, optimize=0 if keeps_all else 2)
                name += "c"
            elif name.startswith(_NEVER_IMPORTED) and not keeps_all:
                continue
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    stdlib.write_bytes(packed.getvalue())


def _bytecode(source: bytes, name: str, optimize: int) -> bytes:
    """Make a `.pyc` file. Level 2 leaves out the docstrings."""
    code = compile(source, name, "exec", optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
