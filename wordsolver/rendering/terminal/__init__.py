"""Results and progress on a terminal. Only this package imports `rich`."""

from wordsolver.rendering.key import Key
from wordsolver.rendering.labels import title_label
from wordsolver.rendering.terminal.boggle import show_board, show_verdicts
from wordsolver.rendering.terminal.progress import ProgressBar
from wordsolver.rendering.terminal.screen import TITLE, Screen
from wordsolver.rendering.terminal.search import show_search, show_strands

__all__ = ["ProgressBar", "show_key", "show_verdicts"]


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
