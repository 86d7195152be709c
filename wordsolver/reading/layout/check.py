"""A last look at a reading, for what a person would notice. It does not know how the reading was made.

Each sign gives doubts, and the first doubt becomes the puzzle's `unsure` note.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from math import prod

from wordsolver.errors import Remedy, quoted
from wordsolver.feedback import Note
from wordsolver.model.punctuation import without_punctuation
from wordsolver.reading.layout import splitters, weights
from wordsolver.reading.layout.boxes import around, distance, gaps_in, height_of, middle_value
from wordsolver.reading.layout.draft import Draft
from wordsolver.reading.layout.grids import MAY_BE_NO_PUZZLE
from wordsolver.reading.layout.lists import Line, Listing
from wordsolver.reading.layout.look import key_of
from wordsolver.reading.layout.paragraphs import SAMPLE_LINES
from wordsolver.reading.layout.sheet import Sheet
from wordsolver.reading.layout.vocabulary import (
    case_of,
    is_control,
    is_one_word,
    is_pronounceable,
    is_wordy,
    topic_of,
)

_PUZZLE_WORDS = range(4, 200)  # a list of so many words should have a quarter of them found
_QUICK_CELLS = 250_000  # a larger grid spells most words by chance, so it is not asked

_BY_LINES = Remedy("layout", "lines", "to keep each line whole")
_BY_WORDS = Remedy("layout", "words", "to part words at every space")


def check(draft: Draft, book: Sequence[Draft]) -> None:
    """Add a note if the puzzle may be misread."""
    is_quick = prod(draft.grid.shape) <= _QUICK_CELLS
    signs = [_doubts_so_far(draft), _rows_left_out(draft), _stray_holes(draft), _word_as_row(draft)]
    signs += [_no_list(draft, book), _little_found(draft), _stray_data(draft)] if is_quick else []
    for listing in draft.listings[not draft.options.with_words :]:  # the first is of the puzzle's own text
        if is_quick:
            signs += [
                sign(draft, listing)
                for sign in (_spelled_text, _odd_entries, _other_lists, _edges_in_picture)
            ]
        signs += [_gaps_in_list(listing), _close_runners_up(draft, listing)]
    if doubt := next(chain.from_iterable(signs), None):
        draft.notes.append(doubt)


def _unsure(sheet: Sheet, index: int, text: str, *remedies: Remedy) -> Note:
    return Note("unsure", sheet.number_of(index), f"{sheet.place_of(index)}: {text}", remedies=remedies)


# The grid


def _doubts_so_far(draft: Draft) -> Iterator[Note]:
    """What the source doubts, and the close runners-up to the grid."""
    found = draft.found
    for sheet in dict.fromkeys([found.sheet, *(paragraph.sheet for paragraph in draft.paragraphs)]):
        yield from (_unsure(sheet, -1, doubt) for doubt in sheet.page.doubts)
    yield from (_unsure(found.sheet, index, text) for index, text, is_sure in found.remarks if not is_sure)
    for stray in found.strays:
        cause = f", but {stray.fault}" if stray.fault else ""
        yield _unsure(stray.sheet, stray.first, f"skipped lines that may be another grid{cause}")


def _rows_left_out(draft: Draft) -> Iterator[Note]:
    """A line that touches the grid, has about as many letters as a row, and is not words."""
    found, cols = draft.found, draft.grid.shape[1]
    for index in () if found.kind in ("given", "line") or cols < 4 else (found.first - 1, found.last + 1):
        line = found.sheet.lines[index][:10_000] if 0 <= index < len(found.sheet.lines) else ""
        letters = "".join(filter(str.isalpha, line))
        if case_of(letters) != case_of(found.rows[0].text) or len(letters) >= cols * 3 / 2:
            continue
        is_skipped_word = line.isalpha() and draft.options.with_words and line not in draft.words
        if is_skipped_word and index > found.last and found.kind == "solid" and not topic_of(line):
            yield _unsure(
                found.sheet, index, f"{quoted(line)} was skipped, but may be a row that is cut short"
            )
        if 2 * len(letters) <= cols:
            continue
        words = [word for word in splitters.words_in(line) if len(word) > 2]
        known = sum(is_pronounceable(word) or word in draft.evidence for word in words[:50])
        if not (2 * known >= len(words) > 0 or topic_of(line)):
            yield _unsure(found.sheet, index, f"{quoted(line.strip())} was not read as a row, but may be one")


def _stray_holes(draft: Draft) -> Iterator[Note]:
    """In print, a hole is only a missing letter. A shape has many holes, or is the same on both sides."""
    if draft.found.sheet.page.unit != "point":
        return
    filled = [[bool(cell) for cell in row] for row in draft.grid]
    holes = [(r, c) for r, row in enumerate(filled, 1) for c, is_filled in enumerate(row, 1) if not is_filled]
    is_symmetric = filled in (filled[::-1], [row[::-1] for row in filled])
    if holes and 5 * len(holes) < prod(draft.grid.shape) and (len(holes) < 4 or not is_symmetric):
        text = "row {}, column {} is empty, and a letter may be missing there"
        yield _unsure(draft.found.sheet, -1, text.format(*holes[0]))


def _word_as_row(draft: Draft) -> Iterator[Note]:
    """A first or last row that reads as a word, where the others do not and would make a square."""
    found, (rows, cols) = draft.found, draft.grid.shape
    if found.kind == "solid" and len(found.rows) == rows == cols + 1 > 5:
        words = [row for row in found.rows if is_wordy(row.text)]
        for row in words if 3 * len(words) <= rows else ():
            if row.line in (found.first, found.last):
                yield _unsure(
                    found.sheet, row.line, f"{quoted(row.text)} was read as a row, but may be a word"
                )


def _no_list(draft: Draft, book: Sequence[Draft]) -> Iterator[Note]:
    """With no word to bear it out, a grid may be an example, a table of numbers or a list of words."""
    found, (rows, cols) = draft.found, draft.grid.shape
    if draft.words or not draft.options.with_words:
        return
    if not draft.is_plain and any(each.words for each in book):
        yield _unsure(found.sheet, found.first, "found no list for this grid, though others have one")
    texts = [row.text for row in found.rows[:20]]
    if "".join(texts).isdecimal() or (rows > 4 * cols and 4 * sum(map(is_wordy, texts)) > 3 * len(texts)):
        yield _unsure(found.sheet, found.first, MAY_BE_NO_PUZZLE)


# The list


def _spelled_text(draft: Draft, listing: Listing) -> Iterator[Note]:
    """A word outside the list that the grid spells, and that is too long to be there by chance."""
    listed = "\n".join(map(key_of, draft.words[:SAMPLE_LINES]))
    unlisted = [
        (line, word)
        for line in [*listing.lines[:SAMPLE_LINES], *listing.headings]
        if list(line.entries) != [line.text]
        for word in dict.fromkeys(splitters.words_in(line.text[:1000]))
        if word.lower() not in listed and word.lower()[::-1] not in listed and not topic_of(word)
    ]
    draft.evidence.ask(word for _, word in unlisted)
    for line, word in unlisted:
        if draft.evidence.surprise(word, 10 + 3 * len(unlisted)) > 0.5:
            yield _unsure(*line.place, f"{quoted(word)} is in the grid, but was not read as a word to find")
    for line in listing.lines[:20] if not draft.words else ():  # words too short to tell by, one by one
        if len(words := splitters.words_in(line.text[:200])) > 3 and all(
            word in draft.evidence for word in words
        ):
            yield _runner_up(line, [])
    if listing.lines and not listing.words and listing is not draft.listings[0]:
        yield _unsure(*listing.lines[0].place, "found no words to find in this file")


def _odd_entries(draft: Draft, listing: Listing) -> Iterator[Note]:
    """An entry that the source doubts, a row of the grid, or an absent one unlike those that are found."""
    entries = [(line, entry) for line in listing.lines[:SAMPLE_LINES] for entry in line.entries[:200]]
    evidence = draft.evidence
    evidence.ask(word for _, entry in entries for word in (entry, *splitters.words_in(entry)))
    capitals = {case_of(entry) == "upper" for _, entry in entries if entry in evidence}
    for line, entry in entries:
        if doubt := line.token.doubt:
            yield _unsure(*line.place, f"{quoted(entry)} may be misread: {doubt}")
        if evidence.surprise(entry) or (entry in evidence and entry.replace(" ", "").isalnum()):
            is_as_wide = len(entry) == draft.grid.shape[1] > 7 and not is_pronounceable(entry)
            if is_as_wide and entry in map("".join, draft.grid):
                yield _unsure(*line.place, f"{quoted(entry)} was read as a word, but is a row of the grid")
            continue
        words = entry.split()
        parts = [word for word in words if evidence.surprise(word, 30) > 0.5 and word not in draft.words]
        if parts and draft.options.layout != "lines":
            text = f"{quoted(entry)} was read as one entry, and only a part of it is in the grid"
            yield _unsure(*line.place, text, _BY_WORDS)
        is_text = all(map(is_one_word, words)) and (
            is_pronounceable(entry) or (capitals and len(entry) != draft.grid.shape[1])
        )
        is_like = (
            len(words) < 3
            and len(entry) > 1
            and (capitals != {case_of(entry) != "upper"} or (entry.isupper() and len(entry) < 6))
        )
        if not is_like or not (is_text or entry.isdecimal() or not entry.isascii()):
            yield _unsure(*line.place, f"{quoted(entry)} was read as a word to find, but may be other text")


def _gaps_in_list(listing: Listing) -> Iterator[Note]:
    """A skipped line between listed ones that is set like them, or a skipped item next to a listed one."""
    listed = {line.place: line for line in listing.lines if line.entries}
    for line in listing.lines[:SAMPLE_LINES]:
        if line.entries or line.sheet.is_picture or sum(map(str.isalpha, line.text[:100])) < 2:
            continue
        above, *below = (listed.get((line.sheet, line.number + step)) for step in (-1, 1, 2, 3))
        is_like = above and case_of(line.text) == case_of(above.text) and len(line.text) < 2 * len(above.text)
        is_next_item = line.token.role == "item" and any(
            each and each.token.role == "item" for each in (above, below[0])
        )
        if (is_like and any(below)) or is_next_item:
            yield _runner_up(line, [])


def _other_lists(draft: Draft, listing: Listing) -> Iterator[Note]:
    """Four words or more, set like the list and apart from it, of which the grid spells none. Whether they
    were taken or skipped, they may be the list of a grid that was lost."""
    lines = [
        line for line in listing.lines[:SAMPLE_LINES] if not line.token.role and not line.sheet.is_picture
    ]
    cases = {case_of(entry) for line in lines for entry in line.entries[:5] if entry in draft.evidence}
    for _, pairs in groupby(enumerate(lines), key=lambda pair: (pair[1].sheet, pair[1].number - pair[0])):
        run = [line for _, line in pairs]
        words = [word for line in run for word in splitters.listed(line.text[:1000])]
        is_like = len(words) > 3 and all(is_one_word(word) and case_of(word) in cases for word in words)
        if (
            is_like
            and not draft.evidence.total(words)
            and 2 * sum(word in draft.evidence for word in words) < len(words)
        ):
            text = (
                f"the grid has none of the words from {quoted(words[0])} on, so another grid may be missing"
            )
            yield _unsure(*run[0].place, text)


def _stray_data(draft: Draft) -> Iterator[Note]:
    """Of several lists that a program or JSON names, one that the grid has no word of."""
    lists = [each for each in draft.paragraphs if each.exact]
    for each in lists if len(lists) > 1 else ():
        words = each.lines[:SAMPLE_LINES]
        if not any(word in draft.evidence or without_punctuation(word) in draft.evidence for word in words):
            yield _runner_up(Line(each.sheet, -1, "", each.lines), [])


def _edges_in_picture(draft: Draft, listing: Listing) -> Iterator[Note]:
    """Print of the list's size that stands in it or next to it, and is either skipped or not in the grid."""
    lines = [line for line in listing.lines[:SAMPLE_LINES] if line.sheet.is_picture]
    if not (listed := {line.place: line for line in lines if line.entries}):
        return
    area = around(line.token.box for line in listed.values())
    height = middle_value((height_of(line.token.box) for line in listed.values()), 0)
    for line in lines:
        box, text = line.token.box, line.text
        # A strike, a ring or a blot changes the height of a word, but leaves it about as long.
        is_long = box.right - box.left > 2.5 * height and distance(area, box) < 2 * height
        slack = 2.2 if is_long and line.token.confidence < weights.LEGIBLE else 1.33
        is_like = 1 / slack < height_of(box) / height < slack and len(text) > 2 and text.count(" ") < 2
        if line.entries or not is_like or is_control(text) or topic_of(text):
            continue
        if line.token.confidence < weights.LEGIBLE and distance(area, box) < 2 * height:
            yield _unsure(*line.place, f"left out a word that is not legible. It looks like {quoted(text)}")
        elif distance(area, box) == 0:
            yield _runner_up(line, [])
    # An absent word at the end of a column is other text as often as not, unless the puzzle lacks others too.
    absent = [line for line in listed.values() if not any(entry in draft.evidence for entry in line.entries)]
    if not any(
        (each.sheet, each.number - 1) in listed and (each.sheet, each.number + 1) in listed for each in absent
    ):
        yield from (_runner_up(line, []) for line in absent)
    by_box = {line.token.box: line for line in listed.values()}
    legible = [line.token.box for line in lines if line.token.confidence >= weights.LEGIBLE]
    for token, room in gaps_in([line.token for line in by_box.values()]):
        if all(distance(room, box) for box in [*legible, *by_box]):
            text = f"the list has a gap under {quoted(token.text)}, where a word may be lost"
            yield _unsure(*by_box[token.box].place, text)


