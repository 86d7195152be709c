"""Runs a screen over the grid, and walks the lines that pass.

The grid is copied a patch at a time, with a margin of its surroundings. Past the edge of a grid that
does not wrap, the margin holds the number 0. That may be a letter, but a line that passes by mistake
costs only time, since the general walker reads the grid itself.
"""

from libc.string cimport memcpy, memset

from ..base cimport Kernel, i32, lowest_bit, prefetch, u8, u32, u64
from ..board cimport Board, col_step, kind_at, row_step
from ..buffer cimport Buffer
from ..kernels.lines.steps cimport (
    LONG_CELL, SCREEN_DEPTH, SCREEN_SPAN, STEP_SLACK, Heads, LineSteps, Patch, ScreenStep, steps_of
)
from ..watch cimport spend
from .query cimport Query
from .screen cimport Screen
from .tables cimport flagged_head
from .walker cimport LineWalker, is_full

cdef enum:
    MARGIN = SCREEN_DEPTH - 1
    PATCH_WIDTH = 1018    # without the margin
    PATCH_CELLS = 67_000  # with it, shared among the banks, so that the planes fit the second-level cache
    PUZZLE_ROOM = 16_000  # bytes on the stack, which save a small search from allocating

    CACHE_LINE = 64
    CASE_BIT = 0x20  # in Latin-1, the difference between a capital and a small letter


# A patch's place in the grid, margin aside.
cdef struct Area:
    i32 top, left, height, width


