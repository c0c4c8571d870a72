"""Runs jobs on local threads or a Dask cluster, and caches their results."""

import functools
import hashlib
import json
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import landwright_sdk
from landwright.base import canonical
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput, LandwrightError
from landwright.lab.compat.cluster import Cluster
from landwright.lab.pool import job_pool
from landwright.mods.composition import ModSet
from landwright.replay.verify import Progress
from landwright.version import VERSION
from landwright.worker.process import sandbox

Item = TypeVar("Item")
Result = TypeVar("Result")

_WAITING_THREADS = 32

Perform = Callable[..., Any]
"""Given a function and its arguments, it waits for the result."""


class Runner:
    """Call it with a job and its arguments, from any thread. Identical jobs run only once."""

    def __init__(
        self, perform: Perform, machines: Iterable[object], cache: Path | None, progress: Progress
    ) -> None:
        """`machines` has the `_conditions` of each that may run a job."""
        self.ran = self.reused = 0
        self.unconfined: set[str] = set()
        """Why there was no sandbox, on each machine without one."""
        self._perform, self._cache, self._progress = perform, cache, progress
        self._begun: dict[str, Future[Any]] = {}
        self._lock, self._submitted = threading.Lock(), 0
        self._required = sandbox.mode() == "require"
        self._conditions = [build_id(), self._required, sorted(set(map(json.dumps, machines)))]

    @classmethod
    @contextmanager
    def start(
        cls, jobs: int | None, scheduler: str | None, cache: Path | None, progress: Progress
    ) -> Iterator["Runner"]:
        """Threads are enough on one machine, since mods run in worker processes."""
        if jobs and scheduler:
            raise InvalidInput(
                "--jobs is for this machine, and --scheduler for a cluster. Drop one."
            )
        if scheduler:
            with closing(Cluster(scheduler)) as cluster:
                yield cls(cluster.perform, cluster.on_each_machine(_conditions), cache, progress)
            return
        with job_pool(jobs) as pool:
            yield cls(lambda *call: pool.submit(*call).result(), [_conditions()], cache, progress)

    def __call__(self, job: Callable[..., Any], *arguments: Any) -> Any:
        parts = (one.composition.id if isinstance(one, ModSet) else one for one in arguments)
        return self.once(self.key(job.__name__, *parts), job, *arguments)

    def once(self, key: str, job: Callable[..., Any], *arguments: Any) -> Any:
        """The result under this key, from the cache, from another thread, or else from the job."""
        with self._lock:
            mine = key not in self._begun
            result = self._begun.setdefault(key, Future())
        if mine:
            try:
                found = self.load_cached(key)
                result.set_result(
                    self.store(key, self.run(job, *arguments)) if found is None else found
                )
            except BaseException as error:
                result.set_exception(error)
        return result.result()

    def run(self, job: Callable[..., Any], *arguments: Any) -> Any:
        """Run a job, bypassing the cache."""
        with self._lock:
            self._submitted += 1
        result, why_unconfined = self._perform(_perform, build_id(), self._required, job, arguments)
        with self._lock:
            self.ran += 1
            self.unconfined.update([why_unconfined] if why_unconfined else [])
            self._progress(self.ran, self._submitted + 1)
        return json.loads(json.dumps(result))  # as the cache would give it

    def key(self, *parts: Any) -> str:
        return canonical.sha256(json.loads(json.dumps([self._conditions, parts])))

    def load_cached(self, key: str) -> Any:
        with suppress(OSError, ValueError, LookupError, TypeError):
            if self._cache:
                entry = json.loads((self._cache / f"{key}.json").read_bytes())
                result = entry["result"]
                with self._lock:
                    self.unconfined.update(entry["unconfined"])
                    self.reused += 1
                return result
        return None

    def store(self, key: str, result: Any) -> Any:
        with suppress(OSError, InvalidInput):
            if self._cache:
                self._cache.mkdir(parents=True, exist_ok=True)
                with self._lock:
                    entry = {"result": result, "unconfined": sorted(self.unconfined)}
                with atomic_file(self._cache / f"{key}.json", overwrite=True) as stream:
                    stream.write(json.dumps(entry).encode())
        return result


def map_concurrently(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Like `map`, on many threads, for work that mostly waits for jobs."""
    with job_pool(_WAITING_THREADS) as pool:
        return list(pool.map(work, items))


@functools.cache
def build_id() -> str:
    """The host's version, and a hash of its source, which changes between releases too."""
    digest = hashlib.sha256()
    for package in (Path(__file__).parents[2], Path(landwright_sdk.__file__).parent):
        for path in sorted([*package.rglob("*.py"), *package.rglob("*.json")], key=Path.as_posix):
            if path.relative_to(package).parts[0] not in ("bundled", "examples", "window"):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{VERSION}+{digest.hexdigest()[:12]}"


def _conditions() -> list[object]:
    """What else on this machine can affect a job's result, and so belongs in the cache key."""
    names = "LANDWRIGHT_TIMEOUT", "LANDWRIGHT_MEMORY", "PYTHONPATH"
    libraries = sorted(one.name for at in sys.path for one in Path(at).glob("*.dist-info"))
    return [sys.version, libraries, list(map(os.environ.get, names)), sandbox.why_absent()]


def _perform(
    wanted: str, confined: bool, job: Callable[..., Any], arguments: tuple[Any, ...]
) -> tuple[Any, str | None]:
    if wanted != build_id():
        raise LandwrightError(
            f"A worker of the cluster has Landwright {build_id()}, but this machine has {wanted}. "
            "Install the same version everywhere."
        )
    if (why_unconfined := sandbox.why_absent()) and confined:
        raise InvalidInput(f"LANDWRIGHT_SANDBOX is require, but on a worker, {why_unconfined}.")
    return job(*arguments), why_unconfined
