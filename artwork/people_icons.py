"""The icons of villages, their stores and their sieges."""

from artwork.icons import (
    GRASS,
    LEAF,
    RED,
    RIGHT_HALF,
    STONE,
    WATER,
    WHITE,
    WOOD,
    YELLOW,
)
from artwork.pen import INK, Pen, box, circle

SKIN, GOLD, BLUE, ROSE = "#f6c497", "#ffc93a", "#3f8cf5", "#f2568a"


def bust(pen: Pen, x: float, y: float, scale: float, clothes: str, hair: str) -> None:
    with pen.at(x, y, scale):
        pen.shape(clothes, "-44,56 -44,6~ 44,6~ 44,56")
        pen.shade(box(8, 0, 50, 60))
        pen.shape(SKIN, circle(0, -22, 32))
        pen.facet(hair, "-40,-14 -18,-28~ -8,-38 10,-28~ 40,-20 40,-60 -40,-60")
        pen.facet(INK, circle(-11, -16, 4.5), circle(11, -16, 4.5))


def hut(pen: Pen, x: float, y: float, scale: float) -> None:
    with pen.at(x, y, scale):
        pen.shape("#fff0d2", box(-42, -4, 42, 56))
        pen.shade(box(-50, -4, 50, 14))
        pen.facet("#7a4a28", "-28,60 -28,18~ -2,18~ -2,60")
        pen.facet(INK, box(8, 18, 33, 42))
        pen.facet(YELLOW, box(12, 22, 29, 38))
        pen.shape(RED, "-56,4 0,-55 56,4")
        pen.shade(box(0, -60, 60, 10))


def ear(pen: Pen, x: float, y: float, scale: float, degrees: float) -> None:
    """Of wheat, from the foot of its stalk."""
    with pen.at(x, y, scale, degrees):
        pen.shape("#e0a526", "0,0 0,-50", grow=3, outline=4)
        pen.shape(GOLD, "0,-110 13,-94~ 0,-78 -13,-94~", outline=3.5)
        for row in -72, -56, -40:
            grains = [
                f"0,{row} {16 * s},{row - 2}~ {16 * s},{row - 22} 0,{row - 18}~" for s in (-1, 1)
            ]
            pen.shape(GOLD, *grains, outline=3.5)
            pen.facet("#f0a524", box(0, -120, 30, 0))


def sparkle(pen: Pen, x: float, y: float, scale: float) -> None:
    with pen.at(x, y, scale):
        pen.shape(WHITE, "0,-20 5,-5 20,0 5,5 0,20 -5,5 -20,0 -5,-5", outline=3.5)


def person(pen: Pen) -> None:
    bust(pen, 64, 64, 1, BLUE, "#8f5426")


def settle(pen: Pen) -> None:
    bust(pen, 90, 84, 0.65, ROSE, GOLD)
    bust(pen, 41, 77, 0.77, BLUE, "#8f5426")
    pen.shape(WHITE, box(90, 17, 120, 27), box(100, 7, 110, 37))


def bless(pen: Pen) -> None:
    pen.shape(GRASS, "14,120 34,100~ 94,100~ 114,120")
    ear(pen, 64, 112, 0.96, 0)
    for x, y, scale in (24, 34, 0.9), (105, 56, 0.85), (24, 80, 0.55), (100, 18, 0.5):
        sparkle(pen, x, y, scale)


def breach(pen: Pen) -> None:
    pen.shape(WOOD, "58,12 58,104", grow=2.5, outline=3.5)
    pen.shape(RED, "61,10 100,14 84,24 96,36 61,38", outline=3.5)
    left = "7,120 7,34 19,34 19,46 28,46 28,34 40,34 34,60 44,72 36,88 48,120"
    right = "121,120 121,50 108,50 108,62 92,62 96,78 84,88 88,100 80,120"
    pen.shape(STONE, left, right)
    courses = [f"0,{y} 128,{y}" for y in (62, 81, 100)]
    pen.facet("#7d8598", *courses, "22,62 22,81", "106,81 106,100", "20,100 20,120", grow=1.6)
    pen.shade(RIGHT_HALF)
    for stone in (
        "52,102 60,86 76,94 70,110",
        "38,120 42,104 60,102 64,120",
        "66,120 70,106 88,110 88,120",
    ):
        pen.shape("#d9dee8", stone, outline=3.5)


def die(pen: Pen, colour: str, pips: str, degrees: float, *places: tuple[int, int]) -> None:
    with pen.at(64, 64, 1, degrees):
        pen.shape(colour, box(-35, -35, 35, 35), grow=12)
        pen.shade("-60,38 30,38 38,30 38,-60 60,-60 60,60 -60,60")
        pen.facet(pips, *[circle(23 * x - 2, 23 * y - 2, 9.5) for x, y in places])


def die_in(pen: Pen) -> None:
    die(pen, RED, WHITE, 12, (-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1))


def die_held(pen: Pen) -> None:
    die(pen, "#4cc464", WHITE, -12, (-1, 1), (0, 0), (1, -1))


def island(pen: Pen) -> None:
    pen.shape(WATER, circle(64, 88, 58, 0.57))
    pen.facet("#f2dc9c", circle(64, 86, 50, 0.52))
    pen.shape(GRASS, "18,88 34,48~ 94,48~ 110,88 92,104~ 36,104~", outline=0)
    with pen.at(86, 46, 0.88):
        pen.shape("#96602f", box(-4, 20, 4, 36))
        pen.shape(LEAF, "-26,22 -13,0 -19,0 0,-44 19,0 13,0 26,22")
        pen.shade(box(0, -50, 30, 30))
    hut(pen, 48, 58, 0.46)
