"""`compat` on a Dask cluster that loses a worker, every worker, or its scheduler."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

import planted_faults
from kit import landwright, report

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def cluster():
    """Starts a scheduler and workers. Returns the address, and the processes."""
    with ExitStack() as started:

        def dask(*arguments):
            (folder := Path(f"machine-{time.monotonic_ns()}")).mkdir()
            env = os.environ | {"LANDWRIGHT_HOME": str(folder.absolute())}
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            process = subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL)
            started.enter_context(process)
            started.callback(process.kill)
            return psutil.Process(process.pid)

        def start(count):
            file = Path("scheduler.json").absolute()
            scheduler = dask("scheduler", "--port", "0", "--scheduler-file", file)
            wait_for(lambda: file.exists() and file.read_text().endswith("}"))
            address = json.loads(file.read_text())["address"]
            workers = [
                dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(count)
            ]
            return address, scheduler, workers

        yield start


def compat(*arguments):
    return report("compat", "mods", *arguments, status=1, timeout=400)


def test_a_cluster_that_loses_a_worker_finds_what_one_machine_does(cluster):
    due = planted_faults.plant("mods", "fault in a pair")
    address, _, workers = cluster(2)
    with ThreadPoolExecutor() as pool:
        remote = pool.submit(compat, "--scheduler", address, "--no-cache")
        wait_for(lambda: all(worker.children() for worker in workers) or remote.done())
        assert not remote.done()
        workers[0].kill()
        assert planted_faults.named(remote.result()["findings"]) == due
    assert remote.result()["findings"] == compat("--jobs", 2, "--no-cache")["findings"]


@pytest.mark.parametrize("lost", ["no workers", "lost its scheduler"])
def test_a_lost_cluster_ends_the_run_with_the_results_so_far(cluster, home, lost):
    for mod_id in "ab":
        planted_faults.write("mods", mod_id, "1 // 0")
    address, scheduler, (worker,) = cluster(1)
    command = "compat", "mods", "--scheduler", address, "--report", "out"
    with ThreadPoolExecutor() as pool:
        remote = pool.submit(landwright, *command, status=1, timeout=400, cold=True)
        wait_for(lambda: any(home.glob("cache/compat/*.json")) or remote.done())
        (worker if lost == "no workers" else scheduler).kill()
        told = remote.result().stderr
    assert (told.count("\n"), lost in told, "repeat the command" in told) == (1, True, True), told
    so_far = json.loads(Path("out/report.json").read_text())
    assert sorted(one["kind"] for one in so_far["findings"]) == ["fault", "unexercised"]
    assert so_far["finished"] is False
    assert compat()["jobs"] == {"ran": 1, "reused": 1}
