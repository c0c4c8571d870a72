"""A finding is one error or warning that `mod check` or `compat` reports."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

Severity = Literal["error", "warning"]

DEEP_KINDS = "long_game", "large_map", "setting", "growth", "upgrade", "test", "wish"
"""The kinds of error that only `--deep` finds."""


@dataclass(frozen=True)
class Finding:
    severity: Severity
    kind: str
    mods: tuple[str, ...]
    message: str
    """What was seen, the likely cause, and the fix."""
    contribution: str | None = None
    script: str | None = None
    """A script that reproduces the finding, if it came from a run."""
    version: str | None = None
    """In `compat`, the version of the mod that is blamed, unless that is its newest."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Finding":
        texts = (data["severity"], data["kind"], data["message"], *data["mods"])
        if not all(isinstance(text, str) for text in texts):
            raise TypeError("a finding's severity, kind, mods and message must be strings")
        more = (data.get(key) and str(data[key]) for key in ("contribution", "script", "version"))
        return cls(data["severity"], data["kind"], tuple(data["mods"]), data["message"], *more)

    @property
    def key(self) -> tuple[str, tuple[str, ...], str, str]:
        """Identifies the same problem across runs and versions, for comparing with a baseline."""
        what = self.contribution or "".join(re.findall(r", line \d+: (.*)", self.message)[:1])
        return self.kind, tuple(sorted(self.mods)), what, self.severity

    @property
    def breaks_runs(self) -> bool:
        """Whether every group that includes these mods would fail too."""
        harmless = "golden", "float", "unstable_sort", "art", "translation", *DEEP_KINDS
        return self.severity == "error" and self.kind not in harmless
