"""Word lists as one lexicon, which opens at once when it is saved."""

from wordsolver.jobs.report import LexiconReport
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import dictionary


def run(request: Request) -> list[LexiconReport]:
    return [LexiconReport(dictionary(request))]
