import re
from collections import namedtuple
from types import SimpleNamespace

import pytest
from drawing_samples import (
    AWKWARD_GRID,
    AWKWARD_SHOWN,
    AWKWARD_WORDS,
    GRID,
    MATCHES,
    awkward_answers,
    awkward_solution,
)
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from wordsolver import Entry, Grid, Rules, find_words, solve_boggle
from wordsolver.rendering.key import boggle_key, search_key, strands_key
from wordsolver.rendering.terminal import ProgressBar, show_key, show_verdicts

Verdict = namedtuple("Verdict", "guess path message wildcards remedies", defaults=[()])


def show_answers(grid, answers, missing):
    show_key(search_key(grid, answers, missing))


def show_solution(solution, top):
    show_key(boggle_key(solution, top))


@pytest.fixture
def terminal(capsys, monkeypatch):
    """Calls a function as if on a terminal with these settings, and gives what it shows."""
    for name in "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE":
        monkeypatch.delenv(name, raising=False)
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "80", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)

    def run(show, *arguments, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, str(value))
        show(*arguments)
        return Text.from_ansi(capsys.readouterr().out)

    return run


def lines(shown):
    return [line.rstrip() for line in shown.plain.splitlines()]


def sentences(shown):
    return " ".join(shown.plain.split())


def style_of(shown, text):
    return shown.get_style_at_offset(Console(), shown.plain.index(text))


def test_the_table_is_beside_the_grid(terminal):
    assert lines(terminal(show_answers, GRID, MATCHES.answers(), MATCHES.missing())) == [
        "Found 3 words",
        "",
        "  1 2 3 4    Word Row Col  Direction",
        "1 C A T D    TOAD   4   4  up",
        "2 O X Y A    CAT    1   1  right",
        "3 W Z Q O    COW    1   1  down",
        "4 J K # T",
        "",
        "Not found: EMU",
    ]


def test_an_answer_has_its_colour_in_grid_and_table_and_the_filler_is_dim(terminal):
    shown = terminal(show_answers, GRID, MATCHES.answers(), [])
    assert style_of(shown, "A T D").color == style_of(shown, "CAT").color != style_of(shown, "COW").color
    assert style_of(shown, "C A T").underline
    assert style_of(shown, "X").dim


def test_answers_stand_out_without_colour(terminal):
    shown = terminal(show_answers, GRID, MATCHES.answers(), ["EMU"], NO_COLOR=1)
    assert not any(span.style.color for span in shown.spans)
    assert style_of(shown, "A T D").reverse
    assert not style_of(shown, "X").reverse


def test_answers_stand_out_without_any_styles(terminal):
    shown = terminal(show_answers, GRID, MATCHES.answers(), [], TERM="dumb")
    assert not shown.spans
    assert "2 O . . A" in shown.plain


@pytest.mark.parametrize(
    ("columns", "expected"), [(50, "1 a b c d"), (30, "1 abcd"), (20, "--save answer.html draws it")]
)
def test_a_narrow_window_gets_a_tighter_grid_or_none(terminal, columns, expected):
    grid = Grid(["abcdefghijklmnopqrst"] * 2)
    shown = terminal(show_answers, grid, find_words(grid, ["abc"]).answers(), [], COLUMNS=columns)
    assert expected in sentences(shown)
    assert "abc 1 1 right" in sentences(shown)
    assert max(map(len, lines(shown))) <= max(columns, len("Word Row Col  Direction"))


def test_wide_characters_and_long_cells_keep_the_columns_straight(terminal):
    grid = Grid([["漢", "字", "|"], ["a", "Qu", "|"], ["e\u0301", "", "|"]])
    shown = lines(terminal(show_answers, grid, find_words(grid, ["漢字", "aqu"]).answers(), []))
    assert len({cell_len(line.partition("|")[0]) for line in shown if "|" in line}) == 1
    assert len({cell_len(line) for line in shown if line.endswith("right")}) == 1


def test_long_lists_are_cut_and_say_how_to_get_the_rest(terminal):
    grid = Grid(["a" * 500] * 500)
    shown = sentences(terminal(show_answers, grid, find_words(grid, ["a"]), [f"b{n}" for n in range(130)]))
    assert "Found 250,000 answers" in shown
    assert "too large for a picture" in shown
    assert "Only the first 500 are shown. For the rest, pipe the output" in shown
    assert "b99 and 30 more" in shown


def test_nothing_found(terminal):
    shown = lines(terminal(show_answers, GRID, [], []))
    assert (shown[0], shown[-1]) == ("Found 0 words", "4 J K # T")


def test_a_solution_is_grouped_by_length(terminal):
    solution = solve_boggle([["Qu", "I"], ["?", "E"]], ["quiet", "quit", "tie", "die"])
    assert lines(terminal(show_solution, solution, None))[:14] == [
        "  1  2",
        "1 Qu I",
        "2 ?  E",
        "",
        "4 words, 5 points",
        "",
        "5 letters  1 word, 2 points each",
        "quiet (?=t)",
        "",
        "4 letters  1 word, 1 point each",
        "quit (?=t)",
        "",
        "3 letters  2 words, 1 point each",
        "die (?=d)   tie (?=t)",
    ]
    assert lines(terminal(show_solution, solution, 1))[7:] == [
        "quiet (?=t)",
        "",
        "quiet (?=t)",
        "2 points",
        "Qu → I",
        "     ↓",
        "?  ← E",
        "",
        "Showing the best 1 of 4.",
    ]


