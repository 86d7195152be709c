"""Letters that a reader cannot tell apart, though the matching rules do."""

import functools
import unicodedata

# Each pair is a letter and the one that stands for its shape. Most are alike as capitals, as grids are
# printed, but are listed in the folded form, since the word list may be in either case.
_PAIRS = (
    "аa вb сc ԁd еe нh һh іi јj кk мm оo рp ԛq ѕs тt ԝw хx уy үy з3 "  # Cyrillic
    "αa βb εe ηh ιi κk μm νn οo ρp τt χx υy ζz γг πп φф "  # Greek
    "օo սu "  # Armenian
    "0o 2z 5s 8b 1i |i li "
    "یي کك "  # Persian and Arabic
    "力カ 口ロ 二ニ 工エ 一ー 夕タ 卜ト 八ハ へヘ"  # Japanese
)
_SHAPES = {ord(pair[0]): pair[1] for pair in _PAIRS.split()}


@functools.lru_cache(maxsize=1 << 16)
def shape(letter: str) -> str:
    """One letter for all those that look like this one."""
    # The compatibility form does away with full-width and mathematical letters.
    plain = unicodedata.normalize("NFKD", letter).lower().translate(_SHAPES)
    plain = unicodedata.normalize("NFC", plain)
    return plain if len(plain) == 1 else letter


def are_alike(one: str, other: str) -> bool:
    """Whether two letters have one shape, and differ by more than case."""
    # Each of I and L passes for a 1, but not for the other.
    pair = {one.lower(), other.lower()}
    return shape(one) == shape(other) and len(pair) == 2 and pair != {"i", "l"}


def script_of(letter: str) -> str:
    """Such as `Cyrillic`, or else `digit` or `symbol`."""
    if not letter.isalpha():
        return "digit" if letter.isdigit() else "symbol"
    script = unicodedata.name(letter, "letter").split()[0].split("-")[0]
    return script if script == "CJK" else script.title()


def describe(letter: str) -> str:
    """A letter with its script and its number, as in `Cyrillic О (U+041E)`."""
    number = "" if letter.isascii() else f" (U+{ord(letter):04X})"
    return f"{'' if letter.isalpha() else 'the '}{script_of(letter)} {letter}{number}"
