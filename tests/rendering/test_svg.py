from itertools import pairwise
from xml.etree import ElementTree

import pytest
from drawing_samples import (
    AWKWARD_GRID,
    AWKWARD_SHOWN,
    GRID,
    MATCHES,
    answers_page,
    answers_svg,
    awkward_answers,
    awkward_solution,
    solution_page,
    solution_svg,
)

from wordsolver import Direction, Grid, LimitError, Rules, find_words, solve_boggle
from wordsolver.boggle.strands import solve_strands
from wordsolver.rendering import capacity
from wordsolver.rendering.colouring import colour_numbers
from wordsolver.rendering.key import Answer, blank_key, search_key, strands_key
from wordsolver.rendering.notebook import display_grid
from wordsolver.rendering.strokes import PITCH, SPANGRAM, THEME_WORD, Lattice, stroke
from wordsolver.rendering.svg import grid_svg, svg_of


def elements(svg, tag):
    return ElementTree.fromstring(svg.encode()).findall(f".//{{*}}{tag}")


def texts(svg):
    return [element.text for element in elements(svg, "text")]


def encloses(run, point):
    """For a convex, clockwise run: whether the point is on the inner side of every edge."""
    corners = [step[-1] for step in run]
    edges = [(a, b) for a, b in pairwise([*corners, corners[0]]) if abs(b - a) > 1e-6]
    return all(((point - a) / (b - a)).imag > 0 for a, b in edges)


def outlined_cells(match, shape):
    """The cells whose centres the match's outlines enclose, from their geometry alone."""
    lattice = Lattice(shape[1])
    outline = stroke("search", lattice, next(search_key(GRID, [match]).answers()), "red")[0]
    cells = [(row, col) for row in range(shape[0]) for col in range(shape[1])]
    return {cell for cell in cells if any(encloses(run, lattice.centre(cell)) for run in outline.runs)}


@pytest.mark.parametrize("direction", Direction)
@pytest.mark.parametrize("rows", [["abcd", "efgh", "ijkl"], ["ab", "cd"], ["abc"]])
def test_an_outline_encloses_exactly_its_word_even_when_it_wraps(rows, direction):
    letters = "".join(rows)
    words = [a + b + c for a in letters for b in letters for c in ["", *letters]]
    matches = find_words(rows, [*letters, *words], directions=[direction], wrap=True)
    assert matches
    for match in matches:
        assert outlined_cells(match, Grid(rows).shape) == set(match.cells)


def test_a_step_that_wraps_does_not_cross_the_board():
    *_, arrows = stroke("boggle", Lattice(5), Answer("cat", ((0, 0), (0, 4), (3, 3))), "red")
    lines = [line for run in arrows.runs for line in pairwise(point for (point,) in run)]
    assert len(lines) == 2 * 2 * 3  # two steps, each leaving and entering, as an arrow of three lines
    assert all(abs(end - start) < PITCH for start, end in lines)


def test_crossing_and_neighbouring_words_differ_in_colour():
    across, far, down, beside = ((0, 0), (0, 1)), ((9, 9),), ((0, 0), (1, 0)), ((0, 2),)
    first, _, crossing = colour_numbers([across, far, down], 2)
    assert first != crossing
    first, _, neighbour = colour_numbers([across, far, beside], 2)
    assert first != neighbour
    assert set(colour_numbers([across] * 5, 2)) == {0, 1}


def test_a_grid_shows_whole_cells_and_nothing_in_its_holes():
    assert texts(grid_svg(Grid([["Qu", "#"], ["", "漢"]]))) == ["Qu", "漢"]


def test_the_key_lists_each_answer_with_its_start():
    shown = texts(answers_svg(GRID, MATCHES.answers()))
    legend = shown[shown.index("3 words") :]
    assert legend[1:7] == ["CAT", "1, 1", "COW", "1, 1", "TOAD", "4, 4"]


def test_a_long_key_says_what_it_leaves_out():
    grid = Grid(["ab" * 15] * 30)
    shown = texts(answers_svg(grid, find_words(grid, ["a"])))
    assert "450 occurrences of 1 word" in shown
    assert shown[-1].startswith("50 more are not listed")


def test_nothing_found_still_shows_the_grid():
    assert {"0 words", "C"} <= set(texts(answers_svg(GRID, [])))
    assert {"0 words, 0 points", "C"} <= set(texts(solution_svg(solve_boggle(GRID, ["emu"]))))


