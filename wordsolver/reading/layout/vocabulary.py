"""What headings say, and what words look like. This is all that the reader knows of language."""

import re
from typing import Literal, TypeAlias

from wordsolver.model.lexicon import Lexicon

# What a heading, a key in JSON or a variable in code says that the text under it is.
Topic: TypeAlias = Literal["grid", "list", "key", ""]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_LIST_NAMES = _set(
    "word words wordlist wordbank vocabulary vocab keywords terms dictionary dic find missing mots palabras "
    "palavras pistas parole woorden wörter woerter wortliste słowa slova kata kelimeler "
    "слова λέξεις 単語 단어 词语"
)
_KEY_NAMES = _set(
    "answer answers solution solutions solved key solucion solución soluciones soluzione soluzioni solução "
    "soluções respostas respuestas lösung lösungen auflösung losung oplossing oplossingen corrigé corrigés "
    "rozwiązanie rozwiązania ответ ответы"
)
_GRID_NAMES = _set(
    "grid board puzzle matrix matriz matrice letters table rows cells field wordsearch search sopa tablero "
    "tabuleiro grille gitter raster tab"
)
_RUN_TOGETHER = _set("grid board puzzle matri matrix word palabra palavra solution answer")
# Words that may stand in a heading beside those names, as in `Try to find these words`.
_FILLERS = _set(
    "a all are bank below box de des find following for found hidden in is las les list lista liste look not "
    "of search searched spelling the these to à buscar encontrar trouver your secret bonus placed "
    "target try can you length"
)
_CONTROLS = _set(
    "new game play again restart reset hint hints print menu score time timer level solve shuffle settings "
    "start next back home submit check clear pause show reveal"
)
_SIZE_NAMES = _set("by cols columns grid height rows size width")
WORD_COLUMNS = _set("word words term answer entry palabra mot wort")
OTHER_COLUMNS = _set(
    "# id no no. n number index rank count frequency freq clue clues hint hints definition meaning length "
    "score points category note notes translation row col column start direction found found? page level"
)
COMPASS = _set("n s e w ne nw se sw")
DIRECTIONS = COMPASS | _set(
    "up down left right across forward forwards backward backwards reverse reversed "
    "horizontal vertical diagonal north south east west row col column at from found"
)

_VOWELS = "aeiouyàáâãäåæèéêëìíîïòóôõöøùúûüýāăąēėęěīıōőūůűαεηιουωάέήίόύώаеёиоуыэюяіїє"
_ONSETS = _set(
    "bl br ch chr cl cr dr dw fl fr gh gl gn gr kh kl kn kr ll mc pf ph pl pr ps rh sc sch scr sh shr sk sl "
    "sm sn sp sph spl spr sq st str sw th thr tr tw wh wr zw"
)
_ENDS = _set(
    "ch ck ct dd ff ft gg gh gn ht lb ld lf lk ll lm lp lt mb mn mp nc nd ng nk nt nx ph pt rb rc rd "
    "rf rg rk rl rm rn rp rt sh sk sm sp st th tt tz wd wk wl wn wt xt zz"
)


def topic_of(heading: str) -> Topic:
    """What a line announces, if it is only a heading such as `Words to find (12)` or `Answer key`."""
    terms = _terms(heading.partition("(")[0])
    own = set(terms) - _FILLERS
    if own & _KEY_NAMES and own <= _KEY_NAMES | _GRID_NAMES | _LIST_NAMES:
        return "key"
    if terms == ["not", "found"] or (
        _LIST_NAMES.intersection(terms) and own <= _LIST_NAMES and terms != ["word", "search"]
    ):
        return "list"
    return "grid" if _GRID_NAMES.intersection(terms) and own <= _GRID_NAMES | {"word", "letras"} else ""


def is_control(text: str) -> bool:
    """Whether this is what a game writes on a button, such as `New game`."""
    terms = set(_terms(text))
    return bool(terms & _CONTROLS) and terms <= _CONTROLS | _FILLERS | _GRID_NAMES | _KEY_NAMES


def mentions_key(text: str) -> bool:
    """Whether a short line may head a key, as `Animals: answers` does. So may `Mixtures and Solutions`."""
    terms = _terms(text)
    return len(terms) <= 8 and not _KEY_NAMES.isdisjoint(terms)


