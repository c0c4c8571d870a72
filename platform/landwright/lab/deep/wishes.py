"""The deep check of wishes: a mod's adjudicators are asked, and its verbs' words are wished for."""

from collections.abc import Iterator
from dataclasses import replace

from landwright.base.text import shortened
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.wishes.answer import MAX_WISH
from landwright.lab.check import trials
from landwright.lab.check.trials import INLAND, ISLAND, SIZE, Trial
from landwright.lab.deep.case import DeepCase, Depth
from landwright.lab.deep.harness import DeepHarness
from landwright.lab.deep.verdicts import FAILURES
from landwright.lab.findings import Finding
from landwright.mods.content.mod import Mod
from landwright_sdk import Point

_WISHES: list[tuple[str, Point | None]] = [
    ("raise a hill here", INLAND[0]),
    ("dig a lake in the north", None),
    ("help", None),
    ("raise a mountain", None),
    ("flatten the land here", (SIZE - 1, SIZE - 1)),
    ("lower this", (0, 0)),
    ("Make a long ridge from the west to the east, please!", INLAND[1]),
    ("3 small islands at 100, 20", None),
    ("a crater 99999999999999999999 cells wide and -1 deep", INLAND[2]),
    ("let it rain, and grow a forest", INLAND[3]),
    ("smite my enemies with fire", INLAND[4]),
    ("give me gold", None),
    ("do not raise anything", None),
    ("what is the meaning of life?", None),
    ("?", None),
    ("7", INLAND[0]),
    ("élève une île 山 🌋", INLAND[5]),
    ('"{0} %s" <b>\'\\', None),
    (("higher " * MAX_WISH)[:MAX_WISH].strip(), INLAND[0]),
]
_MOST_WORDS = 40
_NO_PERMISSION = "a mod cannot use the network", "A judge of wishes gets that variable"


def check(case: DeepCase) -> Depth:
    with DeepHarness.fresh(case.mod) as harness:
        return put(harness, case, "wish")


def may_judge(mod: Mod, catalog: Catalog) -> bool:
    return mod.manifest.local or mod.id in catalog.adjudicating


def put(harness: DeepHarness, case: DeepCase, kind: str, when: str = "", most: int = 100) -> Depth:
    """No adjudicator has the network or a key here, so failing for want of those is no fault."""
    mod, catalog = case.mod, harness.describe(case.modset()).catalog
    wishes = [*_WISHES * may_judge(mod, catalog), *_own_words(mod, catalog)][:most]
    if not wishes:
        return Depth(tried={"wishes": 0})
    modset = case.dependencies.with_local(mod, case.dependencies.modsets(mod)[-1])
    trial = Trial.of(modset, trials.origin_for(catalog, ISLAND), [])
    events, found = harness.put_wishes(trial, wishes).events, dict[str, Finding]()
    answered = {one.who for one in events if one.outcome in ("proposed", "refused")}
    for one in events:
        wish = f" on the wish '{shortened(one.result, 80)}'" * bool(one.outcome == "fault")
        how = "was stopped" if one.outcome == "halted" else "failed"
        message = f"{one.who} {how}{when}{wish}: {one.reason}"
        finding = Finding("error", kind, (mod.id,), message, one.who)
        denied = one.who not in answered or any(words in one.reason for words in _NO_PERMISSION)
        if (
            one.outcome == "fault"
            and mod.manifest.permissions
            and denied
            and mod_of(one.who) == mod.id
        ):
            message = f"{one.who} is unchecked, as the lab gives no network or key. {message}"
            unchecked = Finding("warning", "unexercised", (mod.id,), message, one.who)
            found.setdefault(f"{one.who} offline", unchecked)
        elif one.outcome in FAILURES and mod.id in (one.mod, mod_of(one.who)):
            found.setdefault(one.who, finding)
        elif mod_of(one.who) == mod.id and one.reason.startswith("the proposal breaks the rules"):
            message = f"{one.who} answered '{shortened(one.result, 80)}'{when}, but {one.reason}"
            broken = replace(finding, severity="warning", message=message)
            found.setdefault(f"{one.who} proposal", broken)
    judged = len({one.result for one in events if mod_of(one.who) == mod.id})
    tried = {"wishes": len(wishes), "judged": judged * may_judge(mod, catalog)}
    return Depth(list(found.values()), tried, harness.unrun)


def _own_words(mod: Mod, catalog: Catalog) -> Iterator[tuple[str, Point | None]]:
    verbs = (spec for name, spec in catalog.verbs.items() if mod_of(name) == mod.id)
    words = [form.words[0] for spec in verbs for form in spec.landforms if form.words]
    for word in words[:_MOST_WORDS]:
        yield from [(f"a {word} here", INLAND[0]), (f"a huge {word} in the east", None)]
