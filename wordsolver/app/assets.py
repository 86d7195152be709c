"""The app's page and what it loads. They are a fixed table, so no address names a file."""

from collections.abc import Mapping
from html import escape
from importlib.resources import files
from string import Template

from wordsolver.app.limits import Limits
from wordsolver.making.outlines import OUTLINES
from wordsolver.model.languages import LANGUAGES
from wordsolver.model.rules import GAMES
from wordsolver.model.shape import SHAPES
from wordsolver.rendering.scripts import bundle
from wordsolver.rendering.viewer import viewer_style

_GAME_NAMES = {
    "classic": "Boggle",
    "big": "Big Boggle",
    "super-big": "Super Big Boggle",
    "spellcast": "SpellCast",
    "leetcode": "LeetCode",
}


def assets(token: str | None, limits: Limits) -> dict[str, tuple[str, str]]:
    """The content and the media type at each path."""
    games = {game: _GAME_NAMES.get(game, game.replace("-", " ").title()) for game in GAMES}
    languages = {code: language.name for code, language in LANGUAGES.items()}
    page = Template(_own("app.html")).substitute(
        query=f"?token={token}" if token else "",
        games=_options({"any": "Guess it", "search": "Word search"}) + _options(games),
        languages=_options({"": "Any language"}) + _options(languages),
        outlines=_options({name: name.title() for name in OUTLINES if name not in SHAPES}),
        upload_bytes=limits.upload_bytes,
        megabytes=f"{limits.upload_bytes / 1e6:g}",
    )
    return {
        "/": (page, "text/html"),
        "/app.css": (viewer_style() + _own("app.css"), "text/css"),
        "/app.js": (bundle("app/web/main.js"), "text/javascript"),
        "/icon.svg": (_own("icon.svg"), "image/svg+xml"),
    }


def _options(names: Mapping[str, str]) -> str:
    ordered = sorted(names.items(), key=lambda pair: pair[1])
    return "".join(f'<option value="{escape(value)}">{escape(name)}</option>' for value, name in ordered)


def _own(name: str) -> str:
    return files("wordsolver.app").joinpath("web").joinpath(name).read_text(encoding="utf-8")
