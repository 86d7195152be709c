"""A word search from each list."""

import functools
import os
from collections.abc import Sequence

from wordsolver.errors import InputError, Remedy
from wordsolver.jobs.make import Forbidding, from_each, theme_lists
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.lines.directions import parse_directions
from wordsolver.making.outlines import OutlineLike, rows_of_drawing, split_name
from wordsolver.making.search import LEVELS, make_search
from wordsolver.model.checks import one_of
from wordsolver.model.lexicon import folding_of
from wordsolver.model.puzzle import Puzzle
from wordsolver.reading.files import stream_lines
from wordsolver.reading.theme_lists import ThemeList
from wordsolver.views import Result


def run(
    lists: ListOptions,
    forbidding: Forbidding,
    *,
    layout: str | None = None,
    shape: OutlineLike | None = None,
    level: str = "medium",
    directions: str | None = None,
    count: int | None = None,
    min_length: int | None = None,
    message: Sequence[str] = (),
    title: Sequence[str] = (),
    seed: int | str | None = None,
    time_limit: float | None = None,
) -> list[Result]:
    if not lists.names_words and count is None:
        some = Remedy("count", None, "to take some from the bundled list")
        raise InputError("there are no words to hide; give a list, or a folder of lists", remedies=(some,))
    if isinstance(shape, str) and os.path.isfile(shape):
        shape = rows_of_drawing(
            shape, [line for lines in stream_lines(shape, lists.encoding) for line in lines]
        )
    forbidden = functools.cache(functools.partial(forbidding.words, lists))

    def make(theme: ThemeList, seed: int | str | None) -> Puzzle:
        return make_search(
            theme.words.where(min_length=min_length) if min_length else theme.words,
            shape=shape,
            level=level,
            directions=directions,
            count=count,
            message=theme.labelled.get("message"),
            title=theme.labelled.get("title"),
            forbid=forbidden(folding_of(theme.words)),
            seed=seed,
            time_limit=time_limit,
        )

    # A bad option is one error, and not one for each list.
    split_name(shape), one_of("level", level, LEVELS), parse_directions(directions)
    book = theme_lists(lists, layout, message=message, title=title)
    forbidden(folding_of(book[0].words))
    return [Result(puzzle, puzzle) for puzzle in from_each(book, seed, make)]
