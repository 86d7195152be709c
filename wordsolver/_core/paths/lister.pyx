"""Lists the paths of one word that use a given cell, which is called the *anchor*.

A path grows from the anchor in both directions: its *head* towards the first letter, and its *tail* towards
the last. The end with fewer ways on grows next, so a cell that cannot be used is soon ruled out.
Only cells in the layers of `walks.pyx` are tried. On an ordinary board, nearly all of them lead to a path.

Where letters repeat, a search can get stuck. It then takes the measures of `tracer.pyx`: the cell with the
fewest ways onward goes first, and a path that has shut itself in is dropped. If any one path will do, the
search also starts again in random orders. And now and then `outlook.pyx` is asked how far to go back.

Use: `walks.spell`, and then either `find`, or `begin` and `advance` until it gives NO_PATH.
"""

cimport cython
from libc.stdlib cimport abs
from libc.string cimport memmove

from ..base cimport MAX_LETTERS, bounded, i32, i64, u8, u16, u32
from ..board cimport Board
from ..buffer cimport Buffer
from ..watch cimport spend
from .chance cimport random_below
from .outlook cimport Outlook, Stretch
from .walks cimport NO_FIT, SWAP, Fit, Walks, costs_at, fit_of, steps_at
from .ways cimport FOUND, NO_PATH, UNDECIDED

cdef enum:
    FLOODED = 0xFFFF
    LONG_WORD = 20  # letters
    FIRST_REVIEW = 1 << 11  # the work without a path after which the outlook is asked
    GLANCE_BUDGET = 1 << 12
    FIRST_BUDGET = 1 << 17
    PROBE_BUDGET = 1 << 10  # for each letter
    NO_WAY = 1 << 16        # a cost above any limit


cdef struct Move:
    # A path, once it has taken one more cell. It gives the letters from index `first` up to `end`.
    i32 cell, head, tail
    u16 at, width  # the letters that `cell` gives
    u16 first, end
    u16 depth      # cells before this one
    u8 swaps, cost
    u16 rest       # the least that the letters beyond `cell` will cost
    u16 order      # the lowest is tried first


cdef struct Glance:
    # What a path has taken so far.
    u16 letters, cells, swaps, cost