def _close_runners_up(draft: Draft, listing: Listing) -> Iterator[Note]:
    """A line that may be read in another way, which changes the words."""
    for line in listing.lines:
        if line.rival is not None:
            yield _runner_up(line, line.rival)
        elif "," in line.text and draft.options.layout != "words":
            # Between commas, a space seldom parts two entries.
            fields = splitters.listed(line.text[:1000])
            if len(line.text) < 1000 and len(line.entries) > len(fields) > 2:
                yield _runner_up(line, fields)


def _runner_up(line: Line, rival: Sequence[str]) -> Note:
    if not line.entries:
        return _unsure(*line.place, f"{quoted(line.text.strip())} was skipped, but may belong to the list")
    taken = ", ".join(map(quoted, [entry for entry in line.entries if entry not in rival][:2]))
    others = ", ".join(map(quoted, [entry for entry in rival if entry not in line.entries][:2]))
    if not others:
        return _unsure(*line.place, f"{taken} was read as a part of the list, but may be other text")
    if not taken:
        return _unsure(*line.place, f"{others} was skipped, but may belong to the list")
    remedies = [_BY_LINES] if len(rival) == 1 else [_BY_WORDS] if list(rival) == line.text.split() else []
    return _unsure(*line.place, f"read {taken}, which may be {others}", *remedies)


def _little_found(draft: Draft) -> Iterator[Note]:
    """If nothing was guessed, the reading is sure, though the grid and the list may not belong together."""
    words = list(dict.fromkeys(draft.words[: _PUZZLE_WORDS.stop]))
    if len(words) not in _PUZZLE_WORDS or draft.options.board:
        return
    forms = [(word, without_punctuation(word)) for word in words]
    draft.evidence.ask(chain.from_iterable(forms))
    found = sum(word in draft.evidence or plain in draft.evidence for word, plain in forms)
    if 4 * found < len(words):
        count = f"only {found}" if found else "none"
        text = f"this grid has {count} of the {len(words)} words, so the file may have been misread"
        doubt = _unsure(draft.found.sheet, draft.found.first, text)
        yield Note("guess", doubt.line, doubt.message) if draft.is_plain else doubt
