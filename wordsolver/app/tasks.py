"""What a worker does for each route: run a job, and give its outcome in the form that the page takes."""

import base64
import io
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from wordsolver import feedback, jobs
from wordsolver.app import forms
from wordsolver.failures import Failure, failure_of
from wordsolver.jobs.games import RuleOptions
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.checks import one_of
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.provenance import provenance_of
from wordsolver.model.puzzle import Puzzle
from wordsolver.model.tiles import tile_of
from wordsolver.rendering.file_types import PICTURES, PLAIN
from wordsolver.rendering.labels import runs_right_to_left
from wordsolver.rendering.overlay import marks_over
from wordsolver.rendering.svg import markup
from wordsolver.rendering.viewer import viewer_html
from wordsolver.views import Result, Settings, views_of
from wordsolver.views.formats import as_bytes

_STATUSES = {"input": 422, "limit": 413, "time": 504}

_STRANDS_SHAPE = 8, 6
_BOARD_SIDES = range(3, 7)


class Reply(NamedTuple):
    content: bytes
    media_type: str = "application/json"
    status: int = 200


class _Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def perform(task: str, body: bytes, query: Mapping[str, str]) -> Reply:
    try:
        return _TASKS[task](body, query)
    except Exception as error:
        kind, message, _ = error.failure if isinstance(error, _Failed) else failure_of(error)
        return _json({"error": message})._replace(status=_STATUSES.get(kind, 500))


def warm_up() -> None:
    """Load what the first puzzle will need."""
    jobs.run("boggle", PuzzleInput(typed_rows=["warm/upup"]), ListOptions(), RuleOptions())


def _read(body: bytes, query: Mapping[str, str]) -> Reply:
    """A file, or typed text, as puzzles for the user to check."""

    def read_as(game: str) -> jobs.Outcome:
        given, lists = (
            PuzzleInput(forms.named_file(body, query)),
            ListOptions(language=query.get("language") or None),
        )
        return jobs.run("read", given, lists, game=None if game == "search" else game)

    game = query.get("game", "")
    outcome = read_as(game or "search")
    if not game:
        game, outcome = _likely_game(outcome, read_as)
    return _json({"game": game, "puzzles": [_sheet(each.value) for each in _results(outcome)]})


def _likely_game(as_search: jobs.Outcome, read_as: Callable[[str], jobs.Outcome]) -> tuple[str, jobs.Outcome]:
    outcome = as_search if as_search.results else read_as("classic")
    if not outcome.results:
        return "search", as_search
    first = outcome.results[0].value
    game = None if first.words else _game_played_on(first.grid)
    return game or ("search" if as_search.results else "classic"), outcome


def _game_played_on(grid: Grid) -> str | None:
    """The best-known game that has such a board."""
    rows, cols = grid.shape
    if rows != cols or rows not in _BOARD_SIDES:
        return "strands" if grid.shape == _STRANDS_SHAPE else None
    tiles = [tile_of(cell) for row in cells_of(grid).each_row() for cell in row]
    if any(tile.bonuses or tile.gem for tile in tiles):
        return "spellcast" if rows == 5 else "ruzzle"
    return "wordament" if any(tile.value is not None for tile in tiles) else "classic"


def _sheet(puzzle: Puzzle) -> dict[str, Any]:
    provenance = provenance_of(puzzle.grid)
    placement = provenance.placement if provenance else None
    sheet = {
        "title": puzzle.title,
        "grid": cells_of(forms.check_size(puzzle.grid)).table(),
        "isMirrored": placement is None and runs_right_to_left(puzzle.grid),
        "words": puzzle.words,
        "sure": puzzle.sure,
        "doubts": [doubt._asdict() for doubt in puzzle.doubts],
        "notes": [note.message for note in puzzle.notes],
    }
    if placement is None:
        return sheet
    picture, file = placement.picture().copy(), io.BytesIO()
    full_width = picture.width
    picture.thumbnail((forms.PICTURE_SIDE, forms.PICTURE_SIDE))
    picture.save(file, "JPEG", quality=85)
    scale = picture.width / full_width
    return sheet | {
        "picture": "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode(),
        "size": picture.size,
        "centres": [
            [(round(x * scale, 1), round(y * scale, 1)) for x, y in row] for row in placement.centres
        ],
    }


def _words(body: bytes, query: Mapping[str, str]) -> Reply:
    """A list that comes apart from its grid. The grid's `rows` help to read it."""
    lists = ListOptions([forms.named_file(body, query)], language=query.get("language") or None)
    with feedback.collecting() as notes:
        loaded = PuzzleInput(typed_rows=query.get("rows", "").splitlines()).read(lists)[0]
    words = list(loaded.listed or loaded.lexicon or ())
    return _json({"words": words, "notes": [note.message for note in notes]})


def _solve(body: bytes, _: Mapping[str, str]) -> Reply:
    form = forms.parsed(body)
    sheet = forms.field(form, "puzzle", dict[str, Any]())
    outcome = forms.solved(form, sheet)
    (view,) = views_of(_results(outcome), Settings())
    (key,) = view.keys()
    centres = forms.centres_of(sheet)
    return _json(
        {
            "viewer": viewer_html(key),
            "strokes": markup(marks_over(key, centres)) if centres and key.game != "boggle" else "",
            "summary": key.summary + " guessed, as there is no list" * view.is_guessed,
            "missing": len(key.missing),
            "notes": [note.message for note in outcome.notes if note.kind != "own-list"],
        }
    )


def _key(body: bytes, _: Mapping[str, str]) -> Reply:
    """The file to download. A puzzle that comes with its picture has its answers drawn on that."""
    form = forms.parsed(body)
    extension = one_of("format", forms.field(form, "format", "pdf"), (*PLAIN, *PICTURES))
    results = [
        _results(forms.solved(form, sheet))[0] for sheet in forms.listed(form, "puzzles", dict) or [{}]
    ]
    settings = Settings(paper=forms.field(form, "paper", "a4"), per_page=forms.field(form, "perPage", 1))
    chunks = as_bytes(views_of(results, settings), extension)
    # As bare bytes, an HTML or SVG key is never run as one of the app's own pages.
    return Reply(b"".join(chunks), "application/octet-stream")


def _results(outcome: jobs.Outcome) -> Sequence[Result]:
    """A book with a lost puzzle is no failure here: the page shows the others, with the note about it."""
    if outcome.failure and not outcome.results:
        raise _Failed(outcome.failure)
    return outcome.results


def _json(value: object) -> Reply:
    return Reply(json.dumps(value).encode())


_TASKS = {"read": _read, "words": _words, "solve": _solve, "key": _key}
