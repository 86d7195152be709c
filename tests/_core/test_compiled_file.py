"""The compiled lexicon: its bytes, and what happens when they are not what was written."""

import os
import random
import struct

import pytest
from lexicon_files import VERSION_1, VERSION_2, VERSION_3, sealed, sections, source, use_in_every_way

from wordsolver import InputError, Lexicon, WordSolverError, feedback, find_words, solve_boggle
from wordsolver._core.words.image import rank_of
from wordsolver._core.words.trie import Trie
from wordsolver.model.lexicon import folding_of, grades_of, merged
from wordsolver.reading import lexicons

# Final sigma folds to sigma, so the pair is one entry.
GREEK = [chr(0x3B1 + number) + "x" for number in range(24)]
LISTED = ["Otter", "red fox", "Żółw", "OTTER", "quiz", "山羊", "otters", *GREEK]


@pytest.fixture
def opened(tmp_path):
    def open_bytes(data, **options):
        path = tmp_path / f"{len(os.listdir(tmp_path))}.lex"
        path.write_bytes(data)
        return Lexicon.from_file(path, **options)

    return open_bytes


def test_a_version_1_file_opens(opened, kernel):
    lexicon = opened(VERSION_1)
    assert list(lexicon) == [word for word in LISTED if word not in ("OTTER", "σx")]
    assert [match.word for match in find_words(["zolw山羊ψx"], lexicon)] == ["Żółw", "山羊", "ψx"]
    assert solve_boggle("o t t/s r e/q i z", lexicon).words == ["otters", "Otter", "quiz"]


def test_the_bytes_are_the_documented_ones(tmp_path):
    graded = [(word, rank_of(grade), "") for grade, word in enumerate([*LISTED, "Bär"], 10)]
    defined = [(word, 7 * at, "a wórd" * (at % 3)) for at, word in enumerate([*LISTED, "żółw"])]
    for entries, data in (graded, VERSION_2), (defined, VERSION_3):
        merged([source(entries)], ignore_accents=True, language="de").save(tmp_path / "words.lex")
        assert (tmp_path / "words.lex").read_bytes() == data
    for data in VERSION_1, VERSION_2, VERSION_3:
        assert data == sealed(data)
        assert sections(data)["end"] == len(data)


def test_version_2_only_adds_to_version_1(tmp_path):
    Lexicon(LISTED, ignore_accents=True).save(tmp_path / "words.lex")
    assert (tmp_path / "words.lex").read_bytes()[24 : len(VERSION_1)] == VERSION_1[24:]


def test_a_version_2_file_keeps_its_language_and_ranks(opened):
    with feedback.collecting() as notes:
        lexicon = opened(VERSION_2)
        assert grades_of(opened(VERSION_1)) is None
    assert not notes
    assert folding_of(lexicon) == (False, True, "de")
    assert [match.word for match in find_words(["baerbar"], lexicon)] == ["Bär"]
    assert list(grades_of(lexicon)[:4]) == [10, 11, 12, 14]
    with pytest.raises(InputError, match="with language='de'"):
        opened(VERSION_2, language="fr")
    with pytest.raises(InputError, match="without language"):
        opened(VERSION_1, language="de")
    with pytest.raises(InputError, match="language 'zz'"):
        opened(sealed(VERSION_2.replace(b"de\n", b"zz\n")))


def test_a_version_3_file_keeps_its_ranks_definitions_and_names(opened):
    lexicon = opened(VERSION_3)
    assert [lexicon.rank(word) for word in ("otter", "red fox", "quiz")] == [21, 7, 28]
    assert [lexicon.definition(word) for word in ("otter", "quiz", "山羊")] == [
        None,
        "a wórd",
        "a wórda wórd",
    ]
    assert list(lexicon.where(names=False))[:2] == ["red fox", "Żółw"]


def test_a_version_2_file_can_be_shaped(opened):
    lexicon = opened(VERSION_2)
    assert list(lexicon.where(commonest=3, names=False)) == ["red fox"]
    assert (lexicon | ["newt"]).rank("quiz") == lexicon.rank("quiz") > lexicon.rank("otter") == 4400


@pytest.mark.parametrize(("word", "value"), [(0, 1), (2, 1 << 30), (4, 0), (-1, 1 << 31), (-1, 0)])
def test_a_definition_cannot_lie_outside_the_file(opened, word, value):
    data, words = bytearray(VERSION_3), len(opened(VERSION_3))
    struct.pack_into("<I", data, sections(data)["definition_starts"] + 4 * (word % (words + 1)), value)
    with pytest.raises(InputError, match="damaged"):
        opened(sealed(data))