def role_of_name(name: str) -> Topic:
    """What a program keeps under a name, such as `wordList`, `PUZZLE_GRID` or `solutionwords`."""
    terms = _terms(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    text = "".join(terms).replace("wordsearch", "grid")

    def has(names: frozenset[str]) -> bool:
        """A common name may be run together with another word. `rows` is not found in `browsers`."""
        is_start = any(
            term == each or (len(each) > 3 and term.startswith(each)) for term in terms for each in names
        )
        return is_start or any(each in text for each in names & _RUN_TOGETHER)

    if (has(_KEY_NAMES) or "placement" in text) and "keyword" not in text:
        return "key"
    is_list = has(_LIST_NAMES | {"palabra", "palavra", "bank", "found"})
    if "words" in text or (is_list and not has(_set("grid board puzzle matri"))):
        return "list"
    return "grid" if has(_GRID_NAMES - {"field"} | {"letter"}) else ""


def _terms(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower()) if len(text) < 100 else []


def is_bare_list(line: str) -> bool:
    """Whether these are too many words for a phrase, with none of the small ones that a sentence needs."""
    words = line.lower().split()
    if all(word.isdecimal() and len(word) > 2 for word in words):
        return True
    return len(words) > 4 and all(word.isalpha() and len(word) > 2 and word not in _FILLERS for word in words)


def is_one_word(line: str) -> bool:
    """Whether the line is a single word, such as `otter`, `o'clock` or `T-shirt`."""
    return line[:1].isalpha() and line.replace("-", "").replace("'", "").replace("’", "").isalpha()


def case_of(text: str) -> str:
    """`upper`, `lower`, `mixed`, or nothing for a script without case. ß is written among capitals too."""
    text = text.replace("ß", "")
    return "upper" if text.isupper() else "lower" if text.islower() else "mixed" * (text.lower() != text)


def is_pronounceable(text: str) -> bool:
    """Whether this could be words. Most words pass, and few random rows do. See `has_known_sounds`."""
    words = [word for word in text[:60].lower().split() if any(map(str.isalpha, word)) or not word.isascii()]
    return len(text) < 60 and bool(words) and all(map(_is_pronounceable, words))


def is_wordy(row: str) -> bool:
    """Whether an unspaced row is a word, or words joined by marks as in `obj.is_open`."""
    if re.search(r"([-.*#])\1", row):
        return False  # a word among filler, as in `--otter--`
    if re.search(r"[a-z]{2}[_.=][a-z]{2}|^\w+\.[a-z]{3}$", row):
        return True
    words = re.findall(r"[^\W\d_]{3,}", row) or [row] * row.isalpha()
    return 2 * sum(len(word) for word in words if has_known_sounds(word) and is_pronounceable(word)) > sum(
        map(len, words)
    )


def has_known_sounds(text: str) -> bool:
    """Whether it is in the Latin, Greek or Cyrillic script. In any other, everything is pronounceable."""
    return max(text, default="") < "\u0500"


def _is_pronounceable(word: str) -> bool:
    if not has_known_sounds(word):
        return True
    runs = "".join(" " if letter in _VOWELS else letter for letter in word if letter.isalpha()).split(" ")
    if len(runs) < 2 or max(map(len, runs)) > 4:
        return False
    start, end = runs[0], runs[-1].removesuffix("s")
    if not word.isascii():
        return max(map(len, runs)) < 4 and len(start) < 3 > len(end)
    return (
        (len(start) < 2 or start in _ONSETS)
        and (len(end) < 2 or end[-2:] in _ENDS)
        and all(len(run) < 3 or run[-2:] in _ONSETS or run[:2] in _ENDS or run[1] == "s" for run in runs[1:])
        and word.count("q") == word.count("qu")
    )


def is_english(text: str) -> bool:
    """Whether this is a word, and too long to be one by chance."""
    return len(text) > 3 and is_pronounceable(text) and text in Lexicon.english()


def numbers_in(line: str) -> list[int]:
    """The numbers on a line that states a size or a count, such as `9x11` or `9 rows, 11 columns`."""
    text = line.lower() if len(line) < 60 else ""
    for mark in ",;:=x×*()":
        text = text.replace(mark, " ")
    terms = [term for term in text.split() if term not in _SIZE_NAMES]
    return list(map(int, terms)) if all(map(str.isdecimal, terms)) else []
