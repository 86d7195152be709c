/* The steps of steps.h for AVX2. */
#include "steps.h"

#if WS_X86
#include "kernels/avx2.h"

/* Paths on small boards. A lane holds 32 spots, so a larger group is taken a half at a time. */

#define QUEUE (8 * PATH_SLICE + 24)

/* The paths that have spots still to try, which are their `choices`. */
typedef struct {
  uint32_t masks[QUEUE], firsts[QUEUE], used[QUEUE], choices[QUEUE], numbers[QUEUE];
} Waiting;

/* Appends those of the first `count` lanes that have a choice, and returns the new tail. */
AVX2 static inline size_t enqueue(Waiting *queue, size_t tail, size_t count, V mask, V first, V used, V choices,
                                  V number) {
  const uint32_t lanes = signs(_mm256_cmpeq_epi32(choices, _mm256_setzero_si256())) ^ 255;
  const uint32_t live = within(lanes, count);
  const V order = set_bits(live);
  store(queue->masks + tail, _mm256_permutevar8x32_epi32(mask, order));
  store(queue->firsts + tail, _mm256_permutevar8x32_epi32(first, order));
  store(queue->used + tail, _mm256_permutevar8x32_epi32(used, order));
  store(queue->choices + tail, _mm256_permutevar8x32_epi32(choices, order));
  store(queue->numbers + tail, _mm256_permutevar8x32_epi32(number, order));
  return tail + ws_popcount(live);
}

/* For each lane's spot, its byte of a table of 32, in the lane's lowest byte. */
AVX2 static inline V look_up(const uint8_t *table, V spot) {
  V low = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table)), spot);
  V high = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table + 1)), spot);
  return _mm256_blendv_epi8(low, high, _mm256_slli_epi32(spot, 3));
}

/* One shuffle asks a node about 32 spots. For each, `bytes` and `bits` say where its digit is in a mask. */
AVX2 static inline uint32_t fitting(uint32_t mask, V bytes, V bits) {
  V has = _mm256_and_si256(_mm256_shuffle_epi8(each32((int)mask), bytes), bits);
  return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(has, bits));
}

/* Queues the paths that can go on into one half of the group. With the first half, it also lists the words. */
AVX2 static inline size_t queue_choices(Waiting *queue, const Node *trie, const Group *group, size_t half,
                                        Paths *paths, size_t first, size_t count) {
  const V heads = load(group->heads + 32 * half), bytes = _mm256_and_si256(_mm256_srli_epi16(heads, 3), each8(3));
  const V bits = _mm256_shuffle_epi8(_mm256_set1_epi64x((int64_t)0x8040201008040201), heads); /* 0 for ANY_DIGIT */
  const uint64_t *used = paths->used + first;
  const uint32_t *nodes = paths->nodes + first;
  const uint8_t *spots = paths->spots + first;
  Node fetched[PATH_SLICE];
  uint32_t near[PATH_SLICE];
  size_t tail = 0, found = paths->word_count;
  ws_fetch_nodes(fetched, trie, nodes, count);
  for (size_t i = 0; i < count; i += 2) {
    near[i] = fitting(fetched[i].mask, bytes, bits) & (uint32_t)(group->around[spots[i]] >> 32 * half);
    near[i + 1] = fitting(fetched[i + 1].mask, bytes, bits) & (uint32_t)(group->around[spots[i + 1]] >> 32 * half);
  }
  V number = _mm256_add_epi32(set_bits(255), each32((int)first));
  for (size_t i = 0; i < count; i += 8, number = _mm256_add_epi32(number, each32(8))) {
    V low = load(fetched + i), high = load(fetched + i + 4), mask = FIELD(low, high, 0);
    V taken = half ? FIELD(load(used + i), load(used + i + 4), 1) : FIELD(load(used + i), load(used + i + 4), 0);
    V choices = _mm256_andnot_si256(taken, load(near + i));
    tail = enqueue(queue, tail, 8, mask, FIELD(low, high, 1), taken, choices, number);
    if (half == 0) {
      keep(paths->words + found, signs(mask), number);
      found += ws_popcount(signs(mask));
    }
  }
  ws_mark_words(group, paths, paths->word_count, found);
  paths->word_count = (uint32_t)found;
  return tail;
}

