from landwright_sdk import CELL, Generator, Land, curve, distance, hookimpl, noise, scale


def atoll(land: Land) -> None:
    height, middle = land.layer("height"), land.size // 2  # the whole map, at sea level
    percent = distance(land.area, [(middle, middle)]) * 100 // (middle * CELL)
    percent += scale(noise(land.rng, height.shape, land.size // 6), 30)  # a ragged shore
    height[:] = curve(percent, {30: -2 * CELL, 55: land.params["peak"] * CELL, 90: -12 * CELL})


@hookimpl
def landwright_generators() -> list[Generator]:
    peak = {"type": "integer", "minimum": 1, "maximum": 100, "default": 8}
    return [Generator("atoll", atoll, params={"peak": peak}, description="A ring of land.")]
