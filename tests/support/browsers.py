"""Real browsers for the tests of the saved page and the app. Without one, its tests are skipped."""

import contextlib
import itertools
import json
import os
import re
import shutil
import subprocess
import time

import pytest

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

_QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def _program(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    return program or pytest.skip(f"this test needs {' or '.join(names)} on PATH")


@contextlib.contextmanager
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="tests in Chromium need the playwright package")
    program = _program("chromium", "chromium-browser", "google-chrome")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET_CHROMIUM)


@contextlib.contextmanager
def firefox(folder):
    """A tab, which downloads to the folder. Playwright drives only its own build, so this speaks BiDi."""
    client = pytest.importorskip(
        "websockets.sync.client", reason="tests in Firefox need the websockets package"
    )
    program, profile = _program("firefox-esr", "firefox"), folder / "profile"
    preferences = {
        "browser.download.dir": str(folder),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "pdfjs.disabled": True,
        "network.dns.disabled": True,  # it would otherwise call home
        "network.proxy.type": 0,
    }
    profile.mkdir()
    (profile / "user.js").write_text(
        "".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items())
    )
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    offline = os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=offline) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with client.connect(f"{address}/session", proxy=None, max_size=None, open_timeout=60) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()


class FirefoxTab:
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def do(self, method, **parameters):
        return self._send(method, context=self._context, **parameters)

    def goto(self, url, viewport):
        self.do("browsingContext.setViewport", viewport=viewport)
        self.do("browsingContext.navigate", url=url, wait="complete")

    def value(self, expression):
        return self._evaluate(expression).get("value")

    def wait_for(self, expression):
        wait_until(lambda: self.value(f"Boolean({expression})"), expression)

    def click(self, selector):
        origin = {"type": "element", "element": self._element(selector)}
        moves = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.do("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.do("input.performActions", actions=[{"type": "key", "id": "keyboard", "actions": keys}])

    def upload(self, selector, path):
        self.do("input.setFiles", element=self._element(selector), files=[str(path)])

    def _element(self, selector):
        return {"sharedId": self._evaluate(f"document.querySelector({json.dumps(selector)})")["sharedId"]}

    def _evaluate(self, expression):
        target = {"context": self._context}
        outcome = self._send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return outcome["result"]

    def _send(self, method, **parameters):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": parameters}))
        reply = json.loads(self._socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]


def wait_until(is_done, what):
    deadline = time.monotonic() + 60
    while not is_done():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
