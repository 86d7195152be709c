"""Union, intersection, difference and `where`, against the same done with a dictionary of words."""

import pickle
import random
import re
from typing import NamedTuple

import pytest
from lexicon_files import source
from strategies import CROWDS

from wordsolver import InputError, Lexicon, LimitError, Rules, feedback, find_words, solve_boggle
from wordsolver.model import compiling, shaping
from wordsolver.model.folding import Folding
from wordsolver.model.lexicon import files_of, folding_of, is_bundled, is_rare, letters_by_frequency, merged

ALPHABETS = ["abC -", "abAéÉжЖ山", "asSßäe\u0301é"]
FOLDINGS = [Folding(), Folding(True), Folding(False, True), Folding(language="de")]


class Word(NamedTuple):
    shown: str
    rank: int
    definition: str
    is_name: bool


def has_capital(word):
    return word != word.lower()


def as_words(entries):
    return [Word(word.strip(), rank, definition, has_capital(word)) for word, rank, definition in entries]


def by_letters(words, folding, is_dictionary):
    def demerit(word):
        is_punctuated = bool(re.search("[ -]", word.shown))
        plainness = has_capital(word.shown), is_punctuated, len(word.shown.encode())
        return (word.rank or 1e9, *plainness) if is_dictionary else is_punctuated

    known = {}
    for word in words:
        if letters := folding.letters(word.shown):
            best, other = known.get(letters, word), word
            if other.shown != best.shown and demerit(other) < demerit(best):
                best, other = other, best
            rank = min(filter(None, [best.rank, other.rank]), default=0)
            known[letters] = Word(
                best.shown, rank, best.definition or other.definition, best.is_name & other.is_name
            )
    return known


def random_list(rng, alphabet):
    """A lexicon, and the words that it should have."""
    folding, is_dictionary = rng.choice(FOLDINGS), rng.random() < 0.5
    ranks, definitions = rng.choice([[0], range(9)]), rng.choice([[""], ["", "one", "twø"]])
    words = ["".join(rng.choices(alphabet, k=rng.randrange(5))).strip() for _ in range(rng.randrange(40))]
    words = (sorted if rng.random() < 0.5 else list)(words + rng.choice(CROWDS[:2]))
    entries = [(word, rng.choice(ranks), rng.choice(definitions)) for word in words]
    lexicon = merged([source(entries, is_dictionary)], *folding)
    return lexicon, by_letters(as_words(entries), folding, is_dictionary), is_dictionary


def check(lexicon, expected, folding):
    lexicon = pickle.loads(pickle.dumps(lexicon))  # which checks the whole image
    shown = [word.shown for word in expected.values()]
    assert (list(lexicon), folding_of(lexicon)) == (shown, folding)
    assert [lexicon.rank(word) or 0 for word in shown] == [word.rank for word in expected.values()]
    assert [lexicon.definition(word) or "" for word in shown] == [
        word.definition for word in expected.values()
    ]
    others = [word.shown for word in expected.values() if not word.is_name]
    assert list(lexicon.where(names=False)) == (others or shown)
    if row := [letters for letters in expected if folding.cell(letters) == letters]:
        found = solve_boggle([row], lexicon, rules=Rules(min_length=1, points=(1,))).words
        assert found == sorted(found, key=folding.letters)
        assert {expected[letters].shown for letters in row} <= set(found)


@pytest.mark.parametrize("seed", range(6))
def test_the_operators(seed, monkeypatch):
    for module in compiling, shaping:
        monkeypatch.setattr(module, "WORDS_IN_BATCH", [7, 1000][seed % 2])
    rng = random.Random(seed)
    for _ in range(30):
        alphabet = rng.choice(ALPHABETS)
        (a, left, is_dictionary), (b, right, _) = random_list(rng, alphabet), random_list(rng, alphabet)
        folding, added = folding_of(a), list(right.values())
        if rng.random() < 0.3:
            b, added = list(b), as_words((word, 0, "") for word in b)
        shared = {folding.letters(word.shown) for word in added}
        check(a | b, by_letters([*left.values(), *added], folding, is_dictionary), folding)
        check(a & b, {letters: word for letters, word in left.items() if letters in shared}, folding)
        check(a - b, {letters: word for letters, word in left.items() if letters not in shared}, folding)


@pytest.mark.parametrize("seed", range(6))
def test_where(seed):
    rng = random.Random(seed)
    for _ in range(60):
        alphabet = rng.choice(ALPHABETS)
        lexicon, words, _ = random_list(rng, alphabet)
        folding, kept, options = folding_of(lexicon), set(words), {}
        if rng.random() < 0.4:
            least, most = options["min_length"], options["max_length"] = rng.randrange(3), rng.randrange(6)
            kept &= {letters for letters in words if least <= len(letters) <= most}
        if rng.random() < 0.6:
            signs = rng.choices([*alphabet.replace("\u0301", ""), *"???***"], k=rng.randrange(6))
            form = "".join({"?": ".", "*": ".*"}.get(sign) or folding.letters(sign) for sign in signs)
            options["pattern"], kept = "".join(signs), {each for each in kept if re.fullmatch(form, each)}
        if rng.random() < 0.4 and any(word.rank for word in words.values()):
            options["commonest"] = count = rng.randrange(30)
            kept &= set(sorted(words, key=lambda letters: words[letters].rank or 99)[:count])
        if rng.random() < 0.3:
            options["test"], kept = str.isascii, {each for each in kept if words[each].shown.isascii()}
        check(lexicon.where(**options), {each: word for each, word in words.items() if each in kept}, folding)


