"""`landwright mod enable`, `disable` and `hold`."""

from landwright.cli.shared.arguments import Id, Revoke, Version
from landwright.cli.shared.mod_changes import changing_profile, open_offers, run_plan
from landwright.cli.shared.mod_reports import identity
from landwright.cli.shared.terminal import Json, Terminal, Yes


def enable(mod_id: Id, version: Version = None, json: Json = False, yes: Yes = False) -> None:
    """Use an installed mod in new worlds. Also enables the installed mods that it needs."""
    terminal = Terminal(json, yes)
    with open_offers(terminal, None) as offers:
        run_plan(
            terminal,
            lambda planner: planner.enable(mod_id, version),
            offers,
            dry_run=False,
            ask=False,
        )


def disable(mod_id: Id, json: Json = False, yes: Yes = False) -> None:
    """Leave a mod, and those that require it, out of new worlds. Saved worlds keep them."""
    terminal = Terminal(json, yes)
    with changing_profile(terminal) as changes:
        others = changes.disable(mod_id)
    also = [f"Also disabled the mods that require it: {', '.join(others)}."] * bool(others)
    terminal.report(
        {"id": mod_id, "enabled": False, "dependents": others}, [f"Disabled {mod_id}.", *also]
    )


def hold(mod_id: Id, revoke: Revoke = False, json: Json = False, yes: Yes = False) -> None:
    """Keep a mod at its version. Only installing another version by name changes it."""
    terminal = Terminal(json, yes)
    with changing_profile(terminal) as changes:
        mod = changes.hold(mod_id, not revoke)
    terminal.report(
        identity(mod) | {"held": not revoke}, [f"{mod} is {'no longer ' * revoke}held."]
    )
