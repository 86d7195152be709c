"""How each language's puzzles spell their words. To add a language, add a row to the table.

A compiled list stores only its language's code, so a row must not change once it is released.
"""

from collections.abc import Mapping
from typing import NamedTuple

from wordsolver.errors import InputError, quoted


class Language(NamedTuple):
    """What a language's puzzles do to a word. `summary` says it to a user."""

    name: str
    summary: str
    drops_accents: bool = False
    kept: str = ""  # letters of the alphabet, which keep their accents when the others lose them
    respelled: Mapping[str, str] = {}  # by small letter; a space means that it is skipped, like a hyphen
    lower_case: Mapping[str, str] = {}  # where it is not Unicode's


def _pairs(written: str, meant: str) -> dict[str, str]:
    return dict(zip(written, meant, strict=True))


def _plain_kana() -> dict[str, str]:
    plain = _pairs("ぁぃぅぇぉっゃゅょゎゕゖ", "あいうえおつやゆよわかけ")
    plain |= _pairs("がぎぐげござじずぜぞだぢづでど", "かきくけこさしすせそたちつてと")
    plain |= _pairs("ばびぶべぼぱぴぷぺぽゔゞ", "はひふへほはひふへほうゝ")
    for hiragana in map(chr, [*range(ord("ぁ"), ord("ゖ") + 1), ord("ゝ"), ord("ゞ")]):
        plain[chr(ord(hiragana) + ord("ア") - ord("あ"))] = plain.get(hiragana, hiragana)
    plain |= _pairs("ヷヸヹヺ・゠ｦｧｨｩｪｫｬｭｮｯｰ･", "わゐゑを  をあいうえおやゆよつー ")
    plain |= _pairs("ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉ", "あいうえおかきくけこさしすせそたちつてとなにぬねの")
    plain |= _pairs("ﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜﾝ", "はひふへほまみむめもやゆよらりるれろわん")
    return plain | dict.fromkeys("\u3099\u309a\u309b\u309c\uff9e\uff9f", "")


_LIGATURES = {"œ": "oe", "æ": "ae"}

LANGUAGES: Mapping[str, Language] = {
    "ar": Language("Arabic", "vowel marks, tatweel and a hamza on a letter go", True, "", {"\u0640": ""}),
    "ca": Language("Catalan", "accents go, ç stays, and l·l is ll", True, "ç", {"·": " ", "ŀ": "l"}),
    "da": Language("Danish", "accents go, and æ, ø and å stay", True, "øå"),
    "de": Language(
        "German",
        "ä, ö, ü and ß are ae, oe, ue and ss",
        respelled={"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"},
    ),
    "el": Language("Greek", "accents go", True),
    "en": Language("English", "accents go; œ and æ are oe and ae", True, "", _LIGATURES),
    "es": Language("Spanish", "accents go, and ñ stays", True, "ñ"),
    "fi": Language("Finnish", "accents go, and å, ä and ö stay", True, "åäö"),
    "fr": Language("French", "accents go; œ and æ are oe and ae", True, "", _LIGATURES),
    "he": Language(
        "Hebrew",
        "points go, and final letters are their plain forms",
        drops_accents=True,
        respelled=_pairs("ךםןףץ", "כמנפצ") | dict.fromkeys('\u05be\u05f3\u05f4"', " "),
    ),
    "it": Language("Italian", "accents go", True),
    "ja": Language(
        "Japanese",
        "katakana is hiragana, small kana are full size, and voicing marks go",
        respelled=_plain_kana(),
    ),
    "nl": Language("Dutch", "accents go, and ĳ is ij", True, "", {"ĳ": "ij"}),
    "no": Language("Norwegian", "accents go, and æ, ø and å stay", True, "øå"),
    "pl": Language("Polish", "other accents go, and ą, ć, ę, ł, ń, ó, ś, ź and ż stay", True, "ąćęłńóśźż"),
    "pt": Language("Portuguese", "accents go, and ç is c", True),
    "ru": Language("Russian", "stress marks go, ё is е, and й stays", True, "й"),
    "sv": Language("Swedish", "accents go, and å, ä and ö stay", True, "åäö"),
    "tr": Language("Turkish", "İ is i and I is ı", lower_case={"İ": "i", "I": "ı", "i\u0307": "i"}),
}


def language_code(language: str | None) -> str | None:
    """The table's code for what a user wrote: `de`, `DE`, `de_AT` or `German`. None stays None."""
    if language is None:
        return None
    if not isinstance(language, str):
        raise TypeError(f"language must be a code such as 'de', not {type(language).__name__}")
    wanted = language.lower().replace("-", "_").partition("_")[0]
    if wanted in LANGUAGES:
        return wanted
    for code, row in LANGUAGES.items():
        if wanted == row.name.lower():
            return code
    raise InputError(f"there is no language {quoted(language)}; choose from {', '.join(LANGUAGES)}")
