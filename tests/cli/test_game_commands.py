import csv
import json
import string

import pytest

from wordsolver import Grid, Lexicon, optimize, roll, roll_many, solve_boggle
from wordsolver.boggle import rolling


def words(ran):
    return [entry["word"] for entry in json.loads(ran.out)["words"]]


def test_boggle_text(run):
    assert run("boggle te/a? --words list.txt --top 3").out.splitlines() == [
        "t e",
        "a ?",
        "",
        "Found 5 words, score 5:",
        "Word             Points Path",
        "-" * 55,
        "eat                   1 1,2 2,1 1,1",
        "qat                   1 2,2=q 2,1 1,1",
        "seat                  1 2,2=s 1,2 2,1 1,1",
    ]


def test_boggle_json_and_csv(run):
    path = [[1, 1], [1, 2], [1, 3]]
    assert json.loads(run("boggle --words list.txt --format json", "Qu i t").out) == {
        "board": [["Qu", "i", "t"]],
        "score": 1,
        "words": [{"word": "quit", "points": 1, "path": path}],
    }
    assert run("boggle --words list.txt --format csv", "Qu i t").out == f'word,points,path\nquit,1,"{path}"\n'


def test_wildcards_are_a_field_only_where_one_is_used(run):
    letters = [{"row": 1, "col": 4, "letter": "s"}]
    line, board = "boggle --words list.txt --exclude - --format", "t e a ? /"
    entries = json.loads(run(f"{line} json", board, stdin=b"eat").out)["words"]
    assert {entry["word"]: entry.get("wildcards") for entry in entries} == {"tea": None, "teas": letters}
    rows = csv.DictReader(run(f"{line} csv", board, stdin=b"eat").out.splitlines())
    assert [row["wildcards"] for row in rows] == ["", json.dumps(letters)]


def test_a_board_may_be_a_file_or_come_from_standard_input(run, folder):
    (folder / "board").write_text("2 2\nt e\na s\n")
    expected = run("boggle teas --words list.txt")
    assert (
        run("boggle board --words list.txt") == run("boggle - --words list.txt", stdin=b"te/as\n") == expected
    )


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("te/as", ["eat", "seat", "tea", "teas"]),
        ("te/as --top 1", ["eat"]),
        ("te/as --top 0", []),
        ("te/as --game big", ["seat", "teas"]),
        ("te/as --game big --min-length 3", ["eat", "seat", "tea", "teas"]),
        ("te/sa --no-diagonals", ["tea", "teas"]),
        ("aste/#### --wrap", ["tea", "teas"]),
        ("qi/at", ["quit"]),
        ("qi/at --q q", ["qat"]),
        ("qi/at --game word-hunt --q either", ["quit", "qat"]),
        ("te/as --through 2,2", ["seat", "teas"]),
        ("tes/#a# --through 1,1 --through 1,3", ["seat", "teas"]),
        ("tes/#a# --through 1,3 --through 1,1 --swaps 1 --min-length 4", ["seat", "teas"]),
        ("teaxxxxxxxxxxxxs/################ --through 1,1 --through 1,16", []),
        ("té/ax --ignore-accents", ["eat", "tea"]),
        ("te/aS --case-sensitive", ["eat", "tea"]),
        ("qt/ea --common --q q", ["eat", "tea"]),
        ("ca/te --words words.txt", ["CAT", "eat", "tea"]),
    ],
)
def test_options_hold_alike_in_boggle_and_score(run, options, expected):
    ran = run(f"boggle {options} --words list.txt --format json")
    assert words(ran) == expected
    if "--top" not in options and "--through" not in options:
        board, _, rules = options.partition(" ")
        scored = run(f"score - {rules} --words list.txt", stdin=board.encode()).out
        assert scored == f"{board}\t{json.loads(ran.out)['score']}\n"


