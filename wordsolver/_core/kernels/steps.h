/* The contract between the two frontier drivers and their steps.
 *
 * A step is the innermost loop of a kernel. Each has a portable form in steps.pyx, which is the one
 * to read first, and vector forms in avx2.c and avx512.c with the same results.
 * A step may read and write up to STEP_SLACK items past the end of any queue it is given. */
#ifndef WORDSOLVER_STEPS_H
#define WORDSOLVER_STEPS_H

#include <string.h>

#include "base.h"

#define STEP_SLACK 64

/* ---- Lines ----
 * A tile is a piece of the grid with one uint32_t a cell: the cell's digits, five bits each, the
 * first lowest. */

#define IRREGULAR 0x80000000u /* beside the digits: the cell is not one letter */
#define HAND_OVER 31u         /* in their place: the general walker must take over here */

/* A walk's `place`: bits 0-2 count the digits taken from its cell, bits 3-18 are that cell in the
 * tile, and the rest count the cells behind it. */
#define PLACE_CELL 3
#define PLACE_SPAN 19

typedef struct {
  uint32_t *nodes, *places;
  uint32_t count;
} Walks;

/* A sieve is a Bloom filter of windows: runs of up to five cells that begin a word, read from either
 * end. A window's key sums its cells, each shifted five bits further than the next. Of two multiples
 * of the key, the first chooses an entry, and the bits that they share must all be clear in it. */

#define WINDOW 5
#define SIEVE_SPAN 1024
#define FIRST_FACTOR 0x9E3779B1u
#define SECOND_FACTOR 0x2C1B3C6Du

typedef struct {
  const uint32_t *entries;
  uint32_t shift;          /* from the first multiple to the entry's index */
  int32_t offsets[WINDOW]; /* of a window's cells in the tile; a short window repeats its last */
  int irregular;           /* whether any cell is; a window with such a cell always passes */
} Sifting;

/* Writes the index of each window, of those that begin at tile[0 .. count), that passes the sieve,
 * and returns how many. Takes at most SIEVE_SPAN windows. */
typedef uint32_t (*SiftStep)(const Sifting *sifting, const uint32_t *tile, uint32_t count, uint32_t *passed);

/* Moves every walk one digit on, and drops those that the trie ends. `stride` is what a whole cell
 * adds to a place. Before it moves, a walk that has read a word or met HAND_OVER is copied to
 * `events`. */
typedef void (*LineStep)(const Node *trie, const uint32_t *tile, uint32_t stride, Walks *walks, Walks *events);

/* ---- Paths on small boards ----
 * A group is up to four boards of one shape, laid end to end over 64 spots. */

#define SPOTS 64
#define UNFINISHED 64u /* beside a spot: its cell has more digits, which are the driver's business */

typedef struct {
  uint8_t heads[SPOTS];         /* each spot's first digit */
  uint8_t labels[SPOTS];        /* each spot's number, perhaps with UNFINISHED */
  uint8_t edges[SPOTS];         /* AVX-512: the sides of its board that it touches */
  int8_t steps[16][8];          /* AVX-512: for those sides, the way to each neighbour, or 0 */
  uint8_t near[SPOTS][16];      /* AVX2: its neighbours' labels, or else its own; then their first digits */
  uint32_t below[SPOTS];        /* portable: the digits below its first, as bits */
  uint64_t around[SPOTS];       /* portable: its neighbours as bits */
  uint64_t holders[4][256];     /* portable: for each byte of a node's mask, the spots with those digits */
} Group;

typedef struct {
  uint32_t *nodes;
  uint8_t *spots; /* each path's last */
  uint64_t *used; /* all of its spots */
  uint32_t count;
} Paths;

#define PATH_SLICE 512

/* Appends to `out` every way to extend a path by one spot, with that spot's label in `spots`.
 * Appends to `words`, without `used`, the paths that spell a word. Takes at most PATH_SLICE paths. */
typedef void (*PathStep)(const Node *trie, const Group *group, const Paths *paths, Paths *out, Paths *words);

/* Each path's node, and then 16 empty ones. Plain loads overlap more cache misses than a gather does. */
static inline void ws_fetch_nodes(Node *fetched, const Node *trie, const Paths *paths) {
  size_t i = 0;
  for (; i + 4 <= paths->count; i += 4)
    for (size_t j = i; j < i + 4; j++) fetched[j] = trie[paths->nodes[j]];
  for (; i < paths->count; i++) fetched[i] = trie[paths->nodes[i]];
  memset(fetched + i, 0, 16 * sizeof(Node));
}

/* ---- Paths on large boards ----
 * A ring has a byte for each of a cell's eight neighbours, with its first digit in bits 0-4.
 * Bits 5 and 7 are clear, and bit 6 is the driver's. */

/* Writes index * 8 + direction for each neighbour whose digit is a set bit of the mask with the
 * same index, and returns how many. Takes at most PATH_SLICE masks, each below 2^32. */
typedef uint32_t (*PickStep)(const uint64_t *masks, const uint64_t *rings, uint32_t count, uint16_t *picks);

typedef struct {
  SiftStep sift;
  LineStep advance_lines;
  PathStep extend_paths;
  PickStep pick_neighbours;
} Steps;

/* For each byte: the positions of its set bits, lowest first, a byte each. */
extern const uint64_t ws_set_bits[256];

/* All NULL where the build has no such kernel. */
extern const Steps ws_avx2_steps, ws_avx512_steps;

#endif
