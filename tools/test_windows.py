"""Cross-builds the core for Windows with mingw-w64, and runs the tests under Wine.

python tools/test_windows.py [PYTEST ARGUMENTS]

It needs wine, x86_64-w64-mingw32-gcc and micromamba on PATH, and Cython and setuptools in this Python.
Windows Python comes from conda-forge, and its packages from PyPI. They are kept for the next run.
"""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

from setuptools import Extension

ROOT = Path(__file__).resolve().parents[1]
# Outside the project, since Wine links to the whole disk, and setuptools would search it for packages.
FOLDER = Path.home() / ".cache/wordsolver-windows"
PYTHON, PROJECT = FOLDER / "python", FOLDER / "project"
VERSION = "3.11"

# pip judges a package's conditions by this system, and so leaves out what only Windows needs.
TEST_TOOLS = ["colorama", "fpdf2", "httpx", "hypothesis", "openpyxl", "pytest", "pytest-timeout", "xlwt"]
TEST_TOOLS += ["psutil", "websockets", "word-search-generator"]

# Under Wine, any ProcessPoolExecutor hangs when it is sent large arguments. The tests of the app's
# routes hang as they stop its server, whose output stays open.
LEFT_OUT = "not (test_executors and processes) and not test_server.py"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def install_python() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [name for extra in ("photo", "app") for name in project["optional-dependencies"][extra]]
    packages = [*project["dependencies"], *(name for name in extras if project["name"] not in name)]
    conda = "--quiet", "--yes", "--platform", "win-64", "--channel", "conda-forge"
    run("micromamba", "create", *conda, "--prefix", PYTHON, f"python={VERSION}")
    wheels = "--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"
    target = "--target", PYTHON / "Lib/site-packages"
    run(sys.executable, "-m", "pip", "install", "--quiet", *wheels, *target, *packages, *TEST_TOOLS)
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # pip's own, put where Linux would look for it


def build() -> None:
    """The build for this system gives the C and the bundled lists, which are the same everywhere."""
    run(sys.executable, "setup.py", "--quiet", "build_ext", "--inplace")
    with mock.patch("setuptools.setup") as setup:
        runpy.run_path("setup.py")
    shutil.rmtree(PROJECT, ignore_errors=True)
    shutil.copytree(ROOT, PROJECT, ignore=shutil.ignore_patterns(".*", "build", "*.so", "__pycache__"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_module, setup.call_args.kwargs["ext_modules"]))


def compile_module(module: Extension) -> None:
    flags = ["-shared", "-O2", "-w", "-static-libgcc", "-DMS_WIN64"]
    flags += [] if module.name.endswith(".cpu") else ["-msse4.2", "-mpopcnt"]
    flags += [f"-D{name}={value}" for name, value in module.define_macros]
    flags += [f"-I{folder}" for folder in (PYTHON / "include", *module.include_dirs)]
    target = PROJECT / (module.name.replace(".", "/") + ".pyd")
    run("x86_64-w64-mingw32-gcc", *flags, *module.sources, PYTHON / "python3.dll", "-o", target)


def main() -> int:
    os.chdir(ROOT)
    if not PYTHON.exists():
        install_python()
    build()
    wine = {"WINEPREFIX": str(FOLDER / "wine"), "WINEDEBUG": "-all", "WINEPATH": str(PYTHON / "Library/bin")}
    wine["WINEDLLOVERRIDES"] = (
        "ucrtbase=n,b"  # Python's own C library, since NumPy needs more than Wine's has
    )
    wine["PYTHONPATH"] = f"Z:{PROJECT}"  # Wine's drive for the whole disk
    command = ["wine", PYTHON / "python.exe", "-m", "pytest", "-k", LEFT_OUT, *sys.argv[1:]]
    # Python under Wine needs pipes for its streams: it takes a file or a closed stream for an invalid handle.
    with subprocess.Popen(
        command,
        cwd=PROJECT,
        env=os.environ | wine,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as tests:
        for line in tests.stdout or ():
            print(line.decode(errors="replace").rstrip(), flush=True)
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main())
