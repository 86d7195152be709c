"""The bundled themes: groups of words that English word searches often hide together."""

import functools
import os

from wordsolver.data.bundled import bundled
from wordsolver.model.lexicon import Lexicon

_PATH = os.path.join(os.path.dirname(__file__), "themes.txt")


@functools.cache
def themes() -> dict[str, list[str]]:
    """Each theme's words, by its name."""
    with open(_PATH, encoding="ascii") as file:
        groups = [group.split(":") for group in file.read().split("\n\n")[1:]]
    return {name: [word.replace("_", " ") for word in words.split()] for name, words in groups}


@functools.cache
def other_theme_words() -> Lexicon:
    """Those that the bundled lists lack: phrases, and abbreviations such as HTML."""
    english, names = bundled("english"), bundled("names")
    return Lexicon(w for words in themes().values() for w in words if w not in english and w not in names)
