"""`landwright mod allow`."""

from typing import Annotated

import typer

from landwright.cli.shared.arguments import Id, Revoke, Version
from landwright.cli.shared.terminal import Json, Terminal, Yes


def allow(
    mod_id: Id,
    network: Annotated[bool, typer.Option("--network", help="Let it reach the network.")] = False,
    key: Annotated[
        list[str] | None,
        typer.Option(metavar="VARIABLE", help="Let it read this environment variable."),
    ] = None,
    version: Version = None,
    revoke: Revoke = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Let a mod that judges wishes use the network or an API key.

    With neither --network nor --key, this allows what the mod asks for.
    """
    from landwright.base.home import Home
    from landwright.mods.content.permission import Permission
    from landwright.mods.installing import grant_changes

    terminal, named, lines = Terminal(json, yes), Permission(network, frozenset(key or ())), []
    if revoke:
        allowed = grant_changes.revoke(Home.find(), mod_id, version, named)
    else:
        offer = grant_changes.PendingGrant.of(Home.find(), mod_id, version, named)
        terminal.confirm("\n".join(lines := list(offer.lines())), "Allow?")
        allowed = offer.accept()
    terminal.report(
        {"id": mod_id, **allowed.to_json()}, [f"{mod_id} is now allowed {allowed}.", *lines[1:]]
    )
