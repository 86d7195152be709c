"""Has the Tesseract program read phrases. They are stacked on one strip, so it need not study a page."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.feedback import note
from wordsolver.model.languages import LANGUAGES
from wordsolver.reading.vision.letters import Array

_OF_SCRIPT = {"Greek": ("ell",), "Cyrillic": ("rus", "ukr", "bul", "srp")}
# Tesseract's name for the data of each language that is written in the Latin script.
_OF_LANGUAGE = {
    "ca": "cat",
    "da": "dan",
    "de": "deu",
    "en": "eng",
    "es": "spa",
    "fi": "fin",
    "fr": "fra",
    "it": "ita",
    "nl": "nld",
    "no": "nor",
    "pl": "pol",
    "pt": "por",
    "sv": "swe",
    "tr": "tur",
}
# Windows's installer does not add its folder to PATH. Each of its usual ones is under the folder
# that a variable names.
_WINDOWS_FOLDERS = {
    "PROGRAMFILES": "Tesseract-OCR",
    "PROGRAMFILES(X86)": "Tesseract-OCR",
    "LOCALAPPDATA": "Programs/Tesseract-OCR",
}
_MARGIN = 12
_LONGEST_SIDE = 30_000  # Tesseract refuses a side of 32,768 pixels
_SECONDS = 60


class OcrWord(NamedTuple):
    text: str
    confidence: float  # out of 100
    left: int
    right: int


class UnavailableError(Exception):
    """Tesseract cannot do the job. The message says what the user can do."""


def read_lines(pictures: Sequence[Array], script: str, language: str | None) -> list[list[OcrWord]]:
    """The words in each picture of a line of text."""
    tops = np.cumsum([_MARGIN] + [len(picture) + _MARGIN for picture in pictures])
    width = max(picture.shape[1] for picture in pictures) + 2 * _MARGIN
    strip = np.full((tops[-1], width), 255, np.uint8)
    for top, picture in zip(tops, pictures, strict=False):
        strip[top : top + len(picture), _MARGIN : _MARGIN + picture.shape[1]] = picture
    data = cv2.imencode(".pgm", strip[:_LONGEST_SIDE, :_LONGEST_SIDE])[1].tobytes()
    settings = ["--psm", "6", "--dpi", "300", "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"]
    table = _run(["stdin", "stdout", "-l", _installed_language(script, language), *settings], data)
    lines: list[list[OcrWord]] = [[] for _ in pictures]
    for row in table.splitlines()[1:]:
        *_, left, top, wide, high, confidence, text = row.split("\t")
        if text.strip():
            number = int(np.searchsorted(tops[1:-1], int(top) + int(high) / 2))
            start = int(left) - _MARGIN
            lines[number].append(OcrWord(text.strip(), float(confidence), start, start + int(wide)))
    return lines


def _installed_language(script: str, language: str | None) -> str:
    wanted = _OF_SCRIPT.get(script) or (_OF_LANGUAGE.get(language or "", "eng"), "eng")
    installed = _run(["--list-langs"]).split()
    name = next((name for name in wanted if name in installed), None)
    if name is None:
        raise UnavailableError(
            f"Tesseract lacks its {script} data. Install it: {_install_command(wanted[0])}"
        )
    if name == "eng" != wanted[0]:
        note(
            f"Tesseract lacks its {LANGUAGES[language or 'en'].name} data, so the word list was read as "
            f"English and may have lost accents. Install it: {_install_command(wanted[0])}",
            "missing",
        )
    return name


def _program() -> str:
    usual = [
        os.path.join(os.environ[top], rest) for top, rest in _WINDOWS_FOLDERS.items() if top in os.environ
    ]
    if program := shutil.which("tesseract") or shutil.which("tesseract", path=os.pathsep.join(usual)):
        return program
    raise UnavailableError(f"Tesseract is not installed. Install it: {_install_command()}")


def _run(arguments: list[str], data: bytes = b"") -> str:
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}  # its threads cost more than they save on a strip
    try:
        done = subprocess.run(
            [_program(), *arguments], input=data, capture_output=True, env=environment, timeout=_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UnavailableError(f"Tesseract failed: {error}") from None
    if done.returncode:
        raise UnavailableError(f"Tesseract failed: {done.stderr.decode(errors='replace').strip()[-200:]}")
    return done.stdout.decode(errors="replace")


def _install_command(language: str = "") -> str:
    commands = {
        "darwin": "brew install tesseract" + "-lang" * bool(language),
        "win32": "winget install UB-Mannheim.TesseractOCR" + " --interactive" * bool(language),
    }
    return commands.get(sys.platform, "sudo apt install tesseract-ocr" + f"-{language}" * bool(language))
