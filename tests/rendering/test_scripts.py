"""Joining JavaScript modules into one script."""

import shutil
import subprocess

import pytest

from wordsolver.rendering import scripts


@pytest.fixture
def bundled(monkeypatch):
    def bundled(modules):
        monkeypatch.setattr(scripts, "_source", modules.__getitem__)
        return scripts.bundle.__wrapped__("a/main.js")

    return bundled


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_each_module_runs_once_in_a_scope_of_its_own(bundled):
    script = bundled(
        {
            "a/main.js": 'import {\n  twice as double,\n  Box,\n} from "./box.js";\n'
            'import { name } from "../b/base.js";\n'
            '/** @type {import("./box.js").Box} */\n'
            "const own = new Box();\nconsole.log(double(name), own.size);",
            "a/box.js": 'import { name } from "../b/base.js";\nconst own = name.length;\n'
            "export class Box { size = own; }\nexport function twice(text) { return text + text; }",
            "b/base.js": 'console.log("base");\nexport const name = "ab"; // no last newline',
        }
    )
    ran = subprocess.run(["node"], input=script, capture_output=True, text=True, check=True)
    assert ran.stdout == "base\nabab 2\n"


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ('import { a } from "./main.js";', "a/main.js -> a/main.js"),
        ('import { b } from "./x.js";', "imports b, which a/x.js does not export"),
        ('import a from "./x.js";', "cannot be bundled"),
        ('import * as x from "./x.js";', "cannot be bundled"),
        ('import { a } from "library";', "cannot be bundled"),
        ('const x = import("./x.js");', "cannot be bundled"),
        ("export default 1;", "cannot be bundled"),
        ("export let changing = 1;", "cannot be bundled"),
    ],
)
def test_what_cannot_be_joined_is_refused(bundled, source, complaint):
    with pytest.raises(ValueError, match=complaint):
        bundled({"a/main.js": source, "a/x.js": "export const a = 1;"})
