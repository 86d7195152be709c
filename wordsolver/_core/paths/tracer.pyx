"""Finds a path for one word.

That is NP-hard in general, and a plain search hangs on a board as small as 6x6 when its letters
repeat. So when a brief plain search has not settled it, five cheap measures deal with the boards that
people think of:

1. The board must have enough of each letter.
2. The search starts from the end of the word that fewer cells could hold.
3. A cell is tried only if the rest of the word could follow it were cells free to repeat.
4. The cell with the fewest ways onward goes first (Warnsdorff's rule).
5. A path that has shut itself in with too few cells is dropped.

One bad early step can still cost a search for ever. So it gets a budget, and when that is spent, as
much again goes on short probes in random orders. A probe of the whole word may find a path, and a probe
of a piece may show that there is none. Then the budget doubles, and the search tries the other end.
"""

cimport cython
from libc.stdint cimport INT64_MAX
from libc.string cimport memset

from ..base cimport i32, i64, lowest_bit, u8, u32, u64
from ..board cimport WILD, Board, Kind, kind_at, number_at, steps_from
from ..buffer cimport Buffer
from ..watch cimport spend
from .cellsets cimport has_cell

cdef enum:
    MAX_VIABLE_BYTES = 1 << 28  # past this, measures 3 to 5 are done without
    SMALL_BYTES = 1 << 16       # up to this, clearing memory is quicker than asking for new
    FLOODED = 2
    UNDECIDED = -2
    GLANCE_BUDGET = 1 << 9
    FIRST_BUDGET = 1 << 18
    PROBE_BUDGET = 1 << 10  # for each letter
    LONGEST_PIECE = 12


cdef struct Move:
    i32 cell
    u32 read   # letters, with this cell's
    u32 depth  # cells before it
    u32 exits  # in quarters, with the noise


@cython.final
cdef class Tracer:
    def __cinit__(self):
        self.board_memory, self.viable_memory, self.moves, self.flood = Buffer(), Buffer(), Buffer(), Buffer()

    cdef int open(self, const Board* board) except -1 nogil:
        cdef size_t kinds = board.kind_count + min(board.kind_count, <u32>board.size)
        cdef i32 cell
        cdef u32 number
        self.census = <u32*>cleared(self.board_memory, kinds * sizeof(u32) + board.size)
        self.present, self.used = self.census + board.kind_count, <u8*>(self.census + kinds)
        self.board, self.layer = board, (board.size + 63) // 64
        self.present_count = self.wildcards = 0
        self.give_up_at = INT64_MAX
        for cell in range(board.size):
            number = number_at(board, cell)
            if not self.census[number]:
                self.present[self.present_count] = number
                self.present_count += 1
            self.census[number] += 1
            self.wildcards += board.kinds[number].reading == WILD
            spend(self.watch, 1)
        return 0

    cdef int find(self, const u32* word, u32 length) except -1 nogil:
        # Fills `path` and returns its size, or 0.
        self.wanted, self.lacking = Wanted(word, NULL, length), 0
        cdef int count = UNDECIDED if self.wildcards else glance(self)
        if count != UNDECIDED:
            return count
        self.lacking = letters_lacking(self)
        if self.lacking > self.wildcards:
            return 0
        return settle(self, self.wanted, cells_for_end(self, True) < cells_for_end(self, False))

    cdef int find_among(self, const u64* steps, u32 length) except -1 nogil:
        # As `find`, for a path that takes one cell from each of these sets in turn.
        # Each set was made from the one before, so there are fewer dead ends on the way back.
        self.wanted = Wanted(NULL, steps, length)
        cdef int count = glance_back(self)
        return settle(self, self.wanted, True) if count == UNDECIDED else count


cdef inline void* cleared(Buffer memory, size_t size) except NULL nogil:
    if size > SMALL_BYTES:
        return memory.zeros(size)
    memory.size = 0
    return memset(memory.reserve(size), 0, size)


cdef inline int glance(Tracer tracer) except -1 nogil:
    # On an ordinary small board, the bare search is over before the measures could be taken.
    cdef i64 end = tracer.watch.work + GLANCE_BUDGET
    cdef int count = 0 if tracer.layer == 1 else UNDECIDED
    cdef i32 start = 0
    tracer.viable, tracer.backwards, tracer.noise = NULL, False, 0
    while not count and start < tracer.board.size:
        if might_fit(tracer, start, 0):
            count = search(tracer, start, end)
        start += 1
    return count


