"""Fuzz one parser with atheris:

    python tests/fuzzing/fuzz.py TARGET [libFuzzer options, such as -max_total_time=180]

A failing input is saved in the current folder. Give its name as an option to run it again.
"""

import importlib
import pkgutil
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.append(str(Path(__file__).parents[1] / "support"))  # for the helpers that the tests share

with atheris.instrument_imports(include=["wordsolver"]):
    from fuzz_targets import TARGETS

    from wordsolver import reading

    # The reader imports its sources lazily, which would be too late to instrument them.
    for module in pkgutil.walk_packages(reading.__path__, "wordsolver.reading."):
        importlib.import_module(module.name)


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    program, name, *options = sys.argv
    target = TARGETS[name]
    # libFuzzer exits without unwinding, so a folder made for each run would never be removed.
    folder = Path(tempfile.gettempdir(), f"wordsolver-fuzz-{name}")
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    inputs = [] if any(not option.startswith("-") for option in options) else [str(corpus)]
    atheris.Setup([program, "-timeout=10", *options, *inputs], lambda data: target.accepts(data, folder))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
