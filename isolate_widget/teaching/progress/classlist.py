"""A class list, given as names or as the CSV file that a platform or a spreadsheet exports."""

import csv
import io
import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from ...base.errors import IsolateError, NotationError
from ...base.files import PathLike, as_path, read_text
from ...base.words import quoted
from .names import name_form, run_together, words_of
from .platforms import Account


def _heading(text: str) -> str:
    return "".join(name_form(text))


def _headings(texts: str) -> list[str]:
    return list(map(_heading, texts.split(",")))


_FIRST_NAME = _headings("first name,firstname,first,given name,forename,vorname,prénom,nombre")
_LAST_NAME = _headings(
    "last name,lastname,last,family name,surname,nachname,nom,nom de famille,apellidos,apellido(s)"
)
_FULL_NAME = _headings(
    "full name,fullname,student name,name,names,student,students,pupil,learner,"
    "vollständiger name,nom complet,nombre completo"
)
_LOGIN = _headings(
    "username,user name,login,sis login id,email,e-mail,email address,"
    "student id,student number,id number,sis user id,identifier,id"
)
_NOT_A_STUDENT = _heading("Points Possible")
"""Canvas puts a row of this name under the headings."""
_DELIMITERS = ";\t,"

_SPELLINGS: Sequence[Callable[[str], Iterable[Hashable]]] = (
    lambda name: [words_of(name)],
    lambda name: [tuple(sorted(words_of(name)))],
    lambda name: [name_form(name)],
    run_together,
)
"""The ways in which two names can agree, the closest first."""


@dataclass(frozen=True, eq=False)
class ListedStudent:
    """One row of a class list."""

    name: str
    cells: tuple[str, ...] = ()


class ClassList:
    """The students of a class, who can be looked up by name or by login."""

    def __init__(self, students: Sequence[ListedStudent], columns: Sequence[str] = ()) -> None:
        self.students = students
        self.columns = columns
        self._by_name = [defaultdict[Hashable, list[ListedStudent]](list) for _ in _SPELLINGS]
        self._by_login = defaultdict[tuple[str, str], list[ListedStudent]](list)
        for student in students:
            for spell, index in zip(_SPELLINGS, self._by_name, strict=True):
                for spelling in spell(student.name):
                    index[spelling].append(student)
            for column, cell in zip(map(_heading, columns), student.cells, strict=True):
                if column in _LOGIN and cell.strip():
                    self._by_login[column, _login(cell)].append(student)

    def with_account(self, account: Account) -> list[ListedStudent]:
        """Find the students whom a platform's account may stand for."""
        named = self.called(account.name)
        if not named:
            by_username = [] if account.login.isdecimal() else self.called(account.login)
            return self._with_login(account.login, account.columns) or by_username
        # The name goes first, since a school's own ids may look like the platform's numbers.
        for login, columns in [(account.login, account.columns), (account.key, _LOGIN)]:
            if found := [row for row in self._with_login(login, columns) if row in named]:
                return found
        return named

    def called(self, name: str) -> list[ListedStudent]:
        """Find the students whose name agrees best with this text, or else whose login it is."""
        if not words_of(name):
            return []
        for spell, index in zip(_SPELLINGS, self._by_name, strict=True):
            if found := [student for spelling in spell(name) for student in index[spelling]]:
                return list(dict.fromkeys(found))
        return self._with_login(name, _LOGIN)

    def _with_login(self, login: str, columns: Iterable[str]) -> list[ListedStudent]:
        found = (student for column in columns for student in self._by_login[column, _login(login)])
        return list(dict.fromkeys(found))


def _login(text: str) -> str:
    return text.strip().casefold().partition("@")[0]


def read_class_list(students: PathLike | Iterable[str]) -> ClassList:
    """Make a class list from names, or from the path of a CSV file."""
    if isinstance(students, str | os.PathLike):
        path = as_path(students)
        try:
            return _from_csv(read_text(path))
        except (NotationError, csv.Error) as error:
            raise NotationError(f"{path.name} cannot be read as a class list: {error}") from None
    if not isinstance(students, Iterable):
        raise IsolateError(f"students is a list of names or a path, not {quoted(students)}.")
    names = list(students)
    for name in names:
        if not isinstance(name, str):
            raise IsolateError(f"A student's name is text, not {quoted(name)}.")
    return ClassList([ListedStudent(name.strip()) for name in names if name.strip()])


def _from_csv(text: str) -> ClassList:
    """Read a table from its row of headings on, or else a bare column of names."""
    if "\0" in text:
        raise NotationError("it is not text. Save it as CSV.")
    readings = [_rows(text, delimiter) for delimiter in _DELIMITERS]
    if tables := [table for table in map(_from_headings, readings) if table]:
        return _from_table(max(tables, key=lambda table: len(table[0])))
    for rows in readings:
        if wide := next((row for row in rows if any(row[1:])), None):
            raise NotationError(
                f"no heading in {quoted(wide)} says where the names are. "
                'Head their column "Name", or two columns "First name" and "Last name".'
            )
    if not readings[-1]:
        raise NotationError("it is empty.")
    narrowest = min(readings, key=lambda rows: len(rows[0][0]))
    return ClassList([ListedStudent(row[0].strip()) for row in narrowest])


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return [row for row in rows if "".join(row).strip()]


def _from_headings(rows: list[list[str]]) -> list[list[str]]:
    """Leave out any title above the headings. Rows that have no headings give nothing."""
    starts = [number for number, row in enumerate(rows) if _name_columns(row)]
    if not starts:
        return []
    wide = (number for number in starts if len(list(filter(None, rows[number]))) > 1)
    headings, *below = rows[next(wide, starts[0]) :]
    column = _name_columns(headings)[0]
    is_a_role = below and all(row[column : column + 1] == [headings[column]] for row in below)
    return [] if is_a_role else [headings, *below]


def _name_columns(row: Sequence[str]) -> list[int]:
    """Find the columns that make up a name, if this is a row of headings."""
    headings = list(map(_heading, row))

    def column(known: Sequence[str]) -> list[int]:
        return [headings.index(heading) for heading in known if heading in headings][:1]

    first = column(_FIRST_NAME)
    last = column(_LAST_NAME)
    full = column(_FULL_NAME)
    if first and last:
        return first + last
    if [headings[index] for index in full] == ["name"]:
        return first + full + last  # Beside a column for one part of the name, it has the other.
    return full or first or last or column(_LOGIN)


def _from_table(table: list[list[str]]) -> ClassList:
    columns, *rows = table
    name_columns = _name_columns(columns)
    logins = [index for index, column in enumerate(columns) if _heading(column) in _LOGIN]
    students = []
    for row in rows:
        if any(row[len(columns) :]):
            raise NotationError(
                f"the row {quoted(row)} has more cells than there are headings. "
                "Put quotes round a name that has a comma."
            )
        cells = (row + [""] * len(columns))[: len(columns)]
        name = " ".join(word for index in name_columns for word in cells[index].split())
        name = name or next(filter(None, (cells[index].strip() for index in logins)), "")
        if name and _heading(name) != _NOT_A_STUDENT and row != columns:
            students.append(ListedStudent(name, tuple(cells)))
    return ClassList(students, columns)
