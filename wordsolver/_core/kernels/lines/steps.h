/* The contract between the line drivers and their steps. Read ../step.h first. */
#ifndef WORDSOLVER_LINE_STEPS_H
#define WORDSOLVER_LINE_STEPS_H

#include "kernels/step.h"

/* A tile is a piece of the grid with one uint32_t a cell: the cell's digits, five bits each, the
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
typedef void (*AdvanceStep)(const Node *trie, const uint32_t *tile, uint32_t stride, Walks *walks, Walks *events);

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

typedef struct {
  SiftStep sift;
  AdvanceStep advance_lines;
} LineSteps;

/* All NULL where the build has no such kernel. */
extern const LineSteps ws_avx2_line_steps, ws_avx512_line_steps, ws_neon_line_steps;

#endif
