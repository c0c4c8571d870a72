"""The models that have no moving parts: three trees and a meteor."""

import numpy as np

from artwork.gltf import Part, glb
from artwork.solids import DOWN, UP, Solid, blob, spike, tube


def pine() -> bytes:
    tree = tube(5, "#6e4629", (0, 0, 0, 0.06, 0.06), (0, 0.3, 0, 0.04, 0.04))
    tiers = [
        (10, "#1c5a3c", 0.23, 0.62, 0.31),
        (8, "#267047", 0.43, 0.76, 0.25),
        (6, "#31854e", 0.61, 0.89, 0.19),
        (6, "#429a58", 0.77, 1.00, 0.125),
    ]
    for tier, (sides, green, hem, top, radius) in enumerate(tiers):
        rings = (0, hem + 0.01, 0, 0, 0), (0, hem + 0.02, 0, radius, radius), (0, top, 0, 0, 0)
        tree += tube(sides, f"#174a33 {green}", *rings, turn=tier * 0.6, droop=0.16)
    return glb(Part("pine", tree.mottled(0.06)))


def oak() -> bytes:
    crown = blob("#3a8232", (0, 0.72, -0.03), (0.31, 0.28, 0.33), 20, seed=1)
    crown += blob("#317630", (0.19, 0.5, 0.07), (0.22, 0.19, 0.25), 14, seed=2)
    crown += blob("#357c2e", (-0.19, 0.53, 0.04), (0.22, 0.2, 0.26), 14, seed=3)
    crown = crown.facing(UP, 0.75, "#458e34").facing(DOWN, 0.3, "#28622c")
    wood = tube(5, "#70482a", (0, 0, 0, 0.085, 0.085), (0, 0.6, 0, 0.025, 0.025))
    wood += spike("#70482a", (0.01, 0.2, 0), (0.22, 0.48, 0.07), 0.042)
    wood += spike("#70482a", (-0.01, 0.24, 0), (-0.22, 0.52, 0.04), 0.04)
    return glb(Part("oak", (crown + wood).mottled(0.06)))


def birch() -> bytes:
    crown = blob("#a9c73a", (-0.05, 0.73, 0), (0.25, 0.29, 0.29), 17, seed=4)
    crown += blob("#98bc34", (0.16, 0.53, 0.03), (0.18, 0.18, 0.2), 11, seed=5)
    crown = crown.facing(UP, 0.7, "#bcd346").facing(DOWN, 0.25, "#7ea42e")
    rings = [(0, y, 0, 0.048 - 0.035 * y, 0.048 - 0.035 * y) for y in (0, 0.13, 0.17, 0.3, 0.6)]
    trunk = tube(4, "#f0ece0", *rings)
    scars = np.isin(np.arange(32), (8, 11, 12, 15))
    return glb(Part("birch", (crown + trunk.painted("#45403c", scars)).mottled(0.05)))


def meteor() -> bytes:
    rock = blob("#40363a", (0, 0, 0), (0.52, 0.48, 0.55), 42, seed=6)
    # A function of position, so that the faces which share a corner still meet there.
    crags = 1 + 0.19 * np.sin(rock.triangles @ (23, 31, 17))
    rock = Solid(rock.triangles * crags[..., None], rock.colours)
    depth = np.linalg.norm(rock.triangles, axis=2).mean(axis=1).argsort().argsort()
    for colour, faces in ("#8f3220", 36), ("#ff6a1a", 27), ("#ffb62e", 9):  # hottest in the hollows
        rock = rock.painted(colour, depth < faces)
    floor = rock.triangles[..., 1].min()
    return glb(Part("meteor", Solid(rock.triangles - (0, floor, 0), rock.colours).mottled(0.12)))
