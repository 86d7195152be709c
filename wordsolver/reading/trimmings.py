"""What people write round a word in a list. Each function gives a guess, for the grid to confirm."""

import re
import unicodedata

_CLUE = r":\s| [-–—=#] | \(|\(\d"
_ENUMERATOR = r"(?:\d{1,3}[-.)]|(?:[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})[.)] ) *+"
_LABEL = r"(?i:find:?|[^:]*words?:) ++|[^:]*[a-z]: ++(?=[^a-z]*+$)|[^：]*+："
_MARKS = ' *~_"“”„«»!?→⇒。\ufe0f'
_LONGEST = 1000


def undecorated(entry: str) -> str:
    """`⭐ OTTER`, `b. OTTER`, `OTTER ____` and `Bonus word: OTTER` are all `OTTER`."""
    if len(entry) > _LONGEST:
        return entry
    # Pictographs, ticks and circled numbers.
    symbols = "".join(mark for mark in entry if unicodedata.category(mark) in ("So", "No"))
    word = re.sub(f"^(?:{_ENUMERATOR}|{_LABEL})", "", entry.strip(_MARKS + symbols))
    # A bracket without its partner went round the whole list.
    if ("[" in word) != ("]" in word):
        word = word.strip("[]")
    return word.strip(_MARKS).replace("_", " ") or entry


def before_clue(entry: str) -> str:
    """The word of `OTTER - it swims` or `OTTER (5)`."""
    return undecorated(re.split(_CLUE, entry, maxsplit=1)[0].strip()) or entry


def after_clue(entry: str) -> str:
    """The word of `It swims - OTTER` or `It swims (OTTER)`."""
    return undecorated(re.split(_CLUE, entry)[-1].strip(" )")) or entry
