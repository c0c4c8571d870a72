"""`landwright mod info`."""

import dataclasses
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import closing
from json import dumps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from landwright.base.errors import ModFault
from landwright.base.text import label, shortened
from landwright.cli.shared.arguments import Indexes
from landwright.cli.shared.mod_reports import identity
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns

if TYPE_CHECKING:
    from landwright.mods.content.mod import Mod

_SHOWN_APART = "id", "description", "signature", "params", "fields", "functions"
_ASSETS_SHOWN = 40
_RELATIONS = "requires", "optional", "conflicts"


def info(
    source: Annotated[
        str, typer.Argument(help="A mod's id, folder, zip or address.", show_default=False)
    ],
    others: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="MOD", help="A mod that it requires, or an optional one."),
    ] = None,
    index: Indexes = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Run a mod, and show what it offers to other mods. It runs in the sandbox, if there is one."""
    from landwright.base.home import Home
    from landwright.engine.blame import without_advice
    from landwright.lab import named_mod
    from landwright.lab.check.harness import Harness, scratch
    from landwright.lab.check.variations import BASELINE
    from landwright.mods.installing.offers import Offers
    from landwright.mods.trust.revocations import Revocations
    from landwright.worker.process import sandbox

    terminal = Terminal(json, yes)
    with terminal.progress("Downloading") as progress:
        offers = Offers(Home.find(), index or (), progress, terminal.note)
        mod, modset, strangers = named_mod.find(source, others or (), offers)
    if why := sandbox.why_absent():
        terminal.note(f"warning: {sandbox.warning(why)}")
    if revoked := Revocations(offers.home).among(modset.mods):
        terminal.confirm_harm("This would run a harmful mod.", revoked)
    if strangers:
        rows = columns([(one.id, one.version, one.hash[:19]) for one in strangers], "  ")
        facts = "\n".join(["This would run the code of mods that you have not installed:", *rows])
        terminal.confirm(facts, "Run them once?")
    with scratch() as folder, closing(Harness(BASELINE, folder)) as harness:
        try:
            outline = harness.outline(modset, mod.id)
        except ModFault as fault:
            raise ModFault(without_advice(fault), **fault.details) from None
    data = _declared(mod) | outline.pop("contributions") | outline | {"sandbox": not why}
    terminal.report(data, _lines(data))


def _declared(mod: "Mod") -> dict[str, Any]:
    """What its manifest and its files say."""
    from landwright.mods.content.h1 import MANIFEST
    from landwright.mods.trust import authorship

    manifest = mod.manifest
    ranges = {key: getattr(manifest, key).items() for key in _RELATIONS}
    return {
        **identity(mod),
        "signer": authorship.signer(mod),
        **{key: manifest.about.get(key, "") for key in ("name", "description")},
        "scope": "local" if manifest.local else "world",
        **{key: {other: str(one) or "*" for other, one in ranges[key]} for key in _RELATIONS},
        "libraries": sorted(mod.libraries),
        "settings": {"world": manifest.world_settings, "local": manifest.local_settings},
        "patches": manifest.patches,
        "skin": manifest.skin,
        "entry": mod.entry,
        "assets": [
            path
            for path in mod.content.files
            if not (path.endswith(".py") or path == MANIFEST or mod.is_library(path))
        ],
    }


def _lines(data: Mapping[str, Any]) -> Iterator[str]:
    from landwright.lab.outline import TYPES

    yield f"{data['id']} {data['version']}{', a local mod' * (data['scope'] == 'local')}"
    yield from _wrapped(data["description"], "  ")
    listed = {key: [f"{mod} {one}" for mod, one in data[key].items()] for key in _RELATIONS}
    listed |= {key: list(data[key]) for key in ("libraries", "implements", "patches", "skin")}
    rows = [(key, ", ".join(names)) for key, names in listed.items() if names]
    yield from columns([("hash", data["hash"]), ("signer", data["signer"] or "none"), *rows], "  ")
    for plural, kind in {**TYPES, "hooks": None}.items():
        if data[plural]:
            yield from ("", label(plural))
        for entry in data[plural]:
            yield from _entry_lines(entry, kind)
    for scope, settings in data["settings"].items():
        if settings:
            yield from ("", f"{label(scope)} settings", *_declaration_lines(settings, "  "))
    if assets := data["assets"]:
        yield from ("", "Assets", *columns([(path,) for path in assets[:_ASSETS_SHOWN]], "  "))
        if len(assets) > _ASSETS_SHOWN:
            yield f"  and {len(assets) - _ASSETS_SHOWN:,} more, which --json lists"
    where = "in the sandbox" if data["sandbox"] else "with no sandbox"
    ran = f"To find this out, the mod's code was run {where}, on default settings."
    yield from ("", ran if data["entry"] else "The mod has no code of its own.")


def _entry_lines(entry: Mapping[str, Any], kind: type | None) -> Iterator[str]:
    """Leaves out the options that are as the SDK has them by default."""
    usual = {one.name: one.default for one in dataclasses.fields(kind)} if kind else {}
    yield from columns([(entry["id"] + entry.get("signature", ""),)], "  ")
    yield from _wrapped(entry["description"], "    ")
    options = [
        f"{key}={_shown(value)}"
        for key, value in entry.items()
        if key not in _SHOWN_APART and value not in (usual.get(key), [], {})
    ]
    options += [f"{key}=(a function)" for key in entry.get("functions", ())]
    yield from _wrapped(", ".join(options), "    ")
    fields = [f"{name}={_shown(default)}" for name, default in entry.get("fields", {}).items()]
    yield from _wrapped(f"fields: {', '.join(fields)}" * bool(fields), "    ")
    yield from _declaration_lines(entry.get("params", {}), "    - ")


def _declaration_lines(declarations: Mapping[str, Mapping[str, Any]], indent: str) -> list[str]:
    rows = []
    for name, rules in declarations.items():
        allowed = [_shown(rules["type"]).strip('"')] if "type" in rules else []
        for key, word in ("minimum", "from"), ("maximum", "up to"), ("enum", "one of"):
            allowed += [f"{word} {_shown(rules[key])}"] if key in rules else []
        about = str(rules.get("description") or rules.get("title") or "")
        rows.append((f"{name}={_shown(rules.get('default'))}", " ".join(allowed), about))
    return columns(rows, indent)


def _wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent=indent, subsequent_indent=indent)


def _shown(value: object) -> str:
    return shortened(dumps(value, ensure_ascii=False), 200)
