"""What a siege looks and sounds like."""

from landwright_sdk import (
    Cue,
    FloatingText,
    Gait,
    Lasting,
    Look,
    Model,
    Particles,
    Projectile,
    Scatter,
    Shake,
    Sound,
)


def _scattered(name: str, height: int, full: int, spacing: int = 1) -> Scatter:
    model = Model(f"art/{name}.glb", height=height, colour="#b4aca0")
    return Scatter(model, full=full, spacing=spacing)


WALL = Look(scatter=_scattered("wall", 440, 100))
GATE = Look({1: "#6c4c30"}, scatter=_scattered("gate", 35, 100))
RUBBLE = Look({1: "#60585000", 50: "#605850c0"}, scatter=_scattered("rubble", 80, 60))
HOMES = Look({1: "#b49c6c90"}, scatter=_scattered("home", 280, 100, 4))

RAIDER = Model(
    "art/raider.glb", height=260, colour="#e03020", animation="walk", gait=Gait(stride=200), glow=25
)
BOAT = Model("art/boat.glb", height=900, colour="#e03020", gait=Gait(sway=4, ms=3000), glow=20)
BANNER = Model("art/banner.glb", height=750, colour="#e03020", facing=180, glow=60)
MARCHING = [
    Lasting(
        Particles(
            ["#ffe080", "#ff702000"],
            count=5,
            ms=500,
            size=70,
            lift=240,
            speed=10,
            rise=150,
            glow=100,
        )
    ),
    Lasting(Sound("art/drums.ogg", volume=55, reach=120)),
]

HORN = Sound("art/horn.ogg", volume=55)
CHEER = Sound("art/cheer.ogg", volume=60, reach=150)
MASONRY = Sound("art/crash.ogg", volume=20, vary=20)
DUST = Particles("#b0a490b0", count=8, size=150, spread=80, grow=250, speed=150)
CRASH = Sound("art/crash.ogg", volume=70, reach=120, vary=10), Shake(20, reach=80), DUST
BLOW = Sound("art/clash.ogg", volume=60, reach=80, vary=12), DUST


def throw(result: FloatingText, through: bool) -> tuple[Cue, ...]:
    """A die falls on the breach, and shows its roll."""
    die = Model("art/die.glb", height=260, glow=80, tint="#ff9080" if through else "#ffffff")
    burst = result, Sound("art/clash.ogg", volume=60, reach=120, vary=12)
    thrown = Projectile(die, start=(-8, 6, 14), ms=800, arc=5, burst=burst)
    return Sound("art/dice.ogg", volume=70, reach=200), thrown
