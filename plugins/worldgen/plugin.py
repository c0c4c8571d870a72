from landwright_sdk import CELL, Generator, Land, hookimpl

from .island import island


def flat(land: Land) -> None:
    land.layer("height")[:] = 2 * CELL


@hookimpl
def landwright_generators() -> list[Generator]:
    return [
        Generator("island", island, description="Coasts, ridges and lakes in an open sea."),
        Generator("flat", flat, description="A level plain, just above the sea."),
    ]
