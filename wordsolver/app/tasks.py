"""What a worker does for each route: run a job, and give its outcome in the form that the page takes."""

import base64
from collections.abc import Mapping
from typing import Any

from wordsolver import feedback, jobs
from wordsolver.app import dictionaries, forms, reading
from wordsolver.app.question import Question
from wordsolver.app.replies import GONE, Failed, Reply, file_reply, json_reply, refusal, results_of
from wordsolver.failures import failure_of
from wordsolver.jobs.games import RuleOptions
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.making.search import make_search
from wordsolver.model.checks import one_of
from wordsolver.reading.theme_lists import read_theme_list
from wordsolver.rendering.file_types import PICTURES, PLAIN
from wordsolver.rendering.overlay import marks_over
from wordsolver.rendering.svg import markup
from wordsolver.rendering.viewer import viewer_html
from wordsolver.views import Result, Settings, views_of
from wordsolver.views.formats import as_bytes


def perform(task: str, body: bytes, query: Mapping[str, str], pickles: Mapping[str, bytes] = {}) -> Reply:
    """`pickles` are dictionaries that this worker said it lacked."""
    try:
        dictionaries.receive(pickles)
        return _TASKS[task](body, query)
    except dictionaries.NotHere:
        return json_reply({"error": "The app no longer has this dictionary. Choose it again."}, GONE)
    except Exception as error:
        return refusal(error.failure if isinstance(error, Failed) else failure_of(error))


def warm_up() -> None:
    """Load what the first puzzle will need."""
    jobs.run("boggle", PuzzleInput(typed_rows=["warm/upup"]), ListOptions(), RuleOptions())


def _solve(body: bytes, _: Mapping[str, str]) -> Reply:
    form = forms.parsed(body)
    question = Question(form, sheet := forms.field(form, "puzzle", dict[str, Any]()))
    outcome = question.solved()
    (view,) = views_of(results_of(outcome), Settings())
    (key,) = view.keys()
    centres = forms.centres_of(sheet)
    return json_reply(
        {
            "viewer": viewer_html(key),
            "strokes": markup(marks_over(key, centres)) if centres and key.game != "boggle" else "",
            "summary": key.summary + " guessed, as there is no list" * view.is_guessed,
            "missing": len(key.missing),
            "notes": [note.message for note in outcome.notes if note.kind != "own-list"],
            "game": question.game,
            "listed": len(question.lists.typed_words),
            "remarks": list(question.remarks(key, view.is_guessed, outcome.notes)),
        }
    )


def _judge(body: bytes, _: Mapping[str, str]) -> Reply:
    form = forms.parsed(body)
    question = Question(form, forms.field(form, "puzzle", dict[str, Any]()))
    return json_reply(
        {"verdict": question.verdict(forms.field(form, "word", ""), forms.field(form, "isHiding", False))}
    )


def _key(body: bytes, _: Mapping[str, str]) -> Reply:
    """The file to download. A puzzle that comes with its picture has its answers drawn on that."""
    form = forms.parsed(body)
    sheets = forms.listed(form, "puzzles", dict) or [{}]
    results = []
    for place, sheet in enumerate(sheets, 1):
        outcome = Question(form, sheet).solved()
        if (failure := outcome.failure) and len(sheets) > 1:
            message = f"Puzzle {forms.field(sheet, 'number', place)} is not solved: {failure.message}"
            outcome = outcome._replace(failure=failure._replace(message=message))
        results.append(results_of(outcome)[0])
    return _file(results, form)


def _make(body: bytes, _: Mapping[str, str]) -> Reply:
    """A new word search, with its key if the file is a PDF."""
    form = forms.parsed(body)
    typed = forms.named_file(forms.field(form, "list", "").encode(errors="replace"), "the words")
    with feedback.collecting() as notes:
        theme = read_theme_list(typed, "utf-8", None, language=forms.field(form, "language", "") or None)
        size, outline = forms.field(form, "size", "").strip(), forms.field(form, "outline", "")
        puzzle = make_search(
            theme.words,
            shape=f"{f'{size}x{size}' if size.isdecimal() else size} {outline}".strip() or None,
            level=forms.field(form, "level", "medium"),
            message=forms.field(form, "message", "").strip() or theme.labelled.get("message"),
            title=forms.field(form, "title", "").strip() or theme.labelled.get("title"),
        )
        content = _file([Result(puzzle, puzzle)], {**form, "withPuzzles": True}).content
    remarks = [note.message for note in notes]
    return json_reply(
        {"file": base64.b64encode(content).decode(), "words": len(puzzle.words), "notes": remarks}
    )


def _file(results: list[Result], form: Mapping[str, Any]) -> Reply:
    extension = one_of("format", forms.field(form, "format", "pdf"), (*PLAIN, *PICTURES))
    settings = Settings(
        paper=forms.field(form, "paper", "a4"),
        per_page=forms.field(form, "perPage", 1),
        large_print=forms.field(form, "largePrint", False),
        ink="black" if forms.field(form, "blackInk", False) else "colour",
        with_puzzles=forms.field(form, "withPuzzles", False),
        hide_answers=forms.field(form, "hideAnswers", False),
        tells_all=forms.field(form, "tellsAll", False),
    )
    return file_reply(list(as_bytes(views_of(results, settings), extension)))


_TASKS = {
    "read": reading.read,
    "grid": reading.grid,
    "words": reading.words,
    "dictionary": reading.dictionary,
    "solve": _solve,
    "judge": _judge,
    "key": _key,
    "make": _make,
}
