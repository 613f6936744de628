import pytest
from playwright.sync_api import expect

from isolate_widget import Position, puzzles, tutorial
from isolate_widget.teaching import oracle, referee
from isolate_widget.teaching.moving import Cells

COMPILE = 120_000


def result(board):
    return board.root.locator(".iso-feedback")


def wait_for_turn(board):
    expect(board.root.locator(".iso-lesson[data-busy]")).to_have_count(0, timeout=COMPILE)


def play_and_wait(board, move):
    """Click a move, and give back the kernel's position once the board has caught up with it."""
    before = board.notebook.python(result="dict(w._session._answered)")
    board.play(move)
    assert board.notebook.python(result="dict(w._session._answered)") != before
    while board.notebook.python(result="bool(w._session.mode._scenes)"):
        board.page.wait_for_timeout(20)
    wait_for_turn(board)
    position = Position.parse(board.notebook.python(result="str(w.position)"))
    assert board.tiles() == position.tiles
    return position


def miss_then_solve(board, step):
    start = referee.begin(step)
    rulings = {m: referee.advance(step, start, m)[1].met for m in step.position.legal_moves()}
    if wrong := next((move for move, met in rulings.items() if met is False), None):
        assert play_and_wait(board, wrong) == step.position
        expect(result(board)).to_have_attribute("data-result", "missed")
    for effect in referee.solution(step, start).own:
        play_and_wait(board, effect.move)


def answer(board, step):
    board.click("e1")
    board.button("Check").click()
    expect(result(board)).to_contain_text("e1 is not right")
    for cell in ["e1", *step.goal.cells]:
        board.click(cell)
    board.button("Check").click()


def test_whole_course_by_clicks_with_wrong_tries(notebook):
    notebook.run("w = tutorial()\nw.pace = 0.01\nw")
    board, (*steps, game) = notebook.board(), tutorial().steps
    for step in steps:
        expect(board.root.locator(".iso-lesson .iso-title")).to_have_text(step.title)
        if step.id == "push":
            board.click("b3")
            expect(result(board)).to_contain_text("middle of its row")
            board.button("Hint").click()
            expect(board.root.locator("[aria-description*=ringed]")).to_have_count(1)
        (answer if isinstance(step.goal, Cells) else miss_then_solve)(board, step)
        expect(result(board)).to_have_attribute("data-result", "solved")
        board.button("Next").click()

    expect(board.root.locator(".iso-lesson .iso-title")).to_have_text(game.title)
    position = game.position
    while not notebook.python(result="w.outcome"):
        position = play_and_wait(board, oracle.level_move(position, "hard"))
    expect(board.root).to_contain_text("Learn Isolate: complete")
    solved, tries = notebook.python(
        result="list(zip(*((r.solved, r.tries) for r in w.progress.values())))"
    )
    assert all(solved)
    assert sum(tries) > 1.5 * len(tries)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_puzzle_by_clicks_with_a_wrong_try(notebook, turns):
    notebook.run(f"w = Trainer(puzzles(turns={turns})[:2], seed=1)\nw.pace = 0.01\nw")
    board, first = notebook.board(), notebook.python(result="w.puzzle.id")
    miss_then_solve(board, next(p for p in puzzles() if p.id == first).step())
    board.expect_status("You win")
    board.button("Next").click()
    board.expect_status("Your turn")
    assert notebook.python(result="w.puzzle.id") != first


def test_puzzle_shown_in_a_cell_can_be_played_and_shows_its_solution(notebook):
    notebook.run("puzzles(turns=1)[0]")
    board = notebook.board()
    board.button("Show me").click()
    board.expect_status("You win")
    board.expect_status("Your turn")
    position = start = puzzles(turns=1)[0].position
    for move in puzzles(turns=1)[0].solution:
        board.play(move)
        position = position.play(move)
        expect(board.root.locator(".iso-pile .iso-chip")).to_have_count(
            len(start.tiles) - len(position.tiles)
        )
    expect(result(board)).to_have_attribute("data-result", "solved")


def test_authors_html_stays_text(notebook):
    notebook.run("Lesson('<i>t</i>', [Step('**b** <img src=x>', Position.start(), title='<u>')])")
    panel = notebook.board().root.get_by_role("group", name="Lesson")
    expect(panel).to_contain_text("b <img src=x>")
    expect(panel.locator("strong")).to_have_text("b")
    expect(panel.locator("img, i, u")).to_have_count(0)
