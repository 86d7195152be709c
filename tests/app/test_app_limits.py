"""Slow, broken and excessive work: each is stopped or refused, and holds up nothing else."""

import asyncio
import os
import time

import httpx
import psutil
import pytest
from serving import PUZZLE

from wordsolver.app.limits import Limits
from wordsolver.app.server import make_app
from wordsolver.app.workers import Busy, Crashed, Workers


def with_workers(limit, scenario):
    async def run():
        workers = Workers(limit)
        try:
            await scenario(workers)
        finally:
            await workers.close()

    asyncio.run(run())


def test_a_slow_job_holds_up_no_other_and_is_killed_when_given_up():
    async def scenario(workers):
        first = await workers.run(60, os.getpid)
        slow = asyncio.create_task(workers.run(600, time.sleep, 600))
        await asyncio.sleep(0)
        assert await workers.run(60, os.getpid) != first
        slow.cancel()
        await asyncio.wait([slow])
        assert not psutil.pid_exists(first)

    with_workers(2, scenario)


def test_a_job_past_its_time_is_killed_and_one_that_crashes_is_reported():
    async def scenario(workers):
        first = await workers.run(60, os.getpid)
        with pytest.raises(TimeoutError):
            await workers.run(0.05, time.sleep, 600)
        assert not psutil.pid_exists(first)
        with pytest.raises(Crashed):
            await workers.run(60, os._exit, 1)
        assert await workers.run(60, abs, -1) == 1

    with_workers(1, scenario)


def test_a_job_too_many_is_refused_at_once():
    async def scenario(workers):
        outcomes = await asyncio.gather(*(workers.run(60, abs, -1) for _ in range(2)), return_exceptions=True)
        assert (outcomes[0], type(outcomes[1])) == (1, Busy)

    with_workers(1, scenario)


async def endless():
    while True:
        yield b"A" * 1000


async def stalled():
    yield b"A"
    await asyncio.sleep(600)


@pytest.mark.parametrize(
    ("limits", "body", "status", "message"),
    [
        (Limits(upload_bytes=10_000), lambda: b"A" * 10_001, 413, "files of up to 0.01 MB"),
        (Limits(upload_bytes=10_000), endless, 413, "files of up to 0.01 MB"),
        (Limits(upload_seconds=0.01), stalled, 408, "over 0.01 seconds"),
        (Limits(uploads=0), PUZZLE.encode, 503, "on their way already"),
        (Limits(jobs=0), PUZZLE.encode, 503, "busy with 0 jobs"),
        (Limits(file_seconds=0.001), PUZZLE.encode, 504, "limit of 0.001 seconds"),
    ],
)
def test_each_limit_is_stated_in_its_refusal(limits, body, status, message):
    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(make_app([], None, limits))) as client:
            return await client.post("http://localhost/read", content=body())

    response = asyncio.run(ask())
    assert response.status_code == status
    assert message in response.json()["error"]
