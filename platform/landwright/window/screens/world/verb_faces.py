"""How a verb is shown wherever it appears: its icon, its key and its tooltip."""

from collections.abc import Mapping
from dataclasses import dataclass

from PIL import Image

from landwright.art.library import ArtLibrary
from landwright.engine.catalog import VerbSpec, mod_of
from landwright.language.wording import ModText, joined
from landwright.mods.content.mod import Mod
from landwright.window.input.verb_keys import VerbKeys
from landwright.window.preferences import Preferences
from landwright.window.widgets import icons
from landwright.window.widgets.canvas import Canvas
from landwright_sdk import Phrase

_AIMS = {
    "brush": Phrase("Hold to apply."),
    "line": Phrase("Drag a line."),
    "map": Phrase("Click. It acts on the whole map."),
}


def text_of(spec: VerbSpec, text: str) -> str:
    """A verb's label, category or description, which its mod's translations apply to."""
    return ModText(mod_of(spec.id), text)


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
            icons.initials(canvas, x, y, side, text_of(spec, spec.label), spec.id)
        elif (pixels := self.art.icon(self.mods[mod_of(spec.id)], spec.icon)) is not None:
            canvas.whole_picture(Image.fromarray(pixels), (x, y, side, side))

    def key(self, spec: VerbSpec) -> str:
        number = self.keys.numbers.get(spec.id)
        return self.preferences.label(f"verb_{number}") if number else ""

    def tip(self, spec: VerbSpec, cost: int | None = None) -> str:
        how: str = Phrase("Click.") if spec.aim == "brush" and not spec.repeats else _AIMS[spec.aim]
        if cost is not None and spec.repeats:
            how = joined(" ", [how, Phrase("It costs {cost} energy a tick.", cost=f"{cost:,}")])
        elif cost is not None:
            how = joined(" ", [how, Phrase("It costs {cost} energy.", cost=f"{cost:,}")])
        key, assigning = self.key(spec), self.preferences.series("assign_verb_")
        advice = assigning and Phrase(
            "To give it a key, select it and press {keys}.", keys=assigning
        )
        lines = (
            Phrase("{verb}, from {mod}", verb=text_of(spec, spec.label), mod=mod_of(spec.id)),
            text_of(spec, spec.description),
            how,
            Phrase("Key: {key}", key=key) if key else advice,
        )
        return joined("\n", filter(None, lines))
