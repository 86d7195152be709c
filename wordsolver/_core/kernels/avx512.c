/* The steps of steps.h for AVX-512 with VBMI2 and BITALG: Intel since Ice Lake, AMD since Zen 4. */
#include "steps.h"

#if WS_X86
#include <immintrin.h>

#define AVX512 \
  WS_TARGET("avx512f,avx512dq,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq,bmi2,popcnt")

typedef __m512i V;
#define each32 _mm512_set1_epi32
#define load _mm512_loadu_si512
#define store _mm512_storeu_si512

AVX512 static inline __mmask16 first_lanes(uint32_t count) {
  return (__mmask16)_bzhi_u32(0xFFFF, count < 16 ? count : 16);
}

/* Compressing straight into memory is microcoded on Zen 4, so go through a register. */
AVX512 static inline void keep(uint32_t *to, __mmask16 lanes, V values) {
  store(to, _mm512_maskz_compress_epi32(lanes, values));
}

/* Field 0 (the masks) or field 1 (the first children) of sixteen nodes. */
AVX512 static inline V field(V low, V high, int number) {
  const V even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
  return _mm512_permutex2var_epi32(low, _mm512_add_epi32(even, each32(number)), high);
}

AVX512 static inline V child_of(V mask, V first, V digit) {
  V below = _mm512_andnot_si512(_mm512_sllv_epi32(each32(-1), digit), mask);
  return _mm512_add_epi32(first, _mm512_popcnt_epi32(below));
}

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
    V both = _mm512_and_si512(first, _mm512_mullo_epi32(key, each32((int)SECOND_FACTOR)));
    store(bits + i, _mm512_andnot_si512(_mm512_srai_epi32(any, 31), both));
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

/* Eight paths times eight neighbours are the 64 bytes of a vector. One bit shuffle asks each path's
 * node about its neighbours' digits, and another asks its used spots about the neighbours
 * themselves. What is left is every extension of all eight. */
AVX512 static void extend_paths(const Node *trie, const Group *group, Paths *paths, size_t from, size_t to) {
  const V heads = load(group->heads), labels = load(group->labels), edges = load(group->edges);
  const V steps_low = load(group->steps[0]), steps_high = load(group->steps[8]);
  const int64_t bytes = 0x0101010101010101;
  const V owners = _mm512_setr_epi64(0, bytes, 2 * bytes, 3 * bytes, 4 * bytes, 5 * bytes, 6 * bytes, 7 * bytes);
  const V one = _mm512_set1_epi64(1), word_end = _mm512_set1_epi64(WORD_END);
  Node fetched[PATH_SLICE];
  size_t made = paths->count, found = paths->word_count;

  ws_fetch_nodes(fetched, trie, paths->nodes + from, to - from);
  for (size_t i = from; i < to; i += 8) {
    __mmask8 ends = _mm512_test_epi64_mask(load(fetched + (i - from)), word_end);
    __m256i numbers = _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32((int)i));
    _mm256_storeu_si256((__m256i *)(paths->words + found), _mm256_maskz_compress_epi32(ends, numbers));
    found += ws_popcount(ends);
  }

  for (size_t i = from; i < to; i += 8) {
    V node = load(fetched + (i - from)), used = load(paths->used + i);
    V last = _mm512_shuffle_epi8(_mm512_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)(paths->spots + i))), owners);
    V near = _mm512_add_epi8(last, _mm512_permutex2var_epi64(steps_low, _mm512_permutexvar_epi8(last, edges), steps_high));
    V digits = _mm512_permutexvar_epi8(near, heads);
    __mmask64 fits = _mm512_bitshuffle_epi64_mask(node, digits) | _mm512_movepi8_mask(digits); /* or ANY_DIGIT */
    __mmask64 open = fits & ~_mm512_bitshuffle_epi64_mask(used, near);

    V owner = _mm512_maskz_compress_epi8(open, owners), spot = _mm512_maskz_compress_epi8(open, near);
    size_t at = made;
    made += ws_popcount(open);
    for (;;) { /* sixteen extensions at a time, which is nearly always all of them */
      __m128i owner16 = _mm512_castsi512_si128(owner), spot16 = _mm512_castsi512_si128(spot);
      V half = _mm512_cvtepu8_epi32(_mm_add_epi8(owner16, owner16));
      V mask = _mm512_permutexvar_epi32(half, node);
      V first = _mm512_permutexvar_epi32(half, _mm512_srli_epi64(node, 32));
      V digit = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(_mm512_permutexvar_epi8(spot, heads)));
      store(paths->nodes + at, child_of(mask, first, digit));
      store(paths->parents + at, _mm512_add_epi32(_mm512_srli_epi32(half, 1), each32((int)i)));
      _mm_storeu_si128((__m128i *)(paths->spots + at), _mm512_castsi512_si128(_mm512_permutexvar_epi8(spot, labels)));
      for (int part = 0; part < 2; part++) {
        V bit = _mm512_rolv_epi64(one, _mm512_cvtepu8_epi64(spot16));
        store(paths->used + at, _mm512_or_si512(bit, _mm512_permutexvar_epi64(_mm512_cvtepu8_epi64(owner16), used)));
        owner16 = _mm_unpackhi_epi64(owner16, owner16), spot16 = _mm_unpackhi_epi64(spot16, spot16);
        at += 8;
      }
      if (at >= made) break;
      owner = _mm512_alignr_epi32(owner, owner, 4), spot = _mm512_alignr_epi32(spot, spot, 4);
    }
  }
  paths->count = (uint32_t)made;
  paths->word_count = (uint32_t)found;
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

const Steps ws_avx512_steps = {sift, advance_lines, extend_paths, pick_neighbours, SPOTS};
#else
const Steps ws_avx512_steps = {0};
#endif
