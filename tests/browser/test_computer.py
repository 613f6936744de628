from playwright.sync_api import expect

from isolate_widget import solve
from tests.engine.test_solver import CROWDED
from tests.examples import ONE_FROM_A_WIN
from tests.session.test_endgames import DRAWN, LONG_WIN, WIN_THEN_DRAW_LOST, after_quiet_moves

COMPILE = 120_000


def test_computer_answers_and_undo_returns_to_the_persons_move(show):
    board = show(options="computer={2: 'easy'}")
    board.click("c3")
    board.expect_status("Computer (easy) placed")
    assert len(board.drawn_tiles()) == 2
    board.button("Undo").click()
    board.expect_status("Be the first")


def test_seats_are_handed_over_and_computers_alone_can_be_paused(show):
    board = show(options="pace=0.2")
    board.button("New game").click()
    board.root.get_by_label("Player 2 is").select_option("beginner")
    board.button("Start game").click()
    board.button("Menu").click()
    expect(board.root.get_by_label("Who plays seat 2")).to_have_value("beginner")
    board.root.get_by_label("Who plays seat 1").select_option("medium")
    board.button("Close").click()
    board.expect_status("Computer (beginner) placed")
    board.button("Pause").click()
    board.button("Continue").wait_for()
    held = board.notebook.python("import time; n = len(w.game.moves); time.sleep(0.6)", "n")
    board.expect_move_number(held)
    board.button("Continue").click()
    expect(board.root.locator(".iso-move").nth(held)).to_be_visible()
    board.notebook.python("w.close()")


def test_failing_bot_is_reported(show):
    board = show(options="computer={1: lambda position: 1 / 0}")
    board.expect_status("raised ZeroDivisionError")
    expect(board.button("Try again")).to_be_visible()


def test_hint_and_analysis_draw_arrows_and_mark_what_is_proved(show):
    board = show(ONE_FROM_A_WIN)
    hint = board.root.get_by_role("group", name="Hint")
    for words in ("You can win in one slide", "Push the ringed tile", "wins in 1 turn"):
        board.button("Hint").click()
        expect(hint).to_contain_text(words, timeout=COMPILE)
    expect(board.root.locator(".iso-overlay polygon")).to_have_count(1)
    board.notebook.python(f"w.position = Position.parse('{CROWDED}')")
    board.menu("Analyse")
    analysis = board.root.get_by_role("group", name="Analysis")
    expect(analysis.get_by_role("img", name="An estimate")).to_have_count(3)
    expect(analysis.get_by_role("img", name="Player 1")).to_be_visible()
    expect(board.root.locator(".iso-overlay polygon")).to_have_count(3)
    board.button("Analyse").click()
    expect(board.root.locator(".iso-overlay polygon")).to_have_count(0)


def test_review_marks_the_losing_move_and_shows_the_better_line(show):
    quiet = [move for move in CROWDED.legal_moves() if CROWDED.play(move).turn == 2]
    blunder = next(move for move in quiet if solve(CROWDED.play(move), 2).wins)
    line = solve(CROWDED.play(blunder), 2).line
    board = show(CROWDED)
    board.notebook.python(f"w.game.play('{blunder} {line}')")
    board.button("Review the game").click()
    review = board.root.get_by_role("group", name="Review")
    expect(review).to_contain_text("move 1 let that happen", timeout=COMPILE)
    board.button("Chart and all faults").click()
    expect(review).to_contain_text("allowed win")
    expect(board.button(f"1. {blunder} by Player 1, allowed win")).to_be_visible()
    expect(review).to_contain_text("Move 1 decided the game.")
    review.get_by_label("Whose faults").select_option(label="Player 2")
    expect(review.locator(".iso-faults")).to_have_text("Player 2 made no mistake.")
    review.get_by_label("Whose faults").select_option(label="Player 1")
    review.get_by_role("button", name="instead").click()
    board.expect_status("Imagined line")
    expect(board.button("Rematch")).to_have_count(0)
    expect(board.root.locator(".iso-overlay polygon")).to_have_count(1)
    assert board.tiles() == CROWDED.tiles
    board.button("Leave this line").click()
    board.expect_status(f"slid {blunder.origin} to {blunder.target}")
    chart = review.get_by_role("img", name="Who was ahead")
    chart.click(position={"x": chart.bounding_box()["width"] - 1, "y": 20})
    board.expect_status("Player 2 wins")


