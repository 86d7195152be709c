"""A last look at a reading, for what a person would notice. It does not know how the reading was made.

Each sign gives a doubt, and the first doubt becomes the puzzle's `unsure` note.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import prod

from wordsolver.errors import NoPuzzleError, Remedy, quoted
from wordsolver.feedback import Note, note
from wordsolver.reading.layout import splitters, vocabulary, weights
from wordsolver.reading.layout.candidates import Candidate
from wordsolver.reading.layout.draft import Draft
from wordsolver.reading.layout.lists import Line, Listing
from wordsolver.reading.layout.look import key_of
from wordsolver.reading.layout.sheet import Sheet, letters_in

# A list of so many words, in a grid that is quick to search, should have a quarter of them found.
_PUZZLE_WORDS = range(4, 200)
_QUICK_CELLS = 250_000
_SAMPLE_LINES = 1000

_BY_LINES = Remedy("layout", "lines", "to keep each line whole")
_BY_WORDS = Remedy("layout", "words", "to part words at every space")


def check(draft: Draft, book: Sequence[Draft]) -> None:
    """Add a note if the puzzle may be misread."""
    signs = [_of_grid(draft), _rows_left_out(draft), _word_as_row(draft), _no_list(draft, book)]
    if prod(draft.grid.shape) <= _QUICK_CELLS:
        signs += [sign(draft, each) for sign in (_words_left_out, _odd_entries) for each in draft.listings]
    signs += [*(_close_runners_up(draft, each) for each in draft.listings), _little_found(draft)]
    if doubt := next(chain.from_iterable(signs), None):
        draft.notes.append(doubt)


def check_pages(sheets: Sequence[Sheet], book: Sequence[Draft]) -> None:
    """Tell of a page that gave nothing, where a puzzle may have been. The whole book is then unsure."""
    has_scans = any(draft.found.sheet.is_picture for draft in book)
    blank = [
        sheet
        for at, sheet in enumerate(sheets)
        if sheet.page.is_blank and any(each.page.grids for each in sheets[max(at - 1, 0) : at + 2])
    ]
    failed = [(sheet, error) for sheet in sheets if (error := sheet.page.failure)]
    # In a book that is set as text, a picture with no grid is a cover or an illustration.
    causes = [str(error) for _, error in failed if has_scans or not isinstance(error, NoPuzzleError)]
    if len(blank) < 3 or 2 * len(blank) < len(book):  # or the backs of the pages are left blank
        causes += [f"{sheet.page.place} shows nothing, and may be damaged" for sheet in blank]
    if causes:
        more = f" So it is with {len(causes) - 1} more." * (len(causes) > 1)
        note(f"{causes[0]}. A puzzle may be missing there.{more}", "unsure")


def _unsure(line: Line, text: str, *remedies: Remedy) -> Note:
    sheet, index = line.sheet, line.number
    return Note("unsure", sheet.number_of(index), f"{sheet.place_of(index)}: {text}", remedies=remedies)


def _top(grid: Candidate) -> Line:
    return Line(grid.sheet, grid.first)


def _of_grid(draft: Draft) -> Iterator[Note]:
    """What the source doubts, and the close runners-up to the grid."""
    found = draft.found
    yield from (_unsure(Line(found.sheet, -1), doubt) for doubt in found.sheet.page.doubts)
    yield from (
        _unsure(Line(found.sheet, index), text) for index, text, is_sure in found.remarks if not is_sure
    )
    for stray in found.strays:
        cause = f", but {stray.fault}" if stray.fault else ""
        yield _unsure(_top(stray), f"skipped lines that may be another grid{cause}")


def _rows_left_out(draft: Draft) -> Iterator[Note]:
    """A line next to the grid, with about as many letters as a row, which is neither words nor listed."""
    found, cols = draft.found, draft.grid.shape[1]
    listed = {
        line.number
        for each in draft.listings
        for line in each.lines
        if any(word in draft.evidence for word in line.entries[:5])
    }
    for index in () if found.kind in ("given", "line") else (found.first - 1, found.last + 1):
        line = found.sheet.lines[index][:10_000] if 0 <= index < len(found.sheet.lines) else ""
        letters = "".join(filter(str.isalpha, line))
        is_set_alike = vocabulary.case_of(letters) == vocabulary.case_of(found.rows[0].text[:100])
        words = [word for word in line.replace(",", " ").split() if len(word) > 2]
        is_words = 2 * sum(map(vocabulary.is_pronounceable, words)) >= len(words) > 0 or vocabulary.topic_of(
            line
        )
        is_row = cols > 3 and cols / 2 < len(letters) < cols * 3 / 2 and is_set_alike and not is_words
        if is_row and index not in listed:
            yield _unsure(
                Line(found.sheet, index), f"{quoted(line.strip())} was not read as a row, but may be one"
            )


def _word_as_row(draft: Draft) -> Iterator[Note]:
    """A first or last row that reads as a word, where the others do not and would make a square."""
    found, (rows, cols) = draft.found, draft.grid.shape
    if found.kind == "solid" and rows == cols + 1 > 5 and len(found.rows) == rows:
        words = [row for row in found.rows if vocabulary.is_pronounceable(row.text)]
        for row in (row for row in words if len(words) < 3 and row.line in (found.first, found.last)):
            yield _unsure(
                Line(found.sheet, row.line), f"{quoted(row.text)} was read as a row, but may be a word"
            )


def _no_list(draft: Draft, book: Sequence[Draft]) -> Iterator[Note]:
    """With no word to bear it out, a grid may be an example, a table of numbers or a list of words."""
    found, (rows, cols) = draft.found, draft.grid.shape
    if draft.words or not draft.options.with_words:
        return
    if not draft.is_plain and any(each.words for each in book):
        yield _unsure(_top(found), "found no list for this grid, though others have one")
    texts = [row.text for row in found.rows[:20]]
    if "".join(texts).isdecimal() or (
        rows > 4 * cols and 4 * sum(map(vocabulary.is_wordy, texts)) > 3 * len(texts)
    ):
        yield _unsure(_top(found), "this was read as the grid, but the file may hold no puzzle")


def _words_left_out(draft: Draft, listing: Listing) -> Iterator[Note]:
    """Text outside the list that the grid spells, or that stands inside the list and is set like it."""
    is_own = listing is draft.listings[0]
    lines = listing.lines[:_SAMPLE_LINES] if draft.options.with_words or not is_own else []
    if lines and not is_own and not listing.words:
        yield _unsure(lines[0], "found no words to find in this file")
    unlisted = [
        (line, word)
        for line in lines
        if list(line.entries) != [line.text]
        for word in dict.fromkeys(splitters.words_in(line.text[:1000]))
    ]
    listed = "\n".join(map(key_of, draft.words[:_SAMPLE_LINES]))
    unlisted = [
        (line, word)
        for line, word in unlisted
        if word.lower() not in listed and word.lower()[::-1] not in listed
    ]
    draft.evidence.ask(word for _, word in unlisted)
    for line, word in unlisted:
        if draft.evidence.surprise(word, 10 + 3 * len(unlisted)) > 0.5 and word not in (draft.title or ""):
            yield _unsure(line, f"{quoted(word)} is in the grid, but was not read as a word to find")
    listed_lines = {(line.sheet, line.number) for line in lines if line.entries}
    for above, line in pairwise(lines):
        is_inside = (line.sheet, line.number - 1) in listed_lines and any(
            (line.sheet, line.number + step) in listed_lines for step in (1, 2, 3)
        )
        if not is_inside or line.entries or not any(map(str.isalpha, line.text)):
            continue
        if line.sheet.token_at(line.number).confidence < weights.LEGIBLE:
            text = f"a word of the list is not legible, and was left out. It looks like {quoted(line.text)}"
            yield _unsure(line, text)
        elif vocabulary.case_of(line.text) == vocabulary.case_of(above.text) and len(line.text) < 2 * len(
            above.text
        ):
            yield _runner_up(line, [])


def _odd_entries(draft: Draft, listing: Listing) -> Iterator[Note]:
    """An entry that the source doubts, or one that is absent and unlike those that are found."""
    entries = [(line, entry) for line in listing.lines[:_SAMPLE_LINES] for entry in line.entries[:200]]
    evidence = draft.evidence
    evidence.ask(word for _, entry in entries for word in (entry, *splitters.words_in(entry)))
    capitals = {vocabulary.case_of(entry) == "upper" for _, entry in entries if entry in evidence}
    for line, entry in entries:
        if doubt := line.sheet.token_at(line.number).doubt:
            yield _unsure(line, f"{quoted(entry)} may be misread: {doubt}")
        if entry in evidence:
            if (
                len(entry) == draft.grid.shape[1] > 7
                and entry.isascii()
                and not vocabulary.is_pronounceable(entry)
                and entry in map("".join, draft.grid)
            ):
                yield _unsure(line, f"{quoted(entry)} was read as a word, but is a row of the grid")
            continue
        words = splitters.words_in(entry)
        if (
            " " in entry
            and draft.options.layout != "lines"
            and any(evidence.surprise(word) > 0.5 for word in words)
        ):
            text = f"{quoted(entry)} was read as one entry, and only a part of it is in the grid"
            yield _unsure(line, text, _BY_WORDS)
        is_other_case = capitals == {vocabulary.case_of(entry) != "upper"}
        is_word = all(map(vocabulary.is_one_word, entry.split())) or entry.isdecimal() or not entry.isascii()
        is_word &= bool(capitals) or vocabulary.is_pronounceable(entry) or not entry.isalpha()
        if is_other_case or not is_word or len(words) > 2 or len(letters_in(entry)) < 2:
            yield _unsure(line, f"{quoted(entry)} was read as a word to find, but may be other text")


def _close_runners_up(draft: Draft, listing: Listing) -> Iterator[Note]:
    """A line that may be read in another way, which changes the words."""
    for line in listing.lines:
        if line.rival is not None:
            yield _runner_up(line, line.rival)
        elif (
            draft.options.layout != "words"
            and "," in line.text
            and len(line.entries) > len(fields := splitters.listed(line.text)) > 2
        ):
            yield _runner_up(line, fields)  # between commas, a space seldom parts two entries


def _runner_up(line: Line, rival: Sequence[str]) -> Note:
    if not line.entries:
        return _unsure(line, f"{quoted(line.text.strip())} was skipped, but may belong to the list")
    taken = ", ".join(map(quoted, [entry for entry in line.entries if entry not in rival][:2]))
    others = ", ".join(map(quoted, [entry for entry in rival if entry not in line.entries][:2]))
    if not others:
        return _unsure(line, f"{taken} was read as a part of the list, but may be other text")
    if not taken:
        return _unsure(line, f"{others} was skipped, but may belong to the list")
    remedy = _BY_LINES if len(rival) == 1 else _BY_WORDS if list(rival) == line.text.split() else None
    return _unsure(line, f"read {taken}, which may be {others}", *filter(None, [remedy]))


def _little_found(draft: Draft) -> Iterator[Note]:
    """If nothing was guessed, the reading is sure, and it is the files that may not belong together."""
    words = list(dict.fromkeys(draft.words[: _PUZZLE_WORDS.stop]))
    if len(words) not in _PUZZLE_WORDS or prod(draft.grid.shape) > _QUICK_CELLS or draft.options.board:
        return
    draft.evidence.ask(words)
    if 4 * (found := sum(word in draft.evidence for word in words)) < len(words):
        text = f"only {found} of the {len(words)} words are in this grid, so the file may have been misread"
        doubt = _unsure(_top(draft.found), text)
        yield Note("guess", doubt.line, doubt.message) if draft.is_plain else doubt
