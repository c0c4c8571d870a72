"""Deer and wolves, stockier than life so that legs and ears survive at 15 pixels."""

import numpy as np

from artwork.gltf import Part, glb
from artwork.solids import DOWN, UP, Floats, Point, Ring, Solid, spike, tube

CYCLE = np.arange(16) * 2 * np.pi / 16
BLACK = "#211b1c"


def walker(body: Solid, head: Part, tail: Part, fore: Solid, hind: Solid, hip: float) -> bytes:
    """Join the parts, given the left legs and the height they swing from."""
    swing, bob = 0.42, 0.012 * (np.cos(2 * CYCLE) - 1)
    parts = [
        Part("body", body.mottled(0.03), lift=bob),
        Part("head", head.solid.mottled(0.03), head.pivot, 0.05 + 0.06 * np.sin(2 * CYCLE)),
        Part("tail", tail.solid.mottled(0.03), tail.pivot, 0.16 * np.sin(2 * CYCLE + 1)),
    ]
    legs = {  # diagonal pairs move almost together, the hind foot first
        "fore_left": (fore, 0),
        "fore_right": (fore.mirrored(), 0.5),
        "hind_left": (hind, 0.58),
        "hind_right": (hind.mirrored(), 0.08),
    }
    parts += [stepping(name, leg, lead, hip, swing, bob) for name, (leg, lead) in legs.items()]
    return glb(*parts)


def stepping(name: str, leg: Solid, lead: float, hip: float, swing: float, bob: Floats) -> Part:
    """A leg that is `lead` of a cycle ahead, under a body that rises by `bob`."""
    phase = CYCLE + 2 * np.pi * lead
    x, _, z = leg.triangles[0].mean(axis=0)
    pitch = swing * np.sin(phase)
    y, reach = (leg.triangles.reshape(-1, 3)[:, 1:] - (hip, z)).T
    sole = hip + (np.outer(np.cos(pitch), y) - np.outer(np.sin(pitch), reach)).min(axis=1)
    # The foot keeps to the ground going back, and clears it coming forward.
    lift = 0.06 * np.maximum(0, -np.cos(phase)) - sole - bob
    return Part(name, leg, (x, hip, z), pitch, lift)


def leg(colours: str, x: float, *joints: Point) -> Solid:
    """From the hip down, by height, z and radius, and cut level at the ground."""
    solid = tube(3, colours, *[(x, y, z, radius, radius * 1.2) for y, z, radius in joints])
    solid.triangles[..., 1] *= solid.triangles[..., 1] > 0.03
    return solid


def trunk(colours: str, *sections: tuple[float, float, float, float], sides: int = 6) -> Solid:
    """A tube on the plane of symmetry, by height, z, half width and half depth."""
    rings: list[Ring] = [(0, *section) for section in sections]
    return tube(sides, colours, *rings, turn=0.5)


