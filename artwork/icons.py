"""The icons: few, large shapes lit from the left, so that they read at 32 pixels."""

from itertools import pairwise

from artwork.pen import INK, Pen, box, circle, flipped, symmetric

GRASS, LEAF, SOIL, WOOD, STONE = "#7fcb45", "#3fae55", "#b07a48", "#c98a4b", "#b9c0cc"
WATER, FOAM, WHITE = "#38b0f5", "#c8f0ff", "#ffffff"
RED, ORANGE, YELLOW = "#f04a28", "#ff8f24", "#ffe55e"
RIGHT_HALF = box(64, 0, 128, 128)
BLADE = "0,-58 36,-28~ 38,26~ 0,44 -38,26~ -36,-28~"


def arrow(pen: Pen, x: float, y: float, scale: float, degrees: float) -> None:
    with pen.at(x, y, scale, degrees):
        pen.shape(WHITE, "0,-26 27,3 11,3 11,26 -11,26 -11,3 -27,3")


def ground(pen: Pen, skyline: str, turf: float = 12) -> None:
    """A slice of land under a path that runs from left to right."""
    pen.shape(SOIL, f"{skyline} 121,120 7,120")
    pen.facet(GRASS, f"{skyline} 128,0 0,0", grow=turf)


def drop(pen: Pen, x: float, y: float, scale: float) -> None:
    with pen.at(x, y, scale):
        pen.shape(WATER, "0,-34 22,-2~ 22,24~ -22,24~ -22,-2~")
        pen.facet(FOAM, "-10,4 -8,11", grow=4 * scale)


def fireball(pen: Pen, x: float, y: float, scale: float) -> None:
    with pen.at(x, y, scale, 45):
        pen.shape(RED, "-30,4 -29,-58 -16,-42 0,-102 15,-48 28,-68 30,4 20,26 0,32 -20,26")
        pen.facet(ORANGE, "-26,4 -22,-36 -12,-26 0,-74 12,-30 22,-44 26,4 0,28")
        pen.facet(YELLOW, "-20,0 0,-52 20,0")
        pen.shape("#9a8580", "-21,-6 -8,-21 12,-19 22,-2 15,18 -3,23 -18,14", outline=3.5 * scale)
        pen.shade("-30,16 -3,4 12,-22 30,0 10,30")
        pen.facet("#5e4e52", circle(-8, -3, 5), circle(8, 8, 4))


def raise_(pen: Pen) -> None:
    ground(pen, "7,106 26,100 50,72 78,72 102,100 121,106", turf=15)
    pen.shade("78,60 68,128 128,128 128,60")
    arrow(pen, 64, 34, 1, 0)


def lower(pen: Pen) -> None:
    ground(pen, "7,62 25,62 48,98 80,98 103,62 121,62")
    pen.shade("25,50 48,98 40,128 0,128 0,88 22,76")
    arrow(pen, 64, 42, 1.15, 180)


def smooth(pen: Pen) -> None:
    ground(pen, "7,88 34,56~ 80,104~ 121,76", turf=16)
    pen.shape(WHITE, "10,46 36,2~ 82,46~ 118,18 90,68~ 38,26~")


def roughen(pen: Pen) -> None:
    pen.shape(STONE, "7,120 7,86 22,44 38,70 60,10 80,62 100,30 121,84 121,120")
    pen.facet(GRASS, "0,104 22,88 38,104 60,86 82,104 102,88 128,104 128,128 0,128")
    pen.shade("22,44 38,70 44,128 60,128 60,10 80,62 90,128 102,128 100,30 128,80 128,128 22,128")


def flatten(pen: Pen) -> None:
    ground(pen, "7,112 16,84 112,84 121,112", turf=14)
    pen.shape(WHITE, box(10, 56, 118, 69))
    for x in 36, 92:
        arrow(pen, x, 27, 0.7, 180)


def meteor(pen: Pen) -> None:
    fireball(pen, 43, 85, 1.07)


def shower(pen: Pen) -> None:
    for x, y, scale in (25, 47, 0.54), (82, 103, 0.54), (30, 98, 0.68):
        fireball(pen, x, y, scale)


