"""`wordsolver audit`"""

import contextlib
from argparse import Namespace
from functools import partial

from wordsolver.cli.output import PLAIN_FORMATS, deliver, saved_format
from wordsolver.cli.words import puzzle, unwanted
from wordsolver.errors import InputError
from wordsolver.lines.audit import audit
from wordsolver.reading.files import source_name
from wordsolver.rendering.findings import audit_csv, audit_json, audit_text


def run(options: Namespace) -> int:
    saved_format(options, PLAIN_FORMATS)
    grid, lexicon = puzzle(options)
    if lexicon is None:
        raise InputError(f"{source_name(options.grid)} has no word list; give the file that lists its words")
    report = audit(
        grid,
        lexicon,
        forbid=unwanted(options.forbid, lexicon, options) if options.forbid else None,
        directions=options.directions,
        wrap=options.wrap,
        min_length=options.min_length or 1,
        threads=options.threads,
    )
    forms = {"text": audit_text, "txt": audit_text, "json": audit_json, "csv": audit_csv}
    with contextlib.suppress(BrokenPipeError):  # the status is a result too
        deliver(options, {name: partial(render, report) for name, render in forms.items()})
    return 0 if report.ok else 1
