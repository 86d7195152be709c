"""What the viewer's script is told, so that it needs no folding or topology of its own."""

import functools
import json
import unicodedata
from collections.abc import Sequence
from itertools import chain

from wordsolver.engine.palettes import faces_of
from wordsolver.model.folding import Folding
from wordsolver.model.grid import cells_of
from wordsolver.model.rules import Rules
from wordsolver.model.tiles import tile_of
from wordsolver.model.topology import Topology
from wordsolver.rendering.key import Answer, Key
from wordsolver.rendering.labels import swapped_in

# Outside these ranges, only a few historic scripts have a character that folds to another.
_FOLDED_RANGES = range(0x20, 0x3100), range(0xA640, 0xAC00), range(0xFB00, 0xFFF0)


def script_data(key: Key, answers: Sequence[Answer]) -> str:
    """As JSON. Cells are numbered row by row."""
    rows, cols = key.grid.shape
    letters = [key.letters(answer.word) for answer in answers]
    data = {
        "rows": rows,
        "cols": cols,
        "letters": letters,
        "folds": _folds(key, set().union(*letters), "".join(answer.word for answer in answers)),
        "swaps": {
            at: {
                cell[0] * cols + cell[1]: swapped_in(key.grid, cell, letter)
                for cell, letter in answer.swaps.items()
            }
            for at, answer in enumerate(answers)
            if answer.swaps
        },
        "board": key.rules and _board(key, key.rules),
    }
    return json.dumps(data, separators=(",", ":"))


def _folds(key: Key, alphabet: set[str], written: str) -> dict[str, str]:
    """What each typed character stands for, where that is not itself and could be part of a word."""
    own = {character: key.letters(character) for character in set(written)}
    folds = chain(_changed_by(key.folding).items(), own.items())
    return {
        typed: folded for typed, folded in sorted(folds) if typed != folded and alphabet.issuperset(folded)
    }


@functools.cache
def _changed_by(folding: Folding) -> dict[str, str]:
    typed = [c for c in map(chr, chain(*_FOLDED_RANGES)) if unicodedata.category(c) not in ("Cn", "Cc")]
    folded = folding.lines("\n".join(typed)).replace(" ", "").split("\n")
    return {before: after for before, after in zip(typed, folded, strict=True) if before != after}


def _board(key: Key, rules: Rules) -> dict[str, object]:
    """For tracing other paths. Cells that are alike share a tile, and cells that lie alike share steps."""
    rows, cols = key.grid.shape
    topology = Topology(rows, cols, rules.diagonals, rules.wrap)
    steps: dict[tuple[int, ...], int] = {}
    kinds: dict[str, int] = {}
    cells = []
    for at, cell in enumerate(chain.from_iterable(cells_of(key.grid).each_row())):
        near = tuple(row * cols + col - at for row, col in topology.neighbours(divmod(at, cols)))
        cells.append((kinds.setdefault(cell, len(kinds)), steps.setdefault(near, len(steps))))
    tiles = [
        {
            "faces": [face for face in faces_of(cell, key.folding, rules.q) if face != ""],
            "starts": tile_of(cell).starts,
            "ends": tile_of(cell).ends,
        }
        for cell in kinds
    ]
    return {"cells": cells, "tiles": tiles, "steps": list(steps), "pathsScore": bool(rules.values)}
