import contextlib
import copy
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isolate_widget import Game, IllegalMoveError, IsolateError, NotationError
from isolate_widget.game.game import snapshot_of
from tests.examples import TWO_AT_ONCE, games, seeds

SAMPLE_PATH = Path(__file__).parents[1] / "formats" / "record-1.isolate"
SAMPLE = SAMPLE_PATH.read_text(encoding="utf-8")


def whole(game):
    """All that a game holds, found without writing a record."""

    def branch(node):
        return node.annotation, [(child.history.event, branch(child)) for child in node.children]

    tree = snapshot_of(game).tree
    line = [(node.history.position, node.history.outcome) for node in snapshot_of(game).line()]
    return branch(tree.at_start().cursor), line, len(tree.path()), dict(game.names), game.tags


def test_version_1_opens_whole():
    game = Game.load(SAMPLE_PATH)
    assert game.names == {1: '<script> "]', 2: "=1+1"}
    assert game.tags == {"Date": "2026-12-25", "Event": "Caf\u00e9 \u2013 \u201cone\u201d"}
    assert (game.start, str(game.moves), str(game.variations)) == (
        TWO_AT_ONCE,
        "a2-a3",
        "e1-e2 f1-f2",
    )
    assert game.record() == SAMPLE
    game.goto(2)
    assert game.outcome == (None, "agreed")
    game.goto(0)
    comment, arrows, marks = game.annotation
    assert (comment, str(arrows), marks) == ("Two at once} \\ \nis on.", "a3-b3", ("a4",))


awkward = st.text(max_size=12) | st.text('{}[]"\\ \n\r()$nu0`\u201d\u2028', max_size=12)


@settings(max_examples=150)
@given(games.filter(lambda g: len(g.moves) < 50), seeds, st.lists(awkward, min_size=4, max_size=4))
def test_writing_and_reading_gives_back_the_same_game(game, seed, texts):
    rng = random.Random(seed)
    game.names, game.tags["Event"] = texts[:2], texts[2]
    for _ in range(12):
        game.goto(rng.randint(0, len(game.moves)))
        game.annotate(
            rng.choice(texts), marks=rng.choice(["", "a1 b2"]), arrows=rng.choice(["", "a1-a2"])
        )
        for _ in range(rng.randrange(4)):
            if not game.outcome:
                game.play(rng.choice(game.position.legal_moves()))
        rng.choice(
            [
                game.undo,
                game.promote,
                game.delete,
                game.redo,
                lambda g=game: g.outcome or g.agree_draw(),
            ]
        )()
    assert whole(Game.from_record(game.record())) == whole(game) == whole(copy.deepcopy(game))


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.encode("cp1252"),
        SAMPLE.encode("utf-8-sig"),
        f"My best game (so far)\n\n```pgn\n{SAMPLE}```",
        "\n\n".join(f"\t{line}  " for line in SAMPLE.splitlines()),
        SAMPLE.replace('[Date "2026-12-25"]', "[ Date  \u201c2026-12-25\u201d ]"),
        SAMPLE.replace("1. a3-b3", "1.A3 \u2013 B3")
        .replace("2. e1-e2", "E1E2,")
        .replace("resign", "RESIGN"),
        SAMPLE.replace("[Start", "[START").replace("{Good.}", "{ Good. }"),
    ],
)
def test_record_as_people_save_it_reads_like_the_clean_form(text):
    assert Game.from_record(text).record() == SAMPLE


@pytest.mark.parametrize("text", ["R@c3 B@d3", "Game one\n1) r@c3\n2) b @ d3.", '["R@c3", "B@d3"]'])
def test_bare_list_of_moves_is_a_record(text):
    assert str(Game.from_record(text).moves) == "R@c3 B@d3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no game in this text"),
        ('{"a": 1}', "no game in this text"),
        ("R@c3\nB@d3 oops", "Line 2, 'oops': 'oops' is not a move"),
        (b"R@c3 B@d3\n\0", "Line 2"),
        ("X@c3\nR@c3", "Line 1, 'X@c3'"),
        ("c3 then\nR@c3", "Line 1, 'c3'"),
        ("R . .\nR@c3", "Line 1"),
        ("R@c3 {open\nB@d3", "Line 1, .*not closed"),
        ("R@c3 (Y@c3", "never closed"),
        ("R@c3 )", "no variation is open"),
        ("(R@c3)", "a variation follows a move"),
        ("R@c3 " + "(R@c3 " * 1001, "1,000 deep"),
        ("R@c3 {" + "x" * 100_001 + "}", "100,000 characters"),
        (" " * 20_000_001, "too long"),
        ("R@c3 $mark:h8", "h8 is off the board"),
        ('[Isolate "2"]', "has version 2"),
        ('[Player3 "x"]', "Line 1, 'Player3'"),
        ('[Date "a"]\n[date "b"]', "Line 2, 'date': this tag is given twice"),
        (SAMPLE.replace(" resign:1", ""), "but the moves give 'unfinished'"),
        (SAMPLE + SAMPLE, "There are 2 games"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_record_names_the_line_the_token_and_the_cause(text, cause):
    with pytest.raises(IsolateError, match=cause):
        Game.from_record(text)


def test_illegal_move_in_a_record_keeps_its_kind_of_error():
    with pytest.raises(IllegalMoveError, match="Line 2, 'B@f6': f6 is not touching"):
        Game.from_record("R@c3\nB@f6")


@settings(max_examples=500)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 15), awkward)
def test_damaged_record_is_read_or_refused_clearly(at, cut, junk):
    with contextlib.suppress(IsolateError):
        for game in Game.all_from_record(SAMPLE[:at] + junk + SAMPLE[at + cut :]):
            assert whole(Game.from_record(game.record())) == whole(game)


def test_several_games_share_a_file(tmp_path):
    saved = [Game(), Game.from_record(SAMPLE), Game()]
    Game.save_all(saved, tmp_path / "all.isolate")
    assert list(map(whole, Game.load_all(tmp_path / "all.isolate"))) == list(map(whole, saved))
    with pytest.raises(NotationError, match="load_all"):
        Game.load(tmp_path / "all.isolate")


def test_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "game.isolate").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match=r"game\.isolate"):
        Game().save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_variation_is_promoted_and_deleted():
    game = Game.from_record("R@c3 (Y@c3 B@d3 $here)")
    game.promote()
    assert game.record().endswith("1. Y@c3 (1. R@c3) 2. B@d3\n")
    game.undo()
    game.delete()
    assert game.record().endswith("$here 1. R@c3\n")
