"""Other people's puzzles and their published answers."""

import gzip
import json

import pytest

from wordsolver import Grid, Lexicon, find_words, is_valid_guess, score_boards, search, solve_boggle
from wordsolver.cli import main

RECORDS = {
    "str/eae/dlp": 545,
    "pers/late/sind": 1651,
    "pers/latg/sine/ters": 3625,
    "ligdr/manes/ietil/dsrac/sepes": 10406,
}


@pytest.fixture(scope="module")
def yawl(public_data):
    return Lexicon.from_file(public_data / "wordlists/yawl.txt.gz")


def test_exercism_cases(public_data, kernel):
    def place(cell):
        return {"row": cell[0] + 1, "column": cell[1] + 1}

    cases = json.loads((public_data / "exercism/word-search.json").read_text())["cases"]
    assert len(cases) == 24
    for case in cases:
        grid, words = case["input"]["grid"], case["input"]["wordsToSearchFor"]
        matches = find_words(grid, words)
        found = {m.word: {"start": place(m.start), "end": place(m.end)} for m in matches.answers()}
        assert found | dict.fromkeys(matches.missing()) == case["expected"], case["description"]
        for word, expected in case["expected"].items():
            starts = list(map(place, search(grid, word)))
            assert expected["start"] in starts if expected else not starts


def test_princeton_boards_score_what_their_names_say(public_data, yawl, kernel):
    files = sorted(public_data.glob("princeton/board-points*.txt"))
    boards = list(map(Grid.from_file, files))
    expected = [int(file.stem.removeprefix("board-points")) for file in files]
    assert len(files) > 20
    assert [solve_boggle(board, yawl).score for board in boards] == expected
    assert score_boards(boards, yawl) == expected


@pytest.mark.parametrize(
    "word",
    [
        "antidisestablishmentarianisms",
        "couscous",
        "dichlorodiphenyltrichloroethanes",
        "dodo",
        "estrangers",
        "inconsequentially",
        "noon",
        "pneumonoultramicroscopicsilicovolcanoconiosis",
        "quinquevalencies",
        "rotavator",
    ],
)
def test_princeton_boards_hold_the_word_in_their_names(public_data, word):
    board = Grid.from_file(public_data / f"princeton/board-{word}.txt")
    assert is_valid_guess(board, word, rules="classic")
    assert solve_boggle(board, [word, word + "zz"]).words == [word]


def test_princeton_board_where_a_u_follows_qu(public_data):
    assert (
        solve_boggle(Grid.from_file(public_data / "princeton/board-aqua.txt"), ["aqua", "quit"]).words == []
    )


def test_princeton_board_of_sixteen_qu(public_data, kernel):
    board = Grid.from_file(public_data / "princeton/board-16q.txt")
    words = Lexicon.from_file(public_data / "princeton/dictionary-16q.txt")
    assert sorted(solve_boggle(board, words).words) == ["QU" * count for count in range(2, 17)]


def test_the_short_form_writes_the_published_results_file(public_data, tmp_path, monkeypatch, capsys):
    def lines(folder):
        return [line.rstrip() for line in (folder / "word_search_results.txt").read_text().splitlines()]

    bible = public_data / "bible"
    monkeypatch.chdir(tmp_path)
    assert main([str(bible / "letter_grid.txt"), str(bible / "words_to_search.txt")]) == 0
    assert lines(tmp_path) == lines(bible)
    assert capsys.readouterr().out.splitlines() == [
        "Loaded grid with 17 rows and 17 columns",
        "Searching for 42 words...",
        "",
        "Found 42 words:",
        *lines(bible),
    ]


def test_record_boards(enable, kernel):
    assert {board: solve_boggle(board, enable).score for board in RECORDS} == RECORDS
    assert score_boards(RECORDS, enable) == list(RECORDS.values())
    assert len(solve_boggle("pers/latg/sine/ters", enable)) == 1045


def test_a_published_list_is_read_word_for_word(public_data, enable):
    with gzip.open(public_data / "wordlists/enable2k.txt.gz", "rt") as file:
        assert list(enable) == file.read().split()


def test_a_word_blitz_board_scores_what_the_game_recorded(public_data, kernel):
    recorded = json.loads((public_data / "word-blitz/board.json").read_text())
    board = recorded["grid"]
    for row, col, bonus in recorded["bonuses"]:
        board[row][col] += f":{bonus}"
    solution = solve_boggle(board, recorded["words"], rules="word-blitz")
    points = {word: solution[word].points for word in recorded["scores"]}
    better = {word for word, played in recorded["scores"].items() if points[word] > played}
    assert len(points) == 195 and better == set(recorded["not_best_path"])
    assert all(points[word] == played for word, played in recorded["scores"].items() if word not in better)
    assert score_boards([board], recorded["words"], rules="word-blitz") == [solution.score]
