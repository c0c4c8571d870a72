"""The rivers of a new world. Each takes the lowest way from the hills to the sea."""

import numpy as np

from landwright_sdk import CELL, ONE, Work, flow, follow, noise

SIDE = 128  # the land is surveyed at so many points each way
SHORTEST = 14  # in steps of the survey
APART = 12
FULL_SIZE = 1024  # a larger map has fewer rivers, since each is longer and costs more


def rivers(most: int, work: Work) -> None:
    stride = max(work.size // SIDE, 1)
    steps = np.arange(stride // 2, work.size, stride, dtype=np.int32)
    height = work.sample("height", steps, steps[:, None])
    if not most or height.min() >= 0 or height.max() < 4 * CELL:
        return
    bends = (noise(work.rng, height.shape, 7) + ONE // 2).clip(0) // 150
    cost = (1 + (height.clip(0) * 100 // height.max()) ** 2 // 12 + bends).clip(1, 65535)
    way = flow(cost, height < 0).way

    y, x = np.nonzero((height > height.max() // 6) & (height < height.max() * 2 // 5))
    chosen = work.rng.integers(0, max(len(x), 1), min(len(x), 200))
    courses = [np.array([x[chosen], y[chosen]], np.int32)]
    while ((ways := way[courses[-1][1], courses[-1][0]]) > 1).any():
        courses.append(courses[-1] + np.sign(follow(courses[-1] * CELL + CELL // 2, ways, CELL)))
    xs, ys = np.stack(courses, 1)  # each is indexed [step, course]
    ground = height[ys, xs]
    length = (ground >= 0).sum(0)
    gorge = (ground - np.minimum.accumulate(ground)).max(0)  # the deepest cut that it would need
    score = np.where(length >= SHORTEST, 1000 + length - 8 * gorge // (CELL * stride), 0)

    for _ in range(min(most, -(-most * FULL_SIZE // work.size))):
        if not score.any():
            return
        best = score.argmax()
        x, y = xs[: length[best] + 1, best], ys[: length[best] + 1, best]
        meander = np.vstack([noise(work.rng, (1, len(x)), 8) for _ in "xy"]) * 9 * stride // ONE
        meander = meander * np.arange(len(x))[::-1].clip(0, 4) // 4  # the mouth stays in the sea
        cells = (steps[np.array([x, y])] + meander).clip(0, work.size - 1)
        points = [(int(a), int(b)) for a, b in cells.T[:: -(len(x) // 250 + 1)]]
        work.invoke("carve", points, min(max(work.size // 72, 5), 12), {"depth": 128})
        near = np.maximum(abs(xs[..., None] - x), abs(ys[..., None] - y)) < APART
        score[near.any((0, 2))] = 0
