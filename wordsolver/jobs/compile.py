"""Word lists as one lexicon, which opens at once when it is saved."""

from wordsolver.jobs.word_lists import ListOptions
from wordsolver.views import Result


def run(lists: ListOptions, *, min_length: int | None = None) -> list[Result]:
    lexicon = lists.dictionary()
    return [Result(lexicon.where(min_length=min_length) if min_length else lexicon)]
