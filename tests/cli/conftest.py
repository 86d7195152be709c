import io
import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from wordsolver.cli import main

FILES = {
    "grid.txt": "C A T S\nO X Y E\nW Z Q A\nT A C L\n",
    "words.txt": "SEAL\nCAT\nCOW\nEMU\n",
    "list.txt": "tea\nteas\neat\nseat\nstate\nquit\nqat\n",
    "boards.txt": "te/as\n\nz z / z z\nqi/tt\n",
}


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, with a few small inputs."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the command in this process: the words of a line, then any further arguments as they are."""

    def run(line, *more, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        try:
            status = main([*line.split(), *more])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def start():
    """Starts the command as a process, with pipes unless given other streams."""
    started = []

    def start(line, env=None, **options):
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        path = os.pathsep.join(sys.path)
        started.append(
            subprocess.Popen(
                [sys.executable, "-m", "wordsolver", *line.split()],
                env=os.environ | {"PYTHONPATH": path, "PYTHONUNBUFFERED": ""} | (env or {}),
                encoding="utf-8",
                **streams | options,
            )
        )
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def spawn(start):
    """Runs the command as a process, to its end."""

    def spawn(line, stdin="", **options):
        process = start(line, **options)
        out, err = process.communicate(stdin, timeout=60)
        return Ran(process.returncode, out, err)

    return spawn
