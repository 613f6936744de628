"""How a table is shown and saved."""

import pytest

from isolate_widget import IsolateError, Table

SCORES = Table(("player", "score"), [["<Zoë>", 16.0], ["b", 15.5], ["c", 8 / 15], ["d", None]])


def test_numbers_have_no_needless_decimals():
    assert repr(SCORES).split() == [
        "player",
        "score",
        "<Zoë>",
        "16",
        "b",
        "15.5",
        "c",
        "0.533",
        "d",
    ]


def test_extension_decides_the_format(tmp_path):
    SCORES.save(tmp_path / "a.CSV")
    SCORES.save(tmp_path / "a.html")
    assert (tmp_path / "a.CSV").read_text("utf-8-sig").startswith("player,score\n<Zoë>,16.0\n")
    assert "<td>&lt;Zoë&gt;</td><td>16</td>" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["a.xlsx", "a"])
def test_other_extensions_are_refused(name, tmp_path):
    with pytest.raises(IsolateError, match=f"'{name}': end the name in .csv or .html"):
        SCORES.save(tmp_path / name)
    assert not (tmp_path / name).exists()


def test_text_stays_text_in_latex():
    latex = Table(["win_rate"], [["[$1 & \\bye\n\n9%"]])._repr_latex_()
    assert r"win\_rate \\" in latex
    assert r"{\char91}\$1 \& {\char92}bye  9\% \\" in latex


def test_long_table_is_cut_into_pages_in_latex_and_loses_no_row():
    latex = Table(["n"], [[f"row{n}"] for n in range(81)])._repr_latex_()
    assert (latex.count(r"\begin{tabular}"), latex.count("row")) == (3, 81)
