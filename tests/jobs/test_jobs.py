"""A job takes options and gives data. It prints nothing and raises nothing."""

from wordsolver import Grid, Matches, Puzzle, jobs
from wordsolver.jobs.games import RuleOptions
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions


def test_results_and_notes_are_data(capsys, caplog):
    outcome = jobs.run("search", PuzzleInput(b"S E A L\nX Q Z J\nJ Z Q X\n"), ListOptions())
    ((matches, puzzle),) = outcome.results
    assert isinstance(matches, Matches) and puzzle.sure
    assert [match.word for match in matches.answers()] == ["seal"]
    assert ([note.kind for note in outcome.notes], outcome.failure) == (["no-list"], None)
    assert (capsys.readouterr(), caplog.records) == (("", ""), [])


def test_a_puzzle_in_hand_needs_no_file():
    given = PuzzleInput(Puzzle(Grid(["cat", "xyz"]), ("cat", "emu")))
    ((matches, _),) = jobs.run("search", given, ListOptions()).results
    assert ([match.start for match in matches], matches.missing()) == ([(0, 0)], ["emu"])


def test_failures_are_data(tmp_path):
    def failure(given, words=(), **options):
        outcome = jobs.run("boggle", given, ListOptions(typed_words=words), RuleOptions(), **options)
        assert outcome.results == []
        return outcome.failure.kind

    assert failure(PuzzleInput(str(tmp_path / "absent.txt"))) == "input"
    assert failure(PuzzleInput(typed_rows=["?????/?????/?????/?????/?????"]), time_limit=0) == "time"
    assert failure(PuzzleInput(typed_rows=["teas"]), ["a" * 2000]) == "limit"


def test_what_is_typed_is_never_taken_for_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "teas").write_text("z z\nz z\n")
    given, lists = PuzzleInput(typed_rows=["teas"]), ListOptions(typed_words=["seat"])
    assert jobs.run("boggle", given, lists, RuleOptions()).results[0].value.words == ["seat"]
