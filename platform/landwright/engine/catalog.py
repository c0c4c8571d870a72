"""What the loaded mods offer, as plain data that can leave the process that runs them."""

import functools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, NamedTuple

from landwright.base import advice, canonical, documents
from landwright.base.errors import InvalidInput
from landwright.base.text import suggestion
from landwright.engine.params import Params
from landwright.engine.presentation import Appearance
from landwright_sdk import Landform


@dataclass(frozen=True, eq=False)
class Spec:
    """The common part of a verb's, a generator's and a signal's description."""

    id: str
    description: str
    params: Mapping[str, Mapping[str, Any]]

    def fill(self, given: Params) -> Params:
        """Check parameters against their schemas, and add the defaults."""
        return _fill(self, given.text)


@dataclass(frozen=True, eq=False)
class VerbSpec(Spec):
    aim: str
    repeats: bool
    radius: int
    reach: int
    landforms: tuple[Landform, ...]
    label: str
    icon: str | None
    category: str
    use: str


@dataclass(frozen=True, eq=False)
class GeneratorSpec(Spec):
    attachments: Mapping[str, str | None]
    """By name, the mod's file that is each attachment's default, or None if it is required."""

    def check_attachments(self, given: Mapping[str, Any]) -> None:
        for name in given.keys() - self.attachments.keys():
            hint = suggestion(name, self.attachments)
            raise InvalidInput(f"{self.id} takes no attachment '{name}'. {hint}", key="attachments")
        for name, default in self.attachments.items():
            if default is None and name not in given:
                raise InvalidInput(
                    f"{self.id} {advice.ATTACH(name=name)}",
                    key="attachments",
                )


class ResourceSpec(NamedTuple):
    id: str
    label: str
    icon: str | None
    start: int
    limit: int

    def amount_in(self, amounts: Mapping[str, int]) -> int:
        return amounts.get(self.id, self.start)


class PanelSpec(NamedTuple):
    place: str
    on: str | None
    """The entity type that an inspector is for."""


@functools.lru_cache(maxsize=1024)  # a stroke repeats its parameters, and checking them is slow
def _fill(spec: Spec, given: str) -> Params:
    values = canonical.loads(given)
    rules = {"properties": spec.params, "additionalProperties": False}
    if problem := documents.complaint(values, rules, "params"):
        raise InvalidInput(f"{spec.id}: {problem}")
    return Params({name: rule["default"] for name, rule in spec.params.items()} | values)


@dataclass(frozen=True)
class Catalog:
    """A world's contributions, without their code. Each table is in load order."""

    verbs: Mapping[str, VerbSpec]
    generators: Mapping[str, GeneratorSpec]
    contributions: Mapping[str, Mapping[str, str]]
    """By kind, the id of every contribution, with its label if its kind has one."""
    looks: Mapping[str, Mapping[str, Any]]
    """By id, the look of each layer and entity type that is drawn. A layer's has a `ramp`."""
    appearances: Mapping[str, Appearance]
    """By id, the art and lasting cues of layers and entity types. No save holds these."""
    entities: Mapping[str, Mapping[str, int]]
    """Each entity type's own fields, with their defaults."""
    signals: Mapping[str, Mapping[str, Mapping[str, Any]]]
    """The schemas of each signal's parameters."""
    resources: Mapping[str, ResourceSpec]
    panels: Mapping[str, PanelSpec]
    recurring: Mapping[str, int]
    """The period in ticks of each system and listener. A listener of deeds or signals has 0."""
    dice: Mapping[str, str]
    """Under `check` and `roll`, the id of the dice that supply that function."""
    adjudicating: Sequence[str]
    """The mods that take part in judging wishes. The simulation never runs adjudicators."""
    former: Mapping[str, str]
    """Maps each former id of a renamed verb to its current id."""
    notes: Sequence[str]
    """Warnings from loading, such as a hook that is never called."""

    @property
    def layers(self) -> Collection[str]:
        return self.contributions["layers"]

    @functools.cached_property
    def offered(self) -> Mapping[str, VerbSpec]:
        """The verbs that an input may ask for."""
        return {name: spec for name, spec in self.verbs.items() if spec.use != "internal"}

    def appearances_of(self, mod_id: str) -> list[Appearance]:
        return [one for name, one in self.appearances.items() if mod_of(name) == mod_id]

    def verb(self, name: str) -> VerbSpec:
        """The verb that a person means by `name`. It is never an internal one."""
        try:
            return self.verbs[resolve("verb", name, self.offered)]
        except InvalidInput as error:
            for internal in sorted(self.verbs.keys() - self.offered.keys()):
                if name in (internal, internal.partition(":")[2]):
                    raise InvalidInput(f"{only_for_mods(internal)}.", key="verb") from None
            now = {new for old, new in self.former.items() if name in (old, old.partition(":")[2])}
            now &= self.offered.keys()
            if len(now) != 1:
                raise InvalidInput("\n".join([str(error), *self.notes]), **error.details) from None
            return self.verbs[now.pop()]

    def generator(self, name: str) -> GeneratorSpec:
        return self.generators[resolve("generator", name, self.generators)]

    def sorted(self) -> "Catalog":
        """A copy with its verbs in the order of their ids."""
        return replace(self, verbs=dict(sorted(self.verbs.items())))

    def to_json(self) -> dict[str, Any]:
        verbs, generators = (list(map(asdict, t.values())) for t in (self.verbs, self.generators))
        appearances = {name: one.to_json() for name, one in self.appearances.items()}
        plain = {one.name: getattr(self, one.name) for one in fields(self)}
        return plain | {"verbs": verbs, "generators": generators, "appearances": appearances}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Catalog":
        verbs = {
            spec["id"]: VerbSpec(**spec | {"landforms": _landforms(spec["landforms"])})
            for spec in data["verbs"]
        }
        generators = {spec["id"]: GeneratorSpec(**spec) for spec in data["generators"]}
        appearances = {name: Appearance.from_json(one) for name, one in data["appearances"].items()}
        resources = {name: ResourceSpec(*one) for name, one in data["resources"].items()}
        panels = {name: PanelSpec(*one) for name, one in data["panels"].items()}
        built = {"verbs": verbs, "generators": generators, "appearances": appearances}
        return cls(**{**data, **built, "resources": resources, "panels": panels})


def _landforms(data: list[dict[str, Any]]) -> tuple[Landform, ...]:
    return tuple(Landform(**form) for form in data)


def only_for_mods(verb: str) -> str:
    return f"{verb} is internal, so only a mod can invoke it"


def mod_of(contribution: str) -> str:
    return contribution.partition(":")[0]


def resolve(kind: str, name: str, known: Collection[str]) -> str:
    """The full id for a name that a person typed. A bare name works if only one mod has it."""
    if name in known:
        return name
    typed = "".join(name.lower().split())
    found = [full for full in known if typed in (full, full.partition(":")[2])]
    if len(found) > 1:
        raise InvalidInput(
            f"the {kind} '{name}' is ambiguous. Write {' or '.join(found)}.", key=kind
        )
    if not found:
        message = f"unknown {kind} '{name}'."
        absent = ":" in typed and mod_of(typed) not in map(mod_of, known)
        if absent:
            message += f" No loaded mod called '{mod_of(typed)}' {advice.SEE_MODS()}"
        if known or not absent:
            message += f" {suggestion(typed, known)}"
        raise InvalidInput(message, key=kind)
    return found[0]
