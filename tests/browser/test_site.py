"""The static site, built by the command and served under a sub-path."""

import io
import os
import re
import shutil
import subprocess
import tarfile
import zipfile
from contextlib import ExitStack

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from isolate_widget import Game, Lesson, Step, goals, gradebook, puzzles, tutorial
from isolate_widget.sharing.site import runtime
from isolate_widget.teaching.judging import referee
from tests.browserless import until
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

from . import installing
from .axe import violations
from .lab import PLAIN_HOST, Notebook
from .static import (
    PHONE,
    build,
    serve,
    serve_with_nginx,
    started,
    student,
    wait_until_kept_offline,
    wait_until_stored,
)
from .test_other_browsers import Window, firefox

pytestmark = pytest.mark.xdist_group("installed")

LAST_RELEASE = "9ad8881"
THINKING = 120_000
TWO = Step("Isolate two.", TWO_AT_ONCE, goals.isolate(2), title="Two")
WIN = Step("Win at once.", ONE_FROM_A_WIN, goals.win(), title="Win")


@pytest.fixture(scope="module")
def pyodide(tmp_path_factory):
    return ["--pyodide", runtime.find(None, tmp_path_factory.mktemp("pyodide"))]


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    Lesson("Week one", [TWO, WIN]).save(folder / "week one.lesson")
    Lesson("Week <two>", [WIN]).save(folder / "Lesson #2.lesson")
    question = Step("Click a3 and a4.", TWO_AT_ONCE, goals.cells("a3", "a4"))
    Lesson("Cells", [question]).save(folder / "question.lesson")
    return [folder / f"{name}.lesson" for name in ("week one", "Lesson #2", "question")]


@pytest.fixture(scope="module")
def sites(tmp_path_factory, pyodide, lessons):
    """A folder with a bare site in `club`, and one with lessons in `school/class`."""
    folder = tmp_path_factory.mktemp("sites")
    assert "no outside request" in build(folder / "club", *pyodide)
    build(folder / "school" / "class", *lessons, *pyodide)
    return folder


@pytest.fixture(scope="module")
def address(sites):
    with serve(sites, is_old=True) as address:
        yield address


def wait_for_a_turn_in(board, position):
    """Wait for Python's own view of a position, since a move is shown before it is answered."""
    until(lambda: board.tiles() == position.tiles)
    expect(board.root.locator(".iso-lesson[data-busy]")).to_have_count(0, timeout=THINKING)
    board.root.locator(".iso-open" if position.hand else ".iso-pushable").first.wait_for()


def solve(board, step):
    if step.goal.is_question:
        board.click(*step.goal.cells)
        board.button("Check").click()
    else:
        position = step.position
        for move in referee.solution(step, referee.begin(step)).moves:
            if position.turn == step.position.turn:
                wait_for_a_turn_in(board, position)
                board.play(move)
            position = position.play(move)
    feedback = board.root.locator(".iso-feedback")
    expect(feedback).to_have_attribute("data-result", "solved", timeout=THINKING)


def downloaded(board, action):
    with board.page.expect_download() as download:
        action()
    return download.value


def test_game_is_begun_before_python_has_started_and_survives_a_reload(browser, address):
    with student(browser, f"{address}/club/version.txt") as visitor:
        page = visitor.page
        held = []
        page.context.route("**/python.zip", lambda route: held.append(route), times=1)
        page.goto(f"{address}/club/")
        board = visitor.board()
        board.expect_status("Starting")
        board.click("c3")
        board.expect_status("Your click is kept")
        held[0].continue_()
        expect(board.status).to_contain_text("Computer (easy) placed", timeout=THINKING)
        tiles = board.tiles()
        assert (len(tiles), tiles["c3"]) == (2, "R")

        page.reload()
        assert visitor.board().tiles() == tiles
        board.button("New game").click()
        expect(board.root.get_by_role("option", name="(expert), weaker here")).to_have_count(2)
        expect(board.root.get_by_role("option", name="(easy), weaker")).to_have_count(0)
        assert started(visitor).tiles() == tiles
        board.button("Start game").click()
        until(lambda: not board.tiles())
        board.play_a_short_game()
        board.button("Menu").click()
        record = downloaded(board, board.button("Download the record").click)
        assert Game.load(record.path()).outcome.reason == "resigned"
        board.button("Menu").click()
        replay = downloaded(board, board.button("Download a replay page").click)
        assert replay.path().read_text("utf-8").startswith("<!doctype")
        assert (violations(board), visitor.errors) == ([], [])


