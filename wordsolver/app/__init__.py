"""The app: a page in the browser, and the jobs behind a few routes. It keeps nothing on the disk."""

import contextlib
import importlib.util
import secrets
import sys

from wordsolver.app import addresses

__all__ = ["serve"]

_NEEDED = "starlette", "uvicorn", "segno", "ifaddr"


def serve(host: str | None = None, port: int | None = None, open_browser: bool = True) -> None:
    """Serve the app until Ctrl-C. Its address is the first line of standard output.

    With no `host`, only this computer can reach it. With one, every request needs the address's token.
    """
    if not all(map(importlib.util.find_spec, _NEEDED)):
        raise ImportError(
            'the app needs more packages; install them with: pip install "wordsolver-grid[app]"'
        )
    with addresses.listen(host, port) as listener:
        token = None if host is None else secrets.token_urlsafe(16)
        names = addresses.names_of(listener, host)
        first, *others = (addresses.url(name, listener.getsockname()[1], token) for name in names)
        # The socket already queues connections, so the address is good before the server has loaded.
        print(first, flush=True)
        if token:
            _invite(first, others)
        print("wordsolver is running. Press Ctrl-C to stop it.", file=sys.stderr, flush=True)

        from wordsolver.app.server import run

        with contextlib.suppress(KeyboardInterrupt):
            run(listener, names, token, first if open_browser else None)


def _invite(address: str, others: list[str]) -> None:
    import segno

    code = segno.make(address, error="l")
    # Half blocks make the code half as tall, where the output can show them.
    code.terminal(sys.stdout, compact=(sys.stdout.encoding or "").lower().startswith("utf"), border=2)
    print("Scan this with a phone on the same network. Whoever has the address can use the app.")
    for other in others:
        print(f"If that fails, try {other}")
    sys.stdout.flush()
