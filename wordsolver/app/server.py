"""The routes, and the server that runs them."""

import asyncio
import contextlib
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from wordsolver.app import tasks
from wordsolver.app.assets import assets
from wordsolver.app.dictionaries import Shelf
from wordsolver.app.guard import Guard
from wordsolver.app.limits import Limits
from wordsolver.app.replies import GONE, Reply
from wordsolver.app.workers import Busy, Crashed, Workers

_RETRY = {"Retry-After": "2"}


def run(
    listener: socket.socket, names: Iterable[str], token: str | None, address_to_open: str | None
) -> None:
    if address_to_open:
        # A browser that runs in the terminal would not return until it was closed.
        threading.Thread(target=webbrowser.open, args=[address_to_open], daemon=True).start()
    # The access log would hold the token and the names of the user's files.
    config = uvicorn.Config(
        make_app(names, token, Limits()),
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=1,
    )
    asyncio.run(uvicorn.Server(config).serve([listener]))


def make_app(names: Iterable[str], token: str | None, limits: Limits) -> ASGIApp:
    desk = _Desk(limits)
    seconds = dict.fromkeys(["read", "words", "dictionary", "key", "make"], limits.file_seconds)
    seconds |= dict.fromkeys(["grid", "solve", "judge"], limits.solve_seconds)
    routes = [Route(path, _fixed(*asset)) for path, asset in assets(token, limits).items()]
    routes += [
        Route(f"/{task}", partial(desk.answer, task, limit), methods=["POST"])
        for task, limit in seconds.items()
    ]
    app = Starlette(routes=routes, lifespan=desk.lifespan, exception_handlers={HTTPException: _refusal})
    return Guard(app, names, token)


def _fixed(content: str, media_type: str) -> Callable[[Request], Awaitable[Response]]:
    async def respond(_: Request) -> Response:
        return Response(content, media_type=media_type)

    return respond


async def _refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


class _Desk:
    """Takes requests in, within the limits, and hands them to the workers."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._workers, self._uploads = (
            limits,
            Workers(limits.jobs),
            asyncio.Semaphore(limits.uploads),
        )
        self._dictionaries = Shelf[bytes]()

    @contextlib.asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        warming = asyncio.create_task(self._workers.run(self._limits.solve_seconds, tasks.warm_up))
        yield
        warming.cancel()
        await asyncio.gather(warming, return_exceptions=True)
        await self._workers.close()

    async def answer(self, task: str, seconds: float, request: Request) -> Response:
        try:
            body = await self._upload(request)
            reply = await _while_wanted(request, self._work(seconds, task, body, dict(request.query_params)))
        except ClientDisconnect:
            return Response(status_code=400)
        except Busy:
            message = f"The app is busy with {self._limits.jobs} jobs, which is its limit. Try again soon."
            raise HTTPException(503, message, _RETRY) from None
        except TimeoutError:
            message = f"This was stopped at the app's limit of {seconds:g} seconds."
            raise HTTPException(504, message) from None
        except Crashed:
            raise HTTPException(
                500, "This job broke down, perhaps for lack of memory. Others are unharmed."
            ) from None
        return Response(reply.content, reply.status, media_type=reply.media_type)

    async def _work(self, seconds: float, task: str, body: bytes, query: dict[str, str]) -> Reply:
        """The query names the `dictionaries` that the job uses. They go only to a worker that lacks them."""
        keys = query.get("dictionaries", "").split(",")
        pickles = {key: data for key in keys if (data := self._dictionaries.get(key))}
        reply = await self._workers.run(seconds, tasks.perform, task, body, query)
        if reply.status == GONE and pickles:
            reply = await self._workers.run(seconds, tasks.perform, task, body, query, pickles)
        if reply.to_keep:
            self._dictionaries.put(*reply.to_keep)
        return reply

    async def _upload(self, request: Request) -> bytes:
        """The body, in memory. Starlette's form parser is not used, as it spills large files to disk."""
        limits, body = self._limits, bytearray()
        too_large = HTTPException(413, f"The app takes files of up to {limits.upload_bytes / 1e6:g} MB.")
        if int(request.headers.get("content-length", 0)) > limits.upload_bytes:
            raise too_large
        if self._uploads.locked():
            raise HTTPException(
                503, f"{limits.uploads} files are on their way already. Try again soon.", _RETRY
            )
        try:
            async with self._uploads, asyncio.timeout(limits.upload_seconds):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limits.upload_bytes:
                        raise too_large
        except TimeoutError:
            raise HTTPException(408, f"The upload took over {limits.upload_seconds:g} seconds.") from None
        return bytes(body)


async def _while_wanted(request: Request, job: Awaitable[Reply]) -> Reply:
    """The job's reply. The job is stopped if the browser gives up on it."""
    working, leaving = asyncio.ensure_future(job), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()
