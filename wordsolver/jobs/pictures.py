"""Reports as a picture, a page or a PDF."""

from collections.abc import Sequence

from wordsolver.jobs.report import Report


def drawn(reports: Sequence[Report], format: str, paper: str, per_page: int) -> bytes:
    """One puzzle that was read from a picture has its answers drawn on that picture."""
    keys = [key for report in reports for key in report.keys_to_save()]
    if reports[0].lost and len(keys) == len(reports):  # so that they keep their numbers
        pairs = zip(keys, reports, strict=True)
        keys = [key._replace(title=key.title or f"Puzzle {report.number}") for key, report in pairs]
    if format == "svg":
        from wordsolver.rendering.svg import svg_of

        return svg_of(keys).encode(errors="backslashreplace")
    if format == "html":
        from wordsolver.rendering.page import html_of

        return html_of(keys).encode(errors="backslashreplace")
    if format == "pdf":
        from wordsolver.rendering.pdf import pdf_of

        return pdf_of(keys, paper=paper, per_page=per_page)
    if len(keys) == 1 and reports[0].placement is not None:
        from wordsolver.rendering.overlay import on_picture

        return on_picture(keys[0], reports[0].placement, format)
    from wordsolver.rendering.png import png_of

    return png_of(keys, format)
