"""Mends a word search by changing the fewest filler cells.

Every place of a forbidden word, and every place of a listed word but its answer, is an accident. The
fewest cells that touch all the accidents are chosen, and each gets a letter that spells nothing new.
A cell that has no such letter is left as it is, and the choice is made again without it.
The changes may free such a cell, so all of this is repeated until nothing more can change.
"""

from __future__ import annotations

import itertools
import math
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wordsolver.lines.audit import Audit, Cover, audit, forbidden_words, occurrences
from wordsolver.lines.directions import STEPS, parse_directions
from wordsolver.lines.hints import place
from wordsolver.lines.hitting import fewest_cells
from wordsolver.lines.lookalikes import script_of
from wordsolver.lines.matches import Match
from wordsolver.lines.messages import find_message
from wordsolver.lines.scan import Scan
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, GridLike, as_grid, cells_of
from wordsolver.model.lexicon import Lexicon, as_lexicon, folding_of, is_bundled, merged, trie_of
from wordsolver.model.provenance import provenance_of, with_provenance
from wordsolver.model.topology import Cell

_CELLS_READ = 10_000  # of the leftover, in search of a message
_MESSAGE_SHOWN = 200  # characters
_FRESH_TRIES = 4  # after so many choices of cells, the next one keeps the letters that were found


class Change(NamedTuple):
    """A filler cell that `mend` changed.

    Attributes:
        cell: Its `(row, col)`, from 0.
        before: Its old letter.
        after: Its new letter.
        words: The repeated or forbidden words that the change removed.
    """

    cell: Cell
    before: str
    after: str
    words: tuple[str, ...]

    @property
    def message(self) -> str:
        """The change in words for a person. It counts rows and columns from 1."""
        return f"{place(self.cell)}: {self.before} becomes {self.after}, to remove {', '.join(self.words)}"


class Mending(NamedTuple):
    """What `mend` returns.

    Attributes:
        grid: The mended grid.
        changes: The cells that differ, row by row.
        audit: The mended grid's audit. Its faults are those that no change of the filler can mend.
        warnings: What a person should check, such as a hidden message that a change may have spoiled.
        words: The mended list, which has each word once.
    """

    grid: Grid
    changes: tuple[Change, ...]
    audit: Audit
    warnings: tuple[str, ...]
    words: tuple[str, ...]


def mend(
    grid: GridLike,
    words: Iterable[str],
    *,
    forbid: Iterable[str] | None = None,
    directions: Iterable[str] | None = None,
    wrap: bool = False,
    min_length: int = 1,
    threads: int | None = None,
) -> Mending:
    """Remove repeats and forbidden words, as `audit` finds them, by changing the fewest filler cells.

    No answer moves, and no new letter spells a listed or forbidden word. The same arguments always give the
    same changes.

    Args:
        grid: A `Grid`, row strings, rows of cells, or the text of a grid.
        words: The puzzle's own list, as a `Lexicon` or some words.
        forbid: Words that the grid must not spell, such as `Lexicon.rude()`. They count in all eight
            directions, and are matched by the same rules as `words`.
        directions: Those that words may run in, such as `"E,S"` or a list of `Direction`. `None` is all.
        wrap: Let a line go on at the opposite edge. It still uses no cell twice.
        min_length: Pass over forbidden words with fewer letters. Every listed word is checked.
        threads: How many to use. `None` is every core, if the grid is large enough to gain.

    Returns:
        The new grid, its changes, and its audit.

    Raises:
        InputError: `words` is empty, or is a bundled list.

    >>> mending = mend(["CAT", "MUD", "XYZ"], ["cat"], forbid=["mud"])
    >>> [(change.cell, change.words) for change in mending.changes], mending.audit.ok
    ([((1, 0), ('mud',))], True)
    """
    grid, lexicon, directions = as_grid(grid), as_lexicon(words), parse_directions(directions)
    forbidden = forbidden_words(folding_of(lexicon), [] if forbid is None else [forbid])
    if has_repeats := bool(trie_of(lexicon).repeats) and not is_bundled(lexicon):
        lexicon = Lexicon(list(lexicon), **folding_of(lexicon)._asdict())

    def audited(grid: Grid) -> Audit:
        return audit(
            grid,
            lexicon,
            forbid=forbidden,
            directions=directions,
            wrap=wrap,
            min_length=min_length,
            threads=threads,
        )

    report, first = audited(grid), None
    changes: dict[Cell, Change] = {}
    # The mended grid keeps its title and its doubts, but is no longer the one in the picture.
    provenance = (read := provenance_of(grid)) and read._replace(placement=None)
    is_fewest = True
    # This ends, because every round breaks an accident and makes none.
    while any(fault.kind in ("repeated", "forbidden") for fault in report.faults):
        mender = _Mender(
            Scan(grid, lexicon, directions, wrap, 1, threads),
            Scan(grid, forbidden, None, wrap, min_length, threads),
        )
        first = first or mender
        if not (more := mender.changes()):
            break
        is_fewest = mender.is_fewest and not changes
        table = cells_of(grid).table()
        for change in more:
            table[change.cell[0]][change.cell[1]] = change.after
            changes[change.cell] = _combined(changes.get(change.cell, change), change)
        grid = with_provenance(Grid(table), provenance)
        report = audited(grid)
    made = tuple(sorted(change for change in changes.values() if change.after != change.before))
    warnings = first.message_warnings(made) if first else []
    if not is_fewest:
        warnings.append("the faults cross so often that fewer changes may be possible")
    if has_repeats:
        warnings.append("the list had a word more than once, and now has it once")
    return Mending(grid, made, report, tuple(warnings), tuple(lexicon))


