from landwright_sdk import Deed, Verb, hookimpl


def strike(deed: Deed) -> None:
    height = deed.layer("height")  # writable int32 cells of the brush's square, clipped to the map
    height -= deed.taper(deed.params["depth"])  # that amount at the centre, fading to 0 at the rim
    height += deed.rng.integers(-8, 9, height.shape)  # low <= n < high


@hookimpl
def landwright_verbs() -> list[Verb]:
    depth = {"type": "integer", "minimum": 1, "maximum": 4000, "default": 600}  # JSON Schema
    return [Verb("strike", strike, cost=12, params={"depth": depth})]
