"""Where results go: standard output, and the files to write."""

import contextlib
import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from wordsolver.cli.arguments import Command
from wordsolver.cli.binding import view_settings
from wordsolver.cli.console import Console
from wordsolver.cli.options import COMMANDS
from wordsolver.errors import InputError
from wordsolver.failures import failure_of
from wordsolver.rendering.cautions import GUESSED
from wordsolver.rendering.file_types import PICTURES, PLAIN
from wordsolver.views import Result, View, formats, views_of
from wordsolver.writing import check_writable, mark_as_utf8, refuse_inputs, whole_file

if TYPE_CHECKING:
    from wordsolver.views.rows import Rows


class Output:
    """Made before the work, so that a file that cannot be written is refused at once."""

    def __init__(self, command: Command, console: Console) -> None:
        self._name, self._given, self._console = command.name, command.given, console
        self._format: str = self._given.get("format", "text")
        saves = dict.fromkeys(self._given.get("save", ()))
        self._saves = [_File(path, COMMANDS[command.name].saved_formats) for path in saves]
        self._fix = _File(self._given["fix"], PLAIN + PICTURES) if "fix" in self._given else None
        self._frequency = _File(self._given["frequency"], PLAIN) if "frequency" in self._given else None
        if self._saves or self._fix or "paper" in self._given:
            view_settings(self._given).page()  # refuses a bad option
        if self._given.get("output") == "-":
            raise InputError("a compiled lexicon is not written to standard output; give -o a file's name")
        names = [name for name in ("fix", "frequency", "checkpoint", "output") if name in self._given]
        for name in names:
            if os.path.realpath(path := self._given[name]) in map(os.path.realpath, saves):
                raise InputError(
                    f"{path} is named for both --{name} and --save; choose another file for one of them"
                )
        for path in [*saves, *map(self._given.__getitem__, names)]:
            refuse_inputs(path, [0 if each == "-" else each for each in command.inputs])
            check_writable(path)

    def deliver(self, results: Sequence[Result]) -> bool:
        """False if the answer is no. A file that fails costs neither the printed result nor other files."""
        ok, first = True, results[0].value
        if self._name == "compile":
            first.save(self._given["output"])
            self._console.say(f"Compiled {len(first):,} words into {self._given['output']}")
        elif self._name in ("score", "roll"):
            self._deliver_rows(first)
        else:
            ok = self._deliver_views(results)
        errors = [file.error for file in (*self._saves, self._fix, self._frequency) if file and file.error]
        for error in errors[:-1]:
            self._console.fail(failure_of(error))
        if errors:
            raise errors[-1]
        return ok

    def _deliver_views(self, results: Sequence[Result]) -> bool:
        settings = view_settings(self._given)
        views = views_of(results, settings)
        for file in self._saves:
            file.save(formats.as_bytes(views, file.format))
        if self._fix:
            from wordsolver.jobs.audit import mended_book

            self._fix.save(formats.as_bytes(views_of(mended_book(results), settings), self._fix.format))
        self._print(views)
        for saved in (*(self._saves if self._is_for_terminal() else ()), self._fix):
            if saved and saved.error is None:
                self._console.say(f"Saved {saved.path}")
        return all(view.ok for view in views)

    def _print(self, views: Sequence[View]) -> None:
        console, format, count_only = self._console, self._format, "count_only" in self._given
        console.end_progress()
        drawn = [False] * len(views)
        if count_only:
            self._write(formats.totals_text(views, format))
        elif self._is_for_terminal():
            for index, view in enumerate(views):
                console.write(formats.heading(views, index))
                with console.writing():
                    drawn[index] = self._draw(view)
                self._write(view.below_drawing() if drawn[index] else view.text())
                console.write(formats.guess_line(view))
            self._write(formats.summary(views))
        else:
            self._write(formats.as_text(views, format))
        console.flush()  # before any remark, which may share the pipe
        if (format == "csv" or count_only) and any(view.is_guessed for view in views):
            console.say(GUESSED)  # since a table or a number cannot say so
        for view, is_drawn in zip(views, drawn, strict=True) if console.is_heard and not count_only else ():
            for remark in view.remarks(format, is_drawn):
                console.say(f"Puzzle {view.number}: {remark}" if len(views) > 1 else remark)

    def _draw(self, view: View) -> bool:
        """Draw a result on the terminal. False if plain text serves better."""
        if self._name == "check":
            from wordsolver.boggle.verdict import board_judged
            from wordsolver.rendering.terminal import show_verdicts

            show_verdicts(board_judged(view.result[0]), view.result)
            return True
        if (key := view.terminal_key()) is not None:
            from wordsolver.rendering.terminal import show_key

            show_key(key, brief=self._name == "optimize")
        return key is not None

    def _write(self, texts: Iterable[str]) -> None:
        for text in texts:
            self._console.write(text)
            if not self._console.is_heard:
                return

    def _deliver_rows(self, rows: "Rows") -> None:
        from wordsolver.views.rows import frequency_table, summary

        self._stream(rows, self._saves)
        if rows.totals and self._frequency:
            table = frequency_table(rows.totals, self._frequency.format)
            self._frequency.save([table.encode(errors="backslashreplace")])
        elif rows.totals and self._console.is_heard and self._format != "json":
            for remark in summary(rows.totals):
                self._console.say(remark)

    def _stream(self, rows: "Rows", files: Sequence["_File"]) -> None:
        from wordsolver.views.rows import writer_for

        printed = writer_for(rows, self._format)
        writers = {file: writer_for(rows, file.format) for file in files}
        with contextlib.ExitStack() as stack:
            for file in files:
                stack.enter_context(file.open())
            for batch in itertools.chain(stack.enter_context(contextlib.closing(rows.batches)), [None]):
                self._console.write(printed.render(batch))
                self._console.flush()
                for file, writer in writers.items():
                    file.write([writer.render(batch).encode(errors="backslashreplace")])
                # With `| head`, a file is still wanted whole.
                if not (self._console.is_heard or files or self._frequency):
                    return

    def _is_for_terminal(self) -> bool:
        return self._format == "text" and sys.stdout.isatty()


class _File:
    """A file to save. Its own failure is kept in `error`, and leaves nothing on the disk."""

    def __init__(self, path: str, allowed: Sequence[str]) -> None:
        self.path, self.format = path, formats.format_of(path, allowed)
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
                    mark_as_utf8(self._file)
                self._draft.close()

    def save(self, chunks: Iterable[bytes]) -> None:
        with self.open():
            self.write(chunks)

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
