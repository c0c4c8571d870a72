"""Every piece of a message that suits only a terminal, and what a player reads in its place.

A message is plain text. Other messages quote it, and it crosses from workers to the host. So the
window knows these pieces by their exact wording, and leaves all other text as it is.
"""

import enum
import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

_SLOT = re.compile(r"\{(\w+)\}")


class Remedy(enum.Enum):
    """What mends a problem. The window has a button for each."""

    ADD_INDEX = enum.auto()
    ALLOW = enum.auto()
    DISABLE = enum.auto()
    ENABLE = enum.auto()
    FIND_MOD = enum.auto()
    FORGET_INDEX = enum.auto()
    GET_CHAPTER = enum.auto()
    INSTALL = enum.auto()
    MODS_PAGE = enum.auto()
    RELEASE_HOLD = enum.auto()
    RESET_PROFILE = enum.auto()
    RESET_SETTINGS = enum.auto()
    SAVE_ELSEWHERE = enum.auto()
    SAVES_PAGE = enum.auto()


class Fix(NamedTuple):
    remedy: Remedy
    values: Mapping[str, str]
    """What filled the advice's slots, such as a mod's id."""


class Advice(NamedTuple):
    terminal: str
    """It starts with words of its own. A slot at its end runs to the end of the line."""
    player: str = ""
    remedy: Remedy | None = None

    def __call__(self, **values: object) -> str:
        """The terminal's wording, to put in a message."""
        return _filled(self.terminal, values)


def for_player(message: str) -> tuple[str, list[Fix]]:
    """The message in a player's words, and the fixes that it advised."""
    text, fixes = message, list[Fix]()
    for advice in _ALL:
        pattern = pattern_of(advice.terminal)
        if advice.remedy:
            fixes += [Fix(advice.remedy, found.groupdict()) for found in pattern.finditer(message)]
        text = pattern.sub(functools.partial(_reworded, advice), text)
    text = re.sub("^warning:", "Warning:", text, flags=re.MULTILINE)
    return text if message[:1].isspace() else text.lstrip(), fixes


def inert(text: str) -> str:
    """A stranger's words, changed so that no message that quotes them seems to advise more."""
    # With the full stop that the message may add, which could complete a piece of advice.
    text = re.sub("`+(?=landwright)", "'", text) + "."
    for advice in _ALL:
        if _SLOT.split(advice.terminal)[0] in text:  # compiling every pattern is slow
            text = pattern_of(advice.terminal).sub(lambda found: found[0].replace(" ", "_"), text)
    return text[:-1]


def _reworded(advice: Advice, found: re.Match[str]) -> str:
    return found[1] + _filled(advice.player, found.groupdict()) if advice.player else ""


def _filled(form: str, values: Mapping[str, object]) -> str:
    return _SLOT.sub(lambda slot: str(values[slot[1]]), form)


@functools.cache
def pattern_of(form: str) -> re.Pattern[str]:
    """The first group is the space before the advice, which goes if the advice does."""
    pattern, seen = r"(\s?)", set[str]()
    for place, piece in enumerate(_SLOT.split(form)):
        if place % 2 == 0:
            pattern += re.escape(piece)
        elif piece in seen:
            pattern += f"(?P={piece})"
        else:
            seen.add(piece)
            is_last = form.endswith(f"{{{piece}}}")
            pattern += f"(?P<{piece}>.*)" if is_last else f"(?P<{piece}>.{{0,500}}?)"
    return re.compile(pattern)


# Files.
OVERWRITE = Advice("Choose another name, or add --overwrite to replace it.", "Choose another name.")
HOME_UNWRITABLE = Advice(
    "Make it writable, or set LANDWRIGHT_HOME to a folder that is.",
    "Make it writable, or free some space on its drive.",
)
NOT_SAVED = Advice(
    "The world's latest deeds could not be saved.",
    "The world could not be saved. It is still open, and you can save it somewhere else.",
    Remedy.SAVE_ELSEWHERE,
)
NOT_TOML = Advice("is not valid TOML:", "has a mistake in it:")
A_ZIP = Advice(
    "is a zip, such as a save or a mod, and not TOML. Check the name.", "is the wrong kind of file."
)

