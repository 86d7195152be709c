"""Find the words among the lines around a grid, leaving out titles, instructions and answer keys."""

import re
from collections.abc import Sequence
from itertools import groupby

from wordsolver.reading.evidence import Spelled
from wordsolver.reading.literals import literal_words, starts_like_code
from wordsolver.reading.rows import is_rule
from wordsolver.reading.trimmings import after_clue, before_clue
from wordsolver.reading.wordlists import blank_out_headings, is_words_heading, split_list

_FOOTER = (
    r"(?i)https?://|www\.|\.(?:com|org|net|co\.uk)\b|©|\(c\)|copyright|^(name|date|class)\b.*(:|__)|^page \d"
    r"|\(\d+, ?\d+[,)]|^\(over, ?down|^<.*>$|^\d+\+?[ -]letters?(?: words)?$"
)


def words_around(lines: Sequence[str], grid_line: int, spelled: Spelled) -> tuple[list[str], list[int]]:
    """The entries in `lines`, which are blank where the grid was, and the lines that were skipped."""
    code = "\n".join(lines).strip()
    if starts_like_code(code) and (words := literal_words(code)):
        return words, []
    text = list(lines)
    skipped = blank_out_headings(text)
    headings = {at for at in skipped if is_words_heading(lines[at])}
    for at, line in enumerate(text):
        if line and (
            _is_prose(line, spelled) or (is_words_heading(line) and line.strip(" \t,;") not in spelled)
        ):
            text[at] = ""
            skipped.append(at)
            if is_words_heading(line):
                headings.add(at)

    lists = []
    # The rule under a table's header does not end the table.
    unruled = [at for at, line in enumerate(lines) if not ("|" in line and is_rule(line))]
    for filled, group in groupby(unruled, key=lambda at: bool(text[at])):
        if filled:
            numbers = list(group)
            paragraph = [text[at] for at in numbers]
            layout, titles = split_list(paragraph, is_whole=True)
            skipped += [numbers[at] for at in titles]
            lists.append((numbers, [entry for line in paragraph for entry in layout.entries(line)]))

    # Below the grid, a list is the words even if none is found. Above it, it is more often a title.
    above = [(numbers, entries) for numbers, entries in lists if numbers[0] < grid_line]
    kept = lists[len(above) :]
    count = sum(len(entries) for _, entries in lists)
    found = [spelled.most_of(entry) for _, entries in above for entry in entries[:50]]
    found_above = 2 * sum(found) > len(found) if kept else any(found)
    first_heading = min(headings, default=len(text))
    for at, (numbers, entries) in enumerate(above):
        alone = len(entries) == 1 and at == 0 and (count > 1 or not found_above)
        is_title = alone and not (
            " " in entries[0] and entries[0] not in spelled and found_above and spelled.most_of(entries[0])
        )
        is_list = found_above or (len(entries) > 2 and len(above) == len(lists))
        if numbers[0] > first_heading or (is_list and not is_title):
            kept.append((numbers, entries))
        else:
            skipped += numbers
    return [entry for _, entries in sorted(kept) for entry in entries], sorted(skipped)


def _is_prose(line: str, spelled: Spelled) -> bool:
    text = line.strip(' \t,;"')
    if text.isalpha():
        return text.lower() in ("grid", "puzzle", "board", "wordsearch") and text not in spelled
    if re.search(_FOOTER, text[:200]):
        return True
    if any(2 < len(word) < len(text) and word in spelled for word in (before_clue(text), after_clue(text))):
        return False
    longest = max(re.split(r"[,;|\t]|  |\d[.)]", text[:1000]), key=lambda part: part.count(" "))
    words = len(longest.split())
    is_sentence = words > 3 and (
        text.endswith((".", "!", "?"))
        or (words > 5 and not longest.isupper() and not longest.islower() and not longest.istitle())
    )
    return (is_sentence or (words > 1 and text.endswith(("!", "?")))) and not spelled.most_of(longest)
