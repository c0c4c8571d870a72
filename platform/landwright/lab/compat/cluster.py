"""A Dask cluster that runs jobs, and says so when it has lost its scheduler or its last worker."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, NoReturn

from landwright.base.errors import ClusterLost, InvalidInput, LandwrightError

_WAIT_S, _POLL_S = 15, 1


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InvalidInput(
                "--scheduler needs Dask. Install Landwright with its `dask` extra."
            ) from None
        # Dask would log a traceback for each lost connection. It sets its levels on import.
        for name in "distributed", "distributed.client", "tornado.application":
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        try:
            self._client: Any = Client(address, timeout=_WAIT_S, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise InvalidInput(f"No Dask scheduler answers at {address}: {error}") from None
        self._address, self._lock, self._lost = address, threading.Lock(), ""
        self._asked_at = self._had_workers_at = time.monotonic()
        try:
            self._client.wait_for_workers(1, timeout=_WAIT_S)
        except TimeoutError:
            self.close()
            raise InvalidInput(f"{address} has no workers. Run `dask worker {address}`.") from None

    def on_each_machine(self, function: Callable[[], Any]) -> list[Any]:
        """The results from the workers that are still there."""
        try:
            results = self._client.run(function, on_error="return", callback_timeout=4 * _WAIT_S)
        except (Exception, CancelledError):
            self._fail("did not answer")
        for one in results.values():
            if isinstance(one, ImportError):
                fix = "Install the same version everywhere."
                raise InvalidInput(f"A worker of {self._address} lacks this Landwright. {fix}")
        return [one for one in results.values() if not isinstance(one, Exception)]

    def perform(self, job: Callable[..., Any], *arguments: Any) -> Any:
        """Wait for a job's result. The scheduler runs the job of a lost worker again."""
        from distributed import KilledWorker

        self._check()
        try:
            future = self._client.submit(job, *arguments, pure=False)
            while True:
                with suppress(TimeoutError):
                    return future.result(timeout=_POLL_S)
                if future.done():  # the job itself may have raised TimeoutError
                    return future.result()
                self._check()
        except KilledWorker:
            self._fail("lost every worker that took one of the jobs")
        except LandwrightError:
            raise
        except (Exception, CancelledError) as error:
            if isinstance(error, CancelledError) or self._client.status != "running":
                self._fail("lost its scheduler")
            raise

    def close(self) -> None:
        with suppress(Exception):  # the scheduler may be gone
            self._client.close(timeout=_POLL_S * 3)

    def _check(self) -> None:
        """A worker may be restarting, so the cluster has some seconds in which to get one back."""
        with self._lock:
            if self._lost:
                raise ClusterLost(self._lost)
            if time.monotonic() - self._asked_at < _POLL_S:
                return
            try:
                workers = self._client.nthreads(callback_timeout=2 * _WAIT_S)
            except (Exception, CancelledError):
                self._fail("lost its scheduler")
            self._asked_at, since = time.monotonic(), self._asked_at
            if workers or self._asked_at - since > _WAIT_S:  # a long gap was not watched
                self._had_workers_at = self._asked_at
            elif self._asked_at - self._had_workers_at > _WAIT_S:
                self._fail(f"has had no workers for {_WAIT_S} s")

    def _fail(self, what: str) -> NoReturn:
        self._lost = self._lost or f"The cluster at {self._address} {what}."
        raise ClusterLost(self._lost) from None
