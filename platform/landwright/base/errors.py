"""Every failure that a user is told about, with its JSON `kind` and its exit status."""

import traceback
from typing import Any, ClassVar


class LandwrightError(Exception):
    """A failure whose message names the cause and the fix. `details` are plain data."""

    kind: ClassVar[str] = "error"
    exit_status: ClassVar[int] = 1

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.details = details

    @property
    def wording(self) -> str:
        """The message as it was given, since `str` would make a phrase plain."""
        message: str = self.args[0]
        return message

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "message": str(self), **self.details}


class ModFault(LandwrightError):
    """A mod raised, exited or never returned."""

    kind = "mod_fault"


class Unresolvable(LandwrightError):
    """The enabled mods cannot run together."""

    kind = "unresolvable"


class Divergence(LandwrightError):
    """A replay produced a world that differs from the recorded one."""

    kind = "divergence"


class Unverifiable(LandwrightError):
    """A replay could not finish, which says nothing about whether the file is right."""

    kind = "unverifiable"


class InvalidInput(LandwrightError):
    """Wrong usage, or a bad script, manifest, archive or path."""

    kind = "invalid_input"
    exit_status = 2


class Declined(InvalidInput):
    """The user did not say yes to a question, or could not be asked."""


class Untrusted(InvalidInput):
    """An index's list or release does not fit its signatures or the player's pin."""

    kind = "untrusted"


class MissingMods(LandwrightError):
    """The file needs a composition that is not installed."""

    kind = "missing_mods"
    exit_status = 3


class RevokedMods(MissingMods):
    """The file needs mods that are installed but were revoked, and nobody agreed to run them."""

    kind = "revoked_mods"
    exit_status = 2


class DamagedFile(LandwrightError):
    """The replay file is damaged, over a limit, or of a newer format."""

    kind = "damaged_file"
    exit_status = 4


class CheckFailed(LandwrightError):
    """A check of mods found at least one error."""

    kind = "check_failed"


class ClusterLost(LandwrightError):
    """A Dask cluster lost its scheduler or its last worker."""

    kind = "cluster_lost"


class TooNewMod(InvalidInput):
    """A mod is written for a later Landwright."""


class UnservedFile(LandwrightError):
    """Running mod code wants a hashed file that has changed or gone. No mod or save is at fault."""

    kind = "invalid_input"
    exit_status = 2


class DownloadFailed(LandwrightError):
    """A server could not be reached, or did not deliver a file."""

    kind = "download_failed"


def explained(error: Exception) -> LandwrightError:
    """Wrap any exception as a LandwrightError. An unexpected one also prints its traceback."""
    if isinstance(error, LandwrightError):
        return error
    if isinstance(error, OSError):
        return LandwrightError(f"{error.filename or 'A file'} cannot be used: {error.strerror}.")
    traceback.print_exception(error)
    return LandwrightError(f"Landwright itself failed, with {error!r}. Please report it.")
