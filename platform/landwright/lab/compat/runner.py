"""Runs jobs on local threads or a Dask cluster, and caches their results."""

import functools
import hashlib
import json
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import landwright_sdk
from landwright.base import canonical
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput, LandwrightError
from landwright.mods.composition import ModSet
from landwright.replay.verify import Progress
from landwright.version import VERSION
from landwright.worker.process import sandbox

Item = TypeVar("Item")
Result = TypeVar("Result")

_CONNECT_S = 15
_WAITING_THREADS = 32


@contextmanager
def executor(jobs: int | None, scheduler: str | None) -> Iterator[Executor]:
    """Threads are enough on one machine, since mods run in worker processes."""
    if scheduler is None:
        pool = ThreadPoolExecutor(jobs or os.cpu_count())
        try:
            yield pool
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return
    try:
        from distributed import Client
    except ImportError:
        raise InvalidInput(
            "--scheduler needs Dask. Install Landwright with its `dask` extra."
        ) from None
    try:
        client = Client(scheduler, timeout=_CONNECT_S, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InvalidInput(f"No Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_S)
        except TimeoutError:
            raise InvalidInput(
                f"{scheduler} has no workers. Run `dask worker {scheduler}`."
            ) from None
        yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]


class Runner:
    """Call it with a job and its arguments, from any thread. Identical jobs run only once."""

    def __init__(
        self, executor: Executor, cache: Path | None, progress: Progress, scheduler: str | None
    ) -> None:
        self.ran = self.reused = 0
        self.unconfined: set[str] = set()
        """Why there was no sandbox, on each machine without one."""
        self._executor, self._cache, self._progress = executor, cache, progress
        self._begun: dict[str, Future[Any]] = {}
        self._lock, self._submitted = threading.Lock(), 0
        self._required = sandbox.mode() == "require"
        self._conditions = [build_id(), self._required, scheduler or _conditions()]

    def __call__(self, job: Callable[..., Any], *arguments: Any) -> Any:
        key = self.key(
            job.__name__,
            *(one.composition.id if isinstance(one, ModSet) else one for one in arguments),
        )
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
        result, why_unconfined = self._executor.submit(
            _perform, build_id(), self._required, job, arguments
        ).result()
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
    pool = ThreadPoolExecutor(_WAITING_THREADS)
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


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
