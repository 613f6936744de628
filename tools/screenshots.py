"""Follow each guide in a real JupyterLab, and take its pictures on the way.

The code that is run is read from the guide itself, so a picture shows what its reader will get.
"""

import io
import re
import sys
import tempfile
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import Locator, expect, sync_playwright

PROJECT = Path(__file__).parents[1]
sys.path.insert(0, str(PROJECT))
lab = import_module("tests.browser.lab")  # By name, so that mypy does not check the tests.

DOCS = PROJECT / "docs"
COMPILE = 180_000
LAST_VIEW = 300
"""The milliseconds that the kernel's latest view is given to reach the board."""
WINDOW = {"width": 1300, "height": 640}
FLAGS = ["--disable-quic", "--disable-partial-raster"]
"""Repainting only a part of the page gives edges that differ from run to run."""
BORDER = 8
FLAT_COLOURS, BLENDS = 32, 48

PLACING = "R@c3 G@d3 R@d4 B@d2 Y@b3 G@b4 R@e2 B@f2 R@f1 B@a3 Y@f3 G@f4 Y@d1 B@e1 Y@a2 G@a1"
"""The first game's moves are fixed, because its guide names cells."""
SLIDING = "e1-e4 d1-d3 e5-c5 b5-b4 a2-d2 b3-b5 d2-d4 f2-e2"

FRAME = 80
"""The milliseconds for which each frame of an animation is shown."""
HOLD = 900
"""The milliseconds for which a board at rest is shown."""
PAUSE_ANIMATIONS = """root => new MutationObserver(() => {
    for (const each of root.getAnimations({subtree: true})) each.pause();
}).observe(root, {subtree: true, attributes: true, childList: true})"""
STEP_ANIMATIONS = """(root, step) => root.getAnimations({subtree: true}).filter(each => {
    const {endTime} = each.effect.getComputedTiming();
    if (endTime === Infinity) return false;
    if (each.currentTime + step >= endTime) return each.finish();
    each.currentTime += step;
    return true;
}).length"""

CLASS = """
Path("student-1.json").rename("handed-in/student-1.json")
for name, slides in {"student-2": ["a3-b3"], "student-3": ["a2-a3", "d1-d2", "a3-c3"]}.items():
    copy = Lesson.load("week-1.lesson", progress=f"handed-in/{name}.json")
    assert copy.attempt(find.id, "a2 a4 b3")
    assert [copy.attempt(slide.id, move) for move in slides][-1]
"""
"""The work that is handed in: the pictured student's, and that of two more."""


class Guide:
    """A notebook in which the examples of one guide are run."""

    def __init__(self, name: str, notebook: Any) -> None:
        path = DOCS / "guides" / f"{name}.md"
        page = path.read_text("utf-8") if path.exists() else ""
        self.examples: list[str] = re.findall(r"^```python\n(.*?)\n```", page, re.M | re.S)
        self.notebook, self.folder = notebook, DOCS / "pictures" / name

    def run(self, words: str) -> Locator:
        """Run the one example that has these words, and give back its output."""
        (example,) = (code for code in self.examples if words in code)
        self.notebook.run(example)
        output: Locator = self.notebook.page.locator(".jp-OutputArea-output:visible").last
        expect(self.notebook.page.get_by_text("Traceback (most recent")).to_have_count(0)
        return output

    def take(self, name: str, shown: Locator) -> None:
        save(shown.screenshot(animations="disabled"), self.folder / f"{name}.png")

    def take_board(self, name: str, board: Any, pointing_at: str | None = None) -> None:
        rest(board, pointing_at)
        self.take(name, board.root)


def rest(board: Any, pointing_at: str | None = None) -> None:
    """Wait until nothing moves, with the pointer on a cell or out of the way."""
    expect(board.root.get_by_text("getting ready")).to_be_hidden(timeout=COMPILE)
    board.page.wait_for_timeout(LAST_VIEW)
    board.page.mouse.move(*(board.centre(pointing_at) if pointing_at else (0, 0)))
    board.settle()


def save(screenshot: bytes, path: Path) -> None:
    """Save a picture, cropped to what it shows and with a small palette."""
    image = Image.open(io.BytesIO(screenshot)).convert("RGB")
    ink = ImageChops.difference(image, Image.new("RGB", image.size, "white")).getbbox()
    image = ImageOps.expand(image.crop(ink), BORDER, "white")
    path.parent.mkdir(parents=True, exist_ok=True)
    with_palette(image).save(path, optimize=True)


