"""Finds the lines that are one typing error away from a missing word.

One edit leaves half of the word intact, unless it swaps the two letters in the middle. So the usual
kernel searches for the halves and for that swap, and only the lines through those are compared.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from wordsolver._core.lines.answers import line_cells
from wordsolver._core.lines.nearby import NearMisses
from wordsolver.limits import MAX_CELLS, MAX_LETTERS
from wordsolver.lines.chance import Chance
from wordsolver.lines.directions import DIRECTIONS
from wordsolver.lines.matches import AnswerKey, Match
from wordsolver.lines.scan import Scan, letters_of_kinds
from wordsolver.model.grid import cells_of
from wordsolver.model.lexicon import Lexicon, folding_of, trie_of

Edit: TypeAlias = Literal["swapped_letters", "extra_letter", "wrong_letter", "missing_letter"]

# In the core's order, which is also the order of merit. The first two keep all the word's letters.
_EDITS: tuple[Edit, ...] = ("swapped_letters", "extra_letter", "wrong_letter", "missing_letter")

# The more of the word's letters an edit keeps, the less often chance makes it.
_CROSSINGS_EXCUSED = dict(zip(_EDITS, (1, 1, 0, 0), strict=True))

HOLE = "\0"  # among a line's letters

_SHORTEST = 3  # letters in a word, and in a spelling
_MAX_PLACES = 3  # for one word

# In near misses expected by chance. A word under _RARE is always worth a hint. Beyond that, the missing words
# share an allowance, which is the more generous the easier it is to check a hint by eye.
_RARE = 0.05
_ALLOWANCES = {50: 30.0, 1000: 3.0, MAX_CELLS: 0.6}  # by the most cells in the grid

# From this many near misses by chance, a hint says that it may be one.
_DOUBTFUL = 0.5

# Up to this size, the answers are found again to tell a typing error from chance.
_MAX_WEIGHED_CELLS = 10_000

# In letters read. Only a grid that repeats half of a word all over comes to this limit.
_LEAST_WORK, _WORK_PER_CELL = 1 << 27, 2


class Typo(NamedTuple):
    """A line, its folded letters, and how they differ from the word's: first at the letter `at`."""

    match: Match
    edit: Edit
    letters: str
    at: int
    is_doubtful: bool = False


def find_typos(scan: Scan, missing: Sequence[str]) -> dict[str, list[Typo]]:
    """For each word, the best near misses that are not likely to be chance."""
    rows, cols = scan.grid.shape
    allowance = next(allowance for most, allowance in _ALLOWANCES.items() if rows * cols <= most)
    tolerance, chance = max(_RARE, allowance / (len(missing) + 1)), Chance(scan)
    letters = {word: folding_of(scan.lexicon).letters(word) for word in missing}
    words = [
        word
        for word in missing
        if len(letters[word]) >= _SHORTEST and chance.of_all_letters(letters[word]) <= tolerance
    ]
    answered = functools.cache(lambda: _answered_cells(scan))
    best = {}
    for word, typos in near_misses(scan, words).items():
        typos = _plausible(typos, scan.fitted)
        typos = _one_for_each_place(typos, letters[word])
        if chance.of_all_but_one(letters[word]) > _RARE:
            typos = _on_free_cells(typos, answered())
        strong = [typo for typo in typos if typo.edit in _EDITS[:2]]
        expected = (chance.of_all_letters if strong else chance.of_all_but_one)(letters[word])
        places = strong or typos
        if places and expected <= (tolerance if len(places) <= _MAX_PLACES else _RARE):
            best[word] = [typo._replace(is_doubtful=expected > _DOUBTFUL) for typo in places[:_MAX_PLACES]]
    return best


def _answered_cells(scan: Scan) -> set[tuple[int, int]]:
    rows, cols = scan.grid.shape
    if rows * cols > _MAX_WEIGHED_CELLS:
        return set()
    return {cell for match in AnswerKey(scan, scan.stream()).answers() for cell in match.cells}


def _on_free_cells(typos: list[Typo], answered: set[tuple[int, int]]) -> list[Typo]:
    """The likeliest near misses. A word that was placed crosses few others, and chance takes any cells."""

    def doubt(typo: Typo) -> int:
        return len(answered.intersection(typo.match.cells)) - _CROSSINGS_EXCUSED[typo.edit]

    typos = [
        typo for typo in typos if 2 * len(answered.intersection(typo.match.cells)) <= len(typo.match.cells)
    ]
    least = min(map(doubt, typos), default=0)
    return [typo for typo in typos if doubt(typo) == least]


