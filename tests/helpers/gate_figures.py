"""Writing into a test's unsigned index what a gate would have measured."""

import json
from pathlib import Path

from mod_index import built


def amend(mod_id, version, **keys):
    """Set keys of a release's entry, and build the index again."""
    built()
    table = json.loads((path := Path("index/index.json")).read_text())
    next(e for e in table["mods"] if (e["id"], e["version"]) == (mod_id, version)).update(keys)
    path.write_text(json.dumps(table))
    return built()


def figures(*breaks, verdict="passed", tick_us=1250):
    """Each break is an id, a version and why."""
    breaks = [dict(zip(("id", "version", "why"), one, strict=True)) for one in breaks]
    return {"verdict": verdict, "tick_us": tick_us, "host": "0.2.0", "breaks_with": breaks}


def judge(mod_id, version, *breaks, **more):
    return amend(mod_id, version, measured=figures(*breaks, **more))
