"""A key as the HTML of the viewer, which the saved page and the app both show.

It has classes and no `style` attributes, which the app's security policy forbids.
"""

import functools
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from itertools import islice
from string import Template

from wordsolver.model.folding import HOLES
from wordsolver.model.grid import cells_of
from wordsolver.model.lexicon import Lexicon, has_definitions
from wordsolver.rendering import labels
from wordsolver.rendering.board import BADGE_COLOURS, shaped_ground
from wordsolver.rendering.capacity import MAX_ANSWERS, check_grid, drawable
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.key import Answer, Key
from wordsolver.rendering.strokes import COLOURS, PITCH, SPANGRAM, THEME_WORD, Lattice, colours_for, stroke
from wordsolver.rendering.svg import markup
from wordsolver.rendering.viewer_data import script_data

_MAX_MISSING = 1_000
_PALETTE = (*COLOURS, THEME_WORD, SPANGRAM)


def viewer_html(key: Key) -> str:
    """Hiding the answers hides where a word search's words are, and what the words of other games are."""
    (rows, cols), lattice = key.grid.shape, Lattice.of(key.grid)
    if key.game == "boggle":
        # Its words are too many to draw ahead, so the script draws the one that is chosen.
        check_grid(key.grid)
        answers, strokes = list(islice(key.answers(), MAX_ANSWERS)), []
        colours = [COLOURS[0]] * len(answers)
    else:
        answers = drawable(key)
        colours = colours_for(key.game, answers)
        strokes = [markup(stroke(key.game, lattice, *each)) for each in zip(answers, colours, strict=True)]
    defined = key.lexicon if key.lexicon is not None and has_definitions(key.lexicon) else None
    items = [_item(key, lattice, defined, *each) for each in zip(answers, colours, strict=True)]
    items += [f'<li class="unsolved">{_word(word)}</li>' for word in key.to_find]
    reasons = [labels.hint_label(hint, key.grid) for hint in key.hints[:_MAX_MISSING]]
    table = cells_of(key.grid).table()
    centres = [lattice.centre((r, c)) for r in range(rows) for c in range(cols) if table[r][c] not in HOLES]
    ground = markup(shaped_ground(centres)) if len(centres) < rows * cols else ""
    return filled(
        "viewer.html",
        classes=key.game
        + " unsolved" * bool(key.to_find)
        + " defined" * (defined is not None)
        + " shaped" * bool(ground),
        ground=ground,
        data=escape(script_data(key, answers)),
        title=escape(labels.title_label(key.title or labels.GAME_NAMES[key.game])),
        summary=key.summary,
        direction="rtl" if lattice.is_mirrored else "ltr",
        col_numbers=_numbers(cols),
        row_numbers=_numbers(rows),
        view=f"0 0 {cols * PITCH} {rows * PITCH}",
        strokes="\n".join(f"<g>{each}</g>" for each in strokes),
        cells="\n".join("<tr>" + "".join(map(_cell, row)) for row in cells_of(key.grid).each_row()),
        note=_missing(key.missing) or _left_out(key, len(answers)),
        cautions="".join(f'<p class="caution">{escape(printable(each))}</p>' for each in key.cautions),
        reasons="".join(f"<li>{escape(printable(reason))}</li>" for reason in reasons),
        items="\n".join(items),
    )


def viewer_style() -> str:
    rules = [f".colour-{number} {{ --colour: {colour}; }}" for number, colour in enumerate(_PALETTE)]
    rules += [f"#grid .{name} {{ background: {colour}; }}" for name, colour in BADGE_COLOURS.items()]
    rules += [f"#grid .tenths-{tenths} {{ font-size: .{tenths}em; }}" for tenths in range(1, 10)]
    return web_file("viewer.css") + "\n".join(rules) + "\n"


@functools.cache
def web_file(name: str) -> str:
    return files("wordsolver.rendering").joinpath("web").joinpath(name).read_text(encoding="utf-8")


def filled(name: str, **parts: str) -> str:
    return Template(web_file(name)).substitute(parts)


def _item(key: Key, lattice: Lattice, defined: Lexicon | None, answer: Answer, colour: str) -> str:
    letters = key.letters(answer.word)
    if key.game == "boggle":
        detail = labels.points_label(answer)
        if answer.wildcards:
            detail += f' <span class="secret wild">{escape(labels.wildcard_label(answer.wildcards))}</span>'
        for cell, letter in answer.swaps.items():
            detail += (
                f' <span class="secret swap">swap {escape(labels.swap_label(key.grid, cell, letter))}</span>'
            )
        content = f"{_word(answer.word, 'secret')} <small>{detail}</small>"
    elif key.game == "strands":
        detail = "spangram" if answer.is_spangram else labels.place(answer.path[0])
        content = f'{_word(answer.word, "secret")} <small class="secret">{detail}</small>'
    else:
        detail = f"{labels.place(answer.path[0])}, {labels.heading(answer.step, lattice.is_mirrored)}"
        content = f'{_word(answer.word)} <small class="secret">{detail}</small>'
    if defined is not None and (definition := defined.definition(answer.word)):
        content += f'<dfn class="secret" dir="auto">{escape(printable(definition))}</dfn>'
    cells = " ".join([str(row * lattice.cols + col) for row, col in answer.path])
    mask = "hidden" if key.game == "search" else labels.counted(len(letters), "letter")
    return (
        f'<li><button class="colour-{_PALETTE.index(colour)}" data-cells="{cells}" data-mask="{mask}">'
        f"{content}</button></li>"
    )


def _word(word: str, classes: str = "") -> str:
    attribute = f' class="{classes}"' if classes else ""
    return f"<bdi{attribute}>{escape(printable(word))}</bdi>"


def _missing(words: Sequence[str]) -> str:
    # A comma with a direction of its own keeps a list of Hebrew words in its order.
    listed = '<span dir="ltr">,</span> '.join(map(_word, words[:_MAX_MISSING]))
    more = f" and {len(words) - _MAX_MISSING:,} more" if len(words) > _MAX_MISSING else ""
    return listed and f"<b>Not found:</b> {listed}{more}"


def _left_out(key: Key, shown: int) -> str:
    if shown < key.listed:
        return f"These are the best {shown:,}. Save as .txt, .csv or .json for all."
    return f"These are the best {shown:,} of {key.total:,}." if key.total and shown < key.total else ""


def _numbers(count: int) -> str:
    return "".join(f"<i>{number}</i>" for number in range(1, count + 1))


@functools.lru_cache(maxsize=1024)
def _cell(cell: str) -> str:
    label = labels.cell_label(cell)
    if not label:
        return '<td class="hole" aria-label="hole">'
    tenths = max(int(labels.font_scale(label) * 10), 1)
    badges = [
        f'<sup class="{badge}">{badge}</sup>' if badge in BADGE_COLOURS else f"<sup>{badge}</sup>"
        for badge in labels.badges(cell)
    ]
    return ("<td>" if tenths == 10 else f'<td class="tenths-{tenths}">') + escape(label) + "".join(badges)
