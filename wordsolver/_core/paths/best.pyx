"""Finds the path on which one word scores most, with some cells swapped for other letters if need be.

Most of a word's paths differ only in which plain cells they take, and score the same. So the search is
not over paths, but over plans, such as "the C from a double-letter tile, the A by a swap, the T from any
plain T". A plan's points are exact, and each of its steps is a set of cells. Only when a plan beats the
best so far is the tracer asked for a path through those sets that uses no cell twice.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..base cimport MAX_LETTERS, i32, i64, lowest_bit, popcount, u8, u32, u64
from ..board cimport HOLE, WILD, Board, Kind, worth_as
from ..buffer cimport Buffer
from ..results cimport place, set_item, tuple_of, untracked
from ..watch cimport spend
from .cellsets cimport CellSets, add_all, flip_cell, has_cell, spread
from .points cimport TIE_BITS, Haul, Scoring, collect, merit_of, no_haul, points_in, too_many
from .tracer cimport Tracer, letters_given

from wordsolver.errors import LimitError

cdef enum:
    ANY_LETTER = 0x7FFFFFFF


cdef struct Face:
    u32 first  # letter, by which most faces are passed over
    const Kind* kind
    const u64* cells


@cython.final
cdef class BestTracer:
    def __cinit__(self):
        self.tracer, self.sets = Tracer(), CellSets()
        self.sources, self.source_cells, self.set_memory = Buffer(), Buffer(), Buffer()
        self.faces, self.swap_kinds, self.swap_cells = Buffer(), Buffer(), Buffer()

    cdef int open(self, const Board* board) except -1 nogil:
        cdef const Kind* kind
        cdef u32 cells, i, _
        if self.tracer.watch is not self.watch:
            with gil:
                self.tracer.watch = self.watch
        self.tracer.open(board)
        self.sets.open(board, self.watch)
        self.through_count, self.swaps, self.least_points, self.bonuses = 0, 0, 0, Bonuses(0, 1, 0)
        self.start = -1
        self.faces.size = self.swap_kinds.size = self.swap_cells.size = 0
        list_faces(self, False)
        if self.tracer.wildcards:
            list_faces(self, True)
        for i in range(self.sets.kind_count):
            kind, cells = board.kinds + self.sets.numbers[i], self.tracer.census[self.sets.numbers[i]]
            if kind.special:
                self.bonuses.letters += <i64>cells * (kind.letter_times - 1)
                self.bonuses.gems += cells * kind.gem
                for _ in range(min(cells, <u32>64)):
                    self.bonuses.times = min(self.bonuses.times * kind.word_times, 100 * too_many())
        return 0

    cdef int allow_swaps(self, u32 swaps, const u8* is_hole) except -1 nogil:
        # Groups the cells by their bonuses, which are all that a swap leaves of them.
        cdef size_t blocks = self.sets.blocks, group, groups = 0
        cdef const Kind* kind
        cdef u32 i
        self.swaps = swaps
        for i in range(self.sets.kind_count):
            if is_hole[self.sets.numbers[i]]:
                continue
            kind, group = self.sets.board.kinds + self.sets.numbers[i], 0
            while group < groups and not has_same_bonuses(kind, (<Kind**>self.swap_kinds.data)[group]):
                group += 1
            if group == groups:
                groups += 1
                self.swap_kinds.append(&kind, sizeof(Kind*))
                memset(self.swap_cells.extend(blocks * sizeof(u64)), 0, blocks * sizeof(u64))
            add_all(<u64*>self.swap_cells.data + group * blocks, self.sets.of_kind + i * blocks, blocks)
        return 0

    cdef int require(self, cells, i32 start) except -1:
        # After `open`: the numbers of the cells that a path must use, and of its first cell, or -1 for any.
        if not -1 <= start < self.sets.board.size:
            raise IndexError(start)
        self.start = start
        for cell in set(cells):
            if not 0 <= cell < self.sets.board.size or self.through_count == MAX_LETTERS:
                raise IndexError(cell)
            self.through[self.through_count] = cell
            self.through_count += 1
        return 0

    cdef int find(self, const u32* word, u32 length, Scoring scoring) except -1 nogil:
        # Fills `path` and `merit`, and returns the path's size, or 0.
        cdef size_t blocks = self.sets.blocks
        if self.scoring is not scoring or self.tracer.watch is not self.watch:
            with gil:
                self.scoring, self.tracer.watch = scoring, self.watch
        self.tracer.lacking = 0
        if not self.swaps and not self.tracer.find(word, length):
            return 0  # which the tracer tells far sooner than the plans would
        self.length, self.size, self.rank = length, 0, (self.least_points << 2 * TIE_BITS + 2) - 1
        self.set_memory.size = self.sources.size = self.source_cells.size = 0
        self.taken = <u64*>self.set_memory.reserve((length + 1) * (self.swaps + 4) * blocks * sizeof(u64))
        self.steps = self.taken + blocks
        self.near = self.steps + length * blocks
        self.onward = self.near + length * blocks
        # With a constant, the compiler makes a copy for small boards that has no loops over blocks.
        if blocks == 1:
            try_plans(self, word, 1)
        else:
            try_plans(self, word, blocks)
        return self.size


cdef i64 check_points(i64 points) except -1:
    if points == too_many():
        raise LimitError(f"a word may score at most {too_many() - 1:,} points; use fewer word bonuses")
    return points


cdef tuple path_of(const i32* cells, size_t size, i32 cols):
    cdef size_t i
    path = tuple_of(size)
    for i in range(size):
        set_item(path, i, place(cells[i] // cols, cells[i] % cols))
    return untracked(path)


cdef int list_faces(BestTracer best, bint wild) except -1 nogil:
    cdef const Kind* kind
    cdef u32 i
    for i in range(best.sets.kind_count):
        kind = best.sets.board.kinds + best.sets.numbers[i]
        while kind:
            if kind.reading != HOLE and (kind.reading == WILD) == wild:
                (<Face*>best.faces.extend(sizeof(Face)))[0] = Face(
                    ANY_LETTER if wild else kind.letters[0], kind, best.sets.of_kind + i * best.sets.blocks
                )
            kind = kind.other
    return 0


cdef inline int try_plans(BestTracer best, const u32* word, size_t blocks) except -1 nogil:
    cdef u32 read
    for read in range(best.length):
        best.places[read].first_source = best.sources.size // sizeof(Source)
        list_sources(best, word, read, blocks)
    best.places[best.length].first_source = best.sources.size // sizeof(Source)
    look_back(best, blocks)
    memset(best.taken, 0, blocks * sizeof(u64))
    memset(best.near, 255, blocks * sizeof(u64))
    return extend_plan(best, 0, 0, best.swaps, no_haul(), best.bonuses.letters, blocks)


cdef inline bint has_same_bonuses(const Kind* one, const Kind* other) noexcept nogil:
    return (
        one.letter_times == other.letter_times and one.word_times == other.word_times and one.gem == other.gem
    )


cdef inline Source* source_at(BestTracer best, size_t index) noexcept nogil:
    return <Source*>best.sources.data + index


cdef inline u64* cells_at(BestTracer best, size_t index) noexcept nogil:
    return <u64*>best.source_cells.data + index * best.sets.blocks


cdef inline u64* onward_at(BestTracer best, u32 read, u32 swaps) noexcept nogil:
    return best.onward + (read * (best.swaps + 1) + swaps) * best.sets.blocks


cdef int list_sources(BestTracer best, const u32* word, u32 read, size_t blocks) except -1 nogil:
    # Wildcards and swaps come last, so that the first plans tried are those that win ties.
    cdef size_t i, block
    cdef u64* cells = best.steps  # which is not yet in use
    cdef u64* with_letter = best.near
    cdef const Face* face
    cdef const Kind* kind
    cdef Source source
    cdef u32 count
    memset(with_letter, 0, blocks * sizeof(u64))
    for i in range(best.faces.size // sizeof(Face)):
        face = <const Face*>best.faces.data + i
        if face.first != word[read] and face.first != ANY_LETTER:
            continue
        count = letters_given(face.kind, word, best.length, read)
        if count:
            memcpy(cells, face.cells, blocks * sizeof(u64))
            if count == 1:
                add_all(with_letter, cells, blocks)
            source = Source(face.kind, worth_as(face.kind, word[read]), count, False, 0)
            add_source(best, read, source, cells, blocks)
    for i in range(best.swap_kinds.size // sizeof(Kind*)):
        kind = (<Kind**>best.swap_kinds.data)[i]
        for block in range(blocks):
            cells[block] = (<u64*>best.swap_cells.data)[i * blocks + block] & ~with_letter[block]
        source = Source(kind, <i64>best.values[read] * kind.letter_times, 1, True, 0)
        add_source(best, read, source, cells, blocks)
    return spend(best.watch, best.sets.kind_count + 8 * blocks)


cdef int add_source(BestTracer best, u32 read, Source source, u64* cells, size_t blocks) except -1 nogil:
    # Each cell that the path must use is kept as a source of its own.
    cdef size_t index, i
    cdef const Source* other
    if best.start >= 0:
        keep_to_start(best, read, cells, blocks)
    for i in range(best.through_count):
        if has_cell(cells, best.through[i]):
            flip_cell(cells, best.through[i])
            flip_cell(new_source(best, source, blocks), best.through[i])
            source_at(best, best.sources.size // sizeof(Source) - 1).supply = 1
    for i in range(blocks):
        source.supply += popcount(cells[i])
    for index in range(best.places[read].first_source, best.sources.size // sizeof(Source)):
        other = source_at(best, index)
        if (
            other.count == source.count and other.worth == source.worth and other.is_swap == source.is_swap
            and (other.kind.reading == WILD) == (source.kind.reading == WILD)
            and has_same_bonuses(other.kind, source.kind)
            and not required_among(best, cells_at(best, index))
        ):
            source_at(best, index).supply += source.supply
            add_all(cells_at(best, index), cells, blocks)
            return 0
    if source.supply:
        add_all(new_source(best, source, blocks), cells, blocks)
    return 0


cdef inline void keep_to_start(BestTracer best, u32 read, u64* cells, size_t blocks) noexcept nogil:
    # Only the start may give the first letter, and it may give no other.
    cdef bint has_start = has_cell(cells, best.start)
    if not read:
        memset(cells, 0, blocks * sizeof(u64))
    if has_start:
        flip_cell(cells, best.start)


cdef inline u32 required_among(BestTracer best, const u64* cells) noexcept nogil:
    # How many of the cells that the path must use are in this set.
    cdef u32 count = 0, i
    for i in range(best.through_count):
        count += has_cell(cells, best.through[i])
    return count


cdef inline u64* new_source(BestTracer best, Source source, size_t blocks) except NULL nogil:
    # Returns its cells, which are none so far.
    cdef size_t size = blocks * sizeof(u64)
    (<Source*>best.sources.extend(sizeof(Source)))[0] = source
    return <u64*>memset(best.source_cells.extend(size), 0, size)


cdef int look_back(BestTracer best, size_t blocks) except -1 nogil:
    # From the last letter to the first, works out where the rest could lie, and what it could be worth.
    cdef size_t i
    cdef u64* able = best.steps  # which is not yet in use
    cdef const u64* after
    cdef const Source* source
    cdef Place* here
    cdef u32 read, swaps, left, index
    cdef i64 worth, times
    cdef u64 some
    memset(onward_at(best, best.length, 0), 255, (best.swaps + 1) * blocks * sizeof(u64))
    here = best.places + best.length
    here.worth_left = here.dearest = 0
    for swaps in range(best.swaps + 1):
        here.most_worth[swaps], here.most_times[swaps] = 0, 1
    for read in reversed(range(best.length)):
        here = best.places + read
        here.worth_left, here.dearest = 0, here[1].dearest
        for index in range(here.first_source, here[1].first_source):
            source = source_at(best, index)
            worth = source.worth
            if source.kind.letter_times > 1:
                worth //= source.kind.letter_times
            here.worth_left = max(here.worth_left, worth + here[source.count].worth_left)
            here.dearest = max(here.dearest, worth)
        for swaps in range(best.swaps + 1):
            memset(able, 0, blocks * sizeof(u64))
            worth = times = 0
            for index in range(here.first_source, here[1].first_source):
                source, some = source_at(best, index), 0
                if source.is_swap > swaps:
                    break
                left = swaps - source.is_swap
                after = onward_at(best, read + source.count, left)
                for i in range(blocks):
                    able[i] |= cells_at(best, index)[i] & after[i]
                    some |= cells_at(best, index)[i] & after[i]
                if some:
                    worth = max(worth, source.worth + here[source.count].most_worth[left])
                    times = max(times, source.kind.word_times * here[source.count].most_times[left])
            here.most_worth[swaps], here.most_times[swaps] = worth, min(times, best.bonuses.times)
            spread(best.sets, able, onward_at(best, read, swaps))
            spend(best.watch, 8 * blocks)
    return 0


cdef inline i64 rank_of(BestTracer best, const Haul* haul, u32 swaps_left) noexcept nogil:
    # A path's merit, but with fewer swaps as the first thing to break a tie.
    cdef i64 merit = merit_of(best.scoring, best.length, haul), points = points_in(merit)
    return (points << 2 | swaps_left) << 2 * TIE_BITS | merit - (points << 2 * TIE_BITS)


cdef inline bint could_win(
    BestTracer best, u32 read, u32 swaps, Haul haul, i64 letter_bonuses
) noexcept nogil:
    cdef const Place* here = best.places + read
    haul.worth += min(here.most_worth[swaps], here.worth_left + letter_bonuses * here.dearest)
    haul.times = <i64>min(<double>haul.times * here.most_times[swaps], <double>best.bonuses.times)
    haul.gems = min(haul.gems + best.length - read, best.bonuses.gems)
    haul.wildcards = max(haul.wildcards, best.tracer.lacking)
    return rank_of(best, &haul, swaps) > best.rank


cdef int extend_plan(
    BestTracer best, u32 depth, u32 read, u32 swaps, Haul haul, i64 letter_bonuses, size_t blocks
) except -1 nogil:
    # Tries each source for the next step. `swaps` and `letter_bonuses` are those that are left.
    cdef size_t i
    cdef u64* step = best.steps + depth * blocks
    cdef const u64* after
    cdef const Source* source
    cdef u32 index, cells, swaps_left
    cdef i32 only = 0
    cdef i64 bonuses_left
    cdef Haul more
    for index in range(best.places[read].first_source, best.places[read + 1].first_source):
        source, cells = source_at(best, index), 0
        if source.is_swap > swaps or best.watch.work > best.tracer.give_up_at:
            break
        spend(best.watch, 4 * blocks + depth)
        swaps_left = swaps - source.is_swap
        after = onward_at(best, read + source.count, swaps_left)
        for i in range(blocks):
            step[i] = cells_at(best, index)[i] & best.near[depth * blocks + i] & after[i] & ~best.taken[i]
            if step[i]:
                cells, only = cells + popcount(step[i]), 64 * i + lowest_bit(step[i])
        if not cells:
            continue
        more, bonuses_left = haul, letter_bonuses - (source.kind.letter_times - 1)
        collect(&more, source.kind, source.worth)
        if source.is_swap:
            more.wildcards = haul.wildcards
        if bonuses_left < 0 or more.times > best.bonuses.times or more.gems > best.bonuses.gems:
            continue
        if not could_win(best, read + source.count, swaps_left, more, bonuses_left):
            continue
        if is_used_up(best, depth, index):
            continue
        if cells == 1:
            flip_cell(best.taken, only)
        if read + source.count == best.length:
            try_plan(best, depth + 1, &more, swaps_left)
        else:
            spread(best.sets, step, best.near + (depth + 1) * blocks)
            extend_plan(best, depth + 1, read + source.count, swaps_left, more, bonuses_left, blocks)
        if cells == 1:
            flip_cell(best.taken, only)
    return 0


cdef inline bint is_used_up(BestTracer best, u32 depth, u32 index) noexcept nogil:
    # Whether the earlier steps that keep to a source's cells leave none of them.
    cdef u32 supply = source_at(best, index).supply, inside = 0, earlier
    cdef u64 outside
    cdef size_t i
    for earlier in range(depth if depth >= supply else 0):
        outside = 0
        for i in range(best.sets.blocks):
            outside |= best.steps[earlier * best.sets.blocks + i] & ~cells_at(best, index)[i]
        inside += not outside
    return inside >= supply


cdef int try_plan(BestTracer best, u32 size, const Haul* haul, u32 swaps_left) except -1 nogil:
    cdef i64 rank = rank_of(best, haul, swaps_left)
    if rank <= best.rank or required_among(best, best.taken) < best.through_count:
        return 0
    if best.tracer.find_among(best.steps, size):
        best.rank, best.size, best.merit = rank, size, merit_of(best.scoring, best.length, haul)
        memcpy(best.path, best.tracer.path, size * sizeof(i32))
    return 0
