"""A community's repository: the paths in it, and its lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from landwright.base.errors import InvalidInput
from landwright.mods.index import listing

_SITE = "site"
_LOCK_TIMEOUT_S = 60


@dataclass(frozen=True)
class Repository:
    folder: Path

    @classmethod
    def at(cls, folder: Path) -> "Repository":
        """The repository in this folder, or whose site it is."""
        if found := cls.find(folder):
            return found
        if (folder / _SITE / listing.NAME).exists():  # reading it will tell of the lost signature
            return cls(folder)
        if not folder.exists():
            raise InvalidInput(
                f"{folder} does not exist. Give the folder of your clone of the index's repository."
            )
        raise InvalidInput(
            f"{folder} is not the repository of a signed index: it has no {_SITE}/"
            f"{listing.NAME}. Give the folder of your clone, or start one with "
            "`landwright index init`."
        )

    @classmethod
    def find(cls, folder: Path) -> "Repository | None":
        around = [folder.resolve().parent] if folder.resolve().name == _SITE else []
        return next((one for one in map(cls, [folder, *around]) if one.exists), None)

    @property
    def exists(self) -> bool:
        return (self.site / listing.SIGNATURE_NAME).exists()

    @property
    def site(self) -> Path:
        return self.folder / _SITE

    @property
    def submissions(self) -> Path:
        return self.folder / "submissions"

    @property
    def verdicts(self) -> Path:
        return self.folder / "verdicts.json"

    @property
    def successor(self) -> Path:
        """The record by which the index's key names the next, until that key takes over."""
        return self.folder / "successor.json"

    @property
    def strays(self) -> Path:
        """Where files go that were found in the site, and are no part of it."""
        return self.folder / "strays"

    @property
    def rejected(self) -> Path:
        """Where submissions go that failed, or they would fail every later check."""
        return self.folder / "rejected"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held by whoever reads or changes the repository."""
        lock, folders = self.folder / ".lock", (self.site, self.submissions, self.strays)
        try:
            # A pull request can bring a link, and writing would follow it out of the repository.
            for path in (lock, *folders, self.rejected, self.successor):
                if path.is_symlink():
                    raise InvalidInput(f"{path} is a link. Remove it, or undo the commit of it.")
            with FileLock(lock, timeout=_LOCK_TIMEOUT_S):
                yield
        except Timeout:
            raise InvalidInput(
                f"Another Landwright is changing {self.folder}. Try again."
            ) from None
        except OSError as error:
            raise InvalidInput(
                f"{error.filename or self.folder} cannot be used: {error.strerror}. "
                "Mend that, and run the command again."
            ) from None
