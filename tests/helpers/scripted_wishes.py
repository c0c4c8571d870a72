"""Wishes with known outcomes: scripted replies, at difficulties that always or never succeed."""

import textwrap

from kit import FLAT, write_mod
from landwright import Session, Setup

SURE, HOPELESS = 0, 1000


def effect(verb="core_verbs:raise", x=30, y=30, radius=8, **params):
    return {"verb": verb, "at": [x, y], "radius": radius, "params": params}


def reply(*effects, difficulty=SURE, narration="The ground heaves."):
    effects = list(effects) or [effect(strength=300)]
    return {"narration": narration, "difficulty": difficulty, "effects": effects}


def scripted(*replies, floor=0, verbose=False, **setup):
    model = {"provider": "scripted", "replies": list(replies), "verbose": verbose}
    return Setup(settings={"llm_adjudicator": model, "dice": {"floor": floor}}, **setup)


def game_with(*replies, seed=0, size=64, **options):
    return Session.new(**{**FLAT, "size": size}, seed=seed, setup=scripted(*replies, **options))


def standing(game):
    """The whole state of the world except its tick, for comparing."""
    header = game.world.encode().header
    del header["tick"]
    return header, game.layer().tobytes()


def adjudicator_mod(mod_id, body, *, top="", options="", **more):
    """A mod whose adjudicator, `judge`, runs `body` with `wish` defined."""
    body = textwrap.indent(textwrap.dedent(body), "    ")
    code = (
        f"{textwrap.dedent(top)}\ndef judge(wish):\n{body}"
        "\n@hookimpl\ndef landwright_adjudicators():\n"
        f"    return [Adjudicator('judge', judge, {options})]\n"
    )
    return write_mod(mod_id, code, **more)
