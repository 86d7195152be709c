import json
import random
import string

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import puzzles, random_grid

from wordsolver import Grid, Lexicon, explain, find_words
from wordsolver.cli import main
from wordsolver.cli.remedies import with_flags
from wordsolver.lines import causes, typos
from wordsolver.lines.scan import Scan

KEPT = 8  # near misses for each word and edit

some_directions = st.sets(st.sampled_from(list(oracle.DIRECTIONS)), min_size=1)


def as_printed(hint):
    return with_flags(hint.message, hint.remedies)


def only_hint(grid, word, **options):
    (hint,) = explain(find_words(grid, word, **options))
    return hint


def edits_between(word, line):
    places = range(max(len(word), len(line)))
    tests = {
        "wrong_letter": lambda i: len(word) == len(line) and word[:i] + line[i] + word[i + 1 :] == line,
        "swapped_letters": lambda i: word[:i] + word[i : i + 2][::-1] + word[i + 2 :] == line,
        "missing_letter": lambda i: word[:i] + word[i + 1 :] == line,
        "extra_letter": lambda i: line[:i] + line[i + 1 :] == word,
    }
    if "\0" in line:
        tests = {"wrong_letter": tests["wrong_letter"]}
    near = word != line and abs(len(word) - len(line)) < 2
    return [edit for edit, test in tests.items() if near and any(map(test, places))]


def all_lines(grid, directions, wrap):
    """Each run of cells, and its letters. A hole reads as NUL."""
    rows, cols, lines = len(grid), len(grid[0]), {}
    for start in ((row, col) for row in range(rows) for col in range(cols)):
        for down, right in map(oracle.DIRECTIONS.get, directions):
            (row, col), cells = start, ()
            while 0 <= row < rows and 0 <= col < cols and (row, col) not in cells:
                cells += ((row, col),)
                lines[cells] = "".join(
                    "\0" if grid[r][c] in "#_." else oracle.fold(grid[r][c]) for r, c in cells
                )
                row, col = ((row + down) % rows, (col + right) % cols) if wrap else (row + down, col + right)
    return lines


def filler(side, seed=1):
    return random_grid(random.Random(seed), string.ascii_uppercase, side, side)


@given(puzzles(most_side=5), some_directions, st.booleans())
def test_near_misses_agree_with_the_oracle(puzzle, directions, wrap):
    grid, words = puzzle
    words = [word for word in oracle.listed(words[:12]) if len(word) >= 3]
    found = typos.near_misses(Scan(Grid(grid), Lexicon(words), directions, wrap), words)
    lines = all_lines(grid, directions, wrap)
    for word in words:
        expected, actual = {}, {}
        for cells, line in lines.items():
            for edit in edits_between(word, line):
                expected.setdefault(edit, set()).add(cells)
        for typo in found.get(word, ()):
            actual.setdefault(typo.edit, []).append(typo.match.cells)
        assert actual.keys() == expected.keys()
        for edit, places in expected.items():
            assert len(actual[edit]) == len(places.intersection(actual[edit])) == min(len(places), KEPT)


@pytest.mark.parametrize("hole", ["#", "", "."])
def test_a_hole_in_place_of_a_letter(hole):
    hint = only_hint([[*"BAD", hole, *"ER"]], "BADGER")
    assert (hint.kind, hint.spelling) == ("wrong_letter", f"BAD{hole or '#'}ER")
    assert hint.message.endswith("with a hole in place of G")


@pytest.mark.parametrize(
    ("row", "word", "code"),
    [
        ("MUELLER", "Müller", "de"),
        ("MÜLLER", "Mueller", "de"),
        ("COEUR", "cœur", "fr"),
        ("שלומ", "שלום", "he"),
        ("りんこ", "リンゴ", "ja"),
    ],
)
def test_a_hint_names_the_language_that_would_find_a_word(row, word, code):
    hint = only_hint([row], word)
    assert (hint.kind, hint.flag, hint.spelling) == ("language", f"--language {code}", row)
    assert find_words([row], Lexicon([word], language=code)).missing() == []


def test_a_hint_is_a_named_tuple_of_eight_fields():
    hint = only_hint(["TERXOT"], "otter")
    assert len(hint) == len(set(hint._fields) & set(vars(type(hint)))) == 8


def test_a_language_is_offered_beside_ignoring_accents():
    hint = only_hint(["CANCION", "NIÑOXXX"], ["canción", "niño"])
    assert as_printed(hint).endswith("; use --ignore-accents or --language es")
    assert as_printed(only_hint(["IŞIK"], "ışık")).endswith(" or --language tr")


