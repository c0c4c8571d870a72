"""What a storm looks and sounds like."""

from landwright_sdk import (
    Flash,
    Lasting,
    Look,
    Model,
    Particles,
    Projectile,
    Scatter,
    Shake,
    Sound,
    Sprite,
)

ALOFT = 2400  # in percent of a cell

_CLOUD = Model("art/cloud.glb", height=900, lift=ALOFT, colour="#a0a8b8", tint="#b0b8c8")
CLOUDS = Look({1: "#1c243c08", 12: "#1c243c58"}, scatter=Scatter(_CLOUD, full=8, spacing=14))
WET = Look({1: "#20405000", 20: "#20405038"})

_DROPS = Particles(
    "#d8ecffc0",
    count=18,
    ms=1100,
    size=260,
    spread=60,
    lift=ALOFT,
    speed=0,
    rise=-ALOFT,
    picture="art/streak.png",
    tumbles=False,
)
FALLING = [Lasting(_DROPS), Lasting(Sound("art/rain.ogg", volume=55, reach=120))]
THUNDER = Sound("art/thunder.ogg", volume=60, reach=400, vary=15)

_SPARKS = Particles(["#ffffff", "#ffe070"], count=40, ms=600, size=60, speed=1200, glow=100)
_BOLT = Sprite("art/bolt.png", height=ALOFT + 1000, glow=100)
STRIKE = THUNDER, Flash("#e8f0ff"), Shake(30), _SPARKS, Projectile(_BOLT, start=(0, 0, 0), ms=350)
