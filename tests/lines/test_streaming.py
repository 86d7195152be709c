import pickle

from hypothesis import given
from strategies import puzzles

from wordsolver import find_words
from wordsolver.lines import scan


@given(puzzles(5))
def test_a_streamed_search_gives_the_same(puzzle):
    held = find_words(*puzzle)
    for streamed in (
        find_words(*puzzle, stream=True),
        pickle.loads(pickle.dumps(find_words(*puzzle, stream=True))),
    ):
        assert (streamed.answers(), streamed.missing()) == (held.answers(), held.missing())
        assert (list(streamed), len(streamed), streamed[-2:]) == (list(held), len(held), held[-2:])
        assert streamed.leftover() == held.leftover()


def test_a_streamed_search_has_no_limit(monkeypatch):
    monkeypatch.setattr(scan, "MAX_OCCURRENCES", 3)
    streamed = find_words(["ab" * 20], ["ab"], directions=["E"], stream=True)
    assert (len(streamed), sum(1 for _ in streamed), len(streamed.answers())) == (20, 20, 1)
