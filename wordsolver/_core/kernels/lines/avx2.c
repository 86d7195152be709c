/* The steps of steps.h for AVX2. */
#include "steps.h"

#if WS_X86
#include "kernels/avx2.h"

/* What screening.h needs. portable.c explains the look-ups, which are the same with 16 lanes. */

typedef V Bytes;
#define TARGET AVX2
#define load_bytes load
#define store_bytes store
#define each_byte(value) each8((char)(value))
#define both _mm256_and_si256
#define either _mm256_or_si256

AVX2 static inline V flag_if(V bytes, uint8_t flag) {
  return _mm256_andnot_si256(_mm256_cmpeq_epi8(bytes, each8(0)), each_byte(flag));
}

AVX2 static inline uint64_t nonzero_lanes(V bytes) {
  return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, each8(0)));
}

AVX2 static inline V table_of_16(const uint8_t *table) {
  return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
}

AVX2 static inline V look_up(const uint8_t *table, V index) {
  const V low = table_of_16(table), change = _mm256_xor_si256(low, table_of_16(table + 16));
  return _mm256_xor_si256(_mm256_shuffle_epi8(low, index), _mm256_shuffle_epi8(change, _mm256_sub_epi8(index, each8(16))));
}

AVX2 static inline void to_heads(const Heads *heads, uint8_t *cells, size_t size) {
  const V needed = each_byte(heads->needed_bits);
  for (uint8_t *at = cells; at < cells + size; at += 64) {
    const V numbers[2] = {both(load(at), needed), both(load(at + 32), needed)};
    V found[2] = {each8(0), each8(0)};
    for (uint32_t rows = heads->used_rows; rows; rows &= rows - 1) {
      const uint32_t start = 16 * ws_lowest_bit(rows);
      for (int part = 0; part < 2; part++) {
        const V index = _mm256_adds_epu8(_mm256_xor_si256(numbers[part], each_byte(start)), each8(0x70));
        found[part] = either(found[part], _mm256_shuffle_epi8(table_of_16(heads->of_number + start), index));
      }
    }
    for (int part = 0; part < 2; part++) store(at + 32 * part, found[part]);
  }
}

#include "screening.h"

AVX2 static uint32_t sift(const Sifting *given, const uint32_t *tile, uint32_t count, uint32_t *passed) {
  const Sifting sifting = *given;
  uint32_t bits[SIEVE_SPAN], entries[SIEVE_SPAN];
  size_t kept = 0;
  for (size_t i = 0; i < count; i += 8) {
    V key = load(tile + i), any = key;
    for (int at = 1; at < WINDOW; at++) {
      V cell = load(tile + i + sifting.offsets[at]);
      key = _mm256_add_epi32(_mm256_slli_epi32(key, 5), cell);
      any = _mm256_or_si256(any, cell);
    }
    V first = _mm256_mullo_epi32(key, each32((int)FIRST_FACTOR));
    V shared = _mm256_and_si256(first, _mm256_mullo_epi32(key, each32((int)SECOND_FACTOR)));
    store(bits + i, _mm256_andnot_si256(_mm256_srai_epi32(any, 31), shared));
    store(entries + i, _mm256_srlv_epi32(first, each32((int)sifting.shift)));
  }
  for (size_t i = 0; i < count; i += 8)
    for (uint32_t *entry = entries + i; entry < entries + i + 8; entry++) *entry = sifting.entries[*entry];
  for (uint32_t i = 0; i < count; i += 8) {
    V clash = _mm256_and_si256(load(entries + i), load(bits + i));
    uint32_t lanes = within(signs(_mm256_cmpeq_epi32(clash, _mm256_setzero_si256())), count - i);
    store(passed + kept, _mm256_add_epi32(set_bits(lanes), each32((int)i)));
    kept += ws_popcount(lanes);
  }
  return (uint32_t)kept;
}

AVX2 static void advance_lines(const Node *trie, const uint32_t *tile, uint32_t stride, Walks *walks,
                               Walks *events) {
  const Walks queue = *walks, noted = *events;
  Node fetched[WALK_SLICE + 16];
  uint32_t cells[WALK_SLICE + 16];
  size_t kept = 0, seen = 0;
  for (size_t done = 0; done < queue.count; done += WALK_SLICE) {
    const size_t count = queue.count - done < WALK_SLICE ? queue.count - done : WALK_SLICE;
    const uint32_t *nodes = queue.nodes + done, *places = queue.places + done;
    ws_fetch_walks(fetched, cells, trie, tile, nodes, places, count);
    for (size_t i = 0; i < count; i += 8) {
      V low = load(fetched + i), high = load(fetched + i + 4), mask = FIELD(low, high, 0);
      V place = load(places + i), taken = _mm256_and_si256(place, each32(7));
      V cell = _mm256_and_si256(load(cells + i), each32(~IRREGULAR));
      V digits = _mm256_srlv_epi32(cell, _mm256_add_epi32(taken, _mm256_slli_epi32(taken, 2)));
      V digit = _mm256_and_si256(digits, each32(31)), handed = _mm256_cmpeq_epi32(digit, each32(HAND_OVER));

      V word = _mm256_and_si256(mask, _mm256_cmpeq_epi32(taken, _mm256_setzero_si256()));
      uint32_t lanes = signs(_mm256_or_si256(word, handed));
      keep(noted.nodes + seen, lanes, load(nodes + i));
      keep(noted.places + seen, lanes, place);
      seen += ws_popcount(lanes);

      V move = _mm256_blendv_epi8(each32(1), _mm256_sub_epi32(each32((int)stride), taken),
                                  _mm256_cmpeq_epi32(digits, digit));
      lanes = signs(_mm256_andnot_si256(handed, _mm256_slli_epi32(_mm256_srlv_epi32(mask, digit), 31)));
      keep(queue.nodes + kept, lanes, child_of(mask, FIELD(low, high, 1), digit));
      keep(queue.places + kept, lanes, _mm256_add_epi32(place, move));
      kept += ws_popcount(lanes);
    }
  }
  walks->count = (uint32_t)kept;
  events->count = (uint32_t)seen;
}

const LineSteps ws_avx2_line_steps = {fill_planes, screen, sift, advance_lines};
#else
const LineSteps ws_avx2_line_steps = {0};
#endif
