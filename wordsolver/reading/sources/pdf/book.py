"""The pages of a PDF in turn: which hold puzzles, which hold their lists, and which are keys."""

from wordsolver import feedback
from wordsolver.errors import InputError
from wordsolver.reading.page import Options, Page, Token
from wordsolver.reading.sources.pdf.keys import Rows, SeenGrids, is_key_heading
from wordsolver.reading.sources.pdf.puzzles import Printed, puzzles_in
from wordsolver.reading.sources.pdf.sheet import UNKNOWN, Glyph, Sheet
from wordsolver.reading.sources.pdf.words import lines_of

_FEW_PHRASES = 3  # a header and a footer, or the heading of a page that parts two sections
_FEW_BULLETS = 50  # glyphs with no name; more are text


class Book:
    """Takes each sheet in order, and gives a `Page` for each puzzle."""

    def __init__(self, name: str, options: Options) -> None:
        self._name, self._options = name, options
        self._puzzles: list[Printed | Page] = []
        self._lists: list[Page] = []  # if only words are wanted
        self._seen = SeenGrids()
        self._last: Printed | None = None  # the puzzle that may go on over the page
        self._loose: list[Token] = []  # the text of the page before, if no puzzle took it
        self._among_keys = False
        self._keys = 0
        self._refusals: list[InputError] = []  # why pages that might have shown a grid gave none

    def pages(self) -> list[Page]:
        if self._options.words_only and self._lists:
            return self._lists
        if not self._puzzles:
            wanted = "words" if self._options.words_only else "grid of letters"
            raise self._refusals[0] if self._refusals else InputError(f"{self._name} shows no {wanted}")
        if self._keys:
            feedback.note(f"{self._name}: skipped {self._keys} answer key{'s' * (self._keys > 1)}", "skipped")
        if self._refusals:
            more = f" (and so for {len(self._refusals) - 1} more)" * (len(self._refusals) > 1)
            feedback.note(f"skipped {self._refusals[0]}{more}", "skipped")
        return [each if isinstance(each, Page) else each.page() for each in self._puzzles]

    def read(self, sheet: Sheet) -> None:
        directions = sheet.glyphs()
        puzzles, phrases = self._text_of(directions, sheet.place)
        unnamed = sum(glyph.text == UNKNOWN for glyphs in directions for glyph in glyphs) > _FEW_BULLETS
        if self._options.words_only:
            self._add_words(sheet, phrases, unnamed)
        elif puzzles and all(puzzle.is_legible() for puzzle in puzzles):
            self._add_printed(puzzles)
            if unnamed:
                feedback.note(f"{sheet.place}: skipped text whose font does not name its letters", "skipped")
        else:
            self._add_text(phrases)
            if puzzles or unnamed or sheet.has_artwork():
                self._add_picture(sheet, phrases)

    def _text_of(self, directions: list[list[Glyph]], place: str) -> tuple[list[Printed], list[Token]]:
        """The puzzles and phrases of the first direction of writing that has a grid, or of the commonest."""
        readings = []
        for glyphs in directions:
            lines = lines_of(glyphs)
            readings.append(puzzles_in(self._last.take_overflow(lines) if self._last else lines, place))
            if readings[-1][0]:
                return readings[-1]
        return readings[0] if readings else ([], [])

    def _add_words(self, sheet: Sheet, phrases: list[Token], unnamed: bool) -> None:
        is_picture = unnamed or (len(phrases) <= _FEW_PHRASES and sheet.has_artwork())
        if is_picture and (page := self._as_picture(sheet)):
            self._lists.append(page)
        elif phrases:
            self._lists.append(Page(sheet.place, "point", tokens=phrases))

    def _add_text(self, phrases: list[Token]) -> None:
        if self._puzzles and len(phrases) <= _FEW_PHRASES and _is_headed_as_key(None, phrases):
            self._among_keys = True
        if self._last and self._last.adopt(phrases):
            self._loose = []
        else:
            self._last, self._loose = None, phrases

    def _add_printed(self, puzzles: list[Printed]) -> None:
        loose, self._last, self._loose = self._loose, None, []
        for puzzle in puzzles:
            if self._is_new(puzzle.rows, _is_headed_as_key(puzzle.title, puzzle.phrases)):
                puzzle.adopt(loose)
                self._puzzles.append(puzzle)
                self._last = puzzle

    def _add_picture(self, sheet: Sheet, phrases: list[Token]) -> None:
        page = self._as_picture(sheet)
        if page and self._is_new(page.grids[0], _is_headed_as_key(page.title, phrases)):
            self._last, self._loose = None, []
            # Words that were set as text are surer than the same words read from the picture.
            printed = Printed(page.grids[0], sheet.place)
            if printed.adopt(phrases):
                page = page._replace(tokens=printed.phrases, lists=())
            self._puzzles.append(page)

    def _as_picture(self, sheet: Sheet) -> Page | None:
        from wordsolver.reading.sources import picture

        lack = f"{sheet.place} uses the font {sheet.missing_font}, which is not in the file"
        try:
            page = picture.read_image(sheet.picture, sheet.place, self._options)
        except InputError as error:
            no_font = InputError(f"{lack}; install it, or save the PDF again with its fonts")
            self._refusals.append(no_font if sheet.missing_font else error)
            return None
        if sheet.missing_font:
            feedback.note(f"{lack}, so the letters that were read may be wrong", "guess")
        return page

    def _is_new(self, rows: Rows, headed_as_key: bool) -> bool:
        if self._seen.has_key(rows, headed_as_key or self._among_keys):
            self._keys += 1
            return False
        self._seen.add(rows)
        self._among_keys = False
        return True


def _is_headed_as_key(title: str | None, phrases: list[Token]) -> bool:
    return any(map(is_key_heading, [title, *(phrase.text for phrase in phrases[:_FEW_PHRASES])]))
