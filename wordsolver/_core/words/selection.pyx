"""Chooses some of a trie's words. It starts with all of them, and each `keep` method drops some."""

cimport cython
from cpython.object cimport PyObject, PyObject_CallFunctionObjArgs
from cpython.unicode cimport PyUnicode_Substring
from libc.string cimport memset

from ..base cimport (
    CHILDREN, DIGIT_BITS, DIGIT_MASK, MAX_DEPTH, RADIX, WORD_BITS, WORD_MASK, Node, lowest_bit, u8, u16, u32,
    u64,
)
from ..buffer cimport Buffer, sort_keys
from ..watch cimport Watch, spend
from .batches cimport NOT_FOUND, Finder, check_text
from .details cimport detail_in, rank_in
from .entries cimport CAPITAL, LETTER, kinds_in
from .image cimport HAS_RANKS, Image
from .pruning cimport pruned
from .trie cimport Trie, ends_word, word_at

cdef enum:
    # In a pattern, in place of a letter's code.
    ANY_LETTER = 1 << 29
    ANY_RUN = 1 << 30

    LENGTH_BITS = 10
    BATCH = 1 << 8  # words


# A node that is still to be visited.
cdef struct Step:
    u32 node
    u32 length  # the letters before the one that leads to it
    u32 code    # that letter's digits so far
    u32 digits  # how many those are


