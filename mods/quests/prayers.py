"""A goal's life: it is offered, taken up or put off, and then met or given up.

The state has an `offer`, the `active` goals, how often each is `done`, and when each that is put
off comes `back`. Goals are named by id, so those of a removed mod wait for its return.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from landwright_sdk import (
    CELL,
    DAY,
    DUSK,
    Deed,
    FloatingText,
    Phrase,
    Point,
    Refusal,
    Sound,
    View,
    Work,
)

from .goals import Goal

Goals = Mapping[str, Goal]

MOST_ACTIVE = 3
FIRST_TICK = 200
REST_TICKS = 1200
EVENING = DUSK - 400  # nobody prays from then until dawn, as the player may have a raid to meet
HOPE_TICKS = 2 * DAY


def place_of(prayer: Mapping[str, Any]) -> Point | None:
    return (prayer["at"][0], prayer["at"][1]) if prayer["at"] else None


def offered(goals: Goals, view: View) -> tuple[Goal, Point | None] | None:
    offer = view.state.get("offer")
    return (goals[offer["goal"]], place_of(offer)) if offer and offer["goal"] in goals else None


def active(goals: Goals, view: View) -> Iterator[tuple[str, Point | None, int]]:
    """Each goal that was taken up, with its place and its progress."""
    for name, prayer in sorted(view.state.get("active", {}).items()):
        if goal := goals.get(name):
            at = place_of(prayer)
            yield name, at, max(goal.measured(view, at) - prayer["from"], 0)


def answered(view: View) -> int:
    return int(sum(view.state.get("done", {}).values()))


def is_met(goals: Goals, view: View, goal: str) -> bool:
    if goal not in goals:
        raise ValueError(f"there is no goal {goal!r}. Give one of: {', '.join(goals)}")
    return goal in view.state.get("done", ())


def hear(goals: Goals, some: Goals, work: Work) -> None:
    """Reward one mod's goals that are met, and now and then offer another."""
    for name, at, progress in list(active(some, work)):
        if progress >= goals[name].needs:
            _reward(work, name, goals[name], at)
        elif work.tick >= work.state["active"][name]["until"]:
            _put_off(work, name)
            work.say(Phrase("A prayer has gone unanswered: {title}.", title=goals[name].title), at)
    is_due = work.tick >= work.state.get("next", FIRST_TICK) and work.tick % DAY < EVENING
    has_room = len(goals.keys() & work.state.get("active", ())) < MOST_ACTIVE
    if is_due and has_room and not offered(goals, work):
        _offer(some, work)
    _mark(goals, work)


def answer(goals: Goals, deed: Deed) -> None:
    # A script can ask for a choice at any time, so the verb checks that there is one to make.
    if (offer := offered(goals, deed)) is None:
        raise Refusal("nobody is praying")
    (goal, at), name = offer, deed.state.pop("offer")["goal"]
    deed.state["next"] = deed.tick + REST_TICKS
    if deed.params["accept"]:
        prayer = {"at": at, "from": goal.measured(deed, at), "until": deed.tick + HOPE_TICKS}
        deed.state.setdefault("active", {})[name] = prayer
    else:
        _put_off(deed, name)


def _mark(goals: Goals, work: Work) -> None:
    """A star stands on each place that is prayed about."""
    prayers = [{**one, "goal": name} for name, one in work.state.get("active", {}).items()]
    prayers += filter(None, [work.state.get("offer")])
    places = sorted(tuple(one["at"]) for one in prayers if one["at"] and one["goal"] in goals)
    x, y = np.array(places, np.int32).reshape(-1, 2).T * CELL + CELL // 2
    stars = work.entities("star")
    if not np.array_equal([stars["x"], stars["y"]], [x, y]):
        stars.remove(stars["id"] > 0)
        stars.spawn(x, y)


def _put_off(work: Work, name: str) -> None:
    work.state.get("active", {}).pop(name, None)
    work.state.setdefault("back", {})[name] = work.tick + DAY


def _offer(goals: Goals, work: Work) -> None:
    state = work.state
    for name, goal in goals.items():
        taken = name in state.get("active", ()) or (
            name in state.get("done", ()) and not goal.repeats
        )
        if not taken and state.get("back", {}).get(name, 0) <= work.tick:
            at = goal.placed(work)
            if at or not goal.place:
                goal.measured(work, at)  # so that a broken goal fails here, and is never offered
                state["offer"] = {"goal": name, "at": at}
                work.cue(Sound("art/prayer.ogg", volume=50))
                return


def _reward(work: Work, name: str, goal: Goal, at: Point | None) -> None:
    _put_off(work, name)
    done = work.state.setdefault("done", {})
    done[name] = done.get(name, 0) + 1
    work.state["next"] = min(work.state["next"], work.tick + FIRST_TICK)
    work.give("faith", goal.reward)
    work.say(Phrase("A prayer is answered: {title}.", title=goal.title), at)
    work.cue(Sound("art/answered.ogg", volume=60))
    if at:
        work.cue(FloatingText(Phrase("+{n} faith", n=goal.reward), "#ffe55e"), at=at)
    work.emit("met", at, params={"goal": name})
