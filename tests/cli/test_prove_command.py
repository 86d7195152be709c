import json
import os
import signal
import time

import pytest

SMALL = "prove 2x2 --words list.txt"


def test_text(run):
    assert run(SMALL) == (
        0,
        "A E/S T\t4\nA E/T S\t4\nA S/T E\t4\n"
        "Proved: there are exactly 3 boards with 4 points or more. The best has 4.\n",
        "",
    )
    assert run(f"{SMALL} --at-least 5").out == "Proved: no board has 5 points or more.\n"


def test_json_and_csv(run, folder):
    ran = run(f"{SMALL} --at-least 1 --format json --save boards.csv --letters", "q iz/t tz")
    boards = [{"board": "Qu I/T T", "score": 1}, {"board": "Qu I/T Z", "score": 1}]
    assert json.loads(ran.out) == {"complete": True, "done": 1, "at_least": 1, "boards": boards}
    assert (folder / "boards.csv").read_text().splitlines() == ["board,score", "Qu I/T T,1", "Qu I/T Z,1"]


def test_its_boards_read_back(run):
    boards = json.loads(run("prove 1x4 --words list.txt --at-least 1 --format json").out)["boards"]
    scored = run(
        "score - --words list.txt --format json", stdin="\n".join(b["board"] for b in boards).encode()
    )
    assert json.loads(scored.out) == boards != []


def test_the_time_limit(run):
    ran = run("prove 4x4 --common --at-least 2000 --time-limit 0.1")
    assert (ran.status, ran.out[:11]) == (3, "Not proved:")
    assert "The proof is not complete; use --checkpoint to be able to go on from a stop." in ran.err


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c(start, folder):
    process = start("prove 4x4 --common --at-least 2000 --checkpoint proof.json --format json")
    while process.poll() is None and not (folder / "proof.json").exists():
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["complete"]) == (130, False)
    assert json.loads(out)["done"] == json.loads((folder / "proof.json").read_text())["searched"] > 0
    assert "the same command goes on from its checkpoint" in err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--checkpoint list.txt", "list.txt is an input"),
        ("--checkpoint grid.txt", "grid.txt is not the checkpoint of a proof"),
        ("--checkpoint proof.json --save ./proof.json", "is named for both --checkpoint and --save"),
        ("--game spellcast", "rules that score a word by its length"),
        ("--letters aeiou", "letters are given for 1 cell, and the shape has 4"),
    ],
)
def test_refusals(run, folder, options, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    ran = run(f"{SMALL} {options}")
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
