"""The last step of building: from levels of edges to an image.

The trie grows a level at a time, with no pointer tree and no sorting. Every edge sets the bit for
its digit in its parent's mask. The masks alone then tell the numbers of all the children, and each
edge is replaced by the node that it leads to.
"""

cimport cython
from libc.string cimport memcmp, memcpy, memset

from ..base cimport (
    CHILDREN, DIGIT_BITS, DIGIT_MASK, WORD_END, Node, child_of, lowest_bit, popcount, prefetch, u8, u32, u64
)
from ..buffer cimport Buffer, sort_keys
from ..watch cimport Watch, spend
from .code cimport Code, decode, make_code
from .details cimport Detail, is_commoner, set_bit
from .entries cimport CAPITAL, PUNCTUATED, Entries, Entry, Folder, kinds_in
from .image cimport (
    HAS_DEFINITIONS, HAS_GRADES, HAS_RANKS, HAS_UNCAPITALISED, Header, Image, allot, grade_for, image_size,
    locate, rank_for,
)
from .ranking cimport rank_entries
from .speller cimport Level, Speller
from .trie cimport Edge, Trie, built_trie, letters_below

cdef enum:
    SLICE = 1 << 14
    AHEAD = 16  # entries whose nodes are fetched early
    BRIEF_TEXT = 1 << 14
    REPEATS_KEPT = 10000


cdef Builder idle = None  # making one takes longer than building a puzzle's list


def compile_words(Folder folder not None, words):
    """The trie of any iterable of strings."""
    global idle
    cdef Builder builder = idle
    idle = None
    if builder is None:
        builder = Builder(Entries(folder))
    builder.entries.restart(folder)
    builder.entries.add_words(words)
    cdef bint is_brief = builder.is_brief()
    trie = builder.build()
    if is_brief:
        idle = builder
    return trie


def build(Entries entries not None):
    """The trie of a list of entries, which is used up."""
    if entries.pieces is None:
        raise ValueError("the entries are used up")
    return Builder(entries).build()


