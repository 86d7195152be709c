"""How large a word search must be for its words, and what to say if it is not."""

import math
from collections.abc import Iterator, Mapping, Sequence

from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.lines.directions import DIRECTIONS, STEPS, Direction
from wordsolver.making.filling import Order
from wordsolver.making.outlines import outlined
from wordsolver.making.spelling import Faces
from wordsolver.model.shape import MAX_MADE_CELLS, Shape

LONGEST_SIDE = math.isqrt(MAX_MADE_CELLS)

_SURE_FILL = 0.9  # letters for each cell, at which the words nearly always fit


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
        return range(int(_SURE_FILL * (len(shape.cells) if shape else MAX_MADE_CELLS)) + 1)
    covered = len(shape.cells) - len(message)
    return range(covered + count // 4, covered + count // 2 + 1)


def grids_for(order: Order, outline: str | None, fill: float) -> Iterator[Shape]:
    """The grids that suit the words, the best first. Without a message, they are squares that grow."""
    lengths = [len(word.faces) for word in order.hidden]
    letters, longest, directions = sum(lengths), max(lengths), order.hidden[0].directions
    grids: Iterator[Shape]
    if order.message is None:
        sides = range(max(longest, math.isqrt(letters)), LONGEST_SIDE + 1)
        squares = (outlined(side, side, outline) for side in sides)
        grids = (grid for grid in squares if letters <= fill * len(grid.cells) or grid.rows == LONGEST_SIDE)
    else:
        grids = _exact_grids(
            letters + len(order.message), min(len(lengths) - 1, letters - longest), longest, outline
        )
    return (grid for grid in grids if longest_line(grid, directions) >= longest)


def _exact_grids(letters: int, most_shared: int, longest: int, outline: str | None) -> Iterator[Shape]:
    """The grids with a cell for each letter but a few, which must then be shared. The squarest come first."""
    for extra in range(LONGEST_SIDE):
        for short in range(max(longest - extra, 1), LONGEST_SIDE + 1):
            if short * (short + extra) < letters - most_shared:
                continue
            if (
                short * (short + extra) > MAX_MADE_CELLS
                or len(outlined(short, short + extra, outline).cells) > letters
            ):
                break
            for rows, cols in dict.fromkeys([(short, short + extra), (short + extra, short)]):
                if 0 <= letters - len((grid := outlined(rows, cols, outline)).cells) <= most_shared:
                    yield grid


def check_fit(order: Order, listed: Mapping[str, Faces], shape: Shape, outline: str | None) -> None:
    """Refuse at once what needs no search."""
    word, cells = max(listed, key=lambda word: len(listed[word])), len(shape.cells)
    letters = sum(len(word.faces) for word in order.hidden)
    if len(listed[word]) > (most := longest_line(shape, _directions(order))):
        cause = (
            f"{quoted(word)} needs {len(listed[word])} cells, and the longest line has {most}; drop the word"
        )
    elif order.message is not None and (lack := cells - letters - len(order.message)) > 0:
        cause = (
            f"the words have {letters:,} letters and the message {len(order.message):,}, which is "
            f"{lack:,} too few for {cells:,} cells; add words or lengthen the message"
        )
    elif order.message is not None and cells - len(order.message) < len(listed[word]):
        cause = f"the message takes {len(order.message):,} of {cells:,} cells, and leaves too few; shorten it"
    else:
        return
    raise InputError(cause, remedies=other_grid(order, shape, outline))


def failure(
    order: Order, shape: Shape | None, fault: tuple[str, str] | None, remedies: tuple[Remedy, ...]
) -> InputError:
    """Why no puzzle was made. `shape` is the last that was tried, if any would do."""
    letters = sum(len(word.faces) for word in order.hidden)
    if shape is None:
        what = "words" if order.message is None else "words and the message"
        return InputError(
            f"no grid of up to {MAX_MADE_CELLS:,} cells suits the {what}; add or drop a word, or give a shape"
        )
    if fault and fault[0] == "forbidden":
        cause = f"every try spelled a forbidden word, mostly {quoted(fault[1])}; forbid fewer words"
    elif fault:
        cause = f"in every try some word had a second place, mostly {quoted(fault[1])}; drop that word"
    else:
        cause = f"found no way to fit {len(order.words):,} words of {letters:,} letters into "
        if order.message is None:
            cause += f"{len(shape.cells):,} cells; drop some words"
        else:
            cause += (
                f"exactly the {len(shape.cells) - len(order.message):,} cells that the message leaves; "
                "drop some words or change the message"
            )
        if len(_directions(order)) < len(DIRECTIONS):
            remedies += (Remedy("directions", "E,W,S,N,SE,SW,NE,NW", "to allow all eight"),)
    return InputError(cause, remedies=remedies)


def _directions(order: Order) -> list[Direction]:
    return list({each for word in order.hidden for each in word.directions})


def other_grid(order: Order, shape: Shape, outline: str | None) -> tuple[Remedy, ...]:
    """The remedy of a size that suits the words better, if there is one."""
    for grid in grids_for(order, outline, _SURE_FILL):
        if grid[:2] != shape[:2] and (order.message is not None or len(grid.cells) > len(shape.cells)):
            return (
                Remedy(
                    "shape",
                    f"{grid.rows}x{grid.cols}" + f":{outline}" * bool(outline),
                    "for a size that suits",
                ),
            )
    return ()
