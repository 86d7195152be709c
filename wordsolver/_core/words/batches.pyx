"""Words on their way from one list to another, some thousands at a time.

A batch is what `Entries.add` takes: lines of UTF-8, a `Detail` for each or none, and their definitions.
"""

cimport cython
from libc.string cimport memchr, memcmp, memcpy

from ..base cimport u8, u32
from ..buffer cimport Buffer
from ..tally cimport LINE_END, read_point
from .details cimport Detail, detail_in, is_commoner
from .entries cimport MAX_SHARED, first_difference, slot
from .image cimport HAS_DEFINITIONS, KEPT_OPTIONS, Image
from .trie cimport Trie, descend, ends_word, word_at

from wordsolver.errors import InputError

cdef enum:
    # In place of a character's code.
    SKIPPED = 1 << 29
    ABSENT = 1 << 30


def batch_of(Trie trie not None, u32 first, u32 last):
    """The words from `first` up to `last`."""
    if not first <= last <= trie.word_count:
        raise IndexError(last)
    check_text(trie, first, last)
    cdef const Image* image = &trie.image
    cdef bytes text = image.text[image.starts[first]:image.starts[last]]
    if image.header.options <= KEPT_OPTIONS:
        return text, b"", b""
    cdef Buffer memory = Buffer()
    cdef Detail* details = <Detail*>memory.extend((last - first) * sizeof(Detail))
    cdef u32 start = 0, end = 0, i
    if image.header.options & HAS_DEFINITIONS:
        start, end = image.definition_starts[first], image.definition_starts[last]
    for i in range(last - first):
        details[i] = detail_in(image, first + i)
        details[i].start -= start
    return text, memory.data[:memory.size], image.definitions[start:end]


cdef int check_text(Trie trie, u32 first, u32 last) except -1:
    # Searching never reads the text, so opening a file does not check that each word is a line of UTF-8.
    cdef const u32* starts = trie.image.starts
    cdef const u8* text = <const u8*>trie.image.text
    cdef u8 faulty = 0
    cdef u32 lines = 0
    cdef size_t at, start = starts[first], end = starts[last]
    for at in range(first, last):
        faulty |= text[starts[at + 1] - 1] != LINE_END
    for at in range(start, min(start + 3, end)):
        faulty |= is_ill_formed(
            0, text[at - 2] if at > start + 1 else 0, text[at - 1] if at > start else 0, text[at]
        )
    for at in range(start + 3, end):
        faulty |= is_ill_formed(text[at - 3], text[at - 2], text[at - 1], text[at])
    for at in range(start, end):
        lines += text[at] == LINE_END
    if faulty or lines != last - first:
        raise InputError("this compiled lexicon is damaged. Copy or compile it again")
    return 0


cdef inline u8 is_ill_formed(u8 third, u8 second, u8 last, u8 byte) noexcept nogil:
    # Whether a byte cannot follow these three in UTF-8. With no branch, the compiler takes 16 at a time.
    return (
        ((byte & 0xC0 == 0x80) != ((last >= 0xC0) | (second >= 0xE0) | (third >= 0xF0)))
        | (byte > 0xF4) | (byte & 0xFE == 0xC0)
        | (last == 0xE0) & (byte < 0xA0) | (last == 0xED) & (byte >= 0xA0)
        | (last == 0xF0) & (byte < 0x90) | (last == 0xF4) & (byte >= 0x90)
    )