@pytest.mark.parametrize("col", [1, 3])
def test_through_gives_a_path_that_uses_the_cell(run, col):
    (entry,) = json.loads(run(f"boggle tet/#a# --words - --through 1,{col} --format json", stdin=b"tea").out)[
        "words"
    ]
    assert entry["path"] == [[1, col], [1, 2], [2, 2]]


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ("--game word-hunt --points 0,0,1", 1),
        ("--game word-hunt --points 0,0,1 --extra-per-letter 5", 6),
        ("--game squaredle --extra-per-letter 0", 1),
        ("--game squaredle", 4),
    ],
)
def test_the_points_past_the_table(run, options, points):
    assert json.loads(run(f"check te/as seat {options} --format json").out)[0]["points"] == points


def test_an_option_that_replaces_another_says_so(run):
    ran = run("boggle te/as --words list.txt --top 3 --format json --top 1 --format json")
    assert (len(words(ran)), ran.err) == (1, "--top is given more than once, and only the last one counts.\n")


def test_common_is_fit_for_children(run):
    everything, common = (set(words(run(f"boggle sh/ti --format json {flag}"))) for flag in ("", "--common"))
    assert {"this", "hits"} <= common < everything
    assert "shit" in everything - common


def test_exclude_takes_words_out_of_the_bundled_list(run):
    everything, rest = (
        words(run(f"boggle teas --format json {flag}")) for flag in ("", "--exclude list.txt")
    )
    assert set(everything) - set(rest) == {"eat", "seat", "tea", "teas"}


def test_exclude_keeps_cases_apart_when_the_list_does(run, folder):
    (folder / "list.txt").write_text("tea\nTea\nTEA\n")
    ran = run(
        "boggle tea/TEA --words list.txt --case-sensitive --exclude - --format json", stdin=b"tea\nTEA\n"
    )
    assert words(ran) == ["Tea"]


def test_the_time_limit_is_status_3(run):
    status, out, err = run("boggle --time-limit 0.01", "/".join(["?" * 40] * 40))
    assert (status, out) == (3, "")
    assert "time limit of 0.01 s" in err


def test_check_gives_paths_and_fails_on_any_invalid_guess(run):
    assert run("check ilaw/bnge/iuao/asrl LINGO") == (0, "LINGO           valid    1,2 1,1 2,2 2,3 3,4\n", "")
    status, out, err = run("check te/as tea tee --format json")
    assert json.loads(out) == [
        {"guess": "tea", "valid": True, "path": [[1, 1], [1, 2], [2, 1]], "reason": None, "points": 1},
        {"guess": "tee", "valid": False, "path": None, "reason": "not_on_board", "points": 0},
    ]
    assert (status, err) == (
        1,
        "tee: every path ends at TE: the E at row 1, column 2 would be needed twice\n",
    )
    assert run("check te/as t x --format csv").out == 'guess,valid,path\nt,true,"[[1, 1]]"\nx,false,\n'


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ilaw/bnge/iuao/asrl BINS", "every path ends at BIN: no S is next to the N at row 2, column 2"),
        ("ilaw/bnge/iuao/asrl SINUS", "ends at SINU: the S at row 4, column 2 would be needed twice"),
        ("te/as zest", "no cell has Z"),
        ("te/as tea --no-diagonals", "every path ends at TE: no A is next to the E at row 1, column 2"),
        ("abc/### abca --wrap", "the A at row 1, column 1 would be needed twice"),
        ("te/as at --game classic", "too short: this game needs 3 letters"),
        ("te/as ate --words list.txt", "on the board, but not in the word list"),
        ("te/as tae --common", "on the board, but not in the word list"),
        ("qi/at qat --game classic", "this game reads the lone Q as Qu; use --q q to read it as Q"),
        ("qi/at quit", "the dice game would read it as Qu; use --q qu"),
        ("qa/qa quaq", "use --q either"),
        ("qui/at qat", "the board has Q only as part of Qu, which is read whole"),
        ("qui/at ut", "the board has U only as part of Qu"),
        ("qui/at tau", "ends at TA: the U at row 1, column 1 is part of Qu, which is read whole"),
        ("te/as ...", "the guess is empty"),
    ],
)
def test_check_says_why(run, line, reason):
    status, out, _ = run(f"check {line}")
    assert (status, out.split()[1]) == (1, "invalid")
    assert reason in out