def with_palette(image: Image.Image) -> Image.Image:
    """Reduce the colours, keeping the commonest exact. Pillow would merge pale ones into white."""
    pixels = np.asarray(image, dtype=int).reshape(-1, 3)
    colours, places, counts = np.unique(pixels, axis=0, return_inverse=True, return_counts=True)
    flat = colours[np.argsort(-counts, kind="stable")[:FLAT_COLOURS]]
    blends = image.quantize(BLENDS, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = np.concatenate([flat, np.reshape(blends, (-1, 3))[:BLENDS]])
    nearest = ((colours[:, None] - palette) ** 2).sum(axis=2).argmin(axis=1)
    small = Image.frombytes("P", image.size, nearest[places].astype(np.uint8).tobytes())
    small.putpalette(palette.astype(np.uint8).tobytes())
    return small


def first_game(guide: Guide) -> None:
    guide.run("IsolateWidget")
    notebook = guide.notebook
    board = notebook.board()
    notebook.python("w.pace = 60")  # The computer waits, and its moves are made for it.

    def play(moves: Iterable[str]) -> None:
        for move in moves:
            number, seat = notebook.python(result="[w.cursor + 1, w.position.turn]")
            if seat == 1:
                board.play(move)
            else:
                notebook.python(f"w.game.play('{move}')")
            board.expect_move_number(number)

    guide.take_board("open", board)
    play(PLACING.split()[:6])
    board.choose("Y")
    guide.take_board("place", board)
    play(PLACING.split()[6:])

    board.click("e1")
    guide.take_board("slide", board)
    board.click("e4")
    board.expect_status("slid e1 to e4")
    play(["d1-d3"])
    guide.take_board("ban", board)

    board.click("e5")
    guide.take_board("isolate", board, pointing_at="c5")
    board.click("c5")
    board.expect_status("move again")
    guide.take_board("again", board)

    play(SLIDING.split()[3:])
    board.expect_status("You win")
    guide.take_board("win", board)


def first_lesson(guide: Guide) -> None:
    notebook = guide.notebook
    guide.take("position", guide.run("Position.parse"))

    def solve_the_first_step(board: Any) -> None:
        board.click("a2", "a4", "b3")
        board.button("Check").click()
        board.button("Next").click()
        expect(board.root.get_by_text("with one slide")).to_be_visible()

    guide.run("lesson = Lesson(")
    board = notebook.board()
    guide.take_board("lesson", board)
    solve_the_first_step(board)
    board.play("a2-a3")
    assert notebook.python(result="lesson.progress[slide.id].tries") == 1
    expect(board.cell("a2")).to_have_accessible_name(re.compile("a2, yellow"))
    guide.take_board("missed", board)
    board.play("a3-b3")
    assert notebook.python(result="lesson.progress[slide.id].solved")
    guide.take_board("solved", board)

    guide.run("lesson.save")
    guide.run("Lesson.load")
    board = notebook.board()
    solve_the_first_step(board)
    board.button("Hint").click()
    expect(board.root.get_by_text("Which tile holds")).to_be_visible()
    guide.take_board("student", board)

    guide.run("mkdir")
    notebook.python(CLASS)
    guide.take("gradebook", guide.run('"handed-in", lesson)'))


def first_bot(guide: Guide) -> None:
    notebook = guide.notebook
    guide.take("hasty", guide.run("def hasty"))
    guide.take("scores", guide.run("def score"))

    guide.run("def greedy")
    board = notebook.board()
    notebook.python("random.seed(1)")
    for turn, colour in enumerate("RYR", 1):
        cell = notebook.python(result="w.position.legal_moves()[-1].target") if turn > 1 else "c3"
        board.play(f"{colour}@{cell}")
        board.expect_move_number(2 * turn)
    guide.take_board("play", board)

    guide.take("ranking", guide.run("tournament("))
    guide.take("report", guide.run("grade_bot("))
    guide.run("report.failures")
    board = notebook.board()
    expect(board.root).to_contain_text("f2-d2")  # The guide explains this move.
    guide.take_board("failure", board)


def first_page(guide: Guide) -> None:
    guide.notebook.page.set_viewport_size(WINDOW | {"height": 1100})
    guide.take("solve", guide.run("Position.parse"))
    guide.take("tree", guide.run("def value").locator("img"))
    guide.take("heat", guide.run("scores ="))
    problem = guide.run("problems =").locator("iframe").content_frame.locator(".iso-root").first
    guide.take("problems", problem)


def sharing(guide: Guide) -> None:
    guide.notebook.run("from isolate_widget import IsolateWidget\nw = IsolateWidget()\nw")
    board = guide.notebook.board()
    board.menu("Invite a friend")
    guide.take("invite", board.root.get_by_role("dialog"))


def readme(guide: Guide) -> None:
    """Animate the first game's slides, by stepping through the browser's own animations."""
    notebook = guide.notebook
    frames = []
    notebook.page.emulate_media(reduced_motion="no-preference")
    start = f"w = IsolateWidget(computer={{2: 'easy'}}, pace=60)\nw.game.play('{PLACING}')"
    notebook.run(f"from isolate_widget import IsolateWidget\n{start}\nw")
    board = notebook.board()

    def film(milliseconds: int) -> None:
        frames.append(
            (Image.open(io.BytesIO(board.root.screenshot())).convert("RGB"), milliseconds)
        )

    notebook.page.add_style_tag(content=".iso-won > .iso-chip { display: none }")  # Too many bytes.
    rest(board)
    film(HOLD)
    board.root.evaluate(PAUSE_ANIMATIONS)
    for number, move in enumerate(SLIDING.split(), len(PLACING.split()) + 1):
        notebook.python(f"w.game.play('{move}')")
        board.expect_move_number(number)
        while board.root.evaluate(STEP_ANIMATIONS, FRAME):
            film(FRAME)
        film(HOLD)
    film(2 * HOLD)
    palette = with_palette(frames[len(frames) // 2][0])
    first, *others = (
        image.quantize(palette=palette, dither=Image.Dither.NONE) for image, _ in frames
    )
    times = [milliseconds for _, milliseconds in frames]
    first.save(DOCS / "board.gif", save_all=True, append_images=others, duration=times, loop=0)


GUIDES: dict[str, Callable[[Guide], None]] = {
    "first-game": first_game,
    "first-lesson": first_lesson,
    "first-bot": first_bot,
    "first-page": first_page,
    "sharing": sharing,
    "readme": readme,
}


def take_all(names: Iterable[str]) -> None:
    if not lab.find_browser():
        raise SystemExit(lab.NO_BROWSER)
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=lab.find_browser(), args=FLAGS) as browser,
        lab.start_lab(Path(home)) as server,
    ):
        for name in names:
            notebook = server.create(browser, "", viewport=WINDOW, reduced_motion="reduce")
            GUIDES[name](Guide(name, notebook))
            assert not notebook.errors, notebook.errors
            notebook.close()
