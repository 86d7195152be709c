"""Lists with a count, a tag or a definition on each line, and lists of phrases, which have none."""

import random
from itertools import permutations

import pytest

from wordsolver import InputError, Lexicon, feedback
from wordsolver.model.lexicon import has_definitions, has_ranks

COMMON = list(Lexicon.english(common=True))
DEFINITIONS = ["an interjection", "a kind of thing, or its like [n -S]", "to exclaim in joy; to cry out"]
DEFINITIONS += ["one that hunts: a hunter", "the state of being (very) cold"]

# {w} is the word, {W} the same in capitals, {n} a count, {i} a line's number, {t} a tag and {d} a definition.
ANY_LENGTH = [
    *(
        "{w} {n}",
        "{n} {w}",
        "{n:>9} {w}",
        "{w}\t{n}",
        "{n}\t{w}",
        "{w},{n}",
        "{n};{w}",
        "{w}: {n}",
        "{w}:{n}",
    ),
    *("{w} {n:,}", "{w} -{i}.25", "{w} {i}.5e-07", '"{w}","{n}"', "{i} {w} {n}", "{i}\t{w}\t{t}\t{n}"),
    *(
        "{w} {t}",
        "{t} {w}",
        "{w}\t{t}",
        "{t}\t{w}",
        "{w}/{t}",
        "{w} ({t})",
        "{w},{t}",
        "{w} {t} {n}",
        "{i}. {w} {n}",
        "{w}: {n} ({t})",
        "{w} {t}.",
    ),
    *(
        "{W} {d}",
        "{W}\t{d}",
        "{d}\t{W}",
        "{d} {W}",
        "{w} - {d}",
        "{i}. {w} - {d}",
        "{w}: {d}",
        '{w},"{d}"',
        '"{d}",{w}',
        "{w}|{d}",
    ),
    *("{w} = {d}", "{w:<24}{d}"),
]
LONG_ONLY = ["{w} {d}", "{d} {w}", "{w}\t{w}s\t{n}"]


def read(tmp_path, lines, encoding=None):
    path = tmp_path / "list.txt"
    path.write_bytes(b"\n".join(line if isinstance(line, bytes) else line.encode() for line in lines))
    with feedback.collecting() as notes:
        return list(Lexicon.from_file(path, encoding=encoding)), [note.message for note in notes]


def again(tmp_path):
    """The lexicon of the list that was last read."""
    with feedback.collecting():
        return Lexicon.from_file(tmp_path / "list.txt")


