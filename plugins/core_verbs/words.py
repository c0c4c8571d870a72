"""What wishes may call the verbs and their works. The first word of each group is its name."""

from typing import Any

from landwright_sdk import CELL, Landform


def _form(words: str, **how: Any) -> Landform:
    return Landform([word.strip() for word in words.split(",")], **how)


_RAISE = """raise, lift, rise, elevate, heighten, pile, heap, grow, swell, uplift, boost,
    build up, push up, pull up, bump up, higher, taller, high ground, too low"""
_LOWER = """lower, sink, dig, deepen, carve, excavate, scoop, drop, cut, depress, gouge, collapse,
    push down, press down, bring down, knock down, deeper, shorter, too high, too tall"""
_SMOOTH = """smooth, smoothen, soften, soft, erode, polish, blur, blend, sand down, wear down,
    round off, rounder, gentler, too rough, too bumpy, too jagged, too steep, less rough,
    less bumpy, less jagged, less steep"""
_ROUGHEN = """roughen, rough, rugged, jagged, rocky, bumpy, lumpy, craggy, spiky, uneven, crag,
    bump, badlands, texture, break up, crumple, wrinkle, too smooth, too flat, less smooth,
    less flat"""

WORDS = {
    "raise": [
        _form(_RAISE),
        _form("hill, mound, knoll, hillock, highland, upland", force=190),
        _form("mountain, peak, mount, summit", width=130, force=260),
        _form("ridge, wall, bank, dam, dike, dyke, cliff, dune", shape="line", width=55, force=400),
        _form("mountain range, range, mountain chain", shape="line", width=85, force=420),
        _form("island, isle, islet, dry land, new land, sandbar", width=70, level=2 * CELL),
        _form("causeway, land bridge, isthmus", shape="line", width=40, level=CELL),
        _form("fill, fill in, drain, empty, dry, reclaim", width=150, force=20, level=CELL // 2),
    ],
    "lower": [
        _form(_LOWER),
        _form("pit, hole, hollow, basin, dip, bowl, quarry, sinkhole", width=70, force=200),
        _form("lake, bay, lagoon, loch, harbour, harbor, cove, inlet", level=-2 * CELL),
        _form("flood, drown, submerge, underwater, below sea level", width=130, level=-CELL),
        _form("pond, pool", width=50, level=-CELL),
        _form("valley, vale, glen", shape="line", width=80, force=130),
        _form("canyon, gorge, ravine, trench, ditch, chasm", shape="line", width=40, force=400),
        _form("river, channel, canal, stream, strait", shape="line", width=30, level=-CELL),
        _form("moat", shape="ring", width=35, level=-CELL),
    ],
    "smooth": [_form(_SMOOTH, force=170, passes=4)],
    "roughen": [_form(_ROUGHEN, force=40)],
    "flatten": [
        _form("flatten, flat, level, even out, raze, squash, bulldoze", force=250, passes=2),
        _form("plain, plateau, meadow, terrace, clearing", width=130, force=250, passes=3),
    ],
}
