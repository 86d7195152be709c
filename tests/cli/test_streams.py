"""Pipes, terminals and signals, which only a real process has."""

import json
import os
import re
import select
import signal

import pytest

from wordsolver import solve_boggle

pty = pytest.importorskip("pty", reason="this platform has no pseudo-terminals")

TERMINAL = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "NO_COLOR": ""}


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.fixture
def on_terminal(start):
    """Starts the command with some streams on a terminal. Gives it, and a function that reads the screen."""
    screen, device = pty.openpty()
    shown = bytearray()

    def read_until(pattern):
        while not re.search(pattern, text := shown.decode(errors="replace")):
            assert select.select([screen], [], [], 60)[0], text
            shown.extend(os.read(screen, 1 << 16))
        return text

    def begin(line, *streams):
        return start(line, env=TERMINAL, **dict.fromkeys(streams, device)), read_until

    yield begin
    os.close(screen)
    os.close(device)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("search grid.txt -", 0),
        ("boggle pers/latg/sine/ters --common", 0),
        ("score boards.txt --words list.txt", 0),
        ("roll --count 999999999999", 0),
        ("check teas tee --format json", 1),
        ("audit grid.txt words.txt", 1),
        ("--help", 0),
    ],
)
def test_a_closed_pipe_is_silent(spawn, closed_pipe, line, status):
    assert spawn(line, stdin="SEEL\n", stdout=closed_pipe) == (status, None, "")


def test_score_prints_the_first_of_many_slow_boards_and_then_meets_a_closed_pipe(start, folder):
    # All of them would take far longer than a test may.
    (folder / "slow.txt").write_text("p??s/la?g/s??e/t?rs\n" * 2000)
    process = start("score slow.txt --threads 1")
    assert process.stdout.readline().startswith("p??s/la?g/s??e/t?rs\t")
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (0, "")


def test_a_closed_pipe_does_not_cut_a_saved_file(spawn, closed_pipe, folder):
    assert spawn("roll --count 5000 --save out.txt", stdout=closed_pipe) == (0, None, "")
    assert len((folder / "out.txt").read_text().splitlines()) == 5000


def test_a_closed_pipe_does_not_cut_a_survey_whose_words_are_saved(spawn, closed_pipe, folder):
    ran = spawn("score - --words list.txt --frequency out.txt", stdin="qi/tt\n" * 5000, stdout=closed_pipe)
    assert (ran, (folder / "out.txt").read_text()) == ((0, None, ""), "quit\t5000\n")


@pytest.mark.parametrize(("lines", "fewest_words"), [(24, 4), (16, 1), (60, 30)])
def test_optimize_keeps_its_board_on_the_screen(on_terminal, folder, monkeypatch, lines, fewest_words):
    # Each length of word takes three lines.
    letters = "abcdhgfeijklponm"
    (folder / "runs.txt").write_text("\n".join(letters[a:b] for a in range(3) for b in range(a + 3, 17)))
    monkeypatch.setitem(TERMINAL, "LINES", str(lines))
    _, read_until = on_terminal(
        "optimize 4x4 --words runs.txt --start abcdefghijklmnop --time-limit 0", "stdout"
    )
    shown = read_until(r"words\.txt\..*\n")
    assert shown.count("\n") <= lines - 2
    assert int(re.search(r"Showing the best (\d+) of 39", shown)[1]) >= fewest_words


def test_no_standard_output_at_all(spawn, folder):
    assert spawn("grid.txt words.txt", preexec_fn=lambda: os.close(1)) == (0, "", "")
    assert (folder / "word_search_results.txt").exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this platform has no full device")
def test_a_full_disk_is_an_error(spawn):
    with open("/dev/full", "w") as full:
        ran = spawn("roll", stdout=full)
    assert ran == (2, None, "wordsolver: error: the output: no space left on device\n")


def test_a_pipe_gets_utf8_in_any_locale(spawn):
    ran = spawn("score - --words list.txt", stdin="żó/łć\n", env={"PYTHONIOENCODING": "ascii"})
    assert ran == (0, "żó/łć\t0\n", "")


def test_score_answers_each_line_before_the_next_comes(start):
    process = start("score - --words list.txt")
    for board, score in ("teas", 4), ("zzzz", 0):
        print(board, file=process.stdin, flush=True)
        assert select.select([process.stdout], [], [], 60)[0]
        assert process.stdout.readline() == f"{board}\t{score}\n"
    process.send_signal(signal.SIGINT)
    assert (process.wait(60), process.stderr.read()) == (130, "")


@pytest.mark.parametrize("threads", [1, 2])
def test_optimize_shows_progress_and_prints_its_best_board_after_ctrl_c(on_terminal, folder, threads):
    # No restart of a board this large ends while the test lasts.
    process, read_until = on_terminal(
        f"optimize 12x12 --threads {threads} --format json --save out.json", "stderr"
    )
    seen = re.search(r"Best so far ([1-9][\d,]*),", read_until(r"Best so far [1-9][\d,]*, 0 of 24 restarts"))
    process.send_signal(signal.SIGINT)
    best = json.loads(process.communicate(timeout=60)[0])
    assert process.returncode == 130
    assert best["score"] == solve_boggle(best["board"]).score >= int(seen[1].replace(",", ""))
    assert json.loads((folder / "out.json").read_text()) == best
    assert "\x1b[?25h" in read_until("this is the best board so far")  # the cursor is back


def test_there_is_no_progress_off_a_terminal(spawn):
    ran = spawn(
        "optimize 6x6 --words list.txt --restarts 1000000 --time-limit 1 --threads 1",
        env={"FORCE_COLOR": "1"},
    )
    assert (ran.status, ran.err) == (0, "")
    assert "\x1b" not in ran.out


@pytest.mark.parametrize(
    ("line", "last", "status"),
    [
        ("grid.txt words.txt", "Saved word_search_results.txt", 0),
        ("boggle teas --words list.txt", "3 letters", 0),
        ("check teas tea tee", "is not valid", 1),
    ],
)
def test_a_terminal_gets_a_drawing(on_terminal, line, last, status):
    process, read_until = on_terminal(line, "stdout", "stderr")
    assert "\x1b[" in read_until(last)
    assert process.wait(60) == status


def test_a_hint_beside_a_hebrew_grid_names_the_direction_that_is_drawn(on_terminal, spawn, folder):
    (folder / "grid.txt").write_text("ש ל ו ם א\nב ג ד ה ז\n", encoding="utf-8")
    line = "search grid.txt --word שלוםב --save key.html"
    assert "column 1 (horizontal_right)" in spawn(line).err  # as in the table that a pipe gets
    assert "column 1, going left" in (folder / "key.html").read_text(encoding="utf-8")
    _, read_until = on_terminal(line, "stdout", "stderr")
    assert "column 1 (horizontal_left)" in read_until(r"\(horizontal_\w+\)")


def test_json_on_a_terminal_is_plain(on_terminal):
    _, read_until = on_terminal("boggle teas --words list.txt --format json", "stdout")
    assert json.loads(read_until(r"\n}"))["score"] == 4