def test_game_is_kept_in_firefox_and_opens_offline(sites, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    is_kept = """navigator.serviceWorker.ready
        .then(() => caches.match(location.href)).then(Boolean).then(arguments[0])"""
    with firefox() as driver:
        window = Window(driver)
        with serve(sites) as address:
            driver.get(f"{address}/club/")
            window.click("[data-cell=c3]")
            window.sees("[role=status]", "Computer (easy) placed")
            window.until(lambda _: driver.execute_async_script(is_kept))
        driver.get(f"{address}/club/")  # The driver's own refresh goes past the service worker.
        window.sees("[role=status]", "Computer (easy) placed")
        window.click(".iso-open")
        window.sees(".iso-move", "4")


def puzzle_on(board):
    tiles = board.tiles()
    return next(puzzle for puzzle in puzzles() if puzzle.position.tiles == tiles)


def test_first_chapter_a_puzzle_and_a_review_work_on_a_phone(browser, address, tmp_path):
    with student(browser, f"{address}/club/", **PHONE) as visitor:
        board = started(visitor)
        board.tab("Learn").click()
        for step in tutorial().steps[:5]:
            expect(board.root.locator(".iso-lesson .iso-title").first).to_have_text(step.title)
            expect(board.root.get_by_role("grid")).to_be_in_viewport(ratio=1)
            solve(board, step)
            board.button("Next").click()

        board.tab("Puzzles").click()
        expect(board.root).to_contain_text("0 solved so far")
        solve(board, puzzle_on(board).step())
        expect(board.root).to_contain_text("1 solved so far")
        visitor.page.reload()
        expect(started(visitor).tab("Puzzles")).to_have_attribute("aria-selected", "true")

        game = Game(ONE_FROM_A_WIN)
        game.play("a4-a3")
        game.resign(1)
        game.save(tmp_path / "lost.isolate")
        board.tab("Play").click()
        board.button("Menu").click()
        board.root.locator("input[type=file]").set_input_files(tmp_path / "lost.isolate")
        board.button("Review the game").click()
        expect(board.root.locator(".iso-story")).to_contain_text("could have won", timeout=THINKING)
        assert not re.search("kernel|notebook|Python", board.page.inner_text("body"))
        assert visitor.errors == []


def test_two_lessons_in_two_tabs_both_keep_their_work_over_plain_http(browser, address):
    plain = address.replace("127.0.0.1", PLAIN_HOST)
    with student(browser, f"{plain}/school/class/") as first:
        assert not first.page.evaluate("isSecureContext")
        second = Notebook(first.page.context.new_page())
        second.page.goto(first.page.url)
        second.page.get_by_role("link", name="Week <two>").click()
        second.page.wait_for_url("**/lessons/lesson-2/")
        boards = started(first), started(second)
        solve(boards[1], WIN)
        solve(boards[0], TWO)
        first.page.reload()
        second.page.reload()
        expect(started(first).root).to_contain_text("step 2 of 2")
        expect(started(second).root).to_contain_text("complete")


def test_cells_that_are_picked_early_are_ringed_and_judged_on_a_phone_on_its_side(browser, address):
    on_its_side = PHONE | {"viewport": {"width": 844, "height": 390}}
    with student(browser, f"{address}/club/version.txt", **on_its_side) as visitor:
        held = []
        visitor.page.context.route("**/python.zip", lambda route: held.append(route), times=1)
        visitor.page.goto(f"{address}/school/class/lessons/question/")
        board = visitor.board()
        expect(board.tab("Play")).to_be_in_viewport(ratio=1)
        board.click("a3", "b3", "a4", "b3")
        expect(board.root.locator(".iso-overlay rect")).to_have_count(2)
        board.button("Check").click()
        board.expect_status("Your click is kept")
        held[0].continue_()
        feedback = board.root.locator(".iso-feedback")
        expect(feedback).to_have_attribute("data-result", "solved", timeout=THINKING)


def test_browser_that_keeps_nothing_is_told_so_and_can_still_work(browser, address):
    refusal = "IDBFactory.prototype.open = () => { throw new DOMException('No', 'SecurityError') }"
    with student(browser, f"{address}/school/class/", refusal) as visitor:
        visitor.board().expect_status("not keeping your work")
        solve(started(visitor), TWO)


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "python.zip", "worker.js", "page.js"])
def test_failure_to_start_says_why(browser, sites, tmp_path, name):
    shutil.copytree(sites / "club", tmp_path / "club", ignore=shutil.ignore_patterns(name))
    with serve(tmp_path) as address, student(browser, f"{address}/club/") as visitor:
        words = re.compile(f"could not start.*{name} did not\\s+load", re.DOTALL)
        expect(visitor.page.get_by_text(words).first).to_be_visible(timeout=THINKING)


