"""Builds the sdist and, from it, the manylinux wheel; checks both; and puts them into dist/.

python3 tools/build_wheel.py [PYTHON...] also tries the wheel on each further interpreter.
It ends with the test step of the Wheels workflow.
"""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ["abi3audit", "auditwheel", "build", "twine", "wheel"]
MAX_BYTES = 4_000_000
REQUIRED = ["py.typed", "_core/cpu.pyi", "data/english.packed", "data/SCOWL-NOTICES.txt", "data/themes.txt"]
REQUIRED += ["reading/vision/letters.npz", "app/web/main.js", "app/web/icon.svg"]

EXAMPLES = [ROOT / "examples/letter_grid.txt", ROOT / "examples/words_to_search.txt"]
JOBS: dict[str, list[str | Path]] = {
    "Found 40 words": ["search", *EXAMPLES, "--save", "answers.html", "--save", "key.pdf"],
    "ALBATROSS": ["read", "key.pdf"],
    "plasterings": ["boggle", "pers/latg/sine/ters"],
    '"valid": true': ["check", "ilaw/bnge/iuao/asrl", "BINGO", "--format", "json"],
}


def run(*command: str | Path, folder: Path) -> str:
    result = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    require(result.returncode == 0, f"{result.stdout}\n{' '.join(map(str, command))} failed")
    return result.stdout


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(complaint)


def environment(python: str, packages: list[str], folder: Path) -> Path:
    """The program folder of a new virtual environment."""
    programs = Path(tempfile.mkdtemp(dir=folder), "bin")
    run(python, "-m", "venv", programs.parent, folder=folder)
    run(programs / "pip", "install", "--only-binary", ":all:", *packages, folder=folder)
    return programs


def build(tools: Path, folder: Path) -> tuple[Path, Path]:
    run(tools / "python", "-m", "build", "--outdir", folder, ROOT, folder=folder)
    (sdist,), (plain,) = folder.glob("*.tar.gz"), folder.glob("*.whl")
    # The core needs only the C library, so there is nothing to repair: the wheel just takes its tag.
    report = " ".join(run(tools / "auditwheel", "show", plain, folder=folder).split())
    tags = re.findall(r'consistent with the following platform tag: "(manylinux\w+)"', report)
    require(tags, f"{report}\nthe wheel is not fit for manylinux")
    run(tools / "wheel", "tags", "--remove", "--platform-tag", tags[0], plain, folder=folder)
    return sdist, next(folder.glob("*.whl"))


def check(tools: Path, sdist: Path, wheel: Path, folder: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    require("-cp311-abi3-" in wheel.name, f"{wheel.name} is not for the stable ABI")
    require(wheel.stat().st_size < MAX_BYTES, f"the wheel has {wheel.stat().st_size:,} bytes")
    require(not [name for name in names if name.endswith(".c")], "the wheel holds C")
    for name in REQUIRED:
        require(f"wordsolver/{name}" in names, f"the wheel lacks {name}")
    run(tools / "abi3audit", "--strict", wheel, folder=folder)
    run(tools / "twine", "check", "--strict", sdist, wheel, folder=folder)


def try_out(python: str, wheel: Path, folder: Path) -> None:
    programs = environment(python, [str(wheel)], folder)
    for expected, arguments in JOBS.items():
        output = run(programs / "wordsolver", *arguments, folder=folder)
        require(expected in output, f"{output}\n`wordsolver {arguments[0]}` did not print {expected}")
    print("The wheel works on", run(programs / "python", "--version", folder=folder).strip())


def test_as_the_workflow_does(wheel: Path, sdist: Path, folder: Path) -> None:
    """cibuildwheel installs the wheel, and runs its test command from outside the uncompiled source."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["cibuildwheel"]
    programs = environment(sys.executable, [str(wheel), *settings["test-requires"]], folder)
    shutil.unpack_archive(sdist, folder / "source")
    (source,) = (folder / "source").iterdir()
    program, *arguments = (
        part.replace("{project}", str(source)) for part in shlex.split(settings["test-command"])
    )
    print(
        "The workflow's tests:",
        run(programs / program, *arguments, folder=folder).splitlines()[-1].strip("= "),
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tools = environment(sys.executable, TOOLS, folder)
        sdist, wheel = build(tools, folder)
        check(tools, sdist, wheel, folder)
        for python in sys.executable, *sys.argv[1:]:
            try_out(python, wheel, folder)
        test_as_the_workflow_does(wheel, sdist, folder)
        (ROOT / "dist").mkdir(exist_ok=True)
        for path in sdist, wheel:
            shutil.copy(path, ROOT / "dist")
            print(f"dist/{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
