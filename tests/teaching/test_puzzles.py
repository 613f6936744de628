import itertools
from collections import Counter

import pytest

from isolate_widget import Game, IsolateError, Lesson, Rules, Trainer, find_puzzles, puzzles, solve
from isolate_widget.drawing.captions import house_rules
from isolate_widget.teaching.judging.oracle import turns_to_win, winning_moves
from isolate_widget.teaching.puzzles import mining
from isolate_widget.teaching.puzzles.puzzle import THEMES
from tests.engine.plain import wins_by_the_rules
from tests.rules.test_properties import image


def test_every_puzzle_is_proved_and_its_solution_wins():
    assert len(puzzles()) >= 300
    for puzzle in puzzles():
        solved = solve(puzzle.position, max(puzzle.turns, 3), seconds=None)
        assert solved.turns == puzzle.turns
        game = Game(puzzle.position)
        game.play(puzzle.solution)
        assert game.outcome.winner == puzzle.position.turn


def test_every_puzzle_passes_a_lessons_check():
    assert Lesson("All", [puzzle.step() for puzzle in puzzles()]).check() == []


def test_no_puzzle_is_a_mirror_image_or_a_recolouring_of_another():
    def forms(position):
        for symmetry in itertools.product([False, True], repeat=3):
            board = str(image(position, *symmetry)).split()[0]
            for colours in itertools.permutations("RYBG"):
                yield board.translate(str.maketrans("RYBG", "".join(colours)))

    every = puzzles() + puzzles(theme="draw")
    assert len({min(forms(puzzle.position)) for puzzle in every}) == len(every)


def test_collection_covers_every_length_grade_theme_and_number_of_seats():
    for name, values in {
        "turns": [1, 2, 3],
        "grade": [1, 2, 3, 4, 5],
        "players": [2, 3, 4],
    }.items():
        counts = Counter(getattr(puzzle, name) for puzzle in puzzles(turns=[1, 2, 3]))
        assert {
            value: len(puzzles(**{"turns": [1, 2, 3], name: value})) for value in values
        } == counts
        assert min(counts.values()) >= 15
    assert all(puzzles(theme=theme) for theme in THEMES)
    assert {puzzle.position.phase for puzzle in puzzles(theme="Placing")} == {"placing"}
    with pytest.raises(IsolateError, match="'fork' is not a theme"):
        puzzles(theme="fork")


def test_generator_repeats_with_a_seed():
    first, again, other = (find_puzzles(2, turns=1, players=3, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert [solve(puzzle.position, 1).wins for puzzle in first] == [True, True]


def test_predicate_sees_each_find_with_the_theme_and_keeps_or_drops_it():
    offered = []

    def every_other(puzzle):
        offered.append(puzzle)
        return len(offered) % 2 == 0

    assert find_puzzles(2, turns=1, theme="Double", where=every_other) == offered[1::2]
    assert ["double" in puzzle.themes for puzzle in offered] == [True] * 4


def test_placing_theme_searches_while_tiles_are_placed():
    assert find_puzzles(1, theme="placing") == find_puzzles(1, placing=True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"theme": "fork"}, "'fork' is not a theme: choose placing, quiet, run"),
        ({"theme": "draw"}, "Only wins"),
        ({"theme": ["run", "ban"], "turns": 1}, "'ban' needs a reply"),
        ({"theme": "quiet", "placing": True}, "cannot have the theme 'quiet'"),
        ({"where": "grade > 2"}, "where must be like"),
        ({"rules": "contact=push"}, "rules must be like"),
    ],
)
def test_search_that_cannot_work_is_refused_at_once(options, cause):
    with pytest.raises(IsolateError, match=cause):
        find_puzzles(1, **options)


def test_search_whose_finds_are_dropped_gives_up_and_says_how_many_it_has(monkeypatch):
    monkeypatch.setattr(mining, "_MOST_DROPPED", 3)
    first = find_puzzles(1, turns=1)
    with pytest.raises(IsolateError, match=r"1 puzzle found.*dropped all \d+ finds. Ask for 1 "):
        find_puzzles(2, turns=1, where=first.__contains__)


def test_search_with_no_finds_gives_up(monkeypatch):
    monkeypatch.setattr(mining, "_BARREN_GAMES", 2)
    with pytest.raises(IsolateError, match=r"0 puzzles found: in its last 2 games, there was no"):
        find_puzzles(1, turns=5, rules=Rules(quiet_limit=1))


