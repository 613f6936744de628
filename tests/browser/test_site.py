"""The static site, built by the command and served under a sub-path."""

import pytest
from playwright.sync_api import expect

from isolate_widget import Lesson, Step, goals, gradebook, puzzles
from tests.browserless import until
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

from .static import build, serve, student, wait_until_stored

pytestmark = pytest.mark.xdist_group("installed")


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    """A folder that is served, its address, and what the command said of the site in it."""
    folder = tmp_path_factory.mktemp("host")
    with serve(folder) as address:
        yield folder, address, build(folder / "class" / "shipped")


def test_front_page_opens_on_a_game_that_survives_a_reload(browser, host):
    _, address, said = host
    assert "no outside request" in said
    with student(browser, f"{address}/class/shipped/") as notebook:
        board = notebook.board()
        board.button("Menu").click()
        expect(board.button("Invite a friend")).to_have_count(0)
        board.button("Close").click()
        board.play_a_short_game()
        board.button("Review the game").click()
        board.button("Back to the game").click()
        board.button("Rematch").click()
        board.expect_status("Computer (easy) placed")
        tiles = board.tiles()
        ((cell, colour),) = tiles.items()
        wait_until_stored(notebook, "recent-games", rf"^1\. {colour}@{cell}\s*$")
        notebook.page.reload()
        board = notebook.board()
        assert board.tiles() == tiles
        board.button("New game").click()  # Its intent holds a null, for a rule that has no limit.
        board.button("Start game").click()
        expect(board.root.get_by_role("dialog")).to_be_hidden()


def puzzle_on(board):
    tiles = board.tiles()
    return next(puzzle for puzzle in puzzles() if puzzle.position.tiles == tiles)


def test_student_finishes_a_lesson_and_their_download_is_graded(
    browser, host, installed_command, tmp_path
):
    folder, address, _ = host
    lesson = Lesson(
        "Week one",
        [
            Step("Isolate two.", TWO_AT_ONCE, goals.isolate(2), title="Two"),
            Step("Win.", ONE_FROM_A_WIN, goals.win(), title="Win"),
        ],
    )
    lesson.save(tmp_path / "week one.lesson")
    pyodide = folder / "class" / "shipped" / "static" / "pyodide"
    build(
        folder / "own",
        tmp_path / "week one.lesson",
        "--pyodide",
        pyodide,
        command=[installed_command],
    )
    with student(browser, f"{address}/own/") as notebook:
        board, page = notebook.board(), notebook.page
        board.play("a2-a3")
        expect(board.root.locator(".iso-feedback")).to_have_attribute("data-result", "missed")
        expect(board.root.locator(".iso-lesson[data-busy]")).to_have_count(0)
        board.play("a3-b3")
        board.button("Next").wait_for()
        wait_until_stored(notebook, "my-progress.json", r'"solved": ?true')

        page.reload()
        page.get_by_text("Python is starting").wait_for()
        notebook.command("launcher:create")  # They look at another tab meanwhile.
        page.get_by_text("Python is starting").wait_for(state="hidden")
        page.locator(".lm-TabBar-tab", has_text="week one.ipynb").click()
        board = notebook.board()
        expect(board.root).to_contain_text("step 2 of 2")
        board.play("a3-b3")
        board.button("Solve puzzles").click()
        expect(board.root).to_contain_text("0 solved so far")
        puzzle = puzzle_on(board)
        while puzzle.turns > 1:  # Its replies would have to be waited for.
            board.button("Skip").click()
            until(lambda skipped=puzzle: board.tiles() != skipped.position.tiles)
            puzzle = puzzle_on(board)
        for move in puzzle.solution:
            board.root.locator(f".iso-pushable[data-cell={move.origin}]").wait_for()
            board.play(move)
        expect(board.root).to_contain_text("1 solved so far")
        board.menu("Download progress")
        board.root.get_by_label("Your name").fill("Student/1")
        with page.expect_download() as download:
            board.button("Download").click()
        download.value.save_as(tmp_path / "class" / download.value.suggested_filename)

    [row] = gradebook(tmp_path / "class", lesson)
    assert (row["student"], row["solved"], row["tries"], row["problem"]) == (
        "Student-1",
        2,
        3,
        None,
    )
