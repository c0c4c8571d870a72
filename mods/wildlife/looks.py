"""What deer and wolves look and sound like."""

from dataclasses import replace

from landwright_sdk import By, Gait, Lasting, Model, Particles, Sound

from .deer import HERD

_DOE = Model("art/deer.glb", height=210, colour="#d9893c", animation="walk", gait=Gait(stride=210))
_STAG = replace(_DOE, file="art/stag.glb", height=300, gait=Gait(stride=270))
DEER = replace(_DOE, swap=By("id", {1: _STAG, 2: _DOE}, modulo=HERD))  # a leader has antlers
WOLF = Model("art/wolf.glb", height=150, colour="#33363f", animation="walk", gait=Gait(stride=190))

BLEAT = Lasting(Sound("art/bleat.ogg", volume=25, reach=25, vary=15), every_ms=12_000)
HOWL = Lasting(Sound("art/howl.ogg", volume=35, reach=50, vary=10), every_ms=30_000)
BITE = Sound("art/bite.ogg", volume=60, reach=30), Particles("#b09870a0", count=8, grow=250)
