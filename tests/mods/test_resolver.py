"""The resolver against brute force, and what it says when there is no solution."""

import functools
import itertools
import os
import random

import pytest
from packaging.specifiers import SpecifierSet

from kit import error, report
from landwright import Unresolvable
from landwright.mods.content.manifest import Manifest
from landwright.mods.release import Release
from landwright.mods.resolving.resolver import resolve
from landwright.mods.resolving.terms import Want
from landwright.version import VERSION
from mod_index import built, enabled, release, requires

RANGES = ["*", "*", ">=2", "<2", "<3", "==1", "==3", "!=2"]


def graph(rng):
    names, tables = "abcdef"[: rng.randint(2, 6)], {}
    for name in names:
        for version in rng.sample("123", rng.randint(1, 3)):
            table = tables[name, version] = {"requires": {}, "optional": {}, "conflicts": {}}
            for other in rng.sample([*names.replace(name, ""), "z"], rng.randint(0, 2)):
                kind = rng.choice(["requires"] * 3 + ["optional", "conflicts"])
                table[kind][other] = rng.choice(RANGES)
    return names, tables


def is_valid(chosen, tables):
    def within(other, text):
        return other in chosen and chosen[other] in SpecifierSet(text.strip("*"))

    for key in chosen.items():
        rules = tables[key]
        if not all(within(*rule) for rule in rules["requires"].items()):
            return False
        if not all(within(o, text) for o, text in rules["optional"].items() if o in chosen):
            return False
        if any(within(*rule) for rule in rules["conflicts"].items()):
            return False
    left = dict(chosen)
    while ready := [n for n in left if not left.keys() & tables[n, left[n]]["requires"].keys()]:
        del left[ready[0]]
    return not left


def test_it_agrees_with_brute_force():
    solvable = 0
    for seed in range(int(os.environ.get("GRAPHS", 1000))):
        names, tables = graph(rng := random.Random(seed))
        yanked = {key for key in tables if rng.random() < 0.1}
        offered = {name: [] for name in [*names, "z"]}
        for (name, version), table in tables.items():
            manifest = Manifest.of({"id": name, "version": version, "api": 1, **table}, "")
            why = "bad" if (name, version) in yanked else None
            offered[name].append(Release(name, version, "", manifest, "", None, yanked=why))
        roots = rng.sample(names, rng.randint(1, min(3, len(names))))
        asked, *held = (
            Want(name, offered[name], name if name == roots[0] else None) for name in roots
        )

        choices = [
            [r.version for r in offered[n] if n in roots or r.yanked is None]
            + [None] * (n not in roots)
            for n in names
        ]
        every = (
            {n: v for n, v in zip(names, pick, strict=True) if v}
            for pick in itertools.product(*choices)
        )
        valid = [chosen for chosen in every if is_valid(chosen, tables)]
        try:
            found = {name: r.version for name, r in resolve([asked], held, offered.get).items()}
        except Unresolvable as refusal:
            found, message = None, str(refusal)
        assert found in valid if valid else found is None, seed
        if found is None:
            assert "Nothing was changed, because:\n  " in message
            continue
        solvable += 1
        needed = {*roots, *(other for key in found.items() for other in tables[key]["requires"])}
        assert found.keys() == needed, seed
        undisturbed = {want.id: want.releases[0].version for want in held}.items()
        if any(undisturbed <= chosen.items() for chosen in valid):
            assert undisturbed <= found.items(), seed
    assert 0.3 < solvable / seed < 0.8


def test_a_dead_end_behind_many_choices_is_found_without_trying_them_all():
    def offer(name):
        needs = {
            "top": {f"lib{n}": "*" for n in range(30)},
            "lib29": {"deep": "*"},
            "deep": {"gone": "*"},
        }
        tables = (
            {"id": name, "version": str(v), "api": 1, "requires": needs.get(name, {})}
            for v in range(6)
        )
        return [
            Release(name, t["version"], "", Manifest.of(t, ""), "", None)
            for t in tables
            if name != "gone"
        ]

    offer = functools.cache(offer)
    with pytest.raises(Unresolvable, match=r"^Get gone"):
        resolve([Want("top", offer("top"), "top")], [], offer)


@pytest.mark.parametrize(
    ("asked", "lines"),
    [
        (
            ["top"],
            [
                "Run `landwright mod disable old` first, or choose another version or profile.",
                "you asked for top",
                "old is enabled",
                "top 1.0 requires mid",
                "old 1.0 works only with base<2",
                "mid 2.0, 1.0 requires base>=2",
            ],
        ),
        (
            ["lost"],
            [
                "Get base>=9: name its folder or zip, or with --index an index to ask first.",
                "you asked for lost",
                "lost 1.0 requires base>=9",
                "there is only base 2.0, 1.0, from INDEX",
            ],
        ),
        (
            ["hen"],
            [
                "Ask the authors to make one of these requirements optional.",
                "you asked for hen",
                "hen 1.0 requires egg",
                "egg 1.0 requires hen",
                "that is a cycle: hen -> egg -> hen",
            ],
        ),
        (
            ["cat", "base", "dog"],
            [
                "Leave out cat or dog, or ask for other versions.",
                "you asked for cat",
                "you asked for dog",
                "cat 1.0 conflicts with dog",
            ],
        ),
        (
            ["top-1.0", "mid-1.0", "base-2.0"],
            [
                "Run `landwright mod disable old` first, or choose another version or profile.",
                "you asked for top 1.0",
                "old is enabled",
                "top 1.0 requires mid",
                "old 1.0 works only with base<2",
                "mid 1.0, 2.0 requires base>=2",
            ],
        ),
        (
            ["future"],
            [
                "Update Landwright.",
                "future 1.0 is unusable: mod.toml: the mod needs Landwright 99 or newer, and this "
                f"is {VERSION}. Update Landwright, or get an older version of the mod.",
            ],
        ),
        (
            ["volcanoe"],
            [
                "Check the name, or give an index with --index. Did you mean 'volcano'?",
                "volcanoe is neither installed nor in any index",
            ],
        ),
    ],
)
def test_the_message_leads_with_the_fix_and_then_gives_only_the_reasons(asked, lines):
    for version in ("1.0", "2.0"):
        release("base", version)
        release("mid", version, requires(base=">=2", dice="*"))
    release("top", manifest=requires(mid="*", core_verbs="*"))
    release("lost", manifest=requires(base=">=9"))
    release("hen", manifest=requires(egg="*"))
    release("egg", manifest=requires(hen="*"))
    release("cat", manifest=requires("conflicts", dog="*"))
    release("dog")
    release("future", manifest='min_host = "99"')
    old = release("old", manifest=requires("optional", base="<2"))
    report("mod", "install", old, "-y")
    found = error("mod", "install", *asked, *built(), "-y", status=1)
    fix, _, *reasons = found["message"].replace(os.path.abspath("index"), "INDEX").splitlines()  # noqa: PTH100
    assert (found["kind"], [fix, *map(str.strip, reasons)]) == ("unresolvable", lines)
    assert enabled() == {"old": "1.0"}
