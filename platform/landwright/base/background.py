"""Running work on another thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Outcome = TypeVar("Outcome")


def start(work: Callable[[], Outcome]) -> "Future[Outcome]":
    """Unlike an executor's thread, this one never keeps the program from ending."""
    result = Future[Outcome]()
    threading.Thread(target=run_into, args=(result, work), daemon=True).start()
    return result


def run_into(result: "Future[Outcome]", work: Callable[[], Outcome]) -> None:
    try:
        result.set_result(work())
    except Exception as error:
        result.set_exception(error)
