"""Says why a word is missing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from wordsolver.errors import Remedy
from wordsolver.lines.causes import Cause, LookAlike, find_causes
from wordsolver.lines.directions import COMPASS, DIRECTIONS, Direction
from wordsolver.lines.languages import find_in_languages
from wordsolver.lines.lookalikes import describe, script_of
from wordsolver.lines.matches import Match, Matches, scan_of
from wordsolver.lines.scan import Scan
from wordsolver.lines.typos import HOLE, Edit, Typo, find_typos
from wordsolver.model.grid import Grid
from wordsolver.model.languages import LANGUAGES
from wordsolver.model.lexicon import folding_of, is_bundled

Kind: TypeAlias = Literal["look_alike", "accents", "language", "case", "direction", "wrap"] | Edit

# A list is a dictionary past the first size, unless the grid has room for it, and always past the second.
_PUZZLE_WORDS, _MAX_PUZZLE_WORDS = 8_000, 50_000
_CELLS_PER_WORD = 8

_LOOK_ALIKES_NAMED = 3
_IGNORE_ACCENTS = Remedy("ignore_accents", True)


class _HintFields(NamedTuple):
    word: str
    kind: Kind
    message: str
    spelling: str
    start: tuple[int, int]
    end: tuple[int, int]
    direction: Direction
    flag: str | None


class Hint(_HintFields):
    """A line of the grid that comes close to a missing word.

    Attributes:
        word: The missing word, as it is listed.
        kind: Why it was not found. A certain cause is `look_alike`, `accents`, `language`, `case`,
            `direction` or `wrap`. A near miss is `swapped_letters`, `extra_letter`, `wrong_letter` or
            `missing_letter`.
        message: The hint in words for a person. It counts rows and columns from 1.
        spelling: The line as the grid has it.
        start: Its first cell, as `(row, col)` from 0.
        end: Its last cell.
        direction: The way that it runs.
        flag: What to add to the command to find the word, such as `--wrap`, or `None`.
        remedies: The options that would find the word. A hint unpacks without them.
    """

    remedies: tuple[Remedy, ...] = ()


# Released programs find the fields in `vars(Hint)`, as for any named tuple.
for _field in Hint._fields:
    setattr(Hint, _field, getattr(_HintFields, _field))


def explain(matches: Matches) -> list[Hint]:
    """Say what comes close to each word that `find_words` did not find.

    Args:
        matches: The result of `find_words`.

    Returns:
        The hints in list order: for each word, one certain cause or up to three near misses, the best
        first. A near miss that is likely to be chance is left out. A dictionary gets no hints, since nobody
        expects to find all of its words.

    >>> from wordsolver import find_words
    >>> [hint.message for hint in explain(find_words(["BADGER"], ["BADGAR"]))]
    ['BADGAR: the grid has BADGER from row 1, column 1 (horizontal_right), with E in place of A']
    """
    if not isinstance(matches, Matches):
        raise TypeError(f"explain takes the result of find_words, not {type(matches).__name__}")
    scan = scan_of(matches)
    return [] if _is_dictionary(scan) else hints_for(scan, matches.missing())


def hints_for(scan: Scan, missing: Sequence[str]) -> list[Hint]:
    """`explain` for a caller that has the missing words already."""
    if not missing or _is_dictionary(scan):
        return []
    listed = {scan.as_fitted(word): word for word in missing}
    return [_about(listed[hint.word], hint) for hint in _hints(scan, list(listed))]


def _about(word: str, hint: Hint) -> Hint:
    """The hint, with its word spelled as it is listed."""
    renamed = hint._replace(word=word, message=word + hint.message.removeprefix(hint.word))
    renamed.remedies = hint.remedies
    return renamed


def _hints(scan: Scan, missing: Sequence[str]) -> list[Hint]:
    certain = {word: _cause_hint(scan, cause) for word, cause in find_causes(scan, missing).items()}
    for word, (code, match) in find_in_languages(scan, missing).items():
        certain[word] = _language_hint(scan.grid, match, code, certain.get(word))
    unexplained = [word for word in missing if word not in certain]
    typos = find_typos(scan, unexplained) if unexplained else {}
    hints = []
    for word in missing:
        if word in certain:
            hints.append(certain[word])
        hints += [_typo_hint(scan, typo) for typo in typos.get(word, ())]
    return hints


def place(cell: tuple[int, int]) -> str:
    """A cell as a message names it."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def whereabouts(match: Match) -> str:
    """A line as a message names it."""
    return f"from {place(match.start)} ({match.direction})"


