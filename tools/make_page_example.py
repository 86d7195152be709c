"""Makes docs/images/made-page.png: a puzzle and its key, from a book that the command makes.

Run it from the project's root: python -m tools.make_page_example
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

TARGET = Path("docs/images/made-page.png")
OPTIONS = ["--shape", "heart", "--seed", "1", "--paper", "6x9", "--ink", "black"]

_GAP = 24


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book.pdf")
        command = [sys.executable, "-m", "wordsolver", "make", "search", "examples/garden.txt", *OPTIONS]
        subprocess.run([*command, "--save", str(book)], check=True)
        pages = [
            page.render(scale=1.1).to_pil().convert("L") for page in pypdfium2.PdfDocument(book.read_bytes())
        ]
    pages = [ImageOps.expand(page, 1, 170) for page in pages]
    sheet = Image.new("L", (len(pages) * (pages[0].width + _GAP) - _GAP, pages[0].height), "white")
    for number, page in enumerate(pages):
        sheet.paste(page, (number * (page.width + _GAP), 0))
    sheet.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
