"""What git knows of a repository's files. A folder outside git has no history."""

import subprocess
from pathlib import Path

from landwright.base.errors import InvalidInput


def is_tracked(path: Path) -> bool:
    """In any case of letters, as some file systems ignore it."""
    return bool(_output(path.parent, "ls-files", "--", f":(icase){path.name}", required=True))


def first_commit(path: Path) -> str | None:
    """The commit that brought this file to the branch."""
    return next(reversed(_commits(path, "--first-parent")), None)


def commits_since(path: Path) -> list[str]:
    """The commits that changed this file after it first had the bytes that it has now."""
    blob = _output(path.parent, "hash-object", "--no-filters", "--", path.name).decode().strip()
    if same := _commits(path, "--full-history", f"--find-object={blob}"):
        return _commits(path, "--full-history", f"{same[-1]}..HEAD")
    return _commits(path, "-1")


def last_commits(path: Path, count: int) -> list[str]:
    """The last that changed this file, even on a side of a merge that was thrown away."""
    return _commits(path, "--full-history", "--no-merges", f"-{count}")


def content(path: Path, commit: str) -> bytes:
    """Empty if the commit has no such file."""
    return _output(path.parent, "cat-file", "blob", f"{commit}:./{path.name}")


def _commits(path: Path, *options: str) -> list[str]:
    log = "log", "--format=%H", "--topo-order", "--no-show-signature", *options, "--", path.name
    return _output(path.parent, *log).decode().split()


def _output(folder: Path, *arguments: str, required: bool = False) -> bytes:
    folder = folder.resolve()
    root = next((one for one in (folder, *folder.parents) if (one / ".git").exists()), None)
    if root is None:
        return b""
    # Left to search, git would take a folder of committed files for a repository, and obey it.
    command = (
        "git",
        f"--git-dir={root / '.git'}",
        f"--work-tree={root}",
        "-C",
        str(folder),
        *arguments,
    )
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise InvalidInput(
            f"{root} is in git, but git cannot be run: {error.strerror}. Install it."
        ) from None
    if done.returncode and required:
        why = done.stderr.decode(errors="replace").strip()
        raise InvalidInput(f"git cannot read {root}. Mend that first. It says: {why}")
    return done.stdout
