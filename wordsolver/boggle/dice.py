"""The real dice, and a user's own."""

from collections import Counter
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple, TypeAlias

from wordsolver.engine.prepared import prepared
from wordsolver.errors import InputError, quoted
from wordsolver.model.checks import one_of, text
from wordsolver.model.graphemes import graphemes
from wordsolver.model.lexicon import Lexicon, folding_of, is_bundled, letters_by_frequency, trie_of
from wordsolver.model.rules import CATALOGUE, GAMES, Rules, game_named
from wordsolver.model.tiles import WILDCARDS, printed

# Each set's game and dice. A face starts with a capital; # is a blocked one.
DICE = {
    "classic": (
        "classic",
        "AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY "
        "DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQuU HLNNRZ",
    ),
    "vintage": (
        "classic",
        "AACIOT ABILTY ABJMOQu ACDEMP ACELRS ADENVZ AHMORS BIFORX "
        "DENOSW DKNOTU EEFHIY EGINTV EGKLUY EHINPS ELPSTU GILRUW",
    ),
    "big": (
        "big",
        "AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQuXZ CCNSTW CEIILT CEILPT CEIPST "
        "DDLNOR DHHLOR DHHNOT DHLNOR EIIITT EMOTTT ENSSSU FIPRSY GORRVW HIPRRY NOOTUW OOOTTU",
    ),
    "super-big": (
        "super-big",
        "AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN AEILMN AEINOU AFIRSY "
        "AnErHeInQuTh BBJKXZ CCENST CDDLNN CEIITT CEIPST CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS "
        "EIILST EILPST EIO### EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW OOOTTU",
    ),
}

LETTERS = "letters"

_SAMPLED_WORDS = 5_000

# How often a to z come in a sample of the whole bundled list, and of the everyday one. These are fixed, so
# that a seed keeps its board when those lists gain words.
_ENGLISH_LETTERS = {
    False: "3557 838 1845 1489 5127 535 1173 1124 4126 65 371 2425 1359 "
    "3090 3092 1404 81 3219 4425 3049 1546 434 326 120 750 215",
    True: "2567 633 1431 1557 4283 517 1224 766 3179 64 321 1762 928 "
    "2590 2043 1007 68 2548 3116 2536 1168 372 339 90 456 126",
}

DiceLike: TypeAlias = str | Sequence[str | Sequence[str]]


class DiceSet(NamedTuple):
    """The dice, each as its faces, with the rules and the shape that go with them.

    There are no dice if letters are to be drawn from the word list.
    """

    dice: list[list[str]]
    rules: Rules
    shape: tuple[int, int]


def as_dice(dice: DiceLike) -> DiceSet:
    """Read the name of a set or of a game, or a list of dice."""
    if not isinstance(dice, str):
        return _own(dice)
    name = dice.strip().lower()
    if name in DICE or name == LETTERS:
        game = CATALOGUE[DICE[name][0] if name in DICE else "classic"]
    else:
        try:
            game = CATALOGUE[game_named(dice)]
        except InputError:
            if len(dice.split()) > 3:
                return _own(dice.split())
            one_of("set of dice", dice, {**DICE, LETTERS: None, **GAMES})
            raise
        name = game.dice
    return DiceSet(
        [faces_of_die(die) for die in DICE[name][1].split()] if name in DICE else [], game.rules, game.shape
    )


def faces_of_die(die: str | Sequence[str]) -> list[str]:
    """Read `AAEEGN`, `aaeegn`, `HIMNQuU`, `A E Th Qu` or a list of faces."""
    if not isinstance(die, str | list | tuple):
        raise TypeError(f"a die must be a string or a list of faces, not {type(die).__name__}")
    faces = die.replace(",", " ").split() if isinstance(die, str) else [text("a face", face) for face in die]
    if isinstance(die, str) and len(faces) == 1:
        letters, faces = graphemes(faces[0]), []
        for letter in letters:
            if letter.islower() and faces and faces[-1].isupper() and sum(map(str.isupper, letters)) > 1:
                faces[-1] += letter
            else:
                faces.append(letter)
    if not faces:
        raise InputError("a die has no faces")
    faces = [printed(face.strip()) or "#" for face in faces]
    for face in faces:
        if len(face.split()) > 1 or "/" in face or "," in face:
            raise InputError(
                f"the face {quoted(face)} has a space, a comma or a slash, which part a board's cells"
            )
    return faces


def faces_for(lexicon: Lexicon, rules: Rules, more: str = "") -> dict[str, str]:
    """Each letter of the list, the most frequent first, and of `more`, with the face that shows it."""
    folding, faces = folding_of(lexicon), {}
    if letters_by_frequency not in (kept := prepared(lexicon)):
        kept[letters_by_frequency] = letters_by_frequency(lexicon)
    for letter in [*kept[letters_by_frequency], *more]:
        if letter not in WILDCARDS and folding.cell(letter) == letter:
            face = letter.upper() if folding.cell(letter.upper()) == letter else letter
            faces[letter] = "Qu" if (letter, face, rules.q) == ("q", "Q", "qu") else face
    if not faces:
        raise InputError("the word list has no letters to put on a board")
    return faces


def die_of_letters(lexicon: Lexicon, rules: Rules, more: str) -> list[str]:
    """One die with each letter about as often as the list's words have it, and with those of `more`."""
    if _letter_counts not in (kept := prepared(lexicon)):
        kept[_letter_counts] = _letter_counts(lexicon)
    counts, faces = kept[_letter_counts], faces_for(lexicon, rules, more)
    die: list[str] = []
    for letter in sorted(faces.keys() - set("/,|;")):
        die += [faces[letter]] * (counts[letter] or 1)
    if not die:
        raise InputError("the word list has no letters to put on a board")
    return die


def _letter_counts(lexicon: Lexicon) -> Counter[str]:
    for common in (True, False) if is_bundled(lexicon) else ():
        if len(lexicon) == len(Lexicon.english(common=common)):
            counts = enumerate(_ENGLISH_LETTERS[common].split(), ord("a"))
            return Counter({chr(code): int(count) for code, count in counts})
    sample = map(trie_of(lexicon).spelling, range(0, len(lexicon), len(lexicon) // _SAMPLED_WORDS + 1))
    return Counter(folding_of(lexicon).lines("\n".join(sample)))


def _own(dice: object) -> DiceSet:
    if not isinstance(dice, list | tuple):
        raise TypeError(f"the dice must be a name or a list of dice, not {type(dice).__name__}")
    if not dice:
        raise InputError("there are no dice; give one for each cell")
    rows = next(rows for rows in range(isqrt(len(dice)), 0, -1) if len(dice) % rows == 0)
    return DiceSet(list(map(faces_of_die, dice)), GAMES["classic"], (rows, len(dice) // rows))
