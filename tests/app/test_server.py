"""The server as a process: its routes, its guard and its manners."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from PIL import Image
from serving import GRID, PUZZLE, served

from wordsolver import Grid, Lexicon, Puzzle
from wordsolver.app import addresses, forms, reading
from wordsolver.app.dictionaries import Shelf
from wordsolver.jobs import Outcome
from wordsolver.model.placement import Placement
from wordsolver.model.provenance import remembering
from wordsolver.views import Result

SHEET = {"grid": GRID, "words": ["cat", "cow", "emu"]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The server's working, home and temporary folder."""
    folder = tmp_path_factory.mktemp("server")
    (folder / "puzzle.txt").write_text(PUZZLE)
    return folder


@pytest.fixture(scope="module")
def client(folder):
    places = dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME"], str(folder))
    with (
        served(cwd=folder, env=os.environ | places) as (_, address),
        httpx.Client(base_url=address, trust_env=False, timeout=60) as client,
    ):
        yield client


def test_the_page_is_on_loopback_under_a_strict_policy_and_names_nothing_outside(client):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", str(client.base_url))
    page = client.get("/")
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert page.headers["cache-control"] == "no-store"
    links = set(re.findall(r'(?:src|href)="([^"]+)"', page.text))
    assert links == {"app.css", "app.js", "icon.svg"}
    assert all(client.get(link).is_success for link in links)


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "puzzles.example"},
        {"host": "localhost.puzzles.example:80"},
        {"origin": "http://puzzles.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_another_site_is_refused(client, headers):
    for response in client.get("/", headers=headers), client.post("/read", content=PUZZLE, headers=headers):
        assert response.status_code == 403
        assert response.json()["error"].startswith("This server")


def test_text_is_read_and_its_game_is_guessed(client):
    read = client.post("/read", content=PUZZLE).json()
    (sheet,) = read["puzzles"]
    assert (read["game"], sheet["grid"], sheet["words"]) == ("search", GRID, ["cat", "cow", "toad"])
    boards = {
        "pers/latg/sine/ters": "classic",
        "P E:DL R\nL A T\nS I N": "ruzzle",
        "perslatgsineters": "classic",
        "as$ild/rtoew/nbqcu/eimha/sdrte": "spellcast",
        "C A T\nO X Y\nW Z Q\n\ncat\ncow": "search",
        "C A T\nO X Y\nW Z Q\n\ncoat\ntax": "classic",
        "ABCDEF\nGHIJKL\n" * 4: "strands",
    }
    assert {board: client.post("/read", content=board).json()["game"] for board in boards} == boards
    as_search = client.post("/read", content="perslatgsineters", params={"game": "search"}).json()
    assert len(as_search["puzzles"][0]["grid"]) == 4


def test_a_dictionary_is_told_from_a_book_of_as_many_lines(client):
    words = "\n".join(list(Lexicon.english(common=True))[:6000])
    assert "is a dictionary" in client.post("/read", content=words).json()["error"]
    book = "\n\n".join(f"Puzzle {n}\n\n{PUZZLE}" for n in range(500))
    assert not reading._is_dictionary(forms.named_file(book.encode(), "book.txt"))


@pytest.mark.parametrize(
    ("options", "words", "shown"),
    [
        ({}, [], "guessed, as there is no list"),
        ({"bends": True}, ["coat"], "row 1, column 1, bends"),
        ({"game": "spellcast", "swaps": 1}, ["cut"], " becomes U at"),
        ({"game": "strands"}, ["catd", "oxya", "wzqo", "jklt"], "spangram"),
    ],
)
def test_each_way_of_solving_is_offered(client, options, words, shown):
    assert shown in client.post("/solve", json=options | {"puzzle": {"grid": GRID, "words": words}}).text


def test_a_puzzle_is_solved_by_the_chosen_game_and_language(client):
    solved = client.post("/solve", json={"puzzle": SHEET}).json()
    assert (solved["summary"], solved["missing"]) == ("2 words", 1)
    assert "style=" not in solved["viewer"]
    scored = client.post("/solve", json={"puzzle": SHEET, "game": "word-hunt"}).json()
    assert scored["summary"] == "2 words, 200 points"
    german = {"grid": [list("BAER")], "words": ["Bär"]}
    missing = [
        client.post("/solve", json={"puzzle": german, "language": code}).json()["missing"]
        for code in ("", "de")
    ]
    assert missing == [1, 0]


def test_a_list_can_come_apart_from_its_grid(client):
    listed = client.post("/words", params={"rows": "C A T\nO X Y\nW Z Q"}, content="cat\ncow\n")
    assert listed.json()["words"] == ["cat", "cow"]


def test_a_short_list_keeps_its_definitions(client):
    defined = [{"word": "cat", "definition": "A pet"}, {"word": "cow"}]
    text = client.post("/words", params={"rows": "C A T\nO X Y\nW Z Q"}, json=defined).json()["list"]
    for game in "search", "classic":
        solved = client.post("/solve", json={"puzzle": {"grid": GRID, "list": text}, "game": game}).json()
        assert (solved["listed"], "A pet</dfn>" in solved["viewer"]) == (2, True)


def test_a_dictionary_is_kept_for_every_worker_until_newer_ones_push_it_out(client):
    def sent(words, **query):
        return client.post("/dictionary", content=words, params=query).json()

    def solved(key):
        form = {"puzzle": {"grid": GRID}, "game": "classic", "dictionary": key}
        return client.post("/solve", json=form, params={"dictionaries": key})

    affixes = b"SFX S Y 1\nSFX S 0 d .\n"
    first = sent(affixes + b"2\ntoa/S\ncow\n", affixes=len(affixes), name="x.dic")
    assert first["count"] == 3
    with ThreadPoolExecutor(3) as pool:  # so that other workers than the first must ask for it
        replies = list(pool.map(solved, [first["key"]] * 3))
    assert [each.json()["summary"] for each in replies] == ["3 words, 3 points"] * 3
    assert solved("unknown").status_code == 410
    assert "has no words" in sent(b"\n")["error"]


def test_a_shelf_keeps_what_was_used_last():
    shelf = Shelf()
    for key in "abcd":
        shelf.put(key, key.upper())
    shelf.get("a")
    shelf.put("e", "E")
    assert list(map(shelf.get, "abcde")) == ["A", None, "C", "D", "E"]


@pytest.mark.parametrize(
    ("options", "word", "verdict"),
    [
        ({}, "cow", "in the grid"),
        ({}, "toad", "in the grid, but not in the word list"),
        ({}, "toat", "the grid has TOAD from row 4, column 4, going up, with D in place of t"),
        ({"isHiding": True}, "cot", "not in the grid"),
        ({"game": "classic"}, "cat", "on the board, for 1 point"),
        ({"game": "classic"}, "ca", "too short: this game needs 3 letters"),
        ({"game": "classic", "isHiding": True}, "cad", "not on the board"),
        ({"game": "spellcast", "swaps": 3}, "emu", "on the board with 3 swaps, for 9 points"),
    ],
)
def test_a_typed_word_is_judged(client, options, word, verdict):
    assert client.post("/judge", json={"puzzle": SHEET, "word": word, **options}).json() == {
        "verdict": verdict
    }


def test_a_guessed_game_is_used_to_read_the_picture(monkeypatch):
    games = []

    def run(job, given, lists, game):
        games.append(game)
        puzzle = Puzzle(Grid([["A:DL", *"BCDE"]] * 5))
        placement = Placement(lambda: Image.new("RGB", (9, 9)), [[(1, 1)] * 5] * 5)
        return Outcome([Result(remembering(puzzle, placement))], [])

    monkeypatch.setattr("wordsolver.jobs.run", run)
    assert json.loads(reading.read(b"\x89PNG", {}).content)["game"] == "spellcast"
    assert games == [None, "spellcast"]


@pytest.mark.parametrize(
    ("format", "start"), [("pdf", b"%PDF"), ("png", b"\x89PNG"), ("csv", b"puzzle,word")]
)
def test_a_books_key_is_made_and_nothing_is_kept(client, folder, format, start):
    assert client.post("/key", json={"puzzles": [SHEET, SHEET], "format": format}).content.startswith(start)
    assert [path.name for path in folder.rglob("*")] == ["puzzle.txt"]


def test_the_puzzles_after_a_broken_one_keep_their_numbers(client):
    puzzle = "\n".join(map(" ".join, ["OTTERXQ", "ZJKVXQZ", "QHERONJ", "KVXQZJK", "XQZJKVX", "JKVXQZJ"]))
    grids = puzzle, puzzle.replace("X", "Y").replace("O N J", "O N"), puzzle.replace("X", "W")
    book = "".join(f"Puzzle {n}\n\n{grid}\n\notter\nheron\n\n\n" for n, grid in enumerate(grids, 1))
    sheets = client.post("/read", content=book).json()["puzzles"]
    key = client.post("/key", json={"puzzles": sheets, "format": "txt"}).text
    assert re.findall(r"== Puzzle (\d)", key) == ["1", "3"]


def test_a_puzzle_that_stops_a_books_key_is_named(client):
    form = {"puzzles": [SHEET, SHEET | {"options": {"game": "strands"}}], "format": "txt"}
    assert client.post("/key", json=form).json()["error"].startswith("Puzzle 2 is not solved: no set of")


def test_typed_text_is_never_a_files_name(client, folder):
    for name in "puzzle.txt", str(folder / "puzzle.txt"):
        for response in (
            client.post("/read", content=name),
            client.post("/read", params={"name": name}),
            client.post("/words", params={"rows": name, "name": name}, content=name),
            client.post("/solve", json={"puzzle": {"grid": GRID, "words": [name]}, "words": [name]}),
            client.post("/dictionary", params={"name": name}, content=name),
            client.post("/make", json={"list": name, "size": name, "outline": name}),
            client.get(name),
        ):
            assert response.status_code < 500
            assert "toad" not in response.text


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ([], "not a JSON object"),
        ({"puzzle": {"grid": "puzzle.txt"}}, "grid must be of type list"),
        ({"puzzle": {"grid": [[1]]}}, "a cell must be of type str"),
        ({"puzzle": {"grid": [["a"], []]}}, "row 2"),
        ({"puzzle": SHEET, "game": "chess"}, "unknown game"),
        ({"puzzle": SHEET | {"centres": [[[1, 2]]]}}, "a point for each cell"),
        ({"puzzle": {"grid": [["a"] * 201] * 200}}, "40,000 cells"),
    ],
)
def test_a_bad_request_is_told_what_is_wrong(client, form, message):
    response = client.post("/solve", json=form)
    assert response.is_client_error
    assert message in response.json()["error"]


