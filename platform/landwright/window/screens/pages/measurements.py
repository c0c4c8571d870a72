"""What the indexes measured of the mods on the mods page, gathered in the background."""

from functools import partial

from landwright.mods.installing.known_breaks import IndexFigures
from landwright.mods.installing.offers import Offers
from landwright.mods.measured import Measured
from landwright.mods.release import Release
from landwright.window.background_tasks import BackgroundTasks


class Measurements:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        self._offers: Offers | None = None
        self._figures: IndexFigures | None = None

    def of(self, release: Release | None, offers: Offers) -> Measured | None:
        """It reads no index itself. The page is repainted when the answer comes."""
        if offers.is_read and offers is not self._offers:
            self._offers = offers
            # The page's own look at these indexes reports any failure.
            gather, keep = partial(IndexFigures, offers), partial(self._keep, offers)
            self._tasks.run("", gather, keep, lambda error: None)
        return self._figures.of(release) if self._figures and release else None

    def _keep(self, offers: Offers, figures: IndexFigures) -> None:
        if offers is self._offers:
            self._figures = figures