@cython.final
cdef class Selection:
    cdef Trie trie
    cdef Buffer memory
    cdef u8* kept  # for each word: 1 or 0
    cdef Watch watch

    def __cinit__(self, Trie trie not None):
        self.trie, self.memory, self.watch = trie, Buffer(), Watch()
        self.kept = <u8*>self.memory.extend(trie.word_count)
        memset(self.kept, 1, trie.word_count)

    def result(self):
        """The trie of the words that are left."""
        return pruned(self.trie, self.kept, self.watch)

    def decide(self, u32 word, bint keep):
        """Overrule what has been decided for one word so far."""
        if word >= self.trie.word_count:
            raise IndexError(word)
        self.kept[word] = keep

    def keep_lengths(self, u32 least, u32 most):
        cdef const u16* lengths = self.trie.image.lengths
        cdef u8* kept = self.kept
        cdef u32 word
        for word in range(self.trie.word_count):
            kept[word] &= (least <= lengths[word]) & (lengths[word] <= most)

    def keep_passing(self, test):
        # Cutting each word from a decoded batch is about twice as quick as decoding it alone.
        cdef const u32* starts = self.trie.image.starts
        cdef Buffer memory = Buffer()
        cdef u32 first = 0, last, word, start
        cdef const u32* places
        while first < self.trie.word_count:
            last, start = min(first + BATCH, self.trie.word_count), starts[first]
            check_text(self.trie, first, last)
            text = self.trie.lines(first, last)
            places = character_places(<const u8*>self.trie.image.text + start, starts[last] - start, memory)
            for word in range(first, last):
                if self.kept[word]:
                    shown = PyUnicode_Substring(
                        text, places[starts[word] - start], places[starts[word + 1] - 1 - start]
                    )
                    self.kept[word] = 1 if PyObject_CallFunctionObjArgs(test, <PyObject*>shown, NULL) else 0
            spend(self.watch, 16 * BATCH)
            first = last

    def compare_with(self, texts, folding, bint keep):
        """Keep only the words that are lines of these UTF-8 texts, or else drop those."""
        cdef Finder finder = Finder(self.trie, folding)
        cdef Buffer memory = Buffer()
        cdef u8* found = <u8*>memory.zeros(self.trie.word_count)
        cdef const u32* numbers
        cdef size_t i
        for text in texts:
            finder.find(text)
            numbers = <const u32*>finder.numbers.data
            for i in range(finder.numbers.size // sizeof(u32)):
                if numbers[i] != NOT_FOUND:
                    found[numbers[i]] = 1
        for i in range(self.trie.word_count):
            self.kept[i] &= found[i] == keep

    def keep_commonest(self, u32 count):
        """Of the whole list. Ties go to the earlier word, but see `ties_by_length`.

        Returns how many words were kept, and how many dropped, that are as common as the last one kept.
        """
        cdef Buffer memory = Buffer()
        cdef u64* keys = <u64*>memory.extend(self.trie.word_count * sizeof(u64))
        cdef u32 word, rank, length
        cdef bint by_length = ties_by_length(&self.trie.image)
        for word in range(self.trie.word_count):
            rank = min(<u32>(rank_in(&self.trie.image, word) - 1), <u32>WORD_MASK)  # unknown comes last
            length = self.trie.image.lengths[word] * by_length
            keys[word] = (<u64>rank << LENGTH_BITS | length) << WORD_BITS | word
        sort_keys(keys, self.trie.word_count, WORD_BITS, Buffer())
        for word in range(count, self.trie.word_count):
            self.kept[keys[word] & WORD_MASK] = 0
        cdef u32[2] tied = [0, 0]
        cdef int shift = LENGTH_BITS + WORD_BITS
        for word in range(self.trie.word_count if count else 0):
            tied[word >= count] += keys[word] >> shift == keys[count - 1] >> shift
        return tied[0], tied[1]

    def drop_names(self):
        """Drop the words listed only with a capital, unless all are. Returns how many the whole list has."""
        cdef const Image* image = &self.trie.image
        cdef Buffer memory = Buffer()
        cdef u8* is_name = <u8*>memory.extend(self.trie.word_count)
        cdef u32 names = 0, word, start
        cdef bint has_others = False
        cdef int kinds
        check_text(self.trie, 0, self.trie.word_count)
        for word in range(self.trie.word_count):
            start = image.starts[word]
            kinds = kinds_in(<const u8*>image.text + start, image.starts[word + 1] - start - 1)
            is_name[word] = kinds & CAPITAL != 0 and not detail_in(image, word).uncapitalised
            names += is_name[word]
            has_others |= kinds & LETTER != 0 and not is_name[word]  # a number says nothing of capitals
            spend(self.watch, 8)
        if not has_others:
            return 0
        for word in range(self.trie.word_count):
            self.kept[word] &= not is_name[word]
        return names

    def keep_matching(self, str pattern not None):
        """The pattern is of folded letters, with `?` for one letter and `*` for any run."""
        cdef Buffer codes = Buffer(), found = Buffer()
        cdef u32 code, word
        for sign in pattern:
            code = ANY_LETTER if sign == "?" else ANY_RUN if sign == "*" else self.trie.code_of(ord(sign))
            codes.append(&code, sizeof(u32))
        found.zeros(self.trie.word_count)
        self.find_matching(<const u32*>codes.data, codes.size // sizeof(u32), found.data)
        for word in range(self.trie.word_count):
            self.kept[word] &= found.data[word]

    cdef int find_matching(self, const u32* pattern, size_t size, u8* found) except -1:
        # Depth first. Up to the pattern's first run, only the branches that fit it are followed.
        cdef Trie trie = self.trie
        cdef Buffer memory = Buffer()
        cdef Step* stack = <Step*>memory.extend((MAX_DEPTH + 1) * RADIX * sizeof(Step))
        cdef u32[MAX_DEPTH + 1] spelled
        cdef u32 waiting = 1, digits, child, code
        cdef size_t fixed = 0, ending = 0  # the signs before the first run, and after the last
        cdef Step step
        cdef Node at
        while fixed < size and pattern[fixed] != ANY_RUN:
            fixed += 1
        while ending < size and pattern[size - 1 - ending] != ANY_RUN:
            ending += 1
        stack[0] = Step(0, 0, 0, 0)
        while waiting:
            waiting -= 1
            step = stack[waiting]
            spend(self.watch, 4 + step.length)
            if step.digits and step.digits == trie.code.widths[step.code & DIGIT_MASK]:  # a whole letter
                if step.length < fixed and not fits(pattern[step.length], step.code):
                    continue
                spelled[step.length] = step.code
                step = Step(step.node, step.length + 1, 0, 0)
                if ends_word(trie, step.node) and ends_with(pattern + size, spelled, step.length, ending):
                    found[word_at(trie, step.node)] = matches(pattern, size, spelled, step.length)
                if step.length == fixed == size:
                    continue
            at = trie.image.nodes[step.node]
            digits, child = at.mask & CHILDREN, at.first
            while digits:
                code = step.code | lowest_bit(digits) << DIGIT_BITS * step.digits
                stack[waiting] = Step(child, step.length, code, step.digits + 1)
                waiting, child, digits = waiting + 1, child + 1, digits & digits - 1
        return 0


cdef const u32* character_places(const u8* text, size_t size, Buffer memory) except NULL:
    # For each byte of UTF-8: how many characters start before it.
    cdef u32* places = <u32*>memory.reserve(size * sizeof(u32))
    cdef u32 count = 0
    cdef size_t at
    for at in range(size):
        places[at] = count
        count += text[at] & 0xC0 != 0x80
    return places


cdef inline bint fits(u32 sign, u32 letter) noexcept nogil:
    return sign == letter or sign == ANY_LETTER


cdef inline bint ends_with(const u32* end, const u32* word, size_t length, size_t count) noexcept nogil:
    # Whether the word ends as the last `count` signs before `end` do. This quickly rules most words out.
    cdef size_t back
    for back in range(1, count + 1):
        if back > length or not fits((end - back)[0], word[length - back]):
            return False
    return True


cdef bint matches(const u32* pattern, size_t size, const u32* word, size_t length) noexcept nogil:
    # At a mismatch, the latest run takes one more letter. Earlier runs never need to.
    cdef size_t sign = 0, at = 0, after_run = 0, run_end = 0
    while at < length:
        if sign < size and pattern[sign] == ANY_RUN:
            sign += 1
            after_run, run_end = sign, at
        elif sign < size and fits(pattern[sign], word[at]):
            sign, at = sign + 1, at + 1
        elif after_run:
            run_end += 1
            sign, at = after_run, run_end
        else:
            return False
    while sign < size and pattern[sign] == ANY_RUN:
        sign += 1
    return sign == size


cdef bint ties_by_length(const Image* image) noexcept nogil:
    # An alphabetical list with only grades, such as the bundled one, has thousands of words in each tie.
    # Its order would favour the start of the alphabet, so the shorter words go first.
    cdef u32 place = 0, word
    if image.header.options & HAS_RANKS:
        return False
    for word in range(image.header.word_count):
        if rank_in(image, word):
            if image.order[word] < place:
                return False
            place = image.order[word]
    return True
