from landwright_sdk import Deed, Verb, hookimpl


def mound(deed: Deed) -> None:
    height = deed.layer("height")  # the cells under the brush: change them in place
    height += deed.taper(deed.params["rise"])  # that much at the centre, fading to 0 at the rim


@hookimpl
def landwright_verbs() -> list[Verb]:
    rise = {"type": "integer", "minimum": 1, "maximum": 4000, "default": 500}  # 256 is one cell
    return [Verb("mound", mound, cost=10, params={"rise": rise}, description="Heap up a mound.")]
