"""`score_boards` on data frames, and on boards that are too slow for one task."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordsolver import InputError, Lexicon, roll, score_boards, solve_boggle, survey
from wordsolver.boggle import scoring
from wordsolver.model.checks import thread_count

WORDS = Lexicon.english(common=True)
GRIDS = [roll(seed=seed) for seed in range(16)]
SCORES = [solve_boggle(grid, WORDS).score for grid in GRIDS]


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


def test_a_survey_counts_slow_boards_once(tasks):
    found = survey(GRIDS * 6, WORDS, threads=2)
    assert (list(found.scores), len(tasks) > 6) == (SCORES * 6, True)
    assert found.frequency == Counter(word for grid in GRIDS * 6 for word in solve_boggle(grid, WORDS).words)


def test_a_bad_board_after_slow_ones_is_named_when_its_turn_comes(tasks):
    chunk = scoring.Chunk([*GRIDS * 4, "tea", "teas"], "line", range(101, 167))
    scores = []
    with pytest.raises(InputError, match=r"^line 165: "):
        for _, part in scoring.score_chunks([chunk], WORDS, scoring.Rules(), 2, None):
            scores += part.scores
    assert (scores, len(tasks) > 1) == (SCORES * 4, True)
