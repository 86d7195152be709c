import csv
import errno
import io
import json
import os
import signal
import sys
from xml.etree import ElementTree

import pytest

from wordsolver import writing

LINES = {
    "search": "search grid.txt words.txt",
    "audit": "audit grid.txt words.txt",
    "boggle": "boggle teas --words list.txt",
    "check": "check teas tea tee",
    "score": "score boards.txt --words list.txt",
    "roll": "roll --seed 1 --count 3",
    "optimize": "optimize 2x2 --words list.txt --seed 1 --restarts 2",
}


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@pytest.mark.parametrize("command", LINES)
@pytest.mark.parametrize(("extension", "format"), [("txt", "text"), ("JSON", "json"), ("csv", "csv")])
def test_a_saved_file_is_what_that_format_prints(run, folder, command, extension, format):
    assert run(f"{LINES[command]} --save out.{extension}") == run(LINES[command])
    saved, printed = (folder / f"out.{extension}").read_text(), run(f"{LINES[command]} --format {format}").out
    assert saved
    assert saved in printed if (command, format) == ("search", "text") else saved == printed


@pytest.mark.parametrize("command", ["search", "boggle", "optimize"])
@pytest.mark.parametrize("everything", [False, True])
def test_pictures_and_pages(run, folder, command, everything):
    flag = ("--all" if command == "search" else "--top 9") if everything else ""
    for name in "out.svg", "out.html":
        assert run(f"{LINES[command]} {flag} --save {name}").status == 0
    word = "SEAL" if command == "search" else "seat"
    assert word in "".join(ElementTree.parse(folder / "out.svg").getroot().itertext())
    assert word in (folder / "out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("search grid.txt words.txt --save grid.txt", "is an input"),
        ("search grid.txt words.txt --save ./words.txt", "is an input"),
        ("search grid.txt words.txt --save link.txt", "is an input"),
        ("search grid.txt words.txt --exclude list.txt --save list.txt", "is an input"),
        ("grid.txt word_search_results.txt", "is an input"),
        ("audit grid.txt words.txt --forbid list.txt --save list.txt", "is an input"),
        ("boggle grid.txt --save grid.txt", "is an input"),
        ("check teas tea --words list.txt --save list.txt", "is an input"),
        ("score boards.txt --save boards.txt", "is an input"),
        ("compile words.txt list.txt -o list.txt", "is an input"),
        ("boggle teas --save out.doc", "must end in one of .txt, .json, .csv, .svg, .html"),
        ("score boards.txt --save out.svg", "must end in one of .txt, .json, .csv,"),
        ("optimize 9x9 --save absent/out.txt", "its folder does not exist"),
        ("compile list.txt -o .", "it is a folder"),
    ],
)
def test_a_file_that_must_not_be_written_is_refused_before_the_work(run, folder, line, says):
    os.link(folder / "grid.txt", folder / "link.txt")
    (folder / "word_search_results.txt").write_text("CAT\n")
    before = contents(folder)
    status, out, err = run(line)
    assert (status, out, contents(folder)) == (2, "", before)
    assert says in err


def test_a_file_on_standard_input_is_an_input_too(start, folder):
    with open(folder / "boards.txt") as boards:
        _, err = start("score - --save boards.txt", stdin=boards).communicate(timeout=60)
    assert "is an input" in err


def test_a_failure_leaves_the_old_file(run, folder):
    (folder / "out.txt").write_text("old")
    before = contents(folder)
    assert run("score - --words list.txt --save out.txt", stdin=b"teas\ntea\n").status == 2
    assert contents(folder) == before


@pytest.mark.parametrize("word", ["=1+1", "+1", "@a", "-a"])
def test_csv_holds_no_formula(run, folder, word):
    (folder / "grid.json").write_text(
        json.dumps([list(word.strip("-") + "z"), ["z"] * (len(word.strip("-")) + 1)])
    )
    (folder / "list.json").write_text(json.dumps([word]))
    for ran in (
        run("search grid.json list.json --format csv"),
        run("boggle grid.json --words list.json --min-length 1 --format csv"),
        run("check grid.json --format csv --", word),
    ):
        assert list(csv.reader(ran.out.splitlines()))[1][0] == "'" + word
    assert json.loads(run("search grid.json list.json --format json").out)["found"][0]["word"] == word