def _spelled(grid: Grid, match: Match) -> str:
    return "".join([grid[cell] or "#" for cell in match.cells])


def _is_dictionary(scan: Scan) -> bool:
    rows, cols = scan.grid.shape
    room = min(rows * cols // _CELLS_PER_WORD, _MAX_PUZZLE_WORDS)
    return is_bundled(scan.lexicon) or len(scan.lexicon) > max(_PUZZLE_WORDS, room)


def _hint(grid: Grid, match: Match, kind: Kind, ending: str, remedies: Sequence[Remedy] = ()) -> Hint:
    spelling = _spelled(grid, match)
    message = f"{match.word}: the grid has {spelling} {whereabouts(match)}{ending}"
    flag = " ".join(_flag(remedy) for remedy in remedies if remedy.value) or None
    hint = Hint(match.word, kind, message, spelling, match.start, match.end, match.direction, flag)
    hint.remedies = tuple(remedies)
    return hint


def _flag(remedy: Remedy) -> str:
    name = "--" + remedy.option.replace("_", "-")
    return name if remedy.value is True else f"{name} {remedy.value}"


def _cause_hint(scan: Scan, cause: Cause) -> Hint:
    match = cause.match
    allowed = [COMPASS[each] for each in DIRECTIONS if each in (*scan.directions, match.direction)]
    obstacles: list[tuple[bool, Kind, str]] = [
        (bool(cause.look_alikes), "look_alike", _look_alikes(scan.grid, match.word, cause.look_alikes)),
        (cause.accents, "accents", "the accents differ"),
        (cause.case, "case", "the case differs"),
        (cause.direction, "direction", "that direction is not allowed"),
        (cause.wrap, "wrap", "it runs over the edge"),
    ]
    _, kinds, reasons = zip(*[obstacle for obstacle in obstacles if obstacle[0]], strict=True)
    needed = (
        [Remedy("case_sensitive", False)] * cause.case
        + [_IGNORE_ACCENTS] * cause.accents
        + [Remedy("directions", ",".join(allowed))] * cause.direction
        + [Remedy("wrap", True)] * cause.wrap
    )
    remedies = [remedy._replace(also=number > 0) for number, remedy in enumerate(needed)]
    return _hint(scan.grid, match, kinds[0], f", but {' and '.join(reasons)}", remedies)


def _language_hint(grid: Grid, match: Match, code: str, other: Hint | None) -> Hint:
    language = Remedy("language", code)
    if other and other.remedies == (_IGNORE_ACCENTS,):
        other.remedies += (language,)
        return other
    return _hint(grid, match, "language", f", as {LANGUAGES[code].name} puzzles spell it", [language])


def _look_alikes(grid: Grid, word: str, look_alikes: list[LookAlike]) -> str:
    named = [
        f"{place(cell)} holds {describe(_as_in(grid[cell], found))} "
        f"where the word has {describe(_as_in(word, wanted))}"
        for cell, found, wanted in look_alikes[:_LOOK_ALIKES_NAMED]
    ]
    others = len(look_alikes) - len(named)
    return ", and ".join(named + [f"so on in {others} more"] * bool(others))


def _typo_hint(scan: Scan, typo: Typo) -> Hint:
    word, spelling, at = typo.match.word, _spelled(scan.grid, typo.match), typo.at
    wanted = [_as_in(word, letter) for letter in folding_of(scan.lexicon).letters(word)[at : at + 2]]
    found = _as_in(spelling, typo.letters[at : at + 1])
    if typo.edit == "swapped_letters":
        difference = f"with {wanted[0]} and {wanted[1]} swapped"
    elif typo.edit == "extra_letter":
        difference = f"with an extra {found}"
    elif found == HOLE:
        difference = f"with a hole in place of {wanted[0]}"
    elif typo.edit == "wrong_letter":
        name = str if script_of(found) == script_of(wanted[0]) else describe
        difference = f"with {name(found)} in place of {name(wanted[0])}"
    else:
        difference = f"with one {wanted[0]} left out"
    return _hint(
        scan.grid, typo.match, typo.edit, f", {difference}" + " (this may be chance)" * typo.is_doubtful
    )


def _as_in(text: str, letter: str) -> str:
    """A folded letter in the case that the text gives it."""
    capital = letter.upper()
    return capital if letter not in text and len(capital) == 1 and not text.islower() else letter
