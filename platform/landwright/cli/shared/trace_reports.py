"""Describes a cell's trace, as JSON and as lines of text. It is slow to import: do so late."""

from collections.abc import Iterator
from typing import Any

from landwright.base.text import counted, shortened
from landwright.cli.shared.terminal import columns
from landwright.engine.catalog import mod_of
from landwright.saves import tracing
from landwright.saves.tracing import Streak, Trace

_MOST_ROWS = 12  # for each layer


def trace_json(trace: Trace) -> dict[str, Any]:
    writes = [{"mod": mod_of(one.contribution), **one._asdict()} for one in trace.writes]
    gaps = [gap._asdict() for gap in trace.gaps]
    found = {"at": trace.cell, "tick": trace.tick, "values": trace.values}
    return found | {"writes": writes, "gaps": gaps}


def trace_lines(trace: Trace, name: str) -> Iterator[str]:
    (x, y), layers = trace.cell, tracing.streaks(trace.writes, _MOST_ROWS)
    changes = counted(len(trace.writes), "change")
    yield f"Cell {x},{y} of {name} had {changes} by tick {trace.tick:,}."
    rows = iter(columns([_row(one) for some in layers.values() for one in some], "  "))
    for layer, streaks in layers.items():
        yield f"{layer}, now {trace.values[layer]:,}" if layer in trace.values else layer
        yield from (next(rows) for _ in streaks)
    if rest := [f"{n} {value:,}" for n, value in trace.values.items() if value and n not in layers]:
        yield f"Other layers: {', '.join(rest)}"
    if any(one.times > 1 for some in layers.values() for one in some):
        yield "--json lists each change by itself."
    for first, last, reason in trace.gaps:
        yield f"Ticks {first:,} to {last:,} are left out. {reason}".replace("\n", "\n  ")


def _row(streak: Streak) -> tuple[str, str, str, str]:
    first, last, times, change, unbroken = streak
    notes = [f"{times:,} times"] * (times > 1)
    if first.deed and last.deed:
        notes.append(_span("deed", first.deed, last.deed))
    if unbroken and last.cause != last.contribution:
        notes.append(f"set off by {last.cause}")
    if unbroken and last.wish is not None:
        notes.append(f'the wish "{shortened(last.wish, 40)}"')
    how = f"{first.before:,} -> {last.after:,}" if unbroken else f"{change:+,} in all"
    who = f"{last.contribution} ({last.kind})"
    return _span("tick", first.tick, last.tick), who, how, ", ".join(notes)


def _span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first:,}" if first == last else f"{noun}s {first:,} to {last:,}"
