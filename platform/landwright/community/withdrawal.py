"""Yanking or revoking a release of a signed index. Its zip stays, for old worlds."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from landwright.base.errors import InvalidInput
from landwright.community import site
from landwright.community.repository import Repository
from landwright.mods.index import builder
from landwright.mods.index.listing import Entry
from landwright.mods.trust.minisign import SecretKey

_MAX_REASON = 500


@dataclass
class Withdrawal:
    repository: Repository
    mod_id: str
    version: str
    key: SecretKey
    warn: site.Warn
    changed: bool = False
    """Whether it has changed the site."""

    def yank(self, reason: str | None) -> Entry:
        """None restores the release."""
        with self._entry() as entry:
            builder.mark_yanked(entry, reason)
        return entry

    def revoke(self, reason: str) -> Entry:
        if not reason.strip() or len(reason) > _MAX_REASON:
            raise InvalidInput(f"--reason must tell players why, in 1 to {_MAX_REASON} characters.")
        with self._entry() as entry:
            entry["revoked"] = reason
            builder.mark_yanked(entry, reason)
        return entry

    @contextmanager
    def _entry(self) -> Iterator[Entry]:
        # The zips are not verified, as a damaged one must not delay a revocation.
        with self.repository.locked():
            listed = site.read_latest(self.repository)
            listed.require_key(self.key.public)
            entry = builder.find(listed.entries, self.mod_id, self.version, self.repository.site)
            before = dict(entry)
            yield entry
            if entry != before:
                site.sign(self.repository, listed, self.key)
            self.changed = site.tidy(self.repository, listed, self.warn) or entry != before
