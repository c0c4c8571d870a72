"""A manifest's `[patch]` tables, which change other mods' verbs with no code."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from landwright.base.errors import InvalidInput
from landwright.engine.blame import Mistake
from landwright.engine.catalog import VerbSpec
from landwright.engine.params import Params
from landwright_sdk import Command

Cost = int | Callable[[Command], int]


def patched_spec(spec: VerbSpec, patch: Mapping[str, Any]) -> VerbSpec:
    defaults = patch.get("defaults", {})
    try:
        spec.fill(Params(defaults))
    except InvalidInput as error:
        why = str(error).replace("'params.", "'defaults.")
        raise Mistake(f"its patch of {why}") from None
    params = {
        name: {**rules, "default": defaults.get(name, rules["default"])}
        for name, rules in spec.params.items()
    }
    reach = patch.get("reach", spec.reach)
    return replace(
        spec, params=params, radius=min(patch.get("radius", spec.radius), reach), reach=reach
    )


def patched_cost(cost: Cost, patch: Mapping[str, Any]) -> Cost:
    """`cost_percent` rounds up, so that only 0 percent makes a deed free."""
    base: Cost = patch.get("cost", cost)
    percent: int = patch.get("cost_percent", 100)
    if callable(base):
        return base if percent == 100 else lambda command: -(-base(command) * percent // 100)
    return -(-base * percent // 100)