/* Each turn takes one spot in every lane, and queues again the paths that have more. */
AVX2 static inline void take_choices(Waiting *queue, size_t tail, const Node *trie, const Group *group, size_t half,
                                     Paths *paths) {
  const size_t start = paths->count;
  for (size_t done = 0, end = tail; done < tail; done = end, end = tail)
    for (size_t i = done, at = start + done; i < end; i += 8, at += 8) {
      V mask = load(queue->masks + i), first = load(queue->firsts + i), used = load(queue->used + i);
      V choices = load(queue->choices + i), number = load(queue->numbers + i);
      V rest = _mm256_and_si256(choices, _mm256_add_epi32(choices, each32(-1))), bit = _mm256_xor_si256(choices, rest);
      tail = enqueue(queue, tail, end - i, mask, first, used, rest, number);

      /* As a float, a single bit has its position in the exponent. */
      V exponent = _mm256_srli_epi32(_mm256_castps_si256(_mm256_cvtepi32_ps(bit)), 23);
      V spot = _mm256_and_si256(_mm256_add_epi32(exponent, each32(1)), each32(31));
      V digit = _mm256_and_si256(look_up(group->heads + 32 * half, spot), each32(31));
      V labels = _mm256_shuffle_epi8(look_up(group->labels + 32 * half, spot), each32(0x0C080400));
      used = _mm256_or_si256(used, bit);
      store(paths->nodes + at, child_of(mask, first, digit));
      store(paths->parents + at, number);
      const volatile uint32_t *children = paths->nodes + at; /* a load is cheaper than taking out a lane */
      for (size_t lane = 0; lane < 8; lane++) ws_prefetch(trie + children[lane]);
      store(paths->used + at, _mm256_cvtepu32_epi64(_mm256_castsi256_si128(used)));
      store(paths->used + at + 4, _mm256_cvtepu32_epi64(_mm256_extracti128_si256(used, 1)));
      _mm_storel_epi64((__m128i *)(paths->spots + at),
                       _mm_unpacklo_epi32(_mm256_castsi256_si128(labels), _mm256_extracti128_si256(labels, 1)));
    }
  paths->count = (uint32_t)(start + tail);
}

AVX2 static void extend_paths(const Node *trie, const Group *group, Paths *paths, size_t first, size_t last) {
  const size_t count = last - first, start = paths->count;
  Waiting queue;
  take_choices(&queue, queue_choices(&queue, trie, group, 0, paths, first, count), trie, group, 0, paths);
  if (group->size <= 32) return;
  take_choices(&queue, queue_choices(&queue, trie, group, 1, paths, first, count), trie, group, 1, paths);
  for (size_t at = start, end = paths->count; at < end; at++) /* the lanes knew only half of `used` */
    paths->used[at] = paths->used[paths->parents[at]] | (uint64_t)1 << paths->spots[at] % SPOTS;
}

/* For each byte of `index`: all ones if that bit of the 64-bit lane it lies in is clear. */
AVX2 static inline V bit_is_clear(V bits, V index) {
  const V lane = _mm256_setr_epi64x(0, 0x0808080808080808, 0, 0x0808080808080808);
  V byte = _mm256_or_si256(_mm256_and_si256(_mm256_srli_epi16(index, 3), each8(7)), lane);
  V bit = _mm256_shuffle_epi8(_mm256_set1_epi64x((int64_t)0x8040201008040201), index);
  return _mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(bits, byte), bit), _mm256_setzero_si256());
}

/* Appends first * 8 + the position of each set bit. A byte of `open` is one path's directions. */
AVX2 static inline size_t list_bits(uint16_t *picks, size_t made, size_t first, uint64_t open) {
  __m128i base = _mm_set1_epi16((short)(8 * first));
  for (int path = 0; path < 4; path++, open >>= 8) {
    __m128i directions = _mm_cvtepu8_epi16(_mm_loadl_epi64((const __m128i *)(ws_set_bits + (open & 255))));
    _mm_storeu_si128((__m128i *)(picks + made), _mm_add_epi16(base, directions));
    made += ws_popcount(open & 255);
    base = _mm_add_epi16(base, _mm_set1_epi16(8));
  }
  return made;
}

AVX2 static uint32_t pick_neighbours(const uint64_t *masks, const uint64_t *rings, uint32_t count,
                                     uint16_t *picks) {
  size_t made = 0;
  for (uint32_t i = 0; i < count; i += 4) {
    uint32_t open = ~(uint32_t)_mm256_movemask_epi8(bit_is_clear(load(masks + i), load(rings + i)));
    made = list_bits(picks, made, i, count - i < 4 ? _bzhi_u32(open, 8 * (count - i)) : open);
  }
  return (uint32_t)made;
}

const PathSteps ws_avx2_path_steps = {extend_paths, pick_neighbours, 32, PATH_SLICE};
#else
const PathSteps ws_avx2_path_steps = {0};
#endif