def test_a_long_solution_fits_the_window_and_names_top(terminal):
    shown = terminal(show_solution, solve_boggle("pers/la?g/sine/ters"), None, COLUMNS=44)
    assert max(map(len, lines(shown))) <= 44
    assert re.search(r"Showing the best 2,000 of [\d,]+\. For more, use --top N", sentences(shown))


def test_a_verdict_numbers_the_steps_or_gives_the_reason(terminal):
    verdicts = [
        Verdict("cat", ((0, 0), (0, 1), (1, 0)), None, {(1, 0): "t"}),
        Verdict("dog", None, "no cell has D", {}),
    ]
    assert lines(terminal(show_verdicts, Grid(["ca", "?s"]), verdicts)) == [
        "cat (?=t) is valid",
        "    1   2",
        "1 1:c 2:a",
        "2 3:?   s",
        "",
        "dog is not valid: no cell has D",
    ]


def test_a_verdict_on_a_large_board_shows_the_paths_surroundings_or_lists_its_steps(terminal):
    board = Grid(["a" * 500] * 500)
    near = Verdict("aa", ((299, 99), (299, 100)), None, {})
    assert [line[:3] for line in lines(terminal(show_verdicts, board, [near]))[2:]] == ["299", "300", "301"]
    wrapped = Verdict("aa", ((0, 0), (0, 499)), None, {})
    assert "1:a at row 1, column 1; 2:a at row 1, column 500" in terminal(show_verdicts, board, [wrapped])


def test_users_text_stays_text(terminal):
    for shown in (
        terminal(show_answers, AWKWARD_GRID, awkward_answers(), []),
        terminal(show_answers, GRID, [], AWKWARD_WORDS),
        terminal(show_solution, awkward_solution(), None),
        terminal(show_verdicts, GRID, [Verdict(word, None, "no", {}) for word in AWKWARD_WORDS]),
        terminal(show_verdicts, GRID, [Verdict("a", None, word, {}) for word in AWKWARD_WORDS]),
    ):
        assert [word for word in AWKWARD_SHOWN if word not in shown] == []


@pytest.mark.usefixtures("terminal")
def test_the_progress_bar_follows_the_task_and_erases_itself(capsys):
    bar = ProgressBar()
    bar.update("Reading [red]", 1, 4)
    bar.update("Scoring", 12_345, None)
    bar.update("Nothing", 0, 0)
    bar.close()
    out, err = capsys.readouterr()
    assert out == ""
    assert re.search(r"Reading \[red\].*25%.*Scoring.*12,345.*Nothing", err, re.DOTALL)
    assert "\x1b[?25h" in err  # the cursor is back
    assert err.endswith("\x1b[2K")  # and the line is erased


def test_the_best_paths_come_last_and_a_step_that_wraps_leaves_by_the_edge(terminal):
    solution = solve_boggle(["atc", "xxx"], ["cat"], rules=Rules(wrap=True))
    assert lines(terminal(show_solution, solution, None))[-4:] == [
        "1 point",
        " → a → t   c →",
        "",
        "   x   x   x",
    ]


def test_tiles_are_shown_and_their_words_go_by_points(terminal):
    shown = lines(
        terminal(show_solution, solve_boggle("C:TL A / T S", ["cat", "sat"], rules="spellcast"), None)
    )
    assert shown[1] == "1 C:TL A"
    assert "18 cat    5 sat" in shown


def test_a_swap_is_named_and_its_letter_is_on_the_path(terminal):
    shown = lines(terminal(show_solution, solve_boggle(["CXT"], ["cat"], rules="spellcast", swaps=1), None))
    assert shown[-2:] == ["C → A → T", "X becomes A at 1,2"]


def test_a_rare_word_is_marked(terminal):
    key = boggle_key(solve_boggle("tea/sra"))
    words = terminal(show_key, key).plain.split()
    assert {"tears", "aret*"} <= set(words)
    assert "tears*" not in words
    assert "* is a rare word" in " ".join(words)


def test_bent_words_and_strands_have_arrows(terminal):
    grid, path = Grid(["CA", "ST"]), ((0, 0), (0, 1), (1, 1), (1, 0))
    bent = search_key(grid, [SimpleNamespace(word="cats", cells=path)])
    for key, detail in (bent, "bends"), (strands_key(grid, [Entry("cats", 1, path)], "cats"), "spangram"):
        shown = terminal(show_key, key)
        assert [line[:5] for line in lines(shown)[2:]] == ["C → A", "    ↓", "S ← T"]
        assert detail in shown
    assert style_of(shown, "→").color.name == "color(3)"  # yellow


def test_a_hebrew_grid_starts_at_the_right_and_is_fenced_against_reordering(terminal):
    grid = Grid(["אבג", "דהו"])
    shown = terminal(show_answers, grid, find_words(grid, ["אבג"]), []).plain
    assert shown.replace("\u200e", "").splitlines()[2:4] == [
        "  3 2 1    Word Row Col  Direction",
        "1 ג ב א    אבג    1   1  left",
    ]
    assert not re.search("[א-ת][^א-ת\u200e]", shown)
