"""Chooses which words of a list a word search gets."""

import itertools
from collections.abc import Iterator

from wordsolver import feedback
from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.making.spelling import Faces, faces_of_word
from wordsolver.model.lexicon import Lexicon, folding_of, trie_of
from wordsolver.model.seeds import Luck
from wordsolver.model.shape import MAX_MADE_CELLS

_SPARES = 20  # for each word that is wanted, how many are drawn to choose from


def all_words(lexicon: Lexicon) -> dict[str, Faces]:
    """Every word of the list, with its faces."""
    if len(lexicon) > MAX_MADE_CELLS // 2:
        fewer = Remedy("count", None, "to take some of them")
        raise InputError(f"no word search can hold {len(lexicon):,} words", remedies=(fewer,))
    for number in sorted(set(trie_of(lexicon).repeats)):
        word = quoted(trie_of(lexicon).spelling(number))
        feedback.note(f"{word} is listed more than once, and the puzzle has it once.", "duplicate")
    words = {word: faces_of_word(word, folding_of(lexicon)) for word in lexicon}
    first = {faces: word for word, faces in reversed(words.items())}
    for word, faces in words.items():
        if first[faces] != word:
            raise InputError(
                f"{quoted(first[faces])} and {quoted(word)} are the same in a grid; drop one of them"
            )
    return words


def some_words(
    lexicon: Lexicon, count: int, longest: int, letters: range, forbidden: Lexicon, luck: Luck
) -> dict[str, Faces]:
    """So many words at random, in the list's order. If they can, they have a number of `letters` in all."""
    pool = list(itertools.islice(_drawn(lexicon, longest, forbidden, luck), _SPARES * max(count, 10)))
    if len(pool) < count:
        cause = (
            ""
            if len(pool) == len(lexicon)
            else f", of which {len(pool):,} fit the grid and are not forbidden"
        )
        raise InputError(
            f"{count:,} words are asked for, and the list has {len(lexicon):,}{cause}",
            remedies=(Remedy("count", str(len(pool))),) * bool(pool),
        )

    def miss(total: int) -> int:
        return max(letters.start - total, total - letters[-1], 0)

    chosen, spare = pool[:count], pool[count:]
    total = sum(len(faces) for _, faces in chosen)
    for _ in range(10 * len(pool) if spare else 0):
        if not miss(total):
            break
        out, other = luck.below(len(chosen)), luck.below(len(spare))
        if miss(changed := total - len(chosen[out][1]) + len(spare[other][1])) < miss(total):
            chosen[out], spare[other], total = spare[other], chosen[out], changed
    return {trie_of(lexicon).spelling(number): faces for number, faces in sorted(chosen)}


def _drawn(lexicon: Lexicon, longest: int, forbidden: Lexicon, luck: Luck) -> Iterator[tuple[int, Faces]]:
    """The number and faces of each word that a grid can have, in a random order. The list may be huge."""
    moved: dict[int, int] = {}
    seen = set()
    for left in range(len(lexicon) - 1, -1, -1):
        at = luck.below(left + 1)
        number, moved[at] = moved.get(at, at), moved.get(left, left)
        word = trie_of(lexicon).spelling(number)
        try:
            faces = faces_of_word(word, folding_of(lexicon))
        except InputError:
            continue
        if len(faces) <= longest and word not in forbidden and faces not in seen:
            seen.add(faces)
            yield number, faces
