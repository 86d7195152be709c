/* The steps of steps.h for NEON. */
#include "steps.h"

#if WS_ARM64
#include "kernels/neon.h"

/* What screening.h needs. */

typedef uint8x16_t Bytes;
#define TARGET
#define load_bytes vld1q_u8
#define store_bytes vst1q_u8
#define each_byte each8
#define both vandq_u8
#define either vorrq_u8

static inline Bytes flag_if(Bytes bytes, uint8_t flag) { return both(vtstq_u8(bytes, bytes), each8(flag)); }

static inline uint64_t nonzero_lanes(Bytes bytes) {
  const Bytes bits = both(vtstq_u8(bytes, bytes), vld1q_u8(BITS));
  return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

static inline Bytes look_up(const uint8_t *table, Bytes index) { return vqtbl2q_u8(vld1q_u8_x2(table), index); }

/* A look-up reads a table of 64, and leaves the lanes whose index is past it as they are. */
static inline void to_heads(const Heads *heads, uint8_t *cells, size_t size) {
  const uint8_t *table = heads->of_number;
  const uint8x16x4_t first = vld1q_u8_x4(table), second = vld1q_u8_x4(table + 64);
  const uint8x16x4_t third = vld1q_u8_x4(table + 128), fourth = vld1q_u8_x4(table + 192);
  for (uint8_t *at = cells; at < cells + size; at += 16) {
    const Bytes numbers = vld1q_u8(at);
    Bytes found = vqtbx4q_u8(vqtbl4q_u8(first, numbers), second, vsubq_u8(numbers, each8(64)));
    found = vqtbx4q_u8(found, third, vsubq_u8(numbers, each8(128)));
    vst1q_u8(at, vqtbx4q_u8(found, fourth, vsubq_u8(numbers, each8(192))));
  }
}

#include "screening.h"

static uint32_t sift(const Sifting *given, const uint32_t *tile, uint32_t count, uint32_t *passed) {
  const Sifting sifting = *given;
  const int32x4_t right = vdupq_n_s32(-(int32_t)sifting.shift);
  uint32_t bits[SIEVE_SPAN], entries[SIEVE_SPAN];
  size_t kept = 0;
  for (size_t i = 0; i < count; i += 16)
    for (size_t j = i; j < i + 16; j += 4) {
      uint32x4_t key = vld1q_u32(tile + j);
      for (int at = 1; at < WINDOW; at++) key = vmlaq_n_u32(vld1q_u32(tile + sifting.offsets[at] + j), key, 32);
      uint32x4_t first = vmulq_n_u32(key, FIRST_FACTOR);
      vst1q_u32(bits + j, vandq_u32(first, vmulq_n_u32(key, SECOND_FACTOR)));
      vst1q_u32(entries + j, vshlq_u32(first, right));
    }
  for (size_t i = 0; sifting.irregular && i < count; i += 4) {
    uint32x4_t any = vld1q_u32(tile + i);
    for (int at = 1; at < WINDOW; at++) any = vorrq_u32(any, vld1q_u32(tile + sifting.offsets[at] + i));
    vst1q_u32(bits + i, vbicq_u32(vld1q_u32(bits + i), vtstq_u32(any, each32(IRREGULAR))));
  }
  for (size_t i = 0; i < count; i += 16)
    for (uint32_t *entry = entries + i; entry < entries + i + 16; entry++) *entry = sifting.entries[*entry];
  for (size_t i = 0; i < count; i += 16) {
    uint32x4_t clash[4];
    for (int part = 0; part < 4; part++)
      clash[part] = vandq_u32(vld1q_u32(entries + i + 4 * part), vld1q_u32(bits + i + 4 * part));
    if (vminvq_u32(vminq_u32(vminq_u32(clash[0], clash[1]), vminq_u32(clash[2], clash[3])))) continue;
    for (int part = 0; part < 4; part++) {
      const uint32x4_t index = numbered(i + 4 * part);
      const Kept lanes = kept_of(vandq_u32(vceqzq_u32(clash[part]), vcltq_u32(index, each32(count))));
      keep(passed + kept, lanes, index);
      kept += lanes.count;
    }
  }
  return (uint32_t)kept;
}

static void advance_lines(const Node *trie, const uint32_t *tile, uint32_t stride, Walks *walks, Walks *events) {
  const Walks queue = *walks, noted = *events;
  Node fetched[WALK_SLICE + 16];
  uint32_t cells[WALK_SLICE + 16];
  size_t kept = 0, seen = 0;
  for (size_t done = 0; done < queue.count; done += WALK_SLICE) {
    const size_t count = queue.count - done < WALK_SLICE ? queue.count - done : WALK_SLICE;
    const uint32_t *nodes = queue.nodes + done, *places = queue.places + done;
    ws_fetch_walks(fetched, cells, trie, tile, nodes, places, count);
    for (size_t i = 0; i < count; i += 4) {
      const uint32x4x2_t node = vld2q_u32(&fetched[i].mask);
      uint32x4_t place = vld1q_u32(places + i), taken = vandq_u32(place, each32(7));
      uint32x4_t digits = shifted(vbicq_u32(vld1q_u32(cells + i), each32(IRREGULAR)), vmulq_n_u32(taken, 0u - 5));
      uint32x4_t digit = vandq_u32(digits, each32(31)), handed = vceqq_u32(digit, each32(HAND_OVER));

      uint32x4_t word = vandq_u32(vtstq_u32(node.val[0], each32(WORD_END)), vceqzq_u32(taken));
      Kept lanes = kept_of(vorrq_u32(word, handed));
      keep(noted.nodes + seen, lanes, vld1q_u32(nodes + i));
      keep(noted.places + seen, lanes, place);
      seen += lanes.count;

      uint32x4_t move = vbslq_u32(vceqq_u32(digits, digit), vsubq_u32(each32(stride), taken), each32(1));
      lanes = kept_of(vbicq_u32(vtstq_u32(node.val[0], shifted(each32(1), digit)), handed));
      keep(queue.nodes + kept, lanes, child_of(node.val[0], node.val[1], digit));
      keep(queue.places + kept, lanes, vaddq_u32(place, move));
      kept += lanes.count;
    }
  }
  walks->count = (uint32_t)kept;
  events->count = (uint32_t)seen;
}

const LineSteps ws_neon_line_steps = {fill_planes, screen, sift, advance_lines};
#else
const LineSteps ws_neon_line_steps = {0};
#endif
