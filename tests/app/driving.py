"""The app in a tab, as the tests use it."""

import base64
import json

DESKTOP, SMALL_PHONE = {"width": 1100, "height": 700}, {"width": 320, "height": 568}

# Notes what goes wrong and what is downloaded, and can hold back or cut the requests to a route.
_SPY = """(() => {
  const spy = (window.spy = { faults: [], files: [], asked: [], held: {}, cut: [], patch: {} });
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(type, (event) => spy.faults.push(`${event.message ?? event.reason ?? type}`));
  }
  const [send, addressOf] = [fetch, URL.createObjectURL];
  window.fetch = async (address, options) => {
    const route = address.split("?")[0];
    spy.asked.push(route);
    if (spy.cut.includes(route)) throw new TypeError("cut");
    const reply = await send(address, options);
    await spy.held[route]?.();
    return spy.patch[route] ? Response.json(spy.patch[route](await reply.json())) : reply;
  };
  URL.createObjectURL = (blob) => ((spy.blob = blob), addressOf(blob));
  spy.download = HTMLAnchorElement.prototype.click;
  HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => spy.files.push([this.download, reader.result.split(",")[1]]);
    reader.readAsDataURL(spy.blob);
  };
  window.$ = (selector) => document.querySelector(selector);
  window.$$ = (selector) => [...document.querySelectorAll(selector)];
})()"""

_SETTLED = "$('#busy').hidden && ($('#work').hidden || !$('#work.solving'))"


class App:
    def __init__(self, tab, address, viewport=DESKTOP):
        self.value, self.wait_for, self.click, self.type = tab.value, tab.wait_for, tab.click, tab.type
        self.upload = tab.upload
        tab.goto(address, viewport)
        self.value(_SPY)

    def run(self, statements):
        return self.value(f"(() => {{ {statements} }})()")

    def set(self, selector, value):
        """Gives a control a value, as typing or choosing would."""
        name = "checked" if isinstance(value, bool) else "value"
        self.run(f"""const field = $({json.dumps(selector)});
            field.{name} = {json.dumps(value)};
            field.dispatchEvent(new Event("input", {{ bubbles: true }}));""")

    def solve(self, text):
        if not self.is_shown("#text"):
            self.click("#new")
        self.set("#text", text)
        self.click("#solve")
        self.wait_for("$('#start').hidden || !$('#message').hidden || $('#asking').open")

    def drop(self, **files):
        """Each keyword is the name of a text file."""
        self.run(f"""const dataTransfer = new DataTransfer();
            for (const [name, text] of Object.entries({json.dumps(files)})) {{
              dataTransfer.items.add(new File([text], `${{name}}.txt`, {{ type: "text/plain" }}));
            }}
            document.dispatchEvent(Object.assign(new Event("drop"), {{ dataTransfer }}));""")

    def hold(self, route):
        """Replies on this route wait until `release`."""
        self.run(f"const gate = new Promise((open) => (spy.open = open)); spy.held.{route} = () => gate;")

    def release(self):
        self.run("spy.held = {}; spy.open();")

    def says(self, outcome):
        self.wait_for(
            f"{_SETTLED} && !$('#work').hidden && $('#outcome').textContent.startsWith({json.dumps(outcome)})"
        )

    def settle(self):
        self.wait_for(_SETTLED)

    def text(self, selector):
        return self.value(f"$({json.dumps(selector)}).innerText")

    def texts(self, selector):
        return self.value(
            f"$$({json.dumps(selector)}).filter((e) => e.checkVisibility()).map((e) => e.innerText)"
        )

    def field(self, selector):
        return self.value(f"$({json.dumps(selector)}).value")

    def is_shown(self, selector):
        return self.value(f"Boolean($({json.dumps(selector)})?.checkVisibility())")

    def box(self, selector):
        return self.value(f"$({json.dumps(selector)}).getBoundingClientRect().toJSON()")

    def press(self, label):
        """Clicks the button that says this."""
        found = f"$$('button').find((e) => e.checkVisibility() && e.textContent === {json.dumps(label)})"
        self.wait_for(found)
        self.run(f"$('[data-wanted]')?.removeAttribute('data-wanted'); {found}.dataset.wanted = '';")
        self.click("[data-wanted]")

    def correct(self, row, col, letters):
        self.click(f'[aria-label^="Row {row}, column {col}:"]')
        self.set("#cell", letters)

    @property
    def is_sure(self):
        return self.is_shown("#outcome.sure")

    @property
    def grid(self):
        """Its cells as the checking pane names them, row by row."""
        return self.value("$$('#proof button').map((e) => e.getAttribute('aria-label').split(': ')[1])")

    def download(self, format, **fields):
        self.click("#download")
        for name, value in {"format": format, **fields}.items():
            self.set(f"#saving [name={name}]", value)
        self.click("#save")
        return self.downloaded()

    def downloaded(self):
        self.wait_for("spy.files.length")
        name, content = self.value("spy.files.pop()")
        return name, base64.b64decode(content)
