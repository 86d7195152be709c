/* The step for paths on small boards, written once for x86's vectors of eight lanes and of four.
 *
 * A lane is one path, and holds 32 spots. Paths with a choice of spots wait in a queue. Each round takes one
 * spot for every one of them, and keeps those that have more. The file that includes this one defines:
 *
 *   V, LANES, TARGET               the vector, its 32-bit lanes, and the instruction set for each function
 *   op(name)                       the intrinsic of that name for V
 *   load, store, each32, each8     at any alignment; one value in every lane, or in every byte
 *   both, either, unless(a, b)     a & b, a | b, and a & ~b
 *   signs(v)                       each lane's top bit
 *   set_bits(lanes), reorder       the order that puts those lanes first; a vector in that order
 *   halves(items, half), MIXED     one half of each of LANES 64-bit items; the order in which they come
 *   as_float(v)                    the bits of each lane's value as a float
 *   sixteen(bytes)                 a table for a byte shuffle
 *   store_wide, store_bytes        each lane as 64 bits; as one byte
 *   child_of(mask, first, digit)   as in base.pxd */

#define QUEUE (PATH_SLICE + 16)

/* The paths that have spots still to try, which are their `choices`. */
typedef struct {
  _Alignas(32) uint32_t masks[QUEUE], firsts[QUEUE], used[QUEUE], choices[QUEUE], numbers[QUEUE];
} Waiting;

/* One vector of them. */
typedef struct {
  V mask, first, used, choices, number;
} Some;

/* Appends those that have a choice, and returns the new tail. */
TARGET static WS_INLINE size_t enqueue(Waiting *queue, size_t tail, Some some, int linked) {
  const uint32_t live = signs(op(cmpeq_epi32)(some.choices, each32(0))) ^ ((1 << LANES) - 1);
  const V order = set_bits(live);
  store(queue->masks + tail, reorder(some.mask, order));
  store(queue->firsts + tail, reorder(some.first, order));
  store(queue->used + tail, reorder(some.used, order));
  store(queue->choices + tail, reorder(some.choices, order));
  if (linked) store(queue->numbers + tail, reorder(some.number, order));
  return tail + ws_popcount(live);
}

/* Sets `near` to each path's neighbours that its node allows. One shuffle asks a node about a vector of spots:
 * for each, `bytes` and `bits` say where its digit is in a mask. */
TARGET static WS_INLINE void find_neighbours(volatile uint32_t *near, const Node *fetched, const uint8_t *spots,
                                             size_t count, const Group *group, size_t half) {
  V bytes[32 / sizeof(V)], bits[32 / sizeof(V)];
  for (size_t part = 0; part < 32 / sizeof(V); part++) {
    const V heads = load(group->heads + 32 * half + sizeof(V) * part);
    bytes[part] = both(op(srli_epi16)(heads, 3), each8(3));
    bits[part] = op(shuffle_epi8)(op(set1_epi64x)((int64_t)0x8040201008040201), heads); /* 0 for ANY_DIGIT */
  }
  for (size_t i = 0; i < count; i += PATH_LANES)
    for (size_t lane = 0; lane < PATH_LANES; lane++) {
      const V mask = each32((int)fetched[i + lane].mask);
      uint32_t fitting = 0;
      for (size_t part = 0; part < 32 / sizeof(V); part++) {
        const V has = both(op(shuffle_epi8)(mask, bytes[part]), bits[part]);
        fitting |= (uint32_t)op(movemask_epi8)(op(cmpeq_epi8)(has, bits[part])) << sizeof(V) * part;
      }
      /* `near` is volatile since a store is cheaper than putting a value into a lane. */
      near[i + MIXED[lane]] = fitting & (uint32_t)(group->around[spots[i + lane]] >> 32 * half);
    }
}

