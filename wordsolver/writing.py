"""Files are written whole or not at all, and never over an input."""

import contextlib
import os
import stat
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from wordsolver.errors import InputError
from wordsolver.reading.files import StrPath


def refuse_inputs(path: StrPath, inputs: Iterable[StrPath]) -> None:
    for source in inputs:
        with contextlib.suppress(OSError):
            if os.path.isfile(path) and os.path.samefile(path, source):
                raise InputError(
                    f"{os.fspath(path)} is an input, and would be overwritten; choose another file to write"
                )


@contextlib.contextmanager
def whole_file(path: StrPath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends well."""
    name = os.fspath(path)
    if os.path.exists(name) and not os.path.isfile(name):
        with open(name, "wb") as device:  # such as a pipe, which cannot be replaced
            yield device
        return
    target = os.path.realpath(name)
    draft = os.path.join(os.path.dirname(target), f".wordsolver-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.remove(draft)
        if isinstance(error, OSError) and error.errno and error.filename in (None, draft):
            raise type(error)(error.errno, error.strerror, name) from None
        raise