@pytest.mark.parametrize("text", [b"qu\nz", b"qui\xc3", b"\x80uiz", b"\xed\xa0\x80z", b"\xf4\x90\x80\x80"])
def test_words_that_are_not_text_are_not_built_upon(opened, text):
    lexicon = opened(sealed(VERSION_3.replace(b"quiz\n", text + b"\n")))
    with pytest.raises(InputError, match="damaged"):
        lexicon | ["newt"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_from_another_unicode_matches_as_its_words_would(tmp_path, opened, version):
    # What a Python would write that had not heard of this capital, and so left it as it is.
    Lexicon(["aЖ"], case_sensitive=True).save(tmp_path / "old.lex")
    data = bytearray((tmp_path / "old.lex").read_bytes().replace("Ж=".encode(), "Ж?".encode()))
    struct.pack_into("<I", data, 24, 0)
    if version == 1:
        del data[sections(data)["label"] :]
        struct.pack_into("<II", data, 8, 1, 0)
    with feedback.collecting() as notes:
        assert len(find_words(["AЖ"], opened(sealed(data)))) == 1
    assert "compiled afresh" in notes[0].message


@pytest.mark.parametrize("words", [[], ["a"], ["b" * 1000, "Ab-c"]])
@pytest.mark.parametrize("case_sensitive", [False, True])
def test_saving_keeps_words_and_options(tmp_path, words, case_sensitive):
    Lexicon(words, case_sensitive=case_sensitive).save(tmp_path / "any name.txt")
    lexicon = Lexicon.from_file(tmp_path / "any name.txt")
    assert list(lexicon) == words
    assert all((word.upper() in lexicon) != case_sensitive for word in words)


def test_a_conflicting_option_is_an_error(opened):
    assert "zolw" in opened(VERSION_1, ignore_accents=True, case_sensitive=False)
    with pytest.raises(InputError, match=r"1\.lex was compiled with ignore_accents"):
        opened(VERSION_1, ignore_accents=False)


def test_a_newer_file_asks_for_an_upgrade(opened):
    with pytest.raises(InputError, match=r"0\.lex: .* version 4, .* Upgrade"):
        opened(VERSION_1[:8] + struct.pack("<I", 4) + b"anything")


@pytest.mark.parametrize("whole", [VERSION_1, VERSION_3], ids=["1", "3"])
def test_a_cut_or_lengthened_file_is_refused(opened, whole):
    for data in (*(whole[:size] for size in [*range(8), *range(8, len(whole), 7)]), whole + bytes(8)):
        with pytest.raises(InputError, match=r"\.lex: .*damaged"):
            opened(data)


@pytest.mark.parametrize("data", [VERSION_1, VERSION_2, VERSION_3], ids=["1", "2", "3"])
def test_any_changed_byte_is_noticed(data):
    for at in range(8, len(data)):
        with pytest.raises(InputError, match=r"damaged|newer"):
            Trie(data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :])


@pytest.mark.parametrize(
    ("section", "offset", "value"),
    [
        ("symbols", 0, 0x110000),
        ("nodes", 0, 0),  # a root without children
        ("nodes", 4, 0),  # a cycle
        ("nodes", 12, 1 << 30),
        ("word_of", 4 * 30, 1000),
        ("starts", 4, 1 << 30),
        ("order", 0, 1000),
        ("lengths", 0, 0),
        ("lengths", 0, 0xFFFFFFFF),
    ],
)
def test_a_fitting_checksum_does_not_hide_an_unsound_file(opened, section, offset, value):
    data = bytearray(VERSION_1)
    struct.pack_into("<I", data, sections(data)[section] + offset, value)
    with pytest.raises(InputError, match="damaged"):
        opened(sealed(data))


def test_whatever_opens_is_safe_to_use(opened, kernel):
    """The checked build turns any read out of bounds here into a failure."""
    rng, used = random.Random(kernel), 0
    for _ in range(250):
        data = bytearray(rng.choice([VERSION_1, VERSION_2, VERSION_3]))
        for at in rng.sample(range(24, len(data)), rng.randint(1, 2)):
            data[at] = rng.choice([0, 1, 2, 3, 128, 255, data[at] ^ 1 << rng.randrange(8)])
        try:
            used += use_in_every_way(opened(sealed(data))) > 0
        except WordSolverError as error:
            assert "compiled lexicon" in str(error)
    assert used > 25


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "words.lex").write_bytes(VERSION_1)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"words\.lex"):
        Lexicon(["new"]).save(tmp_path / "words.lex")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [VERSION_1]


def test_a_list_is_not_saved_over_its_source(tmp_path):
    (tmp_path / "words.txt").write_text("cat\n")
    with pytest.raises(InputError, match="is an input"):
        Lexicon.from_file(tmp_path / "words.txt").save(tmp_path / "words.txt")
    assert (tmp_path / "words.txt").read_text() == "cat\n"


@pytest.mark.parametrize("largest_copied", [0, 1 << 20])
def test_an_open_lexicon_outlives_its_file(tmp_path, opened, monkeypatch, largest_copied):
    monkeypatch.setattr(lexicons, "_LARGEST_COPIED", largest_copied)
    lexicon = opened(VERSION_1)
    Lexicon(["other"]).save(tmp_path / "0.lex")
    assert "otters" in lexicon


def test_cutting_a_file_does_not_touch_the_lexicon_that_was_read_from_it(tmp_path, opened):
    lexicon = opened(VERSION_1)
    os.truncate(tmp_path / "0.lex", 4)
    assert solve_boggle("o t t/s r e/q i z", lexicon).words == ["otters", "Otter", "quiz"]
