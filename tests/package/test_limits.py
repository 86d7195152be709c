"""Input past the limits, and past the memory, each in a process that may have 2 GB."""

import gzip
import subprocess
import sys

import pytest
from conditions import on_linux, without_sanitizers

pytestmark = [on_linux, without_sanitizers]

PROGRAM = """
import resource
from wordsolver import *
small = Lexicon(["cat"])
{setup}
resource.setrlimit(resource.RLIMIT_AS, ({cap}, {cap}))
try:
    {call}
except (WordSolverError, MemoryError) as error:
    print(type(error).__name__, error)
print(solve_boggle("cats", small).words)
"""


def outcome(call, cap=2_000_000_000, setup="", folder=None):
    program = PROGRAM.format(call=call, cap=cap, setup=setup)
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=folder)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith("['cat']\n")
    return result.stdout


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("Grid(['a' * 10_001] * 10_000)", "100,000,000 cells"),
        ("Grid([['a'] * 100_000] * 100_000)", "100,000,000 cells"),
        ("optimize((100_000, 100_000), small)", "100,000,000 cells"),
        ("Grid([[chr(0x20000 + n) for n in range(65_001)]])", "65,000 distinct"),
        ("Lexicon(['a'] * 50_000_001)", "50,000,000 words"),
        ("Lexicon(['a' * 1001])", "1,000 letters"),
        ("Lexicon(['a' * 10**8])", "1,000 letters"),
        ("Lexicon(['a' * 10**6] * 10**4)", "1,000 letters"),
        ("Lexicon([chr(0x20000 + n) for n in range(66_000)])", "65,000 distinct"),
        ("Lexicon(['a' + '\\u0301\\u0323' * 10**6])", "1,000"),
        ("trace('abcd', 'a' + '\\u0301\\u0323' * 10**6)", "1,000"),
        ("trace('abcd', 'a' * 1001)", "1,000"),
        ("find_words(['ab' * 3000] * 6000, ['ab'])", "50,000,000 occurrences"),
    ],
)
def test_past_a_limit(call, cause):
    message = outcome(call)
    assert message.startswith("LimitError") and cause in message


@pytest.mark.parametrize("reader", ["Lexicon", "Grid"])
@pytest.mark.parametrize("line", [b"a", b"a\n"])
def test_a_gzip_bomb(tmp_path, reader, line):
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(line * (1 << 23)) * 600)
    assert outcome(f"{reader}.from_file('bomb.gz')", folder=tmp_path).startswith("LimitError bomb.gz")


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("", "Lexicon(f'{n}' + 'a' * 900 for n in range(60_000))"),
        ("grid = Grid(['a' * 8000] * 8000)", "solve_boggle(grid, small)"),
        ("grid = Grid(['a' * 3000] * 3000)", "find_words(grid, ['a', 'aa'], threads=2)"),
    ],
)
def test_running_out_of_memory(setup, call):
    assert outcome(call, 300_000_000, setup).startswith("MemoryError")
