"""Fits a list's phrases to a grid, so that `rock & roll` is found as ROCK&ROLL or as ROCKROLL.

A lexicon keeps punctuation as letters, since a cell may hold it. So a search of a list that has some runs on
a copy, in which each phrase is written as this grid would have it. The copy has the same words in the same
order, and so a word's number gives its listed spelling.
"""

from __future__ import annotations

from collections.abc import Callable, Container

from wordsolver._core.lines.query import Symbols
from wordsolver.engine.prepared import keep, prepared
from wordsolver.model.cells import LATIN1
from wordsolver.model.compiling import WORDS_IN_BATCH, Source, compile_trie, texts_of
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import Lexicon, folding_of, lexicon_of, trie_of
from wordsolver.model.punctuation import PUNCTUATION, phrases_in, without_punctuation

punctuation_in = Symbols(PUNCTUATION).used_by
"""The marks among a trie's letters. It is quick, since every search asks."""


def fitted(lexicon: Lexicon, grid: Grid, found_in: Callable[[Lexicon], Container[str]]) -> Lexicon:
    """The list to search this grid with. It is `lexicon` itself if no phrase needs to change.

    A phrase loses the marks that no cell has. It loses the others too, if only then is it found, unless it
    is a number such as `1/2`. `found_in` gives the words of a list that the grid spells.
    """
    if not (marks := punctuation_in(trie_of(lexicon))):
        return lexicon
    kept = _in_cells(marks, grid)
    bare = _found_only_bare(lexicon, kept, found_in) if kept else frozenset()
    key = fitted, kept, bare
    if (copy := prepared(lexicon).get(key, lexicon)) is lexicon:
        copy = _rewritten(lexicon, kept, bare)
        keep(lexicon, key, copy)
    return copy or lexicon


def respelled(word: str, source: Lexicon, target: Lexicon) -> str:
    """A word of a list as its fitted copy writes it, or the other way round."""
    number = None if source is target else trie_of(source).find(folding_of(source).letters(word))
    return word if number is None else trie_of(target).spelling(number)


def _in_cells(marks: str, grid: Grid) -> frozenset[str]:
    """Those of the marks that some cell has."""
    cells = cells_of(grid)
    if cells.kinds is LATIN1:
        return frozenset(mark for mark in marks if ord(mark) < 256 and ord(mark) in cells.numbers)
    return frozenset(marks).intersection("".join(cells.kinds))


def _phrases(lexicon: Lexicon) -> dict[int, str]:
    phrases: dict[int, str] | None = prepared(lexicon).get(_phrases)
    if phrases is None:
        keep(lexicon, _phrases, phrases := phrases_in(trie_of(lexicon)))
    return phrases


def _found_only_bare(
    lexicon: Lexicon, kept: frozenset[str], found_in: Callable[[Lexicon], Container[str]]
) -> frozenset[int]:
    """The phrases that the grid spells without any punctuation, and not with the marks that it has."""
    folding = folding_of(lexicon)
    forms = {
        number: [folding.letters(without_punctuation(phrase, marks)) for marks in (kept, "")]
        for number, phrase in _phrases(lexicon).items()
        if not kept.isdisjoint(phrase) and any(map(str.isalpha, phrase))
    }
    text = "".join(f"{marked}\n{bare}\n" for marked, bare in forms.values())
    found = found_in(lexicon_of(compile_trie([Source(None, [text])], folding))) if forms else ()
    return frozenset(
        number for number, (marked, bare) in forms.items() if bare in found and marked not in found
    )


def _rewritten(lexicon: Lexicon, kept: frozenset[str], bare: frozenset[int]) -> Lexicon | None:
    """None if nothing changes. A phrase never takes the letters of another entry, as `R&B` would of `RB`."""
    trie, folding = trie_of(lexicon), folding_of(lexicon)
    taken = {""}
    changes: dict[int, dict[int, str]] = {}  # by the number of a chunk's first word, and the line in it
    for number, phrase in _phrases(lexicon).items():
        text = without_punctuation(phrase, "" if number in bare else kept)
        if (letters := folding.letters(text)) not in taken and trie.find(letters) is None:
            taken.add(letters)
            line = number % WORDS_IN_BATCH
            changes.setdefault(number - line, {})[line] = text

    def changed(first: int, text: str) -> str:
        if first not in changes:
            return text
        return "\n".join([changes[first].get(line, word) for line, word in enumerate(text.split("\n"))])

    if not changes:
        return None
    copy = lexicon_of(compile_trie([Source(None, (changed(*chunk) for chunk in texts_of(trie)))], folding))
    return copy if len(copy) == len(lexicon) else None  # only a forged file's words can differ from its trie
