"""The slow start-up work that the fork server does once, so that no forked command repeats it."""

import gc
import importlib
from importlib import metadata
from pathlib import Path

import typer

import fork_server  # noqa: F401
import landwright
import worker_server
from landwright import cli
from landwright.base import documents

_HOST = Path(landwright.__file__).parent
_LIBRARIES = ["filelock", "psutil", "pydantic.fields", "pydantic.type_adapter", "typer._adapters"]
_LEFT_OUT = {"window", "testing", "templates"}
_PROGRAMS = {"__main__", "worker"}  # importing one of these would run it

for name in _LIBRARIES:
    importlib.import_module(name)
for path in sorted(_HOST.rglob("*.py")):
    *folders, stem = path.relative_to(_HOST).with_suffix("").parts
    if _LEFT_OUT.isdisjoint(folders) and stem not in {"__init__", *_PROGRAMS}:
        importlib.import_module(".".join(["landwright", *folders, stem]))

# Fill the caches that every command would otherwise fill.
for path in _HOST.glob("schemas/*.json"):
    documents.schema(path.stem)
typer.main.get_command(cli.app)
metadata.entry_points()
worker_server.install()
gc.freeze()  # or each command's first collection would copy every page of memory
