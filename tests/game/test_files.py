import io
import itertools
import os
import subprocess
import sys
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isolate_widget import Game, IllegalMoveError, IsolateError, NotationError, Position
from isolate_widget.game.game import game_of
from isolate_widget.game.records import reading, scanning, writing
from isolate_widget.game.snapshot import Snapshot
from tests.game.test_records import SAMPLE, whole

GOOD = '[Event "Caf\u00e9"]\n\n1. R@c3 {Fine.}\n\n'


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "games.isolate").write_text("old")
    return path


def is_untouched(path):
    return (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


def test_several_games_share_a_file(path):
    saved = [Game(), Game.from_record(SAMPLE), Game()]
    Game.save_all(saved, path)
    Game.save_all(Game.load_each(path), path)
    assert list(map(whole, Game.load_all(path))) == list(map(whole, saved))
    with pytest.raises(NotationError, match=r"There are 3 games.*load_all"):
        Game.load(path)


def test_limits_apply_to_each_game_and_not_to_the_file(path, monkeypatch):
    for module in (scanning, writing):
        monkeypatch.setattr(module, "MAX_RECORD", 20_000)
    for module in (reading, writing):
        monkeypatch.setattr(module, "MAX_ENTRIES", 200)
    monkeypatch.setattr(scanning, "_SURELY_TOO_MANY", 204)
    game = Game()
    game.annotate("x" * 5_000, marks=["a1"] * 50)
    game.tags |= {f"Tag{number}": "" for number in range(50)}
    Game.save_all([game] * 10, path)
    assert path.stat().st_size > 20_000
    assert [loaded.annotation for loaded in Game.load_all(path)] == [game.annotation] * 10


def with_tags(count, length):
    game = Game()
    game.tags = {f"Tag{number}": "x" * length for number in range(count)}
    return game


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_tags(200_000, 0), "over 200,000 moves and notes"),
        (lambda: with_tags(200, 100_000), "20,000,000 characters"),
        (lambda: game_of(Snapshot.starting_at(Position.parse("R.B/..."))), "cannot be played"),
    ],
)
def test_game_that_could_not_be_loaded_is_not_saved(path, make, cause):
    with pytest.raises(IsolateError, match=cause):
        (game := make()).save(path)
    with pytest.raises(IsolateError, match=f"Game 2: .*{cause}"):
        Game.save_all([Game(), game], path)
    assert is_untouched(path)


@pytest.mark.parametrize(("games", "cause"), [([], "no games"), ([Game(), 3], "Expected a Game")])
def test_only_games_are_saved(path, games, cause):
    with pytest.raises(IsolateError, match=cause):
        Game.save_all(games, path)
    assert is_untouched(path)


def test_failed_save_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    with pytest.raises(FileNotFoundError, match="missing"):
        Game.save_all(Game.load_each(path.with_name("missing")), path)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match=r"games\.isolate"):
        Game().save(path)
    assert is_untouched(path)