def written(pattern, size):
    rng = random.Random(size)
    words = rng.sample([word for word in COMMON if len(word) > 4], size)
    if pattern == "{d} {w}":
        words.sort()
    tags = ["n", "v", "adj", "NOUN"]
    lines = [
        pattern.format(w=word, W=word.upper(), n=900_000 // i, i=i, t=tags[i % 4], d=DEFINITIONS[i % 5])
        for i, word in enumerate(words, 1)
    ]
    return [word.upper() for word in words] if "{W}" in pattern else words, lines


@pytest.mark.parametrize(
    ("pattern", "size"),
    [(p, size) for p in ANY_LENGTH for size in (6, 60, 1200)] + [(p, 300) for p in LONG_ONLY],
)
def test_the_word_is_taken_from_each_line(pattern, size, tmp_path):
    words, lines = written(pattern, size)
    assert read(tmp_path, lines)[0] == words
    lexicon = again(tmp_path)
    defined = [DEFINITIONS[i % 5] if "{d}" in pattern else None for i in range(1, size + 1)]
    assert list(map(lexicon.definition, words)) == defined
    assert has_definitions(lexicon) == ("{d}" in pattern)


TAGS = {
    "known": ["n", "v", "adj", "NOUN"],
    "codes": ["nn1", "vvd", "aj0", "at0"],
    "capitals": ["NOM", "VER", "ADJ:pos", "PRE"],
    "words": ["subst", "verbo", "Adjektiv", "czas"],
}


def counted(size):
    """Rows in no order, each with a word, its count and other things that frequency lists give."""
    rng = random.Random(size)
    rows = [
        {
            "w": word,
            "l": word[: -(i % 3) or None],
            "n": 9_000_000 // i,
            "i": i,
            "f": f"{900 / i:.4f}",
            "k": i % 4,
        }
        for i, word in enumerate(rng.sample([word for word in COMMON if len(word) > 4], size), 1)
    ]
    return rng.sample(rows, size)


def check(tmp_path, rows, lines):
    found, notes = read(tmp_path, lines)
    assert found == [row["w"] for row in rows]
    assert list(map(again(tmp_path).rank, found)) == [row["i"] for row in rows]
    return notes


@pytest.mark.parametrize("order", [*map("".join, permutations("wnt")), "wltn", "ltwn", "nlw"])
@pytest.mark.parametrize(
    "separators", ["   ", "\t\t\t", ",,,", ";;;", "\t  ", " \t\t", "/  ", "_\t\t", " , "]
)
def test_the_word_and_its_count_are_found_among_other_columns(order, separators, tmp_path):
    pattern = "".join(f"{mark}{{{name}}}" for mark, name in zip(" " + separators, order, strict=False))[1:]
    for size, tags in (6, "known"), (5, "capitals"), (120, "codes"), (120, "words"):
        rows = counted(size)
        check(tmp_path, rows, [pattern.format(t=TAGS[tags][row["k"]], **row) for row in rows])


@pytest.mark.parametrize(
    ("heading", "pattern"),
    [
        (
            "ortho\tphon\tlemme\tcgram\tgenre\tfreqlemfilms\tfreqfilms\tnblettres",
            "{w}\t{l}@\t{l}\tNOM\t\t{k}\t{f}\t5",
        ),
        ("Word\tFREQcount\tCDcount\tSUBTLWF\tDom_PoS", "{w}\t{n}\t{k}\t{f}\tNoun"),
        ("lemRank lemma PoS lemFreq wordFreq word", "{k} {l} n {k} {n} {w}"),
        ("id,lemma,pos,year,frequency", "{k},{w},noun,199{k},{n}"),
        ("word rank", "{w} {i}"),
        ("rank;word;length", "{i};{w};{k}"),
    ],
)
@pytest.mark.parametrize("size", [12, 300])
def test_a_heading_settles_the_columns(heading, pattern, size, tmp_path):
    rows = counted(size)
    notes = check(tmp_path, rows, [heading, *(pattern.format(**row) for row in rows)])
    assert ["skipped the heading" in note for note in notes] == [True]


@pytest.mark.parametrize(
    ("pattern", "guess"),
    [("{l}\t{w}\t{n}", "as the word"), ("{w} 199{k} {n}", "as the count")],
)
def test_a_choice_between_columns_says_that_it_is_a_guess(pattern, guess, tmp_path):
    rows = counted(100)
    (note,) = check(tmp_path, rows, [pattern.format(**row) for row in rows])
    assert guess in note
    assert "which is a guess" in note


def test_numbered_names_stay_whole(tmp_path):
    lakes = ["Lake Erie", "Lake Huron", "Lake Ontario", "Lake Michigan", "Lake Superior"]
    for names in lakes, ["Donald Duck", "Mickey Mouse", "Bugs Bunny", "Porky Pig"]:
        assert read(tmp_path, [f"{number} {name}" for number, name in enumerate(names, 1)]) == (names, [])


@pytest.mark.parametrize("pattern", ["{p}\t{n}", "{p},{n}", "{p} {n}", "{i} {p}", "{n};{p}"])
@pytest.mark.parametrize("phrase", ["{w} {end}", "{end} {w}", "{W} {END}"])
@pytest.mark.parametrize("size", [3, 12, 1200])
def test_a_phrase_with_a_count_stays_whole(size, phrase, pattern, tmp_path):
    words, _ = written("{w}", size)
    ends = ["up", "off", "out", "of", "red"] * size
    entries = [
        phrase.format(w=w, W=w.upper(), end=e, END=e.upper()) for w, e in zip(words, ends, strict=False)
    ]
    lines = [pattern.format(p=p, n=9_000_000 // i, i=i) for i, p in enumerate(entries, 1)]
    assert read(tmp_path, lines)[0] == entries
    found, notes = read(tmp_path, [pattern.format(p="word", n="count", i="rank"), *lines])
    assert (found, ["skipped the heading" in note for note in notes]) == (entries, [True])
    assert list(map(again(tmp_path).rank, entries)) == list(range(1, size + 1))


def test_of_two_columns_of_names_the_first_is_taken_as_a_guess(tmp_path):
    names = [f"{COMMON[i]} {COMMON[-i] * (i % 3 == 0)}".strip().title() for i in range(100, 180)]
    lines = [f"{name},{COMMON[-i].title()},{90_000 // i}" for i, name in enumerate(names, 1)]
    found, notes = read(tmp_path, lines)
    assert (found, ["which is a guess" in note for note in notes]) == (names, [True])


@pytest.mark.parametrize("separator", ["\t", " - "])
@pytest.mark.parametrize(
    "entries",
    [
        {"otter": "a river mammal", "tote": "large bag", "rot": "decay"},
        {"AC/DC": "a band", "rock & roll": "loud music", "otter": "it swims well"},
        {"otter": "a river mammal", "tote": "a large bag", "red fox": "a wild dog", "emu": None},
        {"emu": None, "otter": "a river mammal", "tote": "a large bag"},
        {"otter": "river mammal", "tote": "large bag", "rot": "go bad"},
        {"answer": "a reply to a question", "tote": "a large bag", "rot": "to go bad"},
        {"word": "short remark", "tote": "large bag", "rot": "go bad"},
    ],
)
def test_a_few_words_with_definitions(entries, separator, tmp_path):
    found, _ = read(tmp_path, [separator.join(filter(None, entry)) for entry in entries.items()])
    assert {word: again(tmp_path).definition(word) for word in found} == entries


@pytest.mark.parametrize("size", [6, 1200])
def test_only_some_words_in_capitals_have_a_definition(size, tmp_path):
    words, lines = written("{W} {d}", size)
    assert read(tmp_path, [line if at % 3 else words[at] for at, line in enumerate(lines)])[0] == words


@pytest.mark.parametrize(
    "lines",
    [["otter\tred fox", "newt\teel", "heron\tcarp"], ["Otter\tRed Fox", "Eel\tSea Lion", "Ox\tBarn Owl"]],
)
def test_a_puzzles_list_in_two_columns_has_no_definitions(lines, tmp_path):
    assert sorted(read(tmp_path, lines)[0]) == sorted("\t".join(lines).split("\t"))


@pytest.mark.parametrize("separator", " \t")
def test_a_word_may_have_a_line_for_each_year(separator, tmp_path):
    rows = [
        (word, str(year), str(year % 7 * 90**at))
        for at, word in enumerate(COMMON[50:55])
        for year in range(1980, 2000)
    ]
    assert read(tmp_path, map(separator.join, rows))[0] == COMMON[50:55]


def test_a_corpus_lists_punctuation_and_numbers_too(tmp_path):
    tokens = ['"', ",", *(f"{at}" if at % 7 == 0 else word for at, word in enumerate(COMMON[500:800]))]
    lines = [f"{5000 + at}\t{token}\t{90_000 // at}" for at, token in enumerate(tokens, 1)]
    assert read(tmp_path, lines) == (list(Lexicon(tokens)), [])
    assert again(tmp_path).rank(tokens[9]) == 10


@pytest.mark.parametrize(
    "counts",
    [
        ["23135851163", "23135851162", "7", "0"],
        ["12,5", "3,25", "3,125", "0,9"],
        ["1.200.000", "900.000", "1.200", "999"],
        ["5.1%", "2%", "1.5e-03", "-2"],
    ],
)
def test_counts_are_compared_exactly(counts, tmp_path):
    words = ["otter", "heron", "newt", "eel"]
    read(tmp_path, [f"{words[at]}\t{counts[at]}" for at in (2, 0, 3, 1)])
    assert list(map(again(tmp_path).rank, words)) == [1, 2, 3, 4]


def test_equal_counts_share_the_middle_of_their_places(tmp_path):
    read(tmp_path, ["eel 1.50", "otter 9", "newt 1.5", "heron 1.500", "carp 1"])
    assert list(map(again(tmp_path).rank, ["otter", "eel", "newt", "heron", "carp"])) == [1, 3, 3, 3, 5]


@pytest.mark.parametrize(
    ("lines", "definitions"),
    [
        (["AA\tlava", "AAH\tto exclaim", "AB\tstomach muscle"], ["lava", "to exclaim", "stomach muscle"]),
        (
            ["eel", "otter\ta river mammal", "ox", "tea\ta hot drink"],
            [None, "a river mammal", None, "a hot drink"],
        ),
        (["word,clue", 'eel,"a ""snaky"", wet fish"', "ox,Beast"], ['a "snaky", wet fish', "Beast"]),
        (
            ["eel (a long fish)", "ox (a large beast)", "tea (a drink)"],
            ["a long fish", "a large beast", "a drink"],
        ),
        (["eel\t3\ta long fish", "ox\t9\ta large beast", "tea\t5\t"], ["a long fish", "a large beast", None]),
        (
            ["OX\ta large beast", "OX\ta clumsy man", 'EEL\t"a" or "the" fish'],
            ["a large beast", '"a" or "the" fish'],
        ),
    ],
)
def test_definitions_are_kept_as_written(lines, definitions, tmp_path):
    found, _ = read(tmp_path, lines)
    assert list(map(again(tmp_path).definition, found)) == definitions


@pytest.mark.parametrize(
    ("top", "pattern"),
    [
        (["word,count"], "{w},{n}"),
        (["word count"], "{w} {n}"),
        (["My words", "word count"], "{w} {n}"),
        (["Common words,,", "word,pos,count"], "{w},{t},{n}"),
        (["Glossary", "", "Term\tMeaning"], "{w}\t{d}"),
        (["rank\tWord\tPart of speech"], "{i}\t{w}\t{t}"),
        (["# Counts from a corpus", "# of 2 books"], "{n} {w}"),
        (["Club Words (2019). 1,200 words with definitions.", ""], "{W}\t{d}"),
    ],
)
@pytest.mark.parametrize("size", [8, 1200])
def test_what_stands_above_the_entries_is_left_out(top, pattern, size, tmp_path):
    words, lines = written(pattern, size)
    assert read(tmp_path, top + lines)[0] == words


CLUES = ["Swimmer", "It swims", "Big, furry fisher", "Otter's kin"]


@pytest.mark.parametrize("separator", ["\t", ",", ";", " | ", "~", "::", " => ", " → ", " / ", "#"])
@pytest.mark.parametrize("columns", ["word clue", "clue word", "id word clue", "setter id clue word"])
@pytest.mark.parametrize("is_headed", [False, True])
def test_a_table_of_clues_has_its_words_in_any_column(columns, separator, is_headed, tmp_path):
    words, _ = written("{W}", 1200)
    rows = [
        {"word": word, "clue": f"{CLUES[i % 4]}{COMMON[i]}", "id": str(i), "setter": COMMON[i].title()}
        for i, word in enumerate(words, 1)
    ]
    lines = [separator.join(row[name] for name in columns.split()) for row in rows]
    assert read(tmp_path, [separator.join(columns.split())] * is_headed + lines)[0] == words


@pytest.mark.parametrize("separator", [", ", "\t", " | "])
def test_several_words_on_each_line_are_no_table_of_clues(separator, tmp_path):
    words, _ = written("{W}", 3600)
    lines = [separator.join(words[at : at + 3]) for at in range(0, 3600, 3)]
    assert sorted(read(tmp_path, lines)[0]) == sorted(words)


def test_counts_as_a_spreadsheet_saves_them(tmp_path):
    words, lines = written("{w};{n:,}", 40)
    lines = ["word;count", "otter;n/a", *(line.replace(",", "\xa0") for line in lines)]
    assert read(tmp_path, lines)[0] == ["otter", *words]
    assert list(map(again(tmp_path).rank, ["otter", *words])) == [None, *range(1, 41)]


def test_an_entry_with_a_count_may_be_a_phrase_and_one_may_lack_its_count(tmp_path):
    words, lines = written("{w} {n}", 40)
    found, _ = read(tmp_path, [*lines, "ice cream 12", "red fox", "Apollo 13 7"])
    assert found == [*words, "ice cream", "red fox", "Apollo 13"]


@pytest.mark.parametrize("pattern", ["{w} {n}", "{n}\t{w}", "{w},-{i}.5", "{i} {w}", "{i},{w},{n}"])
def test_counts_become_ranks(pattern, tmp_path):
    words, lines = written(pattern, 900)
    if not pattern.startswith("{i}"):
        lines.sort()
    read(tmp_path, lines)
    assert list(map(again(tmp_path).rank, words)) == list(range(1, 901))


def test_numbers_down_an_alphabetical_list_are_no_ranks(tmp_path):
    read(tmp_path, [f"{number} {word}" for number, word in enumerate(COMMON[100:300], 1)])
    assert not has_ranks(again(tmp_path))


def phrases(pattern, size):
    rng = random.Random(size)
    return [pattern.format(*rng.sample(COMMON, 4), rng.choice(["red", "big", "sea"])) for _ in range(size)]


@pytest.mark.parametrize(
    "entries",
    [
        *(
            phrases(p, size)
            for p in ("{} {}", "{} {} {} {}", "{} the {}", "{4} {0}", "{0} {4}", "a {} {}", "a {} in the {}")
            for size in (9, 1200)
        ),
        [phrase.upper() for phrase in phrases("{} {} {}", 300)],
        [phrase.title() for phrase in phrases("{} of {}", 300)],
        ["take a break", "have a nap", "make a wish"],
        ["7 Up", "3 Musketeers", "100 Grand"],
        ["DNA test", "TV show", "UFO sighting"],
        ["Apollo 11", "Apollo 12", "Apollo 13"],
        ["vitamin A", "vitamin C", "plan B", "Malcolm X"],
        ["AC/DC", "and/or", "his/her"],
    ],
    ids=lambda entries: f"{entries[0]} and {len(entries) - 1}",
)
def test_phrases_stay_phrases(entries, tmp_path):
    assert read(tmp_path, entries) == (list(Lexicon(entries)), [])


@pytest.mark.parametrize(
    "lines",
    [
        ["AA a rock [n -S]", "AAH to exclaim [v -ED, -ING, -S]", "ATE <eat=v> [v]", "TEA a beverage [n -S]"],
        ["AA a rock [n -S]", "SEAT to place [v -ED, -ING, -S]", "TEA a drink, hot [n -S]"],
        ["aah an interjection", "tea a hot drink", "seat to place on a chair"],
    ],
)
def test_a_few_lines_of_a_dictionary(lines, tmp_path):
    assert read(tmp_path, lines)[0] == [line.split()[0] for line in lines]


def test_a_definition_that_could_be_a_phrase_gets_a_note(tmp_path):
    found, notes = read(tmp_path, ["AAH an interjection", "AAL an East Indian shrub", "AB a muscle"])
    assert found == ["AAH", "AAL", "AB"]
    assert ["first word of each line such as 'AAH an interjection'" in note for note in notes] == [True]


@pytest.mark.parametrize("bad", [b"caf\xe9", b"ca\0fe", b"\x81\xff"])
@pytest.mark.parametrize("later", [0, 35_000])
def test_a_bad_byte_costs_its_line(bad, later, tmp_path):
    before, after = COMMON[:302], [*COMMON[302 : 302 + later], "hâte", "tâte", "été"]
    found, notes = read(tmp_path, [*before, bad, *after])
    assert found == before + after
    assert ["skipped line 303, which is not utf-8 text" in note for note in notes] == [True]


def test_a_bad_byte_far_down_is_named_by_its_line(tmp_path):
    _, notes = read(tmp_path, ["été", *COMMON, b"caf\xe9"])
    assert [f"skipped line {len(COMMON) + 2}," in note for note in notes] == [True]


def test_many_bad_lines_mean_the_wrong_encoding(tmp_path):
    with pytest.raises(InputError, match="line 2: this is not utf-8 text"):
        read(tmp_path, [b"tea", b"caf\xe9"] * 20, "utf-8")
