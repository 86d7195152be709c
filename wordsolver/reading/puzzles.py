"""Puzzles from files: the public calls, and the one call that every command makes."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from wordsolver.errors import InputError, NoPuzzleError
from wordsolver.feedback import Note, collecting, note, tell
from wordsolver.model.bonuses import as_board
from wordsolver.model.cells import Cells
from wordsolver.model.checks import one_of
from wordsolver.model.compiling import Source
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.languages import language_code
from wordsolver.model.lexicon import Lexicon, merged
from wordsolver.model.placement import Placement
from wordsolver.model.provenance import remembering
from wordsolver.model.puzzle import Puzzle
from wordsolver.reading.decoding import tidy
from wordsolver.reading.files import File, Origin, StrPath, source_name
from wordsolver.reading.lexicons import is_compiled, open_compiled
from wordsolver.reading.page import Options, Page
from wordsolver.reading.sources import format_of, pages

# The layout is large, and a typed board needs none of it, so each function that uses it imports it.
if TYPE_CHECKING:
    from wordsolver.model.rules import Rules
    from wordsolver.reading.layout.book import Book
    from wordsolver.reading.layout.draft import Draft
    from wordsolver.reading.word_files import WordFile

__all__ = [
    "LAYOUTS",
    "Loaded",
    "Typed",
    "load_puzzles",
    "parse_grid",
    "read_grid",
    "read_puzzle",
    "read_puzzles",
]

LAYOUTS = ("rows", "shape", "titled", "boards", "lines", "words")


class Typed(NamedTuple):
    """Rows, a board string or words that were typed, in place of a file."""

    parts: Sequence[str]


class Loaded(NamedTuple):
    """A puzzle, with what the commands need beside it."""

    puzzle: Puzzle
    listed: Sequence[str]  # in order and with repeats; empty, like `puzzle.words`, for a dictionary
    lexicon: Lexicon | None  # None if there is no list
    placement: Placement | None
    lost: int = 0  # how many other puzzles of its book could not be read. Its `unsure` notes name them
    number: int = 1  # in its book, counting those


def read_puzzles(
    source: Origin,
    words: Origin | None = None,
    *,
    encoding: str | None = None,
    layout: str | None = None,
    language: str | None = None,
    rules: Rules | str | None = None,
) -> list[Puzzle]:
    """Read every puzzle in a file: text, a table, a document, a web page, JSON, a PDF or a picture.

    Start here to read a file. Unlike `read_puzzle` and `Grid.from_file`, it takes a book of puzzles, and says
    whether each reading is `sure`.

    Args:
        source: A path, the file's bytes, or a file open in binary mode. The path `-` is standard input.
        words: A second such file, with the words. Without it, each puzzle has its own list, if any.
        encoding: The text's encoding. `None` detects it.
        layout: Settles a file that can be read in two ways. For the grid: `rows` ignores indents and blank
            lines, `shape` takes indents and short rows as holes, `titled` takes a first line as a title, and
            `boards` takes each line as a board. For the list: `lines` keeps each line whole, and `words`
            splits it at every space.
        language: A code such as `"de"`, to match letters as that language's puzzles do.
        rules: A `Rules` or the name of a game, to read the file as that game's board.

    Returns:
        The puzzles in the order of the file.

    Raises:
        InputError: The file holds no puzzle, or cannot be read.

    >>> (puzzle,) = read_puzzles(b"C A T\\nX O X\\nX X W\\n\\nWords: cat, cow\\n")
    >>> puzzle.grid.shape, puzzle.words, puzzle.sure
    ((3, 3), ('cat', 'cow'), True)
    """
    if rules is not None:
        from wordsolver.model.rules import as_rules  # which a word search does not need

        rules = as_rules(rules)
    book = load_puzzles(
        source,
        [] if words is None else [words],
        encoding=encoding,
        layout=layout,
        language=language,
        rules=rules,
        board=rules is not None,
    )
    return [each.puzzle._replace(words=each.puzzle.words or tuple(each.lexicon or ())) for each in book]


def read_puzzle(
    path: StrPath, words_path: StrPath | None = None, *, encoding: str | None = None
) -> tuple[Grid, list[str]]:
    """Read the grid and the words of a file that has one puzzle.

    Most programs should use `read_puzzles`, which says if the reading is sure. Here a doubt is only logged.

    Args:
        path: A file of any format that `read_puzzles` takes. `-` is standard input.
        words_path: A second file, with the words. Without it, they are those in the first, and may be none.
        encoding: The text's encoding. `None` detects it.

    Returns:
        The grid, and the words in their order and spelling, each once.

    Raises:
        InputError: The file has no puzzle, or more than one.
    """
    with collecting() as notes:
        book, lists = _read(path, [] if words_path is None else [words_path], Options(encoding))
        (loaded,) = _loaded(_only(book), lists, merged)
    tell(*notes, *loaded.puzzle.notes)
    return _remembering(loaded, notes, [path, words_path]).puzzle.grid, list(loaded.lexicon or ())


def load_puzzles(
    source: Origin | Typed,
    word_sources: Sequence[Origin | Typed] = (),
    *,
    encoding: str | None = None,
    layout: str | None = None,
    case_sensitive: bool | None = None,
    ignore_accents: bool | None = None,
    language: str | None = None,
    rules: Rules | None = None,
    board: bool = False,
    wrap: bool = False,
) -> list[Loaded]:
    """Every puzzle in a source. The words are those of `word_sources`, or else the puzzle's own.

    A note about the whole file is among the first puzzle's. If it is a doubt, every puzzle has it.
    """
    layout = None if layout is None else one_of("layout", layout, LAYOUTS)
    options = Options(encoding, rules, board, language_code(language), layout=layout, wrap=wrap)
    merge = partial(merged, case_sensitive=case_sensitive, ignore_accents=ignore_accents, language=language)
    if isinstance(source, Typed) and not word_sources:
        return [Loaded(Puzzle(_typed_grid(source, options)), (), None, None)]
    with collecting() as notes:
        book = _loaded(*_read(source, word_sources, options), merge)
    doubts = [each for each in notes if each.kind == "unsure"]
    origins = [source, *word_sources]
    return [_remembering(each, doubts if at else notes, origins) for at, each in enumerate(book)]


def _remembering(loaded: Loaded, notes: Sequence[Note], origins: Sequence[object]) -> Loaded:
    """With these notes before its own, and a grid that knows where it came from."""
    puzzle = loaded.puzzle._replace(notes=tuple(dict.fromkeys([*notes, *loaded.puzzle.notes])))
    files = tuple(os.path.abspath(each) for each in origins if isinstance(each, str | os.PathLike))
    return loaded._replace(puzzle=remembering(puzzle, loaded.placement, files, loaded.number, loaded.lost))


def read_grid(path: StrPath, encoding: str | None) -> Grid:
    """The one grid in a file."""
    draft = _draft_alone(_read_file(File(path, encoding), Options(encoding, with_words=False)))
    return _remembering(Loaded(draft.puzzle(), (), None, draft.placement), (), [path]).puzzle.grid


def parse_grid(text: str) -> Cells:
    """The one grid in the text of a file."""
    from wordsolver.reading.layout.book import read_book
    from wordsolver.reading.layout.plain import plain_pages
    from wordsolver.reading.sources.text import text_pages

    name, options = "the grid's text", Options(with_words=False)
    if "\0" in text:
        raise InputError(f"{name} holds a NUL character; remove it")
    text = tidy(text.replace("\r\n", "\n").replace("\r", "\n")).removesuffix("\n") + "\n"
    found = plain_pages(name, [text], options) or text_pages(name, [text], options)
    return cells_of(_draft_alone(read_book(found, name, options)).grid)


def _read_file(file: File, options: Options) -> Book:
    from wordsolver.reading.layout.book import read_book
    from wordsolver.reading.layout.plain import plain_pages

    is_text = format_of(file) == "text"
    plain = plain_pages(file.name, file.text(), options) if is_text else None
    return read_book(plain or pages(file, options), file.name, options)


def _draft_alone(book: Book) -> Draft:
    from wordsolver.reading.layout.check import check

    check(draft := _only(book).drafts[0], book.drafts)
    tell(*draft.notes)
    return draft


def _only(book: Book) -> Book:
    """The book, if it is one puzzle."""
    if book.lost:
        raise book.lost[0]
    if len(book.drafts) > 1:
        second = book.drafts[1].found
        where = f"after column {second.column}" if second.column and second.kind != "given" else "here"
        raise second.sheet.error(
            second.first,
            f"a second grid starts {where}. Several puzzles in one file are read by read_puzzles",
        )
    return book


def _read(
    source: Origin | Typed, word_sources: Sequence[Origin | Typed], options: Options
) -> tuple[Book, list[Typed | Lexicon | WordFile]]:
    from wordsolver.reading.layout.book import read_book
    from wordsolver.reading.word_files import WordFile

    origins = [each for each in (source, *word_sources) if isinstance(each, str | os.PathLike)]
    if list(map(os.fsdecode, origins)).count("-") > 1:
        raise InputError("standard input can be read only once; give the grid and its words there together")
    options = options._replace(with_words=not word_sources)
    if isinstance(source, Typed):
        page = Page("the board", "character", tables=[cells_of(_typed_grid(source, options))])
        lists = [_open_words(each, options) for each in word_sources]
        return read_book([page], page.place, options), lists
    if word_sources and _is_compiled(source):
        raise _swapped(source_name(source), "the other file")
    file = File(source, options.encoding)
    lists = [_open_words(each, options) for each in word_sources]
    files = [each for each in lists if isinstance(each, WordFile)]
    if format_of(file) in ("picture", "pdf"):
        known = [word for each in lists if isinstance(each, Typed) for word in _typed_words(each)]
        options = options._replace(known_words=known + [word for each in files for word in each.unjudged()])
    try:
        book = _read_file(file, options)
    except NoPuzzleError:
        if files and files[0].holds_grid_of(None):
            raise _swapped(file.name, files[0].name) from None
        raise
    if files and files[0].holds_grid_of(book.drafts[0]):
        raise _swapped(file.name, files[0].name)
    return book, lists


def _typed_grid(typed: Typed, options: Options) -> Grid:
    lengths = set(map(len, typed.parts))
    text = (" " if 1 in lengths and lengths <= {1, 2} else "/").join(typed.parts)
    if options.rules and options.rules.marks:
        return as_board(text, options.rules)
    return Grid.parse(text)


def _typed_words(typed: Typed, draft: Draft | None = None) -> list[str]:
    """Commas separate them, except in a phrase that the grid spells."""
    parts = [part.strip() for part in typed.parts if part.strip()]
    whole: set[str] = set()
    if draft and not draft.options.board and any(", " in part for part in parts):
        from wordsolver.reading.layout.punctuated import phrases_among

        whole = phrases_among(parts, draft.evidence)
    words = (word.strip() for part in parts for word in ([part] if part in whole else part.split(",")))
    return list(filter(None, words))


def _as_source(name: str | None, words: Sequence[str]) -> Source:
    return Source(name, ["".join(word.replace("\n", " ") + "\n" for word in words)])


def _is_compiled(origin: Origin) -> bool:
    return isinstance(origin, str | os.PathLike) and is_compiled(origin)


def _open_words(origin: Origin | Typed, options: Options) -> Typed | Lexicon | WordFile:
    from wordsolver.reading.word_files import WordFile

    if isinstance(origin, Typed):
        return origin
    if isinstance(origin, str | os.PathLike) and is_compiled(origin):
        return open_compiled(origin)
    return WordFile(origin, options)


def _swapped(first: str, second: str) -> InputError:
    return InputError(f"{first} looks like a list of words, and {second} like the grid. Swap the two")


def _loaded(
    read: Book,
    lists: Sequence[Typed | Lexicon | WordFile],
    merge: Callable[..., Lexicon],
) -> list[Loaded]:
    from wordsolver.reading.layout.check import check

    drafts, lost = read
    for fault in lost:
        note(f"{fault}. That puzzle was left out", "unsure", remedies=fault.remedies)
    has_dictionary = any(isinstance(each, Lexicon) or getattr(each, "is_dictionary", False) for each in lists)
    book: list[Loaded] = []
    for draft in drafts:
        if has_dictionary and book:
            lexicon = book[0].lexicon
        else:
            sources = [_source_of(each, draft) for each in lists]
            if draft.words and not lists:
                sources.append(_as_source(draft.found.sheet.page.place, draft.words))
            stated = (
                {"language": draft.options.language} if draft.found.sheet.page.language and not lists else {}
            )
            lexicon = merge(sources, **stated) if sources else None
        check(draft, drafts)
        listed, words = ((), ()) if has_dictionary else (tuple(draft.words), tuple(lexicon or ()))
        book.append(
            Loaded(
                draft.puzzle()._replace(words=words),
                listed,
                lexicon,
                draft.placement,
                len(lost),
                draft.number,
            )
        )
    return book


def _source_of(given: Typed | Lexicon | WordFile, draft: Draft) -> Lexicon | Source:
    """A list as `merged` takes it. A short one's words are added to the draft's."""
    if isinstance(given, Lexicon):
        return given
    if not isinstance(given, Typed) and given.is_dictionary:
        return given.stream()
    from wordsolver.reading.layout.lists import Listing

    listing = (
        Listing(_typed_words(given, draft), [], True) if isinstance(given, Typed) else given.list_for(draft)
    )
    draft.add(listing)
    if isinstance(given, Typed):
        return _as_source(None, listing.words)
    return given.annotated(listing.words) or _as_source(given.name, listing.words)
