/* The steps of steps.h for NEON, which every 64-bit Arm processor has. */
#include "steps.h"

#if WS_ARM64
#include <arm_neon.h>
#include <string.h>

#define each32 vdupq_n_u32
#define each8 vdupq_n_u8
#define bytes_of vreinterpretq_u8_u32
#define words_of vreinterpretq_u32_u8

static const uint8_t COUNTING[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
static const uint8_t BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

/* For each set of four lanes, the shuffle that brings them to the front. */
#define A 0x03020100
#define B 0x07060504
#define C 0x0B0A0908
#define D 0x0F0E0D0C
static const uint32_t FRONT[16][4] = {{0}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
                                      {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};

typedef struct {
  uint8x16_t shuffle;
  size_t count;
} Kept;

/* One sum gives both the set of the chosen lanes and their count. */
static inline Kept kept_of(uint32x4_t chosen) {
  static const uint32_t weights[4] = {16 + 1, 16 + 2, 16 + 4, 16 + 8};
  const uint32_t sum = vaddvq_u32(vandq_u32(chosen, vld1q_u32(weights)));
  const Kept kept = {bytes_of(vld1q_u32(FRONT[sum % 16])), sum / 16};
  return kept;
}

static inline void keep(uint32_t *to, Kept kept, uint32x4_t values) {
  vst1q_u32(to, words_of(vqtbl1q_u8(bytes_of(values), kept.shuffle)));
}

static inline uint32x4_t numbered(size_t first) {
  static const uint32_t lanes[4] = {0, 1, 2, 3};
  return vaddq_u32(vld1q_u32(lanes), each32((uint32_t)first));
}

static inline uint32x4_t shifted(uint32x4_t values, uint32x4_t left) {
  return vshlq_u32(values, vreinterpretq_s32_u32(left));
}

static inline uint32x4_t child_of(uint32x4_t mask, uint32x4_t first, uint32x4_t digit) {
  return vpadalq_u16(first, vpaddlq_u8(vcntq_u8(bytes_of(vbicq_u32(mask, shifted(each32(~0u), digit))))));
}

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

/* Two paths times eight neighbours are the 16 bytes of a vector. For each byte of `index`, this is the
 * byte of its own 64-bit lane of `bits` that holds that bit. */
static inline uint8x16_t byte_holding(uint8x16_t bits, uint8x16_t index) {
  return vqtbl1q_u8(bits, vsraq_n_u8(vandq_u8(vld1q_u8(COUNTING), each8(8)), index, 3));
}

/* The bit within that byte, or 0 for ANY_DIGIT. */
static inline uint8x16_t bit_within(uint8x16_t index) {
  return vqtbl1q_u8(vld1q_u8(BITS), vandq_u8(index, each8(ANY_DIGIT | 7)));
}

/* For each of eight paths, a byte with a bit for each of its neighbours that is `open`. */
static inline uint64_t directions_of(const uint8x16_t open[4]) {
  const uint8x16_t bits = vld1q_u8(BITS);
  uint8x16_t sums = vpaddq_u8(vpaddq_u8(vandq_u8(open[0], bits), vandq_u8(open[1], bits)),
                              vpaddq_u8(vandq_u8(open[2], bits), vandq_u8(open[3], bits)));
  return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

/* Appends path * 8 + direction for each set bit, and returns the new end. */
static inline uint8_t *list_bits(uint8_t *picks, uint64_t directions) {
  const uint64_t counts = vget_lane_u64(vreinterpret_u64_u8(vcnt_u8(vcreate_u8(directions))), 0);
  const uint64_t starts = counts * 0x0101010101010100;
  for (int path = 0; path < 8; path++) {
    const uint64_t eight = ws_set_bits[directions >> 8 * path & 255] | path * (uint64_t)0x0808080808080808;
    memcpy(picks + (starts >> 8 * path & 255), &eight, 8);
  }
  return picks + (starts >> 56) + (counts >> 56);
}

/* Lane `first` and those after it, each repeated to fill `1 << scale` bytes. */
static inline uint8x16_t spread(uint8x16_t lanes, int first, int scale) {
  return vqtbl1q_u8(lanes, vaddq_u8(vshlq_u8(vld1q_u8(COUNTING), vdupq_n_s8((int8_t)-scale)), each8((uint8_t)first)));
}

/* Writes eight new paths at `at`. Their parents are among the eight from `first`, whose nodes are `nodes`. */
static inline void make_paths(Paths *paths, size_t at, size_t first, const Node *nodes, uint8x16_t owner,
                              uint8x16_t digit, uint8x16_t label) {
  const uint8x16x4_t fields = vld1q_u8_x4((const uint8_t *)nodes);
  const uint8x16x4_t used = vld1q_u8_x4((const uint8_t *)(paths->used + first));
  const uint8x16_t byte = vandq_u8(vld1q_u8(COUNTING), each8(7)), spot = vandq_u8(label, each8(SPOTS - 1));
  for (int lane = 0; lane < 8; lane += 4) {
    uint8x16_t owners = spread(owner, lane, 2), mask_bytes = vorrq_u8(owners, vandq_u8(byte, each8(3)));
    uint32x4_t mask = words_of(vqtbl4q_u8(fields, mask_bytes));
    uint32x4_t children = words_of(vqtbl4q_u8(fields, vorrq_u8(mask_bytes, each8(4))));
    vst1q_u32(paths->nodes + at + lane, child_of(mask, children, words_of(spread(digit, lane, 2))));
    vst1q_u32(paths->parents + at + lane, vsraq_n_u32(each32((uint32_t)first), words_of(owners), 27));
  }
  for (int lane = 0; lane < 8; lane += 2) {
    uint64x2_t before = vreinterpretq_u64_u8(vqtbl4q_u8(used, vorrq_u8(spread(owner, lane, 3), byte)));
    uint64x2_t bit = vshlq_u64(vdupq_n_u64(1), vreinterpretq_s64_u8(spread(spot, lane, 3)));
    vst1q_u64(paths->used + at + lane, vorrq_u64(before, bit));
  }
  vst1_u8(paths->spots + at, vget_low_u8(label));
}

static void extend_paths(const Node *trie, const Group *group, Paths *paths, size_t first, size_t last) {
  const size_t count = last - first;
  const uint8x16x4_t heads = vld1q_u8_x4(group->heads);
  Node fetched[PATH_SLICE];
  uint8_t near[8 * PATH_SLICE], picks[8 * PATH_SLICE + 16], *pick = picks, *ends[PATH_SLICE / 8];
  size_t made = paths->count, found = paths->word_count;
  ws_fetch_nodes(fetched, trie, paths->nodes + first, count);

  for (size_t i = 0; i < count; i += 4) {
    const Kept lanes = kept_of(vtstq_u32(vld2q_u32(&fetched[i].mask).val[0], each32(WORD_END)));
    keep(paths->words + found, lanes, numbered(first + i));
    found += lanes.count;
  }
  for (size_t i = 0; i < count; i += 8) {
    const uint8_t *spots = paths->spots + first + i, *used = (const uint8_t *)(paths->used + first + i);
    uint8x16_t open[4];
    for (int pair = 0; pair < 4; pair++) {
      uint8x16_t spot = vcombine_u8(vld1_u8(group->near[spots[2 * pair]]), vld1_u8(group->near[spots[2 * pair + 1]]));
      uint8x16_t digit = vqtbl4q_u8(heads, spot), nodes = vld1q_u8((const uint8_t *)(fetched + i) + 16 * pair);
      uint8x16_t lacking = vbicq_u8(bit_within(digit), byte_holding(nodes, digit));
      uint8x16_t taken = vandq_u8(bit_within(spot), byte_holding(vld1q_u8(used + 16 * pair), spot));
      open[pair] = vceqzq_u8(vorrq_u8(lacking, taken));
      vst1q_u8(near + 8 * i + 16 * pair, spot);
    }
    ends[i / 8] = pick = list_bits(pick, directions_of(open));
  }
  vst1q_u8(pick, each8(0));
  pick = picks;
  for (size_t i = 0; i < count; i += 8) {
    for (; pick < ends[i / 8]; pick += 8) {
      uint8x16_t chosen = vld1q_u8(pick), spot = vqtbl4q_u8(vld1q_u8_x4(near + 8 * i), chosen);
      make_paths(paths, made + (size_t)(pick - picks), first + i, fetched + i, vandq_u8(chosen, each8(0x38)),
                 vqtbl4q_u8(vld1q_u8_x4(group->heads), spot), vqtbl4q_u8(vld1q_u8_x4(group->labels), spot));
    }
    pick = ends[i / 8];
  }
  paths->count = (uint32_t)(made + (size_t)(pick - picks));
  paths->word_count = (uint32_t)found;
}

static uint32_t pick_neighbours(const uint64_t *masks, const uint64_t *rings, uint32_t count, uint16_t *picks) {
  size_t made = 0;
  for (size_t i = 0; i < count; i += 8) {
    uint8_t listed[64 + 8];
    uint8x16_t open[4];
    for (int pair = 0; pair < 4; pair++) {
      uint8x16_t digit = vandq_u8(vld1q_u8((const uint8_t *)(rings + i) + 16 * pair), each8(31));
      open[pair] = vtstq_u8(bit_within(digit), byte_holding(vld1q_u8((const uint8_t *)(masks + i) + 16 * pair), digit));
    }
    const uint64_t live = count - i < 8 ? ((uint64_t)1 << 8 * (count - i)) - 1 : ~(uint64_t)0;
    const size_t new_picks = (size_t)(list_bits(listed, directions_of(open) & live) - listed);
    for (size_t j = 0; j < new_picks; j += 8)
      vst1q_u16(picks + made + j, vaddw_u8(vdupq_n_u16((uint16_t)(8 * i)), vld1_u8(listed + j)));
    made += new_picks;
  }
  return (uint32_t)made;
}

const Steps ws_neon_steps = {sift, advance_lines, extend_paths, pick_neighbours, SPOTS};
#else
const Steps ws_neon_steps = {0};
#endif
