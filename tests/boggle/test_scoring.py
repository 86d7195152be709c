"""`score_boards` on tables of boards, and on boards that are too slow for one task."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from wordsolver import InputError, Lexicon, roll, score_boards, solve_boggle
from wordsolver.boggle import scoring
from wordsolver.model.checks import thread_count

WORDS = Lexicon.english(common=True)
GRIDS = [roll(seed=seed) for seed in range(16)]
SCORES = [solve_boggle(grid, WORDS).score for grid in GRIDS]
CUBE = np.array([list(grid) for grid in GRIDS])


@pytest.mark.parametrize("count", [0, 1, 4, 16])
@pytest.mark.parametrize("dtype", [str, object])
def test_each_row_of_a_table_of_letters_is_a_square_board(count, dtype):
    assert "Qu" in CUBE
    assert score_boards(CUBE.reshape(16, 16)[:count].astype(dtype), WORDS) == SCORES[:count]


def test_other_arrays_of_boards():
    rows = [["pers", "latg", "sine", "ters"], ["ilaw", "bnge", "iuao", "asrl"]]
    flat = CUBE.reshape(16, 16)
    assert [score_boards(boards, WORDS) for boards in (CUBE, flat.tolist(), list(flat))] == [SCORES] * 3
    assert score_boards(np.array(rows), WORDS) == score_boards(rows, WORDS)
    assert score_boards(np.array(list(map("".join, rows))), WORDS) == score_boards(rows, WORDS)


@pytest.mark.parametrize("table", [CUBE[0], CUBE.reshape(16, 16)[:, :12], np.array([["perslatgsineters"]])])
def test_a_table_that_could_mean_two_things_is_refused(table):
    with pytest.raises(InputError, match=rf"shape \({table.shape[0]}, {table.shape[1]}\)"):
        score_boards(table, WORDS)


def test_a_data_frame_is_refused_and_its_column_is_not():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"tile": ["teas", "cats"]})
    with pytest.raises(TypeError, match="pass its column"):
        score_boards(frame, WORDS)
    assert score_boards(frame["tile"], WORDS) == score_boards(["teas", "cats"], WORDS)


@pytest.fixture
def tasks(monkeypatch):
    """Makes every board slow. Gives the thread and the number of scores of each task that has run."""
    monkeypatch.setattr(scoring, "_WORK_PER_THREAD_TASK", 20_000)
    monkeypatch.setattr(scoring, "_WORK_PER_REMOTE_TASK", 20_000)
    ran, score_chunk = [], scoring.score_chunk

    def recorded(*arguments, **options):
        result = score_chunk(*arguments, **options)
        ran.append((threading.current_thread(), len(result.scores)))
        return result

    monkeypatch.setattr(scoring, "score_chunk", recorded)
    return ran


@pytest.mark.parametrize("threads", [1, 2, None, "executor"])
def test_slow_boards_are_shared_out_and_keep_their_order(tasks, threads):
    wild = "pe?s/la?g/sine/ters"
    boards, scores = [*GRIDS, wild] * 6, [*SCORES, solve_boggle(wild, WORDS).score] * 6
    with ThreadPoolExecutor(2) as pool:
        options = {"executor": pool} if threads == "executor" else {"threads": threads}
        assert score_boards(boards, WORDS, **options) == scores
    has_others = threads == "executor" or thread_count(threads, 2) > 1
    assert max(count for _, count in tasks) <= len(GRIDS) + 2
    assert any(thread is not threading.current_thread() for thread, _ in tasks) == has_others


def test_a_bad_board_after_slow_ones_is_named_when_its_turn_comes(tasks):
    chunk = scoring.Chunk([*GRIDS * 4, "tea", "teas"], "line", range(101, 167))
    scores = []
    with pytest.raises(InputError, match=r"^line 165: "):
        for _, some in scoring.score_chunks([chunk], WORDS, scoring.Rules(), 2, None):
            scores += some
    assert (scores, len(tasks) > 1) == (SCORES * 4, True)
