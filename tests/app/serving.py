"""The app's server, started for a test on a free port of this computer."""

import contextlib
import shutil
import subprocess
import sys

import pytest

from tools.letters.pages import draw_page, hide, photograph
from wordsolver import find_words

GRID = [list(row) for row in ("CATD", "OXYA", "WZQO", "JKLT")]
PUZZLE = "C A T D\nO X Y A\nW Z Q O\nJ K L T\n\ncat\ncow\ntoad\n"
WORDS = ["BADGER", "FALCON", "HERON", "OTTER", "SALMON"]

needs_tesseract = pytest.mark.skipif(
    not shutil.which("tesseract"), reason="a photo's list is read by tesseract"
)


def misprinted_photo(path):
    """Saves a photo in which HERON starts with an X. Gives the true rows, and that cell."""
    rows = hide(WORDS, (8, 8), seed=1)
    row, col = find_words(rows, ["HERON"])[0].start
    misprinted = [line if at != row else f"{line[:col]}X{line[col + 1 :]}" for at, line in enumerate(rows)]
    photograph(draw_page(misprinted, WORDS), seed=3, size=(750, 1000), harshness=0.5).save(path)
    return rows, (row, col)


@contextlib.contextmanager
def served(*arguments, **options):
    """The process of `wordsolver serve`, and the address that it printed."""
    command = [sys.executable, "-m", "wordsolver", "serve", "--port", "0", "--no-browser", *arguments]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", **options
    ) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.terminate()
            process.communicate()