def erupt(pen: Pen) -> None:
    pen.shape(ORANGE, "52,58 28,24 50,32 64,7 78,32 100,24 76,58")
    pen.facet(YELLOW, "58,58 48,39 58,42 64,27 70,42 80,39 70,58")
    pen.shape(RED, circle(17, 46, 6), circle(111, 48, 6))
    pen.shape("#96766c", symmetric("7,120 34,90 48,58"))
    pen.facet(RED, "30,56 98,56 94,94 80,80 70,110 59,82 42,98")
    pen.facet(ORANGE, "40,56 88,56 78,70 69,88 60,69 50,76")
    pen.shade("72,56 88,128 128,128 128,56")


def plant(pen: Pen) -> None:
    pen.shape(SOIL, "26,120 40,102~ 88,102~ 102,120", box(57, 84, 71, 112))
    pen.shape(LEAF, symmetric("18,92 40,64 29,64 49,37 41,37 64,7"))
    pen.shade(RIGHT_HALF)
    pen.shape(WHITE, box(90, 20, 120, 30), box(100, 10, 110, 40))


def fell(pen: Pen) -> None:
    pen.shape("#96602f", symmetric("12,120 24,106 26,80"))
    pen.shade(box(78, 0, 128, 128))
    pen.shape("#f2cf94", circle(64, 80, 38, 0.36), outline=3)
    with pen.at(52, 49, 1, -20):
        pen.shape(WOOD, "-18,-12 66,-12", grow=5.5)
        pen.shape("#c9d2e0", "-11,-26 13,-26 13,0 26,26 0,42~ -24,26 -11,0")
        pen.facet(WHITE, "-30,14 0,28~ 30,14 30,44 -30,44")


def ignite(pen: Pen) -> None:
    tongues = "32,42 34,56~ 42,60 66,36~ 62,7 92,28~ 86,56 98,50~ 100,38"
    pen.shape(RED, f"{tongues} 120,76~ 102,121~ 26,121~ 10,82~")
    pen.facet(ORANGE, "68,40 76,62~ 78,78 94,68 102,116~ 28,116~ 33,74 48,82 66,62~")
    pen.facet(YELLOW, "64,76 82,98~ 78,116~ 50,116~ 46,98~")


def deer(pen: Pen) -> None:
    antler = ["54,52 34,34", "34,34 22,11", "40,39 46,13", "32,31 11,29"]
    pen.shape("#f7e9c6", *antler, *map(flipped, antler), grow=3.4)
    ear = "46,62 30,46~ 9,52 18,76~ 44,74"
    pen.shape("#de8f45", ear, flipped(ear), symmetric("56,120 48,104 37,80 40,58 54,48"))
    lining = "38,66 19,58 26,68"
    pen.facet("#fbe9d0", lining, flipped(lining), symmetric("40,128 56,97"))
    pen.shade(RIGHT_HALF)
    pen.facet(INK, circle(50, 79, 5), circle(78, 79, 5), symmetric("61,114 55,104"))


def wolf(pen: Pen) -> None:
    pen.shape("#a5afc0", symmetric("54,120 38,102 18,98 22,88 7,78 22,52 20,8 50,32"))
    for colour, path in (
        ("#4f586b", "28,23 43,37 29,47"),
        (WHITE, "0,80 30,72 52,82 56,74 64,74 64,128 0,128"),
        (INK, "31,54 56,66 52,74 38,71"),
        (YELLOW, "37,61 51,67 50,70 41,68"),
    ):
        pen.facet(colour, path, flipped(path))
    pen.shade(RIGHT_HALF)
    pen.facet(INK, symmetric("60,108 52,97 56,93"))


def pour(pen: Pen) -> None:
    puffs = circle(28, 48, 19), circle(57, 34, 26), circle(86, 40, 19), circle(104, 51, 16)
    pen.shape(WHITE, *puffs, box(28, 45, 104, 67))
    pen.shade("0,54 60,62~ 128,46 128,80 0,80")
    for x, y in (28, 98), (64, 107), (100, 98):
        drop(pen, x, y, 0.55)