def test_any_words_may_stand_on_either_side():
    french = Lexicon(["été", "hiver"], language="fr")
    assert list(french - "ETE") == list(french & iter([" HIVER\n"])) == ["hiver"]
    assert list({"ETE"} | french) == ["ETE", "hiver"]
    assert (list(["ETE", "mai"] & french), list(("ETE", "mai") - french)) == (["ETE"], ["mai"])
    assert list(Lexicon(["otter", "xqzj"]) - None) == ["xqzj"]
    assert list(french | ["red\nfox"]) == ["été", "hiver", "red fox"]


def test_words_that_are_no_words_are_refused():
    lexicon = Lexicon(["otter"])
    for wrong in 5, b"cat", ["cat", None]:
        with pytest.raises(TypeError, match="string"):
            lexicon - wrong
    with pytest.raises(InputError, match="from_file"):
        lexicon & "words.txt"
    with pytest.raises(InputError, match="word 2 of the list"):
        lexicon & ["fine", "b\ud800d"]
    with pytest.raises(LimitError, match="word 3 of the list"):
        lexicon | ["otter", "eel", "x" * 1001]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"min_length": -1}, InputError),
        ({"max_length": "5"}, TypeError),
        ({"pattern": 5}, TypeError),
        ({"test": "abc"}, TypeError),
        ({"test": lambda word: 1 / 0}, ZeroDivisionError),
    ],
)
def test_a_wrong_condition(options, error):
    with pytest.raises(error):
        Lexicon(["otter"]).where(**options)


def test_only_a_list_with_ranks_has_commonest_words():
    with pytest.raises(InputError, match="no counts"):
        Lexicon(["otter"]).where(commonest=1)
    assert Lexicon(["otter"]).rank("otter") is None


def test_the_bundled_list():
    english = Lexicon.english()
    few = english.where(commonest=1000)
    assert len(few) == 1000
    assert {"and", "the", "you"} <= set(few)  # from the whole alphabet
    assert english.rank("the") < english.rank("OTTER") < english.rank("aasvogel")
    assert [is_rare(english, word) for word in ("otter", "aasvogel", "xqzj")] == [False, True, False]
    assert "shit" in english & Lexicon.rude()
    assert "shit" not in english - Lexicon.rude()


def test_nobody_expects_to_find_the_words_of_a_bundled_list():
    own, common = Lexicon(["otter", "zorb"]), Lexicon.english(common=True)
    assert all(map(is_bundled, [common | own, own | common, common - own, common.where(max_length=3)]))
    assert find_words(["otter"], own - common).missing() == ["zorb"]


def test_a_shaped_list_knows_its_files(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(f"{name}x\ncat\n")
    a, b = Lexicon.from_file(tmp_path / "a"), Lexicon.from_file(tmp_path / "b")
    assert files_of(a | b) == files_of(a) + files_of(b)
    assert files_of(a - b) == files_of(a.where(pattern="c*")) == files_of(a)


def test_the_letters_of_dropped_words_are_not_counted():
    assert letters_by_frequency(Lexicon(["all", "quiz"]) - ["quiz"]) == ["l", "a"]


@pytest.mark.parametrize(
    ("words", "kept", "says"),
    [
        (["Stone", "stone", "Paris", "NATO", "iPod", "eel"], ["Stone", "eel"], ""),
        (["OTTER", "EEL", "42"], ["OTTER", "EEL", "42"], ""),
        (["Jahr", "Zeit", "Mensch", "gehen"], ["gehen"], "German"),
        ([*(f"A{number}" for number in range(200)), "eel"], ["eel"], "200 of"),
    ],
)
def test_names(words, kept, says):
    with feedback.collecting() as notes:
        assert list(Lexicon(words).where(names=False)) == kept
    assert [says in note.message for note in notes] == [True] * bool(says)


@pytest.mark.parametrize(
    ("conditions", "kept"),
    [
        ({"max_length": 4}, ["AC/DC", "tea", "Why?"]),
        ({"min_length": 5}, ["rock & roll"]),
        ({"pattern": "????"}, ["AC/DC"]),
        ({"pattern": "ac/*"}, ["AC/DC"]),
        ({"pattern": "*kr*", "max_length": 8}, ["rock & roll"]),
    ],
)
def test_punctuation_is_no_letter(conditions, kept):
    assert list(Lexicon(["AC/DC", "rock & roll", "tea", "Why?"]).where(**conditions)) == kept


def test_a_cut_through_a_large_tie_says_that_it_is_a_guess(caplog):
    Lexicon.english().where(commonest=1000)
    (message,) = caplog.messages
    whole_step = int(message.split("The ")[-1].split()[0].replace(",", ""))
    assert {"people", "because"} <= set(Lexicon.english().where(commonest=whole_step))
    assert "is a guess" in message and len(caplog.messages) == 1
