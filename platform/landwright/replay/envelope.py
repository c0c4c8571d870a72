"""envelope.json: what a file holds and needs, with the hash of every other part."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from landwright import canonical
from landwright.engine.world import Recipe, World
from landwright.mods.composition import RULES, Composition
from landwright.mods.content import h1
from landwright.replay import records
from landwright.replay.records import Malformed

PART = "envelope.json"
STATE, CELLS = "state.json", "state.bin"
VERSION = 1


class TooNew(Exception):
    """The file is from a later Landwright, so it cannot be called damaged."""


@dataclass(frozen=True)
class Summary:
    """Where a game stands."""

    ticks: int
    deeds: int
    energy: int
    daylight: int
    world_hash: str

    @classmethod
    def of(cls, world: World) -> "Summary":
        return cls(world.tick, world.deeds, world.energy, world.daylight, world.checkpoint().world)


@dataclass(frozen=True)
class Part:
    bytes: int
    sha256: str


@dataclass(frozen=True)
class Envelope:
    composition: Composition
    recipe: Recipe
    summary: Summary
    parts: Mapping[str, Part]
    made_with: Mapping[str, str]
    """Versions of the host and what it ran on, for diagnosis only."""

    @property
    def format(self) -> str:
        return f"landwright.replay/{VERSION}+{self.composition.id}"

    @property
    def carried(self) -> list[str]:
        """The ids of the mods whose archives the file holds."""
        return [mod.id for mod in self.composition.members if mod_part(mod.id) in self.parts]

    def encode(self) -> bytes:
        body = {
            "format": self.format,
            "composition": self.composition.to_json(),
            "origin": {"recipe": asdict(self.recipe)},
            "summary": asdict(self.summary),
            "parts": {name: asdict(part) for name, part in self.parts.items()},
            "made_with": self.made_with,
        }
        sealed = {**body, "hash": canonical.sha256(body)}
        return json.dumps(sealed, indent=1, sort_keys=True).encode() + b"\n"

    @classmethod
    def decode(cls, data: bytes) -> "Envelope":
        parsed = records.parse(data, PART)
        _refuse_newer_format(parsed)
        body = records.checked(parsed, "envelope", PART)
        if body.pop("hash") != canonical.sha256(body):
            raise Malformed(f"{PART} does not match its own hash.")
        envelope = cls(
            Composition.from_json(body["composition"]),
            Recipe(**body["origin"]["recipe"]),
            Summary(**body["summary"]),
            {name: Part(**part) for name, part in body["parts"].items()},
            body["made_with"],
        )
        _check_composition(envelope.composition)
        if body["format"] != envelope.format:
            raise Malformed(f"the format in {PART} names another composition than it lists.")
        return envelope


def mod_part(mod_id: str) -> str:
    return f"mods/{mod_id}.zip"


def _refuse_newer_format(parsed: Any) -> None:
    # Before the schema, which a later format need not fit.
    name = parsed.get("format") if isinstance(parsed, dict) else None
    found = re.match(r"landwright\.replay/(\d{1,9})\b", name) if isinstance(name, str) else None
    if found and int(found[1]) > VERSION:
        raise TooNew(f"format {found[1]}, and this one reads up to {VERSION}")


def _check_composition(composition: Composition) -> None:
    if composition.rules > RULES:
        raise TooNew(f"rules {composition.rules}, and this one knows up to {RULES}")
    if len({member.id for member in composition.members}) < len(composition.members):
        raise Malformed(f"{PART} lists a mod twice.")
    for member in composition.members:
        if h1(member.files) != member.hash:
            raise Malformed(f"the files that {PART} lists for {member.id} do not give its hash.")
