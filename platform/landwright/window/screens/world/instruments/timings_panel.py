"""The panel that shows where the last few seconds went, and the warning of a slow mod."""

from collections.abc import Iterator

from landwright.engine.catalog import mod_of
from landwright.game.pace import TICK_S, Tempo
from landwright.language.wording import ModText, Number
from landwright.mods.composition import ModSet
from landwright.window.widgets.canvas import BUTTON, DIM, GOLD, GREEN, RED, WHITE, Canvas
from landwright_sdk import Phrase

_WIDTH, _PAD, _HEAD, _ROW = 500, 14, 62, 18
_MODS, _CONTRIBUTIONS = 5, 8  # only the slowest are listed
_BAR_LEFT, _BAR = 250, 100
_MEAN_RIGHT = 416


def warning(mod_id: str, modset: ModSet, key: str) -> str:
    about = next((mod.manifest.about for mod in modset.mods if mod.id == mod_id), {})
    name = mod_id
    if "name" in about:  # with its id, as a mod may take any name
        name = Phrase("{id} ({name})", id=mod_id, name=ModText(mod_id, about["name"]))
    if not key:
        return Phrase("The mod {mod} is slowing the game down.", mod=name)
    return Phrase(
        "The mod {mod} is slowing the game down. {key} shows how much.", mod=name, key=key
    )


def paint(scale: float, tempo: Tempo, playing: bool) -> Canvas:
    """Each time is for a twentieth of a second: one tick of a game, or a replay at its speed."""
    rows = list(_rows(tempo))
    canvas = Canvas(_WIDTH, _HEAD + _ROW * len(rows) + 10, scale)
    canvas.text(_PAD, 22, Phrase("Timings"), GOLD, 16, max_width=110)
    if playing and tempo.turns:
        colour = RED if tempo.behind else GREEN
        canvas.text(_WIDTH - _PAD, 22, _verdict(tempo), colour, 12, "r", _WIDTH - 150)
    canvas.text(_MEAN_RIGHT, 50, Phrase("ms, of the 50 that a tick has"), DIM, 11, "r", 300)
    canvas.text(_WIDTH - _PAD, 50, Phrase("at worst"), DIM, 11, "r", 64)
    for number, (name, seconds, worst) in enumerate(rows):
        y, each = _HEAD + _ROW * (number + 0.5), seconds / max(tempo.turns, 1)
        colour, indent = (WHITE, 0) if worst is None else (DIM, 12)
        canvas.text(_PAD + indent, y, name, colour, 13, max_width=_BAR_LEFT - _PAD - indent - 6)
        canvas.text(_MEAN_RIGHT, y, Number(1000 * each, 2), colour, 13, "r", 62)
        if worst is None:
            canvas.box((_BAR_LEFT, y - 3, _BAR, 6), BUTTON, 3)
            filled = _BAR_LEFT, y - 3, _BAR * min(each / TICK_S, 1), 6
            canvas.box(filled, RED if name == tempo.slow_mod else GOLD, 3)
        else:
            canvas.text(_WIDTH - _PAD, y, Number(1000 * worst, 1), colour, 13, "r", 64)
    return canvas


def _rows(tempo: Tempo) -> Iterator[tuple[str, float, float | None]]:
    """A name and its seconds. A contribution also has its worst tick."""
    mods, listed = tempo.timings.slowest_mods(), tempo.timings.slowest()[:_CONTRIBUTIONS]
    for mod, seconds in mods[:_MODS]:
        yield mod, seconds, None
        yield from ((name, one.seconds, one.worst) for name, one in listed if mod_of(name) == mod)
    if rest := mods[_MODS:]:
        others = Phrase("One other mod", "{n} other mods", n=len(rest))
        yield others, sum(seconds for _, seconds in rest), None
    yield Phrase("The engine"), tempo.timings.engine_seconds, None


def _verdict(tempo: Tempo) -> str:
    rate = round(tempo.turns / tempo.seconds)
    if not tempo.behind:
        return Phrase("The game keeps up")
    if tempo.slow_mod:
        return Phrase("One tick a second, of 20", "{n} ticks a second, of 20", n=rate)
    return Phrase(
        "One tick a second, of 20. No mod is to blame",
        "{n} ticks a second, of 20. No mod is to blame",
        n=rate,
    )