# Saves.
DAMAGED = Advice(
    "is damaged, or is not a Landwright file: {problem}",
    "is damaged, or is not a Landwright world.",
)
A_SCRIPT = Advice(
    "is a script, not a save. `landwright run` makes one from it.", "is a script, not a world."
)
A_LOCK_FILE = Advice(
    "is a lock file. Give it to `landwright profile import`.",
    "is a list of mods. Install it on the mods page.",
    Remedy.MODS_PAGE,
)
A_SAVE = Advice(
    "is a save. `landwright mod sync` gets the mods that it needs.",
    "is a world, not a mod. Open it on the saves page.",
    Remedy.SAVES_PAGE,
)
SYNC_CARRIED = Advice('  to fix  the file carries this mod; run `landwright mod sync "{file}"`')
SYNC_OR_ASK = Advice(
    '  to fix  run `landwright mod sync "{file}"` if an index has it, or get it from '
    "whoever made the file and run `landwright mod install --no-enable` on it"
)
SYNC_CHAPTER = Advice(
    'Run `landwright mod sync "{file}" --chapter {chapter}` to get it.', "", Remedy.GET_CHAPTER
)
SYNC_CHAPTERS = Advice(
    'To get those of all chapters, run `landwright mod sync "{file}" --chapter {chapter}`.',
    "",
    Remedy.GET_CHAPTER,
)
MIGRATE = Advice('To keep the land but use your mods: `landwright migrate "{file}" -o NEW`.')
ASK_SENDER = Advice(
    "Give an index that has these with --index, or ask the sender for them; `landwright "
    "bundle` puts them inside a save.",
    "Add an index that has these mods, or ask the sender to export the world with its mods.",
    Remedy.ADD_INDEX,
)
NOT_IN_AN_INDEX = Advice("no index of yours has, byte for byte:", "could not be found:")
HASH = Advice("  h1:{digits}")
SHORT_HASH = Advice("(h1:{digits})")
DROP_HISTORY = Advice(
    "Save it, and run `landwright migrate --no-history` to go on in a new file.",
    "It can go on with the mods that it has.",
)
CHECK_MOD = Advice("`landwright mod check` looks for the cause.", "Its author may be able to help.")
UNSTEADY = Advice("(floats, `random`, the clock, or memory outside `state`), or", "or")
OPEN_LAST_SAVE = Advice(
    "Open its last save or autosave instead; `landwright saves` lists them. "
    "`landwright recover --discard` deletes the journal.",
    "Open its last save or autosave instead.",
    Remedy.SAVES_PAGE,
)
RECOVER_AGAIN = Advice("Get its mods, and then run `landwright recover` again.")
DISCARD_JOURNAL = Advice(
    "The journal has the rest, and is kept for another try until you discard it, as with "
    "`landwright recover --discard`.",
    "The rest is kept for another try, until you discard it.",
)

# Removing a mod.
BUNDLE_FIRST = Advice(
    "Before you remove it, `bundle` can put it inside a save.",
    "To keep it inside a world, first export that world with its mods.",
)
CARRIED = Advice(
    "it carries the mod, so `mod sync` can reinstall it",
    "it carries the mod, and will offer to install it again",
)
KEEPS_LAND = Advice(
    "`migrate` can keep its land without the mod", "you can still play its land with your mods"
)
EARLIER_CHAPTERS = Advice(
    "it still opens, but `watch` and `rewind` need the mod to reach its earlier chapters",
    "it still opens, but its earlier chapters cannot be watched",
)
FROM_PIP = Advice("can only be uninstalled by pip", "was not installed by Landwright")
DISABLE_INSTEAD = Advice("Run `landwright mod disable {mod}` instead.", "You can disable it.")

GET_FOR_WISH = Advice(
    "New worlds have it after `landwright mod install {mod}`.",
    "Get it on the mods page, and press Use in this world.",
    Remedy.FIND_MOD,
)

