"""One of the page's puzzles with its options: its answers, and how far those can be trusted."""

import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from wordsolver import feedback, jobs
from wordsolver.app import dictionaries, forms
from wordsolver.app.games import likely_game
from wordsolver.boggle.solve import solve_boggle
from wordsolver.boggle.verdict import judge
from wordsolver.errors import Remedy
from wordsolver.feedback import Note
from wordsolver.jobs.games import RuleOptions
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.lines.hints import explain
from wordsolver.lines.search import find_words
from wordsolver.model.languages import LANGUAGES
from wordsolver.model.lexicon import Lexicon, has_definitions
from wordsolver.model.notation import board_string
from wordsolver.model.rules import Rules
from wordsolver.reading.puzzles import Loaded
from wordsolver.rendering import labels
from wordsolver.rendering.key import Key

_BEST_WITH_SWAPS = 30
_TYPE_THEM = Remedy("typed_words")
_CHOOSE_A_LIST = Remedy("words")

# Notes that the page says in its own way, and those that bear on whether the answers are right.
_SAID_BY_THE_PAGE = ("own-list", "no-list", "language")
_CAUTIONS = ("unsure", "bonuses", "dead-cell", "count", "unused-cells")


def list_beside(
    rows: Sequence[str], file: io.BytesIO, lists: ListOptions, layout: str | None = None
) -> Loaded:
    """A word list in any layout. The grid's rows help to read it."""
    given = PuzzleInput(typed_rows=rows, layout=layout)
    return given.read(lists._replace(words=[file]))[0]


class Question:
    """A sheet's own `options` replace the request's. A `list` that was typed replaces its `words`."""

    def __init__(self, request: Mapping[str, Any], sheet: Mapping[str, Any]) -> None:
        self._options = options = {**request, **forms.field(sheet, "options", dict[str, Any]())}
        self.puzzle = forms.puzzle_of(sheet)
        self._wrap = forms.field(options, "wrap", False)
        key = forms.field(options, "dictionary", "")
        lists = ListOptions(
            language=forms.field(options, "language", "") or None,
            ignore_accents=forms.field(options, "accents", False) or None,
            fallback=dictionaries.named(key) if key else None,
        )
        words: Sequence[str] = [word for word in forms.listed(sheet, "words", str) if word.strip()]
        with feedback.collecting() as self._notes:
            if (typed := forms.field(sheet, "list", "")).strip():
                file = forms.named_file(typed.encode(errors="replace"), "the words")
                layout = forms.field(options, "layout", "") or None
                loaded = list_beside([board_string(self.puzzle.grid)], file, lists, layout)
                words = loaded.listed or list(loaded.lexicon or ())
                if loaded.lexicon and has_definitions(loaded.lexicon):
                    words = cast(Sequence[str], loaded.lexicon)  # plain words would lose them
                unsure = tuple(note for note in loaded.puzzle.notes if note.kind == "unsure")
                self.puzzle = self.puzzle._replace(notes=self.puzzle.notes + unsure)
        self.lists = lists._replace(typed_words=words)
        self.game = forms.field(options, "game", "search")
        if self.game == "any":
            self.game = likely_game(self.puzzle.grid, words, lists.folding)

    def solved(self) -> jobs.Outcome:
        given, lists, options = PuzzleInput(self.puzzle), self.lists, self._options
        if self.game == "search":
            bends = forms.field(options, "bends", False)
            guess = None if lists.typed_words or bends else 0
            outcome = jobs.run("search", given, lists, wrap=self._wrap, snake=bends, guess=guess)
        elif self.game == "strands":
            outcome = jobs.run("strands", given, lists, count=forms.field(options, "count", 0) or None)
        else:
            rules, swaps = RuleOptions(self.game, wrap=self._wrap or None), forms.field(options, "swaps", 0)
            outcome = jobs.run("boggle", given, lists, rules, swaps=swaps, top=_BEST_WITH_SWAPS)
        return outcome._replace(notes=[*self._notes, *outcome.notes])

    def remarks(self, key: Key, is_guessed: bool, notes: Sequence[Note]) -> Iterator[dict[str, Any]]:
        """What the page shows beside the answers. A caution is a reason not to trust them."""
        for note in self._doubts(key, is_guessed):
            yield forms.remark(note, is_caution=True)
        for note in dict.fromkeys(notes):
            if note.kind not in _SAID_BY_THE_PAGE:
                yield forms.remark(note, is_caution=note.kind in _CAUTIONS)

    def _doubts(self, key: Key, is_guessed: bool) -> Iterator[Note]:
        lists = self.lists
        if not lists.typed_words and lists.fallback is None:
            code = lists.folding.language
            if code not in (None, "en"):
                message = f"These words are English, and not {LANGUAGES[code or ''].name}."
                yield Note("language", None, message, remedies=(_CHOOSE_A_LIST,))
            elif not lists.folding.letters("".join(map("".join, self.puzzle.grid))).isascii():
                message = "These words are English, but the grid has other letters."
                yield Note("language", None, message, remedies=(_CHOOSE_A_LIST,))
        if is_guessed or (self.game == "search" and not lists.typed_words):
            what = "these words are guesses" if key.listed else "no word could be guessed"
            what = what if is_guessed else "these are all the words that the grid spells"
            what += ", and often wrong" * (self.game == "strands" and key.listed > 0)
            yield Note("guess", None, f"There is no list, so {what}.", remedies=(_TYPE_THEM,))
        if remedies := tuple(dict.fromkeys(remedy for hint in key.hints for remedy in hint.remedies)):
            yield Note("missing", None, "Another setting may find a missing word.", remedies=remedies)

    def verdict(self, word: str, is_hiding: bool) -> str:
        """Whether a word is on the grid, and if not why. With hidden answers, it names no place."""
        grid, lexicon = self.puzzle.grid, self.lists.dictionary()
        alone = Lexicon([word], **self.lists.folding._asdict())
        if not alone:
            return ""
        if self.game == "search" and not forms.field(self._options, "bends", False):
            matches = find_words(grid, alone, wrap=self._wrap)
            if matches:
                return "in the grid" if word in lexicon else "in the grid, but not in the word list"
            if is_hiding or not (hints := explain(matches)):
                return "not in the grid"
            reason = labels.reason_label(hints[0], labels.runs_right_to_left(grid))
            return reason.removeprefix(f"{hints[0].word}: ")
        return self._verdict_on_paths(word, lexicon, is_hiding)

    def _verdict_on_paths(self, word: str, lexicon: Lexicon, is_hiding: bool) -> str:
        grid, has_points = self.puzzle.grid, self.game not in ("search", "strands")
        rules = Rules(min_length=1, q="q", wrap=self._wrap and self.game == "search")
        if has_points:
            rules = RuleOptions(self.game, wrap=self._wrap or None).rules()
        verdict = judge(grid, word, lexicon, rules=rules)
        if verdict.valid:
            return "on the board" + f", for {verdict.message}" * has_points
        if verdict.reason != "not_on_board":
            return verdict.message
        if has_points and (swaps := forms.field(self._options, "swaps", 0)):
            found = solve_boggle(grid, lexicon & [word], rules=rules, swaps=swaps)
            for entry in found:
                needed = labels.counted(len(found.swaps(entry)), "swap")
                return f"on the board with {needed}, for {labels.counted(entry.points, 'point')}"
        return "not on the board" + f": {verdict.message}" * (not is_hiding)
