"""Tiles, swaps, Strands, bent words and guesses, from the command line."""

import json
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def answer(run, line, *more):
    status, out, _ = run(f"{line} --format json", *more)
    assert status == 0
    return json.loads(out)


def test_a_bonus_option_is_a_bonus_on_the_board(run):
    game = "--game ruzzle --words list.txt"
    assert run(f"boggle te/as --bonus 1,1=TW {game}") == run(f"boggle {game}", "t:TW e/a s")
    assert (
        answer(run, f"boggle te/as --bonus 1,1=TW {game}")["score"]
        == 3 * answer(run, f"boggle te/as {game}")["score"]
    )


def test_values_and_points_of_ones_own(run):
    assert answer(run, "check te/as seat --values aes=1,t=10")[0]["points"] == 13
    assert answer(run, "check te/as seat --points 0,0,0,7")[0]["points"] == 7
    assert "as in aeio=1" in run("check te/as seat --values aes").err


def test_the_best_swaps_claim_no_totals(run):
    line = "boggle te/aq --words list.txt --game spellcast --swaps 1"
    best = answer(run, f"{line} --top 1")
    assert best == {"board": [["t", "e"], ["a", "q"]], "words": answer(run, line)["words"][:1]}
    teas = next(entry for entry in answer(run, line)["words"] if entry["word"] == "teas")
    assert teas["swaps"] == [{"row": 2, "col": 2, "letter": "s"}]
    assert "1,1 1,2 2,1 2,2>s" in run(line).out
    assert "score" not in run(f"{line} --top 1").out
    assert all([2, 2] in entry["path"] for entry in answer(run, f"{line} --through 2,2")["words"])


def test_strands_from_its_words(run):
    found = answer(run, "strands cats/dogs --word dogs --word cats --word cogs")
    assert [entry["word"] for entry in found["words"]] == ["cats", "dogs"]


def test_words_that_bend(run):
    found = answer(run, "search grid.txt CAXO SEAL EMU --snake")
    assert found["found"][0]["path"] == [[1, 1], [1, 2], [2, 2], [2, 1]]
    assert (found["missing"], found["leftover"]) == (["EMU"], "TYWZQTAC")


def test_guesses_are_the_hidden_words(run):
    hidden = (EXAMPLES / "words_to_search.txt").read_text().lower().split()
    grid = str(EXAMPLES / "letter_grid.txt")
    guesses = [match["word"] for match in answer(run, "search --guess 5", grid)["found"]]
    assert [word in hidden for word in guesses] == [True] * 5
    assert run("search --guess", grid) == run("search", grid, "--guess")
    assert "--guess" in run("search", grid).err


def test_roll_with_ones_own_dice_and_words(run, folder):
    (folder / "dice.txt").write_text("TX\nEX\nAX\nSX\n")
    (folder / "unwanted.txt").write_text("seat\n")
    line = "roll --dice dice.txt --include tea --forbid unwanted.txt --seed 2026-01-01 --count 9"
    assert [sorted(board.replace("/", " ").split()) for board in run(line).out.splitlines()] == [
        list("AETX")
    ] * 9
    assert run(line) == run(line)
