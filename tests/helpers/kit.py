"""What the tests do as users would: run the command, and write mods, scripts and files."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import pytest
import tomli_w

import fork_server
from landwright import Session, Setup

ROOT = Path(__file__).resolve().parents[2]
CRATERS = ROOT / "tests" / "helpers" / "craters"  # one plain verb, which golden hashes depend on
EXAMPLES = sorted(path.parent for path in ROOT.glob("mods/*/mod.toml"))
BUNDLED = ["core_verbs", "dice", "llm_adjudicator", "worldgen"]
FLAT = {"size": 64, "generator": "worldgen:flat"}
PLAIN = 512  # the height of a flat world
NOT_ON_LINUX = re.compile("warning: There is no sandbox, as only Linux has one.\\n.*\\n")
"""Other systems say this whenever a stranger's mod runs. Tests expect what Linux prints."""


OFFLINE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"]


def call(*command, **options):
    if command[0] == "git" and not shutil.which("git"):
        pytest.skip("install git")
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def landwright(*arguments, status=0, env=None, python=None, timeout=120, cold=False):
    """Run the command, forked from a server that has done the slow imports.

    A new interpreter starts only if `cold`, `python` or a variable in `env` needs one.
    """
    arguments, variables = list(map(str, arguments)), {**os.environ, **(env or {})}
    cold = cold or not fork_server.FORKS
    if cold or python or any(name.startswith(("PYTHON", "NPY")) for name in env or ()):
        result = subprocess.run(
            [python or sys.executable, "-m", "landwright", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            env={"PYTHONIOENCODING": "utf-8", **variables},
            timeout=timeout,
        )
    else:
        result = fork_server.run(arguments, variables, timeout)
    result.stderr = NOT_ON_LINUX.sub("", result.stderr)
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == status, result.stdout + result.stderr
    return result


def report(*arguments, **options):
    """The one JSON object that a command prints."""
    return json.loads(landwright(*arguments, "--json", **options).stdout)


def error(*arguments, status, **options):
    return report(*arguments, status=status, **options)["error"]


def install(*sources):
    """Installing runs no mod. With the sandbox off, it also starts no process to try that out."""
    return report("mod", "install", *sources, "--yes", env={"LANDWRIGHT_SANDBOX": "off"})


def script(*steps, name="script.toml", **world):
    Path(name).write_text(tomli_w.dumps({**world, "step": list(steps)}), encoding="utf-8")
    return name


def step(verb, x=30, y=30, **more):
    return {"verb": verb, "at": [x, y], **more}


def write_mod(mod_id, code="", *, version="1.0.0", manifest="", files=None, folder=None):
    folder = Path(folder or f"{mod_id}-{version}")
    head = f'id = "{mod_id}"\nversion = "{version}"\napi = 1\n'
    source = "from landwright_sdk import *\n" + textwrap.dedent(code)
    for name, text in {"mod.toml": head + manifest, "plugin.py": source, **(files or {})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def verb_mod(mod_id, body, *, top="", cost=5, **options):
    """A mod whose one verb, `go`, runs `body` with `deed` and `height` defined."""
    body = textwrap.indent(textwrap.dedent(body), "    ")
    code = (
        f"{textwrap.dedent(top)}\ndef go(deed):\n    height = deed.layer('height')\n{body}\n"
        f"@hookimpl\ndef landwright_verbs():\n    return [Verb('go', go, cost={cost})]\n"
    )
    return write_mod(mod_id, code, **options)


def needs(*mod_ids):
    return "[requires]\n" + "\n".join(f'{mod_id} = "*"' for mod_id in mod_ids)


def game_with(size=64, isolated=False, **mods):
    """A flat world. Each keyword gives a mod's code, or its code and extra lines of manifest."""
    parts = {name: (one, "") if isinstance(one, str) else one for name, one in mods.items()}
    folders = [write_mod(name, code, manifest=more) for name, (code, more) in parts.items()]
    return Session.new(**{**FLAT, "size": size}, setup=Setup(mods=folders, isolated=isolated))


def copy_project(folder):
    """Copy the files that a clone would have, with their bytecode, which is slow to make again."""
    names = ".git", ".venv*", ".*_cache", ".hypothesis", "sample", "dist", "*.pyc.*", "*-pytest-*"
    unwanted = shutil.ignore_patterns(*names)
    return Path(shutil.copytree(ROOT, folder, ignore=unwanted)).absolute()


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def parts_of(path):
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def write_zip(path, parts):
    with zipfile.ZipFile(path, "w") as file:
        for name, data in parts.items():
            file.writestr(name, data)
    return path


def sealed(path):
    """Add the seal that docs/file-format.md describes to a zip."""
    with zipfile.ZipFile(path, "a") as file:
        file.comment = bytes(64)
    before = Path(path).read_bytes()[:-64]
    Path(path).write_bytes(before + sha256(before).encode())
    return path


def forge(source, edit, target="forged.lw"):
    """Copy a save with `edit(parts, envelope)` applied, and its hashes made to match again."""
    parts = parts_of(source)
    envelope = json.loads(parts.pop("envelope.json"))
    edit(parts, envelope)
    envelope["parts"] = {n: {"bytes": len(d), "sha256": sha256(d)} for n, d in parts.items()}
    del envelope["hash"]
    envelope["hash"] = sha256(canonical(envelope))
    return write_zip(target, {**parts, "envelope.json": canonical(envelope)})


def on_lines(part, edit):
    """An edit for `forge` that changes a part's list of JSON lines in place."""

    def apply(parts, _):
        lines = [json.loads(line) for line in parts[part].splitlines()]
        edit(lines)
        parts[part] = b"".join(json.dumps(line).encode() + b"\n" for line in lines)

    return apply


TELLTALE = "print('a mod ran')"


def runs_no_mod(*arguments, **options):
    """What a command reports, having checked that no mod with a TELLTALE was imported."""
    result = landwright(*arguments, "--json", **options)
    assert "a mod ran" not in result.stderr
    return json.loads(result.stdout)
