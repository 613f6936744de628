import contextlib
import copy
import io
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isolate_widget import Game, IllegalMoveError, IsolateError
from isolate_widget.game.game import snapshot_of
from isolate_widget.game.records import reading, scanning
from tests.examples import TWO_AT_ONCE, games, seeds

SAMPLE_PATH = Path(__file__).parents[1] / "formats" / "record-1.isolate"
SAMPLE = SAMPLE_PATH.read_text(encoding="utf-8").replace('[Isolate "1"]', '[Isolate "2"]')
"""The sample of version 1, as it is written today."""


def whole(game):
    """All that a game holds, found without writing a record."""

    def branch(node):
        children = [(child.history.event, branch(child)) for child in node.children]
        return node.annotation, node.glyph, children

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


def test_version_2_opens_with_its_glyphs():
    game = Game.load(path := SAMPLE_PATH.with_name("record-2.isolate"))
    assert [node.glyph for node in game.walk()] == ["", "!", "?", "!?", "??", "?!", "!!"]
    assert game.record() == path.read_text(encoding="utf-8")


def test_glyph_may_be_one_character():
    assert Game.from_record("R@c3 (Y@c3 \u2049 $here)").glyph == "!?"


@pytest.mark.parametrize("ending", ["", " resign:1"])
@pytest.mark.parametrize(
    "result", ["seat 2 wins, resigned", "Seat 1 resigned", "Player 2 won by resignation"]
)
def test_result_that_tells_of_a_resignation_ends_the_main_line(result, ending):
    game = Game.from_record(f'[Result "{result}"]\nR@c3 B@d3 (G@d3){ending}')
    assert game.outcome == (2, "resigned")
    assert game.record().endswith("2. B@d3 (2. G@d3) resign:1\n")


def test_resignation_from_the_result_leaves_the_cursor_where_it_was_saved():
    assert Game.from_record(SAMPLE.replace(" resign:1", "")).record() == SAMPLE


def comments(game):
    return {str(n.moves): n.annotation.comment for n in game.walk() if n.annotation.comment}


def test_comment_that_opens_a_variation_goes_on_its_first_move():
    game = Game.from_record("R@c3 {Mine.} B@d3 ({Or} {else} G@d3 {this.} Y@c4) ({Nothing.})")
    assert comments(game) == {"R@c3": "Mine. Nothing.", "R@c3 G@d3": "Or else this."}


def test_comment_on_the_tags_goes_on_the_start_of_their_game():
    text = '{One}\n\n[Round "1"]\nR@c3\n\n{End}\n\n## Next\n\n{Two}\n[Round "2"]\nY@c3'
    assert list(map(comments, Game.all_from_record(text))) == [
        {"": "One", "R@c3": "End"},
        {"": "Two"},
    ]
    text = '[Round "1"]\n\n{Two}\n[Round "2"]\nY@c3'
    assert list(map(comments, Game.all_from_record(text))) == [{}, {"": "Two"}]


def test_comment_may_quote_a_tag():
    game = Game.from_record('R@c3 {See\n[Round "1"]\ntoo.} B@d3')
    assert comments(game) == {"R@c3": 'See [Round "1"] too.'}


def test_game_with_no_moves_keeps_its_own_tags_and_comment():
    bye = Game()
    bye.annotate("Nobody came.")
    text = f'[Event "Bye"]\n\n[Round "2"]\n[Event "Final"]\nR@c3\n{bye.record() * 2}'
    first, second, *byes = Game.all_from_record(text)
    assert (first.tags, second.tags) == ({"Event": "Bye"}, {"Round": "2", "Event": "Final"})
    assert list(map(whole, byes)) == [whole(bye)] * 2


def test_table_keeps_its_comments_as_they_were_written():
    text = 'Note;Move\n\u201cHm\u201d;R@c3 {Mine;}\n"Not a3-b3;\nnor {this}";B@d3'
    assert comments(Game.from_record(text)) == {
        "R@c3": "Mine; \u201cHm\u201d",
        "R@c3 B@d3": "Not a3-b3; nor this",
    }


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
                game.annotate(glyph=rng.choice(["", "", "!", "??", "?!"]))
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
        SAMPLE.replace('"]\n', '"]],\n'),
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
        ('[Date "a"]\noops\nR@c3', "Line 2, 'oops'"),
        ('[Date "a"]\n[Event Final]\nR@c3', "Line 2, 'Event': a tag is written like"),
        ('R@c3\n\n2. oops\n\n[Date "a"]', "Line 3, 'oops'"),
        ("R@c3 (Y@c3", "never closed"),
        ("R@c3 )", "no variation is open"),
        ("(R@c3)", "a variation follows a move"),
        ("R@c3 " + "(R@c3 " * 1001, "1,000 deep"),
        ("R@c3 {" + "x" * 100_001 + "}", "100,000 characters"),
        (" " * 20_000_001, "too long"),
        ("R@c3 $mark:h8", "h8 is off the board"),
        ('[Isolate "3"]', "has version 3, and only 1 and 2 are known"),
        ('[Player3 "x"]', "Line 1, 'Player3'"),
        ('[Date "a"]\n[date "b"]', "Line 2, 'date': this tag is given twice"),
        ('[Result "seat 1 wins, cleared"] R@c3', "but the moves give 'unfinished'"),
        ('[Result "resigned"] R@c3', "but the moves give 'unfinished'"),
        ('[Result "seat 1 wins, seat 1 resigned"] R@c3', "but the moves give 'unfinished'"),
        ('[Result "seat 1 resigned"] R@c3 resign:2', "but the moves give 'seat 1 wins, resigned'"),
        ('[Start "RY/B."]\n[Result "seat 1 resigned"]', "Line 2, 'Result'"),
        ('Blue to move\n[Start "RB./..."]\na2-b2', "Line 1, .*gives the move to seat 1"),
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


