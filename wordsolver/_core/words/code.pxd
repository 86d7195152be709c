# How letters become digits.
#
# A node has room for 30 children, and a list may use 65,000 letters. So past 30, letters are numbered
# by frequency and given a prefix-free code: the frequent ones take one digit, the rare ones up to four.
# The first digit alone tells a code's width. A code is packed with its first digit lowest.

from ..base cimport DIGIT_BITS, DIGIT_MASK, MAX_WIDTH, RADIX, u8, u32


cdef struct Code:
    u8 widths[32]  # for each first digit
    u32 bases[32]  # for each first digit: the number of the first letter that has it


cdef inline Code make_code(const u8* heads) noexcept nogil:
    cdef Code code
    cdef u32 digit = 1, base = 0, block = 1, width, _
    for width in range(1, MAX_WIDTH + 1):
        for _ in range(heads[width - 1]):
            code.widths[digit], code.bases[digit] = width, base
            digit += 1
            base += block
        block *= RADIX
    return code


cdef inline u32 encode(const Code* code, u32 number) noexcept nogil:
    cdef u32 head = min(number + 1, <u32>RADIX), packed, i
    while code.bases[head] > number:
        head -= 1
    packed = head
    number -= code.bases[head]
    for i in range(1, code.widths[head]):
        packed |= (number % RADIX + 1) << (DIGIT_BITS * i)
        number //= RADIX
    return packed


cdef inline u32 decode(const Code* code, u32 packed) noexcept nogil:
    cdef u32 number = code.bases[packed & DIGIT_MASK], block = 1
    packed >>= DIGIT_BITS
    while packed:
        number += ((packed & DIGIT_MASK) - 1) * block
        block *= RADIX
        packed >>= DIGIT_BITS
    return number