@given(puzzles(most_side=5), some_directions, st.booleans(), st.booleans())
def test_a_cause_is_given_just_when_its_cure_works(puzzle, directions, wrap, case_sensitive):
    grid, words = puzzle[0], puzzle[1][:40]
    lexicon = Lexicon(words, case_sensitive=case_sensitive)
    matches = find_words(grid, lexicon, directions=directions, wrap=wrap)
    hints = {hint.word: hint for hint in explain(matches) if "letter" not in hint.kind}
    for word in matches.missing():
        assert (word in hints) == bool(find_words(grid, Lexicon(word, ignore_accents=True), wrap=True))
    for word, hint in hints.items():
        flags = (hint.flag or "").split()
        cured = find_words(
            grid,
            Lexicon(
                word,
                case_sensitive=case_sensitive and "drop --case-sensitive" not in as_printed(hint),
                ignore_accents="--ignore-accents" in flags,
                language=flags[1] if hint.kind == "language" else None,
            ),
            directions=flags[flags.index("--directions") + 1] if "--directions" in flags else directions,
            wrap=wrap or "--wrap" in flags,
        )
        assert {hint.start, hint.end} in [{match.start, match.end} for match in cured]


@pytest.mark.parametrize(
    ("word", "kind", "ending"),
    [
        ("BADGAR", "wrong_letter", "with E in place of A"),
        ("CADGER", "wrong_letter", "with B in place of C"),
        ("BAGDER", "swapped_letters", "with G and D swapped"),
        ("BADGRE", "swapped_letters", "with R and E swapped"),
        ("BADGR", "extra_letter", "with an extra E"),
        ("BADIGER", "missing_letter", "with one I left out"),
        ("BBADGER", "missing_letter", "with one B left out"),
        ("BADGЖR", "wrong_letter", "with Latin E in place of Cyrillic Ж (U+0416)"),
    ],
)
def test_each_typing_error_is_named(word, kind, ending):
    grid = filler(15)
    grid[3][4:10] = "REGDAB"
    message = f"{word}: the grid has BADGER from row 4, column 10 (horizontal_left), {ending}"
    assert only_hint(grid, word) == (word, kind, message, "BADGER", (3, 9), (3, 4), "horizontal_left", None)


@pytest.mark.parametrize(
    ("grid", "word", "spelling"),
    [
        (["COT", "XXX", "XXX"], "CAT", "COT"),
        (["БАРСУК"], "борсук", "БАРСУК"),
        (["一石二鳥"], "一石三鳥", "一石二鳥"),
        ([["S", "Qu", "I", "D"]], "squad", "SQuID"),
        ([["I", "R", "A", "Qu"]], "Iraq", "IRAQu"),
        (["REDFIX"], "red fox", "REDFIX"),
        (["A" * 999 + "B"], "C" + "A" * 998 + "B", "A" * 999 + "B"),
    ],
    ids=range(7),
)
def test_any_script_and_any_cells(grid, word, spelling):
    assert only_hint(grid, word).spelling == spelling


@pytest.mark.parametrize(
    ("grid", "word", "options", "kind", "flag"),
    [
        (["CAFE"], "café", {}, "accents", "--ignore-accents"),
        (["ŁÓDŹ"], "Lodz", {}, "accents", "--ignore-accents"),
        (["CAFE"], Lexicon("cafe", case_sensitive=True), {}, "case", None),
        (["TERXOT"], "otter", {}, "wrap", "--wrap"),
        (["RETTO"], "otter", {"directions": "S,E"}, "direction", "--directions E,W,S"),
        (["FEXCA"], "café", {}, "accents", "--ignore-accents --wrap"),
        (["CAFA", "FÉCA", "CAFE"], "café", {}, "accents", "--ignore-accents"),
    ],
)
def test_the_cause_that_needs_least_comes_with_its_flag(grid, word, options, kind, flag):
    hint = only_hint(grid, word, **options)
    assert (hint.kind, hint.flag) == (kind, flag)
    assert as_printed(hint).endswith(f"use {flag}" if flag else "drop --case-sensitive")


@pytest.mark.parametrize(
    ("row", "word", "says"),
    [
        ("XОTTER", "OTTER", "row 1, column 2 holds Cyrillic О (U+041E) where the word has Latin O"),
        ("OTTER", "ОTTER", "row 1, column 1 holds Latin O where the word has Cyrillic О (U+041E)"),
        ("ΝEWT", "newt", "Greek Ν"),
        ("HOC", "нос", "Cyrillic н"),
        ("ＣAT", "cat", "Fullwidth Ｃ"),
        ("B00K", "BOOK", "column 3 holds the digit 0"),
        ("HE11O", "hello", "the digit 1"),
        ("力メラ", "カメラ", "CJK 力"),
        ("САКЕ", "cake", "and so on in 1 more"),
    ],
)
def test_a_look_alike_is_named_with_its_script_and_cell(row, word, says):
    hint = only_hint([row], word)
    assert hint.kind == "look_alike"
    assert says in hint.message


