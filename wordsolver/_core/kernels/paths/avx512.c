/* The steps of steps.h for AVX-512. */
#include "steps.h"

#if WS_X86
#include "kernels/avx512.h"

/* Paths on small boards are taken in blocks of sixteen. */

#define SLICE 1024

/* Nodes are fetched this many paths ahead, and words are marked while new paths are made. The processor then
 * works on vectors while it waits for memory. */
#define FETCH_AHEAD 48
#define MARKS_PER_RUN 6

/* Up to sixteen new paths, which extend those of one block. */
typedef struct {
  uint16_t offset, block;
} Run;

/* What one stage of `extend_paths` leaves for the next. */
typedef struct {
  _Alignas(64) Node fetched[SLICE + 8];
  uint8_t owners[8 * SLICE + 64]; /* for each new path: its parent's place in the block */
  uint8_t boards[SLICE + 16];     /* for each word */
  Run runs[SLICE / 2 + 8];
} Work;

AVX512 static inline V widen(const uint8_t *bytes) { return _mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)bytes)); }

AVX512 static inline V widen_eight(const uint8_t *bytes) {
  return _mm512_cvtepu8_epi64(_mm_loadl_epi64((const __m128i *)bytes));
}

/* Eight paths times eight neighbours are the 64 bytes of a vector. One bit shuffle asks each path's
 * node about its neighbours' digits, and another asks its used spots about the neighbours
 * themselves. What is left is every extension of all eight.
 *
 * Fetches the nodes, writes the new paths' spots and owners, and returns the number of runs. */
AVX512 static inline size_t choose_spots(Work *work, const Node *trie, const Group *group, Paths *paths,
                                         size_t first, size_t count) {
  const V heads = load(group->heads), labels = load(group->labels), edges = load(group->edges);
  const V steps_low = load(group->steps[0]), steps_high = load(group->steps[8]);
  const int64_t bytes = 0x0101010101010101;
  const V eights = _mm512_setr_epi64(0, bytes, 2 * bytes, 3 * bytes, 4 * bytes, 5 * bytes, 6 * bytes, 7 * bytes);
  const __m256i offsets = _mm256_setr_epi32(0, 16, 32, 48, 64, 80, 96, 112);
  uint8_t *spots = paths->spots + paths->count;
  size_t made = 0, runs = 0;
  ws_fetch_nodes(work->fetched, trie, paths->nodes + first, count < FETCH_AHEAD ? count : FETCH_AHEAD);
  store(work->fetched + count, _mm512_setzero_si512());
  for (size_t block = 0; block < count; block += 16) {
    const size_t before = made;
    for (size_t half = 0; half < 16 && block + half < count; half += 8) {
      const size_t i = block + half, ahead = i + FETCH_AHEAD;
      if (ahead < count) ws_fetch_nodes(work->fetched + ahead, trie, paths->nodes + first + ahead, 8);
      V last = _mm512_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)(paths->spots + first + i)));
      last = _mm512_shuffle_epi8(last, eights);
      V steps = _mm512_permutex2var_epi64(steps_low, _mm512_permutexvar_epi8(last, edges), steps_high);
      V near = _mm512_add_epi8(last, steps), digits = _mm512_permutexvar_epi8(near, heads);
      __mmask64 fits = _mm512_bitshuffle_epi64_mask(load(work->fetched + i), digits);
      fits |= _mm512_movepi8_mask(digits); /* ANY_DIGIT */
      __mmask64 open = fits & ~_mm512_bitshuffle_epi64_mask(load(paths->used + first + i), near);
      V owners = _mm512_add_epi8(eights, _mm512_set1_epi8((char)half));
      store(work->owners + made, _mm512_maskz_compress_epi8(open, owners));
      store(spots + made, _mm512_maskz_compress_epi8(open, _mm512_permutexvar_epi8(near, labels)));
      made += ws_popcount(open);
    }
    /* Writing all eight runs that a block can have saves a branch that could not be predicted. */
    const __m256i run = _mm256_set1_epi32((int)(block << 16 | before));
    _mm256_storeu_si256((__m256i *)(work->runs + runs), _mm256_add_epi32(run, offsets));
    runs += (made - before + 15) / 16;
  }
  paths->count += (uint32_t)made;
  return runs;
}

