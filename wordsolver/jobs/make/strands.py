"""Strands boards from each list, with their answers."""

from collections.abc import Sequence

from wordsolver.boggle.strands import solve_strands
from wordsolver.errors import InputError, Remedy
from wordsolver.jobs.make import from_each, theme_lists
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.making.strands import make_strands
from wordsolver.model.puzzle import Puzzle
from wordsolver.model.shape import ShapeLike, as_shape
from wordsolver.reading.theme_lists import ThemeList
from wordsolver.views import Result


def run(
    lists: ListOptions,
    *,
    layout: str | None = None,
    spangram: Sequence[str] = (),
    title: Sequence[str] = (),
    shape: ShapeLike = (8, 6),
    count: int = 1,
    seed: int | str | None = None,
    time_limit: float | None = None,
) -> list[Result]:
    if not lists.names_words:
        raise InputError("there are no theme words; type them, or give a file that lists them")
    as_shape(shape)  # a bad one is one error, and not one for each list

    def make(theme: ThemeList, seed: int | str | None) -> Result:
        if not (word := theme.labelled.get("spangram")):
            raise InputError("there is no spangram", remedies=(Remedy("spangram", None, "to give it"),))
        board = make_strands(theme.words, word, shape=shape, seed=seed, time_limit=time_limit)
        lexicon, named = [word] | theme.words, theme.labelled.get("title")
        strands = solve_strands(board, lexicon)
        # On a very narrow board, other words span it too.
        strands.spangram = next(each for each in strands if each.word == next(iter(lexicon)))
        return Result(strands, Puzzle(board, title=named) if named else None)

    book = theme_lists(lists, layout, spangram=spangram, title=title)
    return from_each([theme for theme in book for _ in range(count)], seed, make)