def _plausible(typos: list[Typo], lexicon: Lexicon) -> list[Typo]:
    # Where the grid spells another listed word, that is no mistake, and nor is a part of it.
    meant = [set(typo.match.cells) for typo in typos if typo.letters in lexicon]
    return [
        typo
        for typo in typos
        if len(typo.letters) >= _SHORTEST and not any(cells.issuperset(typo.match.cells) for cells in meant)
    ]


def _one_for_each_place(typos: list[Typo], letters: str) -> list[Typo]:
    def merit(typo: Typo) -> tuple[bool, bool, int]:
        # OOTTER beside XOTTER is a key struck twice, not a wrong first letter.
        doubled = typo.edit == "missing_letter" and typo.at > 0 and letters[typo.at - 1] == letters[typo.at]
        return typo.edit not in _EDITS[:2], not doubled, _EDITS.index(typo.edit)

    places: list[Typo] = []
    for typo in sorted(typos, key=merit):
        if all(len(set(typo.match.cells).intersection(other.match.cells)) < 2 for other in places):
            places.append(typo)
    return places


def near_misses(scan: Scan, words: Sequence[str]) -> dict[str, list[Typo]]:
    """The first few lines for each word and edit, under the search's own rules."""
    if not words:
        return {}
    grid, folding = scan.grid, folding_of(scan.lexicon)
    rows, cols, kinds, _ = cells_of(grid)
    letters = [folding.letters(word) for word in words]
    pieces = list(_pieces(letters, [folding.cell(kind) for kind in kinds]))
    lexicon = Lexicon([piece for piece, _ in pieces], **folding._asdict())
    anchors: list[list[int]] = [[] for _ in range(len(lexicon))]
    for piece, anchor in pieces:
        if (number := trie_of(lexicon).find(piece)) is not None:
            anchors[number].append(anchor)

    search = Scan(
        grid, lexicon, scan.directions, scan.wrap, threads=scan.threads, both_ends=True, as_listed=True
    )
    misses = NearMisses(search.query, letters_of_kinds(kinds, folding), letters, anchors)
    for hits in search.stream():
        if not misses.add(hits, _LEAST_WORK + _WORK_PER_CELL * rows * cols):
            break

    typos: dict[str, list[Typo]] = {}
    for number, edit, start, direction, span in sorted(misses.found()):
        cells = line_cells(search.query, start, direction, span)
        match = Match(words[number], cells[0], cells[-1], DIRECTIONS[direction], cells)
        spelled = "".join([folding.cell(grid[cell]) or HOLE for cell in cells])
        at = _first_difference(spelled, letters[number])
        typos.setdefault(match.word, []).append(Typo(match, _EDITS[edit], spelled, at))
    return typos


def _first_difference(one: str, other: str) -> int:
    shared = min(len(one), len(other))
    return next((at for at in range(shared) if one[at] != other[at]), shared)


def _pieces(words: Sequence[str], cells: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each piece to search for, with its anchor as `NearMisses` takes it."""
    # A half may end inside a cell of several letters, and is then found with the rest of that cell.
    after: dict[str, set[str]] = {}
    before: dict[str, set[str]] = {}
    most = max(map(len, words)) + 1
    for cell in cells:
        for cut in range(1, len(cell)) if len(cell) <= most else ():
            after.setdefault(cell[:cut], set()).add(cell[cut:])
            before.setdefault(cell[cut:], set()).add(cell[:cut])
    longest = max(map(len, after), default=0)
    for number, word in enumerate(words):
        head, tail = word[: len(word) // 2], word[len(word) // 2 :]
        heads, tails = {head, head[:-1] + tail[0] + head[-1] + tail[1:]}, {tail}
        for size in range(1, min(longest, len(tail)) + 1):
            heads.update(head + rest for rest in after.get(head[-size:], ()))
            tails.update(rest + tail for rest in before.get(tail[:size], ()))
        for anchor, pieces in (2 * number, heads), (2 * number + 1, tails):
            yield from ((piece, anchor) for piece in sorted(pieces) if len(piece) <= MAX_LETTERS)
