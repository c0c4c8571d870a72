"""The things about a village and its siege that are not buildings."""

from itertools import pairwise

import numpy as np

from artwork.buildings import TIMBER
from artwork.gltf import Part, glb
from artwork.solids import (
    ACROSS,
    FRONT,
    Solid,
    block,
    drum,
    flame,
    joined,
    loft,
    sheet,
    spike,
    tube,
)

RED, SAILCLOTH = "#e02c20", "#fff4e0"


def pole(radius: float) -> Solid:
    return drum(
        4, f"{TIMBER} #ffd23c", (0, radius), (0.93, 0.7 * radius), (0.95, 1.5 * radius), (1, 0)
    )


def hearth() -> bytes:
    stone = block("#8d919d #c2c6d0", (0, 0.125, 0.085), (0.13, 0.085, 0)).moved(0, 0, 0.33)
    ring = stone.around(8) + drum(8, "#3a2e2c", (0, 0.33), (0.04, 0.3))
    corners = (0, 0.92, 0), (0, 0.66, 0), (-0.26, 0.74, 0.1), (-0.55, 0.82, 0), (-0.26, 0.89, 0.04)
    flag = pole(0.035) + sheet("#2f7ff0", *corners).two_sided()
    fire = flame(0.55) + flame(0.36).turned(28, ACROSS).moved(0, 0.02, 0.05).around(3)
    return glb(
        Part("hearth", ring.mottled(0.06) + flag.moved(0.45, 0, -0.4)), Part("fire", fire, glow=1)
    )


def wheat() -> bytes:
    """Lit softly, or its steep faces would make a field brown."""
    tall = spike("#ffdc5a", (0, 0, 0.08), (0.1, 1, 0.26), 0.2).around(3)
    short = spike("#f2bf3c", (0, 0, 0.14), (0, 0.74, 0.58), 0.18).around(3).turned(70)
    return glb(Part("wheat", (tall + short).grounded().mottled(0.08), soft=1.5))


def banner() -> bytes:
    """The cloth sags and folds, so that some of it shows from every side and from above."""
    fly = (0.44, 0.55, 0.1), (0.33, 0.67, 0.08), (0.56, 0.72, 0), (0.37, 0.78, 0), (0.52, 0.9, -0.1)
    hoist = (0.2, 0.93, -0.08), (0, 0.92, 0), (0, 0.56, 0), (0.18, 0.6, 0.12)
    cloth = sheet(RED, (0.18, 0.75, 0.04), *fly, *hoist, fly[0]).mottled(0.08).two_sided()
    return glb(Part("pole", pole(0.028)), Part("flag", cloth, glow=1))


def boat() -> bytes:
    side = [(0.2, 0.19, 0.45), (0.27, 0.16, 0), (0.2, 0.19, -0.45)]
    rail = [(0, 0.3, 0.8), *side, (0, 0.3, -0.8), *[(-x, y, z) for x, y, z in side[::-1]]]
    keel = [(0.7 * x, 0.0, 0.82 * z) for x, _, z in rail]
    deck = [(0.8 * x, 0.1, 0.85 * z) for x, _, z in rail]
    hull = loft("#5a3822 #8a5a30 #c08c50", keel, rail, deck)
    neck = (0, 0.2, 0.72, 0.06, 0.07), (0, 0.54, 0.86, 0.05, 0.06)
    hull += tube(3, "#5a3822", *neck) + spike(RED, (0, 0.56, 0.8), (0, 0.52, 1.04), 0.08)
    hull += spike("#5a3822", (0, 0.2, -0.72), (0, 0.6, -0.92), 0.07)
    hull += spike(TIMBER, (0, 0.1, 0), (0, 1.15, 0), 0.045)
    for z, colour in (-0.28, RED), (0, "#ffd23c"), (0.28, RED):
        shield = drum(5, colour, (0, 0.095)).turned(-70, FRONT)
        hull += shield.moved(0.285 - 0.13 * abs(z), 0.16, z).paired()
    stripes = []
    for n, edges in enumerate(pairwise(np.linspace(-0.42, 0.42, 6))):
        # It bellies forward, which shows its stripes to an eye above.
        rows = [
            [(x, y, z - 0.6 * x * x) for x in edges]
            for y, z in ((0.36, 0.26), (0.7, 0.26), (1, 0.06))
        ]
        stripes += [
            sheet(SAILCLOTH if n % 2 else RED, *low, *high[::-1]) for low, high in pairwise(rows)
        ]
    lantern = drum(4, "#ffd45e", (0.5, 0), (0.62, 0.12), (0.78, 0)).moved(0, 0, -0.9)
    sail = Part("sail", joined(stripes).two_sided(), glow=0.7)
    return glb(Part("hull", hull.mottled(0.04)), sail, Part("lantern", lantern, glow=1))


def die() -> bytes:
    """Five is up. The face that it stands on is left out."""
    cube = block("#fbf3de", (0, 0.44, 0.44), (0.06, 0.5, 0.5), (0.94, 0.5, 0.5), (1, 0.44, 0.44))
    pip = drum(6, "#211b1c", (0.505, 0.1))
    corner = pip.moved(0.25, 0, 0.25)
    sides = (
        pip,
        pip + corner.around(2),
        corner.around(4) + pip.moved(0.25, 0, 0).paired(),
        corner.around(4),
    )
    pips = [face.turned(90, ACROSS).turned(90 * n) for n, face in enumerate(sides)]
    return glb(Part("die", cube + joined([pip + corner.around(4), *pips]).moved(0, 0.5, 0)))
