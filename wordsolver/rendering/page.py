"""A solution as one interactive HTML file.

The grid, the strokes and the list are written here, so the page reads without its script too.
"""

import base64
import hashlib
import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from itertools import islice
from string import Template

from wordsolver.boggle.guess import Path
from wordsolver.boggle.solution import Entry, Solution
from wordsolver.engine.palettes import is_either, spelling
from wordsolver.lines.matches import Match
from wordsolver.model.grid import Grid, cells_of
from wordsolver.rendering import labels
from wordsolver.rendering.capacity import MOST_WORDS, check_grid, drawable
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.strokes import COLOURS, PITCH, capsule, colours_for

_MOST_MISSING = 1_000

# Nothing is laid out until the main script has run, so no answer flashes by before it is hidden.
_PRELUDE = 'document.documentElement.className = "loading";'


def answers_page(grid: Grid, answers: Sequence[Match], missing: Sequence[str]) -> str:
    """The page of a word search. Hiding the answers hides where the words are."""
    matches = drawable(grid, answers)
    colours = colours_for([match.cells for match in matches])
    items = [
        _item(
            grid,
            match.cells,
            f'style="--colour:{colour}"',
            f"<bdi>{_text(match.word)}</bdi> "
            f'<small class="secret">{labels.place(match.start)}, {labels.heading(match.direction)}</small>',
        )
        for match, colour in zip(matches, colours, strict=True)
    ]
    note = ", ".join(f"<bdi>{_text(word)}</bdi>" for word in islice(missing, _MOST_MISSING))
    if len(missing) > _MOST_MISSING:
        note += f" and {len(missing) - _MOST_MISSING:,} more"
    return _page(
        grid,
        game="search",
        title="Word search",
        summary=labels.found([match.word for match in matches]),
        strokes="\n".join(map(capsule, matches, colours)),
        items="\n".join(items),
        note=note and f"<b>Not found:</b> {note}",
        rules="",
    )


def solution_page(solution: Solution) -> str:
    """The page of a Boggle board. Hiding the answers hides the words themselves."""
    check_grid(solution.board)
    is_cut = len(solution) > MOST_WORDS
    return _page(
        solution.board,
        game="boggle",
        title="Boggle",
        summary=labels.totals(solution),
        strokes="",
        items="\n".join(_entry_item(solution, entry) for entry in islice(solution, MOST_WORDS)),
        note=f"These are the best {MOST_WORDS:,}. Save as .txt, .csv or .json for all." if is_cut else "",
        rules=escape(_rules(solution)),
    )


def _entry_item(solution: Solution, entry: Entry) -> str:
    letters, wildcards = solution._folding.letters(entry.word), solution.wildcards(entry)
    note = (
        f' <span class="secret wild">{escape(labels.wildcard_label(wildcards))}</span>' if wildcards else ""
    )
    return _item(
        solution.board,
        entry.path,
        f'data-letters="{escape(_json(letters)[1:-1])}" data-mask="{labels.counted(len(letters), "letter")}"',
        f'<bdi class="secret">{_text(entry.word)}</bdi> '
        f"<small>{labels.counted(entry.points, 'point')}{note}</small>",
    )


def _item(grid: Grid, path: Path, attributes: str, content: str) -> str:
    cols = grid.shape[1]
    numbers = " ".join([str(row * cols + col) for row, col in path])
    return f'<li><button data-cells="{numbers}" {attributes}>{content}</button></li>'


def _rules(solution: Solution) -> str:
    """What the script needs to look for other paths. A wildcard's readings are null."""
    rules, folding = solution._rules, solution._folding

    def readings(cell: str) -> list[str] | None:
        spelled = spelling(cell, folding, rules.q)
        if spelled is None:
            return None
        return [spelled, spelled[0]] if is_either(cell, folding, rules.q) else [spelled] if spelled else []

    cells = [readings(cell) for row in cells_of(solution.board).each_row() for cell in row]
    return _json({"readings": cells, "diagonals": rules.diagonals, "wrap": rules.wrap})


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _text(text: str) -> str:
    return escape(printable(text))


def _cell(cell: str) -> str:
    label = labels.cell_label(cell)
    if not label:
        return '<td class="hole" aria-label="hole">'
    scale = labels.font_scale(label)
    return ("<td>" if scale == 1 else f'<td style="font-size:{scale}em">') + escape(label)


def _page(grid: Grid, **parts: str) -> str:
    rows, cols = grid.shape
    script = _asset("paths.js") + _asset("page.js")
    return Template(_asset("page.html")).substitute(
        parts,
        rows=rows,
        cols=cols,
        colour=COLOURS[0],
        view=f"0 0 {cols * PITCH} {rows * PITCH}",
        cells="\n".join("<tr>" + "".join(map(_cell, row)) for row in cells_of(grid).each_row()),
        style=_asset("page.css"),
        script=script,
        prelude=_PRELUDE,
        script_hashes=f"{_hash(_PRELUDE)} {_hash(script)}",
    )


def _hash(script: str) -> str:
    """The page's security policy names its scripts by this, and lets no other run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _asset(name: str) -> str:
    return files("wordsolver.rendering").joinpath("web").joinpath(name).read_text(encoding="utf-8")
