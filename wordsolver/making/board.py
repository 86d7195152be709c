"""`make_board`: a level for a game like Boggle.

The annealer first finds places for the included words, and the other cells are drawn at random. Cells that no
word uses, or that spell a forbidden word, are drawn again. If that is not enough, the annealer goes on from
there.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from wordsolver._core.watch import Watch
from wordsolver.boggle import annealing
from wordsolver.boggle.dice import die_of_letters, faces_for
from wordsolver.boggle.solve import SMALL_BOARD, solve_boggle, solvers_for
from wordsolver.boggle.word_counts import UNBOUNDED, check_enough, described, one_point_each, word_counts
from wordsolver.engine.palettes import make_palette, scoring_for
from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.lines.audit import forbidden_words
from wordsolver.making.spelling import capital
from wordsolver.model.checks import watch_for
from wordsolver.model.graphemes import join_qu
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of
from wordsolver.model.rules import Rules, as_rules
from wordsolver.model.seeds import Luck, in_fixed_order
from wordsolver.model.shape import Shape, ShapeLike, as_shape

_REDRAWS = 30  # rounds
# The search gives up after it has solved about so many cells, and not after a time, so that a seed always has
# the same outcome. Each run of the annealer may solve twice as many boards as the one before.
_MOST_WORK = 1_500_000
_FIRST_RUN = 600  # boards
_WORDS_FOR_A_CELL = 8, 80  # the fewest and the most that set the annealer's heat


class _Flaws(NamedTuple):
    """How a board differs from what was asked for. Of two boards, the closer one compares as less."""

    off_by: int  # words too few or too many
    forbidden: int
    unused: int
    words: int
    examples: list[str]  # of forbidden words


def make_board(
    shape: ShapeLike = (4, 4),
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    include: Iterable[str] = (),
    forbid: Iterable[str] | None = None,
    min_words: int | None = None,
    max_words: int | None = None,
    seed: int | str | None = None,
    time_limit: float | None = None,
) -> Grid:
    """Make a level for a game like Boggle: a board that is as you ask, and whose every cell is in some word.

    Unlike `roll`, it keeps to no dice, and it searches. So it can reach boards that a throw seldom gives.

    Args:
        shape: As for `roll`.
        words: The list whose words are counted, and whose letters are used. `None` is the bundled one.
        rules: A `Rules`, or the name of a game.
        include: Words that must each have a path. They are counted only if they are among the `words`, and
            long enough for the rules.
        forbid: Words that may have no path, however short they are. `None` is `Lexicon.rude()`, which is
            English, and `()` is no list.
        min_words: The fewest words that the board may have.
        max_words: The most words that it may have.
        seed: A number, or a text such as a date. With the same arguments, it gives the same board on every
            platform.
        time_limit: Seconds, after which the call raises `TimeLimitError`.

    Returns:
        The board. `solve_boggle` gives its words and paths, and `save` writes those as JSON.

    Raises:
        InputError: No such board was found. The message says how close the search came.

    >>> from wordsolver import solve_boggle
    >>> solution = solve_boggle(make_board(include=["lighthouse"], min_words=400, seed="2027-01-01"))
    >>> "lighthouse" in solution, len(solution) >= 400
    (True, True)
    """
    watch, lexicon = watch_for(time_limit), as_lexicon(in_fixed_order(words))
    counts = word_counts(min_words, max_words) or range(UNBOUNDED + 1)
    check_enough(lexicon, counts)
    folding = folding_of(lexicon)
    forbidden = forbidden_words(folding, [Lexicon.rude() if forbid is None else forbid])
    included = Lexicon(list(as_lexicon(in_fixed_order(include or ()))), **folding._asdict())
    return _Search(as_shape(shape), as_rules(rules), lexicon, included, forbidden, Luck(seed), watch).board(
        counts
    )


class _Search:
    def __init__(
        self,
        shape: Shape,
        rules: Rules,
        words: Lexicon,
        included: Lexicon,
        forbidden: Lexicon,
        luck: Luck,
        watch: Watch,
    ) -> None:
        self._shape, self._luck, self._watch = shape, luck, watch
        self._words, self._included, self._forbidden = words, included, forbidden
        self._rules = one_point_each(rules)
        self._any_length = replace(self._rules, min_length=1)
        self._folding = folding_of(words)
        more = "".join(map(self._folding.letters, included))
        self._die, self._faces = die_of_letters(words, rules, more), faces_for(words, rules, more)
        self._places = {divmod(cell, shape.cols): place for place, cell in enumerate(shape.cells)}

    def board(self, counts: range) -> Grid:
        for word in self._included:
            self._check_included(word)
        cells = len(self._places)
        cost = max(cells, 16) * (1 if cells <= SMALL_BOARD else 4)  # of solving one board
        work, run, closest = 0, _FIRST_RUN, None
        while work < _MOST_WORK:
            run = min(run, _MOST_WORK // cost // 2)
            if faces := self._with_included(run):
                flaws = self._redraw(faces, counts)
                if any(flaws[:3]):
                    fewest, most = (each * cells for each in _WORDS_FOR_A_CELL)
                    usual = max(min(max(flaws.words, counts.start), counts[-1], most), fewest)
                    faces = self._annealed(faces, self._words, counts, usual, run)
                    flaws = self._redraw(faces, counts)
                if not any(flaws[:3]):
                    shown = [
                        face if face == "Qu" else capital(self._folding.cell(face), self._folding)
                        for face in faces
                    ]
                    return Grid(self._shape.table(shown))
                closest = min(closest or flaws, flaws)
            work, run = work + (run + 2 * _REDRAWS) * cost, 2 * run
        raise _failure(closest, counts, cells)

    def _check_included(self, word: str) -> None:
        letters, in_a_row = self._folding.letters(word), replace(self._any_length, wrap=False)
        row = join_qu(letters) if self._rules.q == "qu" else list(letters)
        if len(row) > len(self._places):
            raise InputError(
                f"{quoted(word)} needs {len(row)} cells, and the board has {len(self._places)}; "
                "choose a larger shape"
            )
        if not self._faces.keys() >= set(letters) or word not in solve_boggle(
            [row], self._included, rules=in_a_row
        ):
            remedies = (Remedy("q", "q", "to read a lone Q as Q"),) * ("q" in row)
            raise InputError(f"no cells can spell {quoted(word)}", remedies=remedies)
        if parts := solve_boggle([row], self._forbidden, rules=in_a_row).words:
            raise InputError(
                f"a board with {quoted(word)} has {quoted(parts[0])} too, which is forbidden",
                remedies=(Remedy("forbid", None, "to give a list without it"),),
            )

    def _with_included(self, boards: int) -> list[str] | None:
        """A face for each cell, drawn at random but for those of the included words."""
        faces = [self._luck.choice(self._die) for _ in self._places]
        if not (count := len(self._included)):
            return faces
        spelling = self._annealed(faces, self._included, range(count, count + 1), count, 4 * boards)
        if len(solve_boggle(self._shape.table(spelling), self._included, rules=self._any_length)) < count:
            return None
        kept = self._cells_of_included(spelling)
        return [spelling[place] if place in kept else face for place, face in enumerate(faces)]

    def _cells_of_included(self, faces: list[str]) -> set[int]:
        found = solve_boggle(self._shape.table(faces), self._included, rules=self._any_length)
        return {self._places[cell] for entry in found for cell in entry.path}

    def _redraw(self, faces: list[str], counts: range) -> _Flaws:
        """Draw the cells again that are to blame, as long as there are any. Returns what is left."""
        kept = self._cells_of_included(faces)
        for rounds_left in range(_REDRAWS, -1, -1):
            self._watch.check()
            board = Grid(self._shape.table(faces))
            found = solve_boggle(board, self._words, rules=self._rules)
            banned = solve_boggle(board, self._forbidden, rules=self._any_length)
            unused = self._places.keys() - {cell for entry in found for cell in entry.path}
            blamed = {self._places[cell] for cell in unused} - kept
            for path in sorted(
                path for word in banned.words for path in islice(banned.paths(word), len(faces))
            ):
                free = [place for place in map(self._places.__getitem__, path) if place not in kept]
                if free and blamed.isdisjoint(free):
                    blamed.add(self._luck.choice(free))
            if not (blamed and rounds_left):
                break
            for place in sorted(blamed):
                faces[place] = self._luck.choice(self._die)
        off_by = max(counts.start - len(found), len(found) - counts[-1], 0)
        return _Flaws(off_by, len(banned), len(unused), len(found), banned.words[:1])

    def _annealed(
        self, faces: list[str], words: Lexicon, counts: range, usual: int, boards: int
    ) -> list[str]:
        """The closest board that the annealer finds from this one. `words` are all, or the included ones."""
        is_level, cells = words is not self._included, len(faces)
        rules = self._rules if is_level else self._any_length
        plan = annealing.Plan(self._shape, self._faces, rules, self._luck.below(1 << 48), faces)
        annealer, kinds = annealing.annealer_for(plan, words, 0), plan.kinds()
        others = self._forbidden, self._included if is_level else Lexicon(())
        first, second = (make_palette(kinds, self._folding, rules, each) for each in others)
        is_short = len(words) <= annealing.SHORT_LIST
        spellings = annealing.spellings(plan, words if is_short else self._included)
        hot, cold = (
            (annealing.HOT, annealing.COLD) if is_level else (annealing.WORDS_HOT, annealing.WORDS_COLD)
        )
        with contextlib.ExitStack() as stack:
            solver, forbidden, required = (
                stack.enter_context(solvers_for(each).borrow()) for each in (words, *others)
            )
            any_length = scoring_for(self._any_length)
            annealer.aim_at(
                counts[0],
                counts[-1],
                usual,
                is_level,
                forbidden,
                required,
                (first, second),
                any_length,
                self._watch,
            )
            _, cost = annealing.effort_for(cells, len(words))
            annealer.run(
                solver, scoring_for(rules), boards, cost, hot // cells, cold // cells, spellings, self._watch
            )
        return [kinds[kind] for kind in annealer.best_cells()]


def _failure(closest: _Flaws | None, counts: range, cells: int) -> InputError:
    if closest is None:
        return InputError(
            f"found no way to put the included words on a board of {cells} cells; include fewer or shorter "
            "words, or choose a larger board"
        )
    if closest.off_by:
        return InputError(
            f"found no board with {described(counts)}, and the closest had {closest.words:,}; ask for a "
            f"wider range, or a {'larger' if closest.words < counts.start else 'smaller'} board"
        )
    if closest.forbidden:
        return InputError(
            f"every board that would do had a forbidden word, such as {quoted(closest.examples[0])}; forbid "
            "fewer words, or include others"
        )
    return InputError(
        f"found no board whose every cell is in a word, and the closest had {closest.unused:,} unused; "
        "give a longer word list, allow more words, or choose a smaller board"
    )
