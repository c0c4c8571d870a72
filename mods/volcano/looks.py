"""What a volcano looks and sounds like."""

from landwright_sdk import Flash, Lasting, Liquid, Look, Particles, Shake, Sound

BASALT = Look({1: "#6a5c5430", 60: "#64585490", 255: "#564e50e0"})
LAVA = Look(
    {1: "#40140c20", 26: "#a02008e0", 50: "#f0500c", 140: "#ffa428", 400: "#ffe070"},
    glow=90,
    liquid=Liquid(speed=90, crust="#2c2220"),
)

_FIERY = ["#fff0a0", "#ffa020", "#d03008"]
FLOWING = [
    Lasting(Sound("art/lava.ogg", volume=70, reach=90), least=26),
    Lasting(
        Particles("#8c848050", count=3, ms=3000, size=150, grow=300, lift=60, rise=200), least=26
    ),
]
VENTING = [
    Lasting(
        Particles(
            ["#5a3424e0", "#3c3634d0", "#6e6a68a0", "#9a969460"],
            count=55,
            ms=7000,
            size=420,
            grow=520,
            lift=250,
            speed=320,
            rise=650,
        )
    ),
    Lasting(
        Particles(
            _FIERY, count=160, ms=2600, size=60, speed=1100, rise=1100, gravity=1100, glow=100
        )
    ),
]
ERUPTION = (
    Sound("art/erupt.ogg", volume=80, reach=400),
    Shake(70, ms=1800, reach=400),
    Flash("#ffb060", strength=25),
)
