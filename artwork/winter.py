"""The winter skin: trees under snow, wind, a crunch, and a snowflake."""

import numpy as np

from artwork.gltf import Part, glb
from artwork.pen import Pen, circle
from artwork.signals import Track, arch, glide, once, swell, tone
from artwork.solids import DOWN, UP, Solid, blob, spike, tube

SNOW = "#f6faff"


def pine() -> bytes:
    tree = tube(5, "#54382a", (0, 0, 0, 0.06, 0.06), (0, 0.3, 0, 0.04, 0.04))
    tiers = [(8, 0.2, 0.64, 0.31), (6, 0.44, 0.82, 0.23), (6, 0.68, 1.0, 0.15)]
    for tier, (sides, hem, top, radius) in enumerate(tiers):
        line, inner = hem + 0.3 * (top - hem), 0.7 * radius  # the snow lies above this ring
        rings = (0, hem, 0, radius, radius), (0, line, 0, inner, inner), (0, top, 0, 0, 0)
        colours = f"#123a30 #1d5a48 {SNOW}"
        tree += tube(sides, colours, (0, hem - 0.01, 0, 0, 0), *rings, turn=tier * 0.6, droop=0.16)
    return glb(Part("pine", tree.mottled(0.04)))


def oak() -> bytes:
    """An oak keeps its dead leaves until spring."""
    crown = blob("#a2582e", (0, 0.72, -0.03), (0.29, 0.26, 0.31), 20, seed=1)
    crown += blob("#8f4a28", (0.2, 0.5, 0.07), (0.2, 0.17, 0.23), 14, seed=2)
    crown += blob("#b06a34", (-0.2, 0.53, 0.04), (0.2, 0.18, 0.24), 14, seed=3)
    crown = crown.facing(UP, 0.4, SNOW).facing(DOWN, 0.4, "#6e3a24")
    wood = tube(5, "#54382a", (0, 0, 0, 0.085, 0.085), (0, 0.6, 0, 0.025, 0.025))
    wood += spike("#54382a", (0.01, 0.2, 0), (0.22, 0.48, 0.07), 0.042).paired()
    return glb(Part("oak", (crown + wood).mottled(0.04)))


def birch() -> bytes:
    rings = [(0, y, 0, 0.052 - 0.052 * y, 0.052 - 0.052 * y) for y in (0, 0.13, 0.17, 0.3, 1)]
    scars = np.isin(np.arange(28), (8, 11, 12, 15))
    tree: Solid = tube(4, "#ddd6ca", *rings).painted("#38322f", scars)
    for n in range(9):
        y, reach, turn = 0.3 + 0.055 * n, 0.3 - 0.02 * n, 2.4 * n
        east, south = reach * np.cos(turn), reach * np.sin(turn)
        bough = spike("#6a4640", (0, y, 0), (east, y + 0.3, south), 0.028)
        tree += bough.facing(UP, 0.45, SNOW)
        fork = (0.4 * east, y + 0.12, 0.4 * south)
        tree += spike("#7c5048", fork, (east - 0.5 * south, y + 0.19, south + 0.5 * east), 0.018)
    return glb(Part("birch", tree.mottled(0.05)))


def wind() -> bytes:
    s = Track(7, seed=21)
    pitch = glide(s.t, 330, 430, 640, 520, 700, 480, 340) * s.flutter(2, 0.05)
    gust = s.sweep(pitch) + 0.4 * s.noise(90, 300) + 0.2 * tone(1.5 * pitch) * s.flutter(3, 0.6)
    return once(gust * s.flutter(1.5, 0.3) * arch(s.t))


def crunch() -> bytes:
    s = Track(0.4, seed=22)
    snow = s.grains(180, 500, 3800, 0.0016) + 0.5 * s.noise(120, 420)
    return once(snow * s.flutter(45, 0.5) * swell(s.t, 0.07, 0.11))


def snowflake(pen: Pen) -> None:
    pen.shape("#2f6cab", circle(64, 64, 57))
    pen.shade("128,20 20,128 128,128")
    for degrees in range(0, 360, 60):
        with pen.at(64, 64, 1, degrees):
            pen.facet(SNOW, "0,0 0,-45", "0,-24 -13,-35", "0,-24 13,-35", grow=3.6)
    pen.facet(SNOW, circle(64, 64, 10))
