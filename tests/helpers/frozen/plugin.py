"""It uses every rule for mods that a hash depends on. Golden hashes rest on it."""

from landwright_sdk import Layer, Listener, Modifier, Service, System, Verb, hookimpl


def stir(work):
    work.layer("height")[:] += work.rng.integers(-9, 9, work.layer("height").shape)
    work.layer("fuse")[:] -= 1
    work.state["last"] = [work.tick, work.energy, work.daylight, work.dice.roll("d100").total]


def seed(deed):
    deed.layer("fuse")[:] += deed.taper(9)
    deed.invoke("core_verbs:roughen", deed.at)
    deed.call("stir")


def fill(work):
    work.layer("fuse")[::70, ::70] = work.rng.integers(0, 9, (3, 3))


@hookimpl
def landwright_verbs():
    return [Verb("seed", seed, aim="line", cost=40)]


@hookimpl
def landwright_layers():
    return [Layer("fuse", fill=fill, low=0, high=12)]


@hookimpl
def landwright_systems():
    return [System("step", stir, on="fuse", period=3, reach=2)]


@hookimpl
def landwright_listeners():
    return [Listener(event, stir, on=event) for event in ("dawn", "dusk", "deed")]


@hookimpl
def landwright_services():
    return [Service("stir", stir)]


@hookimpl
def landwright_modifiers():
    return [Modifier("tax", cost=lambda view, command, cost: cost + view.tick)]
