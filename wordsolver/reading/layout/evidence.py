"""What a grid spells, which is the best evidence of what a line is. The engine is asked in batches."""

from collections.abc import Iterable

from wordsolver.errors import TimeLimitError
from wordsolver.feedback import collecting
from wordsolver.limits import MAX_LETTERS
from wordsolver.lines.matches import Matches
from wordsolver.lines.scan import Scan
from wordsolver.model.cells import LATIN1
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import Lexicon
from wordsolver.reading.page import Options

_SAMPLE_CELLS = 4096
# Letters are not equally common, so an alphabet behaves like a smaller one.
_EFFECTIVE_ALPHABET = 18
_GUESSES = 3  # readings tried for each true word, any of which may be lucky
_CERTAIN = 1000  # a word that chance would place so often is not looked for
_LARGEST_BOARD = 100  # cells
_TURNS = 3  # ways for a path to go on


class Evidence:
    """Case and accents are ignored here: a hint can explain those later."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid, self._options = grid, options
        self._folding = Folding(False, True, options.language)
        self._found: dict[str, int] = {}  # how many letters of each text the grid spells: all, or 0
        cells = cells_of(grid)
        kinds = [cells.kinds[number] for number in set(cells.indices()[:_SAMPLE_CELLS])]
        self.is_numeric = sum(map(str.isdecimal, kinds)) > sum(map(str.isalpha, kinds))
        self.text = "".join(kinds)
        self._kinds = min(max(len(kinds), 2), _EFFECTIVE_ALPHABET)
        # A text that is no listed word draws on the whole alphabet, however few letters the grid has.
        self._alphabet = (
            10 if self.is_numeric else max(_EFFECTIVE_ALPHABET, len(set(self.text.lower())) * 2 // 3)
        )
        self._places = 8 * cells.rows * cells.cols
        self._has_paths = options.board and cells.rows * cells.cols <= _LARGEST_BOARD

    def ask(self, texts: Iterable[str]) -> None:
        """Look for all of these in one search, so that later questions about them cost nothing."""
        new = {
            text: self._folding.letters(text[: 2 * MAX_LETTERS]) for text in texts if text not in self._found
        }
        likely = {each for each in new.values() if each and self._chance(len(each), self._kinds) > _CERTAIN}
        wanted = {each for each in new.values() if 0 < len(each) <= MAX_LETTERS} - likely
        found = likely | self._search(wanted) if wanted else likely
        self._found.update((text, len(letters) * (letters in found)) for text, letters in new.items())

    def __contains__(self, text: object) -> bool:
        if text not in self._found:
            self.ask([str(text)])
        return self._found[str(text)] > 0

    def surprise(self, text: str, guesses: float = _GUESSES) -> float:
        """From 0, for a word that is absent or could be there by chance, to 1."""
        chance = self._chance(self._found[text], self._alphabet) if text in self else 1
        return max(0.0, 1 - guesses * chance)

    def total(self, texts: Iterable[str], guesses: float = _GUESSES) -> float:
        """About how many of these were put in the grid on purpose."""
        distinct = set(texts)
        self.ask(distinct)
        return sum(surprise for text in distinct if (surprise := self.surprise(text, guesses)) > 0.5)

    def _chance(self, length: int, alphabet: int) -> float:
        turns = _TURNS ** max(min(length, 40) - 3, 0) if self._has_paths else 1
        return float(self._places * turns / alphabet ** min(length, 40))

    def _search(self, words: set[str]) -> set[str]:
        # Plain letters have no accents, and the search that follows can then share this one's tables.
        is_plain = cells_of(self.grid).kinds is LATIN1 and cells_of(self.grid).numbers.isascii()
        lexicon = Lexicon(list(words), ignore_accents=not is_plain, language=self._options.language)
        if self._has_paths:
            return self._on_paths(lexicon)
        # Punctuation counts here, or `otter,` would be as good an entry as `otter`.
        scan = Scan(self.grid, lexicon, wrap=self._options.wrap, as_listed=True)
        return words.difference(Matches(scan, scan.collect()).missing())

    def _on_paths(self, lexicon: Lexicon) -> set[str]:
        from wordsolver.boggle.solve import solve_boggle
        from wordsolver.model.rules import Rules

        try:
            with collecting():
                return set(solve_boggle(self.grid, lexicon, rules=Rules(q="either"), time_limit=2).words)
        except TimeLimitError:
            return set()