def test_a_damaged_file_is_named(client):
    response = client.post("/read", params={"name": "page.pdf"}, content=b"%PDF-1.4 and no more")
    assert (response.status_code, "page.pdf" in response.json()["error"]) == (422, True)


def test_with_a_host_every_request_needs_the_token_and_a_code_is_shown():
    with (
        served("--host", "127.0.0.1") as (process, address),
        httpx.Client(trust_env=False, timeout=60) as client,
    ):
        root, query = address.split("?")
        assert re.fullmatch(r"token=[\w-]{22}", query)
        assert set(process.stdout.readline()) <= set("█▀▄ \n")
        assert f'src="app.js?{query}"' in client.get(address).text
        assert client.post(f"{root}read?{query}", content=PUZZLE).is_success
        for refused in root, f"{root}app.js", f"{root}?token=é", f"{address}x":
            assert client.get(refused).status_code == 403
        assert client.post(f"{root}read", content=PUZZLE).status_code == 403


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_stops_it_quietly():
    with served() as (process, address):
        httpx.get(address, trust_env=False, timeout=60)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == "wordsolver is running. Press Ctrl-C to stop it.\n"


def test_a_port_that_is_taken_is_an_error_unless_it_was_not_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "wordsolver", "serve", "--no-browser", "--port", str(port)]
        assert (
            "use --port to choose another" in subprocess.run(command, capture_output=True, text=True).stderr
        )
        monkeypatch.setattr(addresses, "USUAL_PORT", port)
        with addresses.listen(None, None) as listener:
            assert listener.getsockname()[1] != port


