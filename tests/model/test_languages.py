"""Folding words as each language's puzzles do."""

import random
import unicodedata

import pytest

from wordsolver import InputError
from wordsolver.model.folding import Folding
from wordsolver.model.languages import LANGUAGES, language_code

LETTERS = [chr(n) for n in [*range(11, 0x700), *range(0x1E00, 0x2000), *range(0x3040, 0x3100)]]
LETTERS += map(chr, range(0xFF61, 0xFFA0))


@pytest.mark.parametrize(
    ("language", "word", "letters"),
    [
        ("ar", "أَسَـد", "اسد"),
        ("ca", "Col·lecció, caça", "colleccio,caça"),
        ("da", "Én blå sø", "enblåsø"),
        ("de", "Größe ÜBEL Bär ẞ", "groesseuebelbaerss"),
        ("el", "Ωκεανός", "ωκεανοσ"),
        ("en", "Æon café", "aeoncafe"),
        ("es", "AÑO pingüino Ávila", "añopinguinoavila"),
        ("fi", "Šakki pöytä", "sakkipöytä"),
        ("fr", "CŒUR ex æquo garçon", "coeurexaequogarcon"),
        ("he", "שָׁלוֹם צה״ל ארץ", "שלומצהלארצ"),
        ("it", "città", "citta"),
        ("ja", "ガッコウ ぎゅうにゅう ﾊﾟﾝﾀﾞ コーヒー ヴ", "かつこうきゆうにゆうはんたこーひーう"),
        ("nl", "Ĳs ruïne", "ijsruine"),
        ("no", "Kafé på øy", "kafepåøy"),
        ("pl", "ŻÓŁĆ é", "żółće"),
        ("pt", "Coração", "coracao"),
        ("ru", "Ёлка ча\u0301й", "елкачай"),
        ("sv", "Idé på ön", "idepåön"),
        ("tr", "İzmir IRMAK ışık i\u0307", "izmirırmakışıki"),
        ("tr", "ISI", "ısı"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_word_is_spelled_as_the_languages_puzzles_spell_it(language, word, letters, form):
    assert Folding(language=language).letters(unicodedata.normalize(form, word)) == letters


@pytest.mark.parametrize(
    ("folding", "word", "letters"),
    [
        (Folding(True, False, "de"), "ÜBEL süß", "UEBELsuess"),
        (Folding(True, False, "es"), "ÑandÚ", "ÑandU"),
        (Folding(True, False, "tr"), "Iİıi", "Iİıi"),
        (Folding(False, True, "de"), "Café Tür", "cafetuer"),
        (Folding(False, True, "es"), "año", "ano"),
        (Folding(False, True, "tr"), "IŞIK", "isik"),
    ],
)
def test_the_other_options_apply_as_well(folding, word, letters):
    assert folding.letters(word) == letters


@pytest.mark.parametrize("language", LANGUAGES)
def test_characters_fold_alone_as_they_do_in_company(language):
    folding = Folding(language=language)
    text = "".join(random.Random(1).choices([c for c in LETTERS if folding.each(c)], k=5000))
    assert folding.each(text) == folding.lines(text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_folded_letters_fold_to_themselves(language):
    folding = Folding(language=language)
    once = folding.lines("\n".join(LETTERS))
    assert folding.lines(once).split("\n") == once.split("\n")


def test_a_language_is_named_by_its_code_its_locale_or_its_name():
    assert {language_code(name) for name in ("de", "DE", "de_AT", "de-CH", "German")} == {"de"}
    assert language_code(None) is None
    with pytest.raises(InputError, match=r"no language 'xx'; choose from .*de, el"):
        language_code("xx")
    with pytest.raises(TypeError, match="not bool"):
        language_code(True)
