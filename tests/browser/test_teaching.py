import shutil

import pytest
from playwright.sync_api import expect

from isolate_widget import Position, puzzles, tutorial
from isolate_widget.teaching.judging import oracle, referee
from tests.examples import TWO_AT_ONCE

COMPILE = 120_000


def result(board):
    return board.root.locator(".iso-feedback")


def wait_for_turn(board):
    expect(board.root.locator(".iso-lesson[data-busy]")).to_have_count(0, timeout=COMPILE)


def play_and_wait(board, move):
    """Click a move, and give back the kernel's position once the board has caught up with it."""
    before = board.notebook.python(result="w._session.view()['answered']")
    board.play(move)
    assert board.notebook.python(result="w._session.view()['answered']") != before
    while board.notebook.python(result="w._session.mode.exercise.is_busy"):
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


def play_to_the_end(board, step):
    position = step.position
    while not board.notebook.python(result="w.outcome"):
        position = play_and_wait(board, oracle.level_move(position, "hard"))


def test_whole_course_by_clicks_with_wrong_tries(notebook):
    notebook.run("w = tutorial()\nw.reset()\nw.pace = 0.01\nw")
    board, steps = notebook.board(), tutorial().steps
    for step in steps:
        expect(board.root.locator(".iso-lesson .iso-title").first).to_have_text(step.title)
        if step.id == "push":
            board.click("b3")
            expect(result(board)).to_contain_text("middle of its row")
            expect(board.root.locator(".iso-cause")).to_be_visible()
            board.button("Hint").click()
            expect(board.root.locator("[aria-description*=ringed]")).to_have_count(1)
        if step.goal.is_whole_game:
            play_to_the_end(board, step)
        else:
            (answer if step.goal.is_question else miss_then_solve)(board, step)
        expect(result(board)).to_have_attribute("data-result", "solved")
        if step is not steps[-1]:
            board.button("Next").click()

    expect(board.root).to_contain_text("Learn Isolate: complete")
    solved, tries = notebook.python(
        result="list(zip(*((r.solved, r.tries) for r in w.progress.values())))"
    )
    assert all(solved)
    assert sum(tries) > 1.5 * len(tries)
    expect(board.root.get_by_role("group", name="The end")).to_contain_text("all 25 steps")
    board.button("Play the computer").click()
    board.play("R@c3")
    board.expect_status("Computer (easy) placed")
    board.tab("Learn").click()
    expect(board.root).to_contain_text("Learn Isolate: complete")
    notebook.run("w = tutorial()\nw")
    expect(notebook.board().root.locator(".iso-chapter").first).to_contain_text("5 of 5 done")
    notebook.python("w.reset()")


def test_run_all_leaves_the_learner_at_the_course(lab, browser):
    shutil.copy(lab.folder / "learn.ipynb", lab.folder / "unlaunched.ipynb")
    notebook = lab.open(browser, "unlaunched.ipynb")
    notebook.command("notebook:run-all-cells")
    expect(notebook.board().root.get_by_role("grid")).to_be_in_viewport(ratio=1)
    notebook.page.locator("summary", has_text="Read the course").click()
    picture = notebook.page.locator("details img").first
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 200
    notebook.close()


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
    board.expect_status("That is one way")
    board.expect_status("Your turn")
    position = puzzles(turns=1)[0].position
    for move in puzzles(turns=1)[0].solution:
        board.play(move)
        position = position.play(move)
        expect(board.cleared()).to_have_count(16 - len(position.tiles))
    expect(result(board)).to_have_attribute("data-result", "solved")


@pytest.mark.parametrize(("turn", "colours"), [(1, "red and yellow"), (2, "blue and green")])
def test_step_says_which_colours_are_yours_and_stresses_unusual_ones(notebook, turn, colours):
    notebook.run(f"Lesson('Colours', [Step('', Position.random(1).replace(turn={turn}))])")
    own = notebook.board().root.locator(".iso-own")
    expect(own).to_have_text(f"You play {colours}")
    expect(own).to_have_attribute("data-unusual", str(turn == 2).lower())


def test_authors_html_stays_text(notebook):
    notebook.run("Lesson('<i>t</i>', [Step('**b** <img src=x>', Position.start(), title='<u>')])")
    root = notebook.board().root
    expect(root.get_by_role("heading")).to_have_text("b <img src=x>")
    expect(root.get_by_role("heading").locator("strong")).to_have_text("b")
    expect(root.locator("img, i, u")).to_have_count(0)


def test_step_is_copied_from_the_board(show):
    board = show("....../....../R...../YG..../B...RY/....BG")
    board.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    board.play("a3-b3")
    board.expect_move_number(1)
    board.menu("Copy as a Step")
    expect(board.root.get_by_text("Copied.")).to_be_visible()
    copied = board.page.evaluate("navigator.clipboard.readText()")
    assert board.notebook.python(result=f"repr({copied}.goal)").endswith("& spare('G')")
    expect(board.root.get_by_role("dialog")).to_contain_text("accepts only a3-b3, a3-c3, a3-d3 or")


def test_step_states_its_house_rules_and_the_next_step_does_not(notebook):
    start = f"Position.parse('{TWO_AT_ONCE}')"
    starts = f"[{start}.replace(rules=Rules(max_slide=2)), {start}]"
    notebook.run(f"Lesson('House', [Step('Isolate two.', p, goals.isolate(2)) for p in {starts}])")
    board = notebook.board()
    expect(board.root).to_contain_text("House rules. Most cells in one slide: 2.")
    board.button("Skip").click()
    expect(board.root).to_contain_text("step 2 of 2")
    expect(board.root).not_to_contain_text("House rules")
