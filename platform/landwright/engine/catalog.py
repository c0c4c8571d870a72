"""What the loaded mods offer, as plain data that can leave the process that runs them."""

import functools
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from landwright import canonical, documents
from landwright.engine.params import Params
from landwright.errors import InvalidInput
from landwright.text import suggestion
from landwright_sdk import Landform


@dataclass(frozen=True, eq=False)
class VerbCard:
    id: str
    description: str
    radius: int
    reach: int
    params: Mapping[str, Mapping[str, Any]]
    landforms: tuple[Landform, ...]

    def fill(self, given: Params) -> Params:
        """Check parameters against their schemas, and add the defaults."""
        return _fill(self, given)


@functools.lru_cache(maxsize=1024)  # a stroke repeats its parameters, and checking them is slow
def _fill(card: VerbCard, given: Params) -> Params:
    values = canonical.loads(given.text)
    rules = {"properties": card.params, "additionalProperties": False}
    if problem := documents.complaint(values, rules, "params"):
        raise InvalidInput(f"{card.id}: {problem}")
    return Params({name: rule["default"] for name, rule in card.params.items()} | values)


@dataclass(frozen=True)
class Catalog:
    """Contributions by id, in load order."""

    verbs: Mapping[str, VerbCard]
    generators: tuple[str, ...]
    dice: Mapping[str, str]
    """Whose `check` and whose `roll` are in force."""
    adjudicating: tuple[str, ...]
    """The mods that help to judge wishes, which the simulation never asks them to do."""

    def verb(self, name: str) -> VerbCard:
        return self.verbs[resolve("verb", name, self.verbs)]

    def generator(self, name: str) -> str:
        return resolve("generator", name, self.generators)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"verbs": [asdict(card) for card in self.verbs.values()]}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Catalog":
        verbs = {
            card["id"]: VerbCard(**card | {"landforms": _landforms(card["landforms"])})
            for card in data["verbs"]
        }
        return cls(verbs, tuple(data["generators"]), data["dice"], tuple(data["adjudicating"]))


def _landforms(data: list[dict[str, Any]]) -> tuple[Landform, ...]:
    return tuple(Landform(**form) for form in data)


def mod_of(contribution: str) -> str:
    return contribution.partition(":")[0]


def resolve(kind: str, name: str, known: Collection[str]) -> str:
    """The id that a person means: a bare name will do if only one mod has it."""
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
            message += (
                f" No loaded mod called '{mod_of(typed)}' has any; see `landwright mod list`."
            )
        if known or not absent:
            message += f" {suggestion(typed, known)}"
        raise InvalidInput(message, key=kind)
    return found[0]
