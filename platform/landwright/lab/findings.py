"""What the lab reports."""

from dataclasses import dataclass
from typing import Literal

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