cdef int walk_screened(
    Screen screen, LineWalker walker, Kernel kernel, Buffer memory, i32 top, i32 bottom, i32 left, i32 right
) except -1 nogil:
    cdef LineSteps steps = steps_of(kernel)
    cdef Area area = Area(top, left, 0, 0)
    cdef Heads heads
    cdef Patch patch
    cdef u8[PUZZLE_ROOM] room
    cdef i32 most_cells = PATCH_CELLS // screen.bank_count
    list_heads(&heads, walker.query)
    while area.left < right:
        area.top, area.width = top, min(right - area.left, <i32>PATCH_WIDTH)
        while area.top < bottom and not is_full(walker):
            area.height = min(bottom - area.top, most_cells // (area.width + 2 * MARGIN) - 2 * MARGIN)
            lay_out(&patch, area, screen.bank_count, room, memory)
            fill(&patch, walker.query.board, area)
            steps.fill_planes(&heads, screen.banks, &patch)
            if walker.query.has_long_cells:
                open_after_long_cells(&patch)
            walk_patch(&patch, area, steps.screen, walker)
            spend(walker.watch, patch.size * patch.bank_count // 8)
            area.top += area.height
        area.left += area.width
    return 0


cdef void list_heads(Heads* heads, Query query) noexcept nogil:
    cdef u64[32] eights  # the heads, eight at a time
    cdef u64 case_matters = 0
    cdef u32 rows = 0, i
    if query.board.wide:
        for i in range(256):  # `copy_cells` looks the heads up itself
            heads.of_number[i] = i if i < 2 * LONG_CELL else 0
    else:
        memcpy(heads.of_number, query.spellings.heads, 256)
        if query.spellings.long_kinds and not query.has_long_cells:
            heads.of_number[query.spellings.last_long_kind] = 0  # it is not in this grid
    memcpy(eights, heads.of_number, 256)
    for i in range(32):
        case_matters |= eights[i] ^ eights[i ^ CASE_BIT // 8]
    for i in range(16):
        rows |= <u32>(eights[2 * i] | eights[2 * i + 1] != 0) << i
    heads.needed_bits, heads.used_rows = 255, rows
    if not case_matters:
        heads.needed_bits, heads.used_rows = 255 - CASE_BIT, rows & 0x3333  # the rows without that bit


cdef int lay_out(Patch* patch, Area area, size_t bank_count, u8* room, Buffer memory) except -1 nogil:
    patch.bank_count, patch.pitch = bank_count, area.width + 2 * MARGIN
    # An odd number of cache lines, or the planes could compete for the same sets of the cache.
    patch.size = ((area.height + 2 * MARGIN) * patch.pitch // CACHE_LINE + 1 | 1) * CACHE_LINE
    cdef size_t spare = CACHE_LINE + STEP_SLACK  # to align the start, and to read past the end
    # Before the cells is one more plane, for `open_after_long_cells`.
    cdef size_t needed = (2 + SCREEN_DEPTH * bank_count) * patch.size + spare
    cdef u8* start = room if needed <= PUZZLE_ROOM else <u8*>memory.reserve(needed)
    patch.cells = start + (-<size_t>start % CACHE_LINE) + patch.size
    patch.planes = patch.cells + patch.size
    return 0


cdef void fill(const Patch* patch, const Board* board, Area area) noexcept nogil:
    cdef i32 pitch = patch.pitch, origin = area.left - MARGIN, row, first, i
    cdef i32 begin = max(0, -origin), end = min(pitch, board.cols - origin)
    cdef u8* out = patch.cells
    for row in range(area.top - MARGIN, area.top + area.height + MARGIN):
        if board.wrap or 0 <= row < board.rows:
            first = wrapped(row, board.rows) * board.cols
            memset(out, 0, MARGIN)
            memset(out + pitch - MARGIN, 0, MARGIN)
            copy_cells(out + begin, board, first + origin + begin, end - begin)
            if board.wrap:
                for i in range(begin):
                    copy_cells(out + i, board, first + wrapped(origin + i, board.cols), 1)
                for i in range(end, pitch):
                    copy_cells(out + i, board, first + wrapped(origin + i, board.cols), 1)
        else:
            memset(out, 0, pitch)
        out += pitch
    memset(out, 0, patch.cells + patch.size - out)


cdef inline i32 wrapped(i32 index, i32 size) noexcept nogil:
    while index < 0:
        index += size
    while index >= size:
        index -= size
    return index


cdef inline void copy_cells(u8* out, const Board* board, i32 first, i32 count) noexcept nogil:
    cdef Board own  # a store cannot change a copy, so its fields stay in registers
    cdef i32 i
    if board.wide:
        own.numbers, own.wide, own.size = board.numbers, True, board.size
        own.kinds, own.kind_count = board.kinds, board.kind_count
        for i in range(count):
            out[i] = flagged_head(kind_at(&own, first + i))
    else:
        memcpy(out, board.numbers + first, count)


cdef void open_after_long_cells(const Patch* patch) noexcept nogil:
    # After a cell of several letters, a line's cells are out of step with the word's places. So a cell
    # that is n steps along a line from such a cell allows every group, at place n and later.
    cdef Py_ssize_t size = patch.size, place, step, i
    cdef const u8* cells = patch.cells
    cdef u8* near = patch.cells - size
    cdef u8* plane
    cdef size_t direction, bank
    memset(near, 0, size)
    for place in range(1, SCREEN_DEPTH):
        for direction in range(8):
            step = place * (row_step(direction) * <Py_ssize_t>patch.pitch + col_step(direction))
            for i in range(max(0, step), size + min(0, step)):
                near[i] |= cells[i - step]
        for bank in range(patch.bank_count):
            plane = patch.planes + (SCREEN_DEPTH * bank + place) * size
            for i in range(size):
                plane[i] |= 255 if near[i] & LONG_CELL else 0


cdef inline void prefetch_row(const Board* board, Area area, i32 row) noexcept nogil:
    # The next patch down arrives from memory while this one is screened.
    cdef size_t i
    if row < board.rows and not board.wide:
        for i in range(<size_t>(area.width + CACHE_LINE - 1) // CACHE_LINE):
            prefetch(board.numbers + (row * board.cols + area.left) + CACHE_LINE * i)


cdef int walk_patch(const Patch* patch, Area area, ScreenStep screen, LineWalker walker) except -1 nogil:
    cdef u32[SCREEN_SPAN + STEP_SLACK] passed
    cdef u32 pitch = patch.pitch, corner = MARGIN * pitch + MARGIN, first = corner
    cdef u32 end = corner + (area.height - 1) * pitch + area.width, last, cell, ways, i
    cdef u32 count = SCREEN_SPAN  # expect a puzzle, in which words start all over
    cdef i32 row, col
    while first < end:
        last = min(first + SCREEN_SPAN, end)
        prefetch_row(walker.query.board, area, area.top + area.height + first // pitch)
        count = screen(patch, first, last, walker.query.directions, count, passed)
        for i in range(count):
            if is_full(walker):
                return 0
            cell = (passed[i] >> 8) - corner
            row, col = cell // pitch, cell % pitch
            ways = passed[i] & 255 if col < area.width else 0  # the margin is another patch's
            while ways:
                walker.walk(area.top + row, area.left + col, lowest_bit(ways), 0)
                ways &= ways - 1
        first = last
    return 0
