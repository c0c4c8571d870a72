"""`landwright saves`."""

import time
from pathlib import Path
from typing import Any

from landwright.base.text import counted
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns


def saves(json: Json = False, yes: Yes = False) -> None:
    """List your saves. Looks in the home and current folders, and wherever Landwright saved."""
    from landwright.base.home import Home
    from landwright.mods.store import Store
    from landwright.saves import library

    home, entries, table = Home.find(), list[dict[str, Any]](), []
    hashes = {copy.mod.hash for copy in Store(home.store).installed() if copy.mod}
    for path, written, envelope in library.saves(home, Path()):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(written))
        entries.append({"path": str(path), "written": when, "damaged": envelope is None})
        if envelope is None:
            table.append((str(path), when, "", "cannot be read"))
            continue
        missing = [m.id for m in envelope.composition.members if m.hash not in hashes]
        entries[-1] |= {
            **vars(envelope.summary),
            "composition": envelope.composition.id,
            "missing": missing,
        }
        needs = f"needs {', '.join(missing)}" * bool(missing)
        table.append((str(path), when, counted(envelope.summary.deeds, "deed"), needs))
    Terminal(json, yes).report({"saves": entries}, columns(table) or ["There are no saves yet."])
