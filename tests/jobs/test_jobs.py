"""A job takes a request and gives data. It prints nothing and raises nothing."""

from wordsolver import Grid, Puzzle, jobs
from wordsolver.jobs import Request, formats


def test_results_and_notes_are_data(capsys, caplog):
    outcome = jobs.run("search", Request(source=b"S E A L\nX Q Z J\nJ Z Q X\n"))
    assert [match.word for match in outcome.reports[0].found()] == ["seal"]
    assert ([note.kind for note in outcome.notes], outcome.failure) == (["no-list"], None)
    assert b'"word": "seal"' in b"".join(formats.as_bytes(outcome.reports, "json"))
    assert (capsys.readouterr(), caplog.records) == (("", ""), [])


def test_a_puzzle_in_hand_needs_no_file():
    (report,) = jobs.run("search", Request(source=Puzzle(Grid(["cat", "xyz"]), ("cat", "emu")))).reports
    assert ([match.start for match in report.found()], report.missing()) == ([(0, 0)], ["emu"])


def test_failures_are_data(tmp_path):
    requests = {
        "input": Request(source=str(tmp_path / "absent.txt")),
        "time": Request(typed_rows=["?????/?????/?????/?????/?????"], time_limit=0),
        "limit": Request(typed_rows=["teas"], typed_words=["a" * 2000]),
    }
    for kind, request in requests.items():
        outcome = jobs.run("boggle", request)
        assert (outcome.reports, outcome.failure.kind) == ([], kind)


def test_what_is_typed_is_never_taken_for_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "teas").write_text("z z\nz z\n")
    (report,) = jobs.run("boggle", Request(typed_rows=["teas"], typed_words=["seat"])).reports
    assert report.solution.words == ["seat"]
