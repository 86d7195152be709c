"""Encodings, gzip, pipes, and files that are not text."""

import gzip
import io
import os
import subprocess
import sys
import zipfile

import pytest
from samples import notes, write

from wordsolver import Lexicon, read_puzzles
from wordsolver.errors import InputError, LimitError
from wordsolver.model.grid import Grid
from wordsolver.reading import files as sources
from wordsolver.reading.files import COMPILED_MAGIC, stream_lines
from wordsolver.reading.lexicons import is_compiled
from wordsolver.reading.sources.office import archive as office_archive

TEXT = "A Ñ O\r\nÉ T É\r\n"
GRID = Grid(["AÑO", "ÉTÉ"])


def archive(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("encoding", "guess"),
    [
        ("utf-8", None),
        ("utf-8-sig", None),
        ("utf-16", None),
        ("utf-32", None),
        ("utf-16-le", "UTF-16-LE"),
        ("utf-16-be", "UTF-16-BE"),
        ("cp1252", "Windows-1252"),
    ],
)
def test_encodings_and_the_note_for_a_guess(encoding, guess, pack, tmp_path):
    with notes() as told:
        assert Grid.from_file(write(tmp_path, pack(TEXT.encode(encoding)))) == GRID
    assert [guess in note for note in told] == ([True] if guess else [])


def test_a_guess_offers_a_remedy_and_is_unsure_if_the_letters_look_foreign():
    western, cyrillic = (
        read_puzzles(text.encode(encoding))[0]
        for text, encoding in [(TEXT, "cp1252"), ("КОТЫ\nЛИСА\nВОЛК\n", "cp1251")]
    )
    assert (western.sure, cyrillic.sure) == (True, False)
    assert [remedy.option for remedy in western.notes[0].remedies] == ["encoding"]
    assert "--" not in western.notes[0].message


def test_utf_8_needs_no_detector(tmp_path):
    program = (
        "import sys, wordsolver; wordsolver.read_puzzles(sys.argv[1]); sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, write(tmp_path, TEXT)], check=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_overrules_a_named_encoding(encoding, tmp_path):
    assert Grid.from_file(write(tmp_path, TEXT.encode(encoding)), encoding="cp1251") == GRID


def test_the_first_accent_may_come_late(tmp_path):
    path = write(tmp_path, b"otter\n" * 100_000 + b"caf\xe9\n")
    assert list(Lexicon.from_file(path)) == ["otter", "café"]
    assert list(stream_lines(path, None))[-1][-1] == "café"


def test_a_named_encoding(tmp_path):
    path = write(tmp_path, "Ж Ё\nД А\n".encode("cp1251"))
    assert Grid.from_file(path, encoding="cp1251") == Grid(["ЖЁ", "ДА"])
    with pytest.raises(InputError, match="line 1: this is not utf-8"):
        Grid.from_file(path, encoding="utf-8")


@pytest.mark.parametrize("encoding", ["nonsense", "hex", "rot13", "", "a\0", "undefined"])
def test_an_unknown_encoding(encoding, tmp_path):
    with pytest.raises(InputError, match="not a known text encoding"):
        Grid.from_file(write(tmp_path, TEXT), encoding=encoding)


def test_damaged_utf_8_is_not_taken_for_another_encoding(tmp_path):
    with pytest.raises(InputError, match="line 3"):
        Grid.from_file(write(tmp_path, TEXT.encode() + b"A \xd1 O\n"))


@pytest.mark.parametrize("size", [1, 2, 3, 7])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_chunks_may_end_anywhere(size, encoding, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "_CHUNK", size)
    path = write(tmp_path, "abc\r\n\r\n€ñ\rend é".encode(encoding))
    assert [line for batch in stream_lines(path, None) for line in batch] == ["abc", "", "€ñ", "end é"]


def test_a_slow_pipe_gives_what_has_arrived(monkeypatch):
    reader, writer = os.pipe()
    with open(reader) as stdin, open(writer, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        batches = stream_lines("-", None)
        pipe.write(b"abcd\nef")
        assert not is_compiled("-")
        assert next(batches) == ["abcd"]
        pipe.write(b"gh\n")
        assert next(batches) == ["efgh"]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(TEXT.encode()))))
    assert Grid.from_file("-") == GRID


def test_gzip_members_are_joined(tmp_path):
    assert Grid.from_file(write(tmp_path, gzip.compress(b"ab\n") + gzip.compress(b"cd\n"))) == Grid("abcd")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "damaged"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "damaged"),
        (b"RIFF\1\0\0\0WEBPVP8 ", "damaged"),
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1 A B}", "RTF"),
        (b"\x7fELF\0\0\0\0\0\0\1\0", "binary"),
        (b"OTTER, HERON, BADGER\0\n", "not utf-8 text"),
        (archive({"word/document.xml": ""}), "damaged"),
        (archive({"notes.txt": ""}), "zip archive"),
        (archive({"xl/workbook.xml": "<"}), "damaged"),
        (gzip.compress(TEXT.encode())[:-5], "cut short"),
        (b"\x1f\x8b" + b"x" * 30, "damaged"),
        (COMPILED_MAGIC + bytes(20), "compiled word list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_are_not_text(content, message, tmp_path):
    with pytest.raises(InputError, match=rf"puzzle\.txt,? .*{message}"):
        Grid.from_file(write(tmp_path, content))


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError):
        Grid.from_file(tmp_path / "nowhere.txt")


def test_bombs(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_TEXT_BYTES", 100_000)
    monkeypatch.setattr(office_archive, "MAX_UNPACKED_BYTES", 100_000)
    for bomb in (gzip.compress(b"abc\n" * 50_000), archive({"xl/workbook.xml": " " * 200_000})):
        with pytest.raises(LimitError, match="100,000 bytes"):
            Grid.from_file(write(tmp_path, bomb))
