"""Water, rain and springs: their models, pictures and sounds."""

import io
from itertools import pairwise

import numpy as np
from PIL import Image, ImageFilter

from artwork.gltf import Part, glb
from artwork.icons import FOAM, GRASS, STONE, WATER, WHITE, YELLOW, drop
from artwork.pen import Pen, box, circle, flipped, symmetric
from artwork.signals import Track, glide, looped, once, swell
from artwork.solids import DOWN, UP, blob, joined


def cloud() -> bytes:
    puffs = blob("#d5dae4", (0, 0.4, 0), (0.72, 0.62, 0.68), 18, seed=31)
    for n, (x, z, size) in enumerate(((0.74, 0.1, 0.55), (-0.72, 0.2, 0.56), (-0.1, -0.58, 0.5))):
        puffs += blob("#c5cbd8", (x, 0.26, z), (size, 0.8 * size, size), 13, seed=32 + n)
    puffs = puffs.grounded().facing(UP, 0.55, "#e4e8f0").facing(DOWN, 0.3, "#98a0b2")
    return glb(Part("cloud", puffs.mottled(0.02), soft=0.8))


def spring() -> bytes:
    sizes = (0.2, 0.46), (0.16, 0.26), (0.13, 0.17), (0.14, 0.2), (0.17, 0.33)
    rocks = joined(
        blob("#b0b3bc", (0, 0.05, -0.36), (1.3 * size, height, size), 12, 40 + n).turned(72 * n)
        for n, (size, height) in enumerate(sizes)
    )
    return glb(Part("spring", rocks.grounded().facing(UP, 0.72, "#3f7a3c").mottled(0.07)))


def streak() -> bytes:
    pen = Pen()
    pen.shape("#e4f2ff", symmetric("62,2 58,112 61,126"), outline=0)
    return pen.png(32, margin="#e4f2ff")


def bolt() -> bytes:
    """A white core in a yellow halo, cut from the middle of a pen's canvas."""
    forks = {  # each tapers from this half width
        "68,0 62,11 64,16 58,24 69,35 62,47 56,56 70,73 63,84 65,89 59,98 67,110 64,128": 1.9,
        "69,35 78,43 75,53 81,60 80,72": 0.9,
        "56,56 48,67 52,77 46,85 47,96": 0.9,
        "70,73 77,87 74,93 77,104": 0.7,
    }
    pen = Pen()
    for path, width in forks.items():
        corners = path.split()
        for n, (start, end) in enumerate(pairwise(corners)):
            pen.shape(WHITE, f"{start} {end}", grow=width * (1 - 0.7 * n / len(corners)), outline=0)
    core = pen.image.getchannel("A").reduce(3).crop((80, 0, 176, 256))
    halo = core.filter(ImageFilter.GaussianBlur(2.5)).point(lambda value: min(255, 3 * value))
    picture = Image.new("RGB", core.size, YELLOW)
    picture.paste(WHITE, mask=core)
    picture.putalpha(halo)
    picture.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def jug(pen: Pen) -> None:
    clay = "#e0803c"
    pen.shape(WATER, circle(42, 110, 34, 0.3), "48,54 22,58~ 26,108 48,108 42,80~ 58,78")
    pen.facet(FOAM, "34,82 34,98", grow=2.5)
    with pen.at(82, 54, 1, -72):
        pen.shape(clay, "12,-31 45,-32~ 45,10~ 24,12 24,5 38,2~ 38,-25~ 12,-24")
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
    jet = symmetric("54,100 58,48~ 40,42~ 30,56 22,26~ 50,18~ 57,32 56,8~")
    pen.shape(WATER, circle(64, 100, 48, 0.4), jet)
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
