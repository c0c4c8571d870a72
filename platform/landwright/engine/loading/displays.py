"""Readouts, panels and overlays: checking each as it loads, and what it gives when asked."""

import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landwright.base.errors import InvalidInput
from landwright.base.text import label, shortened
from landwright.engine import texts, widgets
from landwright.engine.blame import Mistake
from landwright.engine.catalog import Catalog, PanelSpec
from landwright.engine.loading import checks
from landwright.engine.loading.registry import Registry
from landwright.engine.params import Params
from landwright_sdk import Button, Label, Link, MapOverlay, Panel, Phrase, Readout, View, Widget

MAX_LABELS = 32

_MAX_READOUT = 300

Subject = Mapping[str, int] | tuple[int, int] | None
"""What an inspector is asked about: an entity's columns, or a cell."""


def register_readout(registry: Registry, name: str, readout: Readout) -> str:
    checks.function(readout.show, name, "view")
    return _title(readout.label, readout.name)


def ask_readout(registry: Registry, name: str, view: View, subject: Subject) -> Any:
    show = registry.contributions["readouts"][name].show
    if isinstance(value := show(view), numbers.Integral):
        n, count = int(value), f"{value:,}"  # a Phrase lets each language group the digits
        value = Phrase("{count}", n=n, count=count) if n.bit_length() < 64 else count
    if not isinstance(value, str | None):
        kind = type(value).__name__
        raise Mistake(f"it gave a {kind}. Give text, a whole number or None", at=show)
    if not value:
        return None
    data = texts.to_json(value if len(value) <= _MAX_READOUT else shortened(value, _MAX_READOUT))
    try:
        texts.from_json(data)  # the host checks it too, but cannot point at a line
    except ValueError as error:
        raise Mistake(str(error), at=show) from None
    return data


def read_readout(catalog: Catalog, name: str, data: Any) -> str:
    if len(text := texts.from_json(data)) > _MAX_READOUT:
        raise ValueError("its text is too long")
    return text


def register_panel(registry: Registry, name: str, panel: Panel) -> str:
    places = "side", "alert", "dialog", "land", "inspector"
    checks.one_of(panel.place, f"the place of {name}", *places)
    mod, on = registry.owner(name), panel.on
    if panel.place != "inspector" and on is not None:
        raise Mistake(f"only an inspector takes `on`. Give {name} place='inspector'")
    if panel.place == "dialog" and mod.manifest.local:
        raise Mistake(f"a local mod only looks, so it has no dialog. Give {name} another `place`")
    clicked = ["cell" if on is None else "entity"] * (panel.place == "inspector")
    checks.function(panel.show, name, "view", *clicked)
    if on is not None and not registry.names.is_absent(mod, on):
        on = registry.names.full(mod, "entity type", on, registry.fields)
    registry.panels[name] = PanelSpec(panel.place, on)
    return _title(panel.title, panel.name)


def ask_panel(registry: Registry, name: str, view: View, subject: Subject) -> Any:
    show, mod = registry.contributions["panels"][name].show, registry.owner(name)

    def verb_id(verb: Any) -> str:
        if mod.manifest.local:
            raise ValueError("a local mod only looks, so it has no Button. Use a Link, or text")
        return registry.names.full(mod, "verb", verb, registry.verbs)

    inspects = registry.panels[name].place == "inspector"
    if (given := show(view, subject) if inspects else show(view)) is None:
        return None
    try:
        found = read_panel(registry.catalog, name, data := widgets.encoded(given, verb_id))
        for one in widgets.walk(found):
            if isinstance(one, Label | Link) and max(one.at) >= view.size:
                raise ValueError(f"{one.at} is off the map. Divide an entity's x and y by CELL")
    except (ValueError, Mistake) as error:
        raise Mistake(str(error), at=show) from None
    return data or None


def read_panel(catalog: Catalog, name: str, data: Any) -> tuple[Widget, ...]:
    found, place = widgets.decoded(data), catalog.panels[name].place
    every = list(widgets.walk(found))
    labels = [one for one in every if isinstance(one, Label)]
    if place != "land" and labels:
        raise ValueError("a Label hovers over the land. Give its panel place='land'")
    if place == "land" and (labels != list(found) or len(labels) > MAX_LABELS):
        raise ValueError(f"a panel on the land gives a list of up to {MAX_LABELS} Labels")
    buttons = [one for one in every if isinstance(one, Button)]
    if place == "dialog" and found and not buttons:
        raise ValueError("a dialog waits for a choice, so it needs a Button")
    for button in buttons:
        if (spec := catalog.verbs.get(button.verb)) is None or spec.use != "panel":
            raise ValueError(f"a Button has no aim, so give {button.verb} use='panel'")
        try:
            spec.fill(Params(button.params))
        except InvalidInput as error:
            raise ValueError(f"a Button is wrong for {str(error).rstrip('.')}") from None
    return found


def register_overlay(registry: Registry, name: str, overlay: MapOverlay) -> str:
    checks.function(overlay.paint, name, "view")
    return _title(overlay.label, overlay.name)


def ask_overlay(registry: Registry, name: str, view: View, subject: Subject) -> Any:
    paint = registry.contributions["overlays"][name].paint
    pixels = paint(view)
    try:
        return widgets.pixels_to_json(pixels, widgets.MAX_OVERLAY)
    except ValueError as error:
        raise Mistake(str(error), at=paint) from None


def read_overlay(catalog: Catalog, name: str, data: Any) -> NDArray[np.uint8]:
    return widgets.pixels_from_json(data, widgets.MAX_OVERLAY)


def _title(given: object, name: str) -> str:
    return shortened(str(given or label(name)), 60)
