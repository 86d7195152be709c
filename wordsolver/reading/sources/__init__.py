"""A module for each format. Each has `pages(file, options)`, and knows nothing of puzzles' layouts."""

from collections.abc import Iterator

from wordsolver.errors import InputError
from wordsolver.reading.files import File, kind_of
from wordsolver.reading.page import Options, Page

_HTML_STARTS = (b"<!doctype html", b"<html", b"<head", b"<body", b"<style", b"<meta", b"<script")
_HTML_TAGS = (b"<html", b"<td", b"<th>", b"<div", b"<pre", b"<span", b"<li>", b"<p>")


def pages(file: File, options: Options) -> Iterator[Page]:
    """The pages of a file of any format. A format's module is imported only when it is needed."""
    module = __import__(f"{__name__}.{format_of(file)}", fromlist=["pages"])
    found: Iterator[Page] = module.pages(file, options)
    return found


def format_of(file: File) -> str:
    """The name of the module that reads this file. The content decides, and never the extension."""
    head = file.head()
    kind = kind_of(head)
    if kind in ("picture", "xls"):
        return kind
    if kind == "zip":
        return _format_of_archive(file)
    if b"%PDF-" in head[:1024]:
        return "pdf"
    return "html" if b"<" in head and _is_html(head) else "text"


def _format_of_archive(file: File) -> str:
    from wordsolver.reading.sources.office.archive import opened

    with opened(file.name, file.data()) as archive:
        if "content.xml" in archive:
            return "opendocument"
        main = archive.linked("", "officeDocument", "")
        for folder, usual, name in ("word/", "document.xml", "docx"), ("xl/", "workbook.xml", "xlsx"):
            if main.lower().startswith(folder) or folder + usual in archive:
                return name
    raise InputError(f"{file.name} is a zip archive, and no document or workbook. Unpack it first")


def _is_html(head: bytes) -> bool:
    # Without its zeros, UTF-16 shows the same tags.
    text = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    if text.startswith(_HTML_STARTS):
        return True
    if b"```" in text:  # Markdown, which may have tags too
        return False
    if text.startswith(b"<"):
        return b"<svg" not in text[:300] and (b"</" in text or any(tag in text for tag in _HTML_TAGS))
    return text.count(b"<td") > 8
