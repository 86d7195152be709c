"""The calls of a game's back end, and the search with swaps."""

import random
from collections.abc import Sequence

from benchmarks.timing import Job, against, duration, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Lexicon, is_valid_guess, judge, roll, score_round, solve_boggle

Board = list[list[str]]

_STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
_POINTS = (0, 0, 0, 1, 1, 2, 3, 5, *[11] * 10)


def _is_on(board: Board, word: str) -> bool:
    def follows(row: int, col: int, rest: str, used: set[tuple[int, int]]) -> bool:
        return not rest or any(
            0 <= row + down < 4
            and 0 <= col + right < 4
            and board[row + down][col + right] == rest[0]
            and (row + down, col + right) not in used
            and follows(row + down, col + right, rest[1:], used | {(row + down, col + right)})
            for down, right in _STEPS
        )

    return any(
        board[r][c] == word[0] and follows(r, c, word[1:], {(r, c)}) for r in range(4) for c in range(4)
    )


def _plain_points(board: Board, word: str, words: set[str]) -> int:
    return _POINTS[len(word)] if _is_on(board, word) and word in words else 0


def _plain_round(board: Board, players: dict[int, list[str]], words: set[str]) -> dict[int, int]:
    everyones = [word for guesses in players.values() for word in set(guesses)]
    points = {word: _plain_points(board, word, words) for word in set(everyones)}
    return {
        player: sum(points[word] for word in set(guesses) if everyones.count(word) == 1)
        for player, guesses in players.items()
    }


def guesses(work: Workloads, rounds: int) -> None:
    """One call on a 4×4 board given as lists, beside plain Python. Half of the guesses are on the board."""
    lexicon, rng = work.lexicon, random.Random(work.seed)
    listed = {word.lower() for word in lexicon}
    boards = [[[cell.lower() for cell in row] for row in roll(seed=rng.getrandbits(32))] for _ in range(300)]
    boards = [board for board in boards if not any("qu" in row for row in board)]
    found = [[word.lower() for word in solve_boggle(board, lexicon).words] for board in boards]
    games = [(board, found[at][:20] + found[at - 1][:20]) for at, board in enumerate(boards) if found[at]]
    single = [(board, word) for board, words in games for word in words[::10]]
    tables = [(board, {player: rng.choices(words, k=15) for player in range(4)}) for board, words in games]
    races = {
        "`is_valid_guess`": (
            lambda: [is_valid_guess(board, word) for board, word in single],
            lambda: [_is_on(board, word) for board, word in single],
        ),
        "`judge`": (
            lambda: [judge(board, word, lexicon).points for board, word in single],
            lambda: [_plain_points(board, word, listed) for board, word in single],
        ),
        "`score_round`, 4 players with 15 guesses each": (
            lambda: [score_round(board, players, lexicon).scores for board, players in tables],
            lambda: [_plain_round(board, players, listed) for board, players in tables],
        ),
    }
    rows = []
    for name, (ours, plain) in races.items():
        times, calls = race({"ours": Job(ours), "plain": Job(plain)}, rounds), len(ours())
        rows.append(
            [name, against(times["ours"] / calls, times["plain"] / calls), duration(times["plain"] / calls)]
        )
    print_table(["Call", "wordsolver", "plain Python"], rows)


def swaps(work: Workloads, rounds: int) -> None:
    """A 5×5 SpellCast board with a letter bonus and a word bonus. The best five are checked against all."""
    lexicon, rng = work.lexicon, random.Random(work.seed)
    boards = [list(roll("spellcast", words=lexicon, seed=rng.getrandbits(32))) for _ in range(10)]
    for board in boards:
        for bonus in rng.choice([":DL", ":TL"]), ":DW":
            rng.choice(board)[rng.randrange(5)] += bonus
    rows = []
    for count in 1, 2, 3:
        times = race(
            {"five": _swapping(boards, lexicon, count, 5), "all": _swapping(boards, lexicon, count, None)},
            rounds,
        )
        rows.append([str(count), *[duration(seconds / len(boards)) for seconds in times.values()]])
    print_table(["Swaps", "The best five words", "Every word"], rows)


def _swapping(boards: Sequence[Board], lexicon: Lexicon, count: int, top: int | None) -> Job:
    return Job(
        lambda: [solve_boggle(board, lexicon, rules="spellcast", swaps=count, top=top) for board in boards],
        lambda solutions: [[entry[:2] for entry in solution][:5] for solution in solutions],
    )
