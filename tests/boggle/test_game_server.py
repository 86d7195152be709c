import http.client
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from wordsolver import solve_boggle

EXAMPLE = Path(__file__).parents[2] / "examples/game_server.py"


@pytest.fixture
def ask():
    command = [sys.executable, EXAMPLE, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:

        def ask(path, content=None):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
            try:
                connection.request("POST" if content else "GET", path, content and json.dumps(content))
                response = connection.getresponse()
                return response.status, json.load(response)
            finally:
                connection.close()

        try:
            port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/board\n", server.stdout.readline())[1])
            yield ask
        finally:
            server.terminate()


def test_two_players_play_a_round(ask):
    _, shown = ask("/board")
    best, second, *_ = solution = solve_boggle(shown["board"])
    assert shown["words"] == len(solution) >= 150

    for player, entry in ("red", best), ("red", second), ("blue", second):
        _, verdict = ask("/guess", {"player": player, "word": entry.word.upper()})
        assert (verdict["valid"], verdict["points"]) == (True, entry.points)
    assert ask("/guess", {"player": "blue", "word": "zzzz"})[1]["reason"] == "not_on_board"
    assert ask("/scores") == (200, {"red": best.points, "blue": 0})
    assert [ask("/guess", {"player": "red", "word": 3})[0], ask("/other")[0]] == [400, 404]
