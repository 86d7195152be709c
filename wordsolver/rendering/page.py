"""Keys as one interactive HTML file. The app shows the same viewer."""

import base64
import hashlib
from collections.abc import Sequence
from html import escape

from wordsolver import feedback
from wordsolver.rendering import labels
from wordsolver.rendering.key import Key, numbered
from wordsolver.rendering.scripts import bundle
from wordsolver.rendering.viewer import filled, viewer_html, viewer_style, web_file

# Nothing is laid out until the main script has run, so no answer flashes by before it is hidden.
_PRELUDE = 'document.documentElement.className = "loading";'
_HIDDEN_FOR_GOOD = "<noscript>The answers are hidden. Showing them needs JavaScript.</noscript>\n"


def html_of(keys: Sequence[Key], hide_answers: bool = False) -> str:
    """The first puzzle reads without the script too. A book's others wait in templates."""
    viewers, options = [], []
    for done, key in enumerate(numbered(keys)):
        feedback.progress("Drawing", done, len(keys))
        viewers.append(viewer_html(key, hide_answers))
        options.append(f"<option>{escape(labels.title_label(key.title or ''))}</option>")
    rows, cols = keys[0].grid.shape
    script = bundle("rendering/web/page.js")
    return filled(
        "page.html",
        title=escape(labels.document_title(keys)),
        style=viewer_style() + web_file("page.css"),
        shape=f"--rows:{rows}; --cols:{cols}; --listed:{keys[0].listed}",
        pager=filled("pager.html", options="".join(options), count=str(len(keys))) if len(keys) > 1 else "",
        without_script=_HIDDEN_FOR_GOOD * hide_answers,
        first=viewers[0],
        others="".join(f"<template>{viewer}</template>\n" for viewer in viewers[1:]),
        script=script,
        prelude=_PRELUDE,
        script_hashes=f"{_hash(_PRELUDE)} {_hash(script)}",
    )


def _hash(script: str) -> str:
    """The page's security policy names its scripts by this, and lets no other run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
