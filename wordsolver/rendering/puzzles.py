"""Unsolved puzzles as JSON and CSV."""

from collections.abc import Iterator, Sequence

from wordsolver import feedback
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.provenance import made_of
from wordsolver.model.puzzle import Puzzle
from wordsolver.model.tiles import letters_of, tile_of
from wordsolver.rendering.records import Fields, Record, csv_lines, match_record


def puzzle_fields(puzzle: Puzzle) -> Fields:
    letters = {cell: letters_of(cell) for cell in cells_of(puzzle.grid).kinds}
    doubts = (
        {"row": row + 1, "col": col + 1, "cell": cell, "others": others}
        for row, col, cell, others in puzzle.doubts
    )
    return Fields(
        [
            ("title", puzzle.title),
            ("grid", ([letters[cell] for cell in row] for row in cells_of(puzzle.grid).each_row())),
            ("words", puzzle.words),
            ("bonuses", _bonuses(puzzle.grid, {cell for cell in letters if letters[cell] != cell})),
            ("sure", puzzle.sure),
            ("doubts", doubts),
            ("notes", map(_note_record, puzzle.notes)),
            *_made_fields(puzzle),
        ]
    )


def _made_fields(puzzle: Puzzle) -> Iterator[tuple[str, object]]:
    """A puzzle that was made here comes with its key."""
    if made := made_of(puzzle.grid):
        from wordsolver.lines.search import find_words

        lexicon = Lexicon(puzzle.words, **made.folding._asdict())
        yield "directions", made.directions
        yield (
            "answers",
            map(match_record, find_words(puzzle.grid, lexicon, directions=made.directions).answers()),
        )
        yield "message", made.message


def _note_record(note: feedback.Note) -> Record:
    record = note._asdict() | {"message": feedback.worded(note.message, note.remedies)}
    return record | {"remedies": [each._asdict() for each in note.remedies]} if note.remedies else record


def _bonuses(grid: Grid, marked: set[str]) -> Iterator[Record]:
    """A bonus is a name such as DL, or the number that is a tile's own value."""
    for row, cells in enumerate(cells_of(grid).each_row() if marked else (), 1):
        for col, cell in enumerate(cells, 1):
            if cell in marked:
                tile = tile_of(cell)
                for bonus in (*tile.bonuses, *([] if tile.value is None else [tile.value])):
                    yield {"row": row, "col": col, "bonus": bonus}


def puzzles_csv(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    """As one would lay them out in a spreadsheet: a cell to a field, and the words below."""
    for number, puzzle in enumerate(puzzles):
        yield "\n" * (number > 0)
        if puzzle.title:
            yield from csv_lines([[f"Title: {puzzle.title}"], []])
        yield from csv_lines([cell or "#" for cell in row] for row in cells_of(puzzle.grid).each_row())
        if puzzle.words:
            yield from csv_lines([[], ["Words:"], *([word] for word in puzzle.words)])
