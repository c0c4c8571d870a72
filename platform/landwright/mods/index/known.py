"""The indexes that a player has added, one to a line. A save or a lock file can never add one."""

from landwright.documents import reading
from landwright.encoding import to_utf8
from landwright.home import Home
from landwright.publish import publish


def load(home: Home) -> list[str]:
    with reading(home.indexes):
        data = home.indexes.read_bytes() if home.indexes.exists() else b""
    lines = to_utf8(data).decode(errors="surrogateescape").split("\n")
    return [line.strip() for line in lines if line.strip()]


def save(home: Home, locations: list[str]) -> None:
    with publish(home.indexes, overwrite=True) as stream:
        stream.write("".join(f"{one}\n" for one in locations).encode(errors="surrogateescape"))