@pytest.mark.parametrize(
    "rules",
    [Rules(contact="push"), Rules(extra_turn="own"), Rules(max_slide=2), Rules(quiet_limit=None)],
    ids=str,
)
def test_puzzle_with_a_house_rule_states_it_and_can_be_taught(rules, tmp_path):
    (puzzle,) = find_puzzles(1, rules=rules)
    assert puzzle.position.rules == rules
    assert solve_on(Trainer([puzzle])).solved
    step = puzzle.step()
    assert ("Each tile that you isolate" in step.text) == (rules.extra_turn == "any")
    lesson = Lesson("House", [step])
    assert lesson.check() == []
    lesson.save(tmp_path / "house.lesson")
    assert Lesson.load(tmp_path / "house.lesson").steps[0].position == puzzle.position
    sheet = lesson.worksheet(answers=True)._repr_html_()
    assert house_rules(rules)[0] in sheet
    assert sheet.count("House rule") == 1


def choices_by_the_rules(puzzle):
    """Yield the moves that win in time, at each of the solver's moves in the solution."""
    position = puzzle.position
    seat = position.turn
    turns = puzzle.turns
    for played in puzzle.solution:
        if position.turn == seat:
            after = {move: position.play(move) for move in position.legal_moves()}
            left = {move: turns - (after[move].turn != seat) for move in after}
            yield [move for move in after if wins_by_the_rules(after[move], seat, left[move])]
            turns = left[played]
        position = position.play(played)


def test_uniqueness_and_first_moves_agree_with_a_plain_search():
    kinds = set()
    for puzzle in puzzles(turns=1)[:60:4] + puzzles(turns=2, theme="endgame")[:10]:
        first, *later = choices_by_the_rules(puzzle)
        assert list(puzzle.first_moves) == first
        assert puzzle.is_unique == all(len(moves) == 1 for moves in [first, *later])
        kinds.add((len(first) == 1, puzzle.is_unique))
    assert kinds == {(False, False), (True, False), (True, True)}


def test_only_move_that_holds_a_draw_is_unique():
    puzzle = puzzles(theme="draw")[0]
    assert puzzle.is_unique
    assert puzzle.first_moves == puzzle.solution


def solve_on(trainer):
    """Play the last winning move each time, which is seldom the stored solution."""
    turns, seat = trainer.puzzle.turns, trainer.position.turn
    while True:
        move = winning_moves(trainer.position, turns)[-1]
        after = trainer.position.play(move)
        turns -= after.turn != seat
        feedback = trainer.attempt(move)
        if feedback.result != "continue":
            return feedback
        if feedback.replies:
            assert turns_to_win(trainer.position, seat, turns) == turns_to_win(after, seat, turns)


@pytest.mark.parametrize("puzzle", puzzles()[::12], ids=repr)
def test_trainer_accepts_every_winning_line_and_defends_as_long_as_it_can(puzzle):
    assert solve_on(Trainer([puzzle])).solved


@pytest.mark.parametrize("puzzle", puzzles(turns=[2, 3], grade=[3, 4, 5])[::10], ids=repr)
def test_wrong_try_is_refuted(puzzle):
    position, good = puzzle.position, solve(puzzle.position, puzzle.turns).first_moves
    wrong = next(
        m
        for m in position.legal_moves()
        if m not in good and position.play(m).turn != position.turn
    )
    trainer = Trainer([puzzle])
    feedback, game = trainer.attempt(wrong), Game(position)
    game.play(wrong, feedback.replies)
    assert (feedback.result, trainer.position) == ("missed", position)
    assert feedback.replies or game.outcome
    assert turns_to_win(game.position, position.turn, puzzle.turns - 1) is None


def test_trainer_gets_harder_with_success_and_easier_with_skips(tmp_path):
    trainer, grades = Trainer(puzzles(turns=1), progress=tmp_path / "me.json", seed=1), []
    for _ in range(9):
        grades.append(trainer.puzzle.grade)
        assert trainer.attempt(trainer.puzzle.solution)
        trainer.next()
    assert (grades[0], grades[-1], len(trainer.progress)) == (1, 4, 9)
    assert Trainer(progress=tmp_path / "me.json").level == trainer.level
    served = []
    for _ in range(9):
        trainer.next()
        served.append(trainer.puzzle)
    assert list(dict.fromkeys(served))[-1].grade <= 2
