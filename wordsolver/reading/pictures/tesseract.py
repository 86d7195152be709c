"""Has the Tesseract program read phrases. They are stacked on one strip, so it need not study a page."""

import os
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.reading.pictures.letters import Array

_OF_SCRIPT = {"Greek": ("ell",), "Cyrillic": ("rus", "ukr", "bul", "srp")}
_OF_LANGUAGE = {"de": "deu", "es": "spa", "fr": "fra", "tr": "tur", "he": "heb", "ja": "jpn"}
_MARGIN = 12
_LONGEST_SIDE = 30_000  # Tesseract refuses a side of 32,768 pixels
_SECONDS = 60


class Word(NamedTuple):
    text: str
    confidence: float  # out of 100
    left: int
    right: int


class UnavailableError(Exception):
    """Tesseract cannot do the job. The message says what the user can do."""


def read_lines(pictures: Sequence[Array], script: str, language: str | None) -> list[list[Word]]:
    """The words in each picture of a line of text."""
    tops = np.cumsum([_MARGIN] + [len(picture) + _MARGIN for picture in pictures])
    width = max(picture.shape[1] for picture in pictures) + 2 * _MARGIN
    strip = np.full((tops[-1], width), 255, np.uint8)
    for top, picture in zip(tops, pictures, strict=False):
        strip[top : top + len(picture), _MARGIN : _MARGIN + picture.shape[1]] = picture
    data = cv2.imencode(".pgm", strip[:_LONGEST_SIDE, :_LONGEST_SIDE])[1].tobytes()
    settings = ["--psm", "6", "--dpi", "300", "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"]
    table = _run(["stdin", "stdout", "-l", _installed_language(script, language), *settings], data)
    lines: list[list[Word]] = [[] for _ in pictures]
    for row in table.splitlines()[1:]:
        *_, left, top, wide, high, confidence, text = row.split("\t")
        if text.strip():
            number = int(np.searchsorted(tops[1:-1], int(top) + int(high) / 2))
            start = int(left) - _MARGIN
            lines[number].append(Word(text.strip(), float(confidence), start, start + int(wide)))
    return lines


def _installed_language(script: str, language: str | None) -> str:
    wanted = _OF_SCRIPT.get(script) or (_OF_LANGUAGE.get(language or "", "eng"), "eng")
    installed = _run(["--list-langs"]).split()
    for name in wanted:
        if name in installed:
            return name
    command = _install_command("eng" if "eng" in wanted else wanted[0])
    raise UnavailableError(f"Tesseract lacks its {script} data. Install it: {command}")


def _run(arguments: list[str], data: bytes = b"") -> str:
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}  # its threads cost more than they save on a strip
    try:
        done = subprocess.run(
            ["tesseract", *arguments], input=data, capture_output=True, env=environment, timeout=_SECONDS
        )
    except FileNotFoundError:
        raise UnavailableError(f"Tesseract is not installed. Install it: {_install_command()}") from None
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UnavailableError(f"Tesseract failed: {error}") from None
    if done.returncode:
        raise UnavailableError(f"Tesseract failed: {done.stderr.decode(errors='replace').strip()[-200:]}")
    return done.stdout.decode(errors="replace")


def _install_command(language: str = "") -> str:
    commands = {
        "darwin": "brew install tesseract" + "-lang" * bool(language),
        "win32": "winget install UB-Mannheim.TesseractOCR",
    }
    return commands.get(sys.platform, "sudo apt install tesseract-ocr" + f"-{language}" * bool(language))