def test_an_i_for_an_l_is_a_wrong_letter():
    assert only_hint(["HEILO"], "hello").kind == "wrong_letter"


def test_another_listed_word_is_no_near_miss():
    assert explain(find_words(["MOUSE"], ["house", "mouse"])) == []


def test_two_equal_places_are_both_given():
    hints = explain(find_words(["MOUSE", "XXXXX", "HORSE"], ["house"]))
    assert [hint.spelling for hint in hints] == ["MOUSE", "HORSE"]


def test_a_near_miss_across_other_answers_yields_to_one_on_free_cells():
    grid = ["WINDX", "EXYZY", "BYZXZ", "LANDY"]
    assert [hint.spelling for hint in explain(find_words(grid, ["LIND"]))] == ["WIND", "LAND"]
    assert [hint.spelling for hint in explain(find_words(grid, ["LIND", "WEB"]))] == ["LAND"]


def test_a_near_miss_that_may_be_chance_says_so():
    assert only_hint(["COTX", "XTZZ", "XXXX", "XZTY"], "CAT").message.endswith("(this may be chance)")


def test_chance_near_misses_are_not_hints():
    grid = filler(150)
    grid[70][20:28] = "ELEPHENT"
    matches = find_words(grid, ["LYNX", "ZEBRA", "ELEPHANT"])
    assert len(matches.missing()) == 3
    assert [hint.spelling for hint in explain(matches)] == ["ELEPHENT"]


def test_thousands_of_missing_words_get_their_hints_in_list_order(kernel):
    grid, rng = filler(300), random.Random(2)
    starts = [(row, col) for row in range(300) for col in range(0, 300, 30)]
    words = [list(grid[row][col : col + 10]) for row, col in starts]
    for word in words:
        at = rng.randrange(1, 9)
        word[at] = "Q" if word[at] != "Q" else "Z"
    matches = find_words(grid, map("".join, words), threads=2)
    rows = {hint.word: hint.start[0] for hint in explain(matches)}
    assert list(rows.items()) == [("".join(word), row) for word, (row, _) in zip(words, starts, strict=True)]


def test_a_grid_that_repeats_half_a_word_ends_the_search(monkeypatch):
    grid = ["A" * 40] * 39 + ["AAAAABCDEX".ljust(40, "A")]
    assert only_hint(grid, "AAAAABCDEF").spelling == "AAAAABCDEX"
    monkeypatch.setattr(typos, "_LEAST_WORK", 0)
    assert explain(find_words(grid, "AAAAABCDEF")) == []


def test_a_grid_that_repeats_a_whole_word_ends_the_search(monkeypatch):
    grid = ["A" * 600] * 299 + ["CAFE".ljust(600, "A")]
    monkeypatch.setattr(causes, "_MAX_HITS", 0)
    assert [hint.kind for hint in explain(find_words(grid, ["ááá", "çåfé"]))] == ["accents"]


def test_a_dictionary_gets_no_hints():
    assert explain(find_words(["BADGAR"])) == []
    assert explain(find_words(["BADGAR"], list(Lexicon.english(common=True)))) == []


def test_a_word_of_accents_alone_has_no_hint():
    assert explain(find_words(["CAT"], ["\u0301"])) == []


def test_only_matches_can_be_explained():
    with pytest.raises(TypeError, match="find_words"):
        explain(["badger"])


def test_the_command_gives_hints_on_standard_error_and_in_json(tmp_path, capsys):
    (tmp_path / "grid.txt").write_text("T E R X O T\nX X X X X X\n")
    (tmp_path / "words.txt").write_text("OTTER\n")
    assert main(["search", str(tmp_path / "grid.txt"), str(tmp_path / "words.txt"), "--format", "json"]) == 0
    out, err = capsys.readouterr()
    (hint,) = json.loads(out)["hints"]
    assert hint.pop("message") in err
    assert hint == {
        "word": "OTTER",
        "row": 1,
        "col": 5,
        "end_row": 1,
        "end_col": 3,
        "direction": "horizontal_right",
        "kind": "wrap",
        "spelling": "OTTER",
        "flag": "--wrap",
    }