@cython.final
cdef class Finder:
    """Looks up the lines of batches in a trie, which was built with this folding."""

    def __cinit__(self, Trie trie not None, folding):
        self.trie, self.folding = trie, folding
        self.listed_codes, self.folded_codes, self.numbers = Buffer(), Buffer(), Buffer()

    def news(self, bytes text not None, bytes details not None, bint keeps_lines):
        """The text and the details, without the entries that would add nothing to the trie's own.

        With `keeps_lines`, each of those leaves a blank line.
        """
        self.find(text)
        cdef const Image* image = &self.trie.image
        cdef const u32* numbers = <const u32*>self.numbers.data
        cdef size_t count = self.numbers.size // sizeof(u32), left = 0, size, i
        cdef Buffer kept = Buffer(), memory = Buffer()
        cdef u8* out = <u8*>kept.reserve(len(text))
        cdef const u8* line = text
        cdef const u8* end = line + len(text)
        cdef bint is_known
        cdef u32 word
        memory.append(<const u8*>details, len(details))
        cdef Detail* given = <Detail*>memory.data if memory.size else NULL
        if given and memory.size != count * sizeof(Detail):
            raise ValueError("there must be one detail for each line")
        for i in range(count):
            size, word = <const u8*>memchr(line, LINE_END, end - line) + 1 - line, numbers[i]
            is_known = (
                word != NOT_FOUND
                and size == image.starts[word + 1] - image.starts[word]
                and not memcmp(line, image.text + image.starts[word], size)
                and not (given and adds_to(given[i], detail_in(image, word)))
            )
            line += size
            if is_known and not keeps_lines:
                continue
            size = 1 if is_known else size
            memcpy(out, line - size, size)
            out += size
            if given:
                given[left] = given[i]
                left += 1
        return kept.data[:out - kept.data], memory.data[:left * sizeof(Detail)]

    cdef int find(self, bytes text) except -1:
        # As in the builder, a text is folded as a whole only if some character cannot be folded alone.
        if not self.walk(text, True):
            self.walk(self.folding.lines(text.decode()).encode(), False)
        return 0

    cdef bint walk(self, bytes text, bint as_listed) except -1:
        # Each line goes on from where it parts from the line before. False if the text must be folded first.
        cdef Buffer codes = self.listed_codes if as_listed else self.folded_codes
        cdef Trie trie = self.trie
        cdef const u8* line = text
        cdef const u8* before = line
        cdef const u8* text_end = line + len(text)
        cdef const u8* end
        cdef const u8* at
        cdef u32[MAX_SHARED + 2] after  # each number of bytes of the line before: the node, or NOT_FOUND
        cdef u32 node, point, code
        cdef size_t shared, count = 0
        self.numbers.size = after[0] = 0
        cdef u32* numbers = <u32*>self.numbers.reserve(len(text) * sizeof(u32))
        while end := <const u8*>memchr(line, LINE_END, text_end - line):
            shared = min(<size_t>(end - line), <size_t>(line - before), <size_t>MAX_SHARED)
            shared = first_difference(before, line, shared) if end + 8 <= text_end else 0
            while line[shared] & 0xC0 == 0x80:  # the middle of a character
                shared -= 1
            at, node = line + shared, after[shared]
            while at < end:
                point = read_point(&at)
                code = slot(codes, point)[0]
                if not code:
                    code = self.learn(point, as_listed)
                    if not code:
                        return False
                    slot(codes, point)[0] = code
                if code != SKIPPED and node != NOT_FOUND:
                    node = 0 if code == ABSENT else descend(trie, node, code)
                    node = node if node else NOT_FOUND
                after[min(at - line, MAX_SHARED + 1)] = node
            numbers[count] = word_at(trie, node) if node != NOT_FOUND and ends_word(trie, node) else NOT_FOUND
            before, line, count = line, end + 1, count + 1
        self.numbers.size = count * sizeof(u32)
        return True

    cdef u32 learn(self, u32 point, bint as_listed) except? 0:
        # A character's code, or 0 if it has no one letter.
        letter = self.folding.each(chr(point)) if as_listed else chr(point)
        if letter is None:
            return 0
        if letter == " ":
            return SKIPPED
        cdef u32 code = self.trie.code_of(ord(letter))
        return code if code else ABSENT


cdef inline bint adds_to(Detail new, Detail old) noexcept nogil:
    return is_commoner(new.rank, old.rank) or (new.size and not old.size) or new.uncapitalised
