import pytest
import tile_oracle

from wordsolver import Grid, InputError, Rules, feedback, score_boards, search, solve_boggle
from wordsolver.errors import advice
from wordsolver.model import bonuses
from wordsolver.model.folding import Folding
from wordsolver.model.tiles import is_tile, letters_of, printed, split_tiles

SPELLCAST = Rules.named("spellcast")
MARKED = "t o:DW r/a:GEM b:DL:DW #/c:TL d e"


@pytest.mark.parametrize(
    ("cell", "form", "letters"),
    [
        ("E:DL", "E:DL", "E"),
        ("e(tl)", "e:TL", "e"),
        ("É[3W]", "É:TW", "É"),
        ("Qu:2w:2l", "Qu:DL:DW", "Qu"),
        ("U/M:20", "U|M:20", "U|M"),
        ("-ING(DW):12", "-ING:12:DW", "-ING"),
        ("DE-", "DE-", "DE-"),
        ("?:0", "?:0", "?"),
        ("कि:DL", "कि:DL", "कि"),
    ],
)
def test_every_spelling_has_one_printed_form(cell, form, letters):
    assert (printed(cell), printed(form), letters_of(cell), is_tile(cell)) == (form, form, letters, True)


@pytest.mark.parametrize(
    "cell", ["", "-", "|", "Th", "12:30", "1/2", "a:b", "a-b", "#:DL", "a|b|c", "e:9999999"]
)
def test_other_cells_are_left_as_they_are(cell):
    assert (printed(cell), letters_of(cell), is_tile(cell)) == (cell, cell, False)


def test_an_unspaced_row_with_bonuses():
    assert (split_tiles("ab(DL)c:TWd"), split_tiles("a:bc")) == (["a", "b:DL", "c:TW", "d"], None)


def test_a_word_search_has_no_tiles():
    assert search([["a", "DE-", "x"]], "adex") == [[0, 0]]
    assert search([["U|M", "p"]], "up") == []


@pytest.mark.parametrize(
    "board",
    [
        "to$r/a!b+$x#/c*de",
        "to$ra!b+$x#c*de",
        "to$r a!b+$x# c*de",
        "t o$ r\na! b$+ x#\nc* d e\n",
        ["to$r", "a!b+$x#$", "c*de"],
        [["t", "o$", "r"], ["a!", "b+$", "#"], ["c*", "d", "e"]],
        Grid([["t", "o$", "r"], ["a!", "b+$", "#"], ["c*", "d", "e"]]),
    ],
)
def test_spellcasts_marks(board):
    assert bonuses.as_board(board, SPELLCAST) == Grid(MARKED)


@pytest.mark.parametrize("board", ["ab#/de*/ghi", "ab#d", "a # */d e f", MARKED])
def test_holes_and_wildcards_are_kept_where_only_that_makes_a_rectangle(board):
    assert bonuses.as_board(board, SPELLCAST) == Grid(board)


def test_marks_are_for_spellcast_alone():
    assert bonuses.as_board("a$b/c+d", Rules.named("ruzzle")).shape == (2, 3)


def test_bonuses_are_laid_on():
    laid = bonuses.bonus_grid([["--", "3l"], ["DW", "."]])
    assert bonuses.with_bonuses(Grid("a b:DL/c:4 d"), laid) == Grid("a b:TL/c:4:DW d")
    assert bonuses.bonus_option("2, 1=dw") == ((1, 0), "dw")
    assert bonuses.bonus_grid([["a", "DL"]]) is bonuses.bonus_grid([["-", "-"]]) is None


@pytest.mark.parametrize(
    ("option", "says"),
    [
        ("1=DL", "ROW,COL=BONUS"),
        ("0,1=DL", "outside"),
        ("1,1=XL", "unknown bonus"),
        ("2,2=DL", "2: .* no letter"),
    ],
)
def test_a_bonus_that_cannot_be_laid_is_refused(option, says):
    with pytest.raises(InputError, match=says):
        bonuses.with_bonuses(Grid("ab/c#"), [bonuses.bonus_option(option)])


@pytest.mark.parametrize(
    ("board", "game", "says"),
    [
        ("a é ?/# U|M 7", "classic", None),
        ("a s$ b/c d e", "classic", "'s$' at row 1, column 2; use rules='spellcast'"),
        ("a e:XL b/c d e", "ruzzle", "'e:XL' at row 1, column 2; a bonus is written"),
        (["%" * 9], "classic", "column 5 or 4 more cells"),
        ("a e:DL b/c d e", "classic", "do not count"),
        ("a e:DL b/c d e", "ruzzle", None),
    ],
)
def test_a_note_tells_what_will_not_count(board, game, says):
    with feedback.collecting() as notes:
        bonuses.note_unused(Grid(board), Rules.named(game), Folding(), "abc7")
    assert [says in advice(note.message, note.remedies) for note in notes] == [True] * bool(says)


@pytest.mark.parametrize("seed", range(40))
def test_a_boards_words_get_the_oracles_best_paths(seed):
    game = Rules.named(["ruzzle", "wordament", "spellcast", "word-blitz", "classic"][seed % 5])
    grid, words, rules = tile_oracle.random_game(seed, game, [(3, 3), (4, 4), (2, 40)])
    plays = {word: found for word in words if (found := tile_oracle.plays(grid, word, rules))}
    solution = solve_boggle(grid, words, rules=rules)
    best = {word: max(found.values())[0] for word, found in plays.items()}
    assert {word: points for word, points, _ in solution} == best
    assert all(plays[word][path][0] == points for word, points, path in solution)
    assert score_boards([grid], words, rules=rules) == [sum(best.values())]
