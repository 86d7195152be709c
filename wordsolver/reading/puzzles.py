"""A word search as people have it: a grid and its words, in one file or in two."""

from collections.abc import Iterable, Sequence
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from wordsolver.errors import InputError
from wordsolver.feedback import collecting, note
from wordsolver.limits import MAX_LETTERS
from wordsolver.lines.search import find_words
from wordsolver.model.cells import Cells
from wordsolver.model.grid import Grid, cells_of, grid_of
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.puzzle import Puzzle
from wordsolver.reading import mixups
from wordsolver.reading.dictionaries.lists import entries_of, open_words
from wordsolver.reading.documents import open_grid, read_document, spelled_in
from wordsolver.reading.evidence import LOOSE
from wordsolver.reading.files import File, Origin, Source, StrPath, is_compiled, source_name
from wordsolver.reading.page import Options, Page
from wordsolver.reading.phrases import Path, is_dictionary, let_grid_decide
from wordsolver.reading.sources import format_of, pages

if TYPE_CHECKING:
    from wordsolver.model.placement import Placement
    from wordsolver.model.rules import Rules

LAYOUTS = ("rows", "shape", "titled", "boards", "lines", "words")

# A compiled list, or a name and pieces of text with one entry a line.
_WordList: TypeAlias = Lexicon | tuple[str, Iterable[str]]

# How much of a list is looked at to tell a dictionary, which then streams past untouched.
_SAMPLE_CHARACTERS = 1 << 15

# The sides of a grid that may have lost its line breaks.
_SIDES = range(4, 101)


class Typed(NamedTuple):
    """Rows, a board string or words that were typed, in place of a file."""

    parts: Sequence[str]


class Loaded(NamedTuple):
    """A puzzle, with what the commands need beside it."""

    puzzle: Puzzle
    listed: Sequence[str]  # in order and with repeats; empty, like `puzzle.words`, for a dictionary
    lexicon: Lexicon | None  # None if there is no list
    placement: "Placement | None"


def load_puzzles(
    source: Origin | Typed,
    word_sources: Sequence[Origin | Typed] = (),
    *,
    encoding: str | None = None,
    layout: str | None = None,
    case_sensitive: bool | None = None,
    ignore_accents: bool | None = None,
    language: str | None = None,
    rules: "Rules | None" = None,
    board: bool = False,
    wrap: bool = False,
) -> list[Loaded]:
    """Every puzzle in a source. The words are those of `word_sources`, or else the puzzle's own."""
    options = Options(encoding, rules, board, language, layout=layout, wrap=wrap)
    placement = None
    with collecting() as notes:
        if isinstance(source, Typed):
            source = (str(Grid.parse("/".join(source.parts))) + "\n").encode()
        elif format_of(file := File(source, encoding)) in ("text", "xlsx"):
            source = source if isinstance(source, str | PathLike) and source != "-" else file.data()
        else:
            found = list(pages(file, options))
            placement = next((each for page in found for each in page.placements), None)
            source = "".join(map(_page_text, found)).encode()
        others = [
            "\n".join(each.parts).encode() if isinstance(each, Typed) else each for each in word_sources
        ]
        grid, lexicon = load_puzzle(
            source,  # type: ignore[arg-type]
            others,  # type: ignore[arg-type]
            encoding=encoding,
            case_sensitive=case_sensitive,
            ignore_accents=ignore_accents,
            wrap=wrap,
        )
    words = tuple(lexicon) if lexicon and len(lexicon) < 10_000 else ()
    return [Loaded(Puzzle(grid, words, None, tuple(notes)), words, lexicon, placement)]


def _page_text(page: Page) -> str:
    rows: dict[float, list[str]] = {}
    for token in page.tokens:
        row = rows.setdefault(token.box.top, [])
        row += [""] * (int(token.box.left) - len(row)) * (page.unit == "cell") + [token.text]
    grids = ["".join(" ".join(c.text or "#" for c in row) + "\n" for row in grid) for grid in page.grids]
    lists = ["".join(token.text + "\n" for token in each) for each in page.lists]
    return "\n".join([*grids, "".join("\t".join(row) + "\n" for row in rows.values()), *lists])


def read_puzzles(
    source: Origin,
    words: Origin | None = None,
    *,
    encoding: str | None = None,
    layout: str | None = None,
    language: str | None = None,
    rules: "Rules | None" = None,
) -> list[Puzzle]:
    """Read every puzzle in a file, which is given as a path, as bytes or open in binary mode."""
    sources = [] if words is None else [words]
    loaded = load_puzzles(source, sources, encoding=encoding, layout=layout, language=language, rules=rules)
    return [each.puzzle for each in loaded]


def read_puzzle(
    path: StrPath, words_path: StrPath | None = None, *, encoding: str | None = None
) -> tuple[Grid, list[str]]:
    """Read a grid and its words, as `wordsolver search` does.

    Without `words_path`, the words are those in the puzzle file, and there may be none. They keep their
    order and spelling, and a word that is listed twice comes once.
    """
    paths = [] if words_path is None else [words_path]
    grid, lexicon = load_puzzle(
        path, paths, encoding=encoding, case_sensitive=None, ignore_accents=None, wrap=False
    )
    return grid, list(lexicon or ())


