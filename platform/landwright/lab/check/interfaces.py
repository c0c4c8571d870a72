"""A mod's interface: what other mods and scripts rely on, and how it changed between versions."""

from collections.abc import Iterator, Mapping
from typing import Any

from landwright.base import canonical
from landwright.base.text import shortened
from landwright.engine.catalog import mod_of
from landwright.engine.loading.kinds import KINDS
from landwright.lab.check.harness import Description

Interface = dict[str, dict[str, str]]
"""By a noun and an id, such as `service bank:deposit`: its traits, each as text."""

_SHARED = "verbs", "layers", "entities", "signals", "services", "resources"
_WORDING = "title", "description"
_SIGNATURE = {"layers": "range", "services": "signature"}


def of(mod_id: str, described: Description) -> Interface:
    catalog, found = described.catalog, Interface()
    for kind in _SHARED:
        for name in (one for one in catalog.contributions[kind] if mod_of(one) == mod_id):
            traits = found[subject := f"{KINDS[kind].noun} {name}"] = {}
            if kind in _SIGNATURE:
                traits[_SIGNATURE[kind]] = described.signatures.get(subject, "")
            elif kind == "verbs" and (verb := catalog.verbs.get(name)):
                traits |= {"aim": verb.aim, "reach": str(verb.reach), **_parameters(verb.params)}
            elif kind == "signals":
                traits |= _parameters(catalog.signals.get(name, {}))
            elif kind == "entities":
                traits |= {f"field {field}": "" for field in catalog.entities.get(name, {})}
    return found


def changes(before: Interface, after: Interface) -> Iterator[str]:
    """A phrase for each thing that is gone or different. What was only added breaks nobody."""
    for subject, traits in sorted(before.items()):
        if subject not in after:
            yield f"the {subject} is gone"
        for trait, old in sorted(traits.items()) if subject in after else ():
            if (new := after[subject].get(trait)) is None:
                yield f"the {subject} has lost its {trait}"
            elif new != old:
                was, now = shortened(old, 200), shortened(new, 200)
                yield f"the {trait} of the {subject} was {was}, and is now {now}"


def _parameters(schemas: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
    return {
        f"parameter {name}": canonical.dumps({k: v for k, v in rules.items() if k not in _WORDING})
        for name, rules in schemas.items()
    }
