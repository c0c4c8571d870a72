"""Clicking through several pages in a row."""

import math


def press(player, *names):
    """Each click avoids the last one's place, or the window would take it for a double click."""
    for name in names:
        state = player.until(lambda state, name=name: name in state["spots"] and not state["tasks"])
        left, top, width, height = state["spots"][name]
        is_near = math.dist(state["pointer"], (left + width / 2, top + height / 2)) < 8
        state = player.click_on(name, 0.8 if is_near else 0.5)
    return state
