"""One puzzle, and the means to write it out and read it back."""

from contextlib import contextmanager

from wordsolver import feedback

ROWS = [
    "TSNUBRHNOYF",
    "MATYMCPYSDX",
    "FSONMRETTOO",
    "RARTBNOREHF",
    "KVUUSNWFFSD",
    "BADGERHAGTE",
    "THNSMTWENUR",
    "MPIYBARNOWL",
    "TVANSESTGOB",
]
SHAPED = [
    "T   BRH    ",
    " A YMCPY  X",
    "  ONMRETTOO",
    " ARTBNOREHF",
    "KVUUSNWFFSD",
    "BADGERHAGTE",
    "  NSMTWEN R",
    "   YBARNOWL",
    "    SES    ",
]
WORDS = ["OTTER", "HERON", "BADGER", "RED FOX", "BARN OWL", "NEWT", "STOAT"]


def lines(*parts):
    """A text from lines and lists of lines."""
    return "".join(line + "\n" for part in parts for line in ([part] if isinstance(part, str) else part))


def joined(separator, rows=ROWS):
    return [separator.join(cell if separator == " " else cell.strip() for cell in row) for row in rows]


def table(rows):
    return [[cell.strip() for cell in row] for row in rows]


def write(folder, content, name="puzzle.txt"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@contextmanager
def notes():
    """Collect what the reader tells the user."""
    told = []
    listener = feedback.Listener()
    listener.note = lambda note: told.append(note.message)
    token = feedback.listener.set(listener)
    try:
        yield told
    finally:
        feedback.listener.reset(token)
