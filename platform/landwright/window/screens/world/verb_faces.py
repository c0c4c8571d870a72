"""How a verb is shown wherever it appears: its icon, its key and its tooltip."""

from collections.abc import Mapping
from dataclasses import dataclass

from PIL import Image

from landwright.art.library import ArtLibrary
from landwright.engine.catalog import VerbSpec, mod_of
from landwright.mods.content.mod import Mod
from landwright.window.input.verb_keys import VerbKeys
from landwright.window.preferences import Preferences
from landwright.window.widgets import icons
from landwright.window.widgets.canvas import Canvas

_AIMS = {
    "brush": "Hold to apply.",
    "line": "Drag a line.",
    "map": "Click. It acts on the whole map.",
}


@dataclass(frozen=True, eq=False)
class VerbFaces:
    art: ArtLibrary
    mods: Mapping[str, Mod]
    keys: VerbKeys
    preferences: Preferences

    @property
    def state(self) -> object:
        """A value that changes when any verb would be drawn differently."""
        return self, self.art.revision, dict(self.keys.numbers)

    def draw_icon(self, canvas: Canvas, x: float, y: float, side: float, spec: VerbSpec) -> None:
        if spec.icon is None:
            icons.initials(canvas, x, y, side, spec.label, spec.id)
        elif (pixels := self.art.icon(self.mods[mod_of(spec.id)], spec.icon)) is not None:
            canvas.whole_picture(Image.fromarray(pixels), (x, y, side, side))

    def key(self, spec: VerbSpec) -> str:
        number = self.keys.numbers.get(spec.id)
        return self.preferences.label(f"verb_{number}") if number else ""

    def tip(self, spec: VerbSpec, cost: int | None = None) -> str:
        how = "Click." if spec.aim == "brush" and not spec.repeats else _AIMS[spec.aim]
        price = "" if cost is None else f" It costs {cost:,} energy{' a tick' * spec.repeats}."
        key, assigning = self.key(spec), self.preferences.series("assign_verb_")
        advice = f"To give it a key, select it and press {assigning}." * bool(assigning)
        lines = (
            f"{spec.label}, from {mod_of(spec.id)}",
            spec.description,
            f"{how}{price}",
            f"Key: {key}" if key else advice,
        )
        return "\n".join(filter(None, lines))
