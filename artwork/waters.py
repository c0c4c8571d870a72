"""Water, rain and springs: their models, pictures and sounds."""

import io

import numpy as np
from PIL import Image, ImageFilter

from artwork.gltf import Part, glb
from artwork.icons import FOAM, GRASS, STONE, WATER, WHITE, YELLOW, drop
from artwork.pen import Pen, box, circle, flipped, symmetric
from artwork.signals import Track, glide, looped, once, swell
from artwork.solids import DOWN, UP, Solid, blob, joined


def grounded(solid: Solid) -> Solid:
    """With whatever is below y=0 pressed flat."""
    return Solid(np.maximum(solid.triangles, (-np.inf, 0, -np.inf)), solid.colours)


def cloud() -> bytes:
    puffs = blob("#d5dae4", (0, 0.4, 0), (0.72, 0.62, 0.68), 18, seed=31)
    for n, (x, z, size) in enumerate(((0.74, 0.1, 0.55), (-0.72, 0.2, 0.56), (-0.1, -0.58, 0.5))):
        puffs += blob("#c5cbd8", (x, 0.26, z), (size, 0.8 * size, size), 13, seed=32 + n)
    puffs = grounded(puffs).facing(UP, 0.55, "#f2f4f8").facing(DOWN, 0.3, "#98a0b2")
    return glb(Part("cloud", puffs.mottled(0.02)))


def spring() -> bytes:
    rocks = []
    for n, (size, height) in enumerate(
        ((0.22, 0.4), (0.17, 0.22), (0.14, 0.14), (0.15, 0.17), (0.19, 0.28))
    ):
        rock = blob(
            "#9a9ca6", (0, 0.3 * height, -0.35), (1.2 * size, height, size), 10, seed=40 + n
        )
        rocks.append(rock.turned(72 * n))
    return glb(Part("spring", grounded(joined(rocks)).facing(UP, 0.6, "#5c9c3c").mottled(0.07)))


def streak() -> bytes:
    pen = Pen()
    pen.shape("#e4f2ff", symmetric("63,2 59,112 62,126"), outline=0)
    return pen.png(32, margin="#e4f2ff")


def bolt() -> bytes:
    """A white core in a yellow halo, drawn as a pen's strip of 48 by 128."""
    forks = {
        "68,0 58,20 69,33 56,56 70,73 59,96 67,108 64,128": 1.5,
        "69,33 79,44 75,54 83,70": 0.8,
        "56,56 47,70 52,79 45,94": 0.8,
        "70,73 78,90 75,101": 0.6,
    }
    core = Image.new("L", Pen().image.size)
    for path, width in forks.items():
        there_and_back = " ".join(path.split() + path.split()[::-1])
        core.paste(255, mask=Pen().mask(there_and_back, width))
    core = core.reduce(3).crop((80, 0, 176, 256))
    halo = core.filter(ImageFilter.GaussianBlur(2.5)).point(lambda value: min(255, 4 * value))
    picture = Image.new("RGB", core.size, YELLOW)
    picture.paste(WHITE, mask=core)
    picture.putalpha(halo)
    picture.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def jug(pen: Pen) -> None:
    clay = "#e0803c"
    pen.shape(WATER, circle(42, 110, 34, 0.3), "44,44 22,56~ 26,108 48,108 42,72~ 54,64")
    pen.facet(FOAM, "33,76 33,94", grow=2.5)
    with pen.at(82, 47, 1, -72):
        pen.shape(clay, "10,-24 40,-22~ 40,12~ 20,14 20,6 31,4~ 31,-14~ 10,-15")
        pen.shape(clay, "-19,-36 17,-36 11,-20 36,2~ 16,34 -16,34 -36,2~ -11,-20")
        pen.facet("#fbe9d0", box(-40, -4, 40, 6))
        pen.shade(box(-40, -40, -6, 40))


def lightning(pen: Pen) -> None:
    puffs = circle(28, 42, 18), circle(57, 31, 23), circle(85, 35, 18), circle(104, 45, 15)
    pen.shape("#9aa6bd", *puffs, box(28, 40, 104, 60))
    pen.shade("0,48 60,56~ 128,40 128,80 0,80")
    pen.shape(YELLOW, "58,42 84,42 72,68 92,68 48,121 58,86 38,86")
    pen.facet("#ffb62e", "92,68 48,121 70,78")


def fountain(pen: Pen) -> None:
    pen.shape(WATER, circle(64, 100, 48, 0.4))
    pen.shape(WATER, symmetric("54,100 58,48~ 40,42~ 30,56 22,26~ 50,18~ 57,32 56,8~"))
    pen.facet(FOAM, "64,36 64,84", grow=3)
    rock = "7,116 10,90 26,80 42,94 44,116"
    pen.shape(STONE, rock, flipped(rock))
    pen.facet(GRASS, "0,70 128,70 128,98 102,92 64,104 26,92 0,98")
    for x in 17, 111:
        drop(pen, x, 64, 0.3)


def bubbling() -> bytes:
    s = Track(4, seed=31)
    mix = s.bubbles(120, 380, 1500, 16) + 0.3 * s.bubbles(260, 1200, 3600, 12)
    return looped(s.echoed(mix + 0.12 * s.noise(400, 2500), 0.05, 0.35, loop=True))


def splash() -> bytes:
    s = Track(0.9, seed=32)
    slap = 1.6 * s.noise(500, 6000) * swell(s.t, 0.012, 0.09) + s.noise(140, 450) * swell(
        s.t, 0.008, 0.06
    )
    drops = s.bubbles(170, 400, 3200, 12) * swell(s.t - 0.04, 0.1, 0.24)
    return once(s.echoed(slap + 0.9 * drops, 0.06, 0.25))


def hiss() -> bytes:
    s = Track(1.3, seed=33)
    steam = s.sweep(glide(s.t, 3200, 5500, 5000, 4200)) + 0.25 * s.grains(90, 1500, 6000, 0.002)
    return once(steam * s.flutter(18, 0.15) * swell(s.t, 0.06, 0.42))


def rain() -> bytes:
    s = Track(5, seed=34)
    mix = s.noise(900, 6000) * s.flutter(1.5, 0.1) + 0.35 * s.noise(200, 900)
    mix += 0.8 * s.grains(1100, 1200, 7000, 0.0012) + 0.2 * s.bubbles(90, 1200, 3200, 9)
    return looped(np.tanh(mix / 6))


def thunder() -> bytes:
    s = Track(3.5, seed=35)
    peal = 2 * s.noise(500, 6000) * s.flutter(70, 0.8) * swell(s.t, 0.003, 0.1)
    for second, gain in (0.02, 1.8), (0.45, 1.2), (1.0, 0.9), (1.7, 0.5):
        peal += gain * s.noise(70, 420) * s.flutter(16, 0.6) * swell(s.t - second, 0.05, 0.45)
    return once(s.echoed(np.tanh(0.4 * peal), 0.4, 0.4))
