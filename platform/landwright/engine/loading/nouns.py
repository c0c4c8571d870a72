"""What to call a contribution that ran. Those of some kinds may share an id with each other."""

from landwright.engine.catalog import Catalog
from landwright.engine.loading.kinds import KINDS

ORIGIN = "origin"
"""Stands for whichever kind makes a world's first state."""

_NOUNS = {plural: kind.noun for plural, kind in KINDS.items()} | dict.fromkeys(
    ("layers", "entities"), "fill"
)
_AT_ORIGIN = "generators", "features", "upgrades", "layers", "entities"
_LIKELIEST = *(plural for plural, kind in KINDS.items() if kind.acts), "services", "dice", *KINDS
_MARKS = {f"({noun})": noun for noun in _NOUNS.values()}


def noun_of(catalog: Catalog, contribution: str, at_origin: bool = False) -> str:
    """That of the likeliest kind which has this id."""
    kinds = (*_AT_ORIGIN, *_LIKELIEST) if at_origin else _LIKELIEST
    return _NOUNS[next(one for one in kinds if contribution in catalog.contributions[one])]


def timed_names(catalog: Catalog) -> dict[str, dict[str, str]]:
    """By kind and id, the name that code is timed under. The kind `""` has the likeliest.

    That is the id. Its namesakes have their nouns too, as in `mine:dig (service)`.
    """

    def name(one: str, noun: str) -> str:
        return one if noun == noun_of(catalog, one) else f"{one} ({noun})"

    code = {kind: ids for kind, ids in catalog.contributions.items() if kind != "signals"}
    likeliest = {one: one for ids in code.values() for one in ids}
    return {
        "": likeliest,
        "signals": {},
        ORIGIN: {one: name(one, noun_of(catalog, one, at_origin=True)) for one in likeliest},
        **{
            kind: likeliest | {one: name(one, _NOUNS[kind]) for one in ids}
            for kind, ids in code.items()
        },
    }


def parts_of(timed_name: str) -> tuple[str, str | None]:
    """Its id, and its noun if it has one."""
    contribution, _, mark = timed_name.partition(" ")
    return (contribution, _MARKS[mark]) if mark in _MARKS else (timed_name, None)
