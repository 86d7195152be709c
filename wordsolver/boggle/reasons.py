"""Says in a sentence why no path spells a guess."""

import bisect
import contextlib
from dataclasses import replace

from wordsolver._core.watch import Watch
from wordsolver.boggle.guess import finder_for
from wordsolver.boggle.readings import readings
from wordsolver.engine.palettes import faces_of
from wordsolver.errors import Remedy, TimeLimitError
from wordsolver.model.bonuses import distinct_cells
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.rules import Rules
from wordsolver.model.tiles import tile_of
from wordsolver.model.topology import Cell, Path, Topology

# That there is no path is certain. Finding out why can be far harder, and is given up after this long.
_PATIENCE_SECONDS = 0.5


def why_no_path(board: Grid, letters: str, rules: Rules, folding: Folding) -> tuple[str, tuple[Remedy, ...]]:
    """The reason, and the rule that would allow the guess, if there is one."""
    with contextlib.suppress(TimeLimitError):
        inquiry = _Inquiry(board, letters, replace(rules, values=(), min_length=1), folding)
        return inquiry.lone_q() or (inquiry.dead_end(), ())
    return "no path spells it", ()


class _Inquiry:
    def __init__(self, board: Grid, letters: str, rules: Rules, folding: Folding) -> None:
        self._board, self._letters, self._rules, self._folding = board, letters, rules, folding
        self._watch = Watch(_PATIENCE_SECONDS)

    def lone_q(self) -> tuple[str, tuple[Remedy]] | None:
        def is_found_with(q: str) -> bool:
            return bool(self._path(self._letters, replace(self._rules, q=q)))

        if "q" not in self._letters.lower() or not is_found_with("either"):
            return None
        if not is_found_with("q" if self._rules.q == "qu" else "qu"):
            return "it needs one lone Q read as Q and another as Qu", (Remedy("q", "either"),)
        if self._rules.q == "qu":
            return "this game reads the lone Q as Qu", (Remedy("q", "q", "to read it as Q"),)
        return "the lone Q is read as Q here, where the dice game would read it as Qu", (Remedy("q", "qu"),)

    def dead_end(self) -> str:
        board, letters, rules = self._board, self._letters, self._rules
        path, count = self._longest_start()
        shown = letters if self._folding.case_sensitive else [letter.upper() for letter in letters]
        wanted = shown[count]
        if not path:
            holder = next(
                filter(None, (self._holder(cell, letters[0]) for cell in distinct_cells(board))), None
            )
            return f"the board has {wanted} only as {holder}" if holder else f"no cell has {wanted}"
        end = f"every path ends at {''.join(shown[:count])}"
        if tile_of(board[path[-1]]).ends:
            return f"{end}: the {board[path[-1]]} at {_place(path[-1])} can only end a word"
        near = Topology(*board.shape, rules.diagonals, rules.wrap).neighbours(path[-1])
        for cell in reversed(path):
            if cell in [path[-1], *near] and readings(board[cell], letters, count, self._folding, rules.q):
                return f"{end}: the {wanted} at {_place(cell)} would be needed twice"
        for cell in near:
            if cell not in path and (holder := self._holder(board[cell], letters[count])):
                return f"{end}: the {wanted} at {_place(cell)} is {holder}"
        return f"{end}: no {wanted} is next to the {shown[count - 1]} at {_place(path[-1])}"

    def _path(self, letters: str, rules: Rules) -> Path:
        found = finder_for(rules, self._folding).find(cells_of(self._board), letters, self._watch)
        return found[1] if found else ()

    def _longest_start(self) -> tuple[Path, int]:
        """A path for the most first letters that have one, and how many those are."""
        letters = self._letters
        widest = max(len(face or "?") for cell in distinct_cells(self._board) for face in self._faces(cell))

        def first_from(least: int) -> tuple[Path, int] | None:
            # A longer path passes a cell's end within this many letters, so the answer is monotonic.
            for count in range(least, min(least + widest, len(letters))):
                if path := self._path(letters[:count], self._rules):
                    return path, count
            return None

        most = bisect.bisect(range(1, len(letters)), False, key=lambda least: first_from(least) is None)
        return (first_from(most) if most else None) or ((), 0)

    def _faces(self, cell: str) -> tuple[str | None, ...]:
        return faces_of(cell, self._folding, self._rules.q)

    def _holder(self, cell: str, letter: str) -> str | None:
        """How the cell has the letter, if it does, and yet cannot give it alone."""
        face = next((face for face in self._faces(cell) if face and letter in face), None)
        if face is None:
            return None
        tile = tile_of(cell)
        if tile.starts or tile.ends:
            return f"part of {tile.letters}, which can only {'end' if tile.ends else 'start'} a word"
        return f"part of {face if self._folding.case_sensitive else face.capitalize()}, which is read whole"


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
