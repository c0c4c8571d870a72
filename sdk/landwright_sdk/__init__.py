"""The API that Landwright mods are written against. Its submodules are private."""

from .art.cues import Cue, Flash, FloatingText, Lasting, Particles, Projectile, Shake, Sound
from .art.figures import Artwork, By, Gait, Model, Shape, Sprite
from .cells import CELL, HEIGHT_MAX, HEIGHT_MIN, Area, Cells, Point
from .chance import Stream
from .columns import Entities
from .cooperation import Modifier, Readout, Service
from .dice import HOPELESS, Check, Dice, Roll, Roller
from .entities import EntityType
from .generators import Feature, Generator, Land
from .geometry import cos, distance, neighbours, sin, slope, trace
from .hooks import API, ModContext, hookimpl, hookspec
from .interface.panels import MapOverlay, Panel
from .interface.phrases import Phrase
from .interface.widgets import (
    Bar,
    Bullets,
    Button,
    Chart,
    Icon,
    Label,
    Link,
    Map,
    Row,
    Table,
    Text,
    Widget,
)
from .layers import Layer, Liquid, Look, Scatter, Upgrade
from .maths import ONE, blur, curve, ease, noise, scale, sqrt
from .pictures import Picture, picture_of, read_picture
from .space.crowds import centre_near, count_near
from .space.flow import Flow, flow, follow, way_to
from .space.places import Mask, Places, inside
from .space.proximity import Nearest, nearest
from .space.steering import away, toward
from .systems import DAY, DUSK, TICKS_PER_SECOND, Event, Listener, Signal, System
from .verbs import Command, Deed, Landform, Refusal, Resource, Verb, VerbCard
from .wishes.adjudicators import (
    MAX_EFFECTS,
    MAX_NARRATION,
    Adjudicator,
    Effect,
    NoAnswer,
    Proposal,
    Wish,
)
from .wishes.landmarks import MAX_SITES, Landmark, LandmarkCard, Site
from .work import View, Work

__all__ = [
    "API",
    "CELL",
    "DAY",
    "DUSK",
    "HEIGHT_MAX",
    "HEIGHT_MIN",
    "HOPELESS",
    "MAX_EFFECTS",
    "MAX_NARRATION",
    "MAX_SITES",
    "ONE",
    "TICKS_PER_SECOND",
    "Adjudicator",
    "Area",
    "Artwork",
    "Bar",
    "Bullets",
    "Button",
    "By",
    "Cells",
    "Chart",
    "Check",
    "Command",
    "Cue",
    "Deed",
    "Dice",
    "Effect",
    "Entities",
    "EntityType",
    "Event",
    "Feature",
    "Flash",
    "FloatingText",
    "Flow",
    "Gait",
    "Generator",
    "Icon",
    "Label",
    "Land",
    "Landform",
    "Landmark",
    "LandmarkCard",
    "Lasting",
    "Layer",
    "Link",
    "Liquid",
    "Listener",
    "Look",
    "Map",
    "MapOverlay",
    "Mask",
    "ModContext",
    "Model",
    "Modifier",
    "Nearest",
    "NoAnswer",
    "Panel",
    "Particles",
    "Phrase",
    "Picture",
    "Places",
    "Point",
    "Projectile",
    "Proposal",
    "Readout",
    "Refusal",
    "Resource",
    "Roll",
    "Roller",
    "Row",
    "Scatter",
    "Service",
    "Shake",
    "Shape",
    "Signal",
    "Site",
    "Sound",
    "Sprite",
    "Stream",
    "System",
    "Table",
    "Text",
    "Upgrade",
    "Verb",
    "VerbCard",
    "View",
    "Widget",
    "Wish",
    "Work",
    "away",
    "blur",
    "centre_near",
    "cos",
    "count_near",
    "curve",
    "distance",
    "ease",
    "flow",
    "follow",
    "hookimpl",
    "hookspec",
    "inside",
    "nearest",
    "neighbours",
    "noise",
    "picture_of",
    "read_picture",
    "scale",
    "sin",
    "slope",
    "sqrt",
    "toward",
    "trace",
    "way_to",
]
