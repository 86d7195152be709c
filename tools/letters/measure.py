"""Score the reading of drawn pages, in typefaces that the model never saw: python -m tools.letters.measure"""

import argparse
import gzip
import io
import random
from collections import Counter
from pathlib import Path

from PIL import Image

import wordsolver
from tools.letters import fonts, pages
from wordsolver.errors import InputError
from wordsolver.feedback import collecting
from wordsolver.reading.vision.agreement import plain
from wordsolver.reading.vision.alphabets import ALPHABETS

_COLOURS = [("black", "white")] * 4 + [("white", "#203050"), ("#c02020", "#fff4d0"), ("#606060", "white")]


def sample(seed: int, vocabulary: list[str]) -> tuple[bytes, list[str], list[str]]:
    """A JPEG, and the rows and the words that it shows. Odd seeds are photographs, and even ones screens."""
    chance = random.Random(seed)
    shape = chance.randint(10, 20), chance.randint(10, 20)
    alphabet = chance.choice([ALPHABETS[0]] * 8 + [ALPHABETS[1]] * 2 + list(ALPHABETS[2:]))
    filler = alphabet.plain + ("ÑÉÜ" if alphabet == ALPHABETS[0] and chance.random() < 0.3 else "")
    is_round = chance.random() < 0.12
    words = chance.sample(vocabulary, min(shape)) if alphabet.script == "Latin" and not is_round else []
    rows = pages.hide([each.upper() if filler.isupper() else each for each in words], shape, seed, filler)
    if is_round:
        rows = [_rounded(row, (n + 0.5) / len(rows)) for n, row in enumerate(rows)]
    files = [path for package in fonts.HELD_OUT for path in fonts.files_of(package)]
    font = next(path for path in chance.sample(files, len(files)) if all(map(fonts.Face(path).glyph, filler)))
    image = pages.draw_page(
        rows,
        list(map(chance.choice((str.upper, str.title)), words)),
        title="Word Search",
        font=font,
        cell=chance.randint(40, 60) if seed % 2 else chance.randint(22, 50),
        letter=chance.uniform(0.5, 0.8),
        ruled=chance.random() < 0.3,
        beside=chance.random() < 0.4,
        colours=chance.choice(_COLOURS),
    )
    if seed % 2:
        size = (1200, 1600) if image.height > image.width else (1600, 1200)
        image = pages.photograph(image, seed, size=size, harshness=chance.uniform(0.7, 1.7))
        if chance.random() < 0.3:
            image = image.transpose(chance.choice([Image.Transpose(n) for n in (2, 3, 4)]))
    image.save(data := io.BytesIO(), "JPEG", quality=chance.randint(50, 90))
    return data.getvalue(), rows, words


def _rounded(row: str, height: float) -> str:
    inside = [((n + 0.5) / len(row) - 0.5) ** 2 + (height - 0.5) ** 2 < 0.26 for n in range(len(row))]
    return "".join(letter if kept else " " for letter, kept in zip(row, inside, strict=True))


def score(data: bytes, rows: list[str], words: list[str]) -> Counter[str]:
    count = Counter(grids=1, cells=sum(map(len, rows)), words=len(words))
    try:
        with collecting():
            [puzzle] = wordsolver.read_puzzles(data)
    except InputError:
        return count + Counter(refused=1)
    read, listed = set(map(plain, puzzle.words)), set(map(plain, words))
    count.update(listed=len(read & listed), invented=len(read - listed), doubted=len(puzzle.doubts))
    is_exact = puzzle.grid.shape == (len(rows), len(rows[0])) and all(
        (puzzle.grid[row, col] or " ").upper() == text.upper()
        for row, texts in enumerate(rows)
        for col, text in enumerate(texts)
    )
    is_right = is_exact and read == listed
    count.update(
        exact=is_exact, sure_and_wrong=puzzle.sure and not is_right, needless=is_right and not puzzle.sure
    )
    return count


def vocabulary() -> list[str]:
    text = gzip.decompress((Path(wordsolver.__file__).parent / "data" / "common.txt.gz").read_bytes())
    return [word for word in text.decode().split() if 3 < len(word) < 10 and word.isalpha()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="*", default=range(1000, 1060))
    totals = {"screens": Counter[str](), "photos": Counter[str]()}
    words = vocabulary()
    for seed in parser.parse_args().seeds:
        count = score(*sample(seed, words))
        totals["photos" if seed % 2 else "screens"].update(count)
        if not count["exact"] or count["listed"] < count["words"] or count["invented"]:
            print(f"seed {seed}: {dict(count)}", flush=True)
    for kind, count in totals.items():
        print(f"{kind}: {dict(count)}")


if __name__ == "__main__":
    main()
