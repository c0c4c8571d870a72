"""How a verb is shown wherever it appears: its icon, its lock, its key and its tooltip."""

from collections.abc import Mapping

from landwright.engine.catalog import VerbSpec, mod_of
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.deeds import UNKNOWN, Quote
from landwright.language.wording import ModText, joined
from landwright.window.input.verb_keys import VerbKeys
from landwright.window.preferences import Preferences
from landwright.window.screens.world.price_tags import PriceTags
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


class VerbFaces:
    def __init__(self, keys: VerbKeys, preferences: Preferences, tags: PriceTags) -> None:
        self.keys, self.preferences, self.tags = keys, preferences, tags
        self._given: object = None
        self._quotes: dict[str, Quote] = {}

    @property
    def state(self) -> object:
        """A value that changes when any verb would be drawn differently."""
        keys = dict(self.keys.numbers), self.preferences
        return self, self.tags, self.tags.art.revision, keys, self._quotes

    def follow(
        self, quotes: Mapping[RawCommand, Quote], tags: PriceTags, preferences: Preferences
    ) -> None:
        self.tags, self.preferences = tags, preferences
        if quotes is not self._given:
            self._given, self._quotes = quotes, {raw.verb: one for raw, one in quotes.items()}

    def quote(self, spec: VerbSpec) -> Quote:
        return self._quotes.get(spec.id, UNKNOWN)

    def draw_icon(self, canvas: Canvas, x: float, y: float, side: float, spec: VerbSpec) -> None:
        if spec.icon is None:
            icons.initials(canvas, x, y, side, text_of(spec, spec.label), spec.id)
        else:
            self.tags.draw_icon(canvas, mod_of(spec.id), spec.icon, (x, y, side, side))
        if self.quote(spec).lock:
            canvas.shade((x, y, side, side), side / 4.5)
            icons.padlock(canvas, x + side / 4, y + side / 4, side / 2)

    def key(self, spec: VerbSpec) -> str:
        number = self.keys.numbers.get(spec.id)
        return self.preferences.label(f"verb_{number}") if number else ""

    def mod_name(self, spec: VerbSpec) -> str:
        mod = self.tags.mods.get(mod_id := mod_of(spec.id))
        return text_of(spec, mod.manifest.about.get("name", mod_id)) if mod else mod_id

    def tip(self, spec: VerbSpec) -> str:
        how: str = Phrase("Click.") if spec.aim == "brush" and not spec.repeats else _AIMS[spec.aim]
        if price := self.tags.in_words(quote := self.quote(spec), each_tick=spec.repeats):
            how = joined(" ", [how, price])
        key, assigning = self.key(spec), self.preferences.series("assign_verb_")
        advice = assigning and Phrase(
            "To give it a key, select it and press {keys}.", keys=assigning
        )
        lines = (
            Phrase("{verb}, from {mod}", verb=text_of(spec, spec.label), mod=self.mod_name(spec)),
            text_of(spec, spec.description),
            quote.lock and Phrase("Locked: {reason}", reason=quote.lock),
            how,
            Phrase("Key: {key}", key=key) if key else advice,
        )
        return joined("\n", filter(None, lines))
