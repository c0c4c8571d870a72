"""What each deep check is given, and what it gives back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from packaging.version import Version

from landwright.lab.check.dependencies import Dependencies
from landwright.lab.deep.lines import Lines, in_both
from landwright.lab.findings import Finding
from landwright.mods.composition import ModSet
from landwright.mods.content.local import shows
from landwright.mods.content.mod import Mod


class DeepCase(NamedTuple):
    mod: Mod
    dependencies: Dependencies
    earlier: Sequence["DeepCase"] = ()
    """The versions whose worlds it must take over."""
    later: Sequence["DeepCase"] = ()
    """The versions that must take over its worlds, and that are not checked themselves."""

    def among(self, others: Iterable["DeepCase"]) -> "DeepCase":
        """This case, with those of `others` that are its earlier versions, under any of its ids."""
        mod, number = self.mod, Version(self.mod.version)
        earlier = [
            one
            for one in others
            if one.mod.id in mod.manifest.former_ids
            or (one.mod.id == mod.id and Version(one.mod.version) < number)
        ]
        return self._replace(
            earlier=sorted(earlier, key=lambda one: Version(one.mod.version))[::-1]
        )

    def modset(self) -> ModSet:
        """Its world's mods, with its optional dependencies. Raises Unresolvable."""
        world = self.dependencies.modsets(self.mod)[-1]
        return self.dependencies.with_local(self.mod, world) if shows(self.mod) else world


@dataclass
class Depth:
    """The result of one deep check, or the sum of several."""

    findings: list[Finding] = field(default_factory=list)
    tried: dict[str, int] = field(default_factory=dict)
    """How far the checks went, by the keys that `summary.py` words."""
    unrun: Lines | None = None

    def has(self, contribution: str | None) -> bool:
        """Whether it has an error of this contribution."""
        errors = (one for one in self.findings if one.severity == "error")
        return bool(contribution) and any(one.contribution == contribution for one in errors)

    def __add__(self, other: "Depth") -> "Depth":
        """A fault that two checks found is given once."""
        more = [one for one in other.findings if not self.has(one.contribution)]
        return Depth(
            self.findings + more, self.tried | other.tried, in_both(self.unrun, other.unrun)
        )

    def with_usual(self, usual: Sequence[Finding]) -> list[Finding]:
        """Its findings and the usual check's, errors first, without warnings that it settles."""

        def is_settled(one: Finding) -> bool:
            if one.kind == "unexercised" and one.contribution is None:
                return bool(self.tried.get("judged"))
            return one.kind == "growth" and self.has(one.contribution)

        kept = (one for one in usual if not is_settled(one))
        return sorted([*self.findings, *kept], key=lambda one: one.severity)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Depth":
        return cls(list(map(Finding.from_json, data["findings"])), data["tried"], data["unrun"])
