import json

import pytest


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


@pytest.mark.parametrize("option", ["--common", "--exclude absent.txt", "--min-length 9"])
def test_no_option_hides_a_listed_word_from_an_audit(run, folder, option):
    (folder / "words.txt").write_text("COW\nSEAL\nQUOKKA\n")
    (folder / "absent.txt").write_text("QUOKKA\n")
    status, out, _ = run(f"audit grid.txt words.txt {option}")
    assert status == 1
    assert "QUOKKA is not in the grid" in out
