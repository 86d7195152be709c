"""Building a lexicon: folding, merging, order, and real lists in other alphabets."""

import copy
import gzip
import itertools
import pickle
import random
import unicodedata
from pathlib import Path

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lexicon_files import source
from strategies import CROWDS, random_grid

from wordsolver import InputError, Lexicon, LimitError, Rules, find_words, read_puzzle, search, solve_boggle
from wordsolver._core.words import entries
from wordsolver._core.words.image import rank_of
from wordsolver.data.bundled import bundled
from wordsolver.model import compiling
from wordsolver.model.folding import Folding
from wordsolver.model.lexicon import is_bundled, merged

FOLDINGS = [Folding(case, accents) for case in (False, True) for accents in (False, True)]

word_lists = st.sampled_from(["abC -'", "abAéÉжЖ山 .", "asSßẞe\u0301éİ"]).flatmap(
    lambda letters: st.lists(st.text(letters, max_size=12), max_size=40)
)


@given(word_lists, st.sampled_from(CROWDS), st.booleans(), st.sampled_from([3, 1000]))
def test_entries_merge_and_keep_their_order(monkeypatch, words, crowd, in_order, chunk):
    monkeypatch.setattr(entries, "WORDS_IN_BATCH", chunk)
    words = sorted(words + crowd, key=oracle.fold) if in_order else words + crowd
    expected = oracle.listed(words)
    lexicon = Lexicon(words)
    assert list(lexicon) == list(expected.values())
    assert len(lexicon) == len(expected)
    for probe in [*words[:40], *(word[:-1] for word in words[:40]), *(word + "a" for word in words[:40])]:
        assert (probe in lexicon) == (oracle.fold(probe) in expected)
        assert lexicon.has_prefix(probe) == any(word.startswith(oracle.fold(probe)) for word in expected)


@given(word_lists, st.sampled_from(CROWDS[:2]), st.booleans())
def test_words_of_equal_points_are_alphabetical(words, crowd, in_order):
    words = [word for word in words if oracle.fold(word)] + crowd + ["b"]
    words = sorted(words, key=oracle.fold) if in_order else words
    row = [oracle.fold(word) for word in words]
    found = solve_boggle([row], words, rules=Rules(min_length=1, points=(1,))).words
    assert found == [word for _, word in sorted(oracle.listed(words).items())]


@pytest.mark.parametrize("folding", FOLDINGS)
def test_characters_fold_alone_as_they_do_in_company(folding):
    composing = {
        unicodedata.normalize("NFD", character)[-1]
        for character in map(chr, range(0x20000))
        if len(unicodedata.normalize("NFD", character)) > 1
    }
    assert all(folding.each(character) is None for character in composing)
    lone = [c for c in map(chr, [*range(11, 0x3200), *range(0xAC00, 0xAC40)]) if folding.each(c)]
    assert {"Ż", "Ж", "가", "’"} <= set(lone)
    text = "".join(random.Random(1).choices(lone, k=100_000))
    assert folding.each(text) == folding.lines(text)


@pytest.mark.parametrize(
    ("row", "word", "options", "found"),
    [
        ("STRASSE", "Straße", {}, True),
        ("caf\xe9", "cafe\u0301", {}, True),
        ("cafe", "café", {}, False),
        ("cafe", "café", {"ignore_accents": True}, True),
        ("LODZ", "Łódź", {"ignore_accents": True}, True),
        ("isik", "ışık", {"ignore_accents": True}, True),
        ("ΟΔΟΣ", "οδος", {}, True),
        ("Cat", "cat", {"case_sensitive": True}, False),
        ("STJOHNS", "St. John’s", {}, True),
        ("한글", unicodedata.normalize("NFD", "한글"), {}, True),
        ("かき", "がき", {"ignore_accents": True}, False),
    ],
)
def test_matching_rules(row, word, options, found):
    assert search([row], word, **options) == [[0, 0]] * found


def test_one_string_is_one_word():
    assert list(Lexicon("cat")) == ["cat"]
    assert 5 not in Lexicon("5")


@pytest.mark.parametrize("path", ["words.txt", "/usr/share/dict/none", "./words", "EN_US.DIC", __file__])
def test_a_path_is_not_taken_for_a_word(path):
    with pytest.raises(InputError, match="from_file"):
        find_words(["abc"], path)
    assert list(Lexicon("and/or")) == ["and/or"]


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["Stone", "STONE", "stone"], "stone"),
        (["Paris", "PARIS"], "Paris"),
        (["Wed", "we'd", "wed"], "wed"),
        (["Banks", "bank's"], "bank's"),
        (["mémé", "même"], "même"),
        (["meme 2", "mémé 5", "même 900", "et 1000"], "même"),
        (["paris\t3", "Paris\t80", "et\t90"], "Paris"),
        (["Stone\t3", "stone\t3", "et\t90"], "stone"),
    ],
)
def test_a_dictionary_shows_the_commonest_spelling_and_else_the_plainest(lines, shown, tmp_path):
    (tmp_path / "list.txt").write_text("\n".join(lines), encoding="utf-8")
    assert next(iter(Lexicon.from_file(tmp_path / "list.txt", language="fr"))) == shown


