"""Hunspell dictionaries: each feature of the format, and Debian's dictionaries against `hunspell` itself."""

import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from wordsolver import InputError, Lexicon, LimitError, feedback
from wordsolver.reading.dictionaries.lists import read_entries

INSTALLED = Path("/usr/share/hunspell")
PLURAL = "SFX S Y 2\nSFX S 0 s [^y]\nSFX S y ies [^aeiou]y\n"

# The .aff, the stems, and every word that they make.
FEATURES = {
    "conditions": (PLURAL, "cat/S fly/S day/S tea", "cat cats fly flies day tea"),
    "cross products": (
        PLURAL + "PFX R Y 1\nPFX R 0 re .\nPFX U N 1\nPFX U 0 un [^u]",
        "do/SRU use/U",
        "do dos redo redos undo use",
    ),
    "a second suffix": (PLURAL + "SFX E Y 1\nSFX E 0 er/S .", "sing/E", "sing singer singers"),
    "a suffix allows a prefix": (
        "SFX A Y 1\nSFX A 0 able/U .\nPFX U Y 1\nPFX U 0 un .",
        "do/A",
        "do doable undoable",
    ),
    "a prefix allows a suffix": (PLURAL + "PFX K Y 1\nPFX K 0 kilo/S .", "bit/K", "bit kilobit kilobits"),
    "long flags": ("FLAG long\nSFX Aa Y 1\nSFX Aa 0 s .\nSFX aB Y 1\nSFX aB 0 x .", "cat/AaBb", "cat cats"),
    "numbers": ("FLAG num\nSFX 12 Y 1\nSFX 12 0 s .\nSFX 1 Y 1\nSFX 1 0 x .", "cat/12,2", "cat cats"),
    "UTF-8 flags": ("FLAG UTF-8\nSFX é Y 1\nSFX é 0 s .\nSFX è Y 1\nSFX è 0 x .", "thé/é", "thé thés"),
    "aliases": ("AF 2\nAF X\nAF S\n" + PLURAL, "cat/2 dog/1", "cat cats dog"),
    "needs an affix": (
        "NEEDAFFIX n\n" + PLURAL + "SFX E Y 1\nSFX E 0 er/nS .",
        "pant/nS plie/E",
        "pants plie plieers",
    ),
    "only in compounds": ("ONLYINCOMPOUND o\nSFX F Y 1\nSFX F 0 s/o .", "arbeit/F schul/o", "arbeit"),
    "forbidden": ("FORBIDDENWORD !\n" + PLURAL, "sheep/S sheeps/! teh/!S", "sheep"),
    "circumfix": (
        "CIRCUMFIX x\nNEEDAFFIX n\nPFX G Y 1\nPFX G 0 ge/xn .\nSFX T Y 1\nSFX T en t/xG en",
        "sagen/T",
        "sagen gesagt",
    ),
    "apostrophes": ("SFX M Y 1\nSFX M 0 's .\nPFX L Y 1\nPFX L 0 l' .", "abri/LM o'clock", "abri o'clock"),
    "pronouns": (
        "SFX P Y 5\nSFX P 0 s .\nSFX P 0 -me .\nSFX P ar á-lo-ei ar\nSFX P 0 'ns .\nSFX P 0 -se/P .",
        "amar/P queixar-se bem-me-quer",
        "amar amars bem-me-quer",
    ),
    "words with hyphens": (
        "PFX X Y 1\nPFX X 0 ex- .\nSFX M Y 1\nSFX M -mor s-mores -mor\nSFX V Y 1\nSFX V re ez-vous re",
        "capela-mor/M aluno/X battre/V rendez-vous",
        "capela-mor capelas-mores aluno ex-aluno battre rendez-vous",
    ),
    "a whole stem stripped": ("FULLSTRIP\nSFX V Y 1\nSFX V aller va aller", "aller/V", "aller va"),
    "conversions": ("IGNORE ~\nOCONV 1\nOCONV ĳ ij", "ĳs ca~t", "ijs cat"),
    "remarks and slashes": (PLURAL, "cat/S\tpo:noun dog\t7 and\\/or", "cat cats dog and/or"),
}


def words_of(path):
    with feedback.collecting() as notes:
        return "".join(read_entries(path, None)).splitlines(), [note.message for note in notes]


def dictionary(folder, affixes, stems, encoding="UTF-8"):
    (folder / "xx.aff").write_text(f"SET {encoding}\n{affixes}\n", encoding=encoding)
    (folder / "xx.dic").write_text("\n".join([str(len(stems)), *stems]), encoding=encoding)
    return folder / "xx.dic"


def accepted(path, words):
    command = ["hunspell", "-i", "utf-8", "-G", "-d", path.with_suffix("")]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        command, input="\n".join(words), env=environment, capture_output=True, encoding="utf-8", check=True
    )
    return set(done.stdout.split())


@pytest.mark.parametrize("name", FEATURES)
def test_feature(name, tmp_path):
    affixes, stems, words = FEATURES[name]
    found, notes = words_of(dictionary(tmp_path, affixes, stems.split(" ")))
    assert (sorted(found), notes) == (sorted(words.split()), [])


def test_the_aff_names_the_encoding(tmp_path):
    path = dictionary(tmp_path, "SFX a Y 1\nSFX a ć ł ć", ["żyć/a po:verb"], "ISO8859-2")
    assert list(Lexicon.from_file(path)) == ["żyć", "żył"]


