"""How large a word search must be for its words, and what to say if it is not."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.lines.directions import DIRECTIONS, STEPS, Direction
from wordsolver.making.filling import Order
from wordsolver.making.outlines import outlined
from wordsolver.making.spelling import Faces
from wordsolver.model.shape import MAX_MADE_CELLS, Shape

LONGEST_SIDE = math.isqrt(MAX_MADE_CELLS)

SURE_FILL = 0.9  # letters for each cell, at which the words nearly always fit
_HOPELESS_FILL = 1.2
_SIZES_TRIED = 6


def longest_line(shape: Shape, directions: Sequence[Direction]) -> int:
    """The most cells that a word can have."""
    cells, longest = [divmod(cell, shape.cols) for cell in shape.cells], 0
    for down, right in {max(step, (-step[0], -step[1])) for step in map(STEPS.__getitem__, directions)}:
        runs: dict[tuple[int, int], int] = {}
        for row, col in cells:
            runs[row, col] = runs.get((row - down, col - right), 0) + 1
        longest = max(longest, *runs.values())
    return longest


def letters_that_suit(shape: Shape | None, message: Faces | None, count: int) -> range:
    """How many letters so many words should have in all."""
    if message is None or shape is None:
        return range(int(SURE_FILL * (len(shape.cells) if shape else MAX_MADE_CELLS)) + 1)
    covered = len(shape.cells) - len(message)
    return range(covered + count // 4, covered + count // 2 + 1)


def grids_for(order: Order, outline: str | None, fill: float) -> Iterator[Shape]:
    """A few grids that suit the words, the best first. Without a message, they are squares that grow."""
    letters, longest = _letters(order), _longest(order)
    grids: Iterator[Shape]
    if order.message is None:
        sides = range(max(longest, math.isqrt(letters)), LONGEST_SIDE + 1)
        squares = (outlined(side, side, outline) for side in sides)
        grids = (grid for grid in squares if letters <= fill * len(grid.cells) or grid.rows == LONGEST_SIDE)
    else:
        cells = letters + len(order.message)
        grids = _grids_of(cells - min(len(order.hidden) - 1, _most_shared(order)), cells, longest, outline)
    return _long_enough(grids, order)


def cut_grids(order: Order, outline: str | None) -> Iterator[Shape]:
    """For a message that suits no whole grid: those with a few cells too many, cut from their last row."""
    cells, longest = _letters(order) + len(order.message or ()), _longest(order)
    larger = _grids_of(cells + 1, cells + max(longest, math.isqrt(cells)), longest, outline)
    cut = (grid._replace(cells=grid.cells[:cells]) for grid in larger)
    return _long_enough((grid for grid in cut if grid.cells[-1] // grid.cols == grid.rows - 1), order)


def _grids_of(fewest: int, most: int, longest: int, outline: str | None) -> Iterator[Shape]:
    """The grids with so many cells, the squarest first.

    None is more than twice as long as it is wide, except for a rectangle whose longest word needs the length.
    """
    for extra in range(LONGEST_SIDE):
        for short in range(max(longest - extra, 1), LONGEST_SIDE + 1):
            long = short + extra
            if short * long < fewest or (extra > short and (outline or long > longest + 2)):
                continue
            if short * long > MAX_MADE_CELLS or len(outlined(short, long, outline).cells) > most:
                break
            for rows, cols in dict.fromkeys([(short, long), (long, short)]):
                if fewest <= len((grid := outlined(rows, cols, outline)).cells) <= most:
                    yield grid


def _long_enough(grids: Iterator[Shape], order: Order) -> Iterator[Shape]:
    longest, directions = _longest(order), _directions(order)
    return itertools.islice(
        (grid for grid in grids if longest_line(grid, directions) >= longest), _SIZES_TRIED
    )


def misfit(order: Order, listed: Mapping[str, Faces], shape: Shape) -> str | None:
    """Why the words cannot fit, if that is plain without a search."""
    word, cells, letters = max(listed, key=lambda word: len(listed[word])), len(shape.cells), _letters(order)
    if len(listed[word]) > (most := longest_line(shape, _directions(order))):
        return (
            f"{quoted(word)} needs {len(listed[word])} cells, and the longest line has {most}; drop the word"
        )
    if order.message is None:
        return None
    have = f"the words have {letters:,} letters and the message {len(order.message):,}, which is"
    spare = cells - letters - len(order.message)
    if spare > 0:
        return f"{have} {spare:,} too few for {cells:,} cells; add words or lengthen the message"
    if -spare > _most_shared(order):
        return f"{have} {-spare:,} too many for {cells:,} cells; drop some words or shorten the message"
    return None


def failure(
    order: Order, shape: Shape | None, fault: tuple[str, str] | None, remedies: tuple[Remedy, ...]
) -> InputError:
    """Why no puzzle was made. `shape` is the last that was tried, if any would do."""
    if shape is None:
        if order.message is not None:
            return InputError("no grid suits the words and the message; add words, or change the message")
        return InputError(
            f"no grid of up to {MAX_MADE_CELLS:,} cells suits the words; drop the longest, or some others"
        )
    letters, room = _letters(order), len(shape.cells) - len(order.message or ())
    if fault and fault[0] == "forbidden":
        cause = f"every try spelled a forbidden word, mostly {quoted(fault[1])}; forbid fewer words"
    elif fault:
        cause = f"in every try some word had a second place, mostly {quoted(fault[1])}; drop that word"
    else:
        cause = f"found no way to fit {len(order.words):,} words of {letters:,} letters into "
        if order.message is None:
            cause += f"{room:,} cells; drop some words"
        else:
            cause += (
                f"exactly the {room:,} cells that the message leaves; drop some words or change the message"
            )
        if len(_directions(order)) < len(DIRECTIONS) and letters < _HOPELESS_FILL * room:
            remedies += (Remedy("directions", "E,W,S,N,SE,SW,NE,NW", "to allow all eight"),)
    return InputError(cause, remedies=remedies)


def _letters(order: Order) -> int:
    return sum(len(word.faces) for word in order.hidden)


def _longest(order: Order) -> int:
    return max(len(word.faces) for word in order.hidden)


def _most_shared(order: Order) -> int:
    """A limit on the letters that can lie on another word's cell. In a Chinese list it is often 0."""
    needed: Counter[str] = Counter()  # the cells that each letter needs, however the words cross
    for word in order.hidden:
        needed |= Counter(word.faces)
    return _letters(order) - needed.total()


def _directions(order: Order) -> list[Direction]:
    return list({each for word in order.hidden for each in word.directions})
