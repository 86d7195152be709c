"""One build chooses a kernel that the processor can run, tried on older ones under emulation."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conditions import without_sanitizers

import wordsolver

CAN_EMULATE = platform.machine() == "x86_64" and shutil.which("qemu-x86_64")
pytestmark = [without_sanitizers, pytest.mark.skipif(not CAN_EMULATE, reason="this needs qemu-x86_64")]

EVERY_STEP = """
from wordsolver import *
from wordsolver.engine.kernels import current_name
words, rows = Lexicon(["otter", "otters", "tot", "quest", "żółw"]), ["ottersquestżółw"] * 15
print(current_name())
print(len(find_words(rows, words)), solve_boggle(rows, words).words, score_boards(["otq/ste/tsr"], words))
"""


def python(*arguments, cpu=None, kernel=""):
    emulator = ["qemu-x86_64", "-cpu", cpu] if cpu else []
    settings = {"WORDSOLVER_KERNEL": kernel, "PYTHONPATH": str(Path(wordsolver.__file__).parents[1])}
    command = [*emulator, sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | settings)


@pytest.mark.parametrize(("cpu", "kernel"), [("Nehalem", "portable"), ("Haswell", "avx2")])
def test_an_older_processor_gives_the_same_results(cpu, kernel):
    _, results = python("-c", EVERY_STEP).stdout.splitlines()
    assert python("-c", EVERY_STEP, cpu=cpu).stdout.splitlines() == [kernel, results]


def test_a_kernel_that_the_processor_lacks_is_an_error():
    ran = python("-m", "wordsolver", "--version", cpu="Nehalem", kernel="avx2")
    assert ran.returncode == 2 and "lacks that kernel" in ran.stderr


def test_a_processor_below_the_baseline_is_refused():
    ran = python("-m", "wordsolver", "boggle", "teas", cpu="Penryn")
    assert ran.returncode == 2 and "x86-64-v2" in ran.stderr and "Traceback" not in ran.stderr
