/* The steps of steps.h for AVX-512. */
#include "steps.h"

#if WS_X86
#include "kernels/avx512.h"

/* What screening.h needs. */

typedef V Bytes;
#define TARGET AVX512
#define load_bytes load
#define store_bytes store
#define each_byte(value) _mm512_set1_epi8((char)(value))
#define both _mm512_and_si512
#define either _mm512_or_si512

AVX512 static inline uint64_t nonzero_lanes(V bytes) { return _mm512_test_epi8_mask(bytes, bytes); }

AVX512 static inline V flag_if(V bytes, uint8_t flag) { return _mm512_maskz_mov_epi8(nonzero_lanes(bytes), each_byte(flag)); }

AVX512 static inline V look_up(const uint8_t *table, V index) {
  return _mm512_permutexvar_epi8(index, _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)table)));
}

AVX512 static inline void to_heads(const Heads *heads, uint8_t *cells, size_t size) {
  const uint8_t *table = heads->of_number;
  const V quarters[4] = {load(table), load(table + 64), load(table + 128), load(table + 192)};
  for (uint8_t *at = cells; at < cells + size; at += 64) {
    const V numbers = load(at);
    const V low = _mm512_permutex2var_epi8(quarters[0], numbers, quarters[1]);
    const V high = _mm512_permutex2var_epi8(quarters[2], numbers, quarters[3]);
    store(at, _mm512_mask_blend_epi8(_mm512_movepi8_mask(numbers), low, high));
  }
}

#include "screening.h"

AVX512 static uint32_t sift(const Sifting *given, const uint32_t *tile, uint32_t count, uint32_t *passed) {
  const Sifting sifting = *given;
  V index = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  uint32_t bits[SIEVE_SPAN], entries[SIEVE_SPAN];
  size_t kept = 0;
  for (size_t i = 0; i < count; i += 16) {
    V key = load(tile + i), any = key;
    for (int at = 1; at < WINDOW; at++) {
      V cell = load(tile + i + sifting.offsets[at]);
      key = _mm512_add_epi32(_mm512_slli_epi32(key, 5), cell);
      any = _mm512_or_si512(any, cell);
    }
    V first = _mm512_mullo_epi32(key, each32((int)FIRST_FACTOR));
    V shared = _mm512_and_si512(first, _mm512_mullo_epi32(key, each32((int)SECOND_FACTOR)));
    store(bits + i, _mm512_andnot_si512(_mm512_srai_epi32(any, 31), shared));
    store(entries + i, _mm512_srlv_epi32(first, each32((int)sifting.shift)));
  }
  for (size_t i = 0; i < count; i += 16)
    for (uint32_t *entry = entries + i; entry < entries + i + 16; entry++) *entry = sifting.entries[*entry];
  for (uint32_t i = 0; i < count; i += 16) {
    __mmask16 lanes = _mm512_mask_testn_epi32_mask(first_lanes(count - i), load(entries + i), load(bits + i));
    keep(passed + kept, lanes, index);
    kept += ws_popcount(lanes);
    index = _mm512_add_epi32(index, each32(16));
  }
  return (uint32_t)kept;
}

AVX512 static void advance_lines(const Node *trie, const uint32_t *tile, uint32_t stride, Walks *walks,
                                 Walks *events) {
  const V zero = _mm512_setzero_si512();
  const Walks queue = *walks, noted = *events;
  Node fetched[WALK_SLICE + 16];
  uint32_t cells[WALK_SLICE + 16];
  size_t kept = 0, seen = 0;
  for (size_t done = 0; done < queue.count; done += WALK_SLICE) {
    const size_t count = queue.count - done < WALK_SLICE ? queue.count - done : WALK_SLICE;
    const uint32_t *nodes = queue.nodes + done, *places = queue.places + done;
    ws_fetch_walks(fetched, cells, trie, tile, nodes, places, count);
    for (size_t i = 0; i < count; i += 16) {
      V low = load(fetched + i), high = load(fetched + i + 8), mask = field(low, high, 0);
      V number = load(nodes + i), place = load(places + i), taken = _mm512_and_si512(place, each32(7));
      V cell = _mm512_and_si512(load(cells + i), each32(~IRREGULAR));
      V digits = _mm512_srlv_epi32(cell, _mm512_add_epi32(taken, _mm512_slli_epi32(taken, 2)));
      V digit = _mm512_and_si512(digits, each32(31));

      __mmask16 handed = _mm512_cmpeq_epi32_mask(digit, each32(HAND_OVER));
      __mmask16 lanes = handed | _mm512_mask_cmpeq_epi32_mask(_mm512_movepi32_mask(mask), taken, zero);
      keep(noted.nodes + seen, lanes, number);
      keep(noted.places + seen, lanes, place);
      seen += ws_popcount(lanes);

      V move = _mm512_mask_sub_epi32(each32(1), _mm512_cmpeq_epi32_mask(digits, digit), each32((int)stride), taken);
      lanes = _mm512_mask_test_epi32_mask((__mmask16)~handed, _mm512_srlv_epi32(mask, digit), each32(1));
      keep(queue.nodes + kept, lanes, child_of(mask, field(low, high, 1), digit));
      keep(queue.places + kept, lanes, _mm512_add_epi32(place, move));
      kept += ws_popcount(lanes);
    }
  }
  walks->count = (uint32_t)kept;
  events->count = (uint32_t)seen;
}

const LineSteps ws_avx512_line_steps = {fill_planes, screen, sift, advance_lines};
#else
const LineSteps ws_avx512_line_steps = {0};
#endif
