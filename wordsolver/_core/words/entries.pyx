"""The first half of building: collect the listed words, choose a code, and spell them in digits."""

cimport cython
from libc.string cimport memchr, memcpy

from ..base cimport DIGIT_BITS, DIGIT_MASK, MAX_LETTERS, MAX_WIDTH, RADIX, WORD_END, lowest_bit, u8, u32, u64
from ..buffer cimport Buffer
from ..tally cimport LINE_END, read_point
from ..watch cimport Watch, spend
from .code cimport Code, encode, make_code

from wordsolver._core.tally import tally
from wordsolver.errors import InputError, LimitError
from wordsolver.limits import MAX_SYMBOLS, MAX_TEXT_BYTES, MAX_WORDS

cdef enum:
    TRAILER = 5  # the bytes after an entry's digits


class LongEntry(Exception):
    """Its argument is the index, among all the lines, of one with too many letters."""


@cython.final
cdef class Entries:
    def __cinit__(self):
        self.text, self.records, self.items, self.digits = Buffer(), Buffer(), Buffer(), Buffer()
        self.ranks, self.pieces, self.counts, self.characters = Buffer(), [], {}, set()

    def add(self, str text, folding, bytes ranks=None):
        """Take whole lines, and perhaps a rank for each.

        Most characters fold to one letter whatever is around them, and a table does that in passing.
        Only a text with other characters is folded as a whole, which takes several times as long.
        """
        cdef bytes spelled = text.encode(), folded = None
        if self.text.size + len(spelled) > MAX_TEXT_BYTES:
            raise LimitError("the word list has more than 1 GiB of text")
        counts = tally(spelled)
        lines = counts.pop("\n", 0)
        if self.lines + lines > MAX_WORDS:
            raise LimitError(f"the word list has more than {MAX_WORDS:,} words")
        if ranks is not None:
            if len(ranks) != lines:
                raise InputError("the word list does not have one rank for each line")
            ranks = ranks.rjust(self.lines + lines - self.ranks.size, b"\0")
            self.ranks.append(<const u8*>ranks, len(ranks))
        self.characters.update(counts)
        letters = folding.each(counts)
        if letters is None:
            folded = folding.lines(text).encode()
            counts = tally(folded)
            if counts.pop("\n", 0) != lines:
                raise ValueError("folding must keep the lines")
            letters = "".join(counts)
        for letter, count in zip(letters, counts.values(), strict=True):
            if letter != " ":
                self.counts[letter] = self.counts.get(letter, 0) + count
        if len(self.counts) > MAX_SYMBOLS:
            raise LimitError(f"the word list has more than {MAX_SYMBOLS:,} distinct symbols")
        self.pieces.append((self.text.size, self.lines, self.lines + lines, folded, "".join(counts), letters))
        self.text.append(<const u8*>spelled, len(spelled))
        self.lines += lines

    cdef int spell(self, Watch watch) except -1:
        self.symbols = sorted(sorted(self.counts), key=self.counts.get, reverse=True)  # ties by code point
        cdef u64 size = choose_heads([self.counts[letter] for letter in self.symbols], self.heads)
        if size >= WORD_END:
            raise LimitError("the word list has too many letters for one trie")
        self.digits.reserve(size + TRAILER * self.lines + 8)  # digits are read and written several at once
        self.records.reserve(self.lines * sizeof(Entry))
        self.items.reserve(self.lines * sizeof(Item))

        cdef Code code = make_code(self.heads)
        cdef dict codes = {letter: encode(&code, number) for number, letter in enumerate(self.symbols)}
        cdef u32 top = max([ord(max(piece[4], default="a")) for piece in self.pieces], default=0), at
        cdef Buffer table = Buffer()
        cdef Reading* readings = <Reading*>table.zeros((top + 1) * sizeof(Reading))
        cdef const u8* source
        cdef size_t first, last
        self.pieces.reverse()
        while self.pieces:
            at, first, last, folded, characters, letters = self.pieces.pop()
            for character, letter in zip(characters, letters):
                readings[<u32>ord(character)] = reading_of(codes.get(letter, 0))
            source = self.text.data + at
            if folded is not None:
                source = <bytes>folded
            with nogil:
                self.spell_lines(source, at, first, last, readings, watch)
        return 0

    cdef int spell_lines(
        self, const u8* source, u32 at, size_t first, size_t last, const Reading* readings, Watch watch
    ) except -1 nogil:
        # `source` has the lines to read, and `at` is where `text` has them as they were listed.
        cdef const u8* text = self.text.data
        cdef Entry* records = <Entry*>self.records.data
        cdef bint as_listed = source == text + at
        cdef u8* out = self.digits.data + self.digits.size
        cdef u32 start, letters, characters, end, rank
        cdef const Reading* reading
        cdef size_t line
        for line in range(first, last):
            start, letters, characters = out - self.digits.data, 0, 0
            while source[0] != LINE_END:
                reading = readings + read_point(&source)
                memcpy(out, reading.digits, MAX_WIDTH)
                out += reading.width
                letters += reading.width != 0
                characters += 1
            source += 1
            end = (source if as_listed else <u8*>memchr(text + at, LINE_END, self.text.size - at) + 1) - text
            if letters > MAX_LETTERS:
                with gil:
                    raise LongEntry(line)
            if letters:
                rank = self.ranks.data[line] if line < self.ranks.size else 0
                records[self.count] = Entry(at, end - at, 0, letters, characters > letters, rank)
                (<Item*>self.items.data)[self.count] = Item(start, 0)
                out[0] = 0
                memcpy(out + 1, &self.count, 4)
                out += TRAILER
                self.count += 1
            at = end
            spend(watch, characters + 2)
        self.digits.size = out - self.digits.data
        return 0

    cdef int is_alphabetical(self, Watch watch) except -1:
        # Whether the entries are in code point order, as in most dictionaries, and a letter is a digit.
        cdef const Item* items = <const Item*>self.items.data
        cdef const u8* before
        cdef const u8* after
        cdef u32[RADIX + 1] places
        cdef u32 i, at
        if len(self.symbols) > RADIX:
            return False
        places[0] = 0
        for i, letter in enumerate(self.symbols):
            places[i + 1] = ord(letter) + 1
        for i in range(1, self.count):
            before, after = self.digits.data + items[i - 1].start, self.digits.data + items[i].start
            at = first_difference(before, after, after - before - TRAILER)
            if places[before[at]] > places[after[at]]:
                return False
            spend(watch, 4)
        return True