# The enabled mods.
REPAIR = Advice(
    "Repair or reinstall it, or run `landwright mod disable {mod}`.",
    "Install it again, or disable it.",
    Remedy.INSTALL,
)
DISABLE_OR_REMOVE = Advice(
    "To make new worlds without it, run `landwright mod disable {mod}`. If no saved "
    "world needs it, `landwright mod remove {mod}` deletes it.",
    "Disable it to make new worlds without it.",
)
MAKE_LOCAL = Advice(
    'Put scope = "local" in the manifest of {whole}, or run `landwright mod disable {mod}`:',
    "{whole} cannot be used:",
)
GET_OR_DISABLE = Advice(
    "Install or enable {wanted}, or run `landwright mod disable {mod}`:",
    "The mod {wanted} is missing:",
    Remedy.INSTALL,
)
DISABLE_EITHER = Advice(
    "Disable {mod}, or run `landwright mod disable {other}`:", "Disable one:", Remedy.DISABLE
)
DISABLE_FIRST = Advice(
    "Run {commands} first, or choose another version or profile.",
    "That does not fit the mods that you have enabled.",
)
DISABLE = Advice("`landwright mod disable {mod}`", "disable {mod}", Remedy.DISABLE)
RESET_SETTINGS = Advice(
    "Run `landwright mod config {mod} --reset` to go back to the defaults.",
    "You can go back to that mod's usual settings.",
    Remedy.RESET_SETTINGS,
)
RESET_PROFILE = Advice(
    "Correct that file, or delete it to enable only the bundled mods.",
    "That file lists your enabled mods. You can start a new list, and no mod or world is lost.",
    Remedy.RESET_PROFILE,
)
ENABLE_FIRST = Advice(
    "Choose a version first: run `landwright mod enable {mod}`.",
    "Enable {mod} first.",
    Remedy.ENABLE,
)
ENABLE_GENERATOR = Advice(
    "They need another generator, or `landwright mod enable {mod}`.",
    "They need a mod that makes land, such as {mod}.",
    Remedy.ENABLE,
)
SEARCH = Advice("`landwright mod search` shows what you can install.")
PROFILE_TAKEN = Advice("Choose another name, or add --overwrite.", "Choose another name.")

# Installing.
PLAN_AGAIN = Advice("while you were being asked. Run it again.", "meanwhile. Try again.")
INSTALL_INSTEAD = Advice(
    "Run `landwright mod install {mod}`, which looks in your indexes too.",
    "{mod} needs mods that are not installed.",
    Remedy.INSTALL,
)
CHECK_NAME = Advice("Check the name, or give an index with --index.", "Check the name.")
GET = Advice(
    "Get {missing}: name its folder or zip, or with --index an index to ask first.",
    "The mod {missing} is needed. Install its folder or zip, or add an index that has it.",
    Remedy.ADD_INDEX,
)
AN_INDEX = Advice(
    "is an index. Name a mod, and add --index {index}",
    "is an index of mods. Add it, and its mods appear in the list.",
    Remedy.ADD_INDEX,
)
NOT_AN_INDEX = Advice(
    "is not an index yet. Run `landwright index build {folder}`.", "is not an index of mods."
)
A_REPOSITORY = Advice(
    "is the repository of an index. Give its site instead: {site}",
    "is the repository of an index. Choose the folder in it: {site}",
)
ONE_VERSION = Advice("Add --no-enable to keep both for old worlds.")
CHANGED_LOCK = Advice(
    "its mods and settings do not give its 'composition'. Get the file again, as "
    "`landwright profile export` wrote it.",
    "it has been changed since it was made. Ask its sender for another copy.",
)
NO_MANIFEST = Advice(
    "has no mod.toml at its top. Give the folder or zip of one mod.",
    "is not a mod. Choose the folder or zip of one mod.",
)
FORCE_VERSION = Advice(
    "`landwright mod install {mod}=={version}` changes them to fit, or says why not.",
    "",
    Remedy.INSTALL,
)
WHY_NOT = Advice("`landwright mod install {mod}=={version}` says why.", "", Remedy.INSTALL)
REPLACE_YANKED = Advice(
    "`landwright mod install {mod}=={version}` replaces it.", "", Remedy.INSTALL
)
SWITCH_SOURCE = Advice("`landwright mod install {target}` switches to it.")
OTHER_INDEX = Advice("If another index has your version, give that with --index.")
GIVE_INDEX = Advice(
    "Give that with --index, or add it.", "Add that index to update it.", Remedy.ADD_INDEX
)
UPDATE_BUNDLED = Advice(
    "To update it, run `landwright mod enable {mod} --version {version}`.", "", Remedy.ENABLE
)
HELD = Advice(
    "is held, until `landwright mod hold {mod} --revoke`.",
    "is held at that version.",
    Remedy.RELEASE_HOLD,
)
ONLY_GRANTED = Advice(
    "It gets only what `landwright mod allow {mod}` has granted.",
    "It gets only what you allow it on the mods page.",
)
WHICH_SOURCE = Advice(
    "Add --version with one of {hashes}: several sources have a mod {mod}.",
    "You have several mods called {mod}. Enable the one that you mean first.",
)
ASK_FOR_MORE = Advice("Add --network or --key VARIABLE.")
SEE_SETTINGS = Advice("say: see `landwright mod config {mod}`.", "say.")
WITHOUT_SECRETS = Advice(
    "and `landwright migrate` the world to that version.", "and use that in this world."
)
NO_DEPS = Advice(
    "Delete it, and give pip --no-deps when you copy a library that needs it.",
    "Its author must delete it.",
)
FILL_LIBRARIES = Advice(
    "Fill it with `pip install --target {folder} NAME`, or remove the key.",
    "Its author must add them.",
)

