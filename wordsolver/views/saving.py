"""`save`: any result as a file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wordsolver.errors import InputError
from wordsolver.model.checks import text, whole_number
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, files_of
from wordsolver.model.provenance import provenance_of, puzzle_of
from wordsolver.model.puzzle import Puzzle
from wordsolver.reading.files import StrPath
from wordsolver.rendering.file_types import PICTURES, PLAIN
from wordsolver.views import Result, Settings, View, formats, is_result, view_class, views_of
from wordsolver.writing import mark_as_utf8, refuse_inputs, whole_file


def save(
    result: object,
    path: StrPath,
    *,
    title: str | Sequence[str] | None = None,
    paper: str = "a4",
    per_page: int = 1,
    margin: float | str | None = None,
    gutter: float | str | None = None,
    large_print: bool = False,
    ink: str = "colour",
    with_puzzles: bool = False,
    top: int | None = None,
    all: bool = False,
    counts: bool = False,
    define: bool = False,
    hide_answers: bool = False,
    puzzle: Puzzle | Sequence[Puzzle] | None = None,
) -> None:
    """Write a result or a puzzle to a file, as the command's `--save` does.

    The file is written whole or not at all. A result about one grid remembers the files that its grid and
    its words were read from, and refuses to overwrite those. It gets that puzzle's title, and says so if
    the reading is not sure. If the puzzle was read from a photo, its picture is that photo with the answers.

    Args:
        result: A `Puzzle`, a `Grid`, a `Lexicon`, or what a call such as `find_words`, `solve_boggle`,
            `audit` or `prove` returns. A list of them makes a book.
        path: Its extension chooses the format. Everything can be `.txt`, `.json` or `.csv`. What has a grid
            to draw can also be `.html`, `.pdf`, `.svg`, `.png`, `.jpg` or `.webp`, and a `Lexicon` `.lex`.
        title: A title in place of the puzzle's own, or one for each result of a book.
        paper: The size of a PDF's pages: a name such as `"a4"` or `"letter"`, inches such as `"6x9"`, or
            millimetres such as `"148x210mm"`.
        per_page: How many puzzles a PDF has on each page, up to 12.
        margin: The blank edge on every side of a PDF's page: a number of inches, or a length such as
            `"12mm"` or `"36pt"`. The default is half an inch.
        gutter: How much more margin the bound side has. With `with_puzzles`, the default grows with the
            number of pages. Otherwise it is 0.
        large_print: Set all of a PDF's text in 16 pt or more.
        ink: `"colour"`, or `"black"` for a PDF in pure black, with no grey and no transparency.
        with_puzzles: Make the PDF a book: the unsolved puzzles, and then their keys.
        top: List only this many of a board's best words.
        all: List every occurrence in a word search, and not one answer for each word.
        counts: Add a board's counts of words, by length and by cell.
        define: Add the list's definitions to text and CSV. JSON and HTML always have them.
        hide_answers: An HTML page opens with its answers hidden, to be revealed one at a time.
        puzzle: The puzzle that the result is about, or one for each result, in place of the one that its
            grid was read as. A `Verdict` remembers none.

    Raises:
        InputError: The format does not suit the result, or the file is one of its inputs.

    Examples:
        >>> from wordsolver import find_words
        >>> save(find_words(["cat", "xox"], ["cat"]), "key.pdf", title="Pets")  # doctest: +SKIP
    """
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"save takes a result and then a path, not {type(path).__name__}")
    name = os.fsdecode(path)
    if isinstance(result, Lexicon) and name.lower().endswith(".lex"):
        return result.save(name)
    format = formats.format_of(name, (*PLAIN, *PICTURES))
    settings = Settings(
        top=None if top is None else whole_number("top", top, 0),
        all=bool(all),
        counts=bool(counts),
        define=bool(define),
        hide_answers=bool(hide_answers),
        paper=paper,
        per_page=per_page,
        margin=margin,
        gutter=gutter,
        large_print=large_print,
        ink=ink,
        with_puzzles=with_puzzles,
    )
    settings.page()  # refuses a bad option, whatever the format
    values = _values(result)
    puzzles, titles = _for_each("puzzle", puzzle, len(values)), _for_each("title", title, len(values))
    results = [_result(*each) for each in zip(values, puzzles, titles, strict=True)]
    views = views_of(results, settings)
    for view, given in zip(views, titles, strict=False):
        view.title = view.title if given is None else given
    refuse_inputs(name, _inputs(results, views))
    with whole_file(name) as file:
        is_ascii = True
        for chunk in formats.as_bytes(views, format):
            is_ascii = is_ascii and chunk.isascii()
            file.write(chunk)
        if format == "csv" and not is_ascii:
            mark_as_utf8(file)
    return None


def _values(result: Any) -> list[object]:
    is_one = is_result(result) or isinstance(result, Grid | bytes | Mapping)
    values = [result] if is_one or not isinstance(result, Iterable) else list(result)
    if not values:
        raise InputError("there is nothing to save, as the list of results is empty")
    return values


def _for_each(name: str, given: Any, count: int) -> list[Any]:
    """One value for all the results, or a value for each."""
    if given is None or isinstance(given, Puzzle | str) or not isinstance(given, Iterable):
        return [given] * count
    if len(values := list(given)) != count:
        raise InputError(f"there are {count:,} results, but {len(values):,} of {name}; give one for each")
    return values


def _result(value: object, puzzle: object, title: object) -> Result:
    if not isinstance(puzzle, Puzzle | None):
        raise TypeError(f"puzzle must be a Puzzle, not {type(puzzle).__name__}")
    title = None if title is None else text("title", title)
    if isinstance(value, Grid):
        value = puzzle_of(value) or Puzzle(value)
    if isinstance(value, Puzzle):
        value = _checked(value)._replace(title=title or value.title)
        return Result(value, value)
    grid = view_class(value).grid_of(value)
    return Result(value, puzzle or (puzzle_of(grid) if grid else None))


def _checked(puzzle: Puzzle) -> Puzzle:
    """A puzzle that a program put together may hold any grid and words."""
    words = [puzzle.words] if isinstance(puzzle.words, str) else puzzle.words
    grid = puzzle.grid if isinstance(puzzle.grid, Grid) else Grid(puzzle.grid)
    return puzzle._replace(grid=grid, words=tuple(text("a puzzle's word", word) for word in words))


def _inputs(results: Sequence[Result], views: Sequence[View]) -> set[str]:
    provenances = (provenance_of(result.puzzle.grid) for result in results if result.puzzle)
    lexicons = (view.lexicon for view in views)
    return {
        *(file for each in provenances if each for file in each.files),
        *(file for each in lexicons if each is not None for file in files_of(each)),
    }