def carve(pen: Pen) -> None:
    pen.shape(SOIL, "26,14 102,14 121,102 121,118 7,118 7,102")
    pen.facet(GRASS, box(0, 0, 128, 102))
    river = "62,0 30,38~ 78,58~ 30,84~ 34,102 44,114 76,114 84,102 70,90~ 116,56~ 58,34~ 82,0"
    pen.facet("#2c5d45", river, grow=3.5)
    pen.facet(WATER, river)
    pen.facet(FOAM, "50,90 54,101", "80,58 78,67", grow=2.5)


def found(pen: Pen) -> None:
    for x, y, scale in (84, 46, 1.1), (42, 56, 0.95):
        with pen.at(x, y, scale):
            pen.shape("#fff0d2", box(-18, -6, 18, 44))
            pen.facet(INK, box(-5, 5, 5, 16))
            pen.shape(RED, "-26,-4 0,-34 26,-4", outline=4)
            pen.shade(box(0, -40, 30, 0))
    pen.shape(STONE, symmetric("7,120 7,78 21,78 21,91 40,91 40,78 54,78 54,91"))
    pen.shade(box(0, 107, 128, 128))
    pen.facet("#5b3820", "51,128 51,100~ 77,100~ 77,128")


def mend(pen: Pen) -> None:
    for y, edges in (100, (7, 45, 83, 121)), (78, (7, 26, 64, 102)), (56, (7, 45)):
        for left, right in pairwise(edges):
            pen.shape(STONE, box(left + 1.5, y + 1.5, right - 1.5, y + 19.5), outline=3.5)
            pen.shade(box(0, y + 14, 128, 128))
    with pen.at(74, 34, 1, -40):
        pen.shape(ORANGE, "0,-14 0,58", grow=6)
        pen.shape("#e4ebf5", box(-25, -14, 25, 12))
        pen.shade(box(-30, 2, 30, 20))


def nature(pen: Pen) -> None:
    with pen.at(56, 59, 1.03, 32):
        pen.shape(GRASS, BLADE, "-3,30 3,30 3,64 -3,64")
        pen.shade(box(0, -70, 50, 70))
        pen.facet("#2c7a3a", "0,-34 0,64", "0,20 -17,2", "0,2 16,-14", grow=2.2)
    drop(pen, 96, 96, 1.02)


def leaf() -> bytes:
    """A particle, pale so that the game can tint it."""
    pen = Pen()
    with pen.at(66, 62, 1.15, 45):
        pen.shape(WHITE, BLADE, "-3,30 3,30 3,62 -3,62", outline=0)
        pen.facet("#dcdcdc", box(0, -70, 50, 70))
        pen.facet("#bcbcbc", "0,-36 0,64", grow=3)
    return pen.png(32, margin=WHITE)


def faith(pen: Pen) -> None:
    pen.shape(YELLOW, symmetric("64,5 52,40~ 42,52 7,64 42,76~ 52,88 64,123"))
    pen.facet(ORANGE, RIGHT_HALF)
    pen.facet(WHITE, circle(64, 64, 13))


def summit(pen: Pen) -> None:
    pen.shape(STONE, "7,120 34,62 44,72 66,8 92,66 100,58 121,120")
    pen.facet(WHITE, "40,0 92,0 84,50 74,42 64,56 56,42 48,48")
    pen.facet(GRASS, "0,108 30,98 64,110 98,96 128,106 128,128 0,128")
    pen.shade("66,0 72,128 128,128 128,0")


def chasm(pen: Pen) -> None:
    pen.shape(WATER, box(40, 88, 88, 120))
    ground(pen, "7,26 36,26 46,58 40,72 56,112 72,112 86,76 80,56 92,26 121,26")
    pen.shade("36,20 56,112 56,128 28,128 22,60")


def minimap(pen: Pen) -> None:
    pen.shape(WATER, "8,26 45,14 83,26 120,14 120,102 83,114 45,102 8,114")
    pen.facet(GRASS, "24,60~ 44,30~ 72,50~ 106,34~ 104,80~ 72,100~ 34,90~")
    pen.facet(RED, circle(84, 66, 9))
    pen.shade(box(45, 0, 83, 128))
