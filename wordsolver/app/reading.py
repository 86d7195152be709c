"""The routes that read what the user brings: puzzles, a grid that was typed again, lists and dictionaries."""

import base64
import io
import pickle
from collections.abc import Mapping
from typing import Any

from wordsolver import feedback, jobs
from wordsolver.app import dictionaries, forms
from wordsolver.app.games import ANY_PATH, BOARD_SIDES, likely_game
from wordsolver.app.question import list_beside
from wordsolver.app.replies import Reply, json_reply, results_of
from wordsolver.boggle.solve import solve_boggle
from wordsolver.errors import InputError, Remedy
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import Lexicon, has_definitions
from wordsolver.model.notation import is_board_string
from wordsolver.model.provenance import Provenance, provenance_of
from wordsolver.model.puzzle import Puzzle
from wordsolver.reading.dictionaries.lists import open_words
from wordsolver.reading.sources import format_of
from wordsolver.reading.word_files import seems_a_dictionary
from wordsolver.rendering.labels import runs_right_to_left

_LONGEST_LIST = 5_000  # words; the page takes a longer one as a dictionary
_LONGEST_BOARD = 400  # bytes
_READ_IN_THEIR_OWN_WAY = ("spellcast", "ruzzle", "wordament")  # the games whose tiles have marks


def read(body: bytes, query: Mapping[str, str]) -> Reply:
    """A file, or typed text, as puzzles for the user to check."""
    lists, name = _lists(query), query.get("name")
    if _is_dictionary(file := forms.named_file(body, name)):
        raise InputError(f"{file.name} is a dictionary, and holds no puzzle", remedies=(Remedy("words"),))

    def read_as(game: str) -> jobs.Outcome:
        given = PuzzleInput(forms.named_file(body, name), layout=query.get("layout") or None)
        if line := _board_string(body):
            given = PuzzleInput(typed_rows=[line])
        return jobs.run("read", given, lists, game=None if game == "search" else game)

    game = query.get("game", "")
    outcome = read_as(game or "search")
    if not game:
        as_boards = (read_as(board) for board in ("classic", "spellcast"))
        outcome = outcome if outcome.results else next((each for each in as_boards if each.results), outcome)
        first = results_of(outcome)[0].value
        game = likely_game(first.grid, first.words, lists.folding)
        if (
            game in _READ_IN_THEIR_OWN_WAY
            and _provenance(first).placement
            and (again := read_as(game)).results
        ):
            outcome = again
    return json_reply({"game": game, "puzzles": [_sheet(each.value) for each in results_of(outcome)]})


def grid(body: bytes, _: Mapping[str, str]) -> Reply:
    """Rows that were typed, with nothing skipped and nothing guessed."""
    rows = [row.strip() for row in body.decode(errors="replace").splitlines() if row.strip()]
    typed = forms.check_size(Grid(rows))
    return json_reply({"grid": cells_of(typed).table(), "isMirrored": runs_right_to_left(typed)})


def words(body: bytes, query: Mapping[str, str]) -> Reply:
    """A list that comes apart from its grid. With `short`, a dictionary's words are not sent back."""
    rows = query.get("rows", "").splitlines()
    with feedback.collecting() as notes:
        file = forms.named_file(body, query.get("name"))
        loaded = list_beside(rows, file, _lists(query), query.get("layout") or None)
    lexicon = loaded.lexicon
    if "short" in query and not lexicon:
        raise InputError(f"{query.get('name') or 'this'} has no words")
    if "short" in query and len(lexicon or ()) > _LONGEST_LIST:
        return json_reply({"isDictionary": True})
    spelled = (
        solve_boggle(loaded.puzzle.grid, lexicon, rules=ANY_PATH) if lexicon and "short" in query else ()
    )
    return json_reply(
        {
            "words": list(loaded.listed or lexicon or ()),
            "list": _with_definitions(lexicon) if lexicon and has_definitions(lexicon) else None,
            "notes": [note.message for note in notes],
            "remarks": [forms.remark(note, note.kind == "unsure") for note in notes],
            "spelled": len(spelled),
        }
    )


def dictionary(body: bytes, query: Mapping[str, str]) -> Reply:
    """A Hunspell pair comes as one body, of which the first `affixes` bytes are the `.aff`."""
    if not (size := query.get("affixes", "0")).isdecimal() or len(size) > 12:
        raise InputError("affixes must be a number of bytes")
    affixes = forms.named_file(body[: int(size)], "the .aff file") if int(size) else None
    with feedback.collecting() as notes:
        file = forms.named_file(body[int(size) :], query.get("name"))
        key, lexicon = dictionaries.compiled(file, affixes, _lists(query).folding)
    reply = json_reply({"key": key, "count": len(lexicon), "notes": [note.message for note in notes]})
    return reply._replace(to_keep=(key, pickle.dumps(lexicon)))


def _lists(query: Mapping[str, str]) -> ListOptions:
    return ListOptions(
        language=query.get("language") or None, ignore_accents=bool(query.get("accents")) or None
    )


def _with_definitions(lexicon: Lexicon) -> str:
    """As text for the words box."""
    return "word\tdefinition\n" + "".join(f"{word}\t{lexicon.definition(word) or ''}\n" for word in lexicon)


def _is_dictionary(given: io.BytesIO) -> bool:
    """A quick test, since reading one as a puzzle is slow. A long book differs by its many blank lines."""
    file = open_words(given, None)
    if format_of(file) != "text" or not seems_a_dictionary(file):
        return False
    lines = file.head().split(b"\n")
    is_long = len(lines) > _LONGEST_LIST or len(file.head()) < file.size
    return is_long and 200 * sum(not line.strip(b" \t\r\0,;") for line in lines) < len(lines)


def _board_string(body: bytes) -> str | None:
    """The text, if it is only one line that makes a board, as sixteen letters do."""
    line = body[:_LONGEST_BOARD].decode("utf-8-sig", errors="replace").strip()
    is_words = "/" not in line and len(parts := line.split()) > 1 and max(map(len, parts)) > 2
    if (
        len(body) > _LONGEST_BOARD
        or is_words
        or "\ufffd" in line
        or not (line.isprintable() and is_board_string(line))
    ):
        return None
    try:
        return line if min(Grid.parse(line).shape) >= BOARD_SIDES[0] else None
    except InputError:
        return None


def _provenance(puzzle: Puzzle) -> Provenance:
    return provenance_of(puzzle.grid) or Provenance()


def _sheet(puzzle: Puzzle) -> dict[str, Any]:
    provenance = _provenance(puzzle)
    placement = provenance.placement
    sheet = {
        "number": provenance.number,
        "lost": provenance.lost,
        "title": puzzle.title,
        "grid": cells_of(forms.check_size(puzzle.grid)).table(),
        "isMirrored": placement is None and runs_right_to_left(puzzle.grid),
        "words": puzzle.words,
        "sure": puzzle.sure,
        "doubts": [doubt._asdict() for doubt in puzzle.doubts],
        "notes": [note.message for note in puzzle.notes],
        "remarks": [forms.remark(note, note.kind in ("unsure", "missing")) for note in puzzle.notes],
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
