/* The contract between the two frontier drivers and their steps.
 *
 * A step is the innermost loop of a kernel. Each has a portable form in steps.pyx, which is the one
 * to read first, and vector forms in avx2.c and avx512.c with the same results.
 * A step may read and write up to STEP_SLACK items past the end of any queue it is given. */
#ifndef WORDSOLVER_STEPS_H
#define WORDSOLVER_STEPS_H

#include "base.h"

#define STEP_SLACK 64

/* ---- Lines ----
 * A tile is a piece of the grid with one uint32_t a cell: the cell's digits, five bits each, the
 * first lowest. HAND_OVER marks where the general walker must take over. */

#define HAND_OVER 31u
#define SIEVE_SPAN 1024

/* A walk's `place`: bits 0-2 count the digits taken from its cell, bits 3-18 are that cell in the
 * tile, and the rest count the cells behind it. */
#define PLACE_CELL 3
#define PLACE_SPAN 19

typedef struct {
  uint32_t *nodes, *places;
  uint32_t count;
} Walks;

/* Looks up the windows of four cells, `step` apart, that begin at tile[0 .. count), where count is
 * at most SIEVE_SPAN. A window's key holds five bits a cell, the first cell highest, with HAND_OVER
 * for a cell of several digits. For each that may begin a word, forwards (bit 0) or backwards
 * (bit 1), it writes index << 22 | key << 2 | bits. Returns how many. */
typedef uint32_t (*SiftStep)(const uint32_t *sieve, const uint32_t *tile, int32_t step, uint32_t count,
                             uint32_t *passed);

/* Moves every walk one digit on, and drops those that the trie ends. `stride` is what a whole cell
 * adds to a place. Before it moves, a walk that has read a word or met HAND_OVER is copied to
 * `events`. */
typedef void (*LineStep)(const Node *trie, const uint32_t *tile, uint32_t stride, Walks *walks, Walks *events);

/* ---- Paths ----
 * A group is as many boards of one shape as fit into 64 spots, laid end to end. */

#define SPOTS 64
#define UNFINISHED 64u /* beside a spot: the path has taken only the first digit of that cell */

typedef struct {
  uint8_t heads[SPOTS];          /* each spot's first digit */
  uint8_t labels[SPOTS];         /* each spot's number, with UNFINISHED if it has more digits */
  uint8_t edges[SPOTS];          /* AVX-512: the sides of its board that it touches */
  int8_t steps[16][8];           /* AVX-512: for those sides, the way to each neighbour, or 0 */
  uint8_t near[2 * SPOTS][8];    /* AVX2: for each label, its neighbours, or else itself */
  uint8_t near_heads[2 * SPOTS][8]; /* AVX2: their first digits */
  uint64_t around[2 * SPOTS];    /* portable: for each label, its neighbours as bits */
  uint64_t holders[4][256];      /* portable: for each byte of a node's mask, the spots with those digits */
} Group;

typedef struct {
  uint32_t *nodes;
  uint64_t *used; /* the spots on the path */
  uint8_t *labels; /* its last spot */
} Paths;

#define PATH_SLICE 512

/* Writes to `out` every way to extend `count` paths by one spot, and returns how many; count is at
 * most PATH_SLICE. An unfinished path is not extended. Bit i of `events` is set if path i is
 * unfinished or spells a word; bits from `count` on are undefined. */
typedef uint32_t (*PathStep)(const Node *trie, const Group *group, Paths in, uint32_t count, Paths out,
                             uint8_t *events);

typedef struct {
  SiftStep sift;
  LineStep advance_lines;
  PathStep extend_paths;
} Steps;

/* All NULL where the build has no such kernel. */
extern const Steps ws_avx2_steps, ws_avx512_steps;

#endif
