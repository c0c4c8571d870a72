"""The file in which `index check` tells `index accept` what passed."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from landwright.base import disk, documents
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import CheckFailed
from landwright.community import git
from landwright.community.register import Register
from landwright.community.repository import Repository
from landwright.community.submissions import Submission
from landwright.lab.findings import Finding
from landwright.mods import download
from landwright.mods.index import listing
from landwright.mods.measured import Measured

_FORMAT = 1


@dataclass(frozen=True)
class Ruling:
    """What `check` says of one submission."""

    sent: Submission
    verdict: str
    """One of the gate's, or `refused` before the gate, or `published` already."""
    reasons: Sequence[str] = ()
    findings: Sequence[Finding] = ()
    measured: Measured | None = None
    together: Sequence[str] = ()
    """The names of the submissions without which it has not been tried."""

    @property
    def passed(self) -> bool:
        return self.verdict not in ("failed", "refused")

    def to_json(self) -> dict[str, Any]:
        return self.sent.to_json() | {
            "verdict": self.verdict,
            "passed": self.passed,
            "reasons": list(self.reasons),
            "findings": list(map(vars, self.findings)),
            "measured": self.measured and self.measured.to_json(),
            "together": list(self.together),
        }


def discard(repository: Repository) -> None:
    if os.path.lexists(repository.verdicts):
        disk.delete(repository.verdicts)
    _refuse_if_foreign(repository)


def write(repository: Repository, listed: Register, rulings: Sequence[Ruling]) -> None:
    discard(repository)
    table = {"format": _FORMAT, "list": listed.sha256}
    with atomic_file(repository.verdicts, overwrite=False) as stream:
        table |= {"submissions": [one.to_json() for one in rulings]}
        stream.write(json.dumps(table, indent=1).encode() + b"\n")


def read(repository: Repository, listed: Register) -> dict[str, dict[str, Any]] | None:
    """By the name of its file, each ruling's JSON. None if they are of another list."""
    _refuse_if_foreign(repository)
    if not (path := repository.verdicts).exists():
        return {}
    try:
        table = json.loads(download.fetch(str(path), listing.MAX_BYTES))
    except (ValueError, RecursionError):
        table = None
    if documents.complaint(table, documents.schema("verdicts")):
        raise CheckFailed(f"{path} is damaged. Run `landwright index check` again.")
    return (
        {one["file"]: one for one in table["submissions"]}
        if table["list"] == listed.sha256
        else None
    )


def _refuse_if_foreign(repository: Repository) -> None:
    if (path := repository.verdicts).is_symlink() or git.is_tracked(path):
        raise CheckFailed(
            f"{path} is a link or is in git, so anyone may have written it. Delete it, with "
            f"`git rm -f {path.name}` if it is in git, and run `landwright index check` again."
        )