cdef inline u32 first_difference(const u8* a, const u8* b, u32 most) noexcept nogil:
    cdef u64 x = 0, y = 0
    cdef u32 at = 0
    while True:
        memcpy(&x, a + at, 8)
        memcpy(&y, b + at, 8)
        if x != y or at >= most:
            return min(at + lowest_bit(x ^ y | <u64>1 << 63) // 8, most)
        at += 8


cdef Reading reading_of(u32 packed) noexcept:
    cdef Reading reading
    cdef u32 i
    reading.width = 0
    for i in range(MAX_WIDTH):
        reading.digits[i] = packed >> DIGIT_BITS * i & DIGIT_MASK
        reading.width += reading.digits[i] != 0
    return reading


cdef u64 choose_heads(list counts, u8* heads) except? 0:
    # Shares the first digits among the four widths so that the list takes the fewest digits,
    # and returns how many that is. `counts` are the letters' frequencies, falling.
    cdef u32 letters = len(counts), one, two, three, four, i
    cdef Buffer sums = Buffer()
    cdef u64* rarer = <u64*>sums.zeros((letters + 1) * sizeof(u64))  # occurrences of letters i and up
    cdef u64 cost, best = <u64>-1
    cdef u32[MAX_WIDTH] reach
    for i in reversed(range(letters)):
        rarer[i] = rarer[i + 1] + <u64>counts[i]
    for one in reversed(range(RADIX + 1)):
        for two in reversed(range(RADIX + 1 - one)):
            for three in reversed(range(RADIX + 1 - one - two)):
                four = RADIX - one - two - three
                reach[0] = one
                reach[1] = reach[0] + two * RADIX
                reach[2] = reach[1] + three * RADIX * RADIX
                reach[3] = reach[2] + four * RADIX * RADIX * RADIX
                cost = rarer[0]
                for i in range(MAX_WIDTH - 1):
                    cost += rarer[min(reach[i], letters)]
                if reach[3] >= letters and cost < best:
                    best = cost
                    heads[0], heads[1], heads[2], heads[3] = one, two, three, four
        if best == rarer[0]:
            break
    return best