def deer(coat: str = "#c9803f", back: str = "#b36b33", antlers: bool = False) -> bytes:
    cream, stout = "#f7ead2", 1.2 if antlers else 1
    ribs = [(0.69, -0.41, 0.11, 0.11), (0.67, -0.24, 0.175, 0.18), (0.65, 0.18, 0.17, 0.2)]
    body = trunk(coat, (0.68, -0.46, 0, 0), *ribs, (0.67, 0.34, 0.11, 0.13), (0.67, 0.39, 0, 0))
    body = body.facing(UP, 0.8, back).facing(DOWN, 0.7, cream).facing((0, 0, -1), 0.8, cream)
    nape = [(0.66, 0.23, 0.115, 0.14), (0.87, 0.36, 0.08 * stout, 0.095 * stout)]
    head = trunk("#5f3b24" if antlers else coat, *nape, (1.08, 0.42, 0.065, 0.07))
    head = head.facing((0, -0.4, 1), 0.88, cream)
    skull = [(1.09, 0.39, 0.09, 0.085), (1.08, 0.5, 0.095, 0.09), (1.02, 0.665, 0.04, 0.04)]
    face = trunk(f"{coat} {coat} {coat} {BLACK}", (1.09, 0.34, 0, 0), *skull, (1.02, 0.7, 0, 0))
    head += face.facing(DOWN, 0.8, cream)
    ear = (0.04, 1.11, 0.41, 0, 0), (0.14, 1.2, 0.39, 0.06, 0.03), (0.23, 1.29, 0.38, 0, 0)
    head += tube(3, back, *ear).facing((0, 0, 1), 0.8, cream).paired()
    head += spike(BLACK, (0.06, 1.1, 0.52), (0.1, 1.115, 0.53), 0.03).paired()
    if antlers:
        bone = "#f3e3bd"
        beam = [(0.04, 1.14, 0.45), (0.16, 1.36, 0.39), (0.27, 1.5, 0.3)]
        rack = tube(3, bone, *[(*p, 0.03, 0.03) for p in beam], (0.25, 1.74, 0.27, 0, 0))
        rack += spike(bone, (0.08, 1.22, 0.43), (0.13, 1.36, 0.62), 0.028)
        rack += spike(bone, beam[1], (0.09, 1.59, 0.46), 0.028)
        rack += spike(bone, (0.22, 1.43, 0.35), (0.34, 1.6, 0.51), 0.028)
        rack += spike(bone, beam[2], (0.43, 1.63, 0.19), 0.028)
        head += rack.paired()
    scut = (0.74, -0.39, 0, 0), (0.81, -0.48, 0.06, 0.045), (0.89, -0.56, 0, 0)
    tail = trunk(f"{back} #fffaf0", *scut, sides=4)
    shanks = f"{coat} {back} #3a2a22"
    fore = (0.66, 0.21, 0.08), (0.33, 0.22, 0.042), (0.07, 0.21, 0.03), (0, 0.22, 0.04)
    hind = (0.68, -0.24, 0.105), (0.33, -0.35, 0.046), (0.07, -0.32, 0.03), (0, -0.31, 0.04)
    ends = Part("head", head, (0, 0.7, 0.25)), Part("tail", tail, (0, 0.74, -0.39))
    return walker(body, *ends, leg(shanks, 0.085, *fore), leg(shanks, 0.085, *hind), hip=0.62)


def stag() -> bytes:
    return deer("#a8622f", "#8d4f28", antlers=True)


def wolf() -> bytes:
    coat, back, pale = "#a0a6b1", "#636977", "#eceae4"
    ribs = [(0.52, -0.35, 0.155, 0.16), (0.52, -0.1, 0.15, 0.155), (0.5, 0.2, 0.18, 0.205)]
    body = trunk(coat, (0.53, -0.45, 0, 0), *ribs, (0.49, 0.35, 0, 0))
    body = body.facing(UP, 0.8, back).facing(DOWN, 0.7, pale)
    ruff = (0.54, 0.12, 0, 0), (0.56, 0.23, 0.23, 0.26), (0.68, 0.45, 0.13, 0.13)
    head = trunk(coat, *ruff).facing(UP, 0.75, back).facing((0, -1, 1), 0.65, pale)
    skull = [(0.71, 0.43, 0.18, 0.15), (0.7, 0.56, 0.1, 0.095), (0.665, 0.605, 0.06, 0.06)]
    snout = (0.655, 0.73, 0.048, 0.046), (0.665, 0.77, 0, 0)
    face = trunk(f"{coat} {coat} {pale} {pale} {BLACK}", (0.71, 0.36, 0, 0), *skull, *snout)
    head += face.facing(DOWN, 0.6, pale)
    ear = spike("#484d58", (0.075, 0.78, 0.45), (0.125, 0.97, 0.46), 0.08)
    head += ear.paired() + spike("#ffd23c", (0.06, 0.73, 0.53), (0.09, 0.76, 0.56), 0.028).paired()
    brush = [(0.53, -0.54, 0.1, 0.1), (0.41, -0.67, 0.095, 0.095), (0.31, -0.8, 0, 0)]
    tail = trunk(f"{back} {coat} {pale}", (0.6, -0.36, 0, 0), *brush, sides=5)
    socks = f"{coat} {coat} {pale}"
    fore = (0.5, 0.2, 0.08), (0.26, 0.19, 0.052), (0.07, 0.2, 0.04), (0, 0.22, 0.058)
    hind = (0.54, -0.26, 0.1), (0.24, -0.37, 0.052), (0.07, -0.35, 0.04), (0, -0.33, 0.058)
    ends = Part("head", head, (0, 0.56, 0.2)), Part("tail", tail, (0, 0.58, -0.39))
    return walker(body, *ends, leg(socks, 0.09, *fore), leg(socks, 0.075, *hind), hip=0.48)
