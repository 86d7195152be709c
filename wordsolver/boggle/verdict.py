"""Why a guess fails."""

import bisect
import contextlib
from dataclasses import replace
from typing import NamedTuple

from wordsolver._core.watch import Watch
from wordsolver.boggle.guess import Cell, Path, PathFinder, readings, wildcards_on
from wordsolver.engine.palettes import spelling
from wordsolver.errors import TimeLimitError
from wordsolver.model.grid import cells_of
from wordsolver.model.lexicon import Lexicon

# The verdict is exact. Finding its reason can be far harder, and is given up after this long.
_REASON_SECONDS = 0.5


class Verdict(NamedTuple):
    """A valid guess has a path, and an invalid one a reason."""

    guess: str
    path: Path | None
    reason: str | None
    wildcards: dict[Cell, str]


def judge(finder: PathFinder, guess: str, lexicon: Lexicon | None, watch: Watch) -> Verdict:
    letters, shortest = finder.letters(guess), finder.rules.min_length
    if not letters:
        reason = "the guess is empty"
    elif len(letters) < shortest:
        reason = f"too short: this game needs {shortest} letters"
    elif (path := finder.find(letters, watch)) is None:
        reason = "no path spells it"
        with contextlib.suppress(TimeLimitError):
            patience = Watch(_REASON_SECONDS)
            reason = _lone_q(finder, letters, patience) or _dead_end(finder, letters, patience)
    elif lexicon is not None and guess not in lexicon:
        reason = "on the board, but not in the word list"
    else:
        return Verdict(
            guess, path, None, wildcards_on(finder.board, path, guess, finder.folding, finder.rules.q)
        )
    return Verdict(guess, None, reason, {})


def _lone_q(finder: PathFinder, letters: str, watch: Watch) -> str | None:
    def is_found_with(q: str) -> bool:
        other = PathFinder(finder.board, replace(finder.rules, q=q), finder.folding)
        return bool(other.find(letters, watch))

    if "q" not in letters.lower() or not is_found_with("either"):
        return None
    if not is_found_with("q" if finder.rules.q == "qu" else "qu"):
        return "it needs one lone Q read as Q and another as Qu; use --q either"
    if finder.rules.q == "qu":
        return "this game reads the lone Q as Qu; --q q reads it as Q"
    return "the lone Q is read as Q here, where the dice game would read it as Qu; use --q qu"


def _dead_end(finder: PathFinder, letters: str, watch: Watch) -> str:
    path, count = _longest_start(finder, letters, watch)
    shown = letters if finder.folding.case_sensitive else [letter.upper() for letter in letters]
    wanted = shown[count]
    if not path:
        holders = [cell for cell in _cells_on(finder) if letters[0] in (_spelled(finder, cell) or "")]
        if holders:
            return f"the board has {wanted} only as part of {_whole(finder, holders[0])}, which is read whole"
        return f"no cell has {wanted}"
    end = f"every path ends at {''.join(shown[:count])}"
    near = _around(finder, path[-1])
    for cell in reversed(path):
        if cell in near and readings(finder.board[cell], letters, count, finder.folding, finder.rules.q):
            return f"{end}: the {wanted} at {_place(cell)} would be needed twice"
    for cell in near:
        if cell not in path and letters[count] in (_spelled(finder, finder.board[cell]) or ""):
            whole = _whole(finder, finder.board[cell])
            return f"{end}: the {wanted} at {_place(cell)} is part of {whole}, which is read whole"
    return f"{end}: no {wanted} is next to the {shown[count - 1]} at {_place(path[-1])}"


def _longest_start(finder: PathFinder, letters: str, watch: Watch) -> tuple[Path, int]:
    """A path for the most first letters that have one, and how many those are."""
    widest = max(len(_spelled(finder, cell) or "?") for cell in _cells_on(finder))

    def first_from(least: int) -> tuple[Path, int] | None:
        # A longer path passes a cell's end within this many letters, so the answer is monotonic.
        for count in range(least, min(least + widest, len(letters))):
            if path := finder.find(letters[:count], watch):
                return path, count
        return None

    most = bisect.bisect(range(1, len(letters)), False, key=lambda least: first_from(least) is None)
    return (first_from(most) if most else None) or ((), 0)


def _cells_on(finder: PathFinder) -> list[str]:
    _, _, kinds, numbers = cells_of(finder.board)
    return [cell for number, cell in enumerate(kinds) if len(kinds) > 256 or number in numbers]


def _spelled(finder: PathFinder, cell: str) -> str | None:
    return spelling(cell, finder.folding, finder.rules.q)


def _whole(finder: PathFinder, cell: str) -> str:
    spelled = _spelled(finder, cell) or ""
    return spelled if finder.folding.case_sensitive else spelled.capitalize()


def _around(finder: PathFinder, cell: Cell) -> list[Cell]:
    """The cell and its neighbours."""
    (rows, cols), rules = finder.board.shape, finder.rules
    steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    near = [(cell[0] + down, cell[1] + right) for down, right in steps if rules.diagonals or not down * right]
    return [(r % rows, c % cols) for r, c in near if rules.wrap or (0 <= r < rows and 0 <= c < cols)]


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
