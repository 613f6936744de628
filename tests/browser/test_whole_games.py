"""Games from the first tile to the win, with the kernel checked against the page at each move."""

import itertools
import random

from playwright.sync_api import expect

from isolate_widget import Game, Position


def short_win(start):
    """A seeded game in which every player takes what they can."""
    for seed in itertools.count():
        game, rng = Game(start), random.Random(seed)
        while not game.outcome:
            effects = [game.position.preview(move) for move in game.position.legal_moves()]
            game.play(max(effects, key=lambda effect: len(effect.isolated) + rng.random()).move)
        if game.outcome.winner and 23 < len(game.moves) < 30:
            return game
    raise AssertionError


def follow(board, game, make):
    position = game.start
    for number, move in enumerate(game.moves, 1):
        make(number, move, position)
        board.expect_move_number(number)
        position = position.play(move)
        assert board.notebook.python(result="str(w.game.position)") == str(position)
        assert board.tiles() == position.tiles
    board.expect_status(f"Player {game.outcome.winner} wins")
    assert board.drawn_tiles() == position.tiles
    assert board.notebook.python(result="w.outcome") == [game.outcome.winner, "cleared"]
    for seat, colours in position.seats.items():
        card = board.root.get_by_role("group", name=f"Player {seat}")
        left = sum(position.remaining(seat).values())
        expect(card.locator(".iso-cleared")).to_have_count(4 * len(colours) - left)


def test_two_players_by_clicks_and_drags(show):
    board = show()

    def make(number, move, _):
        if move.origin and number % 2:
            board.drag(move.origin, move.target)
        else:
            board.play(move)

    follow(board, short_win(Position.start()), make)
    board.button("Rematch").click()
    board.expect_status("Player 2 to place")


def test_four_players_by_keyboard_alone(show):
    board = show()
    keys = board.page.keyboard

    def tab_to(target):
        for _ in range(25):
            if target.evaluate_all("all => all.includes(document.activeElement)"):
                return
            keys.press("Tab")
        raise AssertionError("Tab does not lead there")

    tab_to(board.button("New game"))
    keys.press("Enter")
    tab_to(board.root.get_by_label("Number of players"))
    keys.press("4")
    tab_to(board.button("Start game"))
    keys.press("Enter")
    expect(board.root.get_by_role("group", name="Player 4")).to_be_visible()
    for _ in range(30):
        if board.page.evaluate("document.activeElement.role") != "gridcell":
            keys.press("Shift+Tab")

    def walk_to(cell):
        here = board.page.evaluate("document.activeElement.dataset.cell")
        across, up = ord(cell[0]) - ord(here[0]), int(cell[1]) - int(here[1])
        for key, times in [("Right", across), ("Left", -across), ("Up", up), ("Down", -up)]:
            for _ in range(times):
                keys.press(f"Arrow{key}")

    def make(number, move, _):
        for cell in filter(None, [move.origin, move.target]):
            (walk_to if number % 2 else keys.type)(cell)
            keys.press("Enter" if number % 3 else "Space")

    follow(board, short_win(Position.start(4)), make)
