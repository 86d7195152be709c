"""A real scheduler and real worker processes, all on loopback."""

import asyncio
import contextlib
import logging
import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from wordsolver import InputError, Lexicon, WordSolverError, optimize, prove, roll, score_boards
from wordsolver.boggle import scoring
from wordsolver.boggle.proof.ledger import Ledger
from wordsolver.cli import main
from wordsolver.engine import cluster as connection
from wordsolver.engine import executors

distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")

BOARDS = [str(roll(seed=seed)).replace("\n", "/") for seed in range(1000)] * 6


def new_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its health page, which is always served
        silence_logs=logging.CRITICAL,
    )


@pytest.fixture(scope="module")
def client():
    with new_cluster(2) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture
def own_client():
    """For a test that kills a worker, which Dask does not always start again."""
    with new_cluster(2) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture(scope="module")
def words():
    return Lexicon.english(common=True)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_results_equal_local_ones(client, words):
    expected = score_boards(BOARDS, words, rules="big")
    assert score_boards(BOARDS, words, rules="big", executor=client.get_executor()) == expected
    assert score_boards(iter(BOARDS), words, rules="big", executor=client) == expected
    best = optimize((3, 3), words, seed=3, restarts=5, executor=client.get_executor())
    assert best.board == optimize((3, 3), words, seed=3, restarts=5).board


def test_a_lexicon_travels_to_each_worker_once(client, monkeypatch):
    def count_fetches(dask_worker):
        fetch, dask_worker.fetches = executors._fetch, []
        executors._fetch = lambda name: dask_worker.fetches.append(name) or fetch(name)

    lexicon, pickled, reduce = Lexicon(["tea", "once"]), [], Lexicon.__reduce__
    monkeypatch.setattr(Lexicon, "__reduce__", lambda self: pickled.append(self) or reduce(self))
    monkeypatch.setattr(scoring, "BOARDS_PER_REMOTE_TASK", 200)
    client.run(count_fetches)
    for calls in 1, 2:
        assert score_boards(BOARDS, lexicon, executor=client) == score_boards(BOARDS, lexicon)
        assert len(pickled) == calls
    assert list(client.run(lambda dask_worker: len(dask_worker.fetches)).values()) == [1, 1]
    until(lambda: not client.cluster.scheduler.extensions["variables"].variables)


def test_a_bad_board_is_named(client, words):
    with pytest.raises(InputError, match=r"^board 6001: "):
        score_boards([*BOARDS, "tea", *BOARDS], words, executor=client)


def test_a_time_limit_ends_the_search(client, words):
    assert optimize((12, 12), words, restarts=10**12, time_limit=0.3, executor=client).score > 0


def test_the_commands_print_what_they_do_locally(client, tmp_path, capsys):
    (boards := tmp_path / "boards.txt").write_text("\n".join([*BOARDS, "tea", "teas"]))
    for arguments, status in (
        (["score", str(boards)], 2),
        (["optimize", "3x3", "--seed=1", "--restarts=4"], 0),
        (["prove", "2x3", "--at-least=40"], 0),
    ):
        assert main([*arguments, "--common"]) == status
        local = capsys.readouterr()
        assert main([*arguments, "--common", "--dask", client.scheduler.address]) == status
        assert capsys.readouterr() == local


def kill_a_worker(client):
    victim = next(iter(client.cluster.workers.values()))
    os.kill(victim.pid, 9)
    return victim.pid


def test_scores_survive_a_killed_worker(own_client, words, monkeypatch):
    client = own_client

    def boards():
        yield from BOARDS
        killed.append(kill_a_worker(client))
        yield from BOARDS

    killed = []
    monkeypatch.setattr(scoring, "BOARDS_PER_REMOTE_TASK", 500)
    assert score_boards(boards(), words, executor=client) == score_boards(BOARDS * 2, words)
    until(lambda: {*killed}.isdisjoint(client.run(os.getpid, on_error="ignore").values()))


def after_two_results(monkeypatch, action):
    """Make `action` happen in the middle of the next run, with more tasks under way."""
    in_order = executors.results_in_order

    def interrupted(*arguments):
        with contextlib.closing(in_order(*arguments)) as results:
            for done, result in enumerate(results, 1):
                yield result
                if done == 2:
                    action()

    monkeypatch.setattr(executors, "results_in_order", interrupted)


def test_the_best_board_survives_a_killed_worker(own_client, words, monkeypatch):
    client = own_client
    killed, options = [], {"seed": 9, "restarts": 12}
    after_two_results(monkeypatch, lambda: killed.append(kill_a_worker(client)))
    assert (
        optimize((3, 3), words, executor=client, **options).board == optimize((3, 3), words, **options).board
    )
    assert killed


