"""`index check`: the site, then the owners, then the gate. It runs mods, and needs no key."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from landwright.base.text import shortened
from landwright.community import site, submissions, verdicts
from landwright.community.admission import Admission
from landwright.community.repository import Repository
from landwright.community.submissions import SentRelease
from landwright.community.verdicts import Ruling
from landwright.mods.content.mod import Mod

if TYPE_CHECKING:
    from landwright.lab.compat.gate import Judgement

Judge = Callable[[Sequence[Mod]], Mapping[str, "Judgement"]]


def check(repository: Repository, judge: Judge, warn: site.Warn) -> list[Ruling]:
    with repository.locked():
        verdicts.discard(repository)
        listed = site.read_latest(repository)
        site.verify_files(repository, listed)
        if changed := site.unsigned_changes(repository, listed):
            warn(
                f"`index accept` will take these out of {repository.site}, or write them anew, as "
                f"they do not follow from the signed list: {shortened(repr(changed)[1:-1], 300)}"
            )
        sent = list(submissions.read(repository.submissions))
    # The lock is free meanwhile, so that a revocation need not wait for the gate.
    admission = Admission(listed, sent)
    rulings = [
        *(Ruling(one, "published") for one in admission.done),
        *(Ruling(one, "refused", why) for one in sent if (why := admission.refused.get(one.name))),
        *(Ruling(one, "passed") for one in admission.changes),
        *_judged(admission.releases, judge),
    ]
    rulings.sort(key=lambda one: one.sent.name)
    with repository.locked():
        verdicts.write(repository, listed, rulings)
    return rulings


def _judged(releases: Sequence[SentRelease], judge: Judge) -> Iterator[Ruling]:
    if not releases:
        return
    judged = judge([one.mod for one in releases])
    passed = [one for one in releases if judged[one.mod.hash].passed]
    yield from (_ruling(one, judged[one.mod.hash], passed) for one in releases)


def _ruling(sent: SentRelease, judgement: "Judgement", others: Sequence[SentRelease]) -> Ruling:
    findings, measured = judgement.findings, judgement.measured
    errors = [] if judgement.passed else [one for one in findings if one.severity == "error"]
    reasons = [f"{one.kind} in {' with '.join(one.mods)}: {one.message}" for one in errors]
    together = [other.name for other in others if sent.is_related(other)]
    return Ruling(sent, measured.verdict, reasons, findings, measured, together)
