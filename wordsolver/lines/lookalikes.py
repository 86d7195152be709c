"""Letters that a reader cannot tell apart, though the matching rules do."""

import functools
import unicodedata

# Each pair is a letter and the one that stands for its shape. Most are alike as capitals, as grids are
# printed, but are listed in the folded form, since the word list may be in either case.
_PAIRS = (
    "аa вb сc ԁd еe нh һh іi јj кk мm оo рp ԛq ѕs тt ԝw хx уy үy з3 "  # Cyrillic
    "αa βb εe ηh ιi κk μm νn οo ρp τt χx υy ζz γг πп φф "  # Greek
    "օo սu "  # Armenian
    "0o 1i 2z 5s 8b |i "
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
    return shape(one) == shape(other) and one.lower() != other.lower()


def describe(letter: str) -> str:
    """A letter with its script and its number, as in `Cyrillic О (U+041E)`."""
    script = unicodedata.name(letter, "character").split()[0].split("-")[0]
    if script == "DIGIT" or not letter.isalnum():
        return f"the {'digit' if script == 'DIGIT' else 'symbol'} {letter}"
    return f"{script if script == 'CJK' else script.title()} {letter} (U+{ord(letter):04X})"
