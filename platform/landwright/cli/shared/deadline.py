"""A time limit for a command, which interrupts whatever it is doing."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from landwright.base.errors import LandwrightError

_SIGNAL = getattr(signal, "SIGALRM", signal.SIGTERM)  # any will do: interrupt_main simulates it


class _Expired(BaseException):
    """A BaseException, so that no `except Exception` catches it."""


@contextmanager
def within(seconds: float | None, error: LandwrightError) -> Iterator[None]:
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
        raise error from None
    finally:
        timer.cancel()
        signal.signal(_SIGNAL, usual)