# Trust.
FORGET_INDEX = Advice(
    'run `landwright index remove "{index}"`, and add it again.',
    "remove the index, and add it again.",
    Remedy.FORGET_INDEX,
)
REPLACE_REVOKED = Advice(
    "`landwright mod install {mod}` gets another version, if there is a good one.",
    "Install another version, if there is a good one.",
    Remedy.INSTALL,
)
RUN_REVOKED = Advice(
    "To run that code anyway, add --yes, or in Python give Setup(allow_revoked=True)."
)

# Running mods.
MORE_TIME = Advice("If it is only slow, set LANDWRIGHT_TIMEOUT to more seconds.")
MORE_TO_START = Advice(
    "Close other programs, or set LANDWRIGHT_MEMORY to more than {most} megabytes. "
    "Starting takes about 200.",
    "Close other programs, and try again.",
)
MORE_MEMORY = Advice("If the mod just needs more memory, raise LANDWRIGHT_MEMORY (in megabytes)")
SANDBOX_OFF = Advice("LANDWRIGHT_SANDBOX is off", "it has been turned off")
SANDBOX_REQUIRED = Advice("LANDWRIGHT_SANDBOX is require,", "This computer requires a sandbox,")
BAD_VARIABLE = Advice(
    "LANDWRIGHT_{name} must be {what}", "Landwright was started with an option that is not valid."
)
DEBUG = Advice(
    "To stop there, link the mod with `mod install --link`, and add --debug to `run` or `play`, or "
    "set LANDWRIGHT_DEBUG=1"
)
ALLOW_NETWORK = Advice(
    "after `landwright mod allow {mod} --network --version {hash}`", "if you allow it"
)
ALLOW_KEY = Advice(
    "after `landwright mod allow {mod} --key VARIABLE --version {hash}`", "if you allow it"
)
ALLOW = Advice(
    "To allow that, run `landwright mod allow {mod} --version {hash}`.",
    "You can allow that on the mods page.",
    Remedy.ALLOW,
)
LIST_MODS = Advice("`landwright mod list` shows the mods that are installed.", "", Remedy.MODS_PAGE)
SEE_MODS = Advice("has any; see `landwright mod list`.", "has any.", Remedy.MODS_PAGE)
ATTACH = Advice(
    "needs a file. Give it with --attach {name}=FILE, or in a script with attachments = "
    '{ {name} = "FILE" }.',
    "needs a file. Choose one with Browse.",
)
REINSTALL = Advice(
    "install the mod again and `landwright migrate` the save.",
    "install the mod again and use it in this world.",
)
GIT_LFS = Advice(
    "is only a Git LFS pointer. Run `git lfs pull`", "stands in for a file that was not downloaded"
)

_ALL = [one for one in list(globals().values()) if isinstance(one, Advice)]
"""In the order above, so a sentence is reworded before a command that it holds."""