/* Returns how many words it has added to the list. */
AVX512 static inline size_t list_words(Work *work, const Group *group, Paths *paths, size_t first, size_t count) {
  const V lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), bits = load(group->boards);
  const int marking = paths->seen != NULL;
  uint32_t *words = paths->words + paths->word_count;
  size_t found = 0;
  for (size_t i = 0; i < count; i += 16) {
    const __mmask16 ends = _mm512_movepi32_mask(field(load(work->fetched + i), load(work->fetched + i + 8), 0));
    if (marking) {
      const __m128i spots = _mm_maskz_compress_epi8(ends, _mm_loadu_si128((const __m128i *)(paths->spots + first + i)));
      const V boards = _mm512_permutexvar_epi8(_mm512_castsi128_si512(spots), bits);
      _mm_storeu_si128((__m128i *)(work->boards + found), _mm512_castsi512_si128(boards));
      keep(words + found, ends, load(paths->nodes + first + i));
    } else {
      keep(words + found, ends, _mm512_add_epi32(lanes, each32((int)(first + i))));
    }
    found += ws_popcount(ends);
  }
  paths->word_count += (uint32_t)found;
  return found;
}

/* Writes the rest of sixteen paths at `at`. The block of their parents starts at path `block`. */
AVX512 static inline void make_paths(Paths *paths, size_t at, size_t block, const Node *nodes,
                                     const uint8_t *owners, V heads, int linked) {
  const V low = load(nodes), high = load(nodes + 8), owner = widen(owners), twice = _mm512_add_epi32(owner, owner);
  const V used_low = load(paths->used + block), used_high = load(paths->used + block + 8);
  const V mask = _mm512_permutex2var_epi32(low, twice, high);
  const V children = _mm512_permutex2var_epi32(low, _mm512_add_epi32(twice, each32(1)), high);
  const V digit = _mm512_maskz_permutexvar_epi8(0x1111111111111111, widen(paths->spots + at), heads);
  store(paths->nodes + at, child_of(mask, children, digit));
  if (linked) store(paths->parents + at, _mm512_add_epi32(owner, each32((int)block)));
  for (size_t half = 0; half < 16; half += 8) {
    const V before = _mm512_permutex2var_epi64(used_low, widen_eight(owners + half), used_high);
    const V bit = _mm512_rolv_epi64(_mm512_set1_epi64(1), widen_eight(paths->spots + at + half));
    store(paths->used + at + half, _mm512_or_si512(before, bit));
  }
}

AVX512 static void extend_paths(const Node *trie, const Group *group, Paths *paths, size_t first, size_t last) {
  const V heads = load(group->heads);
  const size_t start = paths->count;
  const uint32_t *words = paths->words + paths->word_count;
  const int linked = paths->linked;
  uint8_t *seen = paths->seen;
  Work work;
  const size_t runs = choose_spots(&work, trie, group, paths, first, last - first);
  const size_t found = list_words(&work, group, paths, first, last - first), to_mark = seen ? found : 0;
  size_t marked = 0;
  /* A short run writes past its end, and the next one writes over that. */
  for (size_t i = 0; i < runs; i++) {
    const Run run = work.runs[i];
    make_paths(paths, start + run.offset, first + run.block, work.fetched + run.block, work.owners + run.offset,
               heads, linked);
    if (marked + MARKS_PER_RUN <= to_mark) {
      for (size_t word = 0; word < MARKS_PER_RUN; word++) seen[words[marked + word]] |= work.boards[marked + word];
      marked += MARKS_PER_RUN;
    }
  }
  for (; marked < to_mark; marked++) seen[words[marked]] |= work.boards[marked];
}

AVX512 static uint32_t pick_neighbours(const uint64_t *masks, const uint64_t *rings, uint32_t count,
                                       uint16_t *picks) {
  const int64_t first = 0x0706050403020100, next = 0x0808080808080808;
  const V places = _mm512_setr_epi64(first, first + next, first + 2 * next, first + 3 * next, first + 4 * next,
                                     first + 5 * next, first + 6 * next, first + 7 * next);
  uint32_t made = 0;
  for (uint32_t i = 0; i < count; i += 8) {
    V mask = _mm512_maskz_loadu_epi64((__mmask8)first_lanes(count - i), masks + i);
    __mmask64 open = _mm512_bitshuffle_epi64_mask(mask, load(rings + i));
    V chosen = _mm512_maskz_compress_epi8(open, places), base = _mm512_set1_epi16((short)(8 * i));
    store(picks + made, _mm512_add_epi16(base, _mm512_cvtepu8_epi16(_mm512_castsi512_si256(chosen))));
    if (ws_popcount(open) > 32)
      store(picks + made + 32, _mm512_add_epi16(base, _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64(chosen, 1))));
    made += ws_popcount(open);
  }
  return made;
}

const PathSteps ws_avx512_path_steps = {extend_paths, pick_neighbours, SPOTS, SLICE};
#else
const PathSteps ws_avx512_path_steps = {0};
#endif
