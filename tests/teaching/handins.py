"""Making the files that a class hands in."""

import io
import json
import zipfile
from pathlib import Path

from isolate_widget import Lesson, Step, goals, gradebook
from isolate_widget.teaching.progress.records import question_of
from tests.examples import TWO_AT_ONCE

STEPS = [Step("", TWO_AT_ONCE, goals.isolate(2), title=title) for title in ("A", "B", "C")]
NOTEBOOK = '{"cells": []}'


def progress(*tries, name=None, id=None, restarts=0, title="Test"):
    """Write a file in which the first steps were solved in so many tries."""
    work = [
        {"step": step.id, "question": question_of(step), "solved": True, "tries": count}
        for step, count in zip(STEPS, tries, strict=False)
    ]
    content = {"format": "isolate-progress", "version": 2, "lessons": {title: work}}
    if name:
        content["student"] = {"name": name, "id": id or name, "restarts": restarts}
    return json.dumps(content)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def graded(files, **options):
    """Grade a zip of these files, or these bytes of one."""
    Path("class.zip").write_bytes(files if isinstance(files, bytes) else zipped(files))
    return gradebook("class.zip", Lesson("Test", STEPS), **options)


def brief(table):
    """Give each row's student, score, and the words with which its problem opens."""
    return [
        (row["student"], row["solved"], row["problem"] and row["problem"].partition(":")[0])
        for row in table
    ]
