"""From the numbers in a list to the ranks of its words."""

import random
from collections import Counter

import pytest

from wordsolver import Lexicon, feedback

WORDS = random.Random(1).sample([word for word in Lexicon.english(common=True) if len(word) > 4], 1500)


def read(tmp_path, *texts):
    paths = [tmp_path / f"{at}.txt" for at in range(len(texts))]
    for path, lines in zip(paths, texts, strict=True):
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    with feedback.collecting() as notes:
        return Lexicon.from_file(*paths), [note.message for note in notes if note.kind == "guess"]


@pytest.mark.parametrize("size", [6, 1500])
@pytest.mark.parametrize(
    ("heading", "pattern"),
    [
        ("word,syllable_count,frequency", "{w},{k},{n}"),
        ("word,letter_count,count", "{w},{size},{n}"),
        ("Word,Count,Uses", "{w},{size},{n}"),
        ("word,doc_count,freq_total", "{w},{k},{n}"),
        ("word,zipf", "{w},{z:.5f}"),
        ("", "{w};{dotted}"),
        ("", "{w} {dotted}"),
    ],
)
def test_the_column_of_counts_is_the_right_one(heading, pattern, size, tmp_path):
    counts = [9000 // at + size - at for at in range(1, size + 1)]
    lines = [
        pattern.format(w=w, k=n % 4, n=n, z=n / 2000, size=len(w), dotted=f"{n:,}".replace(",", "."))
        for w, n in zip(WORDS, counts, strict=False)
    ]
    lexicon, guesses = read(tmp_path, [heading, *lines])
    assert (list(map(lexicon.rank, WORDS[:size])), guesses) == (list(range(1, size + 1)), [])


@pytest.mark.parametrize("size", [12, 1500])
@pytest.mark.parametrize("pattern", ["{0}\t{1}", "{1} {0}"])
@pytest.mark.parametrize("step", [1, 5])
def test_numbers_that_can_be_ranks_are_taken_so_as_a_guess(step, pattern, size, tmp_path):
    rows = [(word, at * step + 1) for at, word in enumerate(WORDS[:size])]
    lines = [pattern.format(*row) for row in (sorted(rows) if step == 1 else rows)]
    lexicon, (guess,) = read(tmp_path, lines)
    assert list(map(lexicon.rank, WORDS[:size])) == list(range(1, size + 1))
    assert "'rank' or 'count'" in guess
    for name, ranks in ("rank", [rank for _, rank in rows]), ("count", list(range(size, 0, -1))):
        lexicon, guesses = read(tmp_path, [pattern.format("word", name), *lines])
        assert (list(map(lexicon.rank, WORDS[:size])), guesses) == (ranks, [])


def test_counts_that_fall_to_one_are_counts(tmp_path):
    lexicon, guesses = read(tmp_path, [f"{word} {20 - at}" for at, word in enumerate(sorted(WORDS[:20]))])
    assert (lexicon.rank(min(WORDS[:20])), guesses) == (1, [])


@pytest.mark.parametrize("gap", [",NaN", ",n/a", ",", "", " NaN"])
@pytest.mark.parametrize("place", [0, 2, 5])
def test_a_missing_count_costs_only_its_own_rank(gap, place, tmp_path):
    lines = [f"{word}{gap[:1] or ','}{900 // at}" for at, word in enumerate(WORDS[:5], 1)]
    lines.insert(place, "otter" + gap)
    lexicon, _ = read(tmp_path, lines)
    assert {word: lexicon.rank(word) for word in lexicon} == dict(zip(WORDS, range(1, 6), strict=False)) | {
        "otter": None
    }


@pytest.mark.parametrize("seed", range(20))
def test_a_words_counts_are_added_up(seed, tmp_path):
    rng = random.Random(seed)
    rows = [
        (rng.choice([str.lower, str.title, str.upper])(rng.choice(WORDS[:30])), rng.randint(2, 40))
        for _ in range(rng.randint(40, 200))
    ]
    totals, spellings = Counter(), Counter()
    for word, count in rows:
        totals[word.lower()] += count
        spellings[word] += count
    lexicon, _ = read(tmp_path, [f"{word} {rng.choice(['NOUN', 'VERB'])} {count}" for word, count in rows])
    assert len(lexicon) == len(totals)
    for word in lexicon:
        total = totals[word.lower()]
        above, tied = sum(each > total for each in totals.values()), list(totals.values()).count(total)
        assert lexicon.rank(word) == above + (tied + 1) // 2
        assert spellings[word] == max(n for each, n in spellings.items() if each.lower() == word.lower())


@pytest.mark.parametrize(
    "lines",
    [
        ["run VERB 60", "run NOUN 60", "cat NOUN 100"],
        ["Run 60", "run 60", "cat 100"],
        ["\trun*\tVerb\t60", "\tcat\tNoC\t100", "\trun\tNoC\t60"],
        ["run\t-3.5", "cat\t-4.5", "Run\t-6.5"],
    ],
)
def test_ranks_count_words_and_not_lines(lines, tmp_path):
    lexicon, _ = read(tmp_path, lines)
    assert {word: lexicon.rank(word) for word in lexicon} == {"run": 1, "cat": 2}


def test_each_file_is_ranked_by_itself(tmp_path):
    lexicon, _ = read(tmp_path, ["the 900", "of 80", "cat 70"], ["emu"], ["eel 9", "cat 8", "newt 2"])
    assert list(map(lexicon.rank, lexicon)) == [1, 2, 2, None, 1, 3]
