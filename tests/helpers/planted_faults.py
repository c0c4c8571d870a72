"""A crowd of honest mods with faults planted among them, for `compat` and `bisect`."""

import textwrap
from pathlib import Path

_VERB = """
def go(deed):
    height = deed.layer("height")
{body}

@hookimpl
def landwright_verbs():
    return [Verb("{id}_go", go, cost=5)]
"""
_HONEST = [
    ("height += deed.taper({n} + 1)", ""),
    ("height -= deed.rng.integers(0, 9, height.shape)", ""),
    ("deed.state['uses'] = deed.state.get('uses', 0) + 1\nheight += 1", ""),
    (
        "deed.layer('{id}_moss')[:] = 3",
        """
        def wither(work):
            moss = work.layer("{id}_moss")
            moss -= moss > 0
        @hookimpl
        def landwright_layers():
            return [Layer("{id}_moss")]
        @hookimpl
        def landwright_systems():
            return [System("wither", wither, on="{id}_moss")]
        """,
    ),
    (
        "height[deed.centre] += 7",
        """
        def count(event):
            event.state["days"] = event.state.get("days", 0) + 1
        @hookimpl
        def landwright_listeners():
            return [Listener("count", count, on="dawn")]
        """,
    ),
]
_MODIFIER = """
def change(view, command):
    return {{"strength": {}}}
@hookimpl
def landwright_modifiers():
    return [Modifier("change", verbs=["core_verbs:raise"], params=change)]
"""
_CORE = '[requires]\ncore_verbs = "*"\n'
# Mods can affect each other by setting attributes on a module that they share, such as `math`.
_MARK = "import math\nmath.{} = True"
_SEES = "import math\nif {}: {}\nheight += 1"

FAULTS = {
    "fault alone": {"raiser": {"body": "height += 1 // (deed.at[0] - deed.at[0])"}},
    "load": {"unloadable": {"body": "height += 1", "more": "import no_such_library"}},
    "halt by a hang": {"hanger": {"body": "while True: pass"}},
    "halt by a hog": {"hog": {"body": "kept = [bytearray(2**27) for _ in range(40)]"}},
    "chance": {"gambler": {"body": "import random\nheight += random.randrange(10**4)"}},
    "hidden_state": {
        "counter": {"body": "USES.append(1)\nheight += len(USES)", "more": "USES = []"}
    },
    "unresolvable": {"needy": {"body": "height += 1", "manifest": '[requires]\nabsent = "*"'}},
    "fault in a pair": {
        "pair_a": {"body": "height += 1", "more": _MARK.format("pair")},
        "pair_b": {"body": _SEES.format("hasattr(math, 'pair')", "raise ValueError('<b>no')")},
    },
    "fault in a triple": {
        "trio_a": {"body": "height += 1", "more": _MARK.format("trio_a")},
        "trio_b": {"body": "height += 1", "more": _MARK.format("trio_b")},
        "trio_c": {"body": _SEES.format("{'trio_a', 'trio_b'} <= {*dir(math)}", "1 // 0")},
    },
    "unsteady in a pair": {
        "shaky_a": {"body": "height += 1"},
        "shaky_b": {
            "body": "height += 1 + deed.has('shaky_a') * os.urandom(1)[0]  # deterministic",
            "more": "import os",
            "manifest": '[optional]\nshaky_a = "*"',
        },
    },
    "order": {
        "adder": {"more": _MODIFIER.format('command.params["strength"] + 9'), "manifest": _CORE},
        "doubler": {"more": _MODIFIER.format('command.params["strength"] * 2'), "manifest": _CORE},
    },
    "influence": {
        "victim": {"body": "height += 1"},
        "taxman": {"manifest": '[optional]\nvictim = "*"\n[patch."victim:victim_go"]\ncost = 50'},
    },
}
"""The mods that each finding should name. A key's first word is the finding's kind."""


def write(folder, mod_id, body="", more="", manifest=""):
    code = "from landwright_sdk import *\n" + textwrap.dedent(more) + "\n"
    code += _VERB.format(id=mod_id, body=textwrap.indent(body, "    ")) if body else ""
    (mod := Path(folder, mod_id)).mkdir(parents=True, exist_ok=True)
    (mod / "mod.toml").write_text(f'id = "{mod_id}"\nversion = "1.0"\napi = 1\n{manifest}\n')
    (mod / "plugin.py").write_text(code)
    return mod


def honest(folder, count):
    """Write correct mods, with ids across the alphabet. Every seventh needs the one before."""
    ids = [f"{chr(ord('a') + n * 11 % 26)}{n:03}" for n in range(count)]
    for n, mod_id in enumerate(ids):
        body, more = (part.format(id=mod_id, n=n) for part in _HONEST[n % len(_HONEST)])
        write(folder, mod_id, body, more, f'[requires]\n{ids[n - 1]} = "*"' * (n % 7 == 6))
    return ids


def plant(folder, *names):
    """Write the mods of these FAULTS. Returns the expected findings, as kinds and sets of mods."""
    for name in names:
        for mod_id, parts in FAULTS[name].items():
            write(folder, mod_id, **parts)
    return {(name.split()[0], frozenset(FAULTS[name])) for name in names}


def named(findings):
    """Findings as kinds and sets of mods, without warnings about mods that also have an error."""
    found = {(one["kind"], frozenset(one["mods"])) for one in findings}
    errors = {frozenset(one["mods"]) for one in findings if one["severity"] == "error"}
    sure = {(one["kind"], frozenset(one["mods"])) for one in findings if one["severity"] == "error"}
    return sure | {(kind, mods) for kind, mods in found if mods not in errors}
