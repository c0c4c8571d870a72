"""What water looks and sounds like."""

from landwright_sdk import Lasting, Liquid, Look, Particles, Sound

from .erosion import SOIL

WATER = Look(
    {7: "#9cdcd800", 20: "#70c8d880", 50: "#40a8d0e0", 250: "#2484bcf0", 900: "#1c60a0"},
    glow=10,
    liquid=Liquid(speed=250),
)
GRAVEL = Look({SOIL // 8: "#8c7c6400", SOIL: "#8c7c64b0"})
RUSHING = Lasting(Sound("art/flow.ogg", volume=45, reach=40))
SPLASH = (
    Sound("art/splash.ogg", volume=45, vary=15),
    Particles("#d0f0ffc0", count=8, ms=700, size=60, spread=200, speed=500, gravity=1200),
)
STEAM = (
    Sound("art/hiss.ogg", volume=50, reach=60, vary=10),
    Particles(["#ffffffa0", "#ffffff60"], count=2, ms=2500, size=220, grow=300, rise=350),
)
