"""Keeps other sites and other people out, and tells the browser to run nothing but the app's own script."""

import secrets
from collections.abc import Iterable

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",  # or the browser would keep puzzles on disk
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_LOOPBACK = "localhost", "127.0.0.1", "::1"


class Guard:
    """A site can point its own name at this computer, so the name that a request uses is checked too."""

    def __init__(self, app: ASGIApp, names: Iterable[str], token: str | None) -> None:
        self._app, self._names, self._token = app, {*_LOOPBACK, *names}, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = self._objection(Request(scope))
        app = self._app if objection is None else JSONResponse({"error": objection}, 403)
        return await app(scope, receive, send_with_headers)

    def _objection(self, request: Request) -> str | None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host).strip("[]") not in self._names:
            return "This server does not go by that name. Use the address that it printed."
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "This server answers only its own page."
        given = request.query_params.get("token", "")
        if self._token and not secrets.compare_digest(given.encode(), self._token.encode()):
            return "The token is missing or wrong. Use the whole address that the server printed."
        return None
