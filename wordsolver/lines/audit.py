"""Finds what would spoil a word search in print."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from wordsolver.errors import InputError, LimitError
from wordsolver.lines.bands import HIT_SIZE
from wordsolver.lines.directions import Direction
from wordsolver.lines.hints import Hint, hints_for, place, whereabouts
from wordsolver.lines.matches import AnswerKey, Match, Matches, answer_key
from wordsolver.lines.scan import Scan
from wordsolver.model.checks import whole_number
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, GridLike, as_grid
from wordsolver.model.lexicon import Lexicon, as_lexicon, folding_of, is_bundled, merged, refolded, trie_of

Cell: TypeAlias = tuple[int, int]

_MAX_OCCURRENCES = 500_000  # each becomes an object, and most a line of the report
_PLACES_NAMED = 3


class Fault(NamedTuple):
    """One thing that spoils a printed puzzle.

    Attributes:
        word: The listed or forbidden word.
        kind: `missing`; `repeated`, if it has more than one place of its own; `enclosed`, if it occurs only
            inside a longer listed word; `duplicate`, if it is listed twice; or `forbidden`. The command
            also gives `unlisted`, for a puzzle of a book that has no list.
        message: The fault in words for a person. It counts rows and columns from 1.
        matches: For `repeated`, each place, the answer first. For `enclosed`, the word and then the longer
            one. For `forbidden`, one place, as each has a fault of its own.
        cell: A filler cell to change, as `(row, col)` from 0. For `repeated`, it is in the second place, if
            there are just two. For `forbidden`, it is the one that most forbidden words cross. It is `None`
            for the other kinds, and where every cell is in an answer.
        hints: For `missing`, what comes close.
    """

    word: str
    kind: Literal["missing", "repeated", "enclosed", "duplicate", "forbidden", "unlisted"]
    message: str
    matches: tuple[Match, ...] = ()
    cell: Cell | None = None
    hints: tuple[Hint, ...] = ()


class _AuditFields(NamedTuple):
    faults: tuple[Fault, ...]
    palindromes: tuple[str, ...]
    directions: tuple[tuple[Direction, int], ...]
    leftover: str
    forbidden_in_answers: tuple[Match, ...]


class Audit(_AuditFields):
    """What `audit` returns: a puzzle's faults, and some facts that are no fault.

    Attributes:
        faults: What to mend.
        palindromes: The answers that read the same both ways.
        directions: Each allowed direction, paired with its number of answers.
        leftover: The letters and digits that are in no answer, row by row.
        forbidden_in_answers: The forbidden words that lie wholly inside one answer, as LASS does in CLASS.
            No change of the filler can help those.
    """

    _inputs: tuple[Grid, Lexicon] | None = None

    @property
    def ok(self) -> bool:
        """Whether the puzzle is fit to print."""
        return not self.faults

    def __getstate__(self) -> None:
        return None  # a pickle holds only the fields


# Released programs find the fields in `vars(Audit)`, as for any named tuple.
for _field in Audit._fields:
    setattr(Audit, _field, getattr(_AuditFields, _field))


def inputs_of(report: Audit) -> tuple[Grid, Lexicon] | None:
    """What was audited, so that a saved audit can tell where that came from. None once it is pickled."""
    return report._inputs


def audit(
    grid: GridLike,
    words: Iterable[str],
    *,
    forbid: Iterable[str] | None = None,
    directions: Iterable[str] | None = None,
    wrap: bool = False,
    min_length: int = 1,
    threads: int | None = None,
) -> Audit:
    """Check that each word has exactly one place of its own, and that no forbidden word is spelled.

    It sees only a grid and its words. If they came from `read_puzzles`, check the puzzle's `sure` too.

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
        The faults, of which there are none if it is `ok`. `mend` removes those that the filler causes.

    Raises:
        InputError: `words` is empty, or is a bundled list.
        LimitError: The listed or the forbidden words occur more than 500,000 times.

    >>> report = audit(["CATS", "XMUD"], ["cat", "dog"], forbid=["mud"])
    >>> report.ok, [(fault.word, fault.kind, fault.cell) for fault in report.faults]
    (False, [('dog', 'missing', None), ('mud', 'forbidden', (1, 1))])
    """
    grid, lexicon = as_grid(grid), as_lexicon(words)
    if is_bundled(lexicon) or not lexicon:
        raise InputError("an audit needs the puzzle's own word list")
    min_length = whole_number("min_length", min_length, 1)
    scan = Scan(grid, lexicon, directions, wrap, 1, threads)
    found = occurrences(scan, "listed")
    key = answer_key(found)
    answers = found.answers()
    in_answers = Cover(answers)

    accidents: list[Match] = []
    harmless: list[Match] = []
    if forbid is not None:
        forbid = forbidden_words(folding_of(lexicon), [forbid])
        for match in occurrences(Scan(grid, forbid, None, wrap, min_length, threads), "forbidden"):
            (harmless if in_answers.around(match, len(match.cells)) else accidents).append(match)

    faults = (
        *_missing(key),
        *_misplaced(found, in_answers),
        *_duplicates(lexicon),
        *_forbidden(accidents, in_answers),
    )
    letters = {answer.word: folding_of(lexicon).letters(scan.as_fitted(answer.word)) for answer in answers}
    spread = Counter(answer.direction for answer in answers)
    report = Audit(
        faults,
        tuple(word for word, its in letters.items() if len(its) > 1 and its == its[::-1]),
        tuple((direction, spread[direction]) for direction in scan.directions),
        key.leftover(),
        tuple(harmless),
    )
    report._inputs = grid, lexicon
    return report


def forbidden_words(folding: Folding, lists: Iterable[Iterable[str]]) -> Lexicon:
    """The lists as one, matched as the puzzle's words are."""
    parts = []
    for words in lists:
        if not isinstance(words, Lexicon):
            parts.append(Lexicon(words, **folding._asdict()))
            continue
        parts.append(refolded(words, folding))
        if is_bundled(words) and folding_of(words) != folding and not folding_of(words).case_sensitive:
            # The bundled rude words are rude in capitals too, where case counts or I is not the capital of i.
            parts += [Lexicon(map(case, words), **folding._asdict()) for case in (str.upper, str.title)]
    return merged(parts, *folding)


