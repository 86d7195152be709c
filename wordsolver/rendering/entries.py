"""What a PDF says of each puzzle and each key, before any size is chosen."""

import zlib
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from wordsolver import feedback
from wordsolver.lines.directions import STEPS, Direction
from wordsolver.model.folding import HOLES
from wordsolver.model.grid import cells_of
from wordsolver.model.parts import Part
from wordsolver.model.provenance import provenance_of
from wordsolver.rendering import figures, labels
from wordsolver.rendering.capacity import MAX_ANSWERS, check_grid, drawable
from wordsolver.rendering.key import Answer, Key


class BookEntry(NamedTuple):
    """A puzzle or a key, from top to bottom."""

    key: Key
    name: str  # such as "Puzzle 3"
    is_numbered: bool  # whether the name is printed above a title too
    tag: Part | None = None  # a key at the back has none, so that its puzzle is not read twice
    instructions: str = ""
    answers: Sequence[Answer] = ()  # that are marked on the grid
    has_grid: bool = True
    cards: Sequence[Answer] = ()  # that each get a copy of the board
    words: Sequence[str] = ()
    missing: Sequence[str] = ()
    notes: Sequence[str] = ()


def sections(keys: Sequence[Key], with_puzzles: bool) -> list[list[BookEntry]]:
    """The entries, and then the keys at the back if it is a book. A bare grid has no key."""
    front, back = [], []
    for place, key in enumerate(keys, 1):
        check_grid(key.grid)
        number = key.number or place
        is_numbered = len(keys) > 1 or key.number is not None
        is_solved = key.game != "search" or bool(key.listed or key.missing)
        is_blank = with_puzzles or not is_solved
        alone = labels.GAME_NAMES[key.game] if is_blank or key.game == "boggle" else "Answer key"
        if not (is_solved or key.to_find):  # a bare grid may be any game's
            alone = "Puzzle"
        entry = BookEntry(key, f"Puzzle {number}" if is_numbered else alone, is_numbered)
        front.append(_tagged(_unsolved(entry) if is_blank else _solved(entry, is_at_back=False), place))
        if with_puzzles and key.missing:
            lack = labels.counted(len(key.missing), "listed word")
            feedback.note(f"Puzzle {number} of the PDF lacks {lack}; its key says which.")
        if with_puzzles and is_solved:
            name = f"Key to puzzle {number}" if is_numbered else "Key"
            back.append(_solved(BookEntry(key, name, True), is_at_back=True))
    return [front, back] if back else [front]


def _tagged(entry: BookEntry, place: int) -> BookEntry:
    key = entry.key
    cells = [cell for row in cells_of(key.grid).each_row() for cell in row]
    holes = [cell for cell in cells if cell in HOLES]
    checksum = zlib.crc32(ascii(cells).encode())  # so that puzzles stay apart when two files are joined
    texts = [key.title or "", *entry.words, *entry.missing]
    total = len(cells) - len(holes) + sum(bool(text.strip()) for text in texts)
    tag = Part("", "", 0, f"{place}-{checksum:x}", *key.grid.shape, min(holes, default=""), total)
    tag = tag._replace(language=key.folding.language or "")
    return entry._replace(tag=tag)


def _unsolved(entry: BookEntry) -> BookEntry:
    key = entry.key
    if key.game == "boggle":
        return entry._replace(instructions=_boggle_instructions(key), notes=key.cautions)
    if key.game == "strands":
        text = f"Find {labels.counted(key.listed, 'word')} in touching letters. Each letter is used once."
        text += " One word, the spangram, joins opposite sides." * any(a.is_spangram for a in key.answers())
        return entry._replace(instructions=text, notes=key.cautions)
    answers = drawable(key)
    words = key.to_find or [*dict.fromkeys(answer.word for answer in key.answers()), *key.missing]
    text = _search_instructions(key, answers) if words else ""
    return entry._replace(instructions=text, words=words, notes=key.cautions)


def _search_instructions(key: Key, answers: Sequence[Answer]) -> str:
    made = (provenance := provenance_of(key.grid)) and provenance.made
    steps = {STEPS[Direction(name)] for name in made.directions} if made else set()
    used = {answer.step for answer in answers if len(answer.path) > 1}
    is_mirrored = labels.runs_right_to_left(key.grid)
    ways = [
        labels.heading(step, is_mirrored).replace(" ", "-") for step in STEPS.values() if step in steps | used
    ]
    for diagonal in [way for way in ways if "-" in way][:1]:
        ways[ways.index(diagonal)] = f"diagonally {diagonal}"
    if None in used:
        text = "Find the words. They may bend."
    elif len(ways) == len(STEPS):
        text = "Find the words in all eight directions."
    elif ways:
        text = f"Find the words. They run {' or '.join(filter(None, [', '.join(ways[:-1]), ways[-1]]))}."
    else:
        text = "Find the words."
    moves = (pair for answer in answers for pair in pairwise(answer.path))
    wraps = any(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in moves)
    return (
        text
        + " They may go on at the opposite edge." * wraps
        + " The leftover letters spell a message." * bool(key.message)
    )


def _boggle_instructions(key: Key) -> str:
    assert key.rules is not None
    text = f"Find words of {key.rules.min_length} or more letters. Step to a touching cell"
    text += ", but not diagonally" * (not key.rules.diagonals) + ", and use no cell twice in a word."
    text += " A word may go on at the opposite edge." * key.rules.wrap
    return text + ("" if key.total is None else f" The key has {labels.counted(key.listed, 'word')}.")


def _solved(entry: BookEntry, *, is_at_back: bool) -> BookEntry:
    key = entry.key
    label, text = ("Message:", key.message) if key.message else ("Leftover:", key.leftover)
    # A line runs as its first letter does, so a Hebrew message cannot share one with its label.
    notes = [] if not text else [label, text] if labels.runs_right_to_left(key.grid) else [f"{label} {text}"]
    if key.game != "boggle":
        answers = drawable(key)
        words = list(dict.fromkeys(answer.word for answer in answers))
        notes += [f"Spangram: {answer.word}" for answer in answers if answer.is_spangram]
        if is_at_back:  # where a word search's list would only repeat its puzzle's
            words = [] if key.game == "search" else words
        unlisted = figures.unlisted(len(words)) + figures.unlisted(len(key.missing))
        words, missing = words[: figures.MAX_LISTED], key.missing[: figures.MAX_LISTED]
        notes = [unlisted.strip(), *notes, *key.cautions]
        return entry._replace(answers=answers, words=words, missing=missing, notes=notes)
    best = list(islice(key.answers(), MAX_ANSWERS if is_at_back else figures.BEST_WORDS))
    entry = entry._replace(instructions=figures.board_summary(key, len(best)), notes=key.cautions)
    if is_at_back:
        words = [labels.word_label(answer.word, answer.wildcards) for answer in best]
        return entry._replace(has_grid=not words, words=words)
    has_grid = not best or max(key.grid.shape) > figures.LONGEST_COPIED_SIDE
    return entry._replace(answers=best, has_grid=has_grid, cards=best)
