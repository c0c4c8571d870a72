"""Where the world's panels go. A wide window has a lane for news in its middle; a narrow one has
only a left and a right lane.
"""

from landwright.window.widgets.overlay import MARGIN, Overlay, Place

TOP_LEFT, TOP_MIDDLE, TOP_RIGHT = (Place((across, 0)) for across in (0, 0.5, 1))
BOTTOM_LEFT, BOTTOM_MIDDLE, BOTTOM_RIGHT = (Place((across, 1)) for across in (0, 0.5, 1))
RIGHT_WIDTH = 272

_LEAST_MIDDLE = 340
_BELOW_WISH = Place((0.5, 0), (0, 80))


def is_narrow(overlay: Overlay) -> bool:
    return _middle(overlay) < _LEAST_MIDDLE


def news_width(overlay: Overlay) -> float:
    """Of the lane that holds the wish box and the messages."""
    return (
        max(overlay.width - RIGHT_WIDTH - 3 * MARGIN, 160)
        if is_narrow(overlay)
        else _middle(overlay)
    )


def for_news(overlay: Overlay) -> list[Place]:
    return [*([] if is_narrow(overlay) else [_BELOW_WISH]), TOP_LEFT, TOP_RIGHT]


def _middle(overlay: Overlay) -> float:
    return overlay.width - 2 * (RIGHT_WIDTH + 1.5 * MARGIN)