class Cover:
    """Matches, by the cells that they use."""

    def __init__(self, matches: Iterable[Match]) -> None:
        self._through: dict[Cell, list[Match]] = {}
        given, kept = list(matches), []
        for number in sorted(range(len(given)), key=lambda number: -len(given[number].cells)):
            match = given[number]
            # A match inside a longer one is never the longest around anything, so it is left out.
            if not self.around(match, len(match.cells) + 1):
                kept.append(number)
                for cell in match.cells:
                    self._through.setdefault(cell, []).append(match)
        self.outermost = [given[number] for number in sorted(kept)]
        """The matches that are inside no longer one, in the order given."""

    def around(self, match: Match, least_cells: int) -> Match | None:
        """The longest that has all of a match's cells, and `least_cells` or more in all."""
        for other in self._through.get(match.start, ()):
            if len(other.cells) < least_cells:
                break
            if match.end in other.cells and set(match.cells).issubset(other.cells):
                return other
        return None

    def outside(self, match: Match) -> list[Cell]:
        """The cells of a match that none of these uses."""
        return [cell for cell in match.cells if cell not in self._through]


def occurrences(scan: Scan, which: str) -> Matches:
    hits = bytearray()
    for some in scan.stream():
        hits += some
        if len(hits) > _MAX_OCCURRENCES * HIT_SIZE:
            raise LimitError(
                f"the {which} words occur more than {_MAX_OCCURRENCES:,} times, too many to report; "
                "shorten the list, or raise the minimum length"
            )
    return Matches(scan, bytes(hits))


def _missing(key: AnswerKey) -> Iterator[Fault]:
    missing = key.missing()
    hints: dict[str, list[Hint]] = {word: [] for word in missing}
    for hint in hints_for(key.scan, missing):
        hints[hint.word].append(hint)
    for word in missing:
        yield Fault(word, "missing", f"{word} is not in the grid", hints=tuple(hints[word]))


def _misplaced(found: Matches, in_answers: Cover) -> Iterator[Fault]:
    """A list with RAIN and RAINBOW cannot avoid one inside the other, so only the other places count."""
    in_any = Cover(found)
    alone: dict[str, list[Match]] = {}
    for match in in_any.outermost:
        alone.setdefault(match.word, []).append(match)
    for answer in found.answers():
        word = answer.word
        if outer := in_any.around(answer, len(answer.cells) + 1):
            message = f"{word} occurs only inside {outer.word}, {whereabouts(answer)}"
            yield Fault(word, "enclosed", message, (answer, outer))
        elif len(places := alone[word]) > 1:
            named = [whereabouts(match) for match in places[:_PLACES_NAMED]]
            named += ["and so on"] * (len(places) > _PLACES_NAMED)
            message = f"{word} occurs {len(places):,} times: {', '.join(named)}"
            cell = next(iter(in_answers.outside(places[1])), None) if len(places) == 2 else None
            yield Fault(word, "repeated", message + (_advice(cell) if cell else ""), tuple(places), cell)


def _duplicates(lexicon: Lexicon) -> Iterator[Fault]:
    for number, repeats in sorted(Counter(trie_of(lexicon).repeats).items()):
        word, times = trie_of(lexicon).spelling(number), "twice" if repeats == 1 else f"{repeats + 1} times"
        yield Fault(word, "duplicate", f"{word} is listed {times}; keep one")


def _forbidden(accidents: Sequence[Match], in_answers: Cover) -> Iterator[Fault]:
    # Where several cross, one change mends them all.
    crossings = Counter(cell for match in accidents for cell in match.cells)
    for match in accidents:
        cell = max(in_answers.outside(match), key=crossings.__getitem__, default=None)
        advice = _advice(cell) if cell else "; it has no filler cell to change, so move an answer"
        message = f"{match.word} is forbidden, and runs {whereabouts(match)}{advice}"
        yield Fault(match.word, "forbidden", message, (match,), cell)


def _advice(cell: Cell) -> str:
    return f"; change the filler at {place(cell)}"
