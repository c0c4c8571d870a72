"""The toolbar's verbs by category, and which of them are on show."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from landwright.engine.catalog import VerbSpec, mod_of
from landwright.mods.profile import DEFAULT_VERB

GAP = 0.125
"""The space between two categories on one row, in slots."""


class Category(NamedTuple):
    name: str
    verbs: Sequence[VerbSpec]


class Toolbar:
    """If the verbs do not all fit on a row, each category gets one or more pages."""

    def __init__(self, verbs: Iterable[VerbSpec]) -> None:
        self.categories = _categories(verbs)
        self.verbs = [spec for category in self.categories for spec in category.verbs]
        self.length = len(self.verbs) + GAP * (len(self.categories) - 1)
        """How many slots one row of everything would take."""
        self.pages: list[Category] = []
        """Empty while everything is on show."""
        self._wanted = next(iter(self.verbs), None)  # a page's number would change with the width

    @property
    def page(self) -> int:
        return next((n for n, page in enumerate(self.pages) if self._wanted in page.verbs), 0)

    @property
    def shown(self) -> Sequence[VerbSpec]:
        return self.pages[self.page].verbs if self.pages else self.verbs

    def fit(self, slots: float) -> None:
        """Lay the verbs out for a row that is so many slots wide."""
        self.pages = []
        if self.length > slots:
            most = max(int(slots) - 1, 1)  # the arrows take one slot between them
            self.pages = [
                Category(name, verbs[first : first + most])
                for name, verbs in self.categories
                for first in range(0, len(verbs), most)
            ]

    def flip(self, pages: int) -> None:
        if self.pages:
            self.reveal(self.pages[(self.page + pages) % len(self.pages)].verbs[0])

    def reveal(self, spec: VerbSpec) -> None:
        self._wanted = spec


def _categories(verbs: Iterable[VerbSpec]) -> list[Category]:
    """In load order, except that the default verb's mod is first. The first spelling is shown."""
    grouped: dict[str, list[VerbSpec]] = {"land": []}
    for spec in sorted(verbs, key=lambda spec: mod_of(spec.id) != mod_of(DEFAULT_VERB)):
        if spec.use == "toolbar":
            grouped.setdefault("".join(spec.category.casefold().split()), []).append(spec)
    return [Category(specs[0].category, specs) for specs in grouped.values() if specs]
