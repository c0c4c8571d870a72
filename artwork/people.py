"""Villagers and a raider, with large heads and loads so that they can be told apart from above."""

from collections.abc import Callable

import numpy as np

from artwork.animals import BLACK, CYCLE, stepping
from artwork.gltf import Part, glb
from artwork.solids import ACROSS, FRONT, Point, Solid, beam, drum, flame, loft, panel, spike, tube

SKIN, LEATHER = "#f6c497", "#5a3822"
HIP, SHOULDER = 0.3, (0.17, 0.61, 0)
HANGING = (0.3, 0.29, 0.02)

Load = tuple[Solid, Point]  # what is carried, and where the left hand holds it


def head(hair: str, crown: str) -> Solid:
    """Its top is at 1, above every load, as the game scales a model by its height."""
    skull = drum(6, f"{SKIN} {crown}", (0.65, 0.125), (0.86, 0.165), (0.97, 0.12), (1, 0))
    behind = (skull.normals[:, 2] < 0) & (skull.triangles[..., 1].min(axis=1) < 0.7)
    return skull.painted(hair, behind) + panel(BLACK, 0.042, 0.76, 0.81, 0.14, 0.015).paired()


def arm(sleeve: str, hand: Point) -> Solid:
    x, y, z = np.add(0.3 * np.array(SHOULDER), 0.7 * np.array(hand))
    rings = (*SHOULDER, 0.07, 0.07), (x, y, z, 0.07, 0.07), (*hand, 0, 0)
    return tube(3, f"{sleeve} {SKIN}", *rings)


def walker(body: Solid, hose: str, *others: Part) -> bytes:
    bob = 0.015 * (np.cos(2 * CYCLE) - 1)
    sole = [(0.02, 0, 0.11), (0.15, 0, 0.11), (0.085, 0, -0.07)]
    leg = loft(hose, sole, [(0, 0.34, 0.05), (0.16, 0.34, 0.05), (0.08, 0.34, -0.09)])
    left = stepping("leg_left", leg, 0, HIP, 0.6, bob)
    right = stepping("leg_right", leg.mirrored(), 0.5, HIP, 0.6, bob)
    return glb(Part("body", body.mottled(0.03), lift=bob), left, right, *others)


def villager(body: Solid, sleeve: str, hose: str, load: Load | None) -> bytes:
    swing, free = 0.7 * np.sin(CYCLE), arm(sleeve, HANGING)
    left = Part("arm_left", free, SHOULDER, -swing)
    if load:
        left = Part("arm_left", arm(sleeve, load[1]) + load[0].mottled(0.04))
    return walker(body, hose, left, Part("arm_right", free.mirrored(), SHOULDER, swing))


def tunic(colours: str, hem: float, flare: float) -> Solid:
    levels = (hem, flare, 0.8 * flare), (0.45, 0.17, 0.14), (0.63, 0.23, 0.15), (0.7, 0, 0)
    return tube(6, colours, *[(0, y, 0, x, z) for y, x, z in levels], turn=0.5)


def man(load: Load | None = None) -> bytes:
    blue = "#2f7ff0"
    body = tunic(f"#2563cf {blue}", 0.26, 0.22) + head("#9a5424", "#b8692c")
    return villager(body, "#fff6e4", LEATHER, load)


def woman(load: Load | None = None) -> bytes:
    rose = "#f2467e"
    dress = tunic(rose, 0.15, 0.3)
    apron = (dress.normals[:, 2] > 0.9) & (dress.triangles[..., 1].min(axis=1) < 0.2)
    body = dress.painted("#fff6e4", apron) + head("#f0b93c", "#fffaf0")
    return villager(body, rose, LEATHER, load)


def carrying(person: Callable[[Load], bytes], load: Callable[[], Load]) -> Callable[[], bytes]:
    """The maker of a laden villager's file."""
    return lambda: person(load())


def shouldered(upright: Solid) -> Load:
    return upright.turned(78, ACROSS).moved(0.27, 0.75, 0), (0.3, 0.7, 0.3)


def log() -> Load:
    whole = drum(5, "#a0622c #f2cf94", (-0.42, 0.115), (0.42, 0.115))
    return shouldered(whole + drum(5, "#f2cf94", (0.42, 0.115)).turned(180, FRONT))


def bucket() -> Load:
    pail = drum(6, "#b07a48 #4fd0ff", (0.1, 0.12), (0.36, 0.175))
    return pail.moved(0.39, 0, 0.08), (0.37, 0.34, 0.06)


def sheaf() -> Load:
    stalks = drum(4, "#ffd23c #e8b030", (-0.24, 0.17), (0.1, 0.07), (0.34, 0.12))
    ears = spike("#ffe066", (0, -0.18, 0.075), (0, -0.52, 0.15), 0.09).around(4)
    return shouldered(stalks + ears)


def raider() -> bytes:
    """Its horns and shield catch the torch's light, which is what shows of it at night."""
    cloth, iron = "#3c3a4c", "#b9c0cc"
    body = tunic(f"#2c2a38 {cloth}", 0.25, 0.23) + head("#b5481f", iron)
    body += arm(cloth, (0.33, 0.56, 0.25)).mirrored()
    body += beam(LEATHER, (-0.32, 0.42, 0.2), (-0.35, 0.84, 0.3), 0.03)
    body += arm(cloth, (0.22, 0.44, 0.19))
    horns = spike("#f7e9c6", (0.11, 0.89, 0), (0.3, 1.08, 0.03), 0.055).paired()
    shield = drum(8, "#e02c20", (0, 0.25), (0.05, 0)).two_sided()
    shield += drum(4, "#ffd9a0", (0.03, 0.08), (0.1, 0))
    return walker(
        body,
        cloth,
        Part("torch", flame(0.38).moved(-0.35, 0.76, 0.3), glow=1),
        Part("horns", horns, glow=0.6),
        Part("shield", shield.turned(70, ACROSS).turned(40).moved(0.22, 0.46, 0.2), glow=0.8),
    )