@pytest.mark.parametrize("format", ["text", "json", "csv"])
@pytest.mark.parametrize("control", ["\x1b[2J", "\x9b2J", "\u202e"])
def test_no_control_character_reaches_either_stream(run, folder, format, control):
    (folder / "grid.json").write_text(json.dumps([["a", control], ["b", "c"]]))
    (folder / "list.json").write_text(json.dumps([f"a{control}c", f"z{control}"]))
    for ran in (
        run(f"search grid.json list.json --leftover --format {format}"),
        run(f"audit grid.json list.json --format {format}"),
        run(f"boggle grid.json --words list.json --min-length 1 --format {format}"),
        run(f"check grid.json --format {format}", f"a{control}", f"z{control}"),
        run(f"search --format {format}", f"{control}.txt"),
        run("roll", control),
    ):
        assert ran.out + ran.err
        assert control[0] not in ran.out + ran.err


@pytest.mark.parametrize("command", LINES)
def test_a_repeated_save_writes_each_file(run, folder, command):
    assert run(f"{LINES[command]} --save a.json --save b.csv") == run(LINES[command])
    assert (folder / "a.json").read_text() == run(f"{LINES[command]} --format json").out
    assert (folder / "b.csv").read_text() == run(f"{LINES[command]} --format csv").out


@pytest.mark.parametrize("line", ["optimize 9x9 --save old.txt", "compile list.txt -o old.txt"])
def test_a_read_only_file_is_refused_before_the_work(run, folder, line):
    (folder / "old.txt").write_text("old")
    (folder / "old.txt").chmod(0o444)
    before = contents(folder)
    status, out, err = run(line)
    assert (status, out, contents(folder)) == (2, "", before)
    assert "old.txt cannot be written: it is read-only" in err


@pytest.mark.skipif(not os.path.isdir("/proc/self"), reason="this needs a folder that nobody can write to")
def test_a_folder_that_takes_no_file_is_refused_before_the_work(run):
    status, out, err = run("optimize 9x9 --save /proc/self/out.txt")
    assert (status, out) == (2, "")
    assert "cannot be written" in err


@pytest.mark.parametrize("command", ["search", "boggle", "score"])
def test_a_failed_save_costs_neither_the_result_nor_the_other_files(run, folder, monkeypatch, command):
    def replace(draft, target, replace=os.replace):
        if target.endswith("a.txt"):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(draft, target)

    before = contents(folder)
    monkeypatch.setattr(os, "replace", replace)
    status, out, err = run(f"{LINES[command]} --save a.txt --save b.json")
    assert (status, out) == (2, run(LINES[command]).out)
    assert "a.txt: no space left on device" in err
    assert contents(folder).keys() - before.keys() == {"b.json"}


@pytest.mark.skipif(os.name != "posix", reason="only POSIX lets a process clean up at SIGTERM")
def test_sigterm_leaves_no_temporary_file(start, folder):
    before = contents(folder)
    process = start("score - --words list.txt --save out.txt")
    print("teas", file=process.stdin, flush=True)
    assert process.stdout.readline() == "teas\t4\n"
    assert contents(folder).keys() > before.keys()
    process.terminate()
    assert (process.wait(60), contents(folder)) == (-signal.SIGTERM, before)


def test_a_saved_csv_is_marked_for_excel_only_if_it_is_not_ascii(run, folder, monkeypatch):
    monkeypatch.setattr(writing, "_BLOCK", 5)
    (folder / "boards.txt").write_text("te/as\nżó/łć\n", encoding="utf-8")
    printed = run("score boards.txt --words list.txt --format csv --save out.csv").out
    assert (folder / "out.csv").read_bytes() == printed.encode("utf-8-sig")


def test_a_closed_pipe_as_windows_reports_it(run, folder, monkeypatch):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with open(os.devnull, "wb") as device:
        monkeypatch.setattr(sys, "stdout", Closed(device))
        assert run("roll --count 5000 --save out.txt").status == 0
    assert len((folder / "out.txt").read_text().splitlines()) == 5000
