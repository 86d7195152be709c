"""Views as a picture, a page or a PDF."""

from collections.abc import Sequence

from wordsolver.errors import InputError
from wordsolver.rendering.cautions import on_key
from wordsolver.rendering.key import Key
from wordsolver.views.base import View


def drawn(views: Sequence[View], format: str) -> bytes:
    """One puzzle that was read from a picture has its answers drawn on that picture."""
    keys, first = [key for view in views for key in _keys(view, format)], views[0]
    if format == "svg":
        from wordsolver.rendering.svg import svg_of

        return svg_of(keys).encode(errors="backslashreplace")
    if format == "html":
        from wordsolver.rendering.page import html_of

        return html_of(keys, first.settings.hide_answers).encode(errors="backslashreplace")
    if format == "pdf":
        from wordsolver.rendering.pdf import pdf_of

        return pdf_of(keys, first.settings.page())
    if len(keys) == 1 and not keys[0].to_find and (placement := first.provenance.placement):
        from wordsolver.rendering.overlay import on_picture

        return on_picture(keys[0], placement, format)
    from wordsolver.rendering.png import png_of

    return png_of(keys, format)


def _keys(view: View, format: str) -> list[Key]:
    """With what a picture must say if they may be wrong."""
    keys = view.solved_keys() if format == "pdf" and view.settings.with_puzzles else view.keys()
    if not keys:
        raise InputError(
            f"this result has no grid to draw in a .{format} file; save it as .txt, .json or .csv, or save "
            "the result of a call such as find_words"
        )
    cautions = on_key(view.puzzle, view.is_guessed)
    keys = [key._replace(cautions=[*key.cautions, *cautions]) for key in keys]
    if view.provenance.lost:  # so that it keeps its number
        return [key._replace(title=key.title or f"Puzzle {view.number}", number=view.number) for key in keys]
    return keys
