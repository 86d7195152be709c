"""A back end for a word game with a board of the day. It listens on this machine only.

python examples/game_server.py 8000
curl localhost:8000/board
curl localhost:8000/guess -d '{"player": "red", "word": "tea"}'
curl localhost:8000/scores
"""

import datetime
import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

import wordsolver as ws

LONGEST_REQUEST = 1000  # bytes


class Game:
    def __init__(self, seed: str) -> None:
        self.words = ws.Lexicon.english()
        self.board = ws.roll(seed=seed, words=self.words, min_words=150)
        self.solution = ws.solve_boggle(self.board, self.words)
        self.guesses: dict[str, set[str]] = {}

    def show(self) -> dict[str, object]:
        return {"board": list(self.board), "words": len(self.solution), "points": self.solution.score}

    def guess(self, player: str, word: str) -> dict[str, object]:
        verdict = ws.judge(self.board, word, self.words)
        if verdict.valid:
            self.guesses.setdefault(player, set()).add(self.solution[word].word)
        return {name: getattr(verdict, name) for name in ("valid", "reason", "message", "points", "path")}

    def scores(self) -> dict[str, int]:
        return ws.score_round(self.board, self.guesses, self.words).scores


def make_server(game: Game, port: int) -> HTTPServer:
    class Handler(BaseHTTPRequestHandler):
        timeout = 5  # seconds; requests are served one at a time

        def do_GET(self) -> None:
            pages = {"/board": game.show, "/scores": game.scores}
            if self.path in pages:
                self.answer(200, pages[self.path]())
            else:
                self.answer(404, {"error": "try /board or /scores"})

        def do_POST(self) -> None:
            try:
                size = max(0, min(int(self.headers["Content-Length"]), LONGEST_REQUEST))
                request = json.loads(self.rfile.read(size))
                if self.path == "/guess":
                    self.answer(200, game.guess(str(request["player"]), request["word"]))
                else:
                    self.answer(404, {"error": "try /guess"})
            except (ValueError, TypeError, KeyError):
                self.answer(400, {"error": 'send {"player": "...", "word": "..."}'})

        def answer(self, status: int, content: object) -> None:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(content).encode())

    return HTTPServer(("127.0.0.1", port), Handler)


if __name__ == "__main__":
    with make_server(
        Game(datetime.date.today().isoformat()), int(sys.argv[1]) if sys.argv[1:] else 8000
    ) as server:
        print(f"http://127.0.0.1:{server.server_port}/board", flush=True)
        server.serve_forever()
