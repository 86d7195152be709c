"""Draws PDFs with reportlab, for the tests to read back."""

import io
import random
import string

from reportlab.pdfgen.canvas import Canvas

from wordsolver import read_puzzles

WORDS = ["OTTER", "BADGER", "HERON", "MINK", "STOAT"]


def letters(height=8, width=9, seed=0, words=(), alphabet=string.ascii_uppercase):
    chance = random.Random(seed)
    rows = [chance.choices(alphabet, k=width) for _ in range(height)]
    for row, word in zip(rows, words, strict=False):
        row[: len(word)] = word
    return rows


class Drawing:
    """Measures down from the top of the page, as the reader does."""

    def __init__(self, **options):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, pagesize=(600, 800), **options)

    def text(self, text, x, y, size=12, font="Helvetica", **options):
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, 800 - y, text, **options)
        return self

    def column(self, texts, x, y, step=15, **options):
        for at, text in enumerate(texts):
            self.text(text, x, y + at * step, **options)
        return self

    def grid(self, rows, x=60, y=100, pitch=20, font="Helvetica", centred=True, **options):
        self.canvas.setFont(font, 12)
        draw = self.canvas.drawCentredString if centred else self.canvas.drawString
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                draw(x + c * pitch, 800 - y - r * pitch, cell, **options)
        return self

    def page(self):
        self.canvas.showPage()
        return self

    def data(self):
        self.canvas.save()
        return self._file.getvalue()

    def read(self):
        return read_puzzles(self.data())
