"""A bound on a command's time, whatever it is busy with."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from landwright.base.errors import LandwrightError

_SIGNAL = getattr(signal, "SIGALRM", signal.SIGTERM)  # any will do, as it is only simulated


class _Expired(BaseException):
    """No handler of ordinary errors may stop it."""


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
