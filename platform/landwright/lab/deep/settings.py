"""The deep check of a mod's settings: each at its limits, and at each of its choices."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from landwright.base import canonical
from landwright.base.errors import InvalidInput, ModFault
from landwright.base.text import shortened
from landwright.engine import blame
from landwright.lab.deep import verdicts, wishes
from landwright.lab.deep.case import DeepCase, Depth
from landwright.lab.deep.games import Games
from landwright.lab.deep.harness import DeepHarness
from landwright.lab.findings import Finding
from landwright.mods.content.manifest import Manifest

MOST_VARIANTS = 200

_GAME_S = 1.5
_FEW_WISHES, _LONGEST = 3, 1000
_TYPES = {bool: "boolean", int: "integer", str: "string", list: "array"}
_RAISED_BY_THE_MOD = re.compile(r"\n  at .*, line \d+: raise ")


class Variant(NamedTuple):
    chosen: Mapping[str, Any]
    declared: bool = True
    """False for a value that is allowed only because the setting states no limit."""


def check(case: DeepCase) -> Depth:
    if not (every := list(variants(case.mod.manifest))[:MOST_VARIANTS]):
        return Depth(tried={"settings": 0})
    with DeepHarness.fresh(case.mod) as harness:
        # What fails with the defaults too is not the fault of a setting.
        known = {_identity(one) for one in _findings(harness, case, "")}
        findings = []
        for chosen, declared in every:
            shown = ", ".join(
                f"{k} = {shortened(canonical.dumps(v), 60)}" for k, v in chosen.items()
            )
            varied = case._replace(
                dependencies=case.dependencies.with_settings(case.mod.id, chosen)
            )
            for one in _findings(harness, varied, f" with {shown}"):
                if _identity(one) not in known:
                    known.add(_identity(one))
                    findings.append(_advised(one, case.mod.id, [*chosen], declared))
        return Depth(findings, {"settings": len(every)}, harness.unrun)


def variants(manifest: Manifest) -> Iterator[Variant]:
    """Each setting's values with the others at their defaults, then all least and all most."""
    extremes: tuple[dict[str, Any], ...] = {}, {}
    for name, rules in manifest.declared.items():
        values = [one for one in _values(rules) if _is_valid(manifest, name, one[0])]
        texts = {canonical.dumps(rules["default"])}
        for value, declared in values:
            if (text := canonical.dumps(value)) not in texts:
                texts.add(text)
                yield Variant({name: value}, declared)
        if limits := [value for value, declared in values if declared]:
            extremes[0][name], extremes[1][name] = limits[0], limits[-1]
    yield from (Variant(one) for one in map(manifest.chosen, extremes) if len(one) > 1)


def _values(rules: Mapping[str, Any]) -> Iterator[tuple[Any, bool]]:
    """From the least to the most, each with whether the mod declared it. Some are invalid."""
    if "enum" in rules:
        yield from ((one, True) for one in rules["enum"])
        return
    kinds = rules.get("type", _TYPES.get(type(rules["default"]), []))
    kinds = [kinds] if isinstance(kinds, str) else kinds
    if "null" in kinds:
        yield None, True
    if "boolean" in kinds:
        yield from [(False, True), (True, True)]
    if "integer" in kinds:
        step = rules.get("multipleOf", 1)
        low = rules.get("minimum", rules.get("exclusiveMinimum", -(2**53)) + 1)
        high = rules.get("maximum", rules.get("exclusiveMaximum", 2**53) - 1)
        has_low, has_high = low > 1 - 2**53, high < 2**53 - 1
        yield (-(-low // step) * step if has_low else -step), has_low
        yield 0, has_low
        yield (high // step * step if has_high else 2**31 // step * step), has_high
    if "string" in kinds:
        yield "a" * min(rules.get("minLength", 0), _LONGEST), "minLength" in rules
        if "maxLength" in rules:
            yield "a" * min(rules["maxLength"], _LONGEST), False  # its words may be made up
    if "array" in kinds:
        usual = rules["default"] if isinstance(rules["default"], list) else []
        each = rules["items"] if isinstance(rules.get("items"), dict) else {}
        items = list(_values({"default": next(iter(usual), None), **each}))
        filler = (usual or [value for value, _ in items]) * _LONGEST
        yield filler[: rules.get("minItems", 0)], "minItems" in rules
        yield from (([value, *usual[1:]], declared) for value, declared in items if each)
        if "maxItems" in rules:
            yield filler[: min(rules["maxItems"], _LONGEST)], True


def _is_valid(manifest: Manifest, name: str, value: Any) -> bool:
    try:
        manifest.settings({name: value}, manifest.id)
    except InvalidInput:
        return False
    return True


def _findings(harness: DeepHarness, case: DeepCase, when: str) -> Iterator[Finding]:
    mod_id, modset = case.mod.id, case.modset()
    try:
        games = Games(mod_id, modset, described := harness.describe(modset))
        if wishes.may_judge(case.mod, described.catalog):
            yield from wishes.put(harness, case, "setting", when, _FEW_WISHES).findings
    except ModFault as fault:
        mods = tuple(dict.fromkeys([fault.details["mod"], mod_id]))
        message = f"{mod_id} does not load{when}. {blame.without_advice(fault)}"
        yield Finding("error", "setting", mods, message)
        return
    for trial in [games.some_of_each(), *games.new_worlds(64)]:
        events = harness.play_long(trial, mod_id, _GAME_S).events
        yield from verdicts.findings(trial, events, mod_id, "setting", when)


def _identity(finding: Finding) -> object:
    """One verb may fail in two ways, for two settings."""
    return finding.contribution, *re.findall(r"\w+Error|, line \d+", finding.message)


def _advised(finding: Finding, mod_id: str, names: list[str], declared: bool) -> Finding:
    """A mod may refuse to load with settings that do not go together, so that only warns."""
    if finding.severity != "error":
        return finding
    refused = finding.contribution is None and _RAISED_BY_THE_MOD.search(finding.message)
    fix = "handle that value, or narrow the setting" if declared else "state the setting's limits"
    again = f" To see it again, set that with `landwright mod config {mod_id}`."
    return replace(
        finding,
        severity="error" if declared and not refused else "warning",
        message=f"{finding.message}\nFix: {fix} in mod.toml.{again}",
        contribution=f"{finding.contribution or mod_id} with {', '.join(names)}",
    )
