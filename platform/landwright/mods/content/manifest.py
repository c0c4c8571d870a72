"""A mod's static `mod.toml`."""

import functools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlsplit

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

from landwright.base import documents
from landwright.base.errors import InvalidInput, TooNewMod
from landwright.mods.content.permission import Permission
from landwright.mods.content.ranges import parse_range
from landwright.version import VERSION
from landwright_sdk import API

Role = Literal["icon", "picture"]


@dataclass(frozen=True)
class Manifest:
    id: str
    version: str
    entry: str
    libraries: str | None
    """The folder whose packages the mod imports by their usual names."""
    local: bool
    """Whether it belongs to the player and not to a world, so that no composition names it."""
    requires: Mapping[str, SpecifierSet]
    optional: Mapping[str, SpecifierSet]
    conflicts: Mapping[str, SpecifierSet]
    world_settings: Mapping[str, Mapping[str, Any]]
    local_settings: Mapping[str, Mapping[str, Any]]
    about: Mapping[str, str]
    """Its `name` and `description`, if it has them."""
    icon: str | None
    pictures: tuple[str, ...]
    """Like `icon`, paths as the mod wrote them. The files may be bad or missing."""
    tags: tuple[str, ...]
    patches: Mapping[str, Mapping[str, Any]]
    """By the id of another mod's verb."""
    skin: Mapping[str, Any]
    former_ids: tuple[str, ...]
    renames: Mapping[str, Mapping[str, str]]
    """Under `verbs` and `layers`, a map from each old name to the current one."""
    permissions: Permission
    """The permissions that the mod asks for. Only the player can grant them."""

    @classmethod
    @functools.lru_cache(maxsize=64)  # the lab loads the same few over and over
    def parse(cls, data: bytes, name: str, any_host: bool = False) -> "Manifest":
        return cls.of(documents.parse_toml(data, name), name, any_host)

    @classmethod
    def of(cls, table: Mapping[str, Any], name: str, any_host: bool = False) -> "Manifest":
        """`any_host` ignores `min_host`, since an index may list mods for later Landwrights."""
        # A later api may have keys that this one would call unknown.
        if isinstance(table.get("api"), int) and table["api"] != API:
            raise (TooNewMod if table["api"] > API else InvalidInput)(
                f"{name}: 'api' is {table['api']}, but this Landwright runs mods of api {API}. "
                "Update Landwright, or get a version of the mod that is written for it."
            )
        _check_host(table.get("min_host"), name, any_host)
        documents.check(table, documents.schema("manifest"), name)
        renames = dict(table.get("renames", {}))
        former_ids = tuple(old for old in renames.pop("mods", ()) if old != table["id"])
        renames["fields"] = {
            f"{entity_type}.{old}": f"{entity_type}.{new}"
            for entity_type, fields in renames.get("fields", {}).items()
            for old, new in fields.items()
        }
        manifest = cls(
            id=table["id"],
            version=_version(table["version"], "version", name),
            entry=table.get("entry", "plugin"),
            libraries=table.get("libraries"),
            local=table.get("scope") == "local",
            requires=_ranges(table, "requires", name),
            optional=_ranges(table, "optional", name),
            # A mod with a former id would claim the layers and state that this one inherits.
            conflicts={old: SpecifierSet(prereleases=True) for old in former_ids}
            | _ranges(table, "conflicts", name),
            world_settings=_declarations(table, "world", name),
            local_settings=_declarations(table, "local", name),
            about={key: table[key] for key in ("name", "description") if key in table},
            icon=table.get("icon"),
            pictures=tuple(table.get("pictures", ())),
            tags=tuple(dict.fromkeys(table.get("tags", ()))),
            patches=documents.plain(table.get("patch", {}), "patch", name),
            skin=table.get("skin", {}),
            former_ids=former_ids,
            renames=renames,
            permissions=Permission.from_json(table.get("permissions", {})),
        )
        if "skin" in table and not manifest.local:
            raise InvalidInput(
                f'{name}: only a local mod can have [skin]. Put scope = "local" above the first '
                "[table], or move the skin into a local mod of its own."
            )
        if manifest.local and manifest.patches:
            raise InvalidInput(f"{name}: a local mod cannot patch a world's verbs. Remove 'scope'.")
        if manifest.local and manifest.world_settings:
            raise InvalidInput(
                f"{name}: a local mod is part of no world. Move 'settings.world' to "
                "'settings.local', or remove 'scope'."
            )
        if both := sorted(manifest.world_settings.keys() & manifest.local_settings.keys()):
            raise InvalidInput(f"{name}: '{both[0]}' is a world and a local setting. Rename one.")
        return manifest

    @property
    def declared(self) -> dict[str, Mapping[str, Any]]:
        return {**self.world_settings, **self.local_settings}

    @property
    def dependencies(self) -> tuple[str, ...]:
        """The ids of the required and the optional mods."""
        return *self.requires, *self.optional

    @property
    def illustrations(self) -> list[tuple[Role, str]]:
        icons: list[tuple[Role, str]] = [("icon", self.icon)] if self.icon else []
        return icons + [("picture", path) for path in self.pictures]

    def chosen(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        return {k: value for k, value in settings.items() if value != self.declared[k]["default"]}

    def settings(self, chosen: Mapping[str, Any], name: str) -> dict[str, Any]:
        """Check `chosen`, and fill in the defaults. Errors name `name` as the source."""
        chosen, declared = documents.plain(chosen, self.id, name), self.declared
        rules = {"properties": declared, "additionalProperties": False}
        if problem := documents.complaint(chosen, rules, self.id):
            raise InvalidInput(f"{name}: {problem}")
        for key, value in chosen.items():
            if declared[key].get("format") == "url" and value and not is_plain_url(str(value)):
                raise InvalidInput(  # without the value, which may hold a key
                    f"{name}: '{self.id}.{key}' must be an address such as "
                    "http://localhost:8080/v1, with no password and no '?'."
                )
        return {key: chosen.get(key, rule["default"]) for key, rule in declared.items()}


def renamed(old: str, heirs: Iterable[str]) -> str:
    """The words for a former id, given the mods that claim it. Empty if there are none."""
    names = " or ".join(sorted(set(heirs))[:3])
    return names and f"{old} is now called {names}"


def is_id(text: str) -> bool:
    return documents.complaint(text, documents.schema("manifest")["$defs"]["name"]) is None


def is_plain_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        usable = url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        return False
    return usable and "@" not in url.netloc and not re.search(r"[?#\s]", text)


def _check_host(lowest: object, name: str, any_host: bool) -> None:
    newer = isinstance(lowest, str) and Version(_version(lowest, "min_host", name)) > Version(
        VERSION
    )
    if newer and not any_host:
        raise TooNewMod(
            f"{name}: the mod needs Landwright {lowest} or newer, and this is {VERSION}. "
            "Update Landwright, or get an older version of the mod."
        )


def _version(text: str, key: str, name: str) -> str:
    try:
        return str(Version(text))
    except InvalidVersion:
        raise InvalidInput(
            f"{name}: '{key}' must be a PEP 440 version, such as \"1.0.0\", not {text!r}."
        ) from None


def _ranges(table: Mapping[str, Any], key: str, name: str) -> dict[str, SpecifierSet]:
    ranges = {}
    for other, text in table.get(key, {}).items():
        if other == table["id"]:
            raise InvalidInput(f"{name}: '{key}.{other}' names the mod itself. Remove it.")
        try:
            ranges[other] = parse_range(text, f"{name}: '{key}.{other}'")
        except InvalidInput as error:
            advice = documents.if_misplaced(f"'{key}.{other}'", documents.schema("manifest"))
            raise InvalidInput(f"{error}{advice}") from None
    return ranges


def _declarations(table: Mapping[str, Any], scope: str, name: str) -> dict[str, Mapping[str, Any]]:
    declared = documents.plain(table.get("settings", {}).get(scope, {}), f"settings.{scope}", name)
    for key, rules in declared.items():
        if problem := documents.declaration_complaint(rules, f"settings.{scope}.{key}"):
            raise InvalidInput(f"{name}: {problem}")
    return dict(declared)
