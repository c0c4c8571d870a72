"""envelope.json: what a file holds and needs, with the hash of every other part."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from packaging.version import InvalidVersion, Version

from landwright.base import canonical
from landwright.engine.catalog import Catalog
from landwright.engine.state import origin
from landwright.engine.state.origin import Parent, Recipe
from landwright.engine.state.world import World
from landwright.mods.composition import RULES, Composition
from landwright.mods.content.h1 import h1
from landwright.replay.format import validation
from landwright.replay.format.limits import MAX_CHAPTERS, MAX_HISTORY
from landwright.replay.format.validation import Malformed

PART = "envelope.json"
STATE, INHERITED, BACK = "state", "origin", "back"
"""Each has a `.json` and a `.bin` part: the last state, the first, and a delta between them."""

VERSION = 2
"""The format that is written. Every earlier one is read too."""


class TooNew(Exception):
    """The file is from a later Landwright, so it cannot be called damaged."""


@dataclass(frozen=True)
class Summary:
    """A world's counts and hash, at the end of a file."""

    ticks: int
    deeds: int
    energy: int
    daylight: int
    world_hash: str

    @classmethod
    def of(cls, world: World) -> "Summary":
        return cls(world.tick, world.deeds, world.energy, world.daylight, world.checkpoint().world)


@dataclass(frozen=True)
class Census:
    """A world's entities and signals at the end of a file, which even a lean one can tell."""

    entities: Mapping[str, int] = field(default_factory=dict)
    """By type, how many there are."""
    dormant_types: Sequence[str] = field(default_factory=list)
    delayed_signals: int = 0

    @classmethod
    def of(cls, world: World, catalog: Catalog) -> "Census":
        dormant = sorted(world.entities.keys() - catalog.entities.keys())
        return cls(world.entities.counts(), dormant, len(world.agenda))


@dataclass(frozen=True)
class Part:
    """The size and hash of one entry of the zip."""

    bytes: int
    sha256: str


@dataclass(frozen=True)
class HistorySummary:
    """What a file's earlier chapters cover and need."""

    first_tick: int
    mods: Sequence[str]
    """The sorted hashes of all their mods."""


@dataclass(frozen=True)
class Envelope:
    composition: Composition
    recipe: Recipe
    parent: Parent | None
    summary: Summary
    looks: Mapping[str, Mapping[str, Any]]
    """By layer, in the order of drawing, so that a file can be drawn without its mods."""
    parts: Mapping[str, Part]
    made_with: Mapping[str, str]
    """Versions of the host and what it ran on, for diagnosis only."""
    version: int = VERSION
    history: HistorySummary | None = None
    upgraded_to: Mapping[str, str] = field(default_factory=dict)
    """For each mod whose data lags behind its version, the version that the data has reached."""
    census: Census = field(default_factory=Census)

    @property
    def format(self) -> str:
        return f"landwright.replay/{self.version}+{self.composition.id}"

    @property
    def carried(self) -> list[str]:
        """The ids of the mods whose archives the file holds."""
        return [mod.id for mod in self.composition.members if mod_part(mod.id) in self.parts]

    @property
    def lean(self) -> bool:
        return f"{STATE}.json" not in self.parts

    @property
    def first_tick(self) -> int:
        return self.parent.ticks if self.parent else 0

    @property
    def earliest_tick(self) -> int:
        """The first tick of the earliest chapter. `first_tick` is that of the latest."""
        return self.history.first_tick if self.history else self.first_tick

    @property
    def chapter_parts(self) -> list[str]:
        count = sum(name.startswith("chapters/") for name in self.parts)
        return [chapter_part(number) for number in range(1, count + 1)]

    @property
    def hash(self) -> str:
        return canonical.sha256(self._body())

    def encode(self) -> bytes:
        sealed = {**self._body(), "hash": self.hash}
        return json.dumps(sealed, indent=1, sort_keys=True).encode() + b"\n"

    def _body(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "composition": self.composition.to_json(),
            "origin": origin.to_json(self.recipe, self.parent),
            "summary": asdict(self.summary),
            "looks": list(self.looks.items()),
            "parts": {name: asdict(part) for name, part in self.parts.items()},
            "made_with": self.made_with,
            **({"history": asdict(self.history)} if self.history else {}),
            **({"upgraded_to": self.upgraded_to} if self.upgraded_to else {}),
            **({"census": asdict(self.census)} if self.census != Census() else {}),
        }

    @classmethod
    def decode(cls, data: bytes) -> "Envelope":
        parsed = validation.parse(data, PART)
        version = _version(parsed)
        body = validation.checked(parsed, "envelope", PART)
        if body.pop("hash") != canonical.sha256(body):
            raise Malformed(f"{PART} does not match its own hash.")
        envelope = cls(
            Composition.from_json(body["composition"]),
            *origin.from_json(body["origin"]),
            Summary(**body["summary"]),
            dict(body["looks"]),
            {name: Part(**part) for name, part in body["parts"].items()},
            body["made_with"],
            version,
            HistorySummary(**body["history"]) if "history" in body else None,
            body.get("upgraded_to", {}),
            Census(**body.get("census", {})),
        )
        _check_composition(envelope.composition)
        _check_origin(envelope)
        _check_history(envelope)
        if body["format"] != envelope.format:
            raise Malformed(f"the format in {PART} does not match the mods that it lists.")
        return envelope


