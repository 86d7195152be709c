/* The contract between the frontier drivers and their steps.
 *
 * A step is the innermost loop of a kernel. Each has a portable form in steps.pyx, which is the one
 * to read first, and vector forms in avx2.c, avx512.c and neon.c with the same results.
 * A step may read and write up to STEP_SLACK items past the end of any queue it is given.
 *
 * No step uses a gather. Plain loads in a loop of their own overlap more cache misses, and a gather is
 * several times slower still on Intel processors that are patched for Downfall. */
#ifndef WORDSOLVER_STEPS_H
#define WORDSOLVER_STEPS_H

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

#define WALK_SLICE 256

/* The nodes and cells of at most WALK_SLICE walks, and then of 16 that end at once. */
static inline void ws_fetch_walks(Node *fetched, uint32_t *cells, const Node *trie, const uint32_t *tile,
                                  const uint32_t *nodes, const uint32_t *places, size_t count) {
  for (size_t i = 0; i < count; i++) {
    fetched[i] = trie[nodes[i]];
    cells[i] = tile[places[i] >> PLACE_CELL & 0xFFFF];
  }
  for (size_t i = 0; i < 16; i++) fetched[count + i].mask = fetched[count + i].first = cells[count + i] = 0;
}

/* ---- Paths on small boards ----
 * A group is up to four boards of one shape, laid end to end over 64 spots. */

#define SPOTS 64
#define UNFINISHED 64u /* beside a spot: its cell is more than one digit, and the rest is the driver's business */
#define ANY_DIGIT 128u /* in place of a digit: every path may enter, and the driver finds its node */

typedef struct {
  uint32_t size;            /* the spots in use */
  uint8_t heads[SPOTS];     /* each spot's first digit, or ANY_DIGIT; 0 keeps every path out */
  uint8_t labels[SPOTS];    /* each spot's number, perhaps with UNFINISHED */
  uint64_t around[SPOTS];   /* its neighbours, as bits */
  uint8_t near[SPOTS][8];   /* NEON: its neighbours, or else itself */
  uint8_t edges[SPOTS];     /* AVX-512: the sides of its board that it touches */
  int8_t steps[16][8];      /* AVX-512: for those sides, the way to each neighbour, or 0 */
  uint32_t below[SPOTS];    /* portable: the digits below its first, as bits */
  uint64_t holders[4][256]; /* portable: for each byte of a node's mask, the spots that it may enter */
} Group;

#define PATH_ROOM (1 << 20)
#define PATH_ARRAY (PATH_ROOM + 5 * STEP_SLACK) /* no power of two, or the arrays would share cache sets */
#define PATH_SLICE 256
#define PATH_LANES 8

/* Every path so far, by number. Only the pages that a board reaches are ever touched. */
typedef struct {
  uint32_t count, word_count;
  uint64_t used[PATH_ARRAY];    /* all of its spots */
  uint32_t nodes[PATH_ARRAY];
  uint32_t parents[PATH_ARRAY]; /* the path that it extends */
  uint8_t spots[PATH_ARRAY];    /* its last */
  uint32_t words[PATH_ARRAY];   /* the numbers of some paths that spell a word */
} Paths;

/* Appends, in any order, every way to extend the paths from `first` to `last` by one spot, with that
 * spot's label in `spots`. Appends to `words` those of them that spell a word as they are.
 * Takes a multiple of PATH_LANES paths, and at most PATH_SLICE. */
typedef void (*PathStep)(const Node *trie, const Group *group, Paths *paths, size_t first, size_t last);

/* Each path's node. */
static inline void ws_fetch_nodes(Node *fetched, const Node *trie, const uint32_t *nodes, size_t count) {
  for (size_t i = 0; i < count; i += PATH_LANES)
    for (size_t lane = 0; lane < PATH_LANES; lane++) fetched[i + lane] = trie[nodes[i + lane]];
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
  uint32_t group_size; /* the spots that are worth filling with boards; one board may always take SPOTS */
} Steps;

/* For each byte: the positions of its set bits, lowest first, a byte each. */
extern const uint64_t ws_set_bits[256];

/* All NULL where the build has no such kernel. */
extern const Steps ws_avx2_steps, ws_avx512_steps, ws_neon_steps;

#endif
