"""The hooks. Fire exists only in a world that has volcano."""

from functools import partial

from landwright_sdk import (
    Layer,
    Listener,
    Look,
    ModContext,
    Readout,
    Scatter,
    System,
    Verb,
    hookimpl,
)

from . import fire, growth


@hookimpl
def landwright_verbs() -> list[Verb]:
    return [
        Verb(
            "plant",
            growth.plant,
            cost=6,
            description="Sow a wood. It spreads over gentle, dry land.",
            words=["forest", "wood", "trees", "grove"],
        ),
        Verb("fell", growth.fell, cost=2, description="Clear the trees away."),
    ]


@hookimpl
def landwright_layers(mod: ModContext) -> list[Layer]:
    pines = Scatter("cone", "#2c6e34", full=growth.GROWN, width=300, height=480)
    woods = Look({1: "#1e4a2000", growth.GROWN: "#1e4a2090"}, scatter=pines)
    wild = partial(growth.wild_woods, mod.settings["wild"])
    layers = [
        Layer("trees", fill=wild, look=woods, low=0, high=growth.GROWN),
        Layer("vigour", low=0, high=growth.VIGOUR),
    ]
    if mod.has("volcano"):
        ash = Look({1: "#28242000", 40: "#282420c0"})
        flames = Look({1: "#801808c0", 4: "#ff6010", fire.BURNS: "#ffd850"}, glow=100)
        layers += [Layer("ash", look=ash, low=0), Layer("fire", look=flames, low=0)]
    return layers


@hookimpl
def landwright_systems(mod: ModContext) -> list[System]:
    systems = [System("grow", growth.grow, on="vigour")]
    if mod.has("volcano"):
        systems += [
            System("kindle", fire.kindle, on="volcano:lava"),
            System("burn", fire.burn, on="fire", period=10),
            System("heal", fire.heal, on="ash", reach=0, period=100),
        ]
    return systems


@hookimpl
def landwright_listeners() -> list[Listener]:
    return [Listener("drown", growth.drown, on="deed")]


@hookimpl
def landwright_readouts() -> list[Readout]:
    return [Readout("woods", growth.extent)]
