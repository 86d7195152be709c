"""The zip of XML files that Office and OpenDocument files are."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from lxml import etree

from wordsolver.errors import InputError, LimitError
from wordsolver.reading.sources.office.sheet import Allowance

Element: TypeAlias = etree._Element

MAX_UNPACKED_BYTES = 1 << 27

_DAMAGE = zipfile.BadZipFile, zlib.error, etree.LxmlError, EOFError, LookupError, RuntimeError, ValueError


class Archive:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.allowance = name, Allowance(name)
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._members = {member.filename.lower(): member for member in self._zip.infolist()}
        self._unpacked = 0

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def links(self, part: str = "") -> list[tuple[str, str, str]]:
        """The id, the kind and the name of each part that this one refers to. "" is the whole package."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return [
            (
                link.get("Id", ""),
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))[1:],
            )
            for link in (self.each(listing, "Relationship") if listing in self else ())
        ]

    def linked(self, part: str, kind: str, usual: str) -> str:
        """The name of the part of this kind that `part` refers to, or else the usual name."""
        return next((name for _, each, name in self.links(part) if each == kind and name in self), usual)

    def tree(self, part: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(self._markup(part), parser)

    def each(self, part: str, *names: str) -> Iterator[Element]:
        """The elements of these names, one at a time, so that the whole tree is never held."""
        markup, tags = io.BytesIO(self._markup(part)), [f"{{*}}{name}" for name in names]
        for _, element in etree.iterparse(markup, tag=tags, resolve_entities=False):
            self.allowance.visit()
            yield element
            element.clear()

    def _markup(self, part: str) -> bytes:
        member = self._members[part.lower()]
        self._unpacked += member.file_size
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise LimitError(
                f"{self.name} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes; save it as CSV or plain text"
            )
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile  # no office program writes the others, and zipfile does not bound them
        with self._zip.open(member) as file:
            markup = file.read(member.file_size)  # which bounds a member that understates its size
        self.allowance.parse(markup)
        return markup


@contextmanager
def opened(name: str, data: bytes) -> Iterator[Archive]:
    """Whatever in the block does not add up is reported as damage to the file."""
    try:
        yield Archive(name, data)
    except InputError:
        raise
    except (*_DAMAGE, OverflowError, OSError) as error:
        raise InputError(f"{name} is damaged or encrypted ({type(error).__name__}); save it again") from None


def name_of(element: Element) -> str:
    """Without the namespace, which differs between the versions of a format."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element, name: str, default: str = "") -> str:
    """By its name in any namespace."""
    keys = element.keys()  # since `items` takes quadratic time
    return next((element.get(key, default) for key in keys if key.rpartition("}")[2] == name), default)