def test_lost_game_is_told_as_a_story_shown_and_tried_again(show):
    board = show(ONE_FROM_A_WIN.replace(turn=2), "computer={1: 'easy'}, pace=60")
    expect(board.root).to_contain_text("Careful! The computer could win next.", timeout=COMPILE)
    board.play("e1-e2")
    board.expect_move_number(1)
    board.notebook.python("w.game.play('a3-b3')")
    expect(board.root).to_contain_text("Against easy you have won")
    board.button("Review the game").click()
    moment = board.root.locator(".iso-moment")
    expect(moment).to_contain_text("This lets the computer win", timeout=COMPILE)
    board.button("Show me").click()
    board.expect_move_number(2)
    for move, result in [("f2-e2", "failed"), ("a3-a4", "trying")]:
        board.button("Try again").click()
        board.expect_status("Try again")
        board.play(move)
        expect(moment).not_to_have_text("Find a better move.")
        expect(moment).to_have_attribute("data-retry", result)
    board.button("Keep in the record").click()
    expect(board.root.locator(".iso-moves")).to_contain_text("This lets the computer win")
    board.button("Back to the game").click()
    board.expect_status("Computer (easy) wins")


def test_dead_position_offers_the_draw(show):
    board = show("RB..../....../YG..../......")
    board.expect_status("No tile can ever be isolated again")
    board.button("Agree a draw").click()
    board.expect_status("The players agreed")


def test_long_win_fits_the_analysis_and_review_words_the_lost_draw(show):
    board = show(LONG_WIN)
    board.menu("Analyse")
    analysis = board.root.get_by_role("group", name="Analysis")
    expect(analysis).to_contain_text("Player 2 wins in 21 turns", timeout=COMPILE)
    expect(analysis.get_by_role("img", name="Proved")).to_have_count(3)
    expect(analysis).to_contain_text("Results are for Player 2")
    assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    board.notebook.python(f"w.game.play('{WIN_THEN_DRAW_LOST}')")
    board.button("Review the game").click()
    board.button("Chart and all faults").click(timeout=COMPILE)
    fault = board.root.locator(".iso-fault").last
    expect(fault).to_contain_text("threw the draw away")
    expect(fault).to_contain_text("This lets Player 1 force a win")
    # Either side of the step from the draw to the win, the second seat has half or nothing.
    band = board.root.locator(".iso-chart path").nth(1)
    covers = "band => [1.4, 1.6].map(x => band.isPointInFill({x, y: 0.9}))"
    assert band.evaluate(covers) == [True, False]


def test_countdown_appears_without_moving_anything_and_is_not_announced(show):
    board = show(after_quiet_moves(24))
    meter, parts = board.root.get_by_role("meter"), board.root.locator(".iso-grid, .iso-prompt")
    places = """all => all.map(el =>
        el.getBoundingClientRect().y - el.closest('.iso-root').getBoundingClientRect().y)"""
    expect(meter).to_have_count(0)
    before = parts.evaluate_all(places)
    board.play("f2-f3")
    words = "Draw in 25 moves unless a tile is isolated."
    expect(meter).to_have_attribute("aria-valuetext", words)
    expect(board.root.get_by_text(words)).to_be_visible()
    assert parts.evaluate_all(places) == before
    expect(board.root.locator("[aria-live], [role=status]").filter(has_text=words)).to_have_count(0)


def test_review_speaks_of_a_draw_that_was_held_and_of_a_win_that_was_resigned(show):
    for position, moves, words in [
        (DRAWN, "f2-f3 agreed", "It was a draw with best play throughout."),
        (LONG_WIN, "b5-c5 resign:2", "Player 2 resigned with a win in 20 turns."),
        (LONG_WIN, "resign:2", "No move was played."),
    ]:
        record = f'[Start "{position}"] {moves}'
        board = show(options=f"Game.from_record({record!r})")
        board.button("Review the game").click()
        board.button("Chart and all faults").click(timeout=COMPILE)
        review = board.root.get_by_role("group", name="Review")
        expect(review).to_contain_text(words, timeout=COMPILE)
