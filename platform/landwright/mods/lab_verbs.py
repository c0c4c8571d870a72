"""The entry module of the lab's mod. The host never imports it: it is loaded as any mod is."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from landwright_sdk import CELL, Deed, Refusal, Stream, Verb, hookimpl


def spawn_entities(deed: Deed) -> None:
    name, count, (left, top, right, bottom) = deed.params["type"], deed.params["count"], deed.area
    rng = Stream(name, count, *deed.at)  # `deed.rng` would shift with the types of other mods
    x, y = (rng.integers(a * CELL, b * CELL, count) for a, b in ((left, right), (top, bottom)))
    with _refusing():
        given = {"x": x, "y": y, **deed.params["fields"]}
        columns = {field: np.broadcast_to(values, count) for field, values in given.items()}
        deed.entities(name).spawn(**columns)


def emit_signal(deed: Deed) -> None:
    radius = deed.params["radius"]
    with _refusing():
        at = None if radius is None else deed.at
        deed.emit(deed.params["signal"], at, radius, deed.params["params"])


@contextmanager
def _refusing() -> Iterator[None]:
    """A wrong name or value is a mistake of whoever asked, so it must not be this mod's fault."""
    try:
        yield
    except Exception as error:
        raise Refusal(str(error)) from None


@hookimpl
def landwright_verbs() -> list[Verb]:
    name = {"type": "string", "default": ""}
    table: dict[str, Any] = {"default": {}}
    count = {"type": "integer", "minimum": 0, "maximum": 2_000_000, "default": 1}
    radius = {"type": ["integer", "null"], "default": None}
    verb = partial(Verb, cost=0, radius=1, reach=4096, repeats=False)
    return [
        verb(
            "spawn_entities", spawn_entities, params={"type": name, "count": count, "fields": table}
        ),
        verb(
            "emit_signal", emit_signal, params={"signal": name, "radius": radius, "params": table}
        ),
    ]
