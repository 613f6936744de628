"""Hand-ins as learning platforms and zip programs make them."""

import zipfile
from pathlib import Path

import pytest

from isolate_widget import Lesson, NotationError, gradebook
from isolate_widget.teaching.progress import archives

from .handins import NOTEBOOK, STEPS, brief, graded, progress, zipped

ONE, TWO = "Student One", "Student Two"


@pytest.fixture(autouse=True)
def _in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_zip_and_folder_give_the_same_rows_and_nothing_is_written():
    junk = ["Icon\r", "Thumbs.db", "__MACOSX/._s1.json", ".DS_Store"]
    files = dict.fromkeys(junk, "\0") | {
        "stray.txt": "",
        "s1.json": progress(1),
        "s2.zip": zipped({"upload/work.zip": zipped({"mine.json": progress(1, 1)})}),
    }
    table = graded({f"wrapper/{name}": content for name, content in files.items()})
    assert brief(table) == [("s1", 1, None), ("s2/work/mine", 2, None)]
    assert (table.ignored, list(Path().iterdir())) == (("stray.txt",), [Path("class.zip")])
    zipfile.ZipFile("class.zip").extractall()
    assert gradebook("wrapper", Lesson("Test", STEPS)) == table


@pytest.mark.parametrize("ending", ["file_/", "file/", "file_"])
def test_moodle_gives_each_student_a_folder_or_a_prefix(ending):
    table = graded(
        {
            f"{ONE}_11_assignsubmission_{ending}my-progress.json": progress(2),
            f"{ONE}_11_assignsubmission_{ending}again.zip": zipped({"a.json": progress(1, 1)}),
            f"{ONE}_11_assignsubmission_onlinetext_/onlinetext.html": "Done",
            f"{ONE}_12_assignsubmission_{ending}my-progress.json": progress(2),
            f"{TWO}_13_assignsubmission_{ending}work.ipynb": NOTEBOOK,
        }
    )
    assert brief(table)[:2] == [(ONE, 2, None), (ONE, 1, None)]
    assert brief(table)[2][2].startswith("Handed in no progress file, only Student Two_13")


def test_canvas_names_its_students_by_number():
    table = graded(
        {
            "onestudent_12345_6789012_my-progress.json": progress(1),
            "onestudent_LATE_12345_6789099_Student-One-1.json": progress(1, 1, name=ONE),
            "twostudent_12346_6789013_my-progress.json": progress(1),
            "twostudent_12347_6789014_work.zip": zipped({"my-progress.json": progress(1, 1)}),
        }
    )
    assert brief(table) == [(ONE, 2, None), ("twostudent", 2, None), ("twostudent", 1, None)]


@pytest.mark.parametrize("prefix", ["cs_101_2026_fall/", "a_2026_01_", "a_20260102_101112_"])
def test_names_with_dates_are_not_taken_for_canvas(prefix):
    table = graded({f"{prefix}s1.json": progress(1), f"{prefix}s2.json": progress(1)})
    assert len(table) == 2


def test_blackboard_receipt_gives_the_name_and_no_row_of_its_own():
    def attempt(login, day):
        return f"Week_1_{login}_attempt_2026-01-0{day}-10-11-12"

    table = graded(
        {
            f"{attempt('s_1', 2)}.txt": f"Name: {ONE} (s_1)\r\nAssignment: Week_1\r\n",
            f"{attempt('s_1', 2)}_my-progress.json": progress(1),
            f"{attempt('s_1', 3)}_my-progress.json": progress(1, 1),
            f"{attempt('t_1', 2)}.txt": f"Name: {TWO} (t_1)\n",
            f"{attempt('s3', 2)}_my-progress.json": progress(1),
        }
    )
    assert brief(table) == [
        ("s3", 1, None),
        (ONE, 2, None),
        (TWO, None, "Handed in no progress file."),
    ]
    assert table.ignored == ()


