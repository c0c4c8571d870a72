"""A mod's static `mod.toml`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from landwright import documents
from landwright.errors import InvalidInput
from landwright_sdk import API


@dataclass(frozen=True)
class Manifest:
    id: str
    version: str
    entry: str
    requires: Mapping[str, SpecifierSet]
    optional: Mapping[str, SpecifierSet]
    conflicts: Mapping[str, SpecifierSet]
    world_settings: Mapping[str, Mapping[str, Any]]

    @classmethod
    def parse(cls, data: bytes, name: str) -> "Manifest":
        table = documents.parse_toml(data, name)
        # A later generation may have keys that this one would call unknown.
        if isinstance(table.get("api"), int) and table["api"] != API:
            raise InvalidInput(
                f"{name}: 'api' is {table['api']}, but this Landwright runs mods of api {API}. "
                "Update Landwright, or get a version of the mod that is written for it."
            )
        documents.check(table, documents.schema("manifest"), name)
        return cls(
            id=table["id"],
            version=_version(table["version"], name),
            entry=table.get("entry", "plugin"),
            requires=_ranges(table, "requires", name),
            optional=_ranges(table, "optional", name),
            conflicts=_ranges(table, "conflicts", name),
            world_settings=_declarations(table.get("settings", {}).get("world", {}), name),
        )

    def settings(self, chosen: Mapping[str, Any], name: str) -> dict[str, Any]:
        """Every world setting's value: the chosen one, as given in `name`, or the default."""
        rules = {"properties": self.world_settings, "additionalProperties": False}
        if problem := documents.complaint(documents.plain(chosen, self.id, name), rules, self.id):
            raise InvalidInput(f"{name}: {problem}")
        return {key: chosen.get(key, rule["default"]) for key, rule in self.world_settings.items()}


def _version(text: str, name: str) -> str:
    try:
        return str(Version(text))
    except InvalidVersion:
        raise InvalidInput(
            f"{name}: 'version' must be a PEP 440 version, such as \"1.0.0\", not {text!r}."
        ) from None


def _ranges(table: Mapping[str, Any], key: str, name: str) -> dict[str, SpecifierSet]:
    ranges = {}
    for other, text in table.get(key, {}).items():
        if other == table["id"]:
            raise InvalidInput(f"{name}: '{key}.{other}' names the mod itself. Remove it.")
        try:
            ranges[other] = SpecifierSet("" if text.strip() == "*" else text, prereleases=True)
        except InvalidSpecifier:
            number = re.search(r"\d+(\.\d+)*", text)
            raise InvalidInput(
                f"{name}: '{key}.{other}' is not a version range: {text!r}. "
                f'Write ">={number[0] if number else "1.0"}", or "*" for any version.'
            ) from None
    return ranges


def _declarations(table: Mapping[str, Any], name: str) -> dict[str, Mapping[str, Any]]:
    for key, rules in documents.plain(table, "settings.world", name).items():
        if problem := documents.declaration_complaint(rules, f"settings.world.{key}"):
            raise InvalidInput(f"{name}: {problem}")
    return dict(table)
