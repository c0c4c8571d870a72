"""Access to the network and to API keys, as an adjudicator asks for it or is granted it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Permission:
    network: bool = False
    keys: frozenset[str] = frozenset()
    """The names of environment variables."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Permission":
        return cls(data.get("network", False), frozenset(data.get("keys", ())))

    def to_json(self) -> dict[str, Any]:
        return {"network": self.network, "keys": sorted(self.keys)}

    def __bool__(self) -> bool:
        return self.network or bool(self.keys)

    def __or__(self, other: "Permission") -> "Permission":
        return Permission(self.network or other.network, self.keys | other.keys)

    def __sub__(self, other: "Permission") -> "Permission":
        return Permission(self.network and not other.network, self.keys - other.keys)

    def __str__(self) -> str:
        return " and ".join([*["the network"] * self.network, *sorted(self.keys)]) or "nothing"


NOTHING = Permission()