def test_variation_is_promoted_and_deleted():
    game = Game.from_record("R@c3 (Y@c3 B@d3 $here)")
    game.promote()
    assert game.record().endswith("1. Y@c3 (1. R@c3) 2. B@d3\n")
    game.undo()
    game.delete()
    assert game.record().endswith("$here 1. R@c3\n")


@pytest.fixture
def low_limit(monkeypatch):
    """A game may have 100 entries, so that tests of the limit are quick."""
    monkeypatch.setattr(reading, "MAX_ENTRIES", 100)
    monkeypatch.setattr(scanning, "_SURELY_TOO_MANY", 102)


OVERSIZED = {
    "moves": "a1-a2\n" * 100_000,
    "numbered": "1. a1-a2 2. a2-a1\n\n" * 50_000,
    "comments": "R@c3\n" + "{A\nnote}\n" * 100_000,
    "marks": "R@c3\n" + "$mark:a1\n" * 100_000,
    "brackets": "R@c3\n" + "(\n)\n" * 200_000,
    "tags": "".join(f'[T{number} ""]\n' for number in range(100_000)),
    "table": "Move,Best\n" + "a1-a2,a1-a3\n" * 100_000,
    "split table": "|From|To|\n" + "|a1|a2|\n" * 100_000,
    "table of notes": "Move,Note\nR@c3,\n" + ",A note\n" * 100_000,
}


@pytest.mark.usefixtures("low_limit")
@pytest.mark.parametrize("shape", OVERSIZED)
def test_record_far_past_the_limit_is_refused_without_being_read_through(shape):
    file = io.StringIO(OVERSIZED[shape])
    with pytest.raises(IsolateError, match="moves and notes, which is the limit"):
        next(Game.load_each(file))
    assert file.tell() < len(OVERSIZED[shape]) / 4


@pytest.mark.usefixtures("low_limit")
@pytest.mark.parametrize("entry", ["a1-a2 ", "a1-a2,", "{A note}", "$here ", "x,"])
def test_one_line_far_past_the_limit_is_refused_before_its_layout_is_sought(monkeypatch, entry):
    monkeypatch.setattr(scanning, "_MAX_WORDS_IN_A_LINE", 300)
    monkeypatch.setattr(reading, "passages", None)
    with pytest.raises(IsolateError, match="moves and notes, which is the limit"):
        Game.from_record("1,R@c3," + entry * 10_000)


@pytest.mark.usefixtures("low_limit")
@pytest.mark.parametrize("shape", ["moves", "tags"])
def test_game_after_one_that_is_too_large_is_still_read(shape):
    errors = []
    oversized = "\n".join(OVERSIZED[shape].splitlines()[:1000])
    file = io.StringIO(f'[Isolate "1"]\n{oversized}\n{SAMPLE}')
    assert [game.record() for game in Game.load_each(file, on_error=errors.append)] == [SAMPLE]
    assert len(errors) == 1


def test_moves_that_a_table_only_mentions_do_not_count_against_the_limit(monkeypatch):
    monkeypatch.setattr(scanning, "_SURELY_TOO_MANY", 4)
    rows = "".join(f"{move},A,Y@a1,Not Y@a2\n" for move in ("R@c3", "B@d3", "R@c4"))
    assert len(Game.from_record(f"Move,Player,Best,Note\n{rows}").moves) == 3


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE + SAMPLE,
        'R@c3 {One\n{two\n\nthree} B@d3\n\n\nR@c4 {See\n[Round "1"]\ntoo.}',
        '[Event "One\ntwo"\n]\nR@c3\n\n```\n\nB@d3\n\n## Next\n\n[Round "2"]\nY@c3',
        "R@c3\nB@d3 {open\nR@c4",
    ],
)
def test_record_is_scanned_alike_wherever_it_is_cut_into_parts(monkeypatch, text):
    def scanned():
        return [token[:4] for token in scanning.scan(scanning.lines_of_text(text))]

    whole = scanned()
    for part in range(30):
        monkeypatch.setattr(scanning, "_PART", part)
        assert scanned() == whole