def test_a_puzzles_own_list_shows_its_first_spelling(tmp_path):
    (tmp_path / "grid.txt").write_text("s t o n e\nx q z j k\nk j z q x\n")
    (tmp_path / "list.txt").write_text("Stone\nstone\n")
    assert list(read_puzzle(tmp_path / "grid.txt", tmp_path / "list.txt")[1]) == ["Stone"]
    assert list(Lexicon(["Stone", "stone"])) == list(Lexicon(["Stone"]) | ["stone"]) == ["Stone"]


@pytest.mark.parametrize("name", ["english", "common", "names", "rude"])
def test_a_bundled_list_is_its_text(name):
    data = Path(compiling.__file__).parents[1] / "data"
    if not (data / f"{name}.txt.gz").exists():
        pytest.skip("a wheel has only the compiled lists")
    text, ranks = gzip.decompress((data / f"{name}.txt.gz").read_bytes()).decode(), data / f"{name}.ranks.gz"
    grades = gzip.decompress(ranks.read_bytes()) if ranks.exists() else itertools.repeat(0)
    listed = source([(word, rank_of(grade), "") for word, grade in zip(text.split(), grades, strict=False)])
    assert is_bundled(bundled(name))
    assert bundled(name).__reduce__()[1][0] == merged([listed]).__reduce__()[1][0]


def test_an_empty_list_finds_nothing():
    assert len(find_words(["abc"], [])) == len(solve_boggle("abcd", ["", " - "])) == 0


@pytest.mark.parametrize("words", [5, None, b"cat", ["cat", None], [b"cat"], Path("words.txt")])
def test_wrong_types(words):
    with pytest.raises(TypeError, match="string"):
        Lexicon(words)


def test_half_a_surrogate_pair_is_named():
    with pytest.raises(InputError, match="word 2 of the list"):
        Lexicon(["fine", "b\ud800d"])


def test_a_long_entry_is_named_by_file_and_line(tmp_path):
    (tmp_path / "a.txt").write_text("cat\ndog\n")
    (tmp_path / "empty.txt").write_text("")
    (tmp_path / "b.txt").write_text("cow\n\n" + "x" * 1001 + "\nhen\n")
    with pytest.raises(LimitError, match=r"b\.txt, line 3: .* 1,000 letters"):
        Lexicon.from_file(*(tmp_path / name for name in ("a.txt", "empty.txt", "b.txt", "a.txt")))
    assert "x" * 1000 in Lexicon(["x-" * 1000])


@pytest.mark.parametrize("limit", ["MAX_TEXT_BYTES", "MAX_WORDS"])
def test_an_endless_list_meets_a_limit(monkeypatch, limit):
    monkeypatch.setattr(entries, limit, 100_000)
    with pytest.raises(LimitError, match="the word list has more than"):
        Lexicon(itertools.repeat("word"))


def test_files_merge_in_order(tmp_path):
    (tmp_path / "a.txt").write_text("sea-horse\nCrab\n")
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress(b"crab\nSeahorse\neel"))
    Lexicon(["ray", "EEL"]).save(tmp_path / "c.lex")
    merged = Lexicon.from_file(tmp_path / "a.txt", tmp_path / "b.txt.gz", tmp_path / "c.lex")
    assert list(merged) == ["sea-horse", "crab", "eel", "ray"]


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError):
        Lexicon.from_file(tmp_path / "none.txt")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda lexicon: pickle.loads(pickle.dumps(lexicon))])
def test_copies_keep_words_and_options(duplicate):
    lexicon = duplicate(Lexicon(["Żółw", "red fox"], case_sensitive=True, ignore_accents=True))
    assert list(lexicon) == ["Żółw", "red fox"]
    assert ("Zolw" in lexicon, "zolw" in lexicon) == (True, False)


def test_the_bundled_lists():
    english, common = Lexicon.english(), Lexicon.english(common=True)
    assert len(english) > 240_000 > 60_000 > len(common) > 30_000
    assert all(word in english for word in common)
    assert all(word in common for word in ("otter", "colour", "color"))
    assert not any(word in common for word in ("zymurgy", "shit", "bitch", "coloreds"))
    assert find_words(["xcatx"], min_length=3).missing() == []


@pytest.mark.parametrize("name", ["polish", "ukrainian", "ngerman", "french"])
def test_a_real_dictionary(name):
    path = Path("/usr/share/dict", name)
    if not path.exists():
        pytest.skip(f"Debian's w{name} is not installed")
    lexicon, rng = Lexicon.from_file(path), random.Random(name)
    lines = path.read_text(encoding="utf-8").split("\n")
    # Only words of these few letters can be on the grid, which spares the oracle the rest.
    planted = [oracle.fold(word) for word in rng.sample(lines, 200) if not word.isascii() and len(word) < 9][
        :2
    ]
    letters = "".join(planted)
    spellings = letters + letters.upper() + "ß -'."
    words = [word for word in lines if not word.strip(spellings)]
    words.sort(key=lambda word: (word != word.lower(), not word.isalpha(), len(word.encode())))
    words = list(
        {oracle.fold(word): word for word in reversed(words)}.values()
    )  # each one's plainest spelling
    grid = random_grid(rng, letters, 8, 8)
    for row, word in zip(grid, planted, strict=False):
        row[: len(word)] = word

    found = [(match.word, match.direction, match.cells) for match in find_words(grid, lexicon)]
    assert found == oracle.occurrences(grid, words)
    assert set(planted) <= {oracle.fold(word) for word, _, _ in found}
    assert solve_boggle(grid, lexicon).words == oracle.ranked(oracle.all_paths(grid, words, Rules()), Rules())
