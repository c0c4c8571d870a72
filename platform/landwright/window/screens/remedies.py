"""The button for each remedy that a message may advise."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from landwright.base.advice import Fix, Remedy
from landwright.base.text import shortened
from landwright.window.screens.context import Retry, ScreenContext
from landwright.window.screens.dialog import Answers
from landwright.window.screens.pages.mods_page import ModsPage
from landwright.window.screens.pages.mods_page_actions import ModsPageActions
from landwright.window.screens.pages.saves_page import SavesPage
from landwright.window.screens.prompts import missing_mods, save_elsewhere
from landwright.window.screens.world_actions import WorldActions
from landwright_sdk import Phrase

# A mod's error can imitate advice. So a button says what it does, and asks before it adds a mod.
# An index's words cannot, as they pass through `advice.inert`.
_WANTED = re.compile(r"([a-z0-9_]{1,64})([<>=!~][<>=!~,.*+\w]*)?")


def answers_for(context: ScreenContext, worlds: WorldActions, fix: Fix, retry: Retry) -> Answers:
    """`retry` is called once the problem is mended."""
    then, values, pages = retry or context.pages.refresh, fix.values, context.pages
    mods = ModsPageActions(context, then, warns=retry is None)  # a retry meets what is left
    match fix.remedy:
        case Remedy.MODS_PAGE:
            return {Phrase("Mods"): lambda: pages.switch_to(ModsPage(context, worlds))}
        case Remedy.SAVES_PAGE:
            return {Phrase("Saves"): lambda: pages.switch_to(SavesPage(context, worlds))}
        case Remedy.ADD_INDEX:
            return {Phrase("Add an index..."): mods.browse_index}
        case Remedy.FORGET_INDEX:
            return {Phrase("Remove the index..."): partial(mods.remove_index, values["index"])}
        case Remedy.RESET_PROFILE:
            return {Phrase("Start a new list"): mods.reset_profile}
        case Remedy.SAVE_ELSEWHERE if game := worlds.game:
            return {Phrase("Save elsewhere..."): partial(save_elsewhere.ask, context, game, then)}
        case Remedy.GET_CHAPTER if values["chapter"].isdecimal():
            path, chapter = Path(values["file"]), int(values["chapter"])
            return {Phrase("Get the mods"): partial(missing_mods.get, context, path, then, chapter)}
    return _for_a_mod(mods, fix)


def _for_a_mod(mods: ModsPageActions, fix: Fix) -> Answers:
    wanted, version = (
        fix.values.get("wanted") or fix.values.get("mod", ""),
        fix.values.get("version"),
    )
    if not (found := _WANTED.fullmatch(wanted + (f"=={version}" if version else ""))):
        return {}
    mod, versions = found[1], found[2] or "*"
    name = shortened(f"{mod} {version}" if version else mod, 40)
    answers: dict[Remedy, tuple[str, Callable[[], object]]] = {
        Remedy.ALLOW: (Phrase("Allow {mod}...", mod=name), partial(mods.allow, mod)),
        Remedy.DISABLE: (Phrase("Disable {mod}", mod=name), partial(mods.disable, mod)),
        Remedy.ENABLE: (Phrase("Enable {mod}", mod=name), partial(mods.enable, mod, version, True)),
        Remedy.INSTALL: (
            Phrase("Install {mod}...", mod=name),
            partial(mods.install, {mod: versions}),
        ),
        Remedy.RELEASE_HOLD: (Phrase("Let {mod} update", mod=name), partial(mods.release, mod)),
        Remedy.RESET_SETTINGS: (
            Phrase("Reset the settings of {mod}", mod=name),
            partial(mods.reset_settings, mod),
        ),
    }
    return dict([answers[fix.remedy]]) if fix.remedy in answers else {}
