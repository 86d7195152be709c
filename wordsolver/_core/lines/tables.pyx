"""What searches work out for a trie, and leave with it for the next search."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from ..base cimport DIGIT_MASK, u16, u32
from ..board cimport Kind, Palette
from ..buffer cimport Buffer
from ..words.trie cimport Edge, Trie, ends_word, letters_below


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
    cdef u32 count, code, i
    spellings.letters, spellings.count, spellings.memory = letters, kind_count, Buffer.__new__(Buffer)
    cdef Kind* kinds = <Kind*>spellings.memory.extend(letters.memory.size)  # a code takes a letter's room
    cdef u32* codes = <u32*>(kinds + kind_count)
    for number in range(kind_count):
        count, code = given[number].count, 0
        if count == 1 and given[number].letters[0] < 256:
            codes[0] = code = trie.latin1_codes[given[number].letters[0]]
        else:
            for i in reversed(range(count)):
                codes[i] = code = trie.code_of(given[number].letters[i])
                if not code:
                    break
        count = count if code else 0  # a cell with a letter that no word has is a hole
        kinds[number].letters, kinds[number].count, kinds[number].head = codes, count, code & DIGIT_MASK
        codes += count
    spellings.kinds = kinds
    tables.spellings = spellings
    return spellings


cdef Buffer openings(Trie trie, u32 most):
    # A Prefix for each word of under `most` letters, and for each way that the others begin.
    cdef Buffer stack = Buffer.__new__(Buffer), edges = Buffer.__new__(Buffer), found = Buffer.__new__(Buffer)
    cdef Prefix prefix
    cdef Edge edge
    cdef size_t i
    cdef u16 turns = 0
    found.reserve(64 * sizeof(Prefix))
    stack.reserve(32 * sizeof(Prefix))
    prefix.count = prefix.node = 0
    stack.append(&prefix, sizeof(Prefix))
    while stack.size:
        turns += 1
        if not turns:
            PyErr_CheckSignals()
        stack.size -= sizeof(Prefix)
        prefix = (<Prefix*>(stack.data + stack.size))[0]
        edges.size = 0
        letters_below(trie.image.nodes, &trie.code, prefix.node, edges)
        prefix.count += 1
        for i in range(edges.size // sizeof(Edge)):
            edge = (<Edge*>edges.data)[i]
            prefix.letters[prefix.count - 1], prefix.node = edge.letter, edge.node
            if prefix.count == most or ends_word(trie, edge.node):
                (<Prefix*>found.extend(sizeof(Prefix)))[0] = prefix
            if prefix.count < most:
                (<Prefix*>stack.extend(sizeof(Prefix)))[0] = prefix
    return found
