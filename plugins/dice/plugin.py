from landwright_sdk import HOPELESS, Check, Dice, ModContext, Stream, hookimpl

from .notation import roll


def check(rng: Stream, difficulty: int) -> Check:
    draw = rng.integers(0, HOPELESS)
    return Check(difficulty, HOPELESS - difficulty, draw, success=draw >= difficulty)


@hookimpl
def landwright_dice(mod: ModContext) -> list[Dice]:
    return [Dice("fair", check=check, roll=roll, floor=mod.settings["floor"])]
