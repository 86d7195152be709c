"""A puzzle that is being put together."""

from collections.abc import Sequence
from math import isqrt

from wordsolver.feedback import Note
from wordsolver.model.grid import cells_of, grid_of
from wordsolver.model.placement import Placement
from wordsolver.model.puzzle import Doubt, Puzzle
from wordsolver.reading.layout.candidates import Candidate
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.lists import Listing
from wordsolver.reading.layout.paragraphs import Paragraph
from wordsolver.reading.layout.shapes import best_shape
from wordsolver.reading.page import Options

_LARGEST_BOARD = 49  # cells


class Draft:
    def __init__(self, found: Candidate, options: Options) -> None:
        self.found = found
        self.options = options._replace(language=options.language or found.sheet.page.language)
        self.grid = found.grid
        self.fault = found.fault and found.sheet.error(
            found.fault.index, str(found.fault), *found.fault.remedies
        )
        self.number = 1  # in its book, where puzzles that cannot be read count too
        self.title: str | None = None
        self.words: list[str] = []
        self.listings: list[Listing] = []  # how its own text, and each file of words, was read
        self.notes: list[Note] = []
        self.paragraphs: list[Paragraph] = []
        self._evidence: Evidence | None = None
        for line, text, is_sure in found.remarks:
            if is_sure:
                self.remark(text, line)
        if options.board:
            self._take_square_shape()

    @property
    def is_plain(self) -> bool:
        """Whether its grid and its words were all parsed or given as data, with no guess."""
        return bool(self.found.sheet.page.tables) and all(each.is_plain for each in self.listings)

    def add(self, listing: Listing) -> None:
        self.listings.append(listing)
        self.words += listing.words

    @property
    def evidence(self) -> Evidence:
        if self._evidence is None or self._evidence.grid is not self.grid:
            self._evidence = Evidence(self.grid, self.options)
        return self._evidence

    @property
    def placement(self) -> Placement | None:
        placements = self.found.sheet.page.placements
        return placements[self.found.column] if self.found.column < len(placements) else None

    def evidence_for(self, paragraphs: Sequence[Paragraph]) -> Evidence:
        """A small grid may be a game's board, whose words lie along paths. The words show whether it is."""
        rows, cols = self.grid.shape
        if self.options.board or rows * cols > _LARGEST_BOARD:
            return self.evidence
        phrases = set().union(*(paragraph.phrases() for paragraph in paragraphs))
        if (total := self.evidence.total(phrases)) > 1.5:
            return self.evidence
        on_paths = Evidence(self.grid, self.options._replace(board=True))
        if on_paths.total(phrases) > total + 1:
            self._evidence = on_paths
        return self.evidence

    def remark(self, text: str, index: int | None = None) -> None:
        sheet, index = self.found.sheet, self.found.first if index is None else index
        self.notes.append(Note("guess", sheet.number_of(index), f"{sheet.place_of(index)}: {text}"))

    def _take_square_shape(self) -> None:
        """A board in a single row or column is the square that it fills."""
        rows, cols = self.grid.shape
        if (side := isqrt(rows * cols)) > 3 and sorted((rows, cols)) == [1, side * side]:
            self.grid = grid_of(cells_of(self.grid).reshaped(side, side))
            self.remark(f"read the {side * side} cells as {side} rows of {side}")

    def take_shape_from(self, paragraphs: Sequence[Paragraph]) -> None:
        """Let the words choose among the shapes that the grid may have had."""
        if min(self.grid.shape) > 1 and (self.found.kind == "given" or self.grid[0, -1]):
            return
        if best := best_shape(self.grid, paragraphs, self.options):
            self.grid = best[0]
            self.remark(best[1])

    def puzzle(self) -> Puzzle:
        grids = self.found.sheet.page.grids
        tokens = grids[self.found.column] if self.found.column < len(grids) else ()
        doubts = [
            Doubt(row, col, cell.text, cell.others)
            for row, cells in enumerate(tokens)
            for col, cell in enumerate(cells)
            if cell.others
        ]
        return Puzzle(self.grid, (), self.title, tuple(self.notes), tuple(doubts))
