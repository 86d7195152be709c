import json

import pytest

from wordsolver import Lexicon, solve_boggle


def words_of(ran):
    return sorted(entry["word"] for entry in json.loads(ran.out)["words"])


def test_add_keeps_the_list_in_use(run, folder):
    (folder / "own.txt").write_text("tsae\n")
    plain = words_of(run("boggle teas --common --format json"))
    assert words_of(run("boggle teas --common --add own.txt --format json")) == sorted([*plain, "tsae"])
    assert words_of(run("boggle teas --words words.txt --add own.txt --format json")) == ["tsae"]
    assert run("check teas tsae seat --add own.txt").status == 0
    assert run("check teas tsea --add own.txt").status == 1


def test_a_compiled_list_keeps_its_language(run, folder):
    (folder / "de.txt").write_text("Bär\n", encoding="utf-8")
    assert run("compile de.txt --language de -o de.lex").status == 0
    assert words_of(run("boggle ba/er --words de.lex --format json")) == ["Bär"]
    assert "--language de" in run("boggle ba/er --words de.lex --language fr").err


@pytest.mark.parametrize(("options", "status"), [("", 0), ("--language es", 2)])
def test_common_says_that_it_cannot_work_in_another_language(run, folder, options, status):
    (folder / "es.txt").write_text("gato\nperro\ncaballo\n")
    ran = run(f"boggle ga/to --words es.txt --common {options}")
    assert ran.status == status
    assert "cannot narrow a list that is not English" in ran.err


@pytest.mark.parametrize(
    "option", ["--common", "--exclude absent.txt", "--min-length 9", "--max-length 4", "--pattern c*"]
)
def test_no_option_hides_a_listed_word_from_an_audit(run, folder, option):
    (folder / "words.txt").write_text("COW\nSEAL\nQUOKKA\n")
    (folder / "absent.txt").write_text("QUOKKA\n")
    status, out, _ = run(f"audit grid.txt words.txt {option}")
    assert status == 1
    assert "QUOKKA is not in the grid" in out


def found(ran):
    return [entry["word"] for entry in json.loads(ran.out)["found"]]


def test_a_search_takes_a_pattern_and_a_longest_word(run):
    assert found(run("search grid.txt --pattern c?? --common --format json")) == ["cat", "cow"]
    ran = run("search grid.txt words.txt --max-length 3 --format json")
    assert (found(ran), json.loads(ran.out)["missing"]) == (["CAT", "COW"], ["EMU"])
    assert "No listed word fits 'z*'" in run("search grid.txt words.txt --pattern z*").err


@pytest.mark.parametrize("typed", ["--word c?t", "cow c?t", "c?t"])
def test_a_word_with_a_question_mark_points_to_the_pattern(run, typed):
    assert "use --pattern 'c?t'" in run(f"search grid.txt {typed}").err


def test_a_question_is_no_pattern(run):
    assert "--pattern" not in run("search grid.txt --word", "who is there?").err


def test_added_words_are_kept_whatever_their_rank_or_capital(run, folder):
    (folder / "counted.txt").write_text("eat 900\nTess 800\ntea 70\nseat 60\n")
    (folder / "own.txt").write_text("Sate\n")
    line = "boggle tes/asx --words counted.txt --format json --commonest 3"
    assert words_of(run(line)) == ["Tess", "eat", "tea"]
    assert words_of(run(f"{line} --no-names --add own.txt")) == ["Sate", "eat", "tea"]
    assert run("boggle teas --words list.txt --commonest 2").status == 2


@pytest.mark.parametrize("command", ["boggle te/as", "search row.txt"])
def test_definitions_are_shown_as_text(run, folder, command):
    (folder / "row.txt").write_text("T E A\nX Q Z\nJ J J\n")
    (folder / "defined.txt").write_text(
        "tea\ta <b>hot</b> drink\nemu\t=a large bird\nowl\ta bird of the night\n"
    )
    line = f"{command} --words defined.txt"
    assert "drink" not in run(line).out + run(f"{line} --format csv").out
    assert run(f"{line} --define").out.endswith("\nDefinitions:\ntea             a <b>hot</b> drink\n")
    assert run(f"{line} --define --format csv").out.endswith(",a <b>hot</b> drink\n")
    assert '"definition": "a <b>hot</b> drink"' in run(f"{line} --format json --save page.html").out
    assert "a &lt;b&gt;hot&lt;/b&gt; drink" in (folder / "page.html").read_text("utf-8")
    assert "has no definitions" in run(f"{command} --words list.txt --define").err


def test_a_word_has_a_rank_only_if_its_list_does(run):
    (ranked, *_), (plain, *_) = (
        json.loads(run(f"boggle te/as --format json {more}").out)["words"]
        for more in ("", "--words list.txt")
    )
    assert (ranked["rank"], "rank" in plain) == (Lexicon.english().rank(ranked["word"]), False)


def test_a_boards_counts(run):
    line = "boggle te#/asx --words list.txt --top 0 --counts"
    assert run(line).out.endswith(
        "Letters   Words\n      3       2\n      4       2\n\n"
        "Words that can start at each cell / that can use it:\n"
        "t 2/4   e 1/4   # 0/0\na 0/4   s 1/2   x 0/0\n"
    )
    counted = json.loads(run(f"{line} --format json").out)
    assert (counted["lengths"], counted["counts"][1]) == (
        {"3": 2, "4": 2},
        {"row": 1, "col": 2, "starts": 1, "uses": 4},
    )
    assert run(f"{line} --format csv").out.startswith("row,col,starts,uses\n1,1,2,4\n")
    assert words_of(run("boggle te#/asx --words list.txt --from 1,1 --format json")) == ["tea", "teas"]


@pytest.mark.parametrize("more", ["", "--case-sensitive", "--forbid list.txt"])
def test_no_rolled_board_spells_a_rude_word(run, more):
    def rude(line):
        boards = run(f"roll --seed 1 --count 40 {line}").out.splitlines()
        assert len(boards) == 40
        return sum(bool(solve_boggle(board, Lexicon.rude())) for board in boards)

    assert rude("") > 0 == rude(f"--rude {more}")


def test_a_roll_stops_at_its_time_limit(run):
    assert run("roll --min-words 5000 --time-limit 0").status == 3


def test_a_puzzles_short_list_keeps_its_counts(run, folder):
    (folder / "row.txt").write_text("T E A\nO W L\nJ J J\n")
    (folder / "counted.txt").write_text("emu 2\ntea 50\nowl 9\n")
    found = json.loads(run("search row.txt counted.txt --format json").out)["found"]
    assert [(match["word"], match["rank"]) for match in found] == [("tea", 1), ("owl", 2)]