@cython.final
cdef class Lister:
    def __cinit__(self):
        self.memory, self.moves, self.flood = Buffer(), Buffer(), Buffer()

    cdef int open(self, Walks walks, const i32* through, u32 through_count) except -1 nogil:
        with gil:
            self.walks, self.watch = walks, walks.watch
        self.through, self.through_count = through, through_count
        self.guide = <u16*>self.memory.zeros(2 * sizeof(u16) * walks.board.size)
        self.used = self.guide + walks.board.size
        return 0

    cdef int begin(self, i32 anchor, u32 first, u32 last) except -1 nogil:
        # Starts on the paths in which the anchor's letters begin at an index from `first` to `last`.
        cdef Move empty = Move(0, anchor, anchor, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        cdef u32 at, number
        cdef Move* move
        give_back(self, 0)
        self.moves.size = self.tries = 0
        self.next_review = self.watch.work + FIRST_REVIEW
        for at in range(first, last + 1):
            empty.first = empty.end = at
            for number in range(self.walks.width_count):
                if at + self.walks.widths[number] > self.walks.length:
                    break
                if costs_at(self.walks.tails, self.walks.length - at)[anchor]:
                    move = offer(self, &empty, anchor, at, self.walks.widths[number])
                    if move:
                        move.order = (self.guide[anchor] != at + 1) + random_below(&self.seed, self.noise)
        sort_moves(self, 0)
        return spend(self.watch, 4 + last - first)

    cdef int advance(self, i64 end) except -1 nogil:
        # Puts the next path in `path`. Returns an Outcome: UNDECIDED, which may be followed by another
        # call, if the watch's count of work reaches `end`.
        cdef Move move
        while self.moves.size:
            if self.watch.work >= end:
                return UNDECIDED
            self.moves.size -= sizeof(Move)
            move = (<Move*>(self.moves.data + self.moves.size))[0]
            give_back(self, move.depth)
            self.taken[bounded(self.depth, MAX_LETTERS)], self.used[move.cell] = move.cell, self.depth + 1
            self.stretches[self.depth] = Stretch(move.head, move.tail, move.first, move.end)
            self.pieces[move.at] = Piece(move.cell, move.width)
            self.depth += 1
            self.tries += 1
            spend(self.watch, 16)
            if self.through_count and not can_take_required(self, &move):
                continue
            if move.end - move.first == self.walks.length:
                read_path(self)
                return FOUND
            if not is_stuck(self) or has_room(self, &move):
                grow(self, &move)
            if self.watch.work >= self.next_review:
                review(self)
        return NO_PATH

    cdef int find(self, i32 anchor, u32 first, u32 last) except -1 nogil:
        # Whether `begin` has any path. A search with a budget takes turns with as much work on short
        # searches in random orders, and then the budget doubles.
        cdef i64 budget = FIRST_BUDGET, end
        cdef int outcome = UNDECIDED
        if last == 0 and not self.through_count and self.walks.length <= LONG_WORD:
            give_back(self, 0)
            outcome = glance(self, anchor, Glance(0, 0, 0, 0), self.watch.work + GLANCE_BUDGET)
        self.seed = 0
        while outcome == UNDECIDED:
            self.begin(anchor, first, last)
            outcome = self.advance(self.watch.work + budget)
            end, budget = self.watch.work + budget, 2 * budget
            while outcome == UNDECIDED and self.watch.work < end:
                self.noise = 2 << random_below(&self.seed, 5)
                self.begin(anchor, first, last)
                outcome = self.advance(self.watch.work + PROBE_BUDGET * self.walks.length)
            self.noise = 0
        return outcome == FOUND


cdef int glance(Lister self, i32 cell, Glance before, i64 end) except -1 nogil:
    # A bare search from the first letter on, which is several times as quick where a path is easily found.
    cdef const i32* steps = steps_at(self.walks, cell)
    cdef u32 length = self.walks.length, number, found, i
    cdef int outcome = NO_PATH
    cdef const u8* costs
    cdef i32[9] near
    cdef i32 other
    cdef Glance path
    cdef Fit fit
    spend(self.watch, 4)
    if self.watch.work >= end:
        return UNDECIDED
    self.path[before.cells] = cell
    for number in range(self.walks.width_count):
        path = Glance(before.letters + self.walks.widths[number], before.cells + 1, before.swaps, before.cost)
        if path.letters > length or outcome != NO_PATH:
            break
        fit = fit_of(self.walks, cell, before.letters, self.walks.widths[number], length)
        path.swaps += fit == SWAP
        path.cost += self.walks.costs[<int>fit]
        if fit == NO_FIT or path.swaps > self.walks.swaps or path.cost > self.walks.limit:
            continue
        if path.letters == length:
            self.size = path.cells
            return FOUND
        self.used[cell], costs, found = path.cells, costs_at(self.walks.tails, length - path.letters), 0
        for i in range(8):
            near[found] = other = cell + steps[i]
            found += (<u8>(costs[other] - 1) <= self.walks.limit - path.cost) & (self.used[other] == 0)
        i = 0
        while i < found and outcome == NO_PATH:
            outcome = glance(self, near[i], path, end)
            i += 1
        self.used[cell] = 0
    return outcome


cdef inline void give_back(Lister self, u32 depth) noexcept nogil:
    # Frees all but the first `depth` cells that were taken.
    while self.depth > depth:
        self.depth -= 1
        self.used[self.taken[self.depth]] = 0


cdef inline void read_path(Lister self) noexcept nogil:
    cdef u32 at = 0
    self.size = self.tries = 0
    self.next_review = self.watch.work + FIRST_REVIEW + 32 * self.walks.length
    while at < self.walks.length:
        self.path[self.size] = self.pieces[at].cell
        self.size += 1
        at += self.pieces[at].width


cdef inline bint is_stuck(Lister self) noexcept nogil:
    # A long word easily shuts itself in, so it takes the measures from the start.
    return self.tries > 2 * self.walks.length or self.noise or self.walks.length > LONG_WORD


# ---- Making moves

cdef inline Move* offer(Lister self, const Move* path, i32 cell, u32 at, u32 width) except? NULL nogil:
    # Stacks the move in which a cell gives some letters at one end of the path. NULL if it cannot.
    cdef Fit fit = fit_of(self.walks, cell, at, width, self.walks.length)
    cdef u32 cost = path.cost + self.walks.costs[<int>fit]
    if fit == NO_FIT or path.swaps + (fit == SWAP) > self.walks.swaps or cost > self.walks.limit:
        return NULL
    cdef Move* move = <Move*>self.moves.extend(sizeof(Move))
    move[0] = path[0]
    move.cell, move.at, move.width, move.depth, move.order = cell, at, width, self.depth, 0
    move.swaps, move.cost = path.swaps + (fit == SWAP), cost
    if at < path.first:
        move.head, move.first = cell, at
    else:
        move.tail, move.end = cell, at + width
    return move


cdef inline int offer_neighbours(Lister self, const Move* path, bint at_head) except -1 nogil:
    # Stacks the moves at one end. Returns the least that this end will still cost, or NO_WAY.
    cdef u32 left = path.first if at_head else self.walks.length - path.end, least = NO_WAY
    if not left:
        return 0
    cdef const u8* costs = costs_at(self.walks.heads, left) if at_head else costs_at(self.walks.tails, left)
    cdef i32 cell = path.head if at_head else path.tail, near
    cdef const i32* steps = steps_at(self.walks, cell)
    cdef u32 direction, number, width
    cdef Move* move
    for direction in range(8):
        near = cell + steps[direction]  # where there is no neighbour, this is the used cell itself
        if not costs[near] or self.used[near]:
            continue
        for number in range(self.walks.width_count):
            width = self.walks.widths[number]
            if width > left:
                break
            move = offer(self, path, near, path.first - width if at_head else path.end, width)
            if move:
                move.rest = max(<i32>costs[near] - 1 - (move.cost - path.cost), 0)
                least = min(least, <u32>costs[near] - 1)
    return least


cdef int grow(Lister self, const Move* path) except -1 nogil:
    # Stacks the moves of the end that has fewer.
    cdef size_t base = self.moves.size // sizeof(Move), i
    cdef u32 head_cost = offer_neighbours(self, path, True)
    cdef size_t middle = self.moves.size // sizeof(Move)
    cdef u32 tail_cost = offer_neighbours(self, path, False)
    cdef Move* moves = <Move*>self.moves.data + base
    cdef size_t heads = keep_affordable(self, moves, middle - base, tail_cost)
    cdef size_t tails = keep_affordable(
        self, moves + (middle - base), self.moves.size // sizeof(Move) - middle, head_cost
    )
    cdef bint at_head = path.end == self.walks.length or (path.first and heads <= tails)
    cdef size_t count = heads if at_head else tails
    if not at_head and middle > base:
        memmove(moves, moves + (middle - base), count * sizeof(Move))
    self.moves.size = (base + count) * sizeof(Move)
    if count > 1:
        for i in range(count):
            moves[i].order = order_of(self, path, moves + i, at_head)
        sort_moves(self, base)
    return 0


cdef inline size_t keep_affordable(Lister self, Move* moves, size_t count, u32 other_end) noexcept nogil:
    # Drops the moves that leave too few swaps and wildcards for both ends. Returns how many are left.
    cdef size_t kept = 0, i
    for i in range(count):
        moves[kept] = moves[i]
        kept += moves[i].cost + moves[i].rest + other_end <= self.walks.limit
    return kept


cdef inline u32 order_of(Lister self, const Move* path, const Move* move, bint at_head) noexcept nogil:
    cdef i32 place = self.guide[path.head if at_head else path.tail], nearest = 0, steps
    cdef u32 order = 1 + 4 * (move.cost + move.rest), i
    if place and self.guide[move.cell] and self.guide[move.cell] == place + (-1 if at_head else 1):
        return 0
    for i in range(self.through_count):
        if not self.used[self.through[i]]:
            steps = 1 + distance(self.walks.board, move.cell, self.through[i])
            nearest = min(nearest, steps) if nearest else steps
    order += 8 * min(nearest, <i32>MAX_LETTERS)
    if is_stuck(self):
        order += 4 * exits_from(self, move, at_head) + random_below(&self.seed, self.noise)
    return order


cdef inline u32 exits_from(Lister self, const Move* move, bint at_head) noexcept nogil:
    cdef u32 left = move.first if at_head else self.walks.length - move.end, exits = 0, direction
    if not left:
        return 0
    cdef const u8* costs = costs_at(self.walks.heads, left) if at_head else costs_at(self.walks.tails, left)
    cdef const i32* steps = steps_at(self.walks, move.cell)
    for direction in range(8):
        if steps[direction] and not self.used[move.cell + steps[direction]]:
            exits += costs[move.cell + steps[direction]] != 0
    return exits


cdef inline void sort_moves(Lister self, size_t base) noexcept nogil:
    # The top of the stack is tried first, so that is where the lowest order goes.
    cdef Move* moves = <Move*>self.moves.data
    cdef size_t at, i
    for at in range(base + 1, self.moves.size // sizeof(Move)):
        i = at
        while i > base and moves[i - 1].order < moves[i].order:
            moves[i - 1], moves[i] = moves[i], moves[i - 1]
            i -= 1


# ---- Giving up on a path

cdef int review(Lister self) except -1 nogil:
    # Drops the moves that go on from the shortest hopeless part of the path. Reviews take half of the
    # work at most.
    cdef i64 before = self.watch.work
    cdef u32 hopeful = 0, hopeless = self.depth + 1, depth = self.depth
    if self.outlook is None:
        with gil:
            self.outlook = Outlook(self.walks)
    while hopeless - hopeful > 1:
        if self.outlook.is_hopeless(self.stretches[depth - 1], self.used, depth):
            hopeless = depth
        else:
            hopeful = depth
        depth = (hopeful + hopeless) // 2
    while self.moves.size and (<Move*>(self.moves.data + self.moves.size) - 1).depth >= hopeless:
        self.moves.size -= sizeof(Move)
    self.next_review = 2 * self.watch.work - before
    return 0


cdef inline i32 distance(const Board* board, i32 one, i32 other) noexcept nogil:
    # In steps, on an empty board.
    cdef i32 down = abs(one // board.cols - other // board.cols)
    cdef i32 across = abs(one % board.cols - other % board.cols)
    if board.wrap:
        down, across = min(down, board.rows - down), min(across, board.cols - across)
    return max(down, across) if board.diagonals else down + across


cdef int can_take_required(Lister self, const Move* path) except -1 nogil:
    # Whether each required cell that is still free could give a letter that is within reach of an end.
    cdef i32 length = self.walks.length, cell, at
    cdef u32 missing = 0, i
    cdef bint in_reach
    for i in range(self.through_count):
        cell, in_reach = self.through[i], False
        if self.used[cell]:
            continue
        for at in range(path.first - distance(self.walks.board, cell, path.head) + 1):
            in_reach |= costs_at(self.walks.tails, length - at)[cell] != 0
        for at in range(path.end + distance(self.walks.board, cell, path.tail) - 1, length):
            in_reach |= costs_at(self.walks.tails, length - at)[cell] != 0
        spend(self.watch, length)
        if not in_reach:
            return False
        missing += 1
    return missing <= length - (path.end - path.first)


cdef int has_room(Lister self, const Move* path) except -1 nogil:
    # Whether the free cells that each end can reach, and that both can, hold the letters that are left.
    cdef u32 before = path.first, after = self.walks.length - path.end
    return (
        reaches(self, path.head, path.head, before) and reaches(self, path.tail, path.tail, after)
        and (not before or not after or reaches(self, path.head, path.tail, before + after))
    )


cdef int reaches(Lister self, i32 one, i32 other, u32 letters) except -1 nogil:
    cdef i32* reached = <i32*>self.flood.reserve((letters + 10) * sizeof(i32))
    cdef u32 count = 2, done = 0, room = 0, direction, i
    cdef const i32* steps
    cdef i32 near
    reached[0], reached[1] = one, other
    while done < count and room < letters:
        steps = steps_at(self.walks, reached[done])
        for direction in range(8):
            near = reached[done] + steps[direction]
            if self.walks.widest[near] and not self.used[near]:
                self.used[near], reached[count] = FLOODED, near
                count += 1
                room += self.walks.widest[near]
        done += 1
    for i in range(2, count):
        self.used[reached[i]] = 0
    spend(self.watch, 4 * done)
    return room >= letters