cdef inline int glance_back(Tracer tracer) except -1 nogil:
    # The same for sets of cells, on a board of any size: it starts only from the cells of the last set.
    cdef const u64* last = tracer.wanted.steps + (tracer.wanted.length - 1) * tracer.layer
    cdef i64 end = tracer.watch.work + GLANCE_BUDGET + tracer.board.size
    cdef size_t block
    cdef u64 cells
    cdef int count
    tracer.viable, tracer.backwards, tracer.noise = NULL, True, 0
    for block in range(tracer.layer):
        cells = last[block]
        while cells:
            count = search(tracer, 64 * block + lowest_bit(cells), end)
            if count:
                return count
            cells &= cells - 1
    return 0


cdef int settle(Tracer tracer, Wanted wanted, bint backwards) except -1 nogil:
    cdef i64 budget = FIRST_BUDGET + 16 * <i64>tracer.board.size, end
    cdef int count
    tracer.seed = 1
    # A round spends its budget twice, and the first must end by `give_up_at`.
    budget = min(budget, 1 + (tracer.give_up_at - tracer.watch.work) // 2)
    while tracer.watch.work <= tracer.give_up_at:
        tracer.noise = 0
        count = attempt(tracer, wanted, backwards, budget)
        end = tracer.watch.work + budget
        while count == UNDECIDED and tracer.watch.work < end:
            count = probe(tracer, wanted)
        if count != UNDECIDED:
            return count
        budget, backwards = 2 * budget, not backwards
    return 0


cdef int probe(Tracer tracer, Wanted wanted) except -1 nogil:
    cdef u32 size = min(wanted.length, 3 + random(tracer, LONGEST_PIECE - 2))
    cdef i64 budget = PROBE_BUDGET * wanted.length
    tracer.noise = 2 << random(tracer, 5)
    cdef int count = attempt(tracer, wanted, random(tracer, 2), budget)
    if count != UNDECIDED or (wanted.word and has_long_cell(tracer)):  # which a piece might cut through
        return count
    cdef u32 first = random(tracer, wanted.length - size + 1)
    if wanted.word:
        wanted = Wanted(wanted.word + first, NULL, size)
    else:
        wanted = Wanted(NULL, wanted.steps + first * tracer.layer, size)
    return UNDECIDED if attempt(tracer, wanted, random(tracer, 2), budget) else 0


cdef int attempt(Tracer tracer, Wanted wanted, bint backwards, i64 budget) except -1 nogil:
    # As `find`, or UNDECIDED.
    cdef i32 start = random(tracer, tracer.board.size) if tracer.noise else 0, count = 0, _
    tracer.wanted, tracer.backwards = wanted, backwards
    mark_viable(tracer)
    cdef i64 end = tracer.watch.work + budget
    for _ in range(tracer.board.size):
        spend(tracer.watch, 1)
        if might_fit(tracer, start, 0):
            count = search(tracer, start, end)
            if count:
                break
        start = start + 1 if start + 1 < tracer.board.size else 0
    return count


cdef inline u32 random(Tracer tracer, u32 count) noexcept nogil:
    tracer.seed = tracer.seed * 6364136223846793005ULL + 1
    return (tracer.seed >> 32) * count >> 32


cdef inline u32 stride(Tracer tracer, const Kind* face) noexcept nogil:
    # How far along a cell takes the search.
    return width_of(face) if tracer.wanted.word else 1


cdef inline bint fits(Tracer tracer, i32 cell, const Kind* face, u32 read) noexcept nogil:
    # Whether a cell, with this face up, can come next after `read` letters.
    cdef u32 count = stride(tracer, face), length = tracer.wanted.length
    if read + count > length:
        return False
    cdef u32 at = length - read - count if tracer.backwards else read
    if tracer.wanted.word:
        return letters_given(face, tracer.wanted.word, length, at)
    return has_cell(tracer.wanted.steps + at * tracer.layer, cell)


cdef inline const Kind* next_face(Tracer tracer, const Kind* face) noexcept nogil:
    return face.other if tracer.wanted.word else NULL


cdef inline bint might_fit(Tracer tracer, i32 cell, u32 read) noexcept nogil:
    if tracer.viable:
        return has_cell(tracer.viable + read * tracer.layer, cell)
    cdef const Kind* face = kind_at(tracer.board, cell)
    return face.other or fits(tracer, cell, face, read)


cdef int letters_lacking(Tracer tracer) except -1 nogil:
    # Stops counting once there are too many for the wildcards.
    cdef const u32* word = tracer.wanted.word
    cdef u32 length = tracer.wanted.length, lacking = 0, at, i, j
    cdef u64 needed, supply
    cdef const Kind* face
    for at in range(length):
        i = needed = supply = 0
        while word[i] != word[at]:
            i += 1
        if i < at:
            continue
        for i in range(at, length):
            needed += word[i] == word[at]
        for i in range(tracer.present_count):
            face = tracer.board.kinds + tracer.present[i]
            while face:
                for j in range(face.count):
                    supply += tracer.census[tracer.present[i]] * (face.letters[j] == word[at])
                face = face.other
        lacking += needed - min(needed, supply)
        spend(tracer.watch, tracer.present_count + length)
        if lacking > tracer.wildcards:
            break
    return lacking


cdef int has_long_cell(Tracer tracer) except -1 nogil:
    # Whether a cell of several letters fits the word anywhere.
    cdef const Kind* face
    cdef u32 read, i
    for i in range(tracer.present_count):
        face = tracer.board.kinds + tracer.present[i]
        while face:
            for read in range(tracer.wanted.length if face.count > 1 else 0):
                if letters_given(face, tracer.wanted.word, tracer.wanted.length, read):
                    return True
            face = face.other
        spend(tracer.watch, tracer.wanted.length)
    return False


cdef u64 cells_for_end(Tracer tracer, bint backwards) noexcept nogil:
    cdef u64 cells = 0
    cdef const Kind* face
    cdef u32 i
    tracer.backwards = backwards
    for i in range(tracer.present_count):
        face = tracer.board.kinds + tracer.present[i]
        while face and not fits(tracer, 0, face, 0):
            face = face.other
        if face:
            cells += tracer.census[tracer.present[i]]
    return cells


cdef int mark_viable(Tracer tracer) except -1 nogil:
    # Works back from the last letter: a cell is viable if it leads to a viable neighbour.
    cdef size_t size = tracer.wanted.length * tracer.layer * sizeof(u64), block
    cdef u32 read, direction
    cdef u64 cells
    cdef i32 cell
    cdef const i32* steps
    tracer.viable = NULL
    if size > MAX_VIABLE_BYTES:
        return 0
    tracer.viable = <u64*>cleared(tracer.viable_memory, size)
    for cell in range(tracer.board.size):
        mark_if_leads(tracer, cell, tracer.wanted.length)
        spend(tracer.watch, 1)
    for read in range(tracer.wanted.length - 1, 0, -1):
        spend(tracer.watch, tracer.layer // 4)
        for block in range(tracer.layer):
            cells = tracer.viable[read * tracer.layer + block]
            while cells:
                cell = 64 * block + lowest_bit(cells)
                cells &= cells - 1
                steps = steps_from(tracer.board, cell)
                for direction in range(8):
                    if steps[direction]:
                        mark_if_leads(tracer, cell + steps[direction], read)
                spend(tracer.watch, 8)
    return 0


cdef inline void mark_if_leads(Tracer tracer, i32 cell, u32 read) noexcept nogil:
    # Marks a cell wherever it can give the letters just before the first `read` end.
    cdef const Kind* face = kind_at(tracer.board, cell)
    cdef u32 count
    while face:
        count = stride(tracer, face)
        if count <= read and fits(tracer, cell, face, read - count):
            tracer.viable[(read - count) * tracer.layer + (cell >> 6)] |= <u64>1 << (cell & 63)
        face = next_face(tracer, face)


cdef int search(Tracer tracer, i32 start, i64 end) except -1 nogil:
    cdef u32 length = tracer.wanted.length, depth = 0, tries = 0, i
    cdef Move move
    cdef int found = 0
    tracer.moves.size = 0
    offer(tracer, start, 0, 0)
    while tracer.moves.size and not found:
        tracer.moves.size -= sizeof(Move)
        move = (<Move*>(tracer.moves.data + tracer.moves.size))[0]
        while depth > move.depth:
            depth -= 1
            tracer.used[tracer.path[depth]] = False
        tracer.path[depth], tracer.used[move.cell] = move.cell, True
        depth += 1
        tries += 1
        spend(tracer.watch, 16)
        if move.read == length:
            found = depth
        elif tracer.watch.work > end:
            found = UNDECIDED
        elif tries <= length or not tracer.viable or has_room(tracer, move.cell, move.read):
            offer_neighbours(tracer, move.cell, move.read, depth)
    for i in range(depth):
        tracer.used[tracer.path[i]] = False
    for i in range(depth // 2 if tracer.backwards and found > 0 else 0):
        tracer.path[i], tracer.path[depth - 1 - i] = tracer.path[depth - 1 - i], tracer.path[i]
    return found


cdef inline int offer_neighbours(Tracer tracer, i32 cell, u32 read, u32 depth) except -1 nogil:
    cdef size_t first = tracer.moves.size // sizeof(Move), at, i
    cdef const i32* steps = steps_from(tracer.board, cell)
    cdef u32 direction
    for direction in range(8):
        if might_fit(tracer, cell + steps[direction], read) and not tracer.used[cell + steps[direction]]:
            offer(tracer, cell + steps[direction], read, depth)
    # The top of the stack is tried first, so that is where the fewest exits go.
    cdef Move* moves = <Move*>tracer.moves.data
    for at in range(first + 1, tracer.moves.size // sizeof(Move)):
        i = at
        while i > first and moves[i - 1].exits <= moves[i].exits:
            moves[i - 1], moves[i] = moves[i], moves[i - 1]
            i -= 1
    return 0


cdef int offer(Tracer tracer, i32 cell, u32 read, u32 depth) except -1 nogil:
    # Stacks a move for each way in which the cell continues the word.
    cdef const Kind* face = kind_at(tracer.board, cell)
    cdef const i32* steps = steps_from(tracer.board, cell) if tracer.viable else NULL
    cdef u32 direction
    cdef Move move
    while face:
        if fits(tracer, cell, face, read):
            move = Move(cell, read + stride(tracer, face), depth, random(tracer, tracer.noise))
            for direction in range(8 if steps and move.read < tracer.wanted.length else 0):
                if steps[direction] and not tracer.used[cell + steps[direction]]:
                    move.exits += 4 * might_fit(tracer, cell + steps[direction], move.read)
            (<Move*>tracer.moves.extend(sizeof(Move)))[0] = move
        face = next_face(tracer, face)
    return 0


cdef int has_room(Tracer tracer, i32 cell, u32 read) except -1 nogil:
    # Whether the free cells that can be reached from here, by way of the word's own letters,
    # hold as many letters as are left.
    cdef u32 letters = tracer.wanted.length - read, count = 1, done = 0, room = 0, direction, i
    cdef i32* reached = <i32*>tracer.flood.reserve((letters + 9) * sizeof(i32))
    cdef const i32* steps
    cdef i32 near
    reached[0] = cell
    while done < count and room < letters:
        steps = steps_from(tracer.board, reached[done])
        for direction in range(8):
            near = reached[done] + steps[direction]
            i = 0 if tracer.used[near] else most_given(tracer, near, read)
            if i:
                tracer.used[near], reached[count] = FLOODED, near
                count += 1
                room += i
        done += 1
    for i in range(1, count):
        tracer.used[reached[i]] = False
    return room >= letters


cdef inline int most_given(Tracer tracer, i32 cell, u32 read) except -1 nogil:
    # The most letters that a cell can give anywhere after the first `read`.
    cdef const Kind* face = kind_at(tracer.board, cell)
    cdef u32 most = 0, at
    while face:
        at = read
        while at < tracer.wanted.length and not fits(tracer, cell, face, at):
            at += 1
        spend(tracer.watch, 1 + at - read)
        if at < tracer.wanted.length:
            most = max(most, stride(tracer, face))
        face = next_face(tracer, face)
    return most
