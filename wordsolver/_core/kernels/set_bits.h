/* The table with which the kernels that have no compress instruction list the set bits of a byte. */
#ifndef WORDSOLVER_SET_BITS_H
#define WORDSOLVER_SET_BITS_H

#include "base.h"

#define ONES(m) (((m)&1) + ((m) >> 1 & 1) + ((m) >> 2 & 1) + ((m) >> 3 & 1) + ((m) >> 4 & 1) + ((m) >> 5 & 1) + ((m) >> 6 & 1))
#define PUT(m, bit) ((uint64_t)((m) >> bit & 1) * bit << 8 * ONES((m) & ((1 << bit) - 1)))
#define ROW1(m) PUT(m, 1) | PUT(m, 2) | PUT(m, 3) | PUT(m, 4) | PUT(m, 5) | PUT(m, 6) | PUT(m, 7)
#define ROW4(m) ROW1(m), ROW1(m + 1), ROW1(m + 2), ROW1(m + 3)
#define ROW16(m) ROW4(m), ROW4(m + 4), ROW4(m + 8), ROW4(m + 12)
#define ROW64(m) ROW16(m), ROW16(m + 16), ROW16(m + 32), ROW16(m + 48)

/* For each byte: the positions of its set bits, lowest first, a byte each. */
static const uint64_t ws_set_bits[256] = {ROW64(0), ROW64(64), ROW64(128), ROW64(192)};

#undef ONES
#undef PUT
#undef ROW1
#undef ROW4
#undef ROW16
#undef ROW64

#endif
