"""Where results go: standard output, and the files to write."""

import codecs
import contextlib
import itertools
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from wordsolver import jobs
from wordsolver.cli.arguments import Command
from wordsolver.cli.console import Console
from wordsolver.errors import InputError
from wordsolver.jobs import formats
from wordsolver.jobs.report import LexiconReport, Report, Rows
from wordsolver.writing import check_writable, prepend, refuse_inputs, whole_file


class Output:
    """Made before the work, so that a file that cannot be written is refused at once."""

    def __init__(self, command: Command, console: Console) -> None:
        self._options, self._console = command.options, console
        self._saves = {path: formats.format_of(path, command.saved_formats) for path in self._options.save}
        fix, compiled = self._options.fix, self._options.output
        self._fixes = (
            {} if fix is None else {fix: formats.format_of(fix, (*formats.PLAIN, *formats.PICTURES))}
        )
        if compiled == "-":
            raise InputError("a compiled lexicon is not written to standard output; give -o a file's name")
        if fix in self._saves:
            raise InputError(f"{fix} is named for both --fix and --save; choose another file for one of them")
        for path in (*self._saves, *self._fixes, *([] if compiled is None else [compiled])):
            refuse_inputs(path, ["/dev/stdin" if each == "-" else each for each in command.inputs])
            check_writable(path)

    def deliver(self, reports: Sequence[Report]) -> None:
        """A file that fails costs neither the printed result nor the other files."""
        if isinstance(first := reports[0], Rows):
            return self._stream(first)
        if isinstance(first, LexiconReport):
            first.lexicon.save(self._options.output)
            return self._console.say(f"Compiled {len(first.lexicon):,} words into {self._options.output}")
        files = [(path, format, reports) for path, format in self._saves.items()]
        files += [(path, format, [formats.mended_book(reports)]) for path, format in self._fixes.items()]
        failures = {
            path: error for path, format, content in files if (error := self._save(path, format, content))
        }
        self._print(reports)
        for path, _, _ in files:
            if path not in failures and (self._is_for_terminal() or path in self._fixes):
                self._console.say(f"Saved {path}")
        if failures:
            *others, last = failures.values()
            for error in others:
                self._console.say(f"wordsolver: error: {jobs.failure_of(error).message}")
            raise last
        return None

    def _save(self, path: str, format: str, reports: Sequence[Report]) -> Exception | None:
        try:
            with _saving(path, format) as file:
                for chunk in formats.as_bytes(reports, format, self._options.paper, self._options.per_page):
                    file.write(chunk)
        except Exception as error:
            return error
        return None

    def _print(self, reports: Sequence[Report]) -> None:
        console, format = self._console, self._options.format
        console.end_progress()
        if None not in (answers := [report.short_answer() for report in reports]):
            self._write(filter(None, answers))
        elif self._is_for_terminal():
            for index, report in enumerate(reports):
                console.write(formats.heading(reports, index))
                with console.writing():
                    if not report.show():
                        self._write(report.text())
            self._write(formats.summary(reports))
        else:
            self._write(formats.as_text(reports, format))
        console.flush()  # before any remark, which may share the pipe
        for index, report in enumerate(reports if console.is_heard else ()):
            for remark in report.remarks(format):
                console.say(f"Puzzle {index + 1}: {remark}" if len(reports) > 1 else remark)

    def _write(self, texts: Iterable[str]) -> None:
        for text in texts:
            self._console.write(text)
            if not self._console.is_heard:
                return

    def _stream(self, rows: Rows) -> None:
        from wordsolver.rendering.records import RowWriter

        printed = RowWriter(self._options.format, rows.columns)
        with contextlib.ExitStack() as stack:
            files = [
                (stack.enter_context(_saving(path, format)), RowWriter(format, rows.columns))
                for path, format in self._saves.items()
            ]
            for batch in itertools.chain(stack.enter_context(contextlib.closing(rows.batches)), [None]):
                self._console.write(printed.render(batch))
                self._console.flush()
                for file, writer in files:
                    file.write(writer.render(batch).encode(errors="backslashreplace"))
                if not (self._console.is_heard or files):  # with `| head`, a file is still wanted whole
                    return

    def _is_for_terminal(self) -> bool:
        return bool(self._options.format == "text") and sys.stdout.isatty()


class _Saved:
    """Remembers whether all that was written is ASCII."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self.is_ascii = file, True

    def write(self, chunk: bytes) -> None:
        self.is_ascii = self.is_ascii and chunk.isascii()
        self._file.write(chunk)


@contextlib.contextmanager
def _saving(path: str, format: str) -> Iterator[_Saved]:
    with whole_file(path) as file:
        yield (saved := _Saved(file))
        if format == "csv" and not saved.is_ascii:
            prepend(file, codecs.BOM_UTF8)  # without which Excel takes the file for a legacy encoding
