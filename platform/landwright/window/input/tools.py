"""The selected verb, the toolbar's page, and each verb's radius and parameters."""

from collections.abc import Mapping, Sequence
from typing import Any

from landwright.engine.catalog import Catalog, VerbSpec
from landwright.engine.params import Params
from landwright.engine.snapshot import Snapshot
from landwright.mods.profile import DEFAULT_VERB
from landwright.window.widgets.slider_value import SliderValue

PAGE = 10
"""How many verbs the toolbar shows at once."""

_GROUND_HEIGHT = "ground-height"


class Tools:
    def __init__(self, catalog: Catalog, before: "Tools | None" = None) -> None:
        """`before` is the selection from before a hot reload. What still applies is kept."""
        first_mod = DEFAULT_VERB.partition(":")[0] + ":"
        self.verbs = sorted(catalog.verbs.values(), key=lambda v: not v.id.startswith(first_mod))
        self.verb: VerbSpec | None = catalog.verbs.get(DEFAULT_VERB, next(iter(self.verbs), None))
        self.page = self.first_control = 0
        self._radii: dict[object, int] = dict(before._radii) if before else {}
        self._params: dict[str, dict[str, Any]] = {spec.id: {} for spec in self.verbs}
        for old in before.verbs if before else ():
            if before and (spec := catalog.verbs.get(old.id)) and spec.params == old.params:
                self._params[spec.id] = before._params[spec.id]
        if before and before.verb and before.verb.id in catalog.verbs:
            self.verb = catalog.verbs[before.verb.id]
            self.page = self.verbs.index(self.verb) // PAGE

    @property
    def pages(self) -> int:
        return max(-(-len(self.verbs) // PAGE), 1)

    @property
    def shown(self) -> list[VerbSpec]:
        return self.verbs[self.page * PAGE : (self.page + 1) * PAGE]

    def flip(self, pages: int) -> None:
        self.page = (self.page + pages) % self.pages

    def choose(self, place: int) -> None:
        """Select the verb at this index of the toolbar's current page."""
        if place < len(self.shown):
            self.verb, self.first_control = self.shown[place], 0

    def radius(self, spec: VerbSpec) -> int:
        return self._radii.get(_radius_key(spec), spec.radius)

    def radius_schema(self, spec: VerbSpec) -> dict[str, Any]:
        return {"type": "integer", "minimum": 1, "maximum": spec.reach}

    def value(self, spec: VerbSpec, name: str) -> Any:
        """A parameter's value. None stands for the height where the stroke begins."""
        schema = spec.params[name]
        default = None if schema.get("format") == _GROUND_HEIGHT else schema["default"]
        return self._params[spec.id].get(name, default)

    def set_radius(self, radius: int) -> None:
        if self.verb:
            self._radii[_radius_key(self.verb)] = radius

    def set(self, name: str, value: Any) -> None:
        if self.verb and name in self.verb.params:
            self._params[self.verb.id][name] = value
            if value is None and self.verb.params[name].get("format") == _GROUND_HEIGHT:
                del self._params[self.verb.id][name]

    def nudge_radius(self, direction: int) -> None:
        if self.verb and (
            ranged := SliderValue.of(self.radius_schema(self.verb), self.radius(self.verb))
        ):
            self.set_radius(ranged.nudged(direction))

    def nudge_parameter(self, direction: int) -> None:
        """Move the verb's first slider by one notch."""
        for name, schema in self.verb.params.items() if self.verb else ():
            if self.verb and (ranged := SliderValue.of(schema, self.value(self.verb, name))):
                self.set(name, ranged.nudged(direction))
                return

    def aim(
        self, cells: Sequence[tuple[int, int]], ground: int, spec: VerbSpec | None = None
    ) -> Snapshot:
        """The input that applies a verb at `cells`. `ground` is the stroke's first height."""
        if (spec := spec or self.verb) is None or not cells:
            return Snapshot()
        sampled = {
            name: min(max(ground, schema.get("minimum", ground)), schema.get("maximum", ground))
            for name, schema in spec.params.items()
            if schema.get("format") == _GROUND_HEIGHT
        }
        params = Params(sampled | self._params[spec.id])
        return Snapshot(targets=tuple(cells), verb=spec.id, radius=self.radius(spec), params=params)

    @property
    def settings(self) -> object:
        """A value that changes with any selection or setting, so that the panel is repainted."""
        chosen: Mapping[str, Any] = self._params[self.verb.id] if self.verb else {}
        return self.verb, self.page, self.first_control, dict(self._radii), dict(chosen)


def _radius_key(spec: VerbSpec) -> object:
    """Verbs with the same aim, default radius and reach share a radius, as raise and smooth do."""
    return spec.aim, spec.radius, spec.reach
