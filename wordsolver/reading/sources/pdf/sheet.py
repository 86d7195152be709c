"""One page of a PDF, as pdfium shows it: the glyphs that a reader sees, and its picture."""

import ctypes
import math
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from wordsolver import limits
from wordsolver.errors import LimitError
from wordsolver.model.parts import TAG

if TYPE_CHECKING:
    from PIL.Image import Image

UNKNOWN = "\ufffd"  # the text of a glyph whose font does not say what it is

_PROOF_SIDE = 500  # pixels: enough to tell whether a glyph leaves a mark
_PROOF_GLYPH, _LARGEST_PROOF = 3, 2500  # pixels: small type gets a larger proof
_NO_WIDTH = 0.01  # points. pdfium passes over a text object that is narrower
_LEAST_DETAIL = 100  # path segments, or pixels across: the letters of the smallest grid take more


class Glyph(NamedTuple):
    """A letter with its marks, in points, seen so that it is upright. y grows downwards."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    spaces: int = 0  # how many were typed before it
    tag: str = ""  # in our own PDFs, the `Part` that it is in, as JSON

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class _Character(NamedTuple):
    glyph: Glyph
    angle: int
    bounds: tuple[float, float, float, float]  # left, bottom, right and top, as the file has them
    holder: Any  # the text object that draws it


class Sheet:
    """A page of an open document. `place` is what messages call it, and `picture()` draws it."""

    def __init__(
        self, document: pypdfium2.PdfDocument, index: int, place: str, picture: Callable[[], "Image"]
    ) -> None:
        self._document, self._index, self.place, self.picture = document, index, place, picture
        # Set by `glyphs`, if most of the text is in a font that is not in the file and names no letters.
        self.missing_font: str | None = None

    def glyphs(self) -> list[list[Glyph]]:
        """The glyphs that show, in the order drawn: a list for each direction of writing, longest first."""
        with closing(self._document[self._index]) as page:
            if _has_fields(page.raw):  # Their text becomes the page's own when it is next loaded.
                pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY)
        with closing(self._document[self._index]) as page:
            objects = [each for each in _objects(page.raw) if each[0] != pdfium.FPDF_PAGEOBJ_PATH]
            self._check_pictures([part for kind, part in objects if kind == pdfium.FPDF_PAGEOBJ_IMAGE])
            widened = _widen_blank_texts([part for kind, part in objects if kind == pdfium.FPDF_PAGEOBJ_TEXT])
            characters = _shown(page, self._characters(page.get_textpage(), widened))
            lost = [c.holder for c in characters if c.glyph.text == UNKNOWN and _font_is_outside(c.holder)]
            self.missing_font = _font_name(lost[0]) if 2 * len(lost) > len(characters) else None
        by_angle = defaultdict(list)
        for character in characters:
            by_angle[character.angle].append(character.glyph)
        return sorted(map(_with_marks_joined, by_angle.values()), key=len, reverse=True)

    def has_artwork(self) -> bool:
        """Whether there is enough drawing that it might show a grid."""
        detail = 0
        with closing(self._document[self._index]) as page:
            for kind, part in _objects(page.raw):
                if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                    detail += max(_image_size(part))
                elif kind == pdfium.FPDF_PAGEOBJ_PATH:
                    detail += pdfium.FPDFPath_CountSegments(part)
        return detail > _LEAST_DETAIL

    def _check_pictures(self, images: list[Any]) -> None:
        """Drawing a page decodes its pictures, so their stated sizes are checked first."""
        pixels = max((math.prod(_image_size(image)) for image in images), default=0)
        if pixels > limits.MAX_PIXELS:
            raise LimitError(
                f"{self.place}: a picture has {pixels:,} pixels, and the limit is {limits.MAX_PIXELS:,}"
            )

    def _characters(self, layer: pypdfium2.PdfTextPage, widened: set[bytes]) -> list[_Character]:
        count = layer.count_chars()
        if count > limits.MAX_PAGE_CHARACTERS:
            raise LimitError(
                f"{self.place}: has {count:,} characters, and the limit is {limits.MAX_PAGE_CHARACTERS:,}"
            )
        characters: list[_Character] = []
        raw, spaces = layer.raw, 0
        for index in range(count):
            text = chr(min(pdfium.FPDFText_GetUnicode(raw, index), 0x10FFFF))
            if text.isspace():
                # pdfium adds spaces of its own at gaps. They say nothing that the positions do not.
                is_blank_text = widened and bytes(pdfium.FPDFText_GetTextObject(raw, index)) in widened
                spaces += not (is_blank_text or pdfium.FPDFText_IsGenerated(raw, index))
                continue
            character = _character(raw, index, text, spaces)
            spaces = 0
            if character is None:
                continue
            if characters and _same_glyph(characters[-1], character):
                first = characters.pop()
                character = first._replace(glyph=first.glyph._replace(text=first.glyph.text + text))
            characters.append(character)
        return characters


def _has_fields(page: Any) -> bool:
    """Whether the page has a form's fields, or text boxes that were added in a viewer."""
    kinds = set()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        kinds.add(pdfium.FPDFAnnot_GetSubtype(annotation := pdfium.FPDFPage_GetAnnot(page, index)))
        pdfium.FPDFPage_CloseAnnot(annotation)
    return bool(kinds & {pdfium.FPDF_ANNOT_WIDGET, pdfium.FPDF_ANNOT_FREETEXT})


