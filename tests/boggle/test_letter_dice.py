import pytest

from wordsolver import Grid, Lexicon, roll


@pytest.mark.parametrize(("common", "board"), [(False, "SELS/AJAR/UANI/IEME"), (True, "SEIS/AIAR/UANI/IELE")])
def test_a_seed_keeps_its_drawn_letters_when_the_bundled_lists_gain_words(common, board):
    assert roll("letters", seed=1, words=Lexicon.english(common=common)) == Grid.parse(board)
