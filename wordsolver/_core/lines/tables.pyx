"""What searches work out for a trie, and leave with it for the next search."""

cimport cython
from libc.string cimport memset

from ..base cimport CHILDREN, DIGIT_BITS, DIGIT_MASK, Node, lowest_bit, u32
from ..board cimport LONG, PLAIN, Kind, Palette
from ..buffer cimport Buffer
from ..words.trie cimport Trie, ends_word


@cython.final
@cython.no_gc
cdef class Tables:
    pass


@cython.final
@cython.no_gc
cdef class Spellings:
    """A palette of code points, put into a trie's codes. Of each kind, only what lines use is set."""


cdef Tables tables_of(Trie trie):
    if trie.line_tables is None:
        trie.line_tables = Tables.__new__(Tables)
    return <Tables>trie.line_tables


cdef Spellings spellings_for(Trie trie, Palette letters):
    cdef Tables tables = tables_of(trie)
    if tables.spellings is not None and tables.spellings.letters is letters:
        return tables.spellings
    cdef Spellings spellings = Spellings.__new__(Spellings)
    cdef const Kind* given = letters.kinds
    cdef size_t kind_count = letters.count, number
    cdef u32 count, i
    spellings.letters, spellings.count, spellings.memory = letters, kind_count, Buffer.__new__(Buffer)
    cdef Kind* kinds = <Kind*>spellings.memory.extend(letters.memory.size)  # a code takes a letter's room
    cdef u32* codes = <u32*>(kinds + kind_count)
    memset(kinds, 0, kind_count * sizeof(Kind))  # a cell with a letter that no word has stays a hole
    number = next_usable(given, 0, kind_count, trie.latin1_codes)
    while number < kind_count:
        count = given[number].count
        for i in range(count):
            codes[i] = trie.code_of(given[number].letters[i])
            if not codes[i]:
                break
        else:
            kinds[number].letters, kinds[number].count = codes, count
            kinds[number].head = codes[0] & DIGIT_MASK
            kinds[number].reading = PLAIN if count == 1 and codes[0] <= DIGIT_MASK else LONG
            codes += count
            if number < 256:
                spellings.heads[number] = flagged_head(kinds + number)
            if count > 1:
                spellings.long_kinds, spellings.last_long_kind = spellings.long_kinds + 1, number
        number = next_usable(given, number + 1, kind_count, trie.latin1_codes)
    spellings.kinds = kinds
    tables.spellings = spellings
    return spellings


cdef inline size_t next_usable(const Kind* kinds, size_t first, size_t count, const u32* codes) noexcept:
    # Passes quickly over the kinds that begin with a Latin-1 letter that no word has, as most do.
    cdef const Kind* kind = kinds + first
    while kind < kinds + count:
        if kind.count and (kind.letters[0] >= 256 or codes[kind.letters[0]]):
            break
        kind += 1
    return kind - kinds


cdef Buffer openings(Trie trie, u32 most):
    # A Prefix for each word of under `most` letters, and for each way that the others begin.
    cdef Buffer found = Buffer.__new__(Buffer)
    cdef Prefix prefix
    found.reserve(64 * sizeof(Prefix))
    prefix.count = 0
    add_openings(trie, &prefix, 0, 0, 0, most, found)
    return found


cdef int add_openings(
    Trie trie, Prefix* prefix, u32 node, u32 begun, u32 digits, u32 most, Buffer found
) except -1:
    # The prefix, and then `digits` of a further letter, which are `begun`, have led to the node.
    cdef Node at = trie.image.nodes[node]
    cdef u32 children = at.mask & CHILDREN, child = at.first, count = prefix.count, letter
    while children:
        letter = begun | lowest_bit(children) << DIGIT_BITS * digits
        if digits + 1 < trie.code.widths[letter & DIGIT_MASK]:
            add_openings(trie, prefix, child, letter, digits + 1, most, found)
        else:
            prefix.letters[count], prefix.count = letter, count + 1
            if prefix.count == most or ends_word(trie, child):
                (<Prefix*>found.extend(sizeof(Prefix)))[0] = prefix[0]
            if prefix.count < most:
                add_openings(trie, prefix, child, 0, 0, most, found)
            prefix.count = count
        children, child = children & (children - 1), child + 1
    return 0
