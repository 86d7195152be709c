"""Whatever a command prints or saves can be had from public calls. Nothing here imports a private name."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import wordsolver as ws
from wordsolver import Lexicon, Rules

BOARD = "pers/latg/sine/ters"
BOOK = (
    "Title: One\n\nC A T\nX Q Z\nD O G\n\nWords:\nCAT\nDOG\nEMU\n\n"
    "Title: Two\n\nH E N\nJ Q Z\nO W L\n\nWords:\nHEN\nOWL\n"
)
FRUIT = ["orchards", "pear", "plum", "lime"]
PLAIN, DRAWN = ["txt", "json", "csv"], ["txt", "json", "csv", "svg", "html"]


@pytest.fixture(autouse=True)
def more_files(folder):
    (folder / "book.txt").write_text(BOOK)
    (folder / "faulty.txt").write_text("C A T S\nS H I T\nC A T X\nE R O N\n\nWords:\nCAT\nERON\n")
    (folder / "defined.txt").write_text("tea\ta hot drink\neat\tto take food\nseat\ta place to sit on\n")
    (folder / "counted.txt").write_text("eat 900\nTess 800\ntea 70\nseat 60\nteas 5\nsate 1\n")


def puzzle(path="grid.txt", words="words.txt"):
    return ws.read_puzzles(path, words)[0]


def solved(call, **options):
    return call(puzzle().grid, puzzle().words, **options)


def faulty(call):
    return call(*ws.read_puzzle("faulty.txt"), forbid=Lexicon.rude())


def boggle(**options):
    return ws.solve_boggle(BOARD, **options)


# The command, its formats, the public call, and the arguments of `save`.
SAME = [
    ("search grid.txt words.txt", DRAWN, lambda: solved(ws.find_words), {}),
    ("search grid.txt words.txt --all", DRAWN, lambda: solved(ws.find_words, stream=True), {"all": True}),
    (
        "search grid.txt words.txt --wrap --directions E,S --min-length 4",
        PLAIN,
        lambda: solved(ws.find_words, wrap=True, directions=["E", "S"], min_length=4),
        {},
    ),
    ("search grid.txt words.txt --snake", DRAWN, lambda: solved(ws.find_snakes), {}),
    ("search grid.txt --guess 2", DRAWN, lambda: ws.guess_words(ws.Grid.from_file("grid.txt"), count=2), {}),
    (
        "search grid.txt --pattern c?t",
        PLAIN,
        lambda: ws.find_words(puzzle().grid, Lexicon.english().where(pattern="c?t")),
        {},
    ),
    (
        "search book.txt",
        DRAWN,
        lambda: [ws.find_words(*each[:2]) for each in ws.read_puzzles("book.txt")],
        {},
    ),
    ("read book.txt", DRAWN, lambda: ws.read_puzzles("book.txt"), {}),
    (
        "audit faulty.txt --rude",
        PLAIN,
        lambda: faulty(ws.audit),
        {},
    ),
    ("audit faulty.txt --rude --fix mended.txt", PLAIN, lambda: faulty(ws.mend), {}),
    (f"boggle {BOARD} --top 5", DRAWN, boggle, {"top": 5}),
    (f"boggle {BOARD} --top 0 --counts", PLAIN, boggle, {"top": 0, "counts": True}),
    (
        f"boggle {BOARD} --from 1,1 --through 2,2",
        PLAIN,
        lambda: boggle().starting_at((0, 0)).through((1, 1)),
        {},
    ),
    (f"boggle {BOARD} --swaps 1 --top 3", DRAWN, lambda: boggle(swaps=1, top=3), {}),
    (
        "boggle te/as --game word-hunt --min-length 4 --no-diagonals",
        PLAIN,
        lambda: ws.solve_boggle(
            "te/as", rules=replace(Rules.named("word-hunt"), min_length=4, diagonals=False)
        ),
        {},
    ),
    (
        "boggle te/as --words defined.txt --define",
        DRAWN,
        lambda: ws.solve_boggle("te/as", Lexicon.from_file("defined.txt")),
        {"define": True},
    ),
    (
        "boggle tes/asx --words counted.txt --commonest 4 --no-names "
        "--add list.txt --exclude words.txt --max-length 4",
        PLAIN,
        lambda: ws.solve_boggle(
            "tes/asx",
            (
                (
                    Lexicon.from_file("counted.txt").where(commonest=4, names=False)
                    | Lexicon.from_file("list.txt")
                )
                - Lexicon.from_file("words.txt")
            ).where(max_length=4),
        ),
        {},
    ),
    (
        "check te/as tea tee set --words list.txt --game classic",
        PLAIN,
        lambda: [ws.judge("te/as", each, Lexicon.from_file("list.txt")) for each in ("tea", "tee", "set")],
        {},
    ),
    (
        "check te/as ts tee",
        PLAIN,
        lambda: [ws.judge("te/as", each, [each], rules=Rules(min_length=1, q="q")) for each in ("ts", "tee")],
        {},
    ),
    (
        "make search words.txt --level hard --message Hello --title Pets --seed 1",
        DRAWN,
        lambda: ws.make_search(
            ["SEAL", "CAT", "COW", "EMU"], level="hard", message="Hello", title="Pets", seed=1
        ),
        {},
    ),
    (
        "make board --include seal --min-words 200 --seed 1",
        ["json"],
        lambda: ws.solve_boggle(ws.make_board(include=["seal"], min_words=200, seed=1)),
        {"counts": True},
    ),
    (
        "make strands pear plum lime --spangram orchards --shape 5x4 --seed 1",
        DRAWN,
        lambda: ws.solve_strands(ws.make_strands(FRUIT[1:], FRUIT[0], shape="5x4", seed=1), FRUIT),
        {},
    ),
    (
        "strands cats/dogs --word cats --word dogs",
        DRAWN,
        lambda: ws.solve_strands("cats/dogs", ["cats", "dogs"]),
        {},
    ),
    (
        "optimize 2x2 --words list.txt --seed 1 --restarts 2",
        DRAWN,
        lambda: ws.optimize("2x2", Lexicon.from_file("list.txt"), seed=1, restarts=2),
        {},
    ),
    (
        "prove 2x2 --words list.txt --at-least 3",
        PLAIN,
        lambda: ws.prove("2x2", Lexicon.from_file("list.txt"), at_least=3),
        {},
    ),
]


@pytest.mark.parametrize(("line", "formats", "call", "page"), SAME, ids=[each[0] for each in SAME])
def test_save_writes_what_the_command_does(run, line, formats, call, page):
    ran = run(f"{line} --format json", *(f"--save=command.{each}" for each in formats))
    assert ran.status in (0, 1), ran.err
    result = call()
    for each in formats:
        ws.save(result, f"python.{each}", **page)
        assert Path(f"python.{each}").read_text("utf-8") == Path(f"command.{each}").read_text("utf-8")
    assert ran.out == Path("python.json").read_text("utf-8")


def test_what_a_search_only_prints(run):
    matches = solved(ws.find_words)
    assert run("search grid.txt words.txt --count").out == f"{len(matches)}\n"
    out = run("search grid.txt words.txt --leftover").out
    assert out.endswith(f"Not found: {', '.join(matches.missing())}\n\nLeftover: {matches.leftover()}\n")
    (hint,) = ws.explain(ws.find_words(puzzle().grid, ["SEAT"]))[:1]
    assert hint.message in run("search grid.txt --word SEAT").err


def test_the_mended_puzzle(run):
    run("audit faulty.txt --rude --fix command.txt")
    mending = faulty(ws.mend)
    ws.save(ws.Puzzle(mending.grid, mending.words), "python.txt")
    assert mending.changes and Path("python.txt").read_text() == Path("command.txt").read_text()


def test_scores_and_surveys(run):
    boards = [line for line in Path("boards.txt").read_text().splitlines() if line]
    printed = json.loads(run("score boards.txt --format json").out)
    assert [row["score"] for row in printed] == ws.score_boards(boards)
    ws.save(ws.survey(boards), "python.json")
    saved = json.loads(Path("python.json").read_text())
    saved["boards"] = [row | {"board": boards[row["board"] - 1]} for row in saved["boards"]]
    assert saved == json.loads(run("score boards.txt --survey --format json").out)


def test_rolls(run):
    common = Lexicon.english(common=True)
    boards = ws.roll_many(
        5, "big", seed=2, words=common, min_words=80, include=["tea"], forbid=Lexicon.rude()
    )
    line = "roll --count 5 --dice big --seed 2 --common --min-words 80 --include tea --rude"
    assert run(line).out.splitlines() == list(boards)


def test_a_compiled_list(run):
    run("compile counted.txt --min-length 4 -o command.lex")
    ws.save(Lexicon.from_file("counted.txt").where(min_length=4), "python.lex")
    assert Path("python.lex").read_bytes() == Path("command.lex").read_bytes()


def test_every_command_that_has_a_result_is_covered(run):
    commands = set(re.findall(r"^  ([a-z]+)(?: [a-z]+)?  +[a-z]", run("--help").out, re.MULTILINE))
    tested = {each[0].split()[0] for each in SAME} | {"score", "roll", "compile"}
    assert commands - tested == {"serve", "completion"}
