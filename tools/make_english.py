"""Make the bundled word list from Debian's `scowl` package: python tools/make_english.py

The output depends only on the package's version.
"""

import gzip
import re
import sys
import unicodedata
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
NOTICES = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).resolve().parents[1] / "wordsolver" / "data"
FULL_SIZE, EVERYDAY_SIZE = 80, 35

# SCOWL lists each letter's name and its plural as words.
NOT_WORDS = re.compile(r"[b-hj-z]|[b-df-hj-np-tv-z]s")


def scowl_words(largest_size: int) -> set[str]:
    words = set()
    for spelling in ("english", "american", "british"):
        for path in SCOWL.glob(f"{spelling}-words.*"):
            if int(path.suffix[1:]) <= largest_size:
                decomposed = unicodedata.normalize("NFD", path.read_text(encoding="utf-8"))
                words.update(re.sub("[\u0300-\u036f]", "", decomposed).split())
    return {word for word in words if re.fullmatch("[a-z]+", word)}


def unfit_words() -> set[str]:
    unfit, kept = set(), set()
    for line in Path(__file__).with_name("not_for_children.txt").read_text().splitlines():
        if line.startswith("+"):
            kept.update(line[1:].split())
        elif not line.startswith("#"):
            for word in line.split():
                stems = (word, word + word[-1], word.removesuffix("e"), re.sub("y$", "i", word))
                unfit.update(stem + end for stem in stems for end in ("es", "ed", "ing", "er", "ers", "est"))
                unfit.update((word, word + "s"))
    return unfit - kept


def write(name: str, words: set[str]) -> None:
    text = "".join(word + "\n" for word in sorted(words))
    (DATA / name).write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{name}: {len(words):,} words")


def main() -> None:
    if not SCOWL.is_dir():
        sys.exit("install Debian's scowl package first")
    write("english.txt.gz", scowl_words(FULL_SIZE))
    everyday = scowl_words(EVERYDAY_SIZE) - unfit_words()
    write("common.txt.gz", {word for word in everyday if not NOT_WORDS.fullmatch(word)})
    (DATA / "SCOWL-NOTICES.txt").write_bytes(NOTICES.read_bytes())


if __name__ == "__main__":
    main()
