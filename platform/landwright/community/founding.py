"""`index init`: a new repository, with a signed and empty site."""

import re
import secrets
from pathlib import Path

from landwright.base.atomic_write import atomic_file, check_target
from landwright.base.errors import InvalidInput
from landwright.base.text import printable
from landwright.community import site
from landwright.community.register import Register
from landwright.community.repository import Repository
from landwright.mods.index import listing
from landwright.mods.trust.minisign import SecretKey

WORKFLOW = ".github/workflows/index.yml"

_TEMPLATES = {
    "README.md": "readme.md",
    ".gitattributes": "gitattributes",
    ".gitignore": "gitignore",
    WORKFLOW: "workflow.yml",
}
_MAX_NAME = 100


def found(
    folder: Path, name: str | None, key: SecretKey, overwrite: bool, warn: site.Warn
) -> tuple[Register, list[str]]:
    """Also returns the files around the site. With `overwrite`, an index gets those anew."""
    repository = Repository(folder)
    if name is not None and not (0 < len(name) <= _MAX_NAME and name.isprintable()):
        raise InvalidInput(f"--name must be one line of 1 to {_MAX_NAME} characters.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidInput(f"{folder} cannot be made: {error.strerror}. Choose another.") from None
    with repository.locked():
        listed = _existing(repository, overwrite) or _empty(folder, key)
        listed.require_key(key.public)
        renamed = name not in (None, listed.signed["name"])
        listed.signed["name"] = name or listed.signed["name"]
        files = _files(listed.signed["name"])
        _write(folder, files, overwrite)
        if renamed or not listed.serial:
            repository.site.mkdir(exist_ok=True)
            site.sign(repository, listed, key)
        site.tidy(repository, listed, warn)
    return listed, list(files)


def _existing(repository: Repository, overwrite: bool) -> Register | None:
    if repository.exists and not overwrite:
        raise InvalidInput(
            f"{repository.folder} is an index already. To write its README and workflow anew, add "
            "--overwrite. Its releases stay."
        )
    names = {path.name for path in repository.site.glob("[!.]*")}
    if repository.exists or names == {listing.NAME, site.NEXT_SIGNATURE}:  # a killed `init`
        return site.read_latest(repository)
    if names - {site.NEXT_SIGNATURE}:
        raise InvalidInput(f"{repository.site} has files already. Choose a new folder.")
    return None


def _empty(folder: Path, key: SecretKey) -> Register:
    name = " ".join(printable(folder.resolve().name).split())[:_MAX_NAME]
    signed = {"id": secrets.token_hex(16), "name": name, "serial": 0}
    return Register([], signed | {"keys": [{"key": key.public}], "owners": {}})


def _files(name: str) -> dict[str, bytes]:
    templates = Path(__file__).with_name("templates")
    files = {path: (templates / template).read_bytes() for path, template in _TEMPLATES.items()}
    title = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", name)  # Markdown lets any mark be escaped
    files["README.md"] = f"# {title}\n\n".encode() + files["README.md"]
    return files | {"submissions/.gitkeep": b""}


def _write(folder: Path, files: dict[str, bytes], overwrite: bool) -> None:
    paths = {folder / name: data for name, data in files.items()}
    for path, data in paths.items():
        if not path.resolve().is_relative_to(folder.resolve()):
            raise InvalidInput(f"A link leads {path} out of {folder}. Remove the link.")
        if path.exists() and path.read_bytes() != data:
            check_target(path, overwrite)
    for path, data in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_file(path, overwrite=True) as stream:
            stream.write(data)
