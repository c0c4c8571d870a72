"""Lava lights trees. The fire leaps from tree to tree, unless rain has wetted them."""

from landwright_sdk import Work, neighbours

BURNS = 8  # steps


def kindle(work: Work) -> None:
    lava = work.around("volcano:lava", 0)
    lit = (lava + neighbours(lava).max(0) > 0) & (work.around("trees", 0) > 0)
    if lit.any():
        if not work.whole("fire").any():
            work.say("The forest is on fire!")
        fire = work.layer("fire")
        fire[lit & (fire == 0)] = BURNS


def burn(work: Work) -> None:
    fire, trees, vigour, ash = map(work.layer, ("fire", "trees", "vigour", "ash"))
    caught = (neighbours(fire).max(0) > 0) & (work.rng.integers(0, 300, fire.shape) < trees)
    fire[:] = (fire - 1).clip(0) + BURNS * (caught & (fire == 0))
    if work.has("rain"):
        fire[work.around("rain:water", 0) > 0] = 0
    burning = fire > 0
    trees[burning] -= 25
    vigour[burning] = 0
    ash[burning] = 60


def heal(work: Work) -> None:
    ash = work.layer("ash")
    ash -= 2
