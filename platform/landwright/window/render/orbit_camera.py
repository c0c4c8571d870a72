"""The camera, which orbits a point on the land and eases towards each new pose."""

import math
from dataclasses import astuple, dataclass, replace

from landwright.view.picking import Point, surface
from landwright_sdk import CELL, Cells

FIELD_OF_VIEW = 40.0
"""From the top of the window to its bottom, in degrees."""
SPREAD = 2 * math.tan(math.radians(FIELD_OF_VIEW / 2))
"""The height of the view at a distance of one cell from the eye."""

_GLIDE_PER_S = 14


@dataclass
class _Pose:
    x: float
    y: float
    z: float
    distance: float
    yaw: float
    pitch: float


class OrbitCamera:
    def __init__(self, heights: Cells) -> None:
        self._heights = heights
        self._size = len(heights)
        self.departures = 0
        """Goes up whenever the camera is sent or steered to another place."""
        self.reset()
        self.pose = replace(self._goal)

    def reset(self) -> None:
        size, self.departures = self._size, self.departures + 1
        level = min(max(int(self._heights[::8, ::8].mean()), 0) / CELL, size / 8)
        self._goal = _Pose(size / 2, level, -size * 0.59, size * 0.9 + 10, 0, 37)

    def look_at(self, x: float, y: float, farthest: float = 220) -> None:
        self.centre_on(x, y)
        self._goal.distance = min(self._goal.distance, farthest)
        self.departures += 1

    def centre_on(self, x: float, y: float) -> None:
        goal = self._goal
        goal.x, goal.y, goal.z = x, surface(self._heights, x, -y), -y

    def pan(self, right: float, ahead: float) -> None:
        """Move the point that is orbited. Distances are in window heights."""
        goal, yaw = self._goal, math.radians(self._goal.yaw)
        reach, self.departures = goal.distance * SPREAD, self.departures + bool(right or ahead)
        right, ahead = right * reach, ahead * reach / max(math.sin(math.radians(goal.pitch)), 0.4)
        goal.x = min(max(goal.x + right * math.cos(yaw) + ahead * math.sin(yaw), 0), self._size)
        goal.z = min(max(goal.z - right * math.sin(yaw) + ahead * math.cos(yaw), -self._size), 0)
        follow = min(math.hypot(right, ahead) / goal.distance, 1)
        goal.y += (surface(self._heights, goal.x, goal.z) - goal.y) * follow

    def turn(self, yaw: float, pitch: float) -> None:
        self._goal.yaw += yaw
        self._goal.pitch = min(max(self._goal.pitch + pitch, 8), 88)

    def zoom(self, factor: float, toward: tuple[int, int] | None) -> None:
        """The cell `toward` stays under the pointer."""
        goal = self._goal
        distance = min(max(goal.distance * factor, 16), self._size * 2 + 60)
        if toward:
            x, z, pull = toward[0], -toward[1], 1 - distance / goal.distance
            goal.x += (x - goal.x) * pull
            goal.y = max(goal.y + (surface(self._heights, x, z) - goal.y) * pull, 0)
            goal.z += (z - goal.z) * pull
        goal.distance = distance
        self.pan(0, 0)

    def glide(self, seconds: float) -> None:
        if self.pose == self._goal:
            return
        left = math.exp(-_GLIDE_PER_S * seconds)
        pairs = list(zip(astuple(self.pose), astuple(self._goal), strict=True))
        arrived = all(abs(now - goal) < 0.02 for now, goal in pairs)
        self.pose = _Pose(*(goal if arrived else goal + (now - goal) * left for now, goal in pairs))

    @property
    def eye(self) -> Point:
        pose, (east, up, north) = self.pose, self.ray(0, 0)
        x, z = pose.x - east * pose.distance, pose.z - north * pose.distance
        return x, max(pose.y - up * pose.distance, surface(self._heights, x, z) + 4), z

    def ray(self, right: float, up: float) -> Point:
        """The unit direction through a point, given in window heights from the window's centre."""
        yaw, pitch = math.radians(self.pose.yaw), math.radians(self.pose.pitch)
        right, up = right * SPREAD, up * SPREAD
        rise, ahead = up * math.cos(pitch) - math.sin(pitch), up * math.sin(pitch) + math.cos(pitch)
        length = math.hypot(right, up, 1)
        east = right * math.cos(yaw) + ahead * math.sin(yaw)
        north = ahead * math.cos(yaw) - right * math.sin(yaw)
        return east / length, rise / length, north / length
