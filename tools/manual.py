"""MkDocs hooks. They make the home page from the README, and the Python reference from the docstrings.

The pages under docs/ stay plain Markdown, so whatever only the built manual can show is added here.
"""

import re
import runpy
from collections.abc import Iterator
from pathlib import Path

import griffe
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import get_plugin_logger
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).resolve().parents[1]
NAMES = runpy.run_path(str(ROOT / "wordsolver/__init__.py"), {"__path__": [""]})["__all__"]
NOTICES = "wordsolver/data/SCOWL-NOTICES.txt"

# Each page of the Python reference: its title, and the parts of the package whose names it shows.
PAGES = {
    "values": ("Grids, lexicons and rules", {"model"}),
    "searches": ("Word searches", {"lines"}),
    "boards": ("Boards", {"boggle"}),
    "making": ("Making puzzles", {"making"}),
    "files": ("Reading and saving", {"reading", "views"}),
    "errors": ("Errors and notes", {"errors", "feedback"}),
}

# Only a call makes these, so their constructors are neither shown nor checked.
RESULTS = {"Guesses", "Matches", "Round", "Snakes", "Solution", "Strands", "Survey"}

log = get_plugin_logger("manual")
public: dict[str, griffe.Object] = {}


def on_files(files: Files, config: MkDocsConfig) -> Files:
    package = griffe.load(
        "wordsolver", search_paths=[ROOT], extensions=griffe.load_extensions(Tidy), allow_inspection=False
    )
    public.clear()
    for name in NAMES:
        public[name] = package[name].final_target
        for gap in gaps(public[name]):
            log.warning(gap)

    made = {"index.md": (ROOT / "README.md").read_text("utf-8").replace("](docs/", "](")}
    made[NOTICES] = (ROOT / NOTICES).read_text("utf-8")
    made |= {f"python/{page}.md": f"# {title}\n" for page, (title, _) in PAGES.items()}
    page_of = {part: page for page, (_, parts) in PAGES.items() for part in parts}
    for name in sorted(public, key=lambda name: (public[name].is_class, name)):
        page = page_of[public[name].path.split(".")[1]]
        options = "    options: {merge_init_into_class: false}\n" * (name in RESULTS)
        made[f"python/{page}.md"] += f"\n::: wordsolver.{name}\n{options}"
    for path, content in made.items():
        files.append(File.generated(config, path, content=content))
    return files


def gaps(item: griffe.Object) -> Iterator[str]:
    """What the docstrings of a public function or class leave unexplained."""
    if not item.docstring:
        yield f"{item.path} has no docstring"
        return
    described = {
        entry.name.lstrip("*")
        for section in item.docstring.parse("google", warnings=False)
        if section.kind in ("parameters", "other parameters", "attributes")
        for entry in section.value
    }
    for name in arguments(item):
        if name not in described:
            yield f"{item.path} does not describe `{name}`"
    if item.is_class:
        for name, member in item.all_members.items():
            if member.is_function and not name.startswith("_"):
                yield from gaps(member)


def arguments(item: griffe.Object) -> list[str]:
    """The names that a call takes. For a named tuple, these are its fields."""
    if item.is_class:
        if "NamedTuple" in map(str, item.bases):
            return [name for name, member in item.members.items() if "instance-attribute" in member.labels]
        if item.name in RESULTS or "__init__" not in item.members:
            return []
    return [each.name for each in item.parameters if each.name not in ("self", "cls")]


class Tidy(griffe.Extension):
    """Prepares the objects that griffe reads from the source."""

    def on_class_members(self, *, cls: griffe.Class, **_: object) -> None:
        """Shows a class's `__new__` as its constructor."""
        if "__new__" in cls.members and "__init__" not in cls.members:
            parameters = griffe.Parameters(griffe.Parameter("self"), *list(cls["__new__"].parameters)[1:])
            cls.set_member("__init__", griffe.Function("__init__", parameters=parameters))

    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        """Links the public names in a docstring, and marks its doctests as code."""
        if obj.docstring:
            text = re.sub(f"`({'|'.join(NAMES)})`", r"[`\1`][wordsolver.\1]", obj.docstring.value)
            doctest = re.compile(r"^( *)>>> .*(?:\n.+)*", re.MULTILINE)
            obj.docstring.value = doctest.sub(r"\1```pycon\n\g<0>\n\1```", text)


def on_page_markdown(markdown: str, **_: object) -> str:
    """Links each `call()`, `Class` and `Class.method()` to the reference, and mends bars in tables."""

    def linked(found: re.Match[str]) -> str:
        name = found["name"]
        head = name and name.split(".")[0]
        if head in public and (public[head].is_class or found["call"]):
            return f"[{found[0]}][wordsolver.{name}]"
        return found[0]

    # Code blocks, headings and links are matched only so that they are left alone.
    pattern = (
        r"^```(?s:.*?)^```|^#.*|\[[^]\n]*\]\(|`(?P<name>\w+(?:\.\w+(?=\())?)(?P<call>\([^`]*\))?`|`[^`]*`"
    )
    markdown = re.sub(pattern, linked, markdown, flags=re.MULTILINE)
    # GitHub needs `\|` for a bar in a table's code, but Python-Markdown would show the backslash.
    return re.sub(r"`[^`\n]*`", lambda code: code[0].replace(r"\|", "|"), markdown)
