"""Builds the core, and packs the bundled word lists. Every .pyx under wordsolver/_core is one module.

WORDSOLVER_CHECKED=1 builds with bounds checks, AddressSanitizer and UBSan.
WORDSOLVER_C_CACHE names a folder where the generated C is kept, so that another build can reuse it.
"""

import gzip
import os
import runpy
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("wordsolver/_core")
DATA = Path("wordsolver/data")
PACKER = CORE / "words/packing.py"
CHECKED = os.environ.get("WORDSOLVER_CHECKED") == "1"
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
VARIANT = "checked" if CHECKED else "release"  # their objects must not mix

# The stable ABI hides these flags, and Cython's modules import `inspect` to learn them, which takes as
# long as starting Python. So the flags are given, and the call that asks for them is cut out.
ASKING_INSPECT = b"__Pyx_init_co_variables() == 0"
NOT_ASKING = b"((void)__Pyx_init_co_variables, (void)__Pyx_init_co_variable, 1)"  # so that none is unused
CODE_FLAGS = {
    "CO_OPTIMIZED": 0x1,
    "CO_NEWLOCALS": 0x2,
    "CO_VARARGS": 0x4,
    "CO_VARKEYWORDS": 0x8,
    "CO_GENERATOR": 0x20,
    "CO_COROUTINE": 0x80,
    "CO_ASYNC_GENERATOR": 0x200,
}
STABLE_MACROS = [("Py_LIMITED_API", "0x030B0000"), *((name, str(bit)) for name, bit in CODE_FLAGS.items())]

DIRECTIVES = {
    "language_level": 3,
    "cdivision": True,
    "boundscheck": CHECKED,
    "wraparound": False,
    "auto_pickle": False,
    "binding": False,
    "embedsignature": True,  # so that stubtest can hold the stubs to the real arguments
    "embedsignature.format": "clinic",
}


def extension(source: Path) -> Extension:
    macros = STABLE_MACROS * STABLE_ABI + [("WORDSOLVER_CHECKED", "1")] * CHECKED
    return Extension(
        ".".join(source.with_suffix("").parts),
        [path.as_posix() for path in [source, *sorted(source.parent.glob("*.c"))]],
        include_dirs=[CORE.as_posix()],
        depends=[path.as_posix() for path in sorted(CORE.rglob("*.h"))],
        define_macros=[*macros, ("CYTHON_CLINE_IN_TRACEBACK", "0")],
        py_limited_api=STABLE_ABI,
    )


def pack_list(name: Path, target: Path) -> None:
    """In plain Python, since a core that is built for another system cannot be run."""
    text, ranks = name.with_suffix(".txt.gz"), name.with_suffix(".ranks.gz")
    sources = [path for path in (text, ranks) if path.exists()]
    if target.exists() and all(path.stat().st_mtime < target.stat().st_mtime for path in [*sources, PACKER]):
        return
    words, *rest = (gzip.decompress(path.read_bytes()) for path in sources)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(runpy.run_path(str(PACKER))["pack"](words.decode().split(), *rest))


class BuildCore(build_ext):
    """Chooses flags for the compiler in use, and compiles on every processor."""

    def run(self) -> None:
        super().run()
        for built, in_place in self.packed_lists().items():
            pack_list(Path(in_place), Path(built))
            if self.inplace:
                self.copy_file(built, in_place)

    def packed_lists(self) -> dict[str, str]:
        """Where each is built, and where it lies in a checkout."""
        files = [DATA / text.name.replace(".txt.gz", ".packed") for text in sorted(DATA.glob("*.txt.gz"))]
        return {os.path.join(self.build_lib, file): str(file) for file in files}

    def get_outputs(self) -> list[str]:
        return sorted({*super().get_outputs(), *self.packed_lists()})

    def get_output_mapping(self) -> dict[str, str]:
        return super().get_output_mapping() | (self.packed_lists() if self.inplace else {})

    def build_extensions(self) -> None:
        for module in self.extensions:
            module.extra_compile_args, module.extra_link_args = self.flags(module.name)
        if self.compiler.compiler_type == "msvc" and not self.compiler.initialized:
            self.compiler.initialize()  # which is not safe to leave to the threads
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(self.build_extension, self.extensions))

    def flags(self, name: str) -> tuple[list[str], list[str]]:
        if self.compiler.compiler_type == "msvc":
            return ["/std:c11", "/O2", *["/fsanitize=address"] * CHECKED], []
        if CHECKED:
            sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
            compiling, linking = ["-O0", "-g1", "-fno-wrapv", *sanitizers], sanitizers
        else:
            compiling, linking = ["-O3", "-g0", "-Wno-sign-compare"], []
        # The module that refuses an older processor must itself run on one. The vector steps
        # name their own instruction sets, function by function.
        if self.target_is_x86() and not name.endswith(".cpu"):
            compiling += ["-msse4.2", "-mpopcnt"]
        return [*compiling, "-fvisibility=hidden"], linking

    def target_is_x86(self) -> bool:
        target = os.environ.get("ARCHFLAGS") or self.plat_name
        return "x86_64" in target and "arm64" not in target


def core_modules() -> list[Extension]:
    modules: list[Extension] = cythonize(
        [extension(source) for source in sorted(CORE.rglob("*.pyx"))],
        build_dir=f"build/{VARIANT}/c",
        compiler_directives=DIRECTIVES,
        quiet=True,
        cache=os.environ.get("WORDSOLVER_C_CACHE", False),
    )
    for generated in (Path(module.sources[0]) for module in modules):
        if STABLE_ABI and ASKING_INSPECT in (code := generated.read_bytes()):
            generated.write_bytes(code.replace(ASKING_INSPECT, NOT_ASKING))
    return modules


setup(
    ext_modules=core_modules(),
    cmdclass={"build_ext": BuildCore},
    options={
        "build": {"build_base": f"build/{VARIANT}"},
        "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
    },
)
