"""Prayers for a wall, and for its mending."""

from typing import Any

import numpy as np

from landwright_sdk import ModContext, Phrase, Point, View, Work

from . import breaches, forts

BATTERED = 450  # a defence below this is prayed about


def goals(mod: ModContext) -> list[dict[str, Any]]:
    wall = {
        "name": "wall",
        "title": Phrase("A wall against the night"),
        "story": Phrase("Raiders come from the sea at dusk, and we have nothing to stop them."),
        "hint": Phrase("Choose Walled village, and click on this one. A moat is better still."),
        "place": mod.share("unwalled"),
        "needs": 1000,
    }
    breach = {
        "name": "breach",
        "title": Phrase("Mend our wall"),
        "story": Phrase("They broke our wall here, and they will be back."),
        "hint": Phrase("Choose Mend, and hold the left button on the breach."),
        "place": mod.share("battered"),
        "needs": 300,
    }
    return [
        goal | {"measure": mod.share("stones"), "reward": 5, "repeats": True}
        for goal in (wall, breach)
    ]


def stones(view: View, at: Point) -> int:
    """The strength of all the wall near a cell."""
    steps = np.arange(-20, 21, dtype=np.int32)
    x, y = at[0] + steps, at[1] + steps[:, None]
    return int((view.sample("wall", x, y) + view.sample("gate", x, y)).sum())


def unwalled(work: Work) -> Point | None:
    all_forts = work.entities("fort")
    if not (worth := forts.worth(all_forts) * (all_forts["walled"] == 0)).any():
        return None
    fort = forts.row_of(all_forts, int(worth.argmax()))
    return fort["x"], fort["y"]


def battered(work: Work) -> Point | None:
    all_forts = work.entities("fort")
    for row in np.flatnonzero(all_forts["walled"] * all_forts["people"]):
        breach = breaches.weakest(work, forts.row_of(all_forts, int(row)))
        if breach.defence < BATTERED and work.sample("rubble", *breach.at):
            return breach.at
    return None