def test_rebuilt_site_reaches_visitors_keeps_their_work_and_opens_offline(
    browser, sites, pyodide, tmp_path
):
    shutil.copytree(sites / "school" / "class", tmp_path / "www")
    Lesson("Week one", [TWO, WIN, Step("New.", TWO_AT_ONCE, goals.isolate(1))]).save(
        tmp_path / "week one.lesson"
    )
    with ExitStack() as server:
        address = server.enter_context(serve_with_nginx(tmp_path, tmp_path))
        with student(browser, f"{address}/www/") as visitor:
            solve(started(visitor), TWO)
            wait_until_kept_offline(visitor)
            old = visitor.page.evaluate("caches.keys()")
            build(tmp_path / "www", tmp_path / "week one.lesson", *pyodide)
            visitor.page.goto(f"{address}/www/")
            expect(started(visitor).root).to_contain_text("step 2 of 3")
            until(lambda: old[0] not in visitor.page.evaluate("caches.keys()"))
            server.close()
            visitor.page.goto(f"{address}/www/lessons/week-one/index.html")
            solve(started(visitor), WIN)


def test_rebuilt_site_gets_past_a_cached_page_over_plain_http(browser, sites, tmp_path):
    shutil.copytree(sites / "club", tmp_path / "www")
    os.utime(tmp_path / "www" / "index.html", (1e9, 1e9))  # A browser trusts an old page for long.
    with serve(tmp_path) as address:
        url = f"{address.replace('127.0.0.1', PLAIN_HOST)}/www/"
        with student(browser, url) as visitor:
            started(visitor)
            visitor.page.goto("about:blank")
            shutil.rmtree(tmp_path / "www")
            shutil.copytree(sites / "school" / "class", tmp_path / "www")
            visitor.page.goto(url, wait_until="commit")
            expect(visitor.page.get_by_role("heading", name="Isolate two.")).to_be_visible()
            arrival = visitor.page.evaluate("performance.getEntriesByType('navigation')[0].type")
            assert arrival == "reload"


def hand_in(board, name=None):
    """Download the progress file, giving a name if that is the first time."""
    board.button("Menu").click()
    item = board.root.get_by_role("dialog").get_by_role("button", name="Download progress")
    if not name:
        return downloaded(board, item.click)
    item.click()
    board.root.get_by_label("Your name").fill(name)
    return downloaded(board, board.button("Download").click)


