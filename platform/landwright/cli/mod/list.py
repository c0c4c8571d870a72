"""`landwright mod list`."""

from typing import Any

from landwright.cli.shared.mod_reports import installed_entry
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns


def list_(json: Json = False, yes: Yes = False) -> None:
    """List every installed version of every mod."""
    from landwright.base.home import Home
    from landwright.mods.grants import Grants
    from landwright.mods.profile import Profile
    from landwright.mods.sources import Sources
    from landwright.mods.store import Store
    from landwright.mods.trust import authorship
    from landwright.mods.trust.revocations import Revocations

    home = Home.find()
    installed = Store(home.store).installed()
    profile = Profile.load(home.profile, installed)
    sources, grants = Sources(home), Grants(home, installed)
    revocations = Revocations(home)
    mods: list[dict[str, Any]] = [
        installed_entry(copy)
        | {"enabled": profile.enables(copy), "from": sources.of(copy)}
        | {"held": profile.enables(copy) and profile.choices[copy.id].held}
        | {"local": bool(copy.mod and copy.mod.manifest.local)}
        | {"allowed": grants.of(copy).to_json()}
        | {"signer": copy.mod and authorship.signer(copy.mod)}
        | {"revoked": (revoked := revocations.of(copy.mod)) and revoked.reason}
        for copy in installed
    ]
    rows = [
        (
            m["id"],
            m["version"] or "?",
            (m["hash"] or "?")[:19],
            m["source"],
            _status(m),
            m["from"] or "",
        )
        for m in mods
    ]
    problems = [f"{mod['id']}: {mod['problem']}" for mod in mods if mod["problem"]]
    granted = ((copy.mod, grants.of(copy)) for copy in installed)
    allowed = (f"{mod} ({mod.hash[:11]}) is allowed {has}." for mod, has in granted if mod and has)
    signers = (f"{m['id']} {m['version']} is signed by {m['signer']}" for m in mods if m["signer"])
    harmful = map(str, revocations.among(copy.mod for copy in installed if copy.mod))
    lines = [*columns(rows), *signers, *allowed, *harmful, *problems]
    Terminal(json, yes).report({"mods": mods}, lines)


def _status(entry: dict[str, Any]) -> str:
    marks = (
        ", local" * entry["local"] + ", held" * entry["held"] + ", BROKEN" * bool(entry["problem"])
    )
    marks += ", REVOKED" * (entry["revoked"] is not None)
    return f"{'enabled' if entry['enabled'] else '-'}{marks}"
