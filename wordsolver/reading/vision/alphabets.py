"""The letters that the model knows, each as a shape and a mark.

The model names shapes, not letters: Latin P, Greek Ρ and Cyrillic р are one shape, and É is the shape E under
an acute. Which letter a shape stands for depends on the alphabet, and a grid has only one.
"""

import unicodedata
from typing import NamedTuple


class Alphabet(NamedTuple):
    script: str
    plain: str
    rare: str = ""  # letters of only some of the script's languages


_LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_ACCENTED = "ÀÁÂÃÄÅĀĂĄÆÇĆČĎÐÈÉÊËĒĖĘĚĞÌÍÎÏĪŁÑŃŇÒÓÔÕÖŐØŒŘŚŞŠȘŤȚÞÙÚÛÜŪŮŰÝŹŻŽ"
_GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
_CYRILLIC = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
_OTHER_CYRILLIC = "ЁЄІЇЎЈЉЊЋЂЏҐ"

CAPITALS = Alphabet("Latin", _LATIN, _ACCENTED + "İß")
ALPHABETS = (
    CAPITALS,
    Alphabet("Latin", _LATIN.lower(), _ACCENTED.lower().replace("ď", "").replace("ť", "") + "ıß"),
    Alphabet("digits", "0123456789"),
    Alphabet("Greek", _GREEK),
    Alphabet("Greek", _GREEK.lower(), "ςάέήίόύώ"),
    Alphabet("Cyrillic", _CYRILLIC, _OTHER_CYRILLIC),
    Alphabet("Cyrillic", _CYRILLIC.lower(), _OTHER_CYRILLIC.lower()),
)
PAIRS = ("Qu", "QU", "Th", "He", "In", "Er", "An")  # the faces of dice that hold two letters

# Shapes that are no letter.
BLANK = "blank"  # paper, rules, a drawing
TURNED = "turned"  # a letter on its side or upside down
FOREIGN = "foreign"  # a letter of a script that is not above

# Each group looks the same, or differs only in size.
_ALIKE = (
    "AΑА BΒВв CcСс EΕЕ HΗНн IΙІ JЈ KΚКкκ MΜМм NΝ OoΟοОо PΡР pр Ss TΤТт Vv Ww XxΧХх YΥ ZzΖ aа eе iі jј yуУ"
    " ΓГг ΠПп ΦФ Øø Дд Жж Зз Ии Лл Цц Чч Шш Щщ Ъъ Ыы Ьь Ээ Юю Яя Єє Љљ Њњ Џџ Ґґ"
)
_SHAPE_OF = {letter: group[0] for group in _ALIKE.split() for letter in group}


def parts(letter: str) -> tuple[str, str]:
    """A letter's shape, and its mark as a combining character or ''."""
    if letter in (*PAIRS, BLANK, TURNED, FOREIGN):
        return letter, ""
    apart = unicodedata.normalize("NFD", letter)
    return _SHAPE_OF.get(apart[0], apart[0]), apart[1:]


LETTERS = tuple(dict.fromkeys("".join(each.plain + each.rare for each in ALPHABETS)))
# The model's outputs are these, in this order: a change to them needs a new model.
SHAPES = (BLANK, TURNED, FOREIGN, *PAIRS, *dict.fromkeys(parts(letter)[0] for letter in LETTERS))
MARKS = tuple(sorted({parts(letter)[1] for letter in LETTERS}))
