"""Finds the missing words that the grid spells as some language's puzzles do."""

from collections.abc import Sequence

from wordsolver.lines.matches import AnswerKey, Match
from wordsolver.lines.scan import Scan
from wordsolver.model.grid import cells_of
from wordsolver.model.languages import LANGUAGES
from wordsolver.model.lexicon import Lexicon, folding_of


def find_in_languages(scan: Scan, missing: Sequence[str]) -> dict[str, tuple[str, Match]]:
    """For each word that a language would find: its code, and the place."""
    own, cells = folding_of(scan.lexicon), cells_of(scan.grid)
    kinds = [kind for number, kind in enumerate(cells.kinds) if number > 255 or number in cells.numbers]
    text = "".join([*scan.lexicon, *kinds])
    used = {letter for letter in {*text, *text.lower()} if not letter.isascii()}
    finds = []
    for code, language in LANGUAGES.items():
        # Dropping accents is common to most languages, so only a letter of its own points to one.
        if code != own.language and not used.isdisjoint([*language.kept, *language.respelled, *_cased(code)]):
            lexicon = Lexicon(missing, **own._replace(language=code)._asdict())
            trial = Scan(scan.grid, lexicon, scan.directions, scan.wrap, threads=scan.threads)
            finds.append((code, AnswerKey(trial, trial.stream()).answer_list()))
    # The language that finds the most words comes last, and so has the last word.
    finds.sort(key=lambda find: len(find[1]))
    return {match.word: (code, match) for code, matches in finds for match in matches}


def _cased(code: str) -> list[str]:
    return [letter for pair in LANGUAGES[code].lower_case.items() for letter in pair]
