"""The word list that a request asks for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from wordsolver import feedback
from wordsolver.errors import InputError, Remedy
from wordsolver.jobs.request import Request
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.languages import language_code
from wordsolver.model.lexicon import Lexicon, extended, folding_of, is_bundled, only, refolded, without

# An English list holds more than this share of the everyday words, or is made up of more of them.
_ENGLISH_SHARE = 0.3
_DICTIONARY_WORDS = 1_000

# More cells than these spell so much of the bundled list that it is as quick to open it all.
_FEW_CELLS = 25


def folding_options(request: Request) -> dict[str, Any]:
    return {
        "case_sensitive": request.case_sensitive,
        "ignore_accents": request.ignore_accents,
        "language": request.language,
    }


def folding_for(request: Request) -> Folding:
    return Folding(
        bool(request.case_sensitive), bool(request.ignore_accents), language_code(request.language)
    )


def names_a_list(request: Request) -> bool:
    return bool(request.words or request.typed_words or request.add or request.exclude or request.common)


def dictionary(request: Request) -> Lexicon:
    """The lists that are named, or else the bundled one."""
    if request.words:
        paths = [str(path) for path in request.words]
        lexicon = Lexicon.from_file(*paths, encoding=request.encoding, **folding_options(request))
    elif request.typed_words:
        lexicon = Lexicon(request.typed_words, **folding_options(request))
    else:
        if language_code(request.language) not in (None, "en"):
            own = Remedy("words", None, "to give one of your language")
            feedback.note("The bundled list is English.", "language", remedies=(own,))
        lexicon = refolded(Lexicon.english(common=request.common), folding_for(request))
    return adjusted(lexicon, request)


def dictionary_for_board(request: Request, board: Grid) -> Lexicon:
    """The `dictionary`, or only the part of the bundled one that a small, plain board's letters can make."""
    rows, cols = board.shape
    if rows * cols > _FEW_CELLS or names_a_list(request) or any(folding_for(request)):
        return dictionary(request)
    letters = "".join(map("".join, cells_of(board).table()))
    if not (letters.isascii() and letters.isalpha()):
        return dictionary(request)
    from wordsolver.data.bundled import bundled_part

    return bundled_part("english", letters.lower().replace("q", "qu"))


def adjusted(lexicon: Lexicon, request: Request) -> Lexicon:
    """The list after `common`, `add` and `exclude`, in that order."""
    if request.common and not is_bundled(lexicon):
        lexicon = _everyday_words(lexicon)
    if request.add:
        lexicon = extended(lexicon, [beside(lexicon, request.add, request)])
    for path in request.exclude:
        lexicon = without(lexicon, beside(lexicon, [path], request))
    if not lexicon:
        feedback.note("The word list is empty, so no word can be found.", "empty-list")
    return lexicon


def beside(lexicon: Lexicon, paths: Sequence[str], request: Request) -> Lexicon:
    """Words to hold against a list, read with its folding unless they are compiled with their own."""
    from wordsolver.reading.lexicons import is_compiled

    # Under another folding, two of the words could merge, and one of them would be overlooked.
    folding = {} if any(map(is_compiled, paths)) else folding_of(lexicon)._asdict()
    return Lexicon.from_file(*paths, encoding=request.encoding, **folding)


def _everyday_words(lexicon: Lexicon) -> Lexicon:
    everyday = Lexicon.english(common=True)
    kept = only(lexicon, everyday)
    if len(kept) < _ENGLISH_SHARE * min(len(lexicon), len(everyday)):
        message = (
            "the everyday words are English, so they cannot narrow a list that is not English: "
            f"only {len(kept):,} of these {len(lexicon):,} words are among them"
        )
        remedies = Remedy("common", False), Remedy("exclude", None, "to take words away")
        if len(lexicon) >= _DICTIONARY_WORDS or folding_of(lexicon).language:
            raise InputError(message, remedies=remedies)
        feedback.note(message, "common", remedies=remedies)
    return kept