/* Queues the paths that can go on into one half of the group. With the first half, it also lists the words. */
TARGET static WS_INLINE size_t queue_choices(Waiting *queue, const Node *fetched, const Group *group, size_t half,
                                             Paths *paths, size_t first, size_t count, int linked) {
  size_t tail = 0, found = paths->word_count;
  V number = op(add_epi32)(load(MIXED), each32((int)first));
  find_neighbours(queue->choices, fetched, paths->spots + first, count, group, half);
  for (size_t i = 0; i < count; i += LANES, number = op(add_epi32)(number, each32(LANES))) {
    const V mask = halves(fetched + i, 0), used = halves(paths->used + first + i, half);
    const Some some = {mask, halves(fetched + i, 1), used, unless(load(queue->choices + i), used), number};
    const V words = reorder(number, set_bits(signs(mask)));
    tail = enqueue(queue, tail, some, linked);
    if (half == 0) {
      store(paths->words + found, words);
      found += ws_popcount(signs(mask));
    }
  }
  paths->word_count = (uint32_t)found;
  return tail;
}

#define ONE_BYTE ((int)0x80808000) /* beside an index: a shuffle clears the rest of the lane */

/* For each lane's spot, its byte of a table of 32. */
TARGET static inline V look_up(const uint8_t *table, V spot) {
  const V low = op(shuffle_epi8)(sixteen(table), spot), high = op(shuffle_epi8)(sixteen(table + 16), spot);
  return op(blendv_epi8)(low, high, op(slli_epi32)(spot, 3));
}

/* Writes a vector of paths at `at`, which extend `some` by the spot that is each lane's `bit`. */
TARGET static WS_INLINE void make_paths(Paths *paths, size_t at, const Group *group, size_t half, Some some, V bit,
                                        int linked) {
  const V exponent = op(srli_epi32)(as_float(bit), 23); /* 127 more than the bit's position */
  const V spot = both(op(add_epi32)(exponent, each32(ONE_BYTE | 1)), each32(ONE_BYTE | 31));
  const V digit = look_up(group->heads + 32 * half, spot);
  const V label = linked ? look_up(group->labels + 32 * half, spot) : spot;
  store(paths->nodes + at, child_of(some.mask, some.first, digit));
  if (linked) store(paths->parents + at, some.number);
  store_wide(paths->used + at, either(some.used, bit));
  store_bytes(paths->spots + at, label);
}

/* Extends `count` paths into one half of the group. The new paths' `used` has only that half. */
TARGET static WS_INLINE void extend_into(size_t half, Waiting *queue, const Node *fetched, const Group *group,
                                         Paths *paths, size_t first, size_t count, int linked) {
  size_t made = paths->count, waiting = queue_choices(queue, fetched, group, half, paths, first, count, linked);
  for (size_t kept; waiting; made += waiting, waiting = kept) {
    store(queue->choices + waiting, each32(0));
    for (size_t i = kept = 0; i < waiting; i += LANES) {
      const V choices = load(queue->choices + i), rest = both(choices, op(add_epi32)(choices, each32(-1)));
      const Some some = {load(queue->masks + i), load(queue->firsts + i), load(queue->used + i), rest,
                         load(queue->numbers + i)};
      kept = enqueue(queue, kept, some, linked);
      make_paths(paths, made + i, group, half, some, unless(choices, rest), linked);
    }
  }
  paths->count = (uint32_t)made;
}

/* A score needs no links to parents, so the loops are compiled both with and without them. */
TARGET static void extend_paths(const Node *trie, const Group *group, Paths *paths, size_t first, size_t last) {
  const size_t count = last - first, start = paths->count, words = paths->word_count;
  _Alignas(32) Node fetched[PATH_SLICE];
  Waiting queue;
  ws_fetch_nodes(fetched, trie, paths->nodes + first, count);
  if (paths->linked || group->size > 32)
    extend_into(0, &queue, fetched, group, paths, first, count, 1);
  else
    extend_into(0, &queue, fetched, group, paths, first, count, 0);
  if (group->size > 32) {
    extend_into(1, &queue, fetched, group, paths, first, count, 1);
    for (size_t at = start, end = paths->count; at < end; at++)
      paths->used[at] = paths->used[paths->parents[at]] | (uint64_t)1 << paths->spots[at] % SPOTS;
  }
  ws_mark_words(group, paths, words, paths->word_count);
}