def _widen_blank_texts(texts: list[Any]) -> set[bytes]:
    """Give a width to each text object that has none, and return their handles.

    A letter whose font is neither in the file nor installed has no outline. If it stands alone, as in a grid,
    pdfium leaves it out of the page's text. Stroking it gives it a box, and still draws nothing.
    """
    left, right, other = ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    widened = set()
    for part in texts:
        pdfium.FPDFPageObj_GetBounds(part, left, other, right, other)
        if right.value - left.value < _NO_WIDTH and _font_is_outside(part) and not _is_invisible(part):
            pdfium.FPDFTextObj_SetTextRenderMode(part, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)
            pdfium.FPDFPageObj_SetStrokeWidth(part, 1)
            pdfium.FPDFPageObj_Transform(part, 1, 0, 0, 1, 0, 0)  # which measures it again
            widened.add(bytes(part))
    return widened


def _character(layer: Any, index: int, text: str, spaces: int) -> _Character | None:
    """None if it has no size, or a place that only a damaged file could give."""
    box, matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetLooseCharBox(layer, index, box)
    pdfium.FPDFText_GetMatrix(layer, index, matrix)
    pdfium.FPDFText_GetCharOrigin(layer, index, x, y)
    nominal = pdfium.FPDFText_GetFontSize(layer, index)
    angle = math.atan2(matrix.b * nominal, matrix.a * nominal)
    cos, sin = math.cos(angle), math.sin(angle)
    width, height = box.right - box.left, box.top - box.bottom
    if abs(sin) > abs(cos):
        width, height = height, width
    size = abs(nominal) * math.hypot(matrix.c, matrix.d)
    if not height / 3 < size < height * 10:  # a font of bitmaps may state any size
        size = height
    middle = ((box.left + box.right) * cos + (box.top + box.bottom) * sin) / 2
    if pdfium.FPDFText_HasUnicodeMapError(layer, index) == 1:
        text = UNKNOWN
    if text < " " and pdfium.FPDFText_IsHyphen(layer, index) == 1:
        text = "-"
    holder, baseline = pdfium.FPDFText_GetTextObject(layer, index), x.value * sin - y.value * cos
    glyph = Glyph(text, middle - width / 2, middle + width / 2, baseline, size, spaces, _tag_of(holder))
    bounds = box.left, box.bottom, box.right, box.top
    if not (size > 0 and sum(map(abs, (*bounds, size, glyph.baseline))) < 1e9):
        return None
    return _Character(glyph, round(math.degrees(angle)) % 360, bounds, holder)