def test_file_that_windows_holds_for_a_moment_is_saved(path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 3, os.replace

    def held(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    Game.from_record("R@c3").save(path)
    assert (str(Game.load(path).moves), refusals) == ("R@c3", [])


def test_draft_that_a_kill_left_goes_at_the_next_save_and_a_live_one_stays(path):
    code = """
import os, sys
from isolate_widget import Game
os.fsync = lambda _: (print(flush=True), input())
Game().save(sys.argv[1])
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, path], **pipes) as alive:
        alive.stdout.readline()
        (live_draft,) = path.parent.glob("*.part")
        with subprocess.Popen([sys.executable, "-c", code, path], **pipes) as killed:
            killed.stdout.readline()
            killed.kill()
        for name in (f".{'0' * 32}.part", "film.part"):
            path.with_name(name).touch()
            os.utime(path.with_name(name), (0, 0))
        assert len(list(path.parent.glob("*.part"))) == 4
        Game().save(path)
        assert set(path.parent.glob("*.part")) == {live_draft, path.with_name("film.part")}
        alive.communicate(b"\n")
    assert alive.returncode == 0


def test_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*games\.isolate"):
        Game().save(path)
    assert is_untouched(path)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_games_stream_from_a_path_or_an_open_file(path, encoding, newline):
    long = GOOD.replace("Fine.", "\u00e9" * 40_000)
    path.write_bytes(f'{long * 4}[Round "5"]\noops'.replace("\n", newline).encode(encoding))
    with path.open("rb") as binary, path.open(encoding=encoding, newline="") as text:
        for source in (path, str(path), binary, text):
            errors = []
            games = Game.load_each(source, on_error=errors.append)
            assert list(map(whole, games)) == [whole(Game.from_record(long))] * 4
            assert [str(error)[:15] for error in errors] == ["Line 18, 'oops'"]
        assert not binary.closed


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'[Event "x"]\n\nR@c3 B@f6', "Line 7, 'B@f6'"),
        (b'[Event "x"]\n\nR@c3 {open', "Line 7, .*comment is not closed"),
        (b'[Event "x"]\n\nR@c3 (Y@c3', "Line 7, .*never closed"),
        (b'[Event "x\n[Round "1"]\nR@c3', "Line 5, 'Event': this tag is not closed"),
        (b'[Event x]\n[Round "1"]\nR@c3', "Line 5, 'Event': a tag is written like"),
        (b'[Event "x"]\n[Round "\x81"]\n[Site "y"]\nR@c3', "Line 6, 'Round': This is not text"),
        (b'[Event "x"]\nR@c3 {\x81}', "Line 6: This is not text"),
        (b'[Event "x"]\n\n' + b" " * 20_000_001, "Line 7: This game is too long"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_game_is_reported_with_its_line_and_spoils_no_other(bad, cause):
    data, errors = b"%s%s\n%s" % (GOOD.encode(), bad, GOOD.encode() * 2), []
    games = Game.load_each(io.BytesIO(data), on_error=errors.append)
    assert list(map(whole, games)) == [whole(Game.from_record(GOOD))] * 3
    with pytest.raises(IsolateError, match=cause) as raised:
        list(Game.load_each(io.BytesIO(data)))
    assert list(map(str, errors)) == [str(raised.value)]


def test_games_before_a_bad_one_are_given_before_it_raises():
    games = Game.load_each(io.StringIO(GOOD + GOOD.replace("R@c3", "R@c3 B@f6")))
    assert str(next(games).moves) == "R@c3"
    with pytest.raises(IllegalMoveError):
        next(games)


def test_windows_line_that_is_utf_8_by_chance_follows_the_rest_of_its_file():
    text = GOOD.replace("Fine.", "JOS\u00c9\u2019S")
    assert Game.from_record(text.encode("cp1252")).annotation.comment == "JOS\u00c9\u2019S"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("stray", [b"\xe9", b"\x81", b"\xff", b"\0"])
def test_stray_byte_garbles_no_other_game(encoding, stray):
    good = GOOD.encode(encoding)
    data = good + good.replace(b"Fine", stray) + good
    first, *_, last = Game.load_each(io.BytesIO(data), on_error=lambda error: None)
    assert whole(first) == whole(last) == whole(Game.from_record(GOOD))


@settings(max_examples=300)
@given(st.text() | st.sampled_from(["\u00c3\u00a9", '<meta charset="cp1252">\u00e9', "\x1b$B"]))
def test_saved_record_reads_back_exactly_whatever_it_holds(text):
    game = Game()
    game.tags["Event"] = text
    assert Game.from_record(game.record().encode()).tags["Event"] == text


def test_windows_text_may_end_in_an_accent():
    text = "Move,Note\nR@c3,Ol\u00e9"
    assert Game.from_record(text.encode("cp1252")).annotation.comment == "Ol\u00e9"


def test_saving_and_streaming_hold_only_a_small_part_of_the_file(path):
    game = Game.from_record(GOOD.replace("Fine.", "x" * 20_000))
    tracemalloc.start()
    Game.save_all(itertools.repeat(game, 400), path)
    count = sum(1 for _ in Game.load_each(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 400
    assert peak < path.stat().st_size / 4
