"""The words that cover a Strands board."""

from wordsolver import feedback
from wordsolver.boggle.strands import solve_strands
from wordsolver.jobs.games import boards_in, with_words
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.rules import GAMES
from wordsolver.rendering.text import path_text
from wordsolver.views import Result


def run(
    given: PuzzleInput,
    lists: ListOptions,
    *,
    count: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[Result]:
    results = []
    for board, lexicon in with_words(boards_in(given, lists, GAMES["strands"], True), lists):
        strands = solve_strands(board.grid, lexicon, count=count, time_limit=time_limit, threads=threads)
        if strands.unused:
            cells = path_text(tuple(strands.unused))
            feedback.note(f"No listed word was found for these cells: {cells}", "unused-cells")
        results.append(Result(strands, board.puzzle))
    return given.whole(results)
