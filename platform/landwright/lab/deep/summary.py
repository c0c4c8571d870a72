"""Says how far the deep checks went, or what was left untried without them."""

from collections.abc import Iterator
from typing import Any

from landwright.base.text import counted, shortened
from landwright.lab.deep.case import Depth
from landwright.lab.deep.lines import as_ranges

UNTRIED = (
    "long games",
    "large maps",
    "other settings",
    "worlds of earlier versions",
    "mods' own tests",
    "wishes",
)
NOT_DEEP = f"Not tried: {', '.join(UNTRIED[:-1])} and {UNTRIED[-1]}. Add --deep for those."

_MOST_FILES = 8
_COUNTED = {
    "deeds": "deed",
    "days": "day",
    "settings": "choice of settings",
    "upgrades": "earlier version",
    "tests": "test",
    "wishes": "wish",
}
_PLURALS = {"settings": "choices of settings", "wishes": "wishes"}


def to_json(depth: Depth) -> dict[str, Any]:
    return depth.tried | {"lines_never_run": depth.unrun or {}}


def lines(release: str, depth: Depth | None) -> Iterator[str]:
    if depth is None:
        yield f"{release} was not checked in depth, as it fails in short games."
        return
    tried = depth.tried
    parts = [
        f"{count:,} {_PLURALS[key]}" if key in _PLURALS and count != 1 else counted(count, noun)
        for key, noun in _COUNTED.items()
        if (count := tried.get(key))
    ]
    parts += [f"a map of {tried['size']:,} cells a side"] if "size" in tried else []
    cost = f" It costs {tried['tick_us']:,} µs a tick." if tried.get("tick_us") else ""
    yield f"{release} in depth: {', '.join(parts) or 'nothing ran'}.{cost}"
    unrun = list((depth.unrun or {}).items())
    for path, numbers in unrun[:_MOST_FILES]:
        which = "line" if len(numbers) == 1 else "lines"
        yield f"  never ran: {path}, {which} {shortened(as_ranges(numbers), 300)}"
    if (more := len(unrun) - _MOST_FILES) > 0:
        yield f"  never ran: lines of {counted(more, 'more file')}, which --json lists"
