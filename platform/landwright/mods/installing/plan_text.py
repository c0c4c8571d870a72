"""A plan as the player sees it: a row for each step, and the notes under the rows."""

from collections.abc import Sequence

from landwright.base import advice
from landwright.mods.installing.planner import Plan, PlanStep
from landwright.mods.release import Release
from landwright.mods.store import bundled_hashes
from landwright_sdk import Phrase


def rows(plan: Plan) -> list[tuple[str, ...]]:
    return [
        (
            "link" if step.release.link else step.action,
            step.release.id,
            (f"{step.replaces.version} -> " if step.replaces else "") + step.release.version,
            step.release.hash[:19],
            f"from {step.release.where}{' (unsigned)' * step.release.from_unsigned_index}",
            f"for {', '.join(step.needed_by)}" if step.needed_by else "",
        )
        for step in plan.steps
    ]


def sentences(plan: Plan) -> list[str]:
    """The rows, for the window."""
    return list(map(_sentence, sorted(plan.steps, key=lambda step: bool(step.needed_by))))


def notes(plan: Plan) -> list[str]:
    releases = [step.release for step in plan.steps]
    return [
        *(f"{release} is enabled already." for release in plan.unchanged),
        *yank_notes(releases),
        *(note for step in plan.steps for note in step.notes),
        *_link_notes(releases),
        *permission_notes(releases),
        *plan.notes,
    ]


def origins(releases: Sequence[Release]) -> list[str]:
    return [Phrase("{mod}, from {place}", mod=str(one), place=one.where) for one in releases]


def permission_notes(releases: Sequence[Release]) -> list[str]:
    return [
        f"{one} asks for {one.manifest.permissions}. {advice.ONLY_GRANTED(mod=one.id)}"
        for one in releases
        if one.manifest and one.manifest.permissions and one.hash not in bundled_hashes()
    ]


def yank_notes(releases: Sequence[Release]) -> list[str]:
    yanked = (one for one in releases if one.yanked is not None and not one.revoked)
    return [f"{one} was yanked: {one.yanked}" for one in yanked]


def _sentence(step: PlanStep) -> str:
    (text,) = origins([step.release])
    if step.release.copy:
        text = Phrase("{mod}, which you have", mod=str(step.release))
    if step.replaces:
        text = Phrase("{mod}, in place of {version}", mod=text, version=step.replaces.version)
    if step.needed_by:
        text = Phrase("{mod} (for {others})", mod=text, others=", ".join(step.needed_by))
    return text


def _link_notes(releases: Sequence[Release]) -> list[str]:
    linked = (one.fetch() for one in releases if one.link)
    return [
        f"Every save will carry these files of {mod.id}: "
        + ", ".join(mod.listing(mod.content.carried))
        for mod in linked
        if not mod.manifest.local
    ]