def test_check_takes_the_options_of_a_game(run):
    assert run("check qé/at QUEAT --q qu --ignore-accents").status == 0
    assert run("check te/as TEA --case-sensitive").status == 1
    assert run("check te/a? TEAS --words list.txt").out.endswith(" 2,2=s\n")


def test_score_in_each_format(run):
    rows = [("te/as", 4), ("z z / z z", 0), ("qi/tt", 1)]
    line = "score boards.txt --words list.txt --format"
    assert run(f"{line} text") == (0, "".join(f"{board}\t{score}\n" for board, score in rows), "")
    assert run(f"{line} csv").out == "board,score\n" + "".join(f"{board},{score}\n" for board, score in rows)
    assert json.loads(run(f"{line} json").out) == [{"board": board, "score": score} for board, score in rows]


@pytest.mark.parametrize(
    ("format", "row"),
    [
        ("text", '=\\x1b/"b\t0'),
        ("csv", '"\'=\\x1b/""b",0'),
        ("json", '  {"board": "=\\u001b/\\"b", "score": 0}'),
    ],
)
def test_score_escapes_a_board(run, format, row):
    assert row in run(f"score - --words list.txt --format {format}", stdin=b'=\x1b/"b\n').out.splitlines()


@pytest.mark.parametrize(("format", "out"), [("text", ""), ("json", "[]\n"), ("csv", "board,score\n")])
def test_score_of_no_boards(run, format, out):
    assert run(f"score - --words list.txt --format {format}") == (0, out, "")


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("good", [0, 2, 70_000])
def test_score_prints_every_board_before_a_bad_line(run, threads, good):
    boards = [f"te/a{string.ascii_lowercase[number % 26]}" for number in range(good)]
    text = "\n".join(["", *boards, "tea", "teas"])
    status, out, err = run(f"score - --words list.txt --threads {threads}", stdin=text.encode())
    assert [line.split("\t")[0] for line in out.splitlines()] == boards
    assert status == 2
    assert f"standard input, line {good + 2}: board 'tea' has 3 letters" in err


def test_a_survey_in_each_format(run):
    rows = [("te/as", 4, 4, 4), ("z z / z z", 0, 0, 0), ("qi/tt", 1, 1, 4), ("te/ax", 2, 2, 3)]
    columns, stdin = ("board", "score", "count", "longest"), "\n".join(row[0] for row in rows).encode()
    text, csv, data = (
        run(f"score - --survey --words list.txt --format {format}", stdin=stdin)
        for format in ("text", "csv", "json")
    )
    assert text.out.splitlines() == ["\t".join(map(str, row)) for row in rows]
    assert csv.out.splitlines() == [",".join(map(str, row)) for row in [columns, *rows]]
    assert json.loads(data.out) == {
        "boards": [dict(zip(columns, row, strict=True)) for row in rows],
        "frequency": {"tea": 2, "eat": 2, "teas": 1, "seat": 1, "quit": 1},
    }
    assert text.err.splitlines() == [
        "Surveyed 4 boards, with 1.8 points and 1.8 words on average.",
        "On the most boards: tea 50.0%, eat 50.0%, teas 25.0%, seat 25.0%, quit 25.0%.",
        "Found 5 different words; use --frequency to save each one's count in a file.",
    ]


def test_a_survey_of_no_boards(run):
    assert run("score - --survey --words list.txt") == (0, "", "")
    assert json.loads(run("score - --survey --common --format json").out) == {"boards": [], "frequency": {}}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("f.txt", "quit\t2\n"),
        ("f.csv", "word,boards\nquit,2\n"),
        ("f.json", '[\n  {"word": "quit", "boards": 2}\n]\n'),
    ],
)
def test_a_survey_saves_its_words(run, folder, name, content):
    ran = run(f"score - --words list.txt --frequency {name}", stdin=b"qi/tt\nit/qz\n")
    assert (ran, (folder / name).read_text()) == ((0, "qi/tt\t1\t1\t4\nit/qz\t1\t1\t4\n", ""), content)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("f.svg", "must end in"),
        ("f.csv --save f.csv", "both --frequency and --save"),
        ("boards.txt", "input"),
    ],
)
def test_a_file_that_cannot_take_a_surveys_words(run, options, says):
    status, out, err = run(f"score boards.txt --frequency {options}")
    assert (status, out, says in err) == (2, "", True)


