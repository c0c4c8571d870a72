"""A mod's outline, for `mod info`: what it contributes, as plain data. This runs in a worker.

It knows no kind of contribution, but reads the fields of whatever the table of kinds lists.
"""

import dataclasses
import functools
import inspect
import re
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from typing import Any

from landwright.base import canonical
from landwright.base.text import shortened
from landwright.engine.catalog import mod_of
from landwright.engine.loading import registration
from landwright.engine.loading.kinds import KINDS
from landwright.engine.loading.loader import Loader
from landwright.engine.watch import Watch
from landwright.mods.composition import ModSet
from landwright_sdk import Adjudicator, Cells, Service

Entry = dict[str, Any]

TYPES = {plural: kind.type for plural, kind in KINDS.items()} | {"adjudicators": Adjudicator}

_MODULE_PATHS = re.compile(r"\b(_landwright_mod_\w+|landwright_sdk|collections|typing)(\.\w+)*\.")
_ADDRESSES = re.compile(r" at 0x[0-9a-fA-F]+(?=[>,;])")


def of(modset: ModSet, mod_id: str, watch: Watch) -> dict[str, Any]:
    """Raises ModFault."""
    with closing(registration.load(modset, watch)) as registry:
        watch.show(mod_id, 0)
        found = {plural: _entries(registry.contributions[plural], mod_id) for plural in KINDS}
    # A world never calls this hook, so it is called as for a wish, on mods that are loaded anew.
    with closing(loader := Loader(modset, watch)):
        judges = loader.contributions("landwright_adjudicators", Adjudicator, set())
        watch.show(mod_id, 0)
        own = [hook for hook, declarer in loader.declarers.items() if declarer == mod_id]
        return {
            "contributions": found | {"adjudicators": _entries(judges, mod_id)},
            "hooks": [_hook(hook, loader.declaration(hook)) for hook in own],
            "implements": [
                hook
                for hook in loader.declarers
                if hook not in own and mod_id in loader.implementers(hook)
            ],
        }


def _entries(contributions: Mapping[str, Any], mod_id: str) -> list[Entry]:
    return [_entry(name, one) for name, one in contributions.items() if mod_of(name) == mod_id]


def _entry(name: str, contribution: Any) -> Entry:
    """Its fields that are plain data. `functions` names those that it gives as code instead."""
    entry: Entry = {"id": name}
    fields = [one for one in dataclasses.fields(contribution) if one.name != "name"]
    main = next((getattr(contribution, one.name) for one in fields if not one.kw_only), None)
    for field in fields:
        value = getattr(contribution, field.name)
        if value is None:
            continue
        if not callable(value):
            with suppress(ValueError):  # such as a look
                entry[field.name] = canonical.plain(value, field.name)
        elif value is not main:
            entry.setdefault("functions", []).append(field.name)
    if isinstance(contribution, Service):
        entry["signature"] = _signature(contribution.serve, skipped=1)
    described = getattr(contribution, "description", "")
    return entry | {"description": _line(str(described)) if described else _summary(main)}


def arguments(service: Callable[..., Any]) -> str:
    """What a caller gives a service, without the annotations, which bind nobody."""
    try:
        whole = inspect.signature(functools.partial(service, None))
        bare = [one.replace(annotation=one.empty) for one in whole.parameters.values()]
        return _line(_ADDRESSES.sub("", str(inspect.Signature(bare))))
    except Exception:  # as in `_signature`
        return "(...)"


def _hook(name: str, function: Callable[..., Any]) -> Entry:
    return {"id": name, "signature": _signature(function), "description": _summary(function)}


def _signature(function: Callable[..., Any], skipped: int = 0) -> str:
    """Without the first `skipped` arguments, which the caller does not give."""
    try:
        whole = inspect.signature(functools.partial(function, *[None] * skipped))
        text = str(whole).replace(inspect.formatannotation(Cells), "Cells")
    except Exception:  # a built-in function may have none, and a default's `repr` may raise
        return "(...)"
    return _line(_ADDRESSES.sub("", _MODULE_PATHS.sub("", text)))


def _summary(function: object) -> str:
    while isinstance(function, functools.partial):
        function = function.func
    text = inspect.getdoc(function) if inspect.isroutine(function) else None
    return _line((text or "").partition("\n")[0])


def _line(text: str) -> str:
    return shortened(" ".join(text.split()), 500)