def test_class_of_four_does_a_lesson_on_phones_and_gets_four_rows(
    browser, sites, address, lessons, tmp_path
):
    files = {}
    with student(browser, f"{address}/school/class/", **PHONE) as visitor:
        board = started(visitor)
        solve(board, TWO)
        files["Student-10.json"] = hand_in(board, "Student 10").path().read_bytes()
        visitor.page.reload()
        board = started(visitor)
        solve(board, WIN)
        files["Student-10 (1).json"] = hand_in(board).path().read_bytes()
    with student(browser, f"{address}/school/class/lessons/week-one/", **PHONE) as visitor:
        board = started(visitor)
        board.play("a2-a3")
        expect(board.root.locator(".iso-feedback")).to_have_attribute("data-result", "missed")
        files["my-progress.json"] = hand_in(board, "student 2").path().read_bytes()
    with ExitStack() as server:
        own_address = server.enter_context(serve(sites))
        with student(browser, f"{own_address}/school/class/", **PHONE) as visitor:
            wait_until_kept_offline(visitor)
            server.close()
            visitor.page.reload()
            board = started(visitor)
            solve(board, TWO)
            download = hand_in(board, "Student 3")
            files[download.suggested_filename] = download.path().read_bytes()

    with zipfile.ZipFile(tmp_path / "hand-ins.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    names = ["Student 10", "Student 1", "Student 2", "Student 3"]
    rows = gradebook(tmp_path / "hand-ins.zip", Lesson.load(lessons[0]), students=names)
    assert [(row["student"], row["solved"], row["tries"], row["problem"]) for row in rows] == [
        ("Student 1", None, None, "Handed in nothing."),
        ("Student 2", 0, 1, None),
        ("Student 3", 1, 1, None),
        ("Student 10", 2, 2, None),
    ]


@pytest.fixture
def last_release(tmp_path):
    """The `isolate` command of the last release."""
    found = subprocess.run(
        ["git", "archive", LAST_RELEASE], cwd=installing.PROJECT, capture_output=True
    )
    if found.returncode:
        pytest.skip("This checkout has no history.")
    with tarfile.open(fileobj=io.BytesIO(found.stdout)) as archive:
        archive.extractall(tmp_path / "source", filter="data")
    command = installing.install(tmp_path / "source", tmp_path / "env")
    python = command.with_name("python")
    installing.run(python, "-m", "pip", "install", "loky", "webcolors", cwd=tmp_path)
    return command


def test_what_visitors_stored_on_the_last_releases_site_is_carried_over(
    browser, last_release, installed_command, pyodide, lessons, tmp_path
):
    site = tmp_path / "www" / "class"
    play = tmp_path / "source" / "notebooks" / "play.ipynb"
    build(site, lessons[0], play, *pyodide, command=[last_release])
    with serve(site.parent) as address, student(browser, f"{address}/class/") as visitor:
        page = visitor.page
        visitor.board().play("a3-b3")
        wait_until_stored(visitor, "my-progress.json", r'"solved": ?true')
        visitor.command("docmanager:open", path="play.ipynb")
        game = page.locator(".iso-root:visible", has_text="Computer (easy)")
        game.locator("[role=gridcell][aria-label^='c3,']").click()
        wait_until_stored(visitor, "recent-games", "R@c3")

        build(site, lessons[0], *pyodide, command=[installed_command])
        page.reload()
        page.wait_for_url(f"{address}/class/")
        board = started(visitor)
        expect(board.root).to_contain_text("step 2 of 2")
        board.tab("Play").click()
        board.menu("Recent games")
        expect(board.root.get_by_role("dialog")).to_contain_text("unfinished after")
        board.button("Close").click()
        page.get_by_text("Your files from").click()
        notebook = downloaded(board, page.get_by_role("link", name="week one.ipynb").click)
        assert "Lesson.load" in notebook.path().read_text("utf-8")


def test_notebooks_are_linked_start_on_nginx_and_share_the_pages_work(
    browser, pyodide, lessons, tmp_path
):
    source = "from isolate_widget import Lesson\nLesson.load('Lesson #2.lesson')"
    nbformat.write(new_notebook(cells=[new_code_cell(source)]), tmp_path / "Untitled.ipynb")
    build(tmp_path / "www", *lessons, tmp_path / "Untitled.ipynb", "--notebooks", *pyodide)
    server = ExitStack()
    address = server.enter_context(serve_with_nginx(tmp_path, tmp_path))
    with server, student(browser, f"{address}/www/lessons/lesson-2") as visitor:
        board = started(visitor)
        board.play("a4-a3")
        expect(board.root.locator(".iso-feedback")).to_have_attribute("data-result", "missed")
        wait_until_kept_offline(visitor)
        expect(visitor.page.get_by_role("link", name="Notebooks")).to_be_visible()
        with visitor.page.expect_popup() as opened:
            visitor.page.get_by_role("link", name="Untitled").click()
        notebook = Notebook(opened.value)
        solve(notebook.board(), WIN)
        wait_until_stored(notebook, "my-progress.json", r'"solved": true,\s*"tries": 2')
        notebook.page.close()
        server.close()  # JupyterLite has set up its service worker, and the page is still kept.
        visitor.page.reload()
        expect(started(visitor).root).to_contain_text("complete")
