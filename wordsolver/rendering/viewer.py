"""A key as the HTML of the viewer, which the saved page and the app both show.

It has classes and no `style` attributes, which the app's security policy forbids.
"""

import functools
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import islice
from string import Template

from wordsolver.lines.directions import STEPS
from wordsolver.lines.hints import Hint
from wordsolver.model.folding import HOLES
from wordsolver.model.grid import cells_of
from wordsolver.model.lexicon import Lexicon, has_definitions
from wordsolver.rendering import labels
from wordsolver.rendering.board import BADGE_COLOURS, shaped_ground
from wordsolver.rendering.capacity import MAX_ANSWERS, check_grid, drawable
from wordsolver.rendering.cautions import UNSURE
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.key import Answer, Key
from wordsolver.rendering.strokes import COLOURS, PITCH, SPANGRAM, THEME_WORD, Lattice, colours_for, stroke
from wordsolver.rendering.svg import markup
from wordsolver.rendering.viewer_data import script_data

_SHORT_WORD = 11  # the most letters that fit the narrow columns of a board's list
_MAX_MISSING = 1_000
_NEAR_MISS_COLOUR = COLOURS[1]


def viewer_html(key: Key, is_hiding: bool = False) -> str:
    """Whatever would give an answer away has the class `secret`, which is not shown while it is hidden."""
    (rows, cols), lattice = key.grid.shape, Lattice.of(key.grid)
    if key.game == "boggle":
        # Its words are too many to draw ahead, so the script draws the one that is chosen.
        check_grid(key.grid)
        answers = list(islice(key.answers(), MAX_ANSWERS))
        marks = [(answer, COLOURS[0]) for answer in answers]
    else:
        answers = drawable(key)
        marks = list(zip(answers, colours_for(key.game, answers), strict=True))
    defined = key.lexicon if key.lexicon is not None and has_definitions(key.lexicon) else None
    items = [_item(key, lattice, defined, *each) for each in marks]
    items += [f'<li class="unsolved">{_word(word)}</li>' for word in key.to_find]
    hints = key.hints[:_MAX_MISSING]
    near_misses = [(_near_miss(hint, rows, cols), _NEAR_MISS_COLOUR) for hint in hints]
    reasons = [
        _button(lattice, *mark, escape(printable(labels.reason_label(hint, lattice.is_mirrored))))
        for hint, mark in zip(hints, near_misses, strict=True)
    ]
    table = cells_of(key.grid).table()
    centres = [lattice.centre((r, c)) for r in range(rows) for c in range(cols) if table[r][c] not in HOLES]
    ground = markup(shaped_ground(centres)) if len(centres) < rows * cols else ""
    classes = {
        key.game: True,
        "hiding": is_hiding,
        "secret-words": key.has_secret_words,
        "partial": key.game == "boggle" and len(answers) != key.total,
        "unsolved": key.to_find,
        "defined": defined is not None,
        "long-words": any(answer.swaps or len(answer.word) > _SHORT_WORD for answer in answers),
        "shaped": ground,
    }
    return filled(
        "viewer.html",
        classes=" ".join(name for name, applies in classes.items() if applies),
        ground=ground,
        data=escape(script_data(key, answers)),
        title=escape(labels.title_label(key.title or labels.GAME_NAMES[key.game])),
        summary=key.summary,
        direction="rtl" if lattice.is_mirrored else "ltr",
        col_numbers=_numbers(cols),
        row_numbers=_numbers(rows),
        view=f"0 0 {cols * PITCH} {rows * PITCH}",
        strokes="" if key.game == "boggle" else _strokes(key, lattice, marks),
        near_misses=_strokes(key, lattice, near_misses),
        cells="\n".join("<tr>" + "".join(map(_cell, row)) for row in cells_of(key.grid).each_row()),
        count=labels.counted(len(answers), "word"),
        cautions="".join(map(_caution, key.cautions)),
        lengths=_lengths(key.lengths()),
        note=f"<b>Not found:</b> {_listed(key.missing)}" if key.missing else _left_out(key, len(answers)),
        reasons="".join(reasons) + _unexplained(key),
        items="\n".join(items),
    )


