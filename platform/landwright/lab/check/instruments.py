"""What the lab's worker swaps in for mods: a fake clock, and watches for two silent mistakes."""

import datetime
import functools
import inspect
import itertools
import time
from collections.abc import Callable
from typing import Any, get_args

import numpy as np

import landwright_sdk
from landwright.engine.rules.drafts.entity_draft import EntityDraft
from landwright.engine.rules.drafts.layer_draft import Draft
from landwright.engine.rules.scope import AimedScope, Scope
from landwright_sdk import CELL, Cells, Flow, Nearest, Stream

_INT32 = np.iinfo(np.int32)
_EXACTLY: dict[np.ufunc, Callable[..., Any]] = {
    **{grows: grows for grows in (np.add, np.subtract, np.multiply, np.power, np.square)},
    np.left_shift: lambda value, bits: value * np.exp2(bits),
}
_MAPS_AWAY = 8  # no honest mod asks for a cell that far off the map


def set_clock(start_ns: int, step_ns: int) -> None:
    """Each reading is one step after the last. Call this again to start over."""
    now_ns = itertools.count(start_ns, step_ns).__next__
    for name in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        setattr(time, name, lambda: now_ns() / 1e9)
        setattr(time, f"{name}_ns", now_ns)
    time.localtime = time.gmtime = lambda at=None: _gmtime(time.time() if at is None else at)
    time.strftime = lambda form, at=None: _strftime(form, at or time.gmtime())
    datetime.datetime = _Datetime  # type: ignore[misc]


_gmtime, _strftime = time.gmtime, time.strftime


class _Datetime(datetime.datetime):
    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> Any:
        return cls.fromtimestamp(time.time(), tz)

    @classmethod
    def utcnow(cls) -> Any:
        return cls.now()


def watch_for_overflow(report: Callable[[], None]) -> None:
    """From now on, `report` is called when a number that came from the SDK wraps around."""

    def check(exact: Any) -> None:
        if np.size(exact) and (np.min(exact) < _INT32.min or np.max(exact) > _INT32.max):
            report()

    def plain(value: Any) -> Any:
        return value.view(np.ndarray) if isinstance(value, Watched) else value

    def watched(value: Any) -> Any:
        if isinstance(value, Flow | Nearest):
            return type(value)(*map(watched, value))
        return value.view(Watched) if isinstance(value, np.ndarray) else value

    class Watched(Draft):
        def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *given: Any, **options: Any) -> Any:
            inputs, out, exact = list(map(plain, given)), options.pop("out", None), None
            if method == "__call__" and ufunc in _EXACTLY and "where" not in options:
                with np.errstate(all="ignore"):
                    exact = _EXACTLY[ufunc](*(np.asarray(one, np.float64) for one in inputs))
            options = {key: plain(value) for key, value in options.items()}
            options |= {"out": tuple(map(plain, out))} if out else {}
            result = getattr(ufunc, method)(*inputs, **options)
            if exact is not None and result.dtype == np.int32:
                check(exact)
            return out[0] if out and len(out) == 1 else watched(result)

        def __setitem__(self, index: Any, value: Any) -> None:
            super().__setitem__(index, value)
            if self.dtype == np.int32:
                check(plain(value))

        def astype(self, dtype: Any, *more: Any, **options: Any) -> Any:
            if np.dtype(dtype) == np.int32 and self.dtype.kind == "i":
                check(plain(self))
            return super().astype(dtype, *more, **options)

    def watching(method: Callable[..., Any]) -> Callable[..., Any]:
        return functools.wraps(method)(lambda *given, **named: watched(method(*given, **named)))

    for owner in (Scope, AimedScope, EntityDraft, Stream, landwright_sdk):
        for name, function in list(vars(owner).items()):
            if (name == "__getitem__" or not name.startswith("_")) and _returns_cells(function):
                setattr(owner, name, watching(function))
    np.seterrcall(lambda *_: report())  # numpy notices it in single numbers by itself
    np.seterr(over="call")


def watch_for_places_as_cells(report: Callable[[], None]) -> None:
    """From now on, `report` is called when a method that takes cells seems to be given places."""

    def watching(method: Callable[..., Any], *names: str) -> Callable[..., Any]:
        signature = inspect.signature(method)

        @functools.wraps(method)
        def call(scope: Scope, *given: Any, **named: Any) -> Any:
            result = method(scope, *given, **named)  # first, as it checks the arguments
            arguments = signature.bind(scope, *given, **named).arguments
            for cells in (arguments[name] for name in names if arguments.get(name) is not None):
                if _MAPS_AWAY * scope.size <= np.max(cells, initial=0) <= 2 * CELL * scope.size:
                    report()
            return result

        return call

    for methods, cells in (("sample", "add", "set"), ("x", "y")), (("emit", "say"), ("at",)):
        for name in methods:
            setattr(Scope, name, watching(getattr(Scope, name), *cells))


def _returns_cells(function: object) -> bool:
    returned = function.__annotations__.get("return") if inspect.isfunction(function) else None
    return returned in (Flow, Nearest) or Cells in (returned, *get_args(returned))
