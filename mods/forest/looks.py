"""What the woods and their fire look and sound like."""

from landwright_sdk import By, Lasting, Model, Particles, Sound

_SCORCHED = By("ash", {0: "#ffffff", 40: "#4a3c34"})
TREES = [
    Model(f"art/{kind}.glb", height=height, colour="#2c6e34", tint=_SCORCHED)
    for kind, height in (("pine", 560), ("pine", 460), ("oak", 440), ("birch", 420))
]
BIRDS = Lasting(Sound("art/birds.ogg", volume=30, reach=40, vary=12), least=50, every_ms=7000)

BURNING = [
    Lasting(
        Particles(
            ["#fff0a0", "#ffa020", "#e04010", "#40100800"],
            count=260,
            ms=800,
            size=190,
            grow=40,
            spread=60,
            lift=50,
            speed=30,
            rise=420,
            glow=100,
        )
    ),
    Lasting(
        Particles(
            ["#40383490", "#78747070"], count=14, ms=4000, size=260, grow=330, lift=350, rise=380
        )
    ),
    Lasting(Sound("art/fire.ogg", volume=70, reach=70)),
]
KINDLE = Sound("art/kindle.ogg", volume=70, vary=8)

_LEAVES = Particles(
    "#ffffff",
    count=6,
    size=70,
    spread=400,
    lift=200,
    speed=300,
    gravity=200,
    picture="art/leaf.png",
)
PLANT = Sound("art/rustle.ogg", volume=50, vary=15), _LEAVES
FELL = Sound("art/chop.ogg", volume=60, vary=15), _LEAVES