def viewer_style() -> str:
    rules = [f'[data-colour="{each}"] {{ --colour: {each}; }}' for each in (*COLOURS, THEME_WORD, SPANGRAM)]
    rules += [f"#grid .{name} {{ background: {colour}; }}" for name, colour in BADGE_COLOURS.items()]
    rules += [f"#grid .tenths-{tenths} {{ font-size: .{tenths}em; }}" for tenths in range(1, 10)]
    return web_file("viewer.css") + "\n".join(rules) + "\n"


@functools.cache
def web_file(name: str) -> str:
    return files("wordsolver.rendering").joinpath("web").joinpath(name).read_text(encoding="utf-8")


def filled(name: str, **parts: str) -> str:
    return Template(web_file(name)).substitute(parts)


def _strokes(key: Key, lattice: Lattice, marks: Iterable[tuple[Answer, str]]) -> str:
    return "\n".join(f"<g>{markup(stroke(key.game, lattice, *each))}</g>" for each in marks)


def _item(key: Key, lattice: Lattice, defined: Lexicon | None, answer: Answer, colour: str) -> str:
    if key.game == "boggle":
        detail = labels.points_label(answer)
        if answer.wildcards:
            detail += f' <span class="secret wild">{escape(labels.wildcard_label(answer.wildcards))}</span>'
        for cell, letter in answer.swaps.items():
            detail += f' <span class="secret swap">{escape(labels.swap_label(key.grid, cell, letter))}</span>'
        detail = f"<small>{detail}</small>"
    else:
        place = "spangram" if answer.is_spangram else labels.place(answer.path[0])
        heading = f", {labels.heading(answer.step, lattice.is_mirrored)}" if key.game == "search" else ""
        detail = f'<small class="secret">{place}{heading}</small>'
    secret = ' class="secret"' * key.has_secret_words
    content = f"{_word(answer.word, secret)} {detail}"
    if defined is not None and (definition := defined.definition(answer.word)):
        content += f'<dfn{secret} dir="auto">{escape(printable(definition))}</dfn>'
    mask = f' data-mask="{labels.counted(len(key.letters(answer.word)), "letter")}"' if secret else ""
    return _button(lattice, answer, colour, content, mask)


def _button(lattice: Lattice, answer: Answer, colour: str, content: str, attributes: str = "") -> str:
    """An item of a list that lights these cells."""
    cells = " ".join([str(row * lattice.cols + col) for row, col in answer.path])
    return f'<li><button data-colour="{colour}" data-cells="{cells}"{attributes}>{content}</button></li>'


def _near_miss(hint: Hint, rows: int, cols: int) -> Answer:
    """The line that a hint is about. It may wrap over an edge."""
    path, (down, right) = [hint.start], STEPS[hint.direction]
    while path[-1] != hint.end:
        path.append(((path[-1][0] + down) % rows, (path[-1][1] + right) % cols))
    return Answer(hint.word, tuple(path), (down, right))


def _unexplained(key: Key) -> str:
    explained = {hint.word for hint in key.hints}
    if not (others := [word for word in key.missing if word not in explained]):
        return ""
    which = _listed(others) if explained else "it" if len(others) == 1 else "them"
    return f"<li>No reason was found for {which}.</li>"


def _caution(sentence: str) -> str:
    """The details of an unsure reading name cells, and often the words that run through them."""
    if sentence.startswith(UNSURE):
        details = escape(printable(sentence.removeprefix(UNSURE)))
        return f'<p class="caution">{UNSURE[:-1]}<span class="secret">:{details}</span></p>'
    return f'<p class="caution">{escape(printable(sentence))}</p>'


def _lengths(counts: Mapping[int, int]) -> str:
    pairs = "".join(f"<dt>{letters}<dd>{words:,}" for letters, words in counts.items())
    return pairs and f'<dl id="lengths"><dt>Letters<dd>Words{pairs}</dl>'


def _word(word: str, attributes: str = "") -> str:
    return f"<bdi{attributes}>{escape(printable(word))}</bdi>"


def _listed(words: Sequence[str]) -> str:
    # A comma with a direction of its own keeps a list of Hebrew words in its order.
    listed = '<span dir="ltr">,</span> '.join(map(_word, words[:_MAX_MISSING]))
    return listed + (f" and {len(words) - _MAX_MISSING:,} more" if len(words) > _MAX_MISSING else "")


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
