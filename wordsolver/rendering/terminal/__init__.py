"""Results and progress on a terminal. Only this package imports `rich`."""

from typing import Any

from wordsolver.rendering.key import Key, boggle_key, search_key
from wordsolver.rendering.labels import title_label
from wordsolver.rendering.terminal.boggle import show_board, show_verdicts
from wordsolver.rendering.terminal.progress import ProgressBar
from wordsolver.rendering.terminal.screen import TITLE, Screen
from wordsolver.rendering.terminal.search import show_search, show_strands

__all__ = ["ProgressBar", "show_answers", "show_key", "show_solution", "show_verdicts"]


def show_key(key: Key, *, brief: bool = False) -> None:
    """Print a solved puzzle. `brief` lists few enough of a board's words to keep the board on the screen."""
    screen = Screen()
    if key.title:
        screen.say((title_label(key.title), TITLE))
    if key.game == "boggle":
        show_board(screen, key, brief)
    elif key.game == "strands":
        show_strands(screen, key)
    else:
        show_search(screen, key)


# Until the command has moved to keys.
def show_answers(grid: Any, answers: Any, missing: Any) -> None:
    show_key(search_key(grid, answers, missing))


def show_solution(solution: Any, top: Any, brief: bool = False) -> None:
    show_key(boggle_key(solution, top), brief=brief)