@cython.final
@cython.no_gc
cdef class Builder:
    cdef Entries entries
    cdef Speller speller
    cdef Watch watch
    cdef Header header
    cdef Buffer memory    # the image, which grows a section at a time
    cdef Buffer repeated  # the word of each entry that was merged into an earlier one
    cdef Buffer uncapitalised  # as in the image, up to the last bit that was set
    cdef Buffer stack, edges, spare

    def __cinit__(self, Entries entries):
        self.entries, self.watch = entries, Watch()
        self.uncapitalised = Buffer.__new__(Buffer)
        self.speller = Speller.__new__(Speller, entries, self.watch)
        # The speller is done with these by the time they are needed.
        self.stack, self.edges, self.spare = entries.by_character, entries.readings, entries.by_letter

    cdef bint is_brief(self) noexcept nogil:
        # Too brief to be worth handing the GIL over, or giving memory back early.
        return self.entries.text.size <= BRIEF_TEXT and self.entries.by_character.size <= BRIEF_TEXT

    cdef Trie build(self):
        cdef bytes label = self.entries.label()
        cdef const char* text = label
        cdef u32 size = len(label)
        self.memory = Buffer.__new__(Buffer)
        self.repeated = Buffer() if self.repeated is None else self.repeated
        self.speller.spell()
        if self.is_brief():
            self.write(text, size)
        else:
            with nogil:
                self.write(text, size)
        cdef Trie trie = built_trie(self.memory)
        if self.repeated.size:
            trie.repeated, self.repeated = self.repeated, None
        self.memory = None
        return trie

    cdef int write(self, const char* label, u32 label_size) except -1 nogil:
        self.header.options = self.entries.folder.options
        self.uncapitalised.size = 0
        self.header.symbol_count = self.entries.letters.size // sizeof(u32)
        self.header.heads, self.header.label_size = self.speller.heads, label_size
        self.memory.reserve(min(16 * self.entries.text.size + 128, <size_t>1 << 16))
        self.grow()
        self.choose_words()
        if not self.is_brief():
            self.speller.release()
        cdef u32 definitions_size = self.plan_details()
        cdef Image image = locate(allot(self.memory, &self.header, definitions_size))
        if self.header.symbol_count:
            memcpy(image.symbols, self.entries.letters.data, self.entries.letters.size)
        memcpy(image.label, label, label_size)
        self.write_details(image)
        self.write_words(image)
        if not self.is_brief():
            self.entries.text.release()
            self.entries.records.release()
        return self.write_order(image)

    cdef u8* resize(self) except NULL nogil:
        # Makes room for the sections as the header now has them. Those before any that grew stay in place.
        self.memory.size = 0
        (<Header*>self.memory.extend(image_size(&self.header)))[0] = self.header
        return self.memory.data

    cdef int grow(self) except -1 nogil:
        cdef const Level* levels = <const Level*>self.speller.levels.data
        cdef u32 first = 0, last = 1, total = 1, depth, count, number
        cdef size_t i
        cdef const u32* parents
        cdef u32* edges = NULL
        cdef Node* nodes
        self.header.node_count = self.header.word_count = self.header.text_size = 0
        cdef u8* base = self.resize()
        cdef size_t start = <u8*>locate(base).nodes - base
        for depth in range(self.speller.depth + 1):
            self.memory.size = start + <size_t>first * sizeof(Node)
            self.memory.extend((last - first) * sizeof(Node))
            nodes = <Node*>(self.memory.data + start)
            memset(nodes + first, 0, (last - first) * sizeof(Node))
            parents, count = levels[depth].edges, 0
            if depth < self.speller.depth:
                edges, count = levels[depth + 1].edges, levels[depth + 1].count
            for i in range(count):
                nodes[parents[edges[i] >> DIGIT_BITS]].mask |= <u32>1 << (edges[i] & DIGIT_MASK)
                pace(self.watch, i)
            for number in range(first, last):
                nodes[number].first = total
                total += popcount(nodes[number].mask)
            for i in range(count):
                edges[i] = child_of(nodes[parents[edges[i] >> DIGIT_BITS]], edges[i] & DIGIT_MASK)
                pace(self.watch, i)
            first, last = last, total
        self.header.node_count = total
        return 0

    cdef int choose_words(self) except -1 nogil:
        # Entries with the same letters are one word, in the place of the first. `starts` gets the entry
        # that shows each word.
        cdef const Entry* records = <const Entry*>self.entries.records.data
        cdef const Level* levels = <const Level*>self.speller.levels.data
        cdef u32 words = 0, size = 0, number, node, word, chosen
        self.resize()
        self.fill_out_details()
        if self.entries.counts is not None:
            with gil:
                self.rank()
        self.memory.reserve(4 * self.entries.lines + 8)
        cdef Image image = locate(self.memory.data)
        self.clear(<u8*>image.word_of, <u8*>image.starts)
        for number in range(self.entries.lines):
            spend(self.watch, 4)
            if number + AHEAD < self.entries.lines:
                node = node_of(records + number + <int>AHEAD, levels)
                prefetch(image.nodes + node)
                prefetch(image.word_of + node)
            node = node_of(records + number, levels)
            if not node:  # it has no letters
                continue
            if not image.nodes[node].mask & WORD_END:
                image.nodes[node].mask |= WORD_END
                image.word_of[node], image.starts[words] = words, number
                words, size = words + 1, size + size_of(records + number)
                continue
            word = image.word_of[node]
            chosen = image.starts[word]
            if self.repeated.size < REPEATS_KEPT * sizeof(u32):
                self.repeated.append(&word, sizeof(u32))
            if self.merge(word, chosen, number):
                image.starts[word] = number
                size += size_of(records + number) - size_of(records + chosen)
        self.header.word_count, self.header.text_size = words, size
        return 0

    cdef int fill_out_details(self) except -1 nogil:
        if self.entries.details is None:
            return 0
        cdef size_t missing = self.entries.lines * sizeof(Detail) - self.entries.details.size
        memset(self.entries.details.extend(missing), 0, missing)
        return 0

    cdef int rank(self) except -1:
        cdef const Entry* records = <const Entry*>self.entries.records.data
        cdef Buffer memory = Buffer()
        cdef u32* nodes = <u32*>memory.extend(self.entries.lines * sizeof(u32))
        cdef size_t line
        for line in range(self.entries.lines):
            nodes[line] = node_of(records + line, <const Level*>self.speller.levels.data)
        return rank_entries(self.entries, nodes, self.header.node_count, self.watch)

    cdef int merge(self, u32 word, u32 earlier, u32 later) except -1 nogil:
        # Whether the later entry is to show the word. The one that does gets what is known of both.
        cdef const Entry* one = <const Entry*>self.entries.records.data + earlier
        cdef const Entry* other = <const Entry*>self.entries.records.data + later
        cdef const u8* text = self.entries.text.data
        cdef Detail[2] unknown = [Detail(0, 0, 0, False), Detail(0, 0, 0, False)]
        cdef Detail* kept = unknown
        cdef Detail* dropped = unknown + 1
        cdef bint is_later = False, had_capital, has_capital
        if self.entries.details is not None:
            kept = <Detail*>self.entries.details.data + earlier
            dropped = <Detail*>self.entries.details.data + later
        if size_of(one) != size_of(other) or memcmp(text + one.start, text + other.start, size_of(one)):
            had_capital = kinds_in(text + one.start, size_of(one)) & CAPITAL
            has_capital = kinds_in(text + other.start, size_of(other)) & CAPITAL
            if self.entries.is_dictionary:
                is_later = demerit(other, dropped.rank, has_capital) < demerit(one, kept.rank, had_capital)
            else:
                is_later = one.letters & ~other.letters & PUNCTUATED != 0
            if had_capital != has_capital:
                self.mark(word, has_capital if is_later else had_capital)
        if is_later:
            kept, dropped = dropped, kept
        if is_commoner(dropped.rank, kept.rank):
            kept.rank = dropped.rank
        if not kept.size:
            kept.start, kept.size = dropped.start, dropped.size
        kept.uncapitalised |= dropped.uncapitalised
        return is_later

    cdef int mark(self, u32 word, bint is_uncapitalised) except -1 nogil:
        cdef size_t missing = max(self.uncapitalised.size, <size_t>word // 8 + 1) - self.uncapitalised.size
        memset(self.uncapitalised.extend(missing), 0, missing)
        set_bit(self.uncapitalised.data, word, is_uncapitalised)
        return 0

    cdef u32 plan_details(self) except? 0 nogil:
        # Chooses the optional sections, and returns the size of the definitions.
        cdef const u32* chosen = locate(self.resize()).starts
        cdef const Entry* record
        cdef const Detail* detail
        cdef u32 size = 0, options = 0, word
        for word in range(0 if self.entries.details is None else self.header.word_count):
            detail = <const Detail*>self.entries.details.data + chosen[word]
            size += detail.size
            if detail.rank and not options & HAS_RANKS:
                options |= HAS_GRADES | HAS_RANKS * (rank_for(grade_for(detail.rank)) != detail.rank)
            if detail.uncapitalised:
                record = <const Entry*>self.entries.records.data + chosen[word]
                self.mark(word, kinds_in(self.entries.text.data + record.start, size_of(record)) & CAPITAL)
            pace(self.watch, word)
        while self.uncapitalised.size and not self.uncapitalised.data[self.uncapitalised.size - 1]:
            self.uncapitalised.size -= 1
        self.header.options |= options | HAS_DEFINITIONS * (size > 0)
        self.header.options |= HAS_UNCAPITALISED * (self.uncapitalised.size > 0)
        return size

    cdef int write_details(self, Image image) except -1 nogil:
        cdef u32 options = self.header.options, at = 0, word
        cdef const Detail* detail
        if options & HAS_UNCAPITALISED:
            memset(image.uncapitalised, 0, (self.header.word_count + 7) // 8)
            memcpy(image.uncapitalised, self.uncapitalised.data, self.uncapitalised.size)
        if self.entries.details is None:
            return 0
        for word in range(self.header.word_count):
            detail = <const Detail*>self.entries.details.data + image.starts[word]
            if options & HAS_GRADES:
                image.grades[word] = grade_for(detail.rank)
            if options & HAS_RANKS:
                image.ranks[word] = detail.rank
            if options & HAS_DEFINITIONS:
                image.definition_starts[word] = at
                memcpy(image.definitions + at, self.entries.definitions.data + detail.start, detail.size)
                at += detail.size
            spend(self.watch, 4 + detail.size // 8)
        self.entries.details.release()
        self.entries.definitions.release()
        return 0

    cdef int clear(self, u8* start, u8* end) except -1 nogil:
        cdef size_t size
        while start < end:
            size = min(end - start, <Py_ssize_t>SLICE)
            memset(start, 0, size)
            start += size
            spend(self.watch, size // 4)
        return 0

    cdef int write_words(self, Image image) except -1 nogil:
        cdef const Entry* records = <const Entry*>self.entries.records.data
        cdef const u8* text = self.entries.text.data
        cdef u32 at = 0, copied = 0, source = 0, word, number
        for word in range(self.header.word_count):
            number = image.starts[word]
            # Most spellings follow one another, and are copied as one.
            if records[number].start != source + at - copied or at - copied > SLICE:
                memcpy(image.text + copied, text + source, at - copied)
                source, copied = records[number].start, at
            image.starts[word], image.lengths[word] = at, records[number].letters & ~PUNCTUATED
            at += size_of(records + number)
            spend(self.watch, 4)
        image.starts[self.header.word_count] = at
        memcpy(image.text + copied, text + source, at - copied)
        return 0

    cdef int write_order(self, Image image) except -1 nogil:
        # Depth first, taking each node's letters in code point order.
        cdef Code code = make_code(image.header.heads)
        cdef u32 singles = min(image.header.heads[0], image.header.symbol_count), rank = 0, node = 0
        cdef u32 escapes = CHILDREN & ~((<u32>2 << singles) - 1), digits, digit, places, count, i
        cdef u8[32] place_of, digit_at  # the one-digit letters, the last in the alphabet first
        cdef u64* pushed
        cdef Edge edge
        cdef Node at
        self.stack.size = self.spare.size = 0
        for digit in range(1, singles + 1):
            count = 0
            for i in range(singles):
                count += image.symbols[i] > image.symbols[digit - 1]
            place_of[digit], digit_at[count] = count, digit
        while True:
            at = image.nodes[node]
            digits = at.mask & CHILDREN
            if at.mask & WORD_END:
                image.order[image.word_of[node]] = rank
                rank += 1
            spend(self.watch, 4)
            if digits & escapes:
                self.edges.size = 0
                letters_below(image.nodes, &code, node, self.edges)
                count = self.edges.size // sizeof(Edge)
                pushed = <u64*>self.stack.extend(count * sizeof(u64))
                for i in range(count):
                    edge = (<Edge*>self.edges.data)[i]
                    pushed[i] = <u64>~image.symbols[decode(&code, edge.letter)] << 32 | edge.node
                sort_keys(pushed, count, 0, self.spare)
            elif popcount(digits) == 1:
                node = at.first
                continue
            elif digits:
                count, places = popcount(digits), 0
                pushed = <u64*>self.stack.extend(count * sizeof(u64))
                while digits:
                    places |= <u32>1 << place_of[lowest_bit(digits)]
                    digits &= digits - 1
                for i in range(count):
                    pushed[i] = child_of(at, digit_at[lowest_bit(places)])
                    places &= places - 1
            if not self.stack.size:
                return 0
            self.stack.size -= sizeof(u64)
            node = <u32>(<u64*>(self.stack.data + self.stack.size))[0]


cdef inline int pace(Watch watch, size_t turn) except -1 nogil:
    # `spend` for a loop whose turns are too short to count one by one.
    return 0 if (turn + 1) % SLICE else spend(watch, SLICE)


cdef inline u64 demerit(const Entry* entry, u32 rank, bint has_capital) noexcept nogil:
    # A dictionary shows the entry with the least: the commonest, then one without a capital, then one without
    # punctuation, then the shortest in UTF-8, which is the one with the fewest accents.
    cdef u64 is_punctuated = entry.letters & PUNCTUATED != 0
    return <u64><u32>(rank - 1) << 32 | <u64>has_capital << 31 | is_punctuated << 30 | size_of(entry)


cdef inline u32 node_of(const Entry* entry, const Level* levels) noexcept nogil:
    return levels[entry.depth].edges[entry.edge]


cdef inline u32 size_of(const Entry* entry) noexcept nogil:
    # With its line end.
    return entry[1].start - entry.start
