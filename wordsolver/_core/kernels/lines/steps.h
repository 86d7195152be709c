/* The contract between the line drivers and their steps. Read ../step.h first. */
#ifndef WORDSOLVER_LINE_STEPS_H
#define WORDSOLVER_LINE_STEPS_H

#include "kernels/step.h"

/* ---- Short lists ----
 * A screen deals the words into groups. Eight groups are a bank, and the bits of a byte. A patch is a
 * piece of the grid with one byte a cell, and a plane holds, for each cell of a patch, the groups of one
 * bank that allow its letter at one place in a word. */

#define SCREEN_DEPTH 4 /* the letters of a word that are screened */
#define SCREEN_SPAN 1024
#define LONG_CELL 32u /* beside a head: the cell has several letters */

/* A cell's head is its first digit, or 0 if no word can use the cell. The last two fields only save work
 * where a vector can look up just 16 entries at a time. */
typedef struct {
  uint8_t of_number[256];
  uint8_t needed_bits; /* clearing a number's other bits does not change its head */
  uint32_t used_rows;  /* bit r: some number from 16 * r to 16 * r + 15 has only needed bits, and a head */
} Heads;

typedef struct {
  uint8_t groups[SCREEN_DEPTH][32]; /* for a place in a word and a head: the groups that allow it */
} Bank;

typedef struct {
  uint8_t *cells;  /* row by row */
  uint8_t *planes; /* SCREEN_DEPTH for each bank in turn */
  size_t size;     /* of `cells`, and of each plane: a multiple of 64 */
  size_t pitch;    /* the length of a row */
  size_t bank_count;
} Patch;

/* Replaces the number in each of the patch's cells by its head, and fills the planes. */
typedef void (*PlanesStep)(const Heads *heads, const Bank *banks, const Patch *patch);

/* A line passes if one group allows each of its first SCREEN_DEPTH cells at its place. For each cell from
 * `first` to `last` where lines in some of the `directions` pass, this writes cell * 256 + those
 * directions, in order, and returns how many. Takes at most SCREEN_SPAN cells, whose lines must stay
 * inside the patch. Directions are bits: E, W, S, N, SE, SW, NE, NW, the first lowest.
 * `expected` is a guess at the result, and affects only the speed. */
typedef uint32_t (*ScreenStep)(const Patch *patch, size_t first, size_t last, uint32_t directions, uint32_t expected,
                               uint32_t *passed);

/* ---- Long lists ----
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
  PlanesStep fill_planes;
  ScreenStep screen;
  SiftStep sift;
  AdvanceStep advance_lines;
} LineSteps;

/* The portable kernel's steps for short lists, which are in portable.c. */
extern const PlanesStep ws_portable_fill_planes;
extern const ScreenStep ws_portable_screen;

/* All NULL where the build has no such kernel. */
extern const LineSteps ws_avx2_line_steps, ws_avx512_line_steps, ws_neon_line_steps;

#endif
