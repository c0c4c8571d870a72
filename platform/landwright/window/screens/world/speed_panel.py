"""The buttons that pause the game and set its speed."""

from collections.abc import Callable
from functools import partial

from landwright.game.loop import SPEEDS
from landwright.language.wording import joined
from landwright.window.preferences import Preferences
from landwright.window.widgets.canvas import DARK, WHITE, Canvas
from landwright_sdk import Phrase

_WIDTH, _PAD, _GAP, _HIGH = 240, 6, 4, 26


def paint(
    scale: float,
    speed: int,
    keys: Preferences,
    pause: Callable[[], object],
    choose: Callable[[int], object],
) -> Canvas:
    """A `speed` of 0 is the pause."""
    canvas, step = (
        Canvas(_WIDTH, _HIGH + 2 * _PAD, scale),
        (_WIDTH - 2 * _PAD + _GAP) / (len(SPEEDS) + 1),
    )
    tip = keys.with_key(Phrase("Pause or resume."), "pause")
    canvas.button("Pause", (_PAD, _PAD, step - _GAP, _HIGH), pause, not speed, tip)
    for left in (-5, 1.5):
        bar = _PAD + (step - _GAP) / 2 + left, _PAD + 7, 3.5, _HIGH - 14
        canvas.bar(bar, WHITE if speed else DARK)
    for place, times in enumerate(SPEEDS, 1):
        what = Phrase("Time runs {n} times as fast, except while you sculpt.", n=times)
        lines = [what if times > 1 else Phrase("Time runs at its usual speed.")]
        if keys.label("slower") and keys.label("faster"):
            both = {name: keys.label(name) for name in ("slower", "faster")}
            lines.append(Phrase("Slower: {slower}. Faster: {faster}.", **both))
        box, act = (_PAD + place * step, _PAD, step - _GAP, _HIGH), partial(choose, times)
        title, tip = f"{times}\u00d7", joined("\n", lines)
        canvas.text_button(f"speed {times}", box, title, act, times == speed, tip, 13)
    return canvas
