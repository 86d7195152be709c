"""Puzzles as a plain file, to correct and to read again."""

from collections.abc import Sequence

from wordsolver.errors import InputError
from wordsolver.model.graphemes import width
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.puzzle import Puzzle
from wordsolver.reading.puzzles import load_puzzles


def clean_text(puzzles: Sequence[Puzzle]) -> str:
    """Text that reads back as the same puzzles: spaced rows and a word a line, or JSON if those would not."""
    text = "\n\n".join(map(_as_text, puzzles)) + "\n"
    return text if _reads_back(text, puzzles) else _as_json(puzzles)


def _as_text(puzzle: Puzzle) -> str:
    title = f"Title: {puzzle.title}\n\n" if puzzle.title else ""
    words = "\n".join(["\n\nWords:", *puzzle.words]) if puzzle.words else ""
    return title + _rows(puzzle.grid) + words


def _rows(grid: Grid) -> str:
    """As the grid prints, but with a gap for an empty cell, since `#` would read back as itself."""
    cells = cells_of(grid)
    if not cells.kinds[0] and 0 in cells.indices():
        pitch = max(map(width, cells.kinds))
        rows = (" ".join(cell + " " * (pitch - width(cell)) for cell in row) for row in cells.each_row())
        return "\n".join(map(str.rstrip, rows))
    return str(grid)


def _reads_back(text: str, puzzles: Sequence[Puzzle]) -> bool:
    try:
        book = load_puzzles(text.encode("utf-8", "replace"))
    except InputError:
        return False
    wanted = [(each.grid, tuple(each.words), each.title or None) for each in puzzles]
    return [(each.puzzle.grid, tuple(each.listed), each.puzzle.title) for each in book] == wanted


def _as_json(puzzles: Sequence[Puzzle]) -> str:
    import json

    def dump(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def record(puzzle: Puzzle) -> str:
        rows = ",\n    ".join(map(dump, cells_of(puzzle.grid).each_row()))
        title, words = dump(puzzle.title), dump(puzzle.words)
        return f'{{\n  "title": {title},\n  "grid": [\n    {rows}\n  ],\n  "words": {words}\n}}'

    return f'{{"puzzles": [{", ".join(map(record, puzzles))}]}}\n'