def test_a_solution_draws_its_best_words_and_their_wildcards():
    svg = solution_svg(solve_boggle("ca/?s", ["cat", "cats", "dog"]))
    assert {"2 words, 2 points", "cat (?=t)", "cats (?=t)"} <= set(texts(svg))
    assert sum(path.get("fill") == "none" for path in elements(svg, "path")) == 2


def test_a_word_on_a_large_board_gets_the_part_that_it_is_on():
    solution = solve_boggle(["t......ca", *["." * 9] * 8], ["cat"], rules=Rules(wrap=True))
    assert texts(solution_svg(solution))[-5:] == ["c", "a", "t", "cat", "1 point, from row 1, column 8"]


def test_users_text_stays_text():
    for svg in answers_svg(AWKWARD_GRID, awkward_answers()), solution_svg(awkward_solution()):
        assert set(AWKWARD_SHOWN) <= set(texts(svg))
        assert not elements(svg, "script")


def test_characters_that_xml_forbids_are_written_out():
    assert texts(grid_svg(Grid([["\x01", "\ud800", "\uffff"]]))) == ["\\x01", "\\ud800", "\\uffff"]


@pytest.mark.parametrize(
    "draw",
    [
        grid_svg,
        lambda grid: answers_svg(grid, []),
        lambda grid: answers_page(grid, [], []),
        lambda grid: solution_svg(solve_boggle(grid, ["cat"])),
        lambda grid: solution_page(solve_boggle(grid, ["cat"])),
    ],
)
def test_too_large_a_grid_is_refused(draw):
    with pytest.raises(LimitError, match=r"40,000 cells, and this grid has 40,200; save it as \.txt"):
        draw(Grid(["a" * 200] * 201))


def test_too_many_answers_are_refused(monkeypatch):
    grid = Grid(["a" * 150] * 150)
    with pytest.raises(LimitError, match="20,000 answers, and there are 22,500"):
        answers_svg(grid, find_words(grid, ["a"]))
    monkeypatch.setattr(capacity, "MAX_LETTERS", 9)
    with pytest.raises(LimitError, match="more than 9 cells in all"):
        answers_svg(GRID, MATCHES)


def test_a_notebook_shows_small_values():
    solution = solve_boggle(GRID, ["cat"])
    assert display_grid(GRID) == grid_svg(GRID)
    assert MATCHES._repr_svg_() == answers_svg(GRID, MATCHES.answers())
    assert solution._repr_svg_() == solution_svg(solution)


def test_a_notebook_falls_back_on_the_repr_of_large_values():
    large, crowded = Grid(["a" * 300] * 300), Grid(["a" * 50] * 50)
    assert display_grid(large) is None
    assert find_words(large, ["b"])._repr_svg_() is None
    assert solve_boggle(large, ["cat"])._repr_svg_() is None
    assert find_words(crowded, ["a" * length for length in range(1, 30)])._repr_svg_() is None


def test_a_hebrew_grid_starts_at_the_right_and_agrees_with_its_numbers():
    grid = Grid(["אבג"])
    svg = answers_svg(grid, find_words(grid, ["אב"]))
    x = {element.text: float(element.get("x")) for element in reversed(elements(svg, "text"))}
    assert x["א"] == x["1"] > x["ב"] == x["2"] > x["ג"]
    outline = stroke("search", Lattice.of(grid), Answer("אב", ((0, 0), (0, 1)), (0, 1)), "red")[0]
    assert [encloses(outline.runs[0], complex(x[letter], PITCH / 2)) for letter in "אבג"] == [
        True,
        True,
        False,
    ]


def test_tiles_and_swaps_are_drawn():
    shown = texts(solution_svg(solve_boggle([["C:TL", "X", "T:9"]], ["cat"], rules="spellcast", swaps=1)))
    assert shown[1:7] == ["C", "X", "T", "TL", "9", "A"]
    assert shown[-1] == "X becomes A at 1,2"


def test_strands_are_joined_discs_and_the_spangram_is_yellow():
    strands = solve_strands(["CATS", "DOGS"], ["cats", "dogs"])
    key = strands_key(strands.board, strands, "cats")
    fills = [path.get("fill") for path in elements(svg_of([key]), "path") if path.get("fill-opacity")]
    assert fills == [SPANGRAM, THEME_WORD]


def test_a_book_is_one_sheet_with_titles_and_missing_words():
    keys = [search_key(GRID, MATCHES.answers(), MATCHES.missing(), title="<Farm>"), blank_key(GRID, ["emu"])]
    assert {"<Farm>", "Not found: EMU", "Puzzle 2", "1 word to find", "emu"} <= set(texts(svg_of(keys)))
