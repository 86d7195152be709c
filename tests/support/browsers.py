"""Real browsers for the tests of the saved page and the app. Without one, its tests are skipped.

Each kind of tab has the same few methods, so that one test can run in them all.
"""

import contextlib
import itertools
import json
import os
import re
import shutil
import socket
import subprocess
import time

import pytest

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

TAB, ENTER, ESCAPE, RIGHT = "\ue004\ue006\ue00c\ue014"  # as WebDriver writes them
_KEY_NAMES = {TAB: "Tab", ENTER: "Enter", ESCAPE: "Escape", RIGHT: "ArrowRight"}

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
            with client.connect(f"{address}/session", proxy=None, max_size=None, open_timeout=60) as channel:
                yield FirefoxTab(channel)
        finally:
            process.terminate()


@contextlib.contextmanager
def webkit():
    """A tab in Debian's WebKitGTK, on a screen of its own."""
    httpx = pytest.importorskip("httpx")
    driver, screen = _program("WebKitWebDriver"), _program("Xvfb")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with contextlib.ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        display = start(
            screen, "-displayfd", "1", "-screen", "0", "1400x1000x24", stdout=subprocess.PIPE, text=True
        )
        local = {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "no_proxy": "*",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        start(driver, f"--port={port}", env=os.environ | local)
        transport = httpx.HTTPTransport(retries=8)
        client = stack.enter_context(
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}", transport=transport, trust_env=False, timeout=60
            )
        )
        session = client.post("session", json={"capabilities": {}}).json()["value"]["sessionId"]
        stack.callback(client.delete, f"http://127.0.0.1:{port}/session/{session}")
        client.base_url = f"{client.base_url}/session/{session}/"
        yield WebKitTab(client)


@contextlib.contextmanager
def tab_in(browser, folder):
    if browser == "chromium":
        with chromium() as started:
            yield ChromiumTab(started.new_page())
    else:
        with firefox(folder) if browser == "firefox" else webkit() as tab:
            yield tab


class Tab:
    def wait_for(self, expression):
        wait_until(lambda: self.value(f"Boolean({expression})"), expression)


class ChromiumTab(Tab):
    def __init__(self, page):
        self._page = page

    def goto(self, url, viewport):
        self._page.set_viewport_size(viewport)
        self._page.goto(url)

    def value(self, expression):
        return self._page.evaluate(expression)

    def click(self, selector):
        self._page.locator(selector).first.click()

    def type(self, text):
        for key in text:
            self._page.keyboard.press(_KEY_NAMES.get(key, key))

    def upload(self, selector, *paths):
        self._page.set_input_files(selector, paths)


class WebKitTab(Tab):
    def __init__(self, client):
        self._client = client

    def goto(self, url, viewport):
        self._send("url", url=url)
        self._send("window/rect", **viewport)
        taken = self.value("outerHeight - innerHeight")  # by the toolbar
        self._send("window/rect", width=viewport["width"], height=viewport["height"] + taken)

    def value(self, expression):
        return self._send("execute/sync", script=f"return ({expression})", args=[])

    def click(self, selector):
        self._send(f"element/{self._element(selector)}/click")

    def type(self, text):
        self._send("actions", actions=_typing(text))

    def upload(self, selector, *paths):
        self._send(f"element/{self._element(selector)}/value", text="\n".join(map(str, paths)))

    def _element(self, selector):
        return next(iter(self._send("element", using="css selector", value=selector).values()))

    def _send(self, command, **parameters):
        reply = self._client.post(command, json=parameters)
        assert reply.is_success, reply.text
        return reply.json()["value"]


def _typing(text):
    keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
    return [{"type": "key", "id": "keyboard", "actions": keys}]


class FirefoxTab(Tab):
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]  # the first has no focus

    def do(self, method, **parameters):
        return self._send(method, context=self._context, **parameters)

    def goto(self, url, viewport):
        self.do("browsingContext.setViewport", viewport=viewport)
        self.do("browsingContext.navigate", url=url, wait="complete")

    def value(self, expression):
        text = self._evaluate(f"(async () => JSON.stringify(await ({expression})))()").get("value")
        return text and json.loads(text)

    def click(self, selector):
        self.value(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'nearest'}})")
        origin = {"type": "element", "element": self._element(selector)}
        moves = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.do("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def type(self, text):
        self.do("input.performActions", actions=_typing(text))

    def upload(self, selector, *paths):
        self.do("input.setFiles", element=self._element(selector), files=list(map(str, paths)))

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
        time.sleep(0.02)
