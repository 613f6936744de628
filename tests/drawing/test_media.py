import base64
import io
import pickle
import re
from html.parser import HTMLParser

import pytest
from IPython.core.formatters import DisplayFormatter
from nbconvert import LatexExporter
from nbconvert.preprocessors import SVG2PDFPreprocessor
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image

from isolate_widget import Game, Html, IsolateError, gallery, game_tree
from isolate_widget.game.annotations import MAX_TEXT
from tests.examples import TWO_AT_ONCE

PAGE = '<!doctype html><script>document.write("a &amp; b")</script></iframe>'


def forms(shown):
    return DisplayFormatter().format(shown)[0]


@pytest.mark.parametrize(
    ("make", "plain", "form"),
    [
        (TWO_AT_ONCE.svg, str, "image/svg+xml"),
        (TWO_AT_ONCE.png, bytes, "image/png"),
        (Game(TWO_AT_ONCE).gif, bytes, "text/html"),
        (lambda: Html(PAGE), str, "text/html"),
    ],
    ids=["svg", "png", "gif", "html"],
)
def test_result_is_plain_and_draws_itself_even_after_pickling(make, plain, form):
    made = make()
    for each in made, pickle.loads(pickle.dumps(made)):
        assert isinstance(each, plain)
        assert {plain(made): "found"}[each] == "found"
        assert forms(each)[form]
        assert re.fullmatch(r"<[A-Z]+: [\d,]+ \w+>", forms(each)["text/plain"])


def test_page_is_shown_whole_in_a_sandbox():
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(forms(Html(PAGE))["text/html"])
    [(tag, attributes)] = [(tag, attributes) for tag, attributes in tags if "srcdoc" in attributes]
    assert (tag, attributes["sandbox"], attributes["srcdoc"]) == ("iframe", "allow-scripts", PAGE)


def stored(shown):
    """The forms as a notebook holds them."""
    return {
        form: base64.b64encode(data).decode() if isinstance(data, bytes) else data
        for form, data in forms(shown).items()
    }


def test_export_to_latex_needs_no_inkscape(monkeypatch):
    monkeypatch.setattr(SVG2PDFPreprocessor, "convert_figure", lambda *_: pytest.fail("Inkscape"))
    boards = [TWO_AT_ONCE, Game(TWO_AT_ONCE), TWO_AT_ONCE.svg(legal=True), TWO_AT_ONCE.png()]
    boards += [gallery([TWO_AT_ONCE]), Game(TWO_AT_ONCE).gif(), Game(TWO_AT_ONCE).html()]
    cell = new_code_cell(outputs=[new_output("display_data", stored(each)) for each in boards])
    latex, _ = LatexExporter().from_notebook_node(new_notebook(cells=[cell]))
    assert re.findall(r"\\adjustimage.*\.(\w+)}", latex) == ["pdf"] * 3 + ["png"] + ["pdf"] * 3


def test_index_of_the_pdf_leads_to_each_object():
    pdf = forms(TWO_AT_ONCE)["application/pdf"]
    index = pdf[int(pdf.split()[-2]) :]
    starts = [pdf[int(offset) :].split(b"\n")[0] for offset in re.findall(rb"(\d+) 0+ n ", index)]
    assert starts == [b"%d 0 obj" % number for number in range(1, 6)]


def test_board_adds_little_to_a_notebook():
    assert Image.open(io.BytesIO(forms(TWO_AT_ONCE)["image/png"])).width == 284
    assert sum(map(len, stored(TWO_AT_ONCE).values())) < 45_000
    assert sum(map(len, stored(TWO_AT_ONCE.svg(size=2000)).values())) < 60_000


@pytest.mark.parametrize("filler", ["word ", "x", "line\n"])
def test_longest_comment_is_cut_short_so_that_its_picture_stays_small(filler):
    game = Game(TWO_AT_ONCE)
    width, height = Image.open(io.BytesIO(game.png())).size
    game.annotate(filler * (MAX_TEXT // len(filler)))
    assert "\u2026</text>" in game.svg()
    assert len(game.svg()) < 2 * len(Game(TWO_AT_ONCE).svg())
    commented = Image.open(io.BytesIO(game.png()))
    assert commented.width == width
    assert height < commented.height < 3 * height


def test_long_label_is_cut_short():
    assert f">{'x' * 79}\u2026<" in TWO_AT_ONCE.svg(labels={"a1": "x" * MAX_TEXT})


STARTS = {".svg": b"<svg", ".png": b"\x89PNG", ".pdf": b"%PDF", ".gif": b"GIF8", ".html": b"<!doc"}
PICTURE = {".svg", ".png", ".pdf"}


@pytest.mark.parametrize(
    ("make", "formats"),
    [
        (TWO_AT_ONCE.svg, PICTURE),
        (TWO_AT_ONCE.png, PICTURE),
        (Game(TWO_AT_ONCE).gif, {".gif"}),
        (Game(TWO_AT_ONCE).html, {".html"}),
        (lambda *path: game_tree(TWO_AT_ONCE, *path, boards=2), PICTURE),
        (lambda *path: gallery([TWO_AT_ONCE], *path), {".html", *PICTURE}),
        (lambda *path: gallery([str(TWO_AT_ONCE.svg())], *path), {".html"}),
    ],
    ids=["svg", "png", "gif", "html", "tree", "gallery", "gallery of text"],
)
def test_extension_decides_the_format_or_is_an_error(make, formats, tmp_path):
    for save, name in (make, "given"), (make().save, "SAVED"):
        for suffix in [*STARTS, ".jpg", ""]:
            path = tmp_path / (name + (suffix.upper() if name.isupper() else suffix))
            if suffix in formats:
                save(path)
                assert path.read_bytes().startswith(STARTS[suffix])
            else:
                with pytest.raises(IsolateError, match="cannot be saved as"):
                    save(path)
                assert not path.exists()
