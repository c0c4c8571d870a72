"""The copy of a mod's state that its code changes in place, and the text that this comes to."""

import io
import json
import marshal
import pickle
from typing import Any

import numpy as np

from landwright.base import canonical

_SMALL = 200  # characters of text, up to which the plain way is the quicker
_MAX_FINGERPRINT = 2**22  # bytes: far more than those of the largest state


class StateDraft:
    """Encoding is most of a large state's cost, so a draft that has not changed skips it."""

    def __init__(self, text: str) -> None:
        self.value: dict[str, Any] = json.loads(text)  # the text was checked as it was stored
        self._known = _fingerprint(self.value) if len(text) > _SMALL else None, text

    def text(self) -> str:
        """Raises ValueError, naming any part that is not JSON."""
        if len(self._known[1]) <= _SMALL:
            self._known = None, canonical.dumps(canonical.plain(self.value, "state"))
        elif (now := _fingerprint(self.value)) is None or now != self._known[0]:
            self._known = now, canonical.checked_dumps(self.value, "state")
        return self._known[1]

    def merge(self, before: str, now: str) -> None:
        """Make the changes that a nested call made to the stored text."""
        if before != now:
            stored = json.loads(now)
            self._known = _fingerprint(stored), now
            _merge(self.value, json.loads(before), stored)


def _merge(held: dict[str, Any], before: dict[str, Any], now: dict[str, Any]) -> None:
    """Make the changes from `before` to `now` in `held`, keeping its nested dicts in place."""
    for key in before.keys() - now.keys():
        held.pop(key, None)
    for key, value in now.items():
        if key in before and _same(before[key], value):
            continue
        if all(isinstance(one, dict) for one in (held.get(key), before.get(key), value)):
            _merge(held[key], before[key], value)
        else:
            held[key] = value


def _same(one: Any, other: Any) -> bool:
    # To `==`, True is 1. Version 2 of marshal is the last that ignores which objects are shared.
    return bool(one == other) and marshal.dumps(one, 2) == marshal.dumps(other, 2)


class _BoundedBytes(io.BytesIO):
    """A shared part is written each time it is met, so a small value may never end."""

    def write(self, data: Any) -> int:
        if self.tell() > _MAX_FINGERPRINT:
            raise pickle.PicklingError
        return super().write(data)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Called for all but the built-in types. No method of a mod's own class may run."""
        if type(value) in canonical.NUMPY_TYPES:
            return np.generic, (value.item(),)
        if value is np.generic:
            return NotImplemented
        if (base := canonical.json_type(type(value))) in (int, list, dict):
            return np.generic, (base(value),)
        raise pickle.PicklingError


def _fingerprint(value: Any) -> bytes | None:
    """Bytes that are equal only for values with the same text. They are never unpickled."""
    pickler = _Pickler(written := _BoundedBytes())
    pickler.fast = True  # no table of the objects seen, which would take most of the time
    try:
        pickler.dump(value)
    except (pickle.PicklingError, ValueError, RecursionError):
        return None
    return written.getvalue()
