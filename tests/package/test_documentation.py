"""The examples in the README, the docs and the docstrings print what they say, and the links lead somewhere.

A `pycon` block is a doctest. In a `console` block, each line that starts with `$` is run, and `...` in its
output stands for any text. Standard error is part of that output, as the user sees it.
The blocks of a page share their variables and their folder.
"""

import doctest
import importlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wordsolver

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PACKAGE = Path(wordsolver.__file__).parent


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, language)], ids=file_name)


def file_name(path):
    return path.name


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def shell(command):
    define = f'wordsolver() {{ "{sys.executable}" -m wordsolver "$@"; }}\n'
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent), "PYTHONUNBUFFERED": "1"}
    script = f"exec 2>&1\n{define}{command}"
    return subprocess.check_output(["sh", "-c", script], encoding="utf-8", env=environment)


needs_shell = pytest.mark.skipif(os.name != "posix", reason="the examples are written for a POSIX shell")


@pages_with("pycon")
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > failed == 0


@needs_shell
@pages_with("console")
def test_command_examples(page):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, expected = example.split("\n", 1)
        printed = shell(command)
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), command + printed


@pytest.mark.parametrize(
    "source", [path for path in sorted(PACKAGE.rglob("*.py")) if b">>> " in path.read_bytes()], ids=file_name
)
def test_docstring_examples(source):
    module = importlib.import_module(".".join(source.relative_to(PACKAGE.parent).with_suffix("").parts))
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0


@needs_shell
def test_the_picture_is_what_its_command_makes():
    tutorial = (ROOT / "docs/tutorial.md").read_text("utf-8")
    shell(re.search(r"^\$ (.*--save answer-key\.svg.*)$", tutorial, re.MULTILINE)[1])
    assert Path("answer-key.svg").read_text("utf-8") == (ROOT / "docs/images/answer-key.svg").read_text(
        "utf-8"
    )


@needs_shell
def test_the_example_program_agrees_with_the_command():
    files = "examples/letter_grid.txt examples/words_to_search.txt"
    answers = shell(f'"{sys.executable}" examples/word_search.py {files}')
    assert answers.count("\n") == 40
    assert shell(f"wordsolver {files}").endswith(answers)


@needs_shell
def test_the_manual_names_every_option():
    options = set(re.findall(r"--[a-z][a-z-]+", shell("wordsolver completion bash")))
    named = set(re.findall(r"--[a-z][a-z-]+", "".join(page.read_text("utf-8") for page in PAGES)))
    assert "--min-length" in options
    assert options - named <= {"--output"}  # the long form of -o


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page for page in PAGES[1:] if f"]({page.relative_to(ROOT).as_posix()})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=file_name)
def test_links(page):
    """The links work in the repository too, where headings get their anchors by GitHub's rule."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
