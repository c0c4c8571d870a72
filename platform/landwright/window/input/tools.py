"""The selected verb, and each verb's radius and parameters."""

from collections.abc import Mapping, Sequence
from typing import Any

from landwright.engine.catalog import Catalog, VerbSpec
from landwright.engine.params import Params
from landwright.engine.snapshot import Snapshot
from landwright.mods.profile import DEFAULT_VERB
from landwright.window.input.toolbar import Toolbar
from landwright.window.input.verb_keys import VerbKeys
from landwright.window.widgets.slider_value import SliderValue
from landwright_sdk import Phrase

_GROUND_HEIGHT = "ground-height"


class Tools:
    def __init__(self, catalog: Catalog, keys: VerbKeys, before: "Tools | None" = None) -> None:
        """`before` is the selection from before a hot reload. What still applies is kept."""
        self.toolbar, self._keys = Toolbar(catalog.verbs.values()), keys
        self.verb: VerbSpec | None = None
        self.first_control = 0
        self._verbs = {spec.id: spec for spec in self.toolbar.verbs}
        self._radii: dict[object, int] = dict(before._radii) if before else {}
        self._params: dict[str, dict[str, Any]] = {verb: {} for verb in self._verbs}
        keys.deal(list(self._verbs), catalog.former)
        self.choose(self._verbs.get(DEFAULT_VERB, next(iter(self.toolbar.verbs), None)))
        if before:
            self._carry_over(before, catalog.former)

    def _carry_over(self, before: "Tools", former: Mapping[str, str]) -> None:
        for old in before.toolbar.verbs:
            spec = self._verbs.get(old.id) or self._verbs.get(former.get(old.id, ""))
            if spec and spec.params == old.params:
                self._params[spec.id] = before._params[old.id]
            if old is before.verb:
                self.choose(spec)

    def choose(self, spec: VerbSpec | None) -> None:
        """Select a verb, and bring its page into view. None changes nothing."""
        if spec:
            self.verb, self.first_control = spec, 0
            self.toolbar.reveal(spec)

    def choose_by_key(self, number: int) -> None:
        self.choose(self._verbs.get(self._keys.verb(number) or ""))

    def radius(self, spec: VerbSpec) -> int:
        return self._radii.get(_radius_key(spec), spec.radius)

    def radius_schema(self, spec: VerbSpec) -> dict[str, Any]:
        return {"title": Phrase("Radius"), "type": "integer", "minimum": 1, "maximum": spec.reach}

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
        return self.verb, self.first_control, dict(self._radii), dict(chosen)


def _radius_key(spec: VerbSpec) -> object:
    """Verbs with the same aim, default radius and reach share a radius, as raise and smooth do."""
    return spec.aim, spec.radius, spec.reach
