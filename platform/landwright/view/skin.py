"""The player's skins, combined: other colours and art for the window, which no save sees."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from landwright.art.files import ArtFile
from landwright.art.library import Replacements
from landwright.engine.presentation import AnyFigure, Appearance
from landwright.mods.content.mod import Mod
from landwright.view.looks import Looks, rgb, rgba
from landwright.view.paint import Palette
from landwright_sdk import Artwork, By, Shape

Tinted = TypeVar("Tinted", bound=Artwork)


class Skin:
    def __init__(self, mods: Iterable[Mod] = ()) -> None:
        """`mods` are in load order, and for each colour and file, the last one wins."""
        skins = [mod for mod in mods if mod.manifest.skin]
        self.hashes = [mod.hash for mod in skins]
        tables = [mod.manifest.skin for mod in skins]
        self.palette = Palette.of(_merged(tables, "land"))
        self.interface: Mapping[str, str] = _merged(tables, "interface")
        looks = [table.get("looks", {}) for table in tables]
        self._looks = {name: _merged(looks, name) for one in looks for name in one}
        replacements: dict[tuple[str, str], list[tuple[Mod, str]]] = {}
        for mod in reversed(skins):
            for target, files in mod.manifest.skin.get("files", {}).items():
                for theirs, own in files.items():
                    key = target, ArtFile("picture", theirs).path
                    replacements.setdefault(key, []).append((mod, own))
        self.replacements: Replacements = replacements

    def layer_looks(self, looks: Looks) -> Looks:
        return {name: _layer_look(look, self._looks.get(name, {})) for name, look in looks.items()}

    def appearances(self, appearances: Mapping[str, Appearance]) -> dict[str, Appearance]:
        found = dict(appearances)
        for name, one in appearances.items():
            if colour := self._looks.get(name, {}).get("colour"):
                found[name] = one._replace(
                    look=one.look and _coloured(one.look, colour),
                    scatter=tuple(_tinted(figure, colour) for figure in one.scatter),
                )
        return found


def _merged(tables: Sequence[Mapping[str, Any]], key: str) -> dict[str, Any]:
    return {name: value for table in tables for name, value in table.get(key, {}).items()}


def _layer_look(look: Mapping[str, Any], change: Mapping[str, Any]) -> Mapping[str, Any]:
    if "ramp" in change:
        stops = {int(value): colour for value, colour in change["ramp"].items()}
        look = {**look, "ramp": sorted(stops.items())}
    if "colour" in change and look["scatter"]:
        look = {**look, "scatter": {**look["scatter"], "colour": change["colour"]}}
    return look


def _coloured(figure: AnyFigure, colour: str) -> AnyFigure:
    return replace(figure, colour=colour) if isinstance(figure, Shape) else _tinted(figure, colour)


def _tinted(figure: Tinted, colour: str) -> Tinted:
    """The mod's own tint is kept under the skin's, since it may tell the player something."""

    def times(own: str) -> str:
        return "#" + bytes(round(n) for n in rgb(own) * rgba(colour)[:3]).hex()

    tint, swap = figure.tint or "#ffffff", figure.swap
    return replace(
        figure,
        tint=replace(tint, stops={value: times(one) for value, one in tint.stops.items()})
        if isinstance(tint, By)
        else times(tint),
        swap=swap and replace(swap, stops={n: _tinted(f, colour) for n, f in swap.stops.items()}),
    )
