/* The contract between the path drivers and their steps. Read ../step.h first. */
#ifndef WORDSOLVER_PATH_STEPS_H
#define WORDSOLVER_PATH_STEPS_H

#include "kernels/step.h"

/* ---- Paths on small boards ----
 * A group is up to four boards of one shape, laid end to end over 64 spots. */

#define SPOTS 64
#define UNFINISHED 64u /* beside a spot: its cell is more than one digit, and the rest is the driver's business */
#define ANY_DIGIT 128u /* in place of a digit: every path may enter, and the driver finds its node */

/* Here and in Paths, each array starts on a cache line if the whole does. */
typedef struct {
  uint8_t heads[SPOTS];       /* each spot's first digit, or ANY_DIGIT; 0 keeps every path out */
  uint8_t labels[SPOTS];      /* each spot's number, perhaps with UNFINISHED */
  uint8_t boards[SPOTS];      /* its board, as a bit */
  uint64_t around[SPOTS];     /* its neighbours, as bits */
  uint8_t near[SPOTS][8];     /* NEON: its neighbours, or else itself */
  uint8_t edges[SPOTS];       /* AVX-512: the sides of its board that it touches */
  int8_t steps[16][8];        /* AVX-512: for those sides, the way to each neighbour, or 0 */
  uint32_t below[SPOTS];      /* portable: the digits below its first, as bits */
  uint64_t holders[4][256];   /* portable: for each byte of a node's mask, the spots that it may enter */
  uint32_t size;              /* the spots in use */
} Group;

#define PATH_ROOM (1 << 20)
#define PATH_ARRAY (PATH_ROOM + 5 * STEP_SLACK) /* no power of two, or the arrays would share cache sets */
#define PATH_SLICE 512
#define PATH_LANES 8

/* The paths, by number. Only the pages that a board reaches are ever touched. */
typedef struct {
  uint64_t used[PATH_ARRAY];    /* all of its spots */
  uint32_t nodes[PATH_ARRAY];
  uint32_t parents[PATH_ARRAY]; /* the path that it extends */
  uint8_t spots[PATH_ARRAY];    /* its last */
  uint32_t words[PATH_ARRAY];   /* the numbers of some paths that spell a word */
  uint32_t count, word_count;
  int linked;    /* unless it is set, no spot is UNFINISHED, and a step may leave `parents` unwritten */
  uint8_t *seen; /* NULL, or for each node: the boards on which its word was found */
} Paths;

/* Appends, in any order, every way to extend the paths from `first` to `last` by one spot, with that
 * spot's label in `spots`. Appends to `words` those of them that spell a word as they are.
 * With `seen`, it marks each such word there, and appends the word's node in place of the path.
 * Takes a multiple of PATH_LANES paths, and at most the kernel's `slice`. */
typedef void (*ExtendStep)(const Node *trie, const Group *group, Paths *paths, size_t first, size_t last);

/* Each path's node. */
static inline void ws_fetch_nodes(Node *fetched, const Node *trie, const uint32_t *nodes, size_t count) {
  for (size_t i = 0; i < count; i += PATH_LANES)
    for (size_t lane = 0; lane < PATH_LANES; lane++) fetched[i + lane] = trie[nodes[i + lane]];
}

/* Does what `seen` asks for, to the paths in `words` from `first` up to `last`. It takes four at a time, so
 * the list is filled up with its first word. */
static inline void ws_mark_words(const Group *group, Paths *paths, size_t first, size_t last) {
  uint8_t *seen = paths->seen;
  uint32_t *words = paths->words;
  if (!seen) return;
  words[last] = words[last + 1] = words[last + 2] = words[first];
  for (size_t i = first; i < last; i += 4) {
    uint32_t nodes[4];
    uint8_t boards[4];
    for (size_t lane = 0; lane < 4; lane++) {
      const size_t path = words[i + lane];
      nodes[lane] = paths->nodes[path], boards[lane] = group->boards[paths->spots[path]];
    }
    for (size_t lane = 0; lane < 4; lane++) words[i + lane] = nodes[lane], seen[nodes[lane]] |= boards[lane];
  }
}

/* ---- Paths on large boards ----
 * A ring has a byte for each of a cell's eight neighbours, with its first digit in bits 0-4.
 * Bits 5 and 7 are clear, and bit 6 is the driver's. */

/* Writes index * 8 + direction for each neighbour whose digit is a set bit of the mask with the
 * same index, and returns how many. Takes at most PATH_SLICE masks, each below 2^32. */
typedef uint32_t (*PickStep)(const uint64_t *masks, const uint64_t *rings, uint32_t count, uint16_t *picks);

typedef struct {
  ExtendStep extend_paths;
  PickStep pick_neighbours;
  uint32_t group_size; /* the spots that are worth filling with boards; one board may always take SPOTS */
  uint32_t slice;      /* the most paths that `extend_paths` takes at once */
} PathSteps;

/* All NULL where the build has no such kernel. */
extern const PathSteps ws_avx2_path_steps, ws_avx512_path_steps, ws_neon_path_steps;

/* On x86-64, the portable kernel's `extend_paths` for groups of up to its `group_size`. Elsewhere all 0. */
extern const PathSteps ws_portable_path_steps;

#endif
