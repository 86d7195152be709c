"""Joins JavaScript modules into one script, since the saved page and the app each load only one.

It knows these forms, each at the start of a line, and refuses all others:

    import { a, b as c } from "./other.js";
    export function f() {}      (or `async function`, `class`, `const`)
"""

import functools
import posixpath
import re
from importlib.resources import files

_IMPORT = re.compile(r'^import \{([\w$,\s]*)\} from "(\.\.?/[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) ([\w$]+))", re.MULTILINE)
_COMMENT = re.compile(r"/\*\*.*?\*/|^ *//[^\n]*", re.MULTILINE | re.DOTALL)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*|\bimport(?:\(|\.meta).*", re.MULTILINE)


@functools.cache
def bundle(path_in_package: str) -> str:
    """The module at a path such as "app/web/main.js", after all that it imports. Each has its own scope."""
    exports: dict[str, list[str]] = {}
    parts = []

    def add(path: str, importers: tuple[str, ...]) -> None:
        if path in importers:
            raise ValueError(f"modules import each other: {' -> '.join((*importers, path))}")
        if path in exports:
            return

        def linked(match: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[2]))
            add(other, (*importers, path))
            names = [name.split() for name in match[1].split(",") if name.strip()]
            for name, *_ in names:
                if name not in exports[other]:
                    raise ValueError(f"{path} imports {name}, which {other} does not export")
            bindings = ", ".join(": ".join(name[::2]) for name in names)  # `a as b` becomes `a: b`
            return f"const {{ {bindings} }} = {_name_of(other)};"

        source = _IMPORT.sub(linked, _source(path))
        exports[path] = [name for _, name in _EXPORT.findall(source)]
        source = _EXPORT.sub(r"\1", source)
        if unknown := _OTHER_FORM.search(_COMMENT.sub("", source)):
            raise ValueError(f"{path} has a form that cannot be bundled: {unknown[0]}")
        returned = ", ".join(exports[path])
        parts.append(f"const {_name_of(path)} = (() => {{\n{source}\nreturn {{ {returned} }};\n}})();\n")

    add(path_in_package, ())
    return '"use strict";\n{\n' + "\n".join(parts) + "}\n"


def _name_of(path: str) -> str:
    return "$" + re.sub(r"\W", "_", path)


def _source(path: str) -> str:
    return files("wordsolver").joinpath(*path.split("/")).read_text(encoding="utf-8")
