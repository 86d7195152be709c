"""The packed form of a grid: its distinct cells, and a number for each cell. The core does the packing."""

from wordsolver._core.cells import LATIN1, Cells, check_size, pack

__all__ = ["EMPTY", "LATIN1", "Cells", "check_size", "pack"]

# In a row held as one string, a character a cell, this stands for the empty cell.
EMPTY = "\0"
