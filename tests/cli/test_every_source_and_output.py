"""Every kind of file that is read, against every kind of result that is saved, in the command and the app."""

import csv
import functools
import gzip
import io
import json

import pillow_heif
import pypdfium2
import pytest
from document_files import by_openpyxl, by_xlwt, docx, opendocument, table
from lxml import etree, html
from pdf_drawing import Drawing
from PIL import Image

from tools.letters.pages import draw_page, hide
from wordsolver import read_puzzles
from wordsolver.app.tasks import perform
from wordsolver.rendering.file_types import PICTURES, PLAIN

WORDS = ["BADGER", "HERON", "OTTER"]
ROWS, OTHER_ROWS = (hide(WORDS, (7, 8), seed=seed) for seed in (1, 2))
TEXT = "".join(" ".join(row) + "\n" for row in ROWS).encode()
ODF_TABLE = f"<table>{table(ROWS, '<table-row>{}</table-row>', '<table-cell><p>{}</p></table-cell>')}</table>"


def picture(kind, *book):
    pillow_heif.register_heif_opener()
    first, *others = (draw_page(rows).resize((440, 440)) for rows in book or [ROWS])
    first.save(file := io.BytesIO(), kind, **{"save_all": True, "append_images": others} if others else {})
    return file.getvalue()


SOURCES = {
    "text": lambda: TEXT,
    "gzip": lambda: gzip.compress(TEXT),
    "csv": lambda: TEXT.replace(b" ", b","),
    "json": lambda: json.dumps({"grid": ROWS}).encode(),
    "html": lambda: f"<table>{table(ROWS)}</table>".encode(),
    "docx": lambda: docx(f"<tbl>{table(ROWS, cell='<tc><p><r><t>{}</t></r></p></tc>')}</tbl>"),
    "odt": lambda: opendocument("text", ODF_TABLE),
    "ods": lambda: opendocument("spreadsheet", ODF_TABLE),
    "xlsx": lambda: by_openpyxl(ROWS),
    "xls": lambda: by_xlwt(ROWS),
    "printed pdf": lambda: Drawing().grid(ROWS).data(),
    "scanned pdf": lambda: picture("PDF"),
    **{kind: functools.partial(picture, kind) for kind in ("PNG", "JPEG", "HEIF")},
    "book as text": lambda: TEXT + b"\n" + "".join(" ".join(row) + "\n" for row in OTHER_ROWS).encode(),
    "book as printed pdf": lambda: Drawing().grid(ROWS).page().grid(OTHER_ROWS).data(),
    "book as scanned pdf": lambda: picture("PDF", ROWS, OTHER_ROWS),
    "book as TIFF": lambda: picture("TIFF", ROWS, OTHER_ROWS),
}
FORMATS = (*PLAIN, *PICTURES)
# A result differs only in whether it is a book, and whether it has a picture. These have every format.
OF_EACH_KIND = ("text", "PNG", "book as text", "book as scanned pdf")


def check(content, format):
    """The content is of this format, and holds a listed word or, if it is only pixels, some ink."""
    if format in ("png", "jpg", "jpeg", "webp"):
        image = Image.open(io.BytesIO(content))
        assert image.format == {"jpg": "JPEG"}.get(format, format.upper())
        darkest, lightest = image.convert("L").getextrema()
        assert darkest < 100 and lightest > 200
        return
    text = {
        "pdf": lambda: pypdfium2.PdfDocument(content)[0].get_textpage().get_text_bounded(),
        "svg": lambda: "".join(etree.fromstring(content).itertext()),
        "html": lambda: html.fromstring(content).text_content(),
        "json": lambda: str(json.loads(content)),
        "csv": lambda: str(list(csv.reader(io.StringIO(content.decode())))),
        "txt": content.decode,
    }[format]()
    assert "HERON" in text.upper()


@functools.cache
def content_of(name):
    return SOURCES[name]()


@pytest.fixture(params=SOURCES)
def source(request, folder):
    """The file `puzzle`, and the grids that it holds."""
    (folder / "puzzle").write_bytes(content_of(request.param))
    (folder / "words.txt").write_text("\n".join(WORDS))
    return [ROWS, OTHER_ROWS] if request.param.startswith("book") else [ROWS]


@pytest.fixture
def formats(request):
    """Any other source takes its turn at one of them."""
    name = request.node.callspec.params["source"]
    return FORMATS if name in OF_EACH_KIND else [FORMATS[list(SOURCES).index(name) % len(FORMATS)]]


@pytest.mark.parametrize(
    ("command", "source"),
    [("search", name) for name in SOURCES]
    + [("read", name) for name in OF_EACH_KIND]
    + [("boggle", name) for name in SOURCES],
    indirect=["source"],
)
def test_saving(command, source, formats, run, folder):
    saves = [part for format in formats for part in ("--save", f"key.{format}")]
    ran = run(f"{command} puzzle --words words.txt", *saves)
    assert ran.status == 0, ran.err
    for format in formats:
        check((folder / f"key.{format}").read_bytes(), format)


def test_the_last_puzzle_alone_from_standard_input(source, run, folder):
    data = (folder / "puzzle").read_bytes()
    ran = run(f"search - words.txt --puzzle {len(source)} --save key.jpg --format json", stdin=data)
    assert (ran.status, json.loads(ran.out)["missing"]) == (0, [])
    check((folder / "key.jpg").read_bytes(), "jpg")


@pytest.mark.parametrize("source", OF_EACH_KIND, indirect=True)
def test_mending(source, run, folder):
    assert run("audit puzzle words.txt --fix mended.pdf").status == 0
    assert [list(puzzle.words) for puzzle in read_puzzles(folder / "mended.pdf")] == [WORDS] * len(source)


def test_the_app(source, formats, folder):
    def post(route, form):
        reply = perform(
            route, form if isinstance(form, bytes) else json.dumps(form).encode(), {"game": "search"}
        )
        assert reply.status == 200, reply.content
        return reply.content

    sheets = json.loads(post("read", (folder / "puzzle").read_bytes()))["puzzles"]
    assert [list(map("".join, sheet["grid"])) for sheet in sheets] == source
    sheets = [sheet | {"words": WORDS} for sheet in sheets]
    assert json.loads(post("solve", {"puzzle": sheets[0]}))["missing"] == 0
    for format in formats:
        check(post("key", {"format": format, "puzzles": sheets}), format)