def mod_part(mod_id: str) -> str:
    return f"mods/{mod_id}.zip"


def attachment_part(name: str) -> str:
    return f"attachments/{name}.dat"


def chapter_part(number: int) -> str:
    return f"chapters/{number}.lw"


def file_part(sha256: str) -> str:
    """The name of the part that holds one file of a mod, in a chapter."""
    return f"files/{sha256}.file"


def is_needed_to_replay(part: str) -> bool:
    """True for the two logs, the inherited world and the generator's attachments."""
    return part.endswith(".jsonl") or part.startswith((f"{INHERITED}.", "attachments/"))


def _check_history(envelope: Envelope) -> None:
    names = envelope.chapter_parts
    if not set(names) <= envelope.parts.keys() or bool(names) != bool(envelope.history):
        raise Malformed("one of its chapters is missing.")
    if len(names) > MAX_CHAPTERS or sum(envelope.parts[n].bytes for n in names) > MAX_HISTORY:
        raise Malformed(f"its chapters are over the limits of {MAX_CHAPTERS:,} and 1 GiB.")


def _check_origin(envelope: Envelope) -> None:
    if envelope.parent is None and f"{INHERITED}.json" in envelope.parts:
        raise Malformed(f"it has {INHERITED}.json, but no parent.")
    inherited = envelope.parent.versions.values() if envelope.parent else ()
    present = (member.version for member in envelope.composition.members)
    for version in (*inherited, *present, *envelope.upgraded_to.values()):
        try:
            Version(version)
        except InvalidVersion:
            raise Malformed(f"it has a mod with the invalid version {version!r}.") from None
    if envelope.first_tick > envelope.summary.ticks:
        raise Malformed("it ends before its parent does.")
    for name, sha256 in () if envelope.parent else envelope.recipe.attachments.items():
        if not (part := envelope.parts.get(attachment_part(name))) or part.sha256 != sha256:
            raise Malformed(f"it lacks the attachment '{name}' that its recipe names.")


def _version(parsed: Any) -> int:
    # This runs before the schema check, because a later format need not fit today's schema.
    name = parsed.get("format") if isinstance(parsed, dict) else None
    found = re.match(r"landwright\.replay/(\d{1,9})\b", name) if isinstance(name, str) else None
    if found and int(found[1]) > VERSION:
        raise TooNew(f"format {found[1]}, and this one reads up to {VERSION}")
    return int(found[1]) if found else VERSION


def _check_composition(composition: Composition) -> None:
    if composition.rules > RULES:
        raise TooNew(f"rules {composition.rules}, and this one knows up to {RULES}")
    if len({member.id for member in composition.members}) < len(composition.members):
        raise Malformed(f"{PART} lists a mod twice.")
    for member in composition.members:
        if h1(member.files) != member.hash:
            raise Malformed(f"the files that {PART} lists for {member.id} do not match its hash.")
