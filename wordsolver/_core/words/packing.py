"""Writes the packed form of a bundled list, which packed.pyx opens. setup.py runs this file by itself.

An image of the English list would take 3.8 MB of the wheel, and this takes 0.5 MB. It is the list with
each word cut down to what it adds to the one before, and with every size that the image needs.
"""

import struct

LEVELS = 64


def pack(words: list[str], ranks: bytes = b"") -> bytes:
    """The words must be of ASCII letters, and in alphabetical order, with none twice in any case."""
    sizes = [1] + [0] * (LEVELS - 1)
    shared, added, before = bytearray(), [], ""
    for word in words:
        if not (word.isascii() and word.isalpha() and len(word) < LEVELS and word.lower() > before.lower()):
            raise ValueError(f"{word!r} is not a short word of ASCII letters, or is out of order")
        for depth in range(_shared(word.lower(), before.lower()), len(word)):
            sizes[depth + 1] += 1
        shared.append(_shared(word, before))
        added.append(word[shared[-1] :])
        before = word
    if len(ranks) not in (0, len(words)):
        raise ValueError("there must be one rank for each word")
    letters = "".join(added).encode()
    alphabet = sum(1 << (letter & 31) for letter in set(letters.lower()))
    text_size = sum(map(len, words)) + len(words)
    header = struct.pack(f"<{5 + LEVELS}I", len(words), len(ranks), len(letters), text_size, alphabet, *sizes)
    return header + shared + bytes(map(len, added)) + ranks + letters + bytes(LEVELS)


def _shared(one: str, other: str) -> int:
    length = min(len(one), len(other))
    while one[:length] != other[:length]:
        length -= 1
    return length
