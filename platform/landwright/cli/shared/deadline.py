"""A time limit for a command, which interrupts whatever it is doing."""

import _thread
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from landwright.base.errors import LandwrightError

_SIGNAL = getattr(signal, "SIGALRM", signal.SIGTERM)  # any will do: interrupt_main simulates it


class _Expired(BaseException):
    """A BaseException, so that no `except Exception` catches it."""


@contextmanager
def within(seconds: float | None, error: Callable[[], LandwrightError]) -> Iterator[None]:
    """If the block takes too long, it is interrupted, and what `error` then gives is raised."""

    def expire(*_: object) -> None:
        raise _Expired

    if seconds is None:
        yield
        return
    usual = signal.signal(_SIGNAL, expire)
    timer = threading.Timer(seconds, _thread.interrupt_main, [_SIGNAL])
    try:
        timer.start()
        yield
    except _Expired:
        raise error() from None
    finally:
        timer.cancel()
        signal.signal(_SIGNAL, usual)
