"""Files are written whole or not at all, and never over an input."""

import codecs
import contextlib
import errno
import os
import stat
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from wordsolver.errors import InputError

_BLOCK = 1 << 20


def refuse_inputs(path: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str] | int]) -> None:
    """An input is a path, or a descriptor such as 0 for standard input."""
    for source in inputs:
        with contextlib.suppress(OSError):
            if os.path.isfile(path) and os.path.samefile(path, source):
                raise InputError(
                    f"{os.fspath(path)} is an input, and would be overwritten; choose another file to write"
                )


def check_writable(path: str) -> None:
    """Refuse a file that cannot be written before the work is done, and not after."""
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
        cause = "it is a folder" if os.path.isdir(path) else "its folder does not exist"
        raise InputError(f"{path} cannot be written: {cause}")
    try:
        if not _is_device(path):
            # Only a trial tells: permissions say nothing of a read-only disk, or of a name that is too long.
            with _draft(path):
                pass
    except OSError as error:
        raise InputError(f"{path} cannot be written: {(error.strerror or '').lower()}") from None


@contextlib.contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends well."""
    name = os.fspath(path)
    if _is_device(name):
        with open(name, "wb") as device:
            yield device
        return
    with _draft(name) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
        file.close()
        with contextlib.suppress(FileNotFoundError):
            os.chmod(file.name, stat.S_IMODE(os.stat(name).st_mode))
        os.replace(file.name, os.path.realpath(name))


def mark_as_utf8(file: BinaryIO) -> None:
    """Put a byte order mark before all that was written, or Excel takes a CSV file for a legacy encoding.

    What has gone down a pipe is left as it is.
    """
    prefix = codecs.BOM_UTF8
    if file.readable() and file.seekable():
        file.seek(0)
        while block := file.read(_BLOCK):
            file.seek(-len(block), os.SEEK_CUR)
            block = prefix + block
            file.write(block[: -len(prefix)])
            prefix = block[-len(prefix) :]
        file.write(prefix)


def _is_device(name: str) -> bool:
    """Such as a pipe, which is written to and cannot be replaced."""
    return os.path.exists(name) and not os.path.isfile(name)


@contextlib.contextmanager
def _draft(name: str) -> Iterator[BinaryIO]:
    """A new file in the folder of `name`, which is gone afterwards unless it was renamed."""
    from wordsolver.termination import unwinding

    with contextlib.suppress(FileNotFoundError):
        # Renaming would replace a read-only file, and the superuser may write to one.
        if not (os.stat(name).st_mode & 0o222 and os.access(name, os.W_OK)):
            raise PermissionError(errno.EACCES, "It is read-only", name)
    draft = os.path.join(os.path.dirname(os.path.realpath(name)), f".wordsolver-{os.urandom(6).hex()}.tmp")
    with unwinding():
        try:
            with open(draft, "x+b") as file:
                yield file
        except OSError as error:
            if error.errno and error.filename in (None, draft):
                raise type(error)(error.errno, error.strerror, name) from None
            raise
        finally:
            with contextlib.suppress(OSError):
                os.remove(draft)
