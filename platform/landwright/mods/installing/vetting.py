"""Checking releases before the player is asked: who signed each, and whether it was revoked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from landwright.base import advice
from landwright.base.errors import Unresolvable, Untrusted
from landwright.base.home import Home
from landwright.base.text import shortened
from landwright.mods.index.client import is_shipped
from landwright.mods.installing.planner import Plan, Planner
from landwright.mods.installing.targets import Target
from landwright.mods.release import Release
from landwright.mods.sources import EXAMPLES
from landwright.mods.store import Store
from landwright.mods.trust import pins, standing
from landwright.mods.trust.pins import IndexPin
from landwright.mods.trust.revocations import Revocation, Revocations
from landwright.mods.trust.signed_list import SignedList


class VettingPlanner(Planner):
    """Its plans say who signed each mod, and have no release that is revoked or forged."""

    def install(self, targets: Sequence[Target]) -> Plan:
        return self._explained(partial(super().install, targets), [one.id for one in targets])

    def update(self, mod_ids: Sequence[str]) -> Plan:
        return self._explained(partial(super().update, mod_ids))

    def enable(self, mod_id: str, version: str | None) -> Plan:
        return self._vetted(partial(super().enable, mod_id, version))

    def choose(self, target: Target) -> Release:
        with self._offers.holding_notes():
            return super().choose(target)

    def _explained(self, planning: Callable[[], Plan], named: Sequence[str] = ()) -> Plan:
        """No warning repeats the plan, or advises installing a mod that was `named` for that."""
        with self._offers.holding_notes() as held:
            try:
                plan = self._with_signers(self._vetted(planning))
            finally:
                for fix in (f" {advice.REPLACE_REVOKED(mod=mod_id)}" for mod_id in named):
                    held[:] = [text.removesuffix(fix) for text in held]
            told = [*plan.notes, *(note for step in plan.steps for note in step.notes)]
            self._offers.drop_repeats(held, "\n".join(told))
        return plan

    def _vetted(self, planning: Callable[[], Plan]) -> Plan:
        """A refused index may be why there is nothing to do, or no way to do it."""
        try:
            plan = planning()
        except Unresolvable as error:
            if refusal := self._offers.refusal:
                raise Untrusted(f"{refusal}\nWithout that index: {error}") from None
            raise
        if (refusal := self._offers.refusal) and not plan.steps:
            raise refusal
        refuse_revoked([*(one.release for one in plan.steps), *plan.unchanged], self._offers.home)
        return plan

    def _with_signers(self, plan: Plan) -> Plan:
        signers, steps = _Signers(self._offers.home), []
        revocations = Revocations(self._offers.home)
        for step in plan.steps:
            before = step.replaces or next(iter(self._candidates.installed(step.release.id)), None)
            notes = [*signers.lines(step.release, before), *step.notes]
            if revoked := revocations.of(step.replaces):
                notes.append(f"{revoked} This replaces it.")
            steps.append(replace(step, notes=notes))
        return replace(plan, steps=steps)


def refuse_revoked(releases: Sequence[Release], home: Home) -> None:
    """For releases that new worlds would use."""
    if revoked := _revoked_among(releases, home):
        lines = [*(one.with_advice for one in revoked), "Nothing was changed."]
        raise Unresolvable("\n".join(lines), mods=[one.id for one in revoked])


def notes_on(releases: Sequence[Release], home: Home) -> list[str]:
    """For the exact releases that a file names. Raises Untrusted if one is forged."""
    signers = _Signers(home)
    return [
        *(line for release in releases for line in signers.lines(release)),
        *(
            f"warning: {one} No new world can use it, and an old one asks before it opens."
            for one in _revoked_among(releases, home)
        ),
    ]


def _revoked_among(releases: Sequence[Release], home: Home) -> list[Revocation]:
    """Read anew, as the look at an index that found these releases may have revoked some."""
    known = Revocations(home)
    return list(filter(None, (known.of(one) or one.revoked for one in releases)))


class _Signers:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._pinned: dict[str, IndexPin] | None = None

    def lines(self, release: Release, before: Release | None = None) -> list[str]:
        """`before` is the version that the player has."""
        release.check_author()
        if release.source == EXAMPLES or is_shipped(release):
            return []
        head, *rest = self._sentences(release, before)
        if release.link and not (release.signer or rest):  # it is the player's own work
            return []
        return [head, *(f"  {sentence}" for sentence in rest)]

    def _sentences(self, release: Release, before: Release | None) -> Iterator[str]:
        if self._pinned is None:
            self._pinned = {pin.id: pin for pin in pins.load(self._home)}
        own = signed.pin if (signed := release.signed_list) else None
        is_new = own is not None and own.id not in self._pinned
        self._pinned |= {own.id: own} if own else {}
        standings = standing.of(release.id, release.signer, list(self._pinned.values()))
        if release.from_unsigned_index and not release.signer:  # its zip may still be signed
            yield f"{release} is from an unsigned index, which does not say who made it."
            yield from (one.ownership for one in standings)
        else:
            yield from standing.sentences(str(release), release.signer, standings)
        if signed and is_new:
            yield f"Installing it pins that index to its key: {signed.pin.key}"
            if names := ", ".join(self._revoked_from_elsewhere(signed)):
                yield f"warning: pinning it also revokes {shortened(names, 300)}, for good."
        if before and before.signer != release.signer:
            was = f"is signed by {before.signer}" if before.signer else "is unsigned."
            yield f"The signer changes: your {before} {was}"
            pin = own or next((one.pin for one in standings if one.role != "stranger"), None)
            yield standing.how_it_moved(release.id, before.signer, release.signer, pin)

    def _revoked_from_elsewhere(self, signed: SignedList) -> list[str]:
        """Any index can list, and so revoke, a mod that the player has or gets from another."""
        ids = {copy.id for copy in Store(self._home.store).installed()}
        ids.update(*(pin.owners for pin in pins.load(self._home)))
        known = Revocations(self._home)
        return [f"{r.id} {r.version}" for r in signed.revoked if r.id in ids and not known.of(r)]