HOME = "192.168.1.20"
WSL = {"Hyper-V Virtual Ethernet Adapter": "172.20.64.1"}


@pytest.mark.parametrize(
    ("adapters", "outward"),
    [
        ({"docker0": "172.17.0.1", "wlan0": HOME}, None),
        (WSL | {"Intel(R) Wi-Fi 6 AX201 160MHz": HOME}, None),
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.0.1", "Realtek PCIe GbE": HOME}, None),
        (WSL | {"Hyper-V Virtual Ethernet Adapter #2": HOME}, HOME),
        ({"an adapter of an unknown kind": "10.0.0.5", "en0": HOME}, HOME),
        ({"WireGuard Tunnel": "10.8.0.2", "Intel(R) Wi-Fi 6 AX201 160MHz": HOME}, "10.8.0.2"),
        ({"tun0": "10.8.0.2", "wlan0": HOME}, "10.8.0.2"),
    ],
)
def test_on_all_addresses_the_home_networks_is_given_first(adapters, outward, monkeypatch):
    every = {"lo": "127.0.0.1", "six": ("fe80::1", 0, 2)} | adapters
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in every.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "_outward_address", lambda version: outward)
    listener = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8642))
    assert addresses.names_of(listener, "0.0.0.0") == list(adapters.values())[::-1]


def test_the_address_that_leads_somewhere_is_the_one_that_its_route_starts_from(monkeypatch):
    monkeypatch.setitem(addresses._FAR_AWAY, 4, (socket.AF_INET, "127.0.0.1"))
    assert addresses._outward_address(4) == "127.0.0.1"
