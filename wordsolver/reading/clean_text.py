"""Puzzles as a plain file, to correct and to read again."""

from collections.abc import Sequence

from wordsolver.model.puzzle import Puzzle


def clean_text(puzzles: Sequence[Puzzle]) -> str:
    """Text that reads back as the same puzzles."""
    parts = []
    for puzzle in puzzles:
        parts += [f"Title: {puzzle.title}"] if puzzle.title else []
        parts.append(str(puzzle.grid))
        parts += ["\n".join(["Words:", *puzzle.words])] if puzzle.words else []
    return "\n\n".join(parts) + "\n"
