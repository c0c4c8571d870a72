"""`index accept`: publishes exactly the bytes that passed. It needs the key, and runs no mod."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from landwright.base.atomic_write import atomic_file
from landwright.community import rejection, site, submissions, verdicts
from landwright.community.admission import Admission
from landwright.community.register import Register
from landwright.community.repository import Repository
from landwright.community.submissions import FlawedFile, SentRelease, Submission
from landwright.mods.index import listing, pictures
from landwright.mods.index.listing import Entry
from landwright.mods.measured import mutual_breaks
from landwright.mods.trust.minisign import SecretKey
from landwright.mods.trust.owners import Owners

_CHECK = "Run `landwright index check`."

_Rulings = Mapping[str, Mapping[str, Any]]


class LeftOut(NamedTuple):
    sent: Submission
    reasons: list[str]
    moved_to: Path | None
    """None if it stays among the submissions."""

    def to_json(self) -> dict[str, Any]:
        moved_to = str(self.moved_to) if self.moved_to else None
        return self.sent.to_json() | {"reasons": self.reasons, "moved_to": moved_to}


class Intake(NamedTuple):
    accepted: list[Submission]
    left: list[LeftOut]
    serial: int
    changed: bool
    """Whether there is anything to commit."""


def accept(repository: Repository, key: SecretKey, decoding: pictures.Decoding) -> Intake:
    """Submissions are deleted last, so that after a kill the same command finishes the work."""
    with repository.locked():
        listed = site.read_latest(repository)
        listed.require_key(key.public)
        site.verify_files(repository, listed)
        rulings = verdicts.read(repository, listed)
        sent = list(submissions.read(repository.submissions))
        admission, left = _sorted_out(listed, sent, rulings)
        # Before signing, after which the verdicts are of an old list.
        moved = {
            one.name: rejection.move(repository, one.name, left[one.name])
            for one in sent
            if one.name in left and _was_rejected(one, rulings)
        }
        if admission.releases or admission.changes:
            listed.owners.update(admission.owners)
            for release in admission.releases:
                measured = (rulings or {})[release.name]["measured"]
                listed.entries.append(_placed(repository, release, measured, decoding))
                listed.owners.setdefault(release.mod.id, [Owners(release.signer).to_json()])
            _share_breaks(listed.entries)
            site.sign(repository, listed, key)
        tidied = site.tidy(repository, listed, decoding.warn)
        for one in (accepted := [one for one in sent if one.name not in left]):
            submissions.remove(repository.submissions, one)
    out = [LeftOut(one, left[one.name], moved.get(one.name)) for one in sent if one.name in left]
    return Intake(accepted, out, listed.serial, bool(accepted or moved or tidied))


def _was_rejected(sent: Submission, rulings: _Rulings | None) -> bool:
    ruling = (rulings or {}).get(sent.name)
    return ruling is not None and not ruling["passed"] and _is_of(ruling, sent)


def _is_of(ruling: Mapping[str, Any], sent: Submission) -> bool:
    """A zip whose signature has been added or spoilt has the same bytes, but another kind."""
    return (ruling.get("sha256"), ruling.get("kind")) == (sent.sha256, sent.to_json()["kind"])


def _sorted_out(
    listed: Register, sent: Sequence[Submission], rulings: _Rulings | None
) -> tuple[Admission, dict[str, list[str]]]:
    """What goes in, and by name, why each of the others does not."""
    done = {one.name for one in Admission(listed, sent).done}
    left = {
        one.name: reasons
        for one in sent
        if one.name not in done and (reasons := _against(one, rulings))
    }
    while True:
        staying = [one for one in sent if one.name not in left]
        admission, names = Admission(listed, staying), {one.name for one in staying}
        more = dict(admission.refused)
        for one in admission.releases:
            if absent := sorted({*(rulings or {})[one.name]["together"]} - names):
                more[one.name] = [
                    f"It passed only with {absent[0]}, which is not going in. {_CHECK}"
                ]
        if not more:
            return admission, left
        left |= more


def _against(sent: Submission, rulings: _Rulings | None) -> list[str]:
    if isinstance(sent, FlawedFile):
        return [sent.reason]
    if rulings is None:
        return [f"The index has changed since the last check. {_CHECK}"]
    if not (ruling := rulings.get(sent.name)):
        return [f"It has not been checked. {_CHECK}"]
    if not _is_of(ruling, sent):
        return [f"It has changed since it was checked. {_CHECK}"]
    if not ruling["passed"]:
        return list(ruling["reasons"]) or ["It failed the check."]
    if isinstance(sent, SentRelease) and not listing.measured(dict(ruling)):
        return [f"Its verdict has no measurements. {_CHECK}"]
    return []


def _placed(
    repository: Repository, sent: SentRelease, measured: Any, decoding: pictures.Decoding
) -> Entry:
    with atomic_file(repository.site / sent.name, overwrite=True) as stream:
        stream.write(sent.data)
    entry = sent.entry | {"measured": measured}
    pictures.publish(repository.site, entry, lambda: sent.mod, decoding)
    return entry


def _share_breaks(entries: Sequence[Entry]) -> None:
    """Note each break on both of its releases, and drop those with one that did not go in."""
    by_release = {(entry["id"], entry["version"]): entry for entry in entries}
    measures = {name: listing.measured(entry) for name, entry in by_release.items()}
    for name, breaks in mutual_breaks(measures).items():
        if measured := measures[name]:
            kept = tuple(one for one in breaks if (one.id, one.version) in by_release)
            by_release[name]["measured"] = replace(measured, breaks_with=kept).to_json()
