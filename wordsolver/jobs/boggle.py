"""Every word on a board."""

from collections.abc import Sequence

from wordsolver.boggle.solve import solve_boggle
from wordsolver.jobs.games import RuleOptions, boards_in, with_words
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.bonuses import note_unused
from wordsolver.model.lexicon import folding_of, trie_of
from wordsolver.model.topology import Cell
from wordsolver.views import Result


def run(
    given: PuzzleInput,
    lists: ListOptions,
    game: RuleOptions,
    *,
    through: Sequence[Cell] = (),
    starting_at: Cell | None = None,
    swaps: int = 0,
    top: int | None = None,
    counts: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[Result]:
    """Only swaps make it worth seeking no more than the `top` words, and then the totals are lost."""
    rules, results = game.rules(), []
    boards = boards_in(given, lists, rules, game.game is not None)
    for board, lexicon in with_words(boards, lists, whole=bool(swaps)):
        note_unused(board.grid, rules, folding_of(lexicon), trie_of(lexicon).alphabet)
        solution = solve_boggle(
            board.grid,
            lexicon,
            rules=rules,
            time_limit=time_limit,
            threads=threads,
            swaps=swaps,
            top=top if swaps and not counts else None,
            through=through,
            starting_at=starting_at,
        )
        results.append(Result(solution, board.puzzle))
    return given.whole(results)
