"""What villages look and sound like."""

from landwright_sdk import By, Gait, Lasting, Look, Model, Particles, Scatter, Sound

from .terms import GROWN_UP

FRAME, THATCH, TILES, RUIN = range(4)

_FILES = [
    f"art/{who}{load}.glb" for who in ("man", "woman") for load in ("", "_wood", "_water", "_food")
]
VILLAGER = Model(
    _FILES[0],
    height=230,
    colour="#ffd84c",
    animation="walk",
    gait=Gait(stride=170),
    size=By("age", {0: 50, GROWN_UP: 100}),
    swap=By("figure", dict(enumerate(_FILES))),
)
_RUIN = Model("art/ruin.glb", height=152, facing="facing")
HOUSE = Model(
    "art/frame.glb",
    height=330,
    colour="#c85c3c",
    facing="facing",
    swap=By("figure", {THATCH: "art/house.glb", TILES: "art/cottage.glb", RUIN: _RUIN}),
)
HEARTH = Model("art/hearth.glb", height=380, colour="#ff9030", facing=180)

_WHEAT = Model("art/wheat.glb", height=95, tint=By("crop", {20: "#58c050", 100: "#ffffff"}))
CROP = Look(
    {1: "#6c4c30e0", 50: "#6c6830e0", 100: "#c8a040e0"},
    scatter=Scatter(_WHEAT, full=100, spacing=1),
)
PATH = Look({4: "#b0986c00", 40: "#b0986cc0"})
FOOTING = Look({1: "#8c7858b0"})

_FLAMES = ["#fff0a0", "#ffa020", "#e04010", "#40100800"]
AT_THE_HEARTH = [
    Lasting(Particles(_FLAMES, count=10, ms=700, size=110, grow=30, speed=20, rise=220, glow=100)),
    Lasting(
        Particles("#c8c8c860", count=2, ms=5000, size=90, grow=450, lift=150, speed=20, rise=200)
    ),
    Lasting(Sound("art/murmur.ogg", volume=40, reach=35)),
]
ON_FIRE = [
    Lasting(cue, field="fire")
    for cue in (
        Particles(
            _FLAMES, count=30, ms=900, size=220, grow=40, spread=130, lift=150, rise=400, glow=100
        ),
        Particles("#403834a0", count=4, ms=4000, size=220, grow=330, lift=400, rise=380),
        Sound("art/fire.ogg", volume=60, reach=50),
    )
]

CHOP = Sound("art/chop.ogg", volume=35, reach=20, vary=12)
HAMMER = Sound("art/hammer.ogg", volume=35, reach=20, vary=8)
CRY = Sound("art/cry.ogg", volume=45, reach=50, vary=20)
DUST = Particles("#c8b090a0", count=16, size=150, spread=150, grow=250, speed=200)
DEATH = (
    CRY,
    Particles("#f0f4ffc0", count=5, ms=2200, size=110, lift=100, speed=20, rise=300, glow=70),
)
BIRTH = (
    Sound("art/birth.ogg", volume=35, reach=40),
    Particles("#ffb0c8", count=10, ms=1400, size=60, lift=150, speed=150, rise=150, glow=80),
)
BLESSING = (
    Sound("art/bless.ogg", volume=60),
    Particles("#ffe880", count=120, ms=2500, size=70, spread=1400, speed=40, rise=350, glow=100),
)
