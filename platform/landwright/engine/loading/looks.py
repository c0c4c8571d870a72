"""Checking how layers and entity types are drawn.

Each gets a look, which a save holds so that it can be drawn with no mods, and an appearance, which
names the mod's art. No file is read here: a bad one is the window's business.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from landwright.base import documents
from landwright.base.text import suggestion
from landwright.engine import presentation
from landwright.engine.blame import Mistake
from landwright.engine.constants import BUILT_IN_FIELDS, HEIGHT
from landwright.engine.loading import checks
from landwright.engine.loading.registry import Registry
from landwright.engine.presentation import AnyFigure, Appearance
from landwright_sdk import Artwork, EntityType, Layer, Look, Scatter, Shape

_PLAIN_SHAPE = Shape("box", "#f4ead2", width=80, length=140)


def add_layer(registry: Registry, name: str, layer: Layer) -> None:
    look = Look() if layer.look is None else layer.look
    shaped = isinstance(look, Look) and isinstance(look.scatter, Scatter | None)
    if not (shaped and isinstance(look.ramp, Mapping)):
        raise Mistake(
            f"the look of {name} must be like Look({{1: '#ff8800'}}, scatter=Scatter(...))"
        )
    shape = look.scatter.shape if look.scatter else ()
    figures = [shape] if isinstance(shape, Artwork) else () if isinstance(shape, str) else shape
    appearance = _checked(name, scatter=figures, liquid=look.liquid, cues=layer.cues)
    if any(one.field for one in appearance.cues):
        raise Mistake(f"a lasting cue of {name} follows the layer itself. Remove its `field`")
    if appearance.liquid and not look.ramp:
        raise Mistake(f"the liquid of {name} needs colours. Give its look a ramp")
    if appearance != Appearance():
        data = _with_layer_ids(appearance.to_json(), registry, name)
        registry.appearances[name] = Appearance.from_json(data)
    if layer.look is not None:
        registry.looks[name] = _layer_look(name, look, appearance)


def add_entity_type(registry: Registry, name: str, entity_type: EntityType) -> None:
    given = _PLAIN_SHAPE if entity_type.look is None else entity_type.look
    if not isinstance(given, AnyFigure):
        raise Mistake(
            f"the look of {name} must be like Model('art/deer.glb') or Shape('box', '#a0703c')"
        )
    appearance = _checked(name, look=given, cues=entity_type.cues)
    known = [*BUILT_IN_FIELDS, *registry.fields[name]]
    for field in sorted(appearance.fields - {*known}):
        raise Mistake(f"the art of {name} follows no field: '{field}'. {suggestion(field, known)}")
    if not entity_type.hidden and appearance.look:
        registry.appearances[name] = appearance
        registry.looks[name] = vars(_stand_in(appearance.look))
    elif appearance.cues:
        registry.appearances[name] = appearance._replace(look=None)


def _checked(name: str, **given: object) -> Appearance:
    try:
        return Appearance.from_json({k: presentation.encoded(v) for k, v in given.items()})
    except (ValueError, RecursionError) as error:
        raise Mistake(f"{name}: {error}") from None


def _with_layer_ids(data: Any, registry: Registry, name: str) -> Any:
    """An appearance's JSON, with the full id of each layer that it follows."""
    if isinstance(data, list):
        return [_with_layer_ids(one, registry, name) for one in data]
    if not isinstance(data, dict):
        return data
    found = {key: _with_layer_ids(value, registry, name) for key, value in data.items()}
    for key in ("field", "facing"):
        if isinstance(layer := found.get(key), str) and layer != HEIGHT:
            known = registry.contributions["layers"]
            found[key] = registry.names.full(registry.owner(name), "layer", layer, known)
    return found


def _layer_look(name: str, look: Look, appearance: Appearance) -> dict[str, Any]:
    scatter = look.scatter
    if scatter and appearance.scatter:
        first = _stand_in(appearance.scatter[0])
        colour, sizes = scatter.colour or first.colour, (first.width, first.height)
        scatter = replace(scatter, shape="ball", colour=colour, width=sizes[0], height=sizes[1])
    ramp = checks.plain(list(look.ramp.items()), name, "look.ramp")
    fields = {"ramp": ramp, "glow": look.glow, "scatter": scatter and vars(scatter)}
    rules = documents.schema("envelope")["$defs"]["look"]
    checked: dict[str, Any] = checks.plain(fields, name, "look", rules)
    return checked | {"ramp": sorted(ramp)}


def _stand_in(figure: AnyFigure) -> Shape:
    """The shape that a save holds for a figure."""
    if isinstance(figure, Shape):
        return figure
    width = min(max(figure.height * 2 // 3, 10), 1600)
    return Shape("ball", figure.colour, width=width, length=width, height=min(figure.height, 1600))
