"""What the player sees and hears of a strike. None of it changes the world."""

from landwright_sdk import Deed, Flash, Model, Particles, Projectile, Shake, Sound

FIRE = ["#fff8d0", "#ffb030", "#e04810", "#40181000"]
SMOKE = ["#ffb03000", "#80583c40", "#605854b0", "#605854b0"]  # clear at first, within the fire


def fall(deed: Deed) -> None:
    size = min(deed.radius + 4, 40)  # the lengths below are in percent of a cell
    trail = [
        Particles(SMOKE, count=70, ms=1600, size=16 * size, grow=260, speed=60),
        Particles(FIRE, count=160, ms=550, size=34 * size, grow=30, speed=150, glow=100),
    ]
    burst = (
        Sound("art/boom.ogg", reach=300, vary=10),
        Flash("#ffe0b0"),
        Shake(60),
        Particles("#6c5c4cc0", count=20, ms=2600, size=24 * size, grow=280, speed=170 * size),
        Particles("#504844a0", count=14, ms=6000, size=25 * size, grow=400, speed=300, rise=350),
        Particles(FIRE, count=30, ms=1300, size=50 * size, grow=220, speed=130 * size, glow=100),
        Particles(FIRE, count=70, ms=2200, size=90, speed=330 * size, gravity=2000, glow=100),
    )
    rock = Model("art/meteor.glb", height=26 * size, glow=60)
    meteor = Projectile(rock, start=(55, -15, 48), trail=trail, burst=burst, hides=deed.radius)
    deed.cue(Sound("art/fall.ogg", volume=60, reach=300), meteor, at=deed.at)