def load_puzzle(
    path: StrPath,
    words_paths: Sequence[StrPath],
    *,
    encoding: str | None,
    case_sensitive: bool | None,
    ignore_accents: bool | None,
    wrap: bool,
) -> tuple[Grid, Lexicon | None]:
    """`read_puzzle` for the command. A dictionary reaches the lexicon without an object for each word."""
    if [source_name(each) for each in (path, *words_paths)].count(source_name("-")) > 1:
        raise InputError("standard input can be read only once; give the grid and its words there together")
    if words_paths and is_compiled(path):
        raise mixups.swapped(source_name(path), source_name(words_paths[0]))
    source = open_grid(path, encoding)
    files = [
        Lexicon.from_file(each, case_sensitive=case_sensitive, ignore_accents=ignore_accents)
        if is_compiled(each)
        else open_words(each, encoding)
        for each in words_paths
    ]
    grid, words = _read_grid(source, files[0] if files else None)
    if shapes := _other_shapes(grid):
        grid = _reshaped(grid, shapes, _first_words(files[0]) if files else words, source.name)
    judge = _Judge(grid, wrap)
    lists = [
        file
        if isinstance(file, Lexicon)
        else judge.settle(file.name, _entries(file, is_puzzle=file.name == source.name != "the data"))
        for file in files
    ]
    if words and not files:
        lists = [judge.settle(source.name, [_as_text(words)])]
    return grid, Lexicon._from_sources(lists, case_sensitive, ignore_accents) if lists else None


def _read_grid(source: Source, words_file: Source | Lexicon | None) -> tuple[Grid, list[str]]:
    try:
        document = read_document(source, words_here=words_file is None)
    except InputError:
        _check_order(source, words_file, first_was_read=False)
        raise
    if not document.is_separated:
        _check_order(source, words_file, first_was_read=True)
    return grid_of(document.cells), document.words


def _other_shapes(grid: Grid) -> list[tuple[int, int]]:
    """The rectangles that a single row or column would fill, the squarest first."""
    short, long = sorted(grid.shape)
    shapes = [
        (long // cols, cols) for cols in _SIDES if short == 1 and not long % cols and long // cols in _SIDES
    ]
    return sorted(shapes, key=sum)


def _first_words(file: Source | Lexicon) -> list[str]:
    if isinstance(file, Lexicon) or file.size > _SAMPLE_CHARACTERS:
        return []
    with mixups.silence():
        return [entry for entry in "".join(_entries(file)).split("\n") if entry]


def _reshaped(line: Grid, shapes: Sequence[tuple[int, int]], words: Sequence[str], name: str) -> Grid:
    """A grid that lost its line breaks, or has one after each cell, in the shape that the words show."""
    if is_dictionary(words):
        return line

    def found_in(cells: Cells) -> int:
        return sum(map(spelled_in(cells).most_of, words))

    best = max((cells_of(line)._replace(rows=rows, cols=cols) for rows, cols in shapes), key=found_in)
    if found_in(best) <= max(found_in(cells_of(line)), len(words) // 2):
        return line
    note(f"{name}: read the cells as {best.rows} rows of {best.cols}, because the words are found that way")
    return grid_of(best)


def _check_order(source: Source, words_file: Source | Lexicon | None, *, first_was_read: bool) -> None:
    if isinstance(words_file, Source) and mixups.are_swapped(
        source, words_file, first_was_read=first_was_read
    ):
        raise mixups.swapped(source.name, words_file.name) from None


def _entries(source: Source, *, is_puzzle: bool = False) -> Iterable[str]:
    if not (is_puzzle or mixups.holds_grid(source)):
        return entries_of(source)
    document = mixups.as_puzzle(source)
    if document is None:
        return entries_of(source)
    if not (words := document.words):
        raise InputError(f"{source.name} holds a grid and no words; give the file that lists the words")
    return [_as_text(words)]


def _as_text(words: Iterable[str]) -> str:
    return "".join(" ".join(word.split()) + "\n" for word in words)


class _Judge:
    """Looks words up in the grid, whatever their case and accents: a hint can explain those later."""

    def __init__(self, grid: Grid, wrap: bool) -> None:
        self._grid = grid
        self._wrap = wrap

    def settle(self, name: str, text: Iterable[str]) -> _WordList:
        """The list with its phrases settled, or as it is if it is a dictionary."""
        pieces = iter(text)
        head = ""
        for piece in pieces:
            head += piece
            if len(head) > _SAMPLE_CHARACTERS:
                break
        if is_dictionary(head[:_SAMPLE_CHARACTERS].split("\n")):
            return name, chain([head], pieces)
        settled = (
            let_grid_decide(piece.split("\n")[:-1], name, self._locate) for piece in chain([head], pieces)
        )
        return name, map(_as_text, settled)

    def _locate(self, words: Iterable[str]) -> dict[str, Path]:
        letters = {word: LOOSE.letters(word) for word in words}
        listed = [word for word, spelling in letters.items() if 0 < len(spelling) <= MAX_LETTERS]
        if not listed:
            return {}
        lexicon = Lexicon(listed, **LOOSE._asdict())
        answers = find_words(self._grid, lexicon, wrap=self._wrap).answers()
        paths = {LOOSE.letters(match.word): match.cells for match in answers}
        return {word: paths[letters[word]] for word in listed if letters[word] in paths}
