"""The cells at a site: how far the board reaches, where its holes are, and how its letters are to be read."""

from collections.abc import Iterable

import numpy as np

from wordsolver.reading.vision.alphabets import CAPITALS
from wordsolver.reading.vision.lattice import Cell
from wordsolver.reading.vision.letters import Array
from wordsolver.reading.vision.tiles.dice import are_turned, read_die
from wordsolver.reading.vision.tiles.faces import MIDDLE, PITCH, Face, Viewer, patch
from wordsolver.reading.vision.tiles.finding import LONGEST_SIDE, Site
from wordsolver.reading.vision.tiles.lettering import LEVELS, Chances, alphabet_of, read_upright

_SAME_COLOUR = 45


class Tray:
    """`rows` and `cols` are the board's, counted on the site's lattice, which may have missed some."""

    def __init__(self, rgb: Array, site: Site) -> None:
        self._site, self._viewer = site, Viewer(rgb, site)
        self._faces: dict[Cell, Face] = {}
        self._readings: dict[Cell, Chances] = {}
        faces = [self.face(cell) for cell in site.lattice.members]
        patches = [patch(face.ink, main) for face in faces if (main := face.pieces(LEVELS[0])[0])]
        self._alphabet = alphabet_of(patches) if patches else CAPITALS
        self.turned = bool(patches) and are_turned(patches, self._alphabet)
        self.tiled = self.turned or sum(face.stands_out() for face in faces) > len(faces) / 3
        self.rows, self.cols = map(range, site.lattice.shape)
        self._find_edges()

    def face(self, cell: Cell) -> Face:
        if cell not in self._faces:
            self._faces[cell] = Face(self._viewer.view(cell), self._site.letter * PITCH)
        return self._faces[cell]

    def reading(self, cell: Cell) -> Chances:
        if cell not in self._readings:
            face = self.face(cell)
            self._readings[cell] = read_die(face) if self.turned else read_upright(face, self._alphabet)
        return self._readings[cell]

    def centre(self, cell: tuple[float, float]) -> tuple[float, float]:
        place = complex(self._site.lattice.place(*cell)) / self._site.scale
        return place.real, place.imag

    def is_board(self) -> bool:
        cells = self._cells()
        if (
            not 3
            <= min(len(self.rows), len(self.cols))
            <= max(len(self.rows), len(self.cols))
            <= LONGEST_SIDE
        ):
            return False
        return sum(self._legibility(cell) > 0.4 for cell in cells) > max(
            0.5 * len(cells), 0.7 * sum(map(self.has_letter, cells)), 7
        )

    def merit(self) -> float:
        """More letters are better, and larger ones: the values in the tiles' corners make a lattice too."""
        return sum(map(self._legibility, self._cells())) * self._site.letter

    def has_letter(self, cell: Cell) -> bool:
        return bool(self.reading(cell)) and (self._legibility(cell) > 0.5 or self._has_usual_ground(cell))

    def may_hide_letter(self, cell: Cell) -> bool:
        """Whether a cell with no letter has something on it, or a tile like the others."""
        return bool(self.reading(cell)) or (self.tiled and self._has_usual_ground(cell))

    def _cells(self) -> list[Cell]:
        return [(row, col) for row in self.rows for col in self.cols]

    def _legibility(self, cell: Cell) -> float:
        return min(sum(self.reading(cell).values()), 1)

    def _has_usual_ground(self, cell: Cell, apart_from: Iterable[Cell] = ()) -> bool:
        others = set(self._site.lattice.members) - {cell, *apart_from}
        grounds = np.array([self.face(other).ground for other in others]).reshape(-1, 3)
        return bool((np.linalg.norm(grounds - self.face(cell).ground, axis=1) < _SAME_COLOUR).sum() > 2)

    def _find_edges(self) -> None:
        """Drop outer lines that are not the board's, and take in those that the lattice missed."""
        for grow in (False, True):
            for _ in range(LONGEST_SIDE):
                before = self.rows, self.cols
                self.rows = self._moved(self.rows, self.cols, grow, across=True)
                self.cols = self._moved(self.cols, self.rows, grow, across=False)
                if (self.rows, self.cols) == before:
                    break

    def _moved(self, lines: range, along: range, grow: bool, across: bool) -> range:
        if not lines or len(lines) > LONGEST_SIDE + 2:
            return lines
        start, stop = lines.start, lines.stop
        first, last = (
            self._is_of_board([(line, at) if across else (at, line) for at in along])
            for line in (start - grow, stop - 1 + grow)
        )
        return range(start - first, stop + last) if grow else range(start + (not first), stop - (not last))

    def _is_of_board(self, line: list[Cell]) -> bool:
        letters = [cell for cell in line if self._is_plain_letter(cell)]
        usual = sum(self._has_usual_ground(cell, line) for cell in letters)
        # Tiles may make any shape, but dice fill their tray, and a stray letter with no tile is not a cell.
        fewest = len(line) / 2 if self.turned else 1 if self.tiled else 2
        return len(letters) >= max(0.7 * len(line), 1) or usual >= fewest

    def _is_plain_letter(self, cell: Cell) -> bool:
        """Whether a cell has one letter of the usual size in its middle."""
        face = self.face(cell)
        main, _ = face.pieces(LEVELS[0])
        slack = PITCH * (0.25 if self.turned else 0.14)
        if main is None or max(abs(main.x - MIDDLE), abs(main.y - MIDDLE)) > slack:
            return False
        if not 0.72 < (main.size if self.turned else main.height) / face.letter < 1.4:
            return False
        return any(len(text) == 1 and chance > 0.4 for text, chance in self.reading(cell).items())
