"""Finding the Tesseract program, and the data that it is asked to use. A script stands in for it."""

import os

import numpy as np
import pytest

from wordsolver import feedback
from wordsolver.model.languages import LANGUAGES
from wordsolver.reading.vision import tesseract

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in is a shell script")

# It lists the languages in $INSTALLED, and reads any picture as the name of the data that it was given.
SCRIPT = r"""#!/bin/sh
if [ "$1" = --list-langs ]; then echo "$INSTALLED"; else printf 'header\n12\t12\t9\t9\t95\t%s\n' "$4"; fi
"""
DATA = dict(
    zip(
        "ca da de en es fi fr it nl no pl pt sv tr".split(),  # noqa: SIM905
        "cat dan deu eng spa fin fra ita nld nor pol por swe tur".split(),  # noqa: SIM905
        strict=True,
    )
)


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(variable="PATH", folder="", languages="eng"):
        program = tmp_path / folder / "tesseract"
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text(SCRIPT)
        program.chmod(0o755)
        for name, value in {"PATH": "", variable: str(tmp_path), "INSTALLED": languages}.items():
            monkeypatch.setenv(name, value)

    return install


def data_used(language, script="Latin"):
    [[word]] = tesseract.read_lines([np.zeros((9, 9), np.uint8)], script, language)
    return word.text


@pytest.mark.parametrize(
    ("variable", "folder"),
    [
        ("PROGRAMFILES", "Tesseract-OCR"),
        ("PROGRAMFILES(X86)", "Tesseract-OCR"),
        ("LOCALAPPDATA", "Programs/Tesseract-OCR"),
    ],
)
def test_it_is_found_where_windows_installs_it(install, variable, folder):
    install(variable, folder)
    assert data_used(None) == "eng"


def test_every_language_gets_its_own_data(install):
    install(languages=" ".join([*DATA.values(), "ell", "rus"]))
    assert set(LANGUAGES) - set(DATA) == {"ar", "el", "he", "ja", "ru"}  # which are in other scripts
    assert {code: data_used(code) for code in DATA} == DATA
    assert (data_used("el", "Greek"), data_used("ru", "Cyrillic")) == ("ell", "rus")


def test_english_data_in_place_of_the_languages_own_gets_a_note(install):
    install()
    with feedback.collecting() as notes:
        assert data_used(None) == data_used("en") == data_used("pl") == "eng"
    assert ["lacks its Polish data" in note.message for note in notes] == [True]
