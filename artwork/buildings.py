"""What people build. The game stretches corners at y=0 downward, so a footing hides a slope."""

from artwork.gltf import Part, glb
from artwork.solids import Solid, beam, block, joined, panel, sheet

STONE, TIMBER, PLASTER = "#9a9ca6", "#6b4226", "#fbeed2"
HALF, FLOOR, EAVES = 0.4, 0.1, 0.5  # of every house's walls


def footing(colours: str = f"#83858f {STONE}") -> Solid:
    return block(colours, (0, HALF + 0.04, HALF + 0.04), (FLOOR, HALF + 0.03, HALF + 0.03))


def dwelling(name: str, plaster: str, roof: Solid, door: str) -> bytes:
    wall, skin = panel(plaster, 0, FLOOR, EAVES, HALF, HALF), HALF + 0.01
    shell = footing() + wall.around(4) + roof + panel(door, 0, FLOOR, 0.41, skin, 0.1)
    pane = panel("#ffd45e", 0.25, 0.21, 0.37, skin, 0.08).paired()
    wide = panel("#ffd45e", 0, 0.21, 0.37, skin, 0.13)
    windows = joined([pane, *(wide.turned(degrees) for degrees in (90, 180, 270))])
    return glb(Part(name, shell.mottled(0.03)), Part("windows", windows, glow=1))


def house() -> bytes:
    levels = (0.45, 0.49, 0.49), (0.53, 0.48, 0.48), (0.73, 0.3, 0.4), (0.91, 0.1, 0.31)
    thatch = block("#b8862f #e2b24a #edc35c #a8742c", *levels, (1, 0, 0.29))
    posts = panel(TIMBER, HALF - 0.02, FLOOR, EAVES, HALF + 0.005, 0.025).paired().around(4)
    return dwelling("house", "#efd9ac", thatch + posts, TIMBER)


def cottage() -> bytes:
    courses = "#c8402a", "#e05434", "#d0462c", "#ea6a44"
    roof = sheet(PLASTER, (-HALF, EAVES, HALF), (HALF, EAVES, HALF), (0, 0.92, HALF)).around(2)
    for n, colour in enumerate(courses):
        x, y = 0.49 - 0.1225 * n, 0.44 + 0.13 * n
        inner, top = x - 0.1225, y + 0.13
        corners = (x, y, 0.46), (x, y, -0.46), (inner, top, -0.46), (inner, top, 0.46)
        roof += sheet(colour, *corners).paired()
    roof += panel(TIMBER, 0, 0.55, 0.7, HALF + 0.01, 0.06).around(2)
    chimney = block("#b9b4b0 #3a3436", (0.6, 0.07, 0.07), (1, 0.065, 0.065))
    return dwelling("cottage", PLASTER, roof + chimney.moved(0.22, 0, -0.2), "#2f6cab")


def frame() -> bytes:
    fresh, edge = "#f0c480", HALF - 0.03
    wood = beam(fresh, (edge, FLOOR, edge), (edge, EAVES, edge), 0.045).around(4)
    wood += beam("#c98a4b", (edge, EAVES, -0.46), (edge, EAVES, 0.46), 0.04).paired()
    wood += beam("#c98a4b", (0, 0.96, -0.46), (0, 0.96, 0.46), 0.04)
    for z in -edge, 0, edge:
        wood += beam(fresh, (0.46, 0.42, z), (0, 0.97, z), 0.04).paired()
    return glb(Part("frame", (footing("#83858f #6f5238") + wood).mottled(0.04)))


def ruin() -> bytes:
    char, edge = "#2e2829", HALF - 0.05
    remains = footing("#66646a #4a4444")
    for n, height in enumerate((0.46, 0.27, 0.38, 0.22)):
        stump = block(f"{char} #77706e", (FLOOR, 0.065, 0.065), (height, 0.045, 0.045))
        remains += stump.moved(edge, 0, edge).turned(90 * n)
    jagged = (-edge, FLOOR, -edge), (0.2, FLOOR, -edge), (0, 0.24, -edge), (-edge, 0.36, -edge)
    remains += sheet("#8a7c6c", *jagged).two_sided()
    remains += beam(char, (-0.25, FLOOR, 0.2), (0.3, 0.3, -0.3), 0.05)
    remains += beam("#40302a", (0.2, 0.12, 0.35), (-0.15, 0.15, -0.2), 0.05)
    return glb(Part("ruin", remains.mottled(0.1)))


def wall() -> bytes:
    """Neighbours overlap, so the walkway slopes: level ones would flicker through each other."""
    body = block("#b0b3bc #989ca8", (0, 0.5, 0.5), (2.4, 0.5, 0.5), (2.55, 0, 0))
    merlon = block("#b9bdc8 #d5d8e0", (2.4, 0.25, 0.25), (3, 0.25, 0.25))
    return glb(Part("wall", body + merlon))


def gate() -> bytes:
    """Three planks, tilted for the same reason as the wall's walkway."""
    plank = (0, 1 / 6, 0.5), (0.25, 0.15, 0.5)
    tones = enumerate(("#b98046", "#d09a5a", "#a87038"), -1)
    planks = joined(block(f"{TIMBER} {tone}", *plank).moved(n / 3, 0, 0) for n, tone in tones)
    planks.triangles[..., 1] *= 0.9 + 0.2 * planks.triangles[..., 2]
    return glb(Part("gate", planks))


def rubble() -> bytes:
    stones = [
        (0.2, 0.5, -0.16, -0.14, 20),
        (0.17, 0.3, 0.28, 0.02, 55),
        (0.15, 0.22, -0.1, 0.31, 5),
    ]
    heap = []
    for half, height, x, z, degrees in stones:
        stone = block(f"{STONE} #b9bdc8", (0, 1.25 * half, half), (height, half, 0.7 * half))
        stone.triangles[..., 1] *= 0.75 + 0.25 * stone.triangles[..., 0] / half  # tipped over
        heap.append(stone.turned(degrees).moved(x, 0, z))
    return glb(Part("rubble", joined(heap).mottled(0.06)))
