"""Who may submit what. These rules run no mod, so `publish`, `check` and `accept` share them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from landwright.community.register import Register
from landwright.community.submissions import FlawedFile, SentChange, SentRelease, Submission
from landwright.mods import lab_mod, store
from landwright.mods.index.builder import release_key
from landwright.mods.trust import owners
from landwright.mods.trust.minisign import Key
from landwright.mods.trust.owners import Owners


class Admission:
    """Sorts submissions. Changes of owners come first, so they hold for the releases sent too."""

    def __init__(self, listed: Register, sent: Sequence[Submission]) -> None:
        self._listed = listed
        self._published = {release_key(entry): entry for entry in listed.entries}
        self.owners = dict(listed.owners)
        """Each id's records, with the admitted changes."""
        self.refused: dict[str, list[str]] = {}
        """The reasons, by the name of the file."""
        self.done = [one for one in sent if self._is_done(one, sent)]
        """What the index has already, as after an `accept` that was killed."""
        self.changes: list[SentChange] = []

        waiting = [one for one in sent if one not in self.done]
        self.refused |= {one.name: [one.reason] for one in waiting if isinstance(one, FlawedFile)}
        changes = (one for one in waiting if isinstance(one, SentChange))
        for change in sorted(changes, key=lambda one: one.place):
            if reason := self._against_change(change):
                self.refused[change.name] = [reason]
            else:
                self.changes.append(change)
                self.owners[change.mod_id] = [*self.owners[change.mod_id], change.record]

        # A release that fails one rule is no rival under the next, so an impostor blocks nobody.
        self.releases = [one for one in waiting if isinstance(one, SentRelease)]
        for rule in (self._against_index, self._against_rivals, self._against_claims):
            found = {one.name: list(dict.fromkeys(rule(one))) for one in self.releases}
            self.refused |= {name: reasons for name, reasons in found.items() if reasons}
            self.releases = [one for one in self.releases if not found[one.name]]

    def owners_of(self, mod_id: str) -> Owners | None:
        return Owners.of(self.owners[mod_id][-1]) if mod_id in self.owners else None

    def waiting_for(self, mod_id: str) -> list[str]:
        """The names of the admitted changes of this id's owners."""
        return [one.name for one in self.changes if one.mod_id == mod_id]

    def _is_done(self, sent: Submission, others: Sequence[Submission]) -> bool:
        if isinstance(sent, SentChange):
            # An old record without those that followed it is a replay.
            since = self._listed.owners.get(sent.mod_id, [])[sent.place :]
            records = [one.record for one in others if isinstance(one, SentChange)]
            return since[:1] == [sent.record] and all(one in records for one in since)
        if isinstance(sent, SentRelease):
            entry = self._published.get(release_key(sent.entry), {})
            return entry.get("sha256") == sent.sha256 and "revoked" not in entry
        return sent.signs in self._listed.files

    def _against_change(self, sent: SentChange) -> str | None:
        if not (before := self.owners_of(sent.mod_id)):
            return f"The index has no {sent.mod_id}. Send this again once its first release is in."
        if sent.place != len(self.owners[sent.mod_id]):
            return (
                f"It was made for another point in the history of {sent.mod_id}'s owners. "
                "Remove it, update your clone, and run `landwright mod owners` again."
            )
        signer = owners.signer(self._listed.id, sent.mod_id, sent.place, sent.record)
        if signer not in (before.owner, self._listed.key):
            return (
                f"It is not signed for this index by the owner of {sent.mod_id}, {before.owner}, "
                "or by the keeper. Ask one of them to run `landwright mod owners`."
            )
        return None

    def _against_index(self, sent: SentRelease) -> Iterator[str]:
        mod, owned = sent.mod, self.owners_of(sent.mod.id)
        if owned and sent.signer not in owned.keys:
            yield self._not_an_author(sent, owned)
        elif not owned and self._is_reserved(mod.id):
            yield f"The id {mod.id} is reserved for Landwright itself. Choose another."
        elif not owned and (heir := self._foreign_heir(mod.id, sent)):
            yield f"{mod.id} is a former id of {heir}, which has another owner. Choose another id."
        elif published := self._published.get(release_key(sent.entry)):
            what = "was revoked" if "revoked" in published else "is published with other bytes"
            yield f"{mod.id} {published['version']} {what}. Give this release a new version."
        for old in mod.manifest.former_ids:
            if mod.id in self._heirs.get(old, ()):
                continue  # an earlier release made the claim
            if why := self._against_former_id(old, sent):
                yield f"It claims {old} as a former id, but {why}. Take it out of [renames]."

    def _not_an_author(self, sent: SentRelease, owned: Owners) -> str:
        mod_id = sent.mod.id
        if sent.signer in Owners.of(self._listed.owners[mod_id][-1]).keys:
            return (
                f"This is signed by {sent.signer}, which loses {mod_id} by a change that is "
                f"waiting in submissions/: {', '.join(self.waiting_for(mod_id))}. If that is a "
                f"mistake, delete it. Or ask the next owner, {owned.owner}, to add your key."
            )
        return (
            f"{mod_id} belongs to the key {owned.owner}, and this is signed by {sent.signer}. If "
            "that key was yours before `key new --overwrite`, run `landwright mod owners "
            f"{mod_id} --to DIR --hand-over {sent.signer}`. If not, ask its owner to add your key, "
            "or choose another id."
        )

    def _against_former_id(self, old: str, sent: SentRelease) -> str | None:
        if old in self.owners:
            return None if self._owns(sent.signer, old) else "that mod has another owner"
        if self._is_reserved(old):
            return "that id is reserved for Landwright itself"
        heir = self._foreign_heir(old, sent)
        return heir and f"so does {heir}, which has another owner"

    def _against_rivals(self, sent: SentRelease) -> Iterator[str]:
        for other in self.releases:
            if other is sent or other.mod.id != sent.mod.id:
                continue
            if other.signer != sent.signer and sent.mod.id not in self.owners:
                yield (
                    f"Two keys claim the new id {sent.mod.id} at once: see {other.name}. "
                    "Choose another id, or ask the keeper to remove one."
                )
            elif release_key(other.entry) == release_key(sent.entry):
                yield f"{other.name} is the same version. Remove one of the two."

    def _against_claims(self, sent: SentRelease) -> Iterator[str]:
        for old in sent.mod.manifest.former_ids:
            if old in self.owners or sent.mod.id in self._heirs.get(old, ()):
                continue
            for other in self.releases:
                foreign = other.signer != sent.signer and other.mod.id != sent.mod.id
                if foreign and old in (other.mod.id, *other.mod.manifest.former_ids):
                    yield (
                        f"It claims {old} as a former id, which another key claims in "
                        f"{other.name}. Take it out of [renames]."
                    )

    def _owns(self, key: Key, mod_id: str) -> bool:
        return bool((owned := self.owners_of(mod_id)) and owned.owner == key)

    def _foreign_heir(self, old: str, sent: SentRelease) -> str | None:
        heirs = self._heirs.get(old, ())
        return next((one for one in sorted(heirs) if not self._owns(sent.signer, one)), None)

    @cached_property
    def _heirs(self) -> dict[str, set[str]]:
        """By former id, the published mods that claim it. A revoked release claims nothing."""
        found: dict[str, set[str]] = {}
        for entry in self._listed.entries:
            if "revoked" not in entry:
                for old in entry["manifest"].get("renames", {}).get("mods", ()):
                    found.setdefault(old, set()).add(entry["id"])
        return found

    def _is_reserved(self, mod_id: str) -> bool:
        return mod_id in self._shipped or mod_id.lstrip("_").startswith("landwright")

    @cached_property
    def _shipped(self) -> set[str]:
        return {lab_mod.ID, *store.bundled_ids(), *(one.name for one in store.example_folders())}
