"""`students=`, as a list of names and as the CSV files that platforms export."""

from pathlib import Path

import pytest

from isolate_widget import IsolateError

from .handins import NOTEBOOK, brief, graded, progress

ONE, TWO = "Student One", "Student Two"
NOTHING = "Handed in nothing."


@pytest.fixture(autouse=True)
def _in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def listed(text, encoding="utf-8"):
    Path("list.csv").write_bytes(text.encode(encoding))
    return "list.csv"


def test_absent_students_get_a_row_and_unknown_names_are_flagged():
    files = {
        "a.json": progress(1, name="ÓNE  student"),
        "student-3/week.json": progress(1, 1),
        "student-3/other.json": progress(1, title="Other"),
        "student-4.pdf": "%PDF",
        "student-4.ipynb": NOTEBOOK,
        "visitor.json": progress(1),
    }
    table = graded(files, students=[TWO, ONE, "student-3", "student-4"])
    assert brief(table) == [
        ("student-3", 2, None),
        ("student-4", None, "Handed in no progress file, only student-4.pdf and student-4.ipynb."),
        (ONE, 1, None),
        (TWO, None, NOTHING),
        ("visitor", 1, "Not on the class list."),
    ]
    assert table.scores.values == [[TWO, None], [ONE, 1], ["student-3", 2], ["student-4", None]]


def test_empty_list_knows_nobody():
    assert brief(graded({"a.json": progress(1)}, students=[])) == [
        ("a", 1, "Not on the class list.")
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Student Öne\nStudent Two\n",
        '"Öne, Student"\n"Two, Student"\n',
        "Name\nÖne, Student\nTwo, Student",
        "Class 7;\r\n\r\nID;Name\r\n1;Öne, Student\r\n2;Two, Student\r\n;\r\n",
        "Last Name\tFirst Name\tRole\nÖne\tStudent\tStudent\nTwo\tStudent\tStudent\n",
        ",Name,Vorname\n0,Öne,Student\n1,Two,Student\n",
        'Student,ID\n    Points Possible,\n"Öne, Student",1\n"Two, Student",2\n',
    ],
)
def test_list_is_read_as_spreadsheets_save_it(text, encoding):
    table = graded({"a.json": progress(1, name="Student Öne")}, students=listed(text, encoding))
    assert [(row["solved"], row["problem"]) for row in table] == [(1, None), (None, NOTHING)]


def test_lists_own_columns_are_kept_as_text_beside_the_score():
    students = listed(f"Name,ID,solved,x,x\n{TWO},008,no,a,b\n{ONE},007,yes\n")
    table = graded({"a.json": progress(1, 1, name=ONE)}, students=students)
    head, first, _ = table.csv().splitlines()
    assert head.startswith("Name,ID,solved (list),x,x (list),student,lesson,solved,")
    assert first.startswith(f"{ONE},007,yes,,,{ONE},Test,2,")
    assert table.scores.csv().splitlines() == [
        "Name,ID,solved,x,x (list),Test",
        f"{TWO},008,no,a,b,",
        f"{ONE},007,yes,,,2",
    ]


@pytest.mark.parametrize(
    ("heading", "login", "path"),
    [
        ("Identifier", "Participant {}", "Student One_{}_assignsubmission_file_/a.json"),
        ("Identifier", "Participant {}", "Participant_{}_assignsubmission_file_/a.json"),
        ("ID", "{}", "Student One_{}_assignsubmission_file_/a.json"),
        ("ID", "{}", "onestudent_{}_6789012_a.json"),
        ("Username", "s{}", "Week_s{}_attempt_2026-01-02-10-11-12_a.json"),
        ("Email address", "s{}@example.org", "s{}.json"),
    ],
)
def test_two_of_one_name_are_matched_by_their_logins(heading, login, path):
    students = listed(f"{heading},Full name\n{login.format(7)},{ONE}\n{login.format(8)},{ONE}\n")
    files = {path.format(8): progress(1, name=ONE, id="8"), path.format(7): progress(1, 1)}
    table = graded(files, students=students)
    assert {row[heading]: (row["solved"], row["problem"]) for row in table} == {
        login.format(7): (2, None),
        login.format(8): (1, None),
    }


def test_canvas_name_is_matched_with_no_id():
    table = graded({"onestudent_1_6789012_a.json": progress(1)}, students=[ONE])
    assert brief(table) == [(ONE, 1, None)]


def test_list_of_usernames_matches_blackboards_accounts():
    attempt = "Week_s1_attempt_2026-01-02-10-11-12"
    files = {f"{attempt}.txt": f"Name: {ONE} (s1)\n", f"{attempt}_a.json": progress(1)}
    assert brief(graded(files, students=["s1"])) == [("s1", 1, None)]


def test_name_that_fits_two_rows_is_flagged_and_given_to_neither():
    table = graded({"a.json": progress(1, name=ONE)}, students=listed(f"Name,ID\n{ONE},1\n{ONE},2"))
    assert brief(table) == [(ONE, 1, "In doubt"), *[(ONE, None, "In doubt")] * 2]
    assert [row["Test"] for row in table.scores] == [None, None]


def test_file_named_for_one_student_and_signed_by_another_is_given_to_neither():
    table = graded({"Student Two.json": progress(1, name=ONE)}, students=[ONE, TWO])
    assert [row["Test"] for row in table.scores] == [None, None]
    assert {problem for _, _, problem in brief(table)} == {"In doubt"}


def test_accents_decide_between_two_listed_names():
    table = graded({"a.json": progress(1, name="student öne")}, students=[ONE, "Student Öne"])
    assert brief(table) == [(ONE, None, NOTHING), ("Student Öne", 1, None)]


def test_list_says_whether_two_ids_of_one_name_are_two_people():
    files = {"a.json": progress(2, name=ONE, id="1"), "b.json": progress(1, 1, name=ONE, id="2")}
    assert brief(graded(files, students=[ONE])) == [(ONE, 2, None)]
    assert [row["solved"] for row in graded(files, students=[ONE, ONE])] == [2, 1]


def test_list_joins_a_misspelt_name_to_its_correction():
    files = {"a.json": progress(2, name="Oen", id=ONE), "b.json": progress(2, 1, name=ONE)}
    assert brief(graded(files, students=[ONE])) == [(ONE, 2, None)]


def test_list_tells_apart_the_copies_of_a_teachers_file():
    files = {f"{ONE}.json": progress(1, name="T"), f"{TWO}.json": progress(1, 1, name="T")}
    assert [row[:2] for row in brief(graded(files, students=[ONE, TWO]))] == [(ONE, 1), (TWO, 2)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("Wer,Gruppe\na,1\n", "no heading in"),
        ("Wer,Rolle\na,Student\nb,Student\n", "no heading in"),
        ("Name,ID\nOne, Student,1\n", "more cells than there are headings"),
    ],
)
def test_list_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(IsolateError, match=f"list.csv cannot be read as a class list: .*{cause}"):
        graded({}, students=listed(text))


@pytest.mark.parametrize("students", [7, [ONE, 7]])
def test_students_must_be_names(students):
    with pytest.raises(IsolateError, match="not 7"):
        graded({}, students=students)
