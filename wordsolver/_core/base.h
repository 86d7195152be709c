/* The few primitives that C compilers spell differently. */
#ifndef WORDSOLVER_BASE_H
#define WORDSOLVER_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "wordsolver uses compiled lexicons in place, and they are little-endian"
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define WS_X86 1
#else
#define WS_X86 0
#endif

#if (defined(__aarch64__) && defined(__ARM_NEON)) || defined(_M_ARM64)
#define WS_ARM64 1
#else
#define WS_ARM64 0
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define WS_TARGET(features)
#define WS_INLINE __forceinline
#if WS_X86
#define ws_popcount(bits) ((uint32_t)__popcnt64(bits))
#else
#define ws_popcount(bits) ((uint32_t)_CountOneBits64(bits))
#endif
static inline uint32_t ws_lowest_bit(uint64_t bits) {
  unsigned long index;
  _BitScanForward64(&index, bits);
  return index;
}
static inline uint32_t ws_highest_bit(uint64_t bits) {
  unsigned long index;
  _BitScanReverse64(&index, bits);
  return index;
}
#if WS_X86
#define ws_prefetch(at) _mm_prefetch((const char *)(at), _MM_HINT_T0)
#else
#define ws_prefetch(at) __prefetch(at)
#endif
#define ws_shared_read(at) (*(volatile const uint32_t *)(at))
#define ws_shared_and(at, bits) ((uint32_t)_InterlockedAnd((volatile long *)(at), (long)(bits)))
#else
#define WS_TARGET(features) __attribute__((target(features)))
#define WS_INLINE inline __attribute__((always_inline))
#define ws_popcount(bits) ((uint32_t)__builtin_popcountll(bits))
#define ws_lowest_bit(bits) ((uint32_t)__builtin_ctzll(bits))
#define ws_highest_bit(bits) (63u - (uint32_t)__builtin_clzll(bits))
#define ws_prefetch(at) __builtin_prefetch(at)
#define ws_shared_read(at) __atomic_load_n(at, __ATOMIC_RELAXED)
#define ws_shared_and(at, bits) __atomic_fetch_and(at, bits, __ATOMIC_RELAXED)
#endif

/* Advice on huge pages. A block that is about to be filled gains by them, as page faults are much of
 * the time that a lexicon takes to build. One that is touched only here and there loses. */
#ifdef __linux__
#include <sys/mman.h>
#endif
static inline void ws_advise_pages(void *start, size_t size, int huge) {
#ifdef MADV_HUGEPAGE
  const size_t lead = (uintptr_t)start % 4096;
  if (size >= (size_t)1 << 21)
    madvise((void *)((uintptr_t)start - lead), lead + size, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#else
  (void)start, (void)size, (void)huge;
#endif
}
#define ws_expect_use(start, size) ws_advise_pages(start, size, 1)
#define ws_expect_sparse_use(start, size) ws_advise_pages(start, size, 0)

/* AddressSanitizer cannot see from one array into the next inside one allocation. This can. */
#ifdef WORDSOLVER_CHECKED
#include <stdio.h>
#include <stdlib.h>
static inline uint64_t ws_bounded(uint64_t index, uint64_t size) {
  if (index >= size) {
    fprintf(stderr, "wordsolver: index %llu is not below %llu\n", (unsigned long long)index,
            (unsigned long long)size);
    abort();
  }
  return index;
}
#else
#define ws_bounded(index, size) (index)
#endif

/* A trie node. Bit d of `mask` says that it has a child for digit d, and bit 31 that a word ends
 * here. Its children are consecutive, in digit order, from node number `first`. */
typedef struct {
  uint32_t mask, first;
} Node;

#define WORD_END 0x80000000u

#endif
