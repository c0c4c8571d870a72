"""The panel that shows which mods and deeds changed a cell."""

from collections.abc import Callable, Iterator

from landwright.base.text import shortened
from landwright.language.wording import Number, joined
from landwright.saves.tracing import Streak, Trace
from landwright.view.daytime import duration
from landwright.window.screens.world.instruments.trace_task import TraceTask
from landwright.window.widgets.canvas import BUTTON, DIM, GOLD, PAGE, RED, Canvas, wrapped
from landwright_sdk import Phrase

_WIDTH, _PAD, _HEAD, _ROW = 500, 14, 44, 19
_ROWS = 12


def paint(scale: float, task: TraceTask, close: Callable[[], object]) -> Canvas:
    if task.problem:
        lines = wrapped(task.problem, _WIDTH - 2 * _PAD, _ROWS, 13)
        canvas = Canvas(_WIDTH, _HEAD + _ROW * len(lines) + 10, scale, PAGE)
        canvas.lines(_PAD, _HEAD, lines, RED, 13, _ROW)
    elif task.trace:
        canvas = _findings(scale, task, task.trace)
    else:
        canvas = Canvas(_WIDTH, _HEAD + 40, scale, PAGE)
        text = Phrase("Replaying this world's history... {percent}%", percent=task.percent)
        canvas.text(_PAD, _HEAD + 8, text, DIM, 13, max_width=_WIDTH - 2 * _PAD)
        canvas.box((_PAD, _HEAD + 22, _WIDTH - 2 * _PAD, 6), BUTTON, 3)
        canvas.box((_PAD, _HEAD + 22, (_WIDTH - 2 * _PAD) * task.percent / 100, 6), GOLD, 3)
    x, y = task.cell
    canvas.text(_PAD, 22, Phrase("What changed cell {x}, {y}", x=x, y=y), GOLD, 16, max_width=290)
    title = Phrase("Close") if task.trace or task.problem else Phrase("Cancel")
    canvas.text_button("close blame", (_WIDTH - 88, 9, 76, 26), title, close, size=13)
    return canvas


def _findings(scale: float, task: TraceTask, trace: Trace) -> Canvas:
    rows = list(_rows(task, trace))
    pages = -(-len(rows) // _ROWS)
    first = task.page % pages * _ROWS
    canvas = Canvas(_WIDTH, _HEAD + _ROW * min(len(rows), _ROWS) + 10, scale, PAGE)
    for number, row in enumerate(rows[first : first + _ROWS]):
        top = _HEAD + _ROW * number
        if isinstance(row, Streak):
            _draw_streak(canvas, top + _ROW / 2, row)
            tip = _tip(row)
        else:
            text, tip = row
            colour = DIM if tip else GOLD
            canvas.text(_PAD, top + _ROW / 2, text, colour, 13, max_width=_WIDTH - 2 * _PAD)
        canvas.link(f"blame row {number}", (0, top, _WIDTH, _ROW), lambda: None, tip)
    if pages > 1:
        title = Phrase("{page} of {pages}", page=task.page % pages + 1, pages=pages)
        box, tip = (_WIDTH - 170, 9, 76, 26), Phrase("Show the next page")
        canvas.text_button("more blame", box, title, task.turn_page, tip=tip, size=13)
    return canvas


def _rows(task: TraceTask, trace: Trace) -> Iterator[Streak | tuple[str, str]]:
    """A row that is not a streak has its text and its tooltip."""
    for layer, streaks in task.streaks.items():
        value = trace.values.get(layer, streaks[-1].last.after)
        yield Phrase("{layer}: {value}", layer=layer, value=Number(value)), ""
        yield from streaks
    if not (task.streaks or trace.gaps):
        yield Phrase("Nothing has changed it."), ""
    for first, last, reason in trace.gaps:
        times = {"first": duration(first), "last": duration(last)}
        yield Phrase("What happened from {first} to {last} is left out.", **times), reason


def _draw_streak(canvas: Canvas, y: float, streak: Streak) -> None:
    first, last, times, change, unbroken = streak
    when = " - ".join(dict.fromkeys([duration(first.tick), duration(last.tick)]))
    canvas.text(_PAD + 10, y, when, DIM, 12, max_width=100)
    canvas.text(130, y, last.contribution, size=13, max_width=170)
    if times > 1:
        often = Phrase("once", "{count} times", n=times, count=Number(times))
        canvas.text(306, y, often, DIM, 12, max_width=78)
    elif last.wish is not None:
        canvas.text(306, y, Phrase("a wish"), DIM, 12, max_width=78)
    values = Phrase("{before} to {after}", before=Number(first.before), after=Number(last.after))
    canvas.text(
        _WIDTH - _PAD,
        y,
        values if unbroken else Number(f"{change:+,}"),
        size=12,
        align="r",
        max_width=100,
    )


def _tip(streak: Streak) -> str:
    """Of the streak's last write."""
    write = streak.last
    change = {
        "before": Number(write.before),
        "after": Number(write.after),
        "tick": Number(write.tick),
    }
    lines = [
        Phrase(
            "{who} last changed it on tick {tick}, from {before} to {after}.",
            who=write.contribution,
            **change,
        )
    ]
    if write.deed:
        lines.append(Phrase("That was deed {deed}.", deed=Number(write.deed)))
    if write.wish is not None:
        lines.append(Phrase('The wish was "{wish}".', wish=shortened(write.wish, 200)))
    if write.cause != write.contribution:
        lines.append(Phrase("It was set off by {cause}.", cause=write.cause))
    return joined("\n", lines)