def _tag_of(holder: Any) -> str:
    key, size = TAG.encode(), ctypes.c_ulong()
    for index in range(pdfium.FPDFPageObj_CountMarks(holder)):
        mark = pdfium.FPDFPageObj_GetMark(holder, index)
        if pdfium.FPDFPageObjMark_GetParamStringValue(mark, key, None, 0, size):
            value = (ctypes.c_ushort * (size.value // 2))()
            pdfium.FPDFPageObjMark_GetParamStringValue(mark, key, value, size.value, size)
            return bytes(value)[:-2].decode("utf-16-le", "replace")
    return ""


def _same_glyph(first: _Character, second: _Character) -> bool:
    """A ligature comes as several characters in one place, and so do the halves of a surrogate pair."""
    return first.bounds == second.bounds and bytes(first.holder) == bytes(second.holder)


def _shown(page: pypdfium2.PdfPage, characters: list[_Character]) -> list[_Character]:
    """Those that change the page's look. Text may be transparent, white on white, clipped or covered.

    The page is drawn small, with its text and without. That leaves the loaded page with no text.
    """
    if not characters:
        return []
    side, smallest = max(page.get_size()), min(each.glyph.size for each in characters)
    scale = min(max(_PROOF_SIDE / side, _PROOF_GLYPH / smallest), _LARGEST_PROOF / side)
    printed = page.render(scale=scale, grayscale=True)
    unprintable = {each.glyph for each in characters if _lacks_font(each)}
    for character in characters:
        pdfium.FPDFTextObj_SetTextRenderMode(character.holder, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
    blank = page.render(scale=scale, grayscale=True)
    with_text, without = bytes(printed.buffer), bytes(blank.buffer)
    width, height, stride = printed.width, printed.height, printed.stride
    to_pixels = _to_pixels(page, width, height)

    def leaves_mark(character: _Character) -> bool:
        left, top, right, bottom = map(math.floor, to_pixels.on_rect(*character.bounds))
        left, right = max(left, 0), min(right + 1, width)
        for start in range(max(top, 0) * stride, min(bottom + 1, height) * stride, stride):
            if (
                left < right
                and with_text[start + left : start + right] != without[start + left : start + right]
            ):
                return True
        return character.glyph in unprintable

    return list(filter(leaves_mark, characters))


def _to_pixels(page: pypdfium2.PdfPage, width: int, height: int) -> pypdfium2.PdfMatrix:
    left, bottom, right, top = page.get_bbox()
    matrix = pypdfium2.PdfMatrix().translate(-(left + right) / 2, -(bottom + top) / 2)
    page_width, page_height = page.get_size()
    matrix = matrix.rotate(page.get_rotation()).scale(width / page_width, -height / page_height)
    return matrix.translate(width / 2, height / 2)


def _objects(holder: Any, in_form: bool = False) -> Iterator[tuple[int, Any]]:
    """The kind and handle of everything that a page draws, at a fraction of the cost of `get_objects`."""
    count = pdfium.FPDFFormObj_CountObjects if in_form else pdfium.FPDFPage_CountObjects
    get = pdfium.FPDFFormObj_GetObject if in_form else pdfium.FPDFPage_GetObject
    for index in range(count(holder)):
        part = get(holder, index)
        kind = pdfium.FPDFPageObj_GetType(part)
        yield from _objects(part, True) if kind == pdfium.FPDF_PAGEOBJ_FORM else [(kind, part)]


def _image_size(image: Any) -> tuple[int, int]:
    width, height = ctypes.c_uint(), ctypes.c_uint()
    pdfium.FPDFImageObj_GetImagePixelSize(image, width, height)
    return width.value, height.value


def _lacks_font(character: _Character) -> bool:
    """Whether the file counts on a font for another script being installed, which it may not be here."""
    holder = character.holder
    return character.glyph.text > "\u024f" and _font_is_outside(holder) and not _is_invisible(holder)


def _font_is_outside(holder: Any) -> bool:
    return not pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(holder))


def _is_invisible(holder: Any) -> bool:
    return bool(pdfium.FPDFTextObj_GetTextRenderMode(holder) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)


def _font_name(holder: Any) -> str:
    name = ctypes.create_string_buffer(128)  # the longest that a PDF's name may be
    pdfium.FPDFFont_GetBaseFontName(pdfium.FPDFTextObj_GetFont(holder), name, len(name))
    return name.value.decode(errors="replace")


def _with_marks_joined(glyphs: list[Glyph]) -> list[Glyph]:
    """The glyphs in plain text, with each accent on its letter."""
    glyphs = [glyph if glyph.text.isascii() and glyph.text > " " else _plain(glyph) for glyph in glyphs]
    letters = {at: glyph for at, glyph in enumerate(glyphs) if glyph.text and not _is_mark(glyph.text)}
    for at, mark in enumerate(glyphs):
        if at not in letters and mark.text:
            near = [each for each in (at - 1, at + 1, at - 2, at - 3) if each in letters]
            if near:
                base = min(near, key=lambda each: _distance(mark, letters[each]))
                letter = letters[base]
                letters[base] = letter._replace(
                    text=unicodedata.normalize("NFC", letter.text.replace("ı", "i") + mark.text),
                    left=min(letter.left, mark.left),
                    right=max(letter.right, mark.right),
                )
    return list(letters.values())


def _plain(glyph: Glyph) -> Glyph:
    text = glyph.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    kind = unicodedata.category(text[0])
    if kind in ("Cc", "Co", "Cn"):
        text = UNKNOWN
    elif kind == "Cf":
        text = ""
    elif kind == "Sk" or "\ufb00" <= text[0] <= "\ufeff":  # loose accents, ligatures, Arabic's joined forms
        text = unicodedata.normalize("NFKC", text).strip()
    return glyph._replace(text=unicodedata.normalize("NFC", text))


def _is_mark(text: str) -> bool:
    return text > "~" and unicodedata.category(text[0]).startswith("M")


def _distance(mark: Glyph, letter: Glyph) -> float:
    across = max(letter.left - mark.middle, mark.middle - letter.right, 0)
    return round((across + abs(mark.baseline - letter.baseline)) / letter.size, 1)
