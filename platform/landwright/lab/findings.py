"""What the lab reports."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Finding:
    severity: Severity
    kind: str
    mods: tuple[str, ...]
    message: str
    """What was seen, the likely cause, and the fix."""
    contribution: str | None = None
    script: str | None = None
    """TOML that shows it again, if it came from a run."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Finding":
        texts = (data["severity"], data["kind"], data["message"], *data["mods"])
        if not all(isinstance(text, str) for text in texts):
            raise TypeError("a finding is made of text")
        more = (data.get(key) and str(data[key]) for key in ("contribution", "script"))
        return cls(data["severity"], data["kind"], tuple(data["mods"]), data["message"], *more)

    @property
    def key(self) -> tuple[str, tuple[str, ...], str, str]:
        """It stays the same from one run or version to the next, while the trouble does."""
        what = self.contribution or "".join(re.findall(r", line \d+: (.*)", self.message)[:1])
        return self.kind, tuple(sorted(self.mods)), what, self.severity

    @property
    def breaks_runs(self) -> bool:
        """Whether any group with its mods would fail too."""
        return self.severity == "error" and self.kind not in ("golden", "float", "unstable_sort")
