"""How what a deed takes is shown: its energy, and each resource with its icon."""

from collections.abc import Mapping
from dataclasses import dataclass

from PIL import Image

from landwright.art.library import ArtLibrary
from landwright.engine.catalog import ResourceSpec, mod_of
from landwright.engine.rules.deeds import Quote
from landwright.language.wording import ModText, Number, joined
from landwright.mods.content.mod import Mod
from landwright.window.widgets import icons
from landwright.window.widgets.canvas import BUTTON, GOLD, RED, Box, Canvas, Colour, width_of
from landwright_sdk import Phrase

_MOST_SHOWN = 2


@dataclass(frozen=True, eq=False)
class PriceTags:
    art: ArtLibrary
    mods: Mapping[str, Mod]
    resources: Mapping[str, ResourceSpec]

    def draw_icon(self, canvas: Canvas, mod_id: str, path: str, box: Box) -> None:
        if (mod := self.mods.get(mod_id)) and (pixels := self.art.icon(mod, path)) is not None:
            canvas.whole_picture(Image.fromarray(pixels), box)

    def draw_resource(self, canvas: Canvas, x: float, y: float, side: float, name: str) -> None:
        if icon := self.resources[name].icon:
            self.draw_icon(canvas, mod_of(name), icon, (x, y, side, side))
        else:
            icons.initials(canvas, x, y, side, self.resources[name].label[:1], name)

    def label(self, resource: str) -> str:
        return ModText(mod_of(resource), self.resources[resource].label)

    def width(self, quote: Quote, size: int) -> float:
        return sum(_width(name, text, size) for name, text in self._parts(quote))

    def draw(
        self,
        canvas: Canvas,
        right: float,
        y: float,
        quote: Quote,
        size: int,
        colours: tuple[Colour, Colour] = (GOLD, RED),
        room: float = 200,
    ) -> None:
        """`y` is the middle. The second colour is for a deed that the player cannot pay for."""
        colour = colours[bool(quote.refusal and not quote.lock)]
        for index, (name, text) in enumerate(self._parts(quote)):
            if (room := room - _width(name, text, size)) < 0 < index:
                break
            canvas.text(right, y, text, colour, size, "r", 42)
            right -= _width(name, text, size)
            if name:
                x, top, side = right + 3, y - size / 2 - 1.5, size + 3
                canvas.box((x, top, side, side), BUTTON, 4)  # or a gold icon is lost on gold
                self.draw_resource(canvas, x, top, side, name)

    def in_words(self, quote: Quote, each_tick: bool = False) -> str:
        amounts = [Phrase("{amount} energy", amount=Number(quote.cost))] if quote.cost else []
        amounts += [
            Phrase("{amount} {resource}", amount=Number(amount), resource=self.label(name))
            for name, amount in quote.price.items()
            if name in self.resources
        ]
        if amounts and each_tick:
            return Phrase("It costs {amounts}, 20 times a second.", amounts=joined(", ", amounts))
        return Phrase("It costs {amounts}.", amounts=joined(", ", amounts)) if amounts else ""

    def _parts(self, quote: Quote) -> list[tuple[str, str]]:
        """Each resource and its amount, and then energy, which has no name here."""
        parts = [(n, str(amount)) for n, amount in quote.price.items() if n in self.resources]
        return parts[:_MOST_SHOWN] + [("", str(quote.cost))] * bool(quote.cost)


def _width(resource: str, text: str, size: int) -> float:
    return min(width_of(text, size), 42) + 3 + (size + 4) * bool(resource)