def test_roll_gives_the_boards_of_the_api_in_a_form_that_score_reads(run):
    boards = run("roll --dice super-big --seed 4 --count 1500").out.splitlines()
    assert boards == list(roll_many(1500, "super-big", seed=4))
    assert (Grid(boards[0]), len(set(boards))) == (roll("super-big", seed=4), 1500)
    scored = run("score - --common", stdin="\n".join(boards[:30]).encode()).out.splitlines()
    assert scored == [f"{b}\t{solve_boggle(b, Lexicon.english(common=True)).score}" for b in boards[:30]]


def test_roll_in_json_and_csv(run):
    board = "S I L S/A M E R/S H E R/O I S E"
    assert json.loads(run("roll --seed 1 --format json").out) == [{"board": board}]
    assert run("roll --seed 1 --format csv").out == f"board\n{board}\n"


@pytest.mark.parametrize(
    ("options", "side"), [("--game Big", 5), ("--game word-hunt", 4), ("--game big --dice vintage", 4)]
)
def test_roll_takes_the_games_own_dice(run, options, side):
    assert Grid(run(f"roll {options}").out).shape == (side, side)


def test_roll_keeps_to_the_range_of_words(run):
    boards = run(
        "roll --seed 1 --count 5 --min-words 50 --max-words 52 --common --game squaredle"
    ).out.splitlines()
    counts = [len(solve_boggle(board, Lexicon.english(common=True), rules="squaredle")) for board in boards]
    assert [50 <= count <= 52 for count in counts] == [True] * 5


def test_roll_gives_up(run, monkeypatch):
    monkeypatch.setattr(rolling, "MAX_MISSES", 100)
    status, out, err = run("roll --min-words 9000")
    assert (status, out) == (2, "")
    assert "gave up after 100 rolls" in err


def test_roll_says_when_a_word_list_is_of_no_use(run):
    assert "are counted; use --min-words" in run("roll --words list.txt").err


def test_optimize_prints_its_board_as_boggle_does(run, folder):
    best = optimize((2, 3), Lexicon.from_file(folder / "list.txt"), rules="big", seed=2, restarts=3)
    for format in "text", "json", "csv":
        options = f"--words list.txt --game big --top 2 --format {format}"
        assert run(f"optimize 2X3 --seed 2 --restarts 3 {options}") == run(
            f"boggle {options}", str(best.board)
        )


@pytest.mark.parametrize("start", ["te/as", "start.txt"])
def test_optimize_begins_from_a_board(run, folder, start):
    (folder / "start.txt").write_text("t e\na s\n")
    ran = run(f"optimize 2x2 --words list.txt --start {start} --time-limit 0 --format json")
    assert json.loads(ran.out)["board"] == [["T", "E"], ["A", "S"]]
    assert "start board is 2x2, but the shape is 3x3" in run(f"optimize 3x3 --start {start}").err


def test_optimize_ends_normally_at_the_time_limit(run):
    status, out, err = run("optimize 8x8 --time-limit 0.1 --restarts 1000000 --format json")
    assert (status, err) == (0, "")
    assert json.loads(out)["score"] == solve_boggle(json.loads(out)["board"]).score


def test_a_compiled_list_works_wherever_a_list_does(run):
    ran = run("compile list.txt words.txt --exclude - --ignore-accents -o all.lex", stdin=b"eat\n")
    assert ran == (0, "", "Compiled 10 words into all.lex\n")
    assert words(run("boggle té/ax --words all.lex --format json")) == ["tea"]
    assert words(run("boggle te/ax --words list.txt --exclude all.lex --format json")) == ["eat"]
    assert run("search grid.txt all.lex --count").out == "4\n"
    assert "compiled without case_sensitive" in run("boggle teas --words all.lex --case-sensitive").err
