/* The steps of steps.h for AVX-512. */
#include "steps.h"

#if WS_X86
#include "kernels/avx512.h"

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

const PathSteps ws_avx512_path_steps = {extend_paths, pick_neighbours, SPOTS};
#else
const PathSteps ws_avx512_path_steps = {0};
#endif