def test_a_proof_survives_a_killed_worker(own_client, words, monkeypatch):
    def boards(**options):
        proof = prove((3, 3), words, at_least=230, **options)
        return proof.complete, [solution.board for solution in proof.boards]

    def kill_and_record(*arguments):
        killed[:] = killed or [kill_a_worker(own_client)]
        return record(*arguments)

    expected, killed, record = boards(), [], Ledger.record
    monkeypatch.setattr(Ledger, "record", kill_and_record)
    assert boards(executor=own_client) == expected
    assert killed
    assert expected[1]


@pytest.fixture
def impatient(monkeypatch):
    for name in "CONNECT_SECONDS", "FIRST_WORKER_SECONDS", "NO_WORKER_SECONDS":
        monkeypatch.setattr(connection, name, 0.5)


def failure(capsys, address):
    """What an endless search prints, and its one error."""
    assert main(["optimize", "2x3", "--common", "--restarts=1000000", "--dask", address]) == 2
    out, err = capsys.readouterr()
    assert "Traceback" not in err
    assert "a bug" not in err
    return out, err.splitlines()[-1]


@pytest.mark.parametrize("listens", [False, True])
def test_an_address_that_does_not_answer(impatient, capsys, listens):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        out, error = failure(capsys, address)
    assert not out
    assert f"no Dask scheduler answers at {address}" in error


def test_a_cluster_without_workers(impatient, monkeypatch, capsys):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 30)
    monkeypatch.setattr(connection, "NO_WORKER_SECONDS", 30)
    with new_cluster(0) as cluster:
        assert "has no workers; start some" in failure(capsys, cluster.scheduler_address)[1]


def test_a_cluster_that_loses_every_worker(monkeypatch, capsys):
    monkeypatch.setattr(connection, "NO_WORKER_SECONDS", 0.5)
    with new_cluster(1) as cluster:
        after_two_results(monkeypatch, lambda: cluster.scale(0))
        out, error = failure(capsys, cluster.scheduler_address)
    assert "Found" in out
    assert "failed: it has had no workers for 0.5 s" in error


def test_a_worker_that_cannot_run_the_task(client, monkeypatch, capsys):
    def broken(*arguments):
        raise ModuleNotFoundError("No module named 'wordsolver'")

    monkeypatch.setattr(executors, "wordsolver_task", broken)
    _, error = failure(capsys, client.scheduler.address)
    assert "failed: ModuleNotFoundError: No module named 'wordsolver'. See its logs" in error


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_a_scheduler_that_stops_midway(tmp_path, ending):
    with contextlib.ExitStack() as stack:

        def start(line, *more, stream=subprocess.DEVNULL):
            command = [sys.executable, "-m", *line.split(), *more]
            process = stack.enter_context(subprocess.Popen(command, stdout=stream, stderr=stream, text=True))
            stack.callback(process.kill)
            return process

        loopback = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0 --scheduler-file"
        file = str(tmp_path / "scheduler.json")
        scheduler = start(f"dask scheduler --port 0 {loopback}", file)
        start(f"dask worker --no-nanny --nthreads 1 {loopback}", file)
        with distributed.Client(scheduler_file=file, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=60)
            line = "wordsolver optimize 2x3 --common --restarts 1000000 --dask"
            command = start(line, client.scheduler.address, stream=subprocess.PIPE)
            until(lambda: client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > 10)
        getattr(scheduler, ending)()
        out, err = command.communicate(timeout=60)
    assert command.returncode == 2
    assert "Found" in out
    note, error = err.splitlines()
    assert "best board so far" in note
    assert "failed: its scheduler stopped" in error


def test_cancelled_work_is_an_error_with_a_message(client, words, monkeypatch):
    def cancelled(*arguments):
        raise asyncio.CancelledError

    monkeypatch.setattr(executors, "results_in_order", cancelled)
    with pytest.raises(WordSolverError, match="its scheduler stopped"):
        score_boards(["teas"], words, executor=client)


@pytest.mark.skipif(os.name != "posix", reason="only POSIX lets a process clean up at SIGTERM")
def test_sigterm_takes_the_lexicon_off_the_scheduler(client):
    def held():
        def size(dask_scheduler):
            return sum(
                len(each["value"]) for each in dask_scheduler.extensions["variables"].variables.values()
            )

        return client.run_on_scheduler(size)

    line = f"-m wordsolver optimize 2x3 --common --restarts 1000000 --dask {client.scheduler.address}"
    with subprocess.Popen([sys.executable, *line.split()]) as command:
        until(held)
        command.terminate()
    assert command.returncode == -signal.SIGTERM
    until(lambda: not held())


def test_without_dask_the_extra_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "`dask` extra" in failure(capsys, "unused")[1]