def test_account_settles_two_devices_and_exposes_a_copied_file():
    one, two = (f"{name}_assignsubmission_file_/" for name in (f"{ONE}_1", f"{TWO}_2"))
    phone, laptop = progress(2, name=ONE, id="phone"), progress(1, 1, name=ONE, id="laptop")
    assert brief(graded({f"{one}a.json": phone, f"{one}b.json": laptop})) == [(ONE, 2, None)]
    copied = graded({f"{one}a.json": phone, f"{two}a.json": phone})
    assert brief(copied) == [(ONE, 1, "In doubt"), (TWO, 1, "In doubt")]
    mixed = graded({f"{two}a.json": laptop, f"{two}b.json": progress(1, name=TWO)})
    assert brief(mixed) == [(TWO, 1, "Not counted")]


def test_student_is_followed_from_one_assignment_to_the_next():
    weeks = {
        f"week-{week}.zip": zipped({f"{ONE}_{week}_assignsubmission_file_/a.json": work})
        for week, work in enumerate([progress(1, name=ONE), progress(1, 1, name=ONE)])
    }
    assert brief(graded(weeks)) == [(ONE, 2, None)]


@pytest.mark.parametrize("spelling", ["é".encode("cp437"), "é".encode(), "e\u0301".encode()])
def test_names_are_read_as_windows_and_macos_write_them(spelling):
    blank = "#" * len(spelling)
    data = zipped({f"a\\caf{blank}.json": progress(1), "../z.json": progress(1)})
    table = graded(data.replace(f"caf{blank}".encode(), b"caf" + spelling))
    assert brief(table) == [("a/café", 1, None), ("z", 1, None)]


def with_a_password(data):
    flags = data.index(b"PK\1\2") + 8
    return data[:flags] + b"\1" + data[flags + 1 :]


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.json": progress(1)})


@pytest.fixture
def _small_limits(monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 20)
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 500_000)
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1_000_000)


REFUSED = {
    "damaged, or is not a zip": nested(1)[:-30],
    "has a password": with_a_password(nested(1)),
    "more than 20 files": zipped({str(number): "" for number in range(21)}),
    "MB would have to be unpacked": zipped(
        {f"{number}.json": " " * 400_000 for number in range(3)}
    ),
}
PARTLY_REFUSED = {
    "nested more than 4 deep": zipped({"a.zip": nested(3), "b.zip": nested(3)}),
    "over the limit of 0.5 MB": zipped({"a.json": " " * 2_000_000}),
    "the zip is damaged": zipped({"a.json": "one"}, zipfile.ZIP_STORED).replace(b"one", b"two"),
    "with Deflate": zipped({"a.json": progress(1)}, zipfile.ZIP_BZIP2),
}


@pytest.mark.usefixtures("_small_limits")
@pytest.mark.parametrize("cause", REFUSED | PARTLY_REFUSED)
def test_one_students_bad_zip_is_only_their_problem(cause):
    good = zipped({"b.zip": nested(1), "film.mp4": bytes(2_000_000)})
    bad, other = graded({"s1.zip": (REFUSED | PARTLY_REFUSED)[cause], "s2.zip": good})
    assert bad["student"].startswith("s1")
    assert cause in bad["problem"]
    assert (other["solved"], other["problem"]) == (1, None)


@pytest.mark.usefixtures("_small_limits")
def test_one_students_zips_cannot_use_up_the_others_allowance():
    many = zipped({f"{number}.zip": nested(1) for number in range(10)})
    greedy = zipped({f"{number}.zip": many for number in range(10)})
    assert brief(graded({"s1.zip": greedy, "s2.zip": nested(1)}))[-1] == ("s2/a", 1, None)


@pytest.mark.usefixtures("_small_limits")
@pytest.mark.parametrize("cause", REFUSED)
def test_whole_zip_that_cannot_be_read_is_an_error(cause):
    with pytest.raises(NotationError, match=f"class.zip cannot be opened: .*{cause}"):
        graded(REFUSED[cause])


def test_zip_with_any_byte_changed_is_read_or_refused_with_a_cause():
    data = zipped({"é.json": progress(1)})
    lesson = Lesson("Test", STEPS)
    for index in range(len(data)):
        damaged = data[:index] + bytes([data[index] ^ 0xFF]) + data[index + 1 :]
        Path("class.zip").write_bytes(zipped({"s1.zip": damaged, "s2.json": progress(1)}))
        rows = list(gradebook("class.zip", lesson))
        assert all(row["solved"] == 1 or row["problem"] for row in rows)
        assert rows[-1]["student"] == "s2"
