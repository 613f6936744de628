"""The examples in the README and the docs run, and their links and pictures are all there."""

import doctest
import re
from dataclasses import fields
from pathlib import Path

import pytest

from isolate_widget import Rules
from tools import check_facts
from tools.diagrams import diagrams

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/**/*.md"))]
PICTURES = sorted(
    path for path in PROJECT.glob("docs/**/*") if path.suffix in (".gif", ".png", ".svg")
)
MOST_PICTURE_BYTES = 950_000


def examples(page):
    return re.findall(r"^```(python|pycon)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for language, code in examples(page):
        if language == "python":
            exec(code, names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert not runner.run(session, clear_globs=False).failed
            names = session.globs


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def links(page):
    """The file and the anchor of each link or picture that stays within the project."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [(path, at) for path, at in links(page) if at and at not in anchors(path)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pictures_are_described(page):
    assert [alt for alt in re.findall(r"!\[(.*?)\]\(", prose(page)) if len(alt.split()) < 5] == []


def test_every_page_and_picture_is_linked():
    linked = {path for page in PAGES for path, _ in links(page)}
    assert [path for path in [*PAGES[1:], *PICTURES] if path.resolve() not in linked] == []


@pytest.mark.parametrize("guide", sorted(PROJECT.glob("docs/guides/*.md")), ids=lambda p: p.name)
def test_each_step_of_a_guide_has_a_picture(guide):
    steps = re.findall(r"^## (\d.*?)\n(.*?)(?=^## |\Z)", prose(guide), re.M | re.S)
    assert steps
    assert [title for title, text in steps if "![" not in text] == []


def test_every_house_rule_is_in_the_table_of_the_rules():
    page = (PROJECT / "docs/rules.md").read_text(encoding="utf-8")
    assert [rule.name for rule in fields(Rules) if f"| `{rule.name}` |" not in page] == []


def test_pictures_are_small():
    assert sum(path.stat().st_size for path in PICTURES) < MOST_PICTURE_BYTES


def test_diagrams_show_the_rules_as_they_are_played():
    stale = [path.name for path, svg in diagrams().items() if path.read_text("utf-8") != svg]
    assert stale == [], "Run `python tools/make_pictures.py rules`."


def test_known_facts_are_those_of_the_shipped_tables():
    facts, page = list(check_facts.tables()), check_facts.PAGE.read_text("utf-8")
    assert len(facts) == 4
    assert [fact for fact in facts if fact not in page] == []
