"""Keeping the window's frame rate and its full screen as the player's settings say."""

from typing import Any

from panda3d.core import ClockObject, WindowProperties

from landwright.window.preferences import Preferences


class WindowMode:
    def __init__(self, base: Any) -> None:
        self._base, self._max_fps = base, 0
        self._windowed: WindowProperties | None = None
        """While the window fills the screen, the size and the place that it goes back to."""

    def follow(self, preferences: Preferences) -> None:
        if preferences.max_fps != self._max_fps:
            self._max_fps, clock = preferences.max_fps, ClockObject.get_global_clock()
            clock.set_mode(ClockObject.M_limited)
            clock.set_frame_rate(self._max_fps)
        window, pipe = self._base.win, self._base.pipe
        if preferences.full_screen and self._windowed is None:
            now = window.get_properties()
            self._windowed = WindowProperties(fullscreen=False, size=now.size, origin=now.origin)
            # Any size but the desktop's own would change the monitor's resolution.
            desktop = pipe.get_display_width(), pipe.get_display_height()
            window.request_properties(WindowProperties(fullscreen=True, size=desktop))
        elif self._windowed is not None and not preferences.full_screen:
            window.request_properties(self._windowed)
            self._windowed = None
