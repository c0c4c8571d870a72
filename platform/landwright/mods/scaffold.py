"""`mod new`: writing a new mod's files from a template."""

import re
from contextlib import suppress
from pathlib import Path

from landwright.base.errors import InvalidInput
from landwright.mods import lab_mod
from landwright.mods.content.h1 import is_junk
from landwright.mods.content.manifest import is_id
from landwright.mods.store import BUNDLED, Store

_TEMPLATES = Path(__file__).with_name("templates")
_PLACEHOLDER = "my_mod"


def id_for(folder: Path, given: str | None, store: Store) -> str:
    mod_id = given or re.sub(r"[-. ]+", "_", folder.resolve().name.lower())
    if not is_id(mod_id):
        raise InvalidInput(
            f"'{mod_id}' cannot be a mod's id, which is 1 to 64 lower-case letters, digits or _. "
            "Give another with --id."
        )
    if mod_id == lab_mod.ID:
        raise InvalidInput(lab_mod.TAKEN)
    if any(copy.id == mod_id and copy.key == BUNDLED for copy in store.installed()):
        raise InvalidInput(f"{mod_id} is a bundled mod, which yours would replace. Add --id.")
    return mod_id


def write(folder: Path, mod_id: str, kind: str) -> list[Path]:
    """Write every file, or none. `folder` must be new, or hold only junk such as `.git`."""
    template, made = _TEMPLATES / kind, list[Path]()
    try:
        if folder.exists() and not all(is_junk(entry.name) for entry in folder.iterdir()):
            raise InvalidInput(f"{folder} is not empty. Choose a new folder.")
        for source in sorted([*template.rglob("*.py"), *template.rglob("*.toml")]):
            target = folder / source.relative_to(template).as_posix().replace(_PLACEHOLDER, mod_id)
            made += [path for path in (*reversed(target.parents), target) if not path.exists()]
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(source.read_text("utf-8").replace(_PLACEHOLDER, mod_id), "utf-8")
    except BaseException as error:
        for path in reversed(made):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        if isinstance(error, OSError):
            raise InvalidInput(
                f"{error.filename or folder} could not be written: {error.strerror}. Nothing was "
                "left behind; choose a writable folder with enough free space."
            ) from None
        raise
    return [path for path in made if path.is_file()]
