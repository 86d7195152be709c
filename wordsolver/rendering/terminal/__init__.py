"""Results and progress on a terminal. Only this package imports `rich`."""

from wordsolver.rendering.terminal.boggle import show_solution, show_verdicts
from wordsolver.rendering.terminal.progress import ProgressBar
from wordsolver.rendering.terminal.search import show_answers

__all__ = ["ProgressBar", "show_answers", "show_solution", "show_verdicts"]