def _combined(earlier: Change, later: Change) -> Change:
    return earlier._replace(after=later.after, words=tuple(dict.fromkeys(earlier.words + later.words)))


class _Mender:
    def __init__(self, listed: Scan, forbidden: Scan) -> None:
        self._scans, self._grid, self._folding = (listed, forbidden), listed.grid, folding_of(listed.lexicon)
        found = occurrences(listed, "listed")
        answers = set(found.answers())
        self._listed = list(found)
        self._extras = [match for match in self._listed if match not in answers]
        self._forbidden = list(occurrences(forbidden, "forbidden"))
        self._fixed = {cell for answer in answers for cell in answer.cells}
        self._message_cells, self._message = _message(
            self._grid, self._fixed, merged([listed.fitted, forbidden.fitted])
        )
        self.is_fewest = True
        cells = cells_of(self._grid)
        self._alphabet = [cells.kinds[number] for number in sorted(set(cells.indices()))]

    def changes(self) -> tuple[Change, ...]:
        letters: dict[Cell, str] = {}
        for tries in itertools.count():
            accidents = self._accidents()
            if tries < _FRESH_TRIES or not self._fixed.isdisjoint(letters):
                letters.clear()
            left = [self._filler(match) for match in accidents if letters.keys().isdisjoint(match.cells)]
            cells, is_sure = fewest_cells(left)
            self.is_fewest = is_sure and not letters
            stuck = [cell for cell in cells if not self._choose_letter(cell, letters)]
            if not stuck:
                break
            self._fixed.update(stuck)
        cells = sorted(letters)
        broken: dict[Cell, dict[str, None]] = {cell: {} for cell in cells}
        for match in accidents:
            for cell in broken.keys() & match.cells:
                broken[cell][match.word] = None
        return tuple(Change(cell, self._grid[cell], letters[cell], tuple(broken[cell])) for cell in cells)

    def message_warnings(self, changes: Sequence[Change]) -> list[str]:
        if not (changes and self._message):
            return []
        spoiled = sum(change.cell in self._message_cells for change in changes)
        outcome = f"{spoiled} of its letters changed" if spoiled else "the changes seem to lie outside it"
        return [f'the leftover letters read as a message, "{self._message}", and {outcome}; check it']

    def _accidents(self) -> list[Match]:
        """The places to break: those that have a cell that may change."""
        # A place that cannot be broken is harmless inside a longer word, so that word has to stay too.
        every = Cover(self._listed)
        while True:
            staying = Cover(match for match in self._listed if not self._filler(match))
            shelters = [
                every.around(match, len(match.cells) + 1)
                for match in self._extras
                if not self._filler(match) and not staying.around(match, len(match.cells) + 1)
            ]
            if not any(shelters):
                return [match for match in (*self._extras, *self._forbidden) if self._filler(match)]
            self._fixed.update(cell for shelter in shelters if shelter for cell in shelter.cells)

    def _filler(self, match: Match) -> list[Cell]:
        cells = [cell for cell in match.cells if cell not in self._fixed]
        return sorted(cells, key=self._message_cells.__contains__)

    def _choose_letter(self, cell: Cell, letters: dict[Cell, str]) -> bool:
        """Add to `letters` one of the grid's own, of the old one's sort, that spells no word there."""
        old = self._grid[cell]
        fitting = [
            new for new in self._alphabet if len(self._folding.cell(new)) == 1 and _sort(new) == _sort(old)
        ]
        # An order that looks random, and is the same on every run.
        fitting.sort(
            key=lambda new: zlib.crc32(f"{new}{cell}".encode(errors="surrogatepass")) * 2654435761 % 2**32
        )
        for new in fitting:
            letters[cell] = new
            if not any(_spells_through(scan, cell, letters, self._folding) for scan in self._scans):
                return True
        letters.pop(cell, None)
        return False


def _sort(cell: str) -> tuple[str, bool]:
    return script_of(cell[0]), cell[0].isupper()


def _spells_through(scan: Scan, cell: Cell, changed: dict[Cell, str], folding: Folding) -> bool:
    """Whether one of the scan's words would cross the cell, once the changes are made."""
    trie, (rows, cols) = trie_of(scan.fitted), scan.grid.shape
    for down, right in map(STEPS.__getitem__, scan.directions):
        reach = min(trie.longest, math.lcm(rows if down else 1, cols if right else 1))
        line = []
        for step in range(1 - reach, reach):
            row, col = cell[0] + down * step, cell[1] + right * step
            at = row % rows, col % cols
            is_there = scan.wrap or at == (row, col)
            line.append(folding.cell(changed.get(at, scan.grid[at])) if is_there else "")
        for start in range(reach):
            word = ""
            for end in range(start, start + reach):
                word += line[end]
                if not line[end] or not trie.has_prefix(word):
                    break
                if end >= reach - 1 and len(word) >= scan.min_length and trie.find(word) is not None:
                    return True
    return False


def _message(grid: Grid, answered: set[Cell], accidents: Lexicon) -> tuple[set[Cell], str]:
    """The cells and the words of the message in the leftover, if it has one."""
    rows, cols = grid.shape
    free = ((row, col) for row in range(rows) for col in range(cols) if (row, col) not in answered)
    plain = Folding(ignore_accents=True)
    letters = [
        (cell, letter) for cell in itertools.islice(free, _CELLS_READ) for letter in plain.cell(grid[cell])
    ]
    letters = [(cell, letter) for cell, letter in letters if letter.isalpha()]
    found = find_message("".join(letter for _, letter in letters), accidents)
    if found is None:
        return set(), ""
    return {letters[at][0] for at in found[0]}, found[1].upper()[:_MESSAGE_SHOWN]
