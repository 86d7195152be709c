"""Lexicons to and from files."""

import errno
import os
from collections.abc import Sequence

from wordsolver.errors import InputError
from wordsolver.model.compiling import Source, stored_trie
from wordsolver.model.lexicon import Lexicon, files_of, lexicon_of, merged, trie_of
from wordsolver.reading.dictionaries.lists import read_entries
from wordsolver.reading.files import COMPILED_MAGIC, StrPath, source_name

_WRITE_SIZE = 1 << 20

# A mapped file is shared between processes, but whoever rewrites it pulls it from under them, and on
# Windows nobody can replace it. So only a file that is too large to copy lightly is mapped, and not there.
_LARGEST_COPIED = 1 << 25


def read_lexicon(
    paths: Sequence[StrPath],
    case_sensitive: bool | None = None,
    ignore_accents: bool | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Lexicon:
    """One list of the words in all the files."""
    if not paths:
        raise TypeError("Lexicon.from_file needs at least one path")
    sources = [open_source(path, encoding) for path in paths]
    lexicon = merged(sources, case_sensitive, ignore_accents, language, list(map(source_name, paths)))
    texts = [path for path, source in zip(paths, sources, strict=True) if not isinstance(source, Lexicon)]
    return lexicon_of(trie_of(lexicon), dictionary=True, files=tuple(map(os.path.abspath, texts)))


def open_source(path: StrPath, encoding: str | None = None) -> Lexicon | Source:
    """A file's words, as `merged` takes them."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"a path must be a string or a Path, not {type(path).__name__}")
    if is_compiled(path):
        return open_compiled(path)
    return Source(source_name(path), read_entries(path, encoding), is_dictionary=True)


def is_compiled(path: StrPath) -> bool:
    """Whether this is a file written by `Lexicon.save`, or what is left of one. A pipe is left unread."""
    if os.fsdecode(path) == "-" or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        start = file.read(len(COMPILED_MAGIC))
    if not start:
        return os.fsdecode(path).lower().endswith(".lex")
    return COMPILED_MAGIC.startswith(start)


def open_compiled(path: StrPath) -> Lexicon:
    import mmap

    with open(path, "rb") as file:
        data: bytes | mmap.mmap
        try:
            if os.name == "nt" or os.fstat(file.fileno()).st_size <= _LARGEST_COPIED:
                data = file.read()
            else:
                data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except OSError as error:
            if error.errno == errno.ENOMEM:
                raise MemoryError(f"{os.fspath(path)} does not fit into memory") from None
            raise
    try:
        return lexicon_of(stored_trie(data), dictionary=True)
    except InputError as error:
        raise InputError(f"{os.fspath(path)}: {error}") from None


def save_lexicon(lexicon: Lexicon, path: StrPath) -> None:
    from wordsolver.writing import refuse_inputs, whole_file

    refuse_inputs(path, files_of(lexicon))
    trie = trie_of(lexicon)
    with whole_file(path) as file:
        for start in range(0, trie.size, _WRITE_SIZE):
            file.write(trie.read(start, _WRITE_SIZE))
