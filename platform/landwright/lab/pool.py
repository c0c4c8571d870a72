"""Threads for jobs that wait on workers, and that give up once nobody wants their results."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

_thread = threading.local()


@contextmanager
def job_pool(threads: int | None = None) -> Iterator[ThreadPoolExecutor]:
    """Python waits for a pool's threads as it exits, so Ctrl+C must end their jobs too."""
    over = threading.Event()
    pool = ThreadPoolExecutor(threads or os.cpu_count(), "", setattr, (_thread, "over", over))
    try:
        yield pool
    finally:
        over.set()
        pool.shutdown(wait=False, cancel_futures=True)


def is_abandoned() -> bool:
    """Whether this thread belongs to a `job_pool` that has ended."""
    return hasattr(_thread, "over") and bool(_thread.over.is_set())
