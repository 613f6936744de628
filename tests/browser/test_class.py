"""A lesson goes from a teacher's notebook to two students, and comes back as a gradebook."""

import re
import shutil
from contextlib import ExitStack, closing

import nbformat
from playwright.sync_api import expect

from tests.examples import TWO_AT_ONCE

FIRST_DRAFT = f"""
p = "{TWO_AT_ONCE}"
lesson = Lesson("Cafe week", [
    Step("Isolate two.", p, goals.isolate(2)),
    Step("Which tile is in the middle of a row?", p, goals.cells("a3"), title="Find"),
    Step("Any slide.", p, title="Spare"),
])
"""
EDITED = f"""
p = "{TWO_AT_ONCE}"
lesson = Lesson("Café Week", [
    Step("Which tile is the highest?", p, goals.cells("a4"), title="Find"),
    Step("Isolate two tiles.", p, goals.isolate(2), title="Two"),
    Step("Any slide.", p, title="Spare"),
])
"""


def click(student, *cells):
    for cell in cells:
        student.page.get_by_role("gridcell", name=re.compile(f"^{cell},")).click()


def press(student, name):
    student.page.get_by_role("button", name=name, exact=True).click()


def go_on(student, question):
    press(student, "Next")
    expect_question(student, question)


def expect_question(student, question):
    expect(student.page.get_by_role("heading").filter(has_text=question)).to_be_visible()


def test_lesson_is_handed_out_edited_and_graded(lab, browser):
    desk = lab.folder / "teacher"
    (desk / "handed-in").mkdir(parents=True)
    source = nbformat.read(shutil.copy(lab.folder / "teach.ipynb", desk), 4)
    cell = {cell.id: index for index, cell in enumerate(source.cells)}

    def run(key):
        teacher.run(source.cells[cell[key]].source, cell[key])

    def hand_out(steps):
        teacher.run(steps, cell["steps"])
        run("hand-out")
        return teacher.python(result="[f'{name}.lesson', for_students]")

    def enrol(name, file, code):
        home = lab.folder / name
        home.mkdir()
        shutil.copy(desk / file, home)
        cells = [nbformat.v4.new_code_cell(code.replace("Your Name", name))]
        work = nbformat.v4.new_notebook(cells=cells, metadata=source.metadata)
        nbformat.write(work, home / "work.ipynb")
        student = notebooks.enter_context(closing(lab.open(browser, f"{name}/work.ipynb")))
        student.command("notebook:run-all-cells")
        return student

    with ExitStack() as notebooks:
        teacher = notebooks.enter_context(closing(lab.open(browser, "teacher/teach.ipynb")))
        run("cell-1")

        early = enrol("early", *hand_out(FIRST_DRAFT))
        click(early, "a3", "b3")
        go_on(early, "in the middle")
        click(early, "a3")
        press(early, "Check")
        go_on(early, "Any slide.")

        late = enrol("late", *hand_out(EDITED))
        click(late, "a3")
        press(late, "Check")
        click(late, "a3", "a4")
        press(late, "Check")
        go_on(late, "Isolate two tiles.")
        click(late, "a3", "c3")
        go_on(late, "Any slide.")

        shutil.copy(lab.folder / "early" / "early.json", desk / "handed-in")
        shutil.copy(lab.folder / "late" / "late.json", desk / "handed-in" / "late.txt")
        run("grades")
        rows = teacher.page.get_by_role("table").filter(has_text="1. Find").get_by_role("row")
        expect(rows).to_have_count(7)
        assert [" | ".join(row.split("\t")) for row in rows.all_inner_texts()] == [
            "student | lesson | solved | tries | hints | shown | 1. Find | 2. Two | 3. Spare | "
            "problem",
            "early | Café Week | 1 | 1 | 0 | 0 | changed | solved |  | "
            "Counted: work under the title 'Cafe week', whose accents differ. "
            "Not counted: work on an earlier form of step 1.",
            "late | Café Week | 2 | 3 | 0 | 0 | solved | solved |  | ",
            "step | students | solved | tries | hints | shown | skipped",
            "1. Find | 1 | 1 | 2 | 0 | 0 | 0",
            "2. Two | 2 | 2 | 2 | 0 | 0 | 0",
            "3. Spare | 0 | 0 | 0 | 0 | 0 | 0",
        ]
        assert teacher.errors + early.errors + late.errors == []
