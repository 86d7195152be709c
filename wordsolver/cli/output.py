"""Where results go: standard output, and the files to write."""

import codecs
import contextlib
import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Sequence

from wordsolver import jobs
from wordsolver.cli.arguments import Command
from wordsolver.cli.console import Console
from wordsolver.errors import InputError
from wordsolver.jobs import formats
from wordsolver.jobs.report import LexiconReport, Report, Rows
from wordsolver.rendering.cautions import GUESSED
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
        frequency = self._options.frequency
        self._frequencies = (
            {} if frequency is None else {frequency: formats.format_of(frequency, formats.PLAIN)}
        )
        if compiled == "-":
            raise InputError("a compiled lexicon is not written to standard output; give -o a file's name")
        others = {"--fix": fix, "--frequency": frequency, "--checkpoint": command.request.checkpoint}
        for flag, path in others.items():
            if path is not None and os.path.realpath(path) in map(os.path.realpath, self._saves):
                raise InputError(
                    f"{path} is named for both {flag} and --save; choose another file for one of them"
                )
        for path in [path for path in (*self._saves, *others.values(), compiled) if path is not None]:
            refuse_inputs(path, [0 if each == "-" else each for each in command.inputs])
            check_writable(path)

    def deliver(self, reports: Sequence[Report]) -> None:
        """A file that fails costs neither the printed result nor the other files."""
        if isinstance(first := reports[0], LexiconReport):
            first.lexicon.save(self._options.output)
            self._console.say(f"Compiled {len(first.lexicon):,} words into {self._options.output}")
            return
        files = [_File(path, format) for path, format in self._saves.items()]
        if isinstance(first, Rows):
            self._stream(first, files)
            for path, format in self._frequencies.items():
                files.append(file := _File(path, format))
                with file.open():
                    file.write([first.frequency(format).encode(errors="backslashreplace")])
            if self._console.is_heard and not self._frequencies:
                for remark in first.remarks(self._options.format):
                    self._console.say(remark)
        else:
            fixes = [_File(path, format) for path, format in self._fixes.items()]
            for file in (*files, *fixes):
                content = [formats.mended_book(reports)] if file in fixes else reports
                with file.open():
                    file.write(
                        formats.as_bytes(content, file.format, self._options.paper, self._options.per_page)
                    )
            self._print(reports)
            for file in (*(files if self._is_for_terminal() else ()), *fixes):
                if file.error is None:
                    self._console.say(f"Saved {file.path}")
            files += fixes
        errors = [file.error for file in files if file.error is not None]
        for error in errors[:-1]:
            self._console.fail(jobs.failure_of(error))
        if errors:
            raise errors[-1]

    def _print(self, reports: Sequence[Report]) -> None:
        console, format = self._console, self._options.format
        console.end_progress()
        if None not in (counts := [report.count_alone() for report in reports]):
            self._write(formats.counts_text(reports, counts, format))
        elif self._is_for_terminal():
            for index, report in enumerate(reports):
                console.write(formats.heading(reports, index))
                with console.writing():
                    if not report.show():
                        self._write(report.text())
                console.write(formats.guess_line(report))
            self._write(formats.summary(reports))
        else:
            self._write(formats.as_text(reports, format))
        console.flush()  # before any remark, which may share the pipe
        if (format == "csv" or None not in counts) and any(report.is_guessed for report in reports):
            console.say(GUESSED)  # since a table or a number cannot say so
        for report in reports if console.is_heard else ():
            for remark in report.remarks(format):
                console.say(f"Puzzle {report.number}: {remark}" if len(reports) > 1 else remark)

    def _write(self, texts: Iterable[str]) -> None:
        for text in texts:
            self._console.write(text)
            if not self._console.is_heard:
                return

    def _stream(self, rows: Rows, files: Sequence["_File"]) -> None:
        printed = rows.writer(self._options.format)
        writers = {file: rows.writer(file.format) for file in files}
        with contextlib.ExitStack() as stack:
            for file in files:
                stack.enter_context(file.open())
            for batch in itertools.chain(stack.enter_context(contextlib.closing(rows.batches)), [None]):
                self._console.write(printed.render(batch))
                self._console.flush()
                for file, writer in writers.items():
                    file.write([writer.render(batch).encode(errors="backslashreplace")])
                # With `| head`, a file is still wanted whole.
                if not (self._console.is_heard or files or self._frequencies):
                    return

    def _is_for_terminal(self) -> bool:
        return bool(self._options.format == "text") and sys.stdout.isatty()


class _File:
    """A file to save. Its own failure is kept in `error`, and leaves nothing on the disk."""

    def __init__(self, path: str, format: str) -> None:
        self.path, self.format = path, format
        self.error: Exception | None = None
        self._is_ascii = True

    @contextlib.contextmanager
    def open(self) -> Iterator[None]:
        """The file is saved if the block ends well."""
        with contextlib.ExitStack() as self._draft:
            with self._keeping_error():
                self._file = self._draft.enter_context(whole_file(self.path))
            yield
            with self._keeping_error():
                if self.error is None and self.format == "csv" and not self._is_ascii:
                    prepend(self._file, codecs.BOM_UTF8)  # or Excel takes it for a legacy encoding
                self._draft.close()

    def write(self, chunks: Iterable[bytes]) -> None:
        with self._keeping_error():
            for chunk in chunks if self.error is None else ():
                self._is_ascii = self._is_ascii and chunk.isascii()
                self._file.write(chunk)

    @contextlib.contextmanager
    def _keeping_error(self) -> Iterator[None]:
        try:
            with contextlib.ExitStack() as on_failure:
                on_failure.push(self._draft)  # which then removes the draft, and names the file
                yield
                on_failure.pop_all()
        except Exception as error:
            self.error = error
