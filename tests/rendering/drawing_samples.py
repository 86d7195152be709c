"""Puzzles that the tests of each kind of output share."""

from wordsolver import Grid, Rules, find_words, solve_boggle
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.key import boggle_key, search_key
from wordsolver.rendering.page import html_of
from wordsolver.rendering.svg import svg_of

# CAT and COW share their first cell, TOAD reads upwards, and EMU is missing.
GRID = Grid(["CATD", "OXYA", "WZQO", "JK#T"])
MATCHES = find_words(GRID, ["TOAD", "CAT", "COW", "EMU"])

AWKWARD = ["<script>", "</script>", "=1+1", "[red]", "\x1b[31m", "&amp;", '"><b>', "$cells", ":smile:", "\\"]
AWKWARD_GRID = Grid([[text, "x"] for text in AWKWARD])
AWKWARD_WORDS = [text + "x" for text in AWKWARD]
AWKWARD_SHOWN = [printable(word) for word in AWKWARD_WORDS]


def answers_svg(grid, answers):
    return svg_of([search_key(grid, answers)])


def solution_svg(solution):
    return svg_of([boggle_key(solution)])


def answers_page(grid, answers, missing):
    return html_of([search_key(grid, answers, missing)])


def solution_page(solution):
    return html_of([boggle_key(solution)])


def awkward_answers():
    return find_words(AWKWARD_GRID, AWKWARD_WORDS).answers()


def awkward_solution():
    return solve_boggle(AWKWARD_GRID, AWKWARD_WORDS, rules=Rules(min_length=1))