def test_without_an_aff_the_stems_are_used(tmp_path):
    path = dictionary(tmp_path, PLURAL, ["cat/S", "dog/S", "tea", "red fox/S"])
    for name in ("yy.dic", "yy.txt"):
        found, notes = words_of(shutil.copy(path, tmp_path / name))
        assert found == ["cat", "dog", "tea", "red fox"]
        assert ["no .aff file" in note for note in notes] == [True]


def test_a_dic_may_be_a_plain_list(tmp_path):
    (tmp_path / "custom.dic").write_text("otter\nAC/DC\n", encoding="utf-16")
    assert words_of(tmp_path / "custom.dic") == (["otter", "AC/DC"], [])


def test_a_bad_byte_costs_its_stem(tmp_path):
    path = dictionary(tmp_path, PLURAL, ["cat/S", "cafe/S"])
    path.write_bytes(path.read_bytes().replace(b"fe", b"f\xe9"))
    assert words_of(path) == (["cat", "cats"], [f"{path}: skipped line 3, which is not utf-8 text"])


@pytest.mark.parametrize(
    "affixes",
    [
        "COMPOUNDFLAG c",
        "COMPOUNDBEGIN x\nSFX c Y 1\nSFX c 0 0/x .",
        "COMPOUNDRULE 1\nCOMPOUNDRULE c*d",
    ],
)
def test_a_dictionary_that_relies_on_compounds_gets_a_note(affixes, tmp_path):
    found, notes = words_of(dictionary(tmp_path, affixes, ["hus/c", "dør/c"]))
    assert set(found) == {"hus", "dør"}
    assert ["lacks many compound words:" in note and "plain list" in note for note in notes] == [True]
    others = [f"ord{letter}{other}" for letter in "abcdefghijkl" for other in "abcdefghijkl"]
    assert words_of(dictionary(tmp_path, affixes, ["hus/c", *others]))[1] == []


def test_the_note_on_german_names_a_list_that_has_the_words():
    plain = Path("/usr/share/dict/ngerman")
    if not (INSTALLED / "de_DE.dic").exists() or not plain.exists():
        pytest.skip("needs Debian's hunspell-de-de and wngerman")
    found, (note,) = words_of(INSTALLED / "de_DE.dic")
    assert "Bahnhof and Geburtstag" in note
    assert str(plain) in note
    assert {"Bahnhof", "Geburtstag"} <= set(plain.read_text(encoding="utf-8").split()) - set(found)


def test_faults_name_their_file_and_line(tmp_path):
    path = dictionary(tmp_path, "SFX S Y 1\nSFX S 0", ["cat/S"])
    with pytest.raises(InputError, match=r"xx\.aff, line 3: this SFX rule is cut short"):
        Lexicon.from_file(path)
    with pytest.raises(InputError, match=r"give the \.dic beside it"):
        Lexicon.from_file(path.with_suffix(".aff"))
    path.with_suffix(".aff").write_text("SET nonsense")
    with pytest.raises(InputError, match=r"xx\.aff, line 1: 'nonsense' is not a known encoding"):
        Lexicon.from_file(path)


def test_affixes_that_multiply_past_the_limit(tmp_path):
    rules = [f"SFX {flag} 0 {n}x{then} ." for flag, then in (("A", "/B"), ("B", "")) for n in range(1000)]
    with pytest.raises(LimitError, match="affixes make more than 50,000,000 words"):
        Lexicon.from_file(dictionary(tmp_path, "\n".join(rules), [f"w{n}/A" for n in range(100)]))


def test_hungarian_is_past_the_limit():
    if not (INSTALLED / "hu_HU.dic").exists():
        pytest.skip("needs Debian's hunspell-hu")
    with pytest.raises(LimitError, match="affixes make more than"):
        Lexicon.from_file(INSTALLED / "hu_HU.dic")


@pytest.mark.parametrize("name", ["en_US", "fr_FR", "pl_PL", "es_ES", "de_DE"])
def test_against_hunspell(name, tmp_path):
    """Both get the real affixes, less free compounding, and a sample of the real stems."""
    if not shutil.which("hunspell") or not (INSTALLED / f"{name}.dic").exists():
        pytest.skip(f"needs the hunspell program and its {name} dictionary")
    rng, path = random.Random(1), tmp_path / "sample.dic"
    stems = rng.sample((INSTALLED / f"{name}.dic").read_bytes().splitlines()[1:], 1500)
    path.write_bytes(b"\n".join([b"1500", *stems, b""]))
    affixes = (INSTALLED / f"{name}.aff").read_bytes()
    path.with_suffix(".aff").write_bytes(re.sub(rb"(?m)^COMPOUND.*", b"", affixes))

    ours = [word for word in words_of(path)[0] if word.isalpha()]
    # Trials put the start or the end of one word on another, so that many are forms that could be missed.
    trials = rng.sample(ours, 2000)
    for one, other in zip(rng.choices(ours, k=12_000), rng.choices(ours, k=12_000), strict=True):
        trials += [one[: len(one) - rng.randrange(4)] + other[len(other) - rng.randrange(4) :]]
        trials += [other[: rng.randint(2, 3)] + one] if rng.random() < 0.2 else []
    right, known = accepted(path, trials), set(ours)
    wrong = set(trials) - right
    assert len(right) > 2000 < len(wrong)
    lost = {word for word in right if word not in known and word.lower() not in known}
    assert len(lost) <= 0.005 * len(right), sorted(lost)
    assert len(wrong & known) <= 0.001 * len(wrong), sorted(wrong & known)
