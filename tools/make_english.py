"""Make the bundled word lists from Debian's `scowl` package: python tools/make_english.py

The output depends only on the package's version. A `.ranks.gz` file has one byte for each line of
its list: the smallest SCOWL size that has the word, from 10 (the commonest) to 80. `modern_words.txt`
gives some words a smaller size.
"""

import gzip
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
README = Path("/usr/share/doc/scowl/README.gz")
DATA = Path(__file__).resolve().parents[1] / "wordsolver" / "data"
FULL_SIZE, EVERYDAY_SIZE = 80, 35

# Variants of level 1 are as good as the main spelling. Those of levels 2 and 3 are seldom used.
EVERYDAY_SPELLINGS = ("english", "american", "british", "variant_1", "british_variant_1")

# SCOWL lists each letter's name and its plural as words.
NOT_WORDS = re.compile(r"[b-hj-z]|[b-df-hj-np-tv-z]s")


def sizes(patterns: Iterable[str], shape: str = "[a-z]+", largest: int = FULL_SIZE) -> dict[str, int]:
    """The words of that shape in these lists, without accents, each with its smallest size."""
    found: dict[str, int] = {}
    for path in (path for pattern in patterns for path in SCOWL.glob(f"{pattern}.*")):
        if (size := int(path.suffix[1:])) <= largest:
            decomposed = unicodedata.normalize("NFD", path.read_text(encoding="utf-8"))
            for word in filter(
                re.compile(shape).fullmatch, re.sub("[\u0300-\u036f]", "", decomposed).split()
            ):
                found[word] = min(size, found.get(word, size))
    return found


def labelled(name: str) -> dict[str, set[str]]:
    """The words of a file beside this one, by the mark that starts their line."""
    words = defaultdict(set)
    for line in Path(__file__).with_name(name).read_text().splitlines():
        if not line.startswith("#"):
            mark = "" if line[0].isalpha() else line.split()[0]
            words[mark].update(line.removeprefix(mark).split())
    return words


def inflected(words: set[str]) -> set[str]:
    """The words, with every form that a regular ending could give them."""
    forms = words | {word + "s" for word in words}
    for word in words:
        stems = (word, word + word[-1], word.removesuffix("e"), re.sub("y$", "i", word))
        forms.update(stem + end for stem in stems for end in ("es", "ed", "ing", "er", "ers", "est"))
    return forms


def proper_names() -> dict[str, int]:
    """One spelling of each name: the commonest."""
    names = sizes(["*-upper", "*-proper-names"], "[A-Z][A-Za-z]*[a-z]")
    rarest_first = sorted(names, key=lambda name: (-names[name], name))
    return {name: names[name] for name in {name.lower(): name for name in rarest_first}.values()}


def write(name: str, words: set[str] | dict[str, int]) -> None:
    ordered = sorted(words, key=str.lower)
    text = "".join(word + "\n" for word in ordered)
    (DATA / f"{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    if isinstance(words, dict):
        (DATA / f"{name}.ranks.gz").write_bytes(gzip.compress(bytes(words[w] for w in ordered), mtime=0))
    print(f"{name}: {len(words):,} words")


def write_notices() -> None:
    readme = gzip.decompress(README.read_bytes()).decode()
    title = "".join(readme.splitlines(keepends=True)[:4])
    notices = readme[readme.index("COPYRIGHT, SOURCES") : readme.index("FUTURE PLANS")]
    preface = (
        "The bundled word lists are a modified selection from SCOWL: its lists are merged and filtered,\n"
        "accents are removed, and some newer words are added. What follows is copied from SCOWL's README.\n"
    )
    (DATA / "SCOWL-NOTICES.txt").write_text(f"{preface}\n{title}\n{notices.rstrip()}\n", encoding="utf-8")


def main() -> None:
    if not SCOWL.is_dir() or not README.is_file():
        sys.exit("install Debian's scowl package first, with its documentation")
    spoken, unfit = labelled("spoken_words.txt"), labelled("not_for_children.txt")
    filed = sizes(["*-words", "*-abbreviations", "special-hacker"])
    english = sizes(["*-words"]) | {word: filed[word] for word in spoken[""] | spoken["+"]}
    modern = {word: int(size) for size, words in labelled("modern_words.txt").items() for word in words}
    english |= {word: min(size, english.get(word, size)) for word, size in modern.items()}
    write("english", english)
    write("names", proper_names())

    everyday = spoken["+"].union(sizes([f"{s}-words" for s in EVERYDAY_SPELLINGS], largest=EVERYDAY_SIZE))
    everyday |= modern.keys()
    everyday -= inflected(unfit[""] | unfit["?"]) - unfit["+"]
    write("common", {word: english[word] for word in everyday if not NOT_WORDS.fullmatch(word)})

    rude = unfit[""] | unfit["!"]
    write("rude", rude | (inflected(rude) & english.keys()) - unfit["+"])
    write_notices()


if __name__ == "__main__":
    main()
