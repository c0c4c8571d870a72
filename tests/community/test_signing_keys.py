"""Making, keeping and using a signing key."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from keeping import REPO, table
from kit import call, error, landwright, report, script, step, verb_mod, write_mod
from landwright.worker.process import sandbox

PASSPHRASE = {"LANDWRIGHT_KEY_PASSPHRASE": "sésame ouvre-toi"}

needs_minisign = pytest.mark.skipif(
    not shutil.which("minisign"), reason="install minisign to compare with it"
)


def test_a_key_is_private_and_is_never_lost(home):
    assert "key new" in error("key", "show", status=2)["message"]
    first = report("key", "new", "--yes")
    text = (path := Path(first["file"])).read_text()
    assert path.is_relative_to(home)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600 or os.name == "nt"  # which has no modes
    assert landwright("key", "show").stdout == f"{first['public_key']}\n"
    assert "--overwrite" in error("key", "new", "--yes", status=2)["message"]
    assert path.read_text() == text
    second, third = (report("key", "new", "--yes", "--overwrite") for _ in range(2))
    assert Path(second["retired"]).read_text() == text
    assert second["public_key"] in Path(third["retired"]).read_text()
    assert report("key", "show")["public_key"] == third["public_key"]


def test_a_passphrase_is_needed_to_sign_but_not_to_show():
    assert "--yes" in error("key", "new", status=2)["message"]
    key = report("key", "new", env=PASSPHRASE)["public_key"]
    assert report("key", "show")["public_key"] == key
    assert "LANDWRIGHT_KEY_PASSPHRASE" in error("index", "init", REPO, status=2)["message"]
    wrong = {"LANDWRIGHT_KEY_PASSPHRASE": "guess"}
    assert "not the passphrase" in error("index", "init", REPO, status=2, env=wrong)["message"]
    assert not REPO.exists()
    assert report("index", "init", REPO, env=PASSPHRASE)["public_key"] == key


def typing(*answers):
    """The exit status of `key new` in a terminal, and all that the terminal showed."""
    ours, theirs = os.openpty()
    command, shown = [sys.executable, "-m", "landwright", "key", "new"], b""
    with subprocess.Popen(command, stdin=theirs, stderr=theirs, start_new_session=True) as child:
        os.close(theirs)
        for prompt, answer in zip((b"none): ", b"more: "), answers, strict=True):
            while prompt not in shown:
                shown += os.read(ours, 999)
            os.write(ours, answer + b"\n")
    os.close(ours)
    return child.returncode, shown


@pytest.mark.posix("a terminal")
def test_a_passphrase_is_typed_twice_and_unseen():
    assert typing(b"hunter", b"huntre")[0] == 2
    status, shown = typing(b"hunter", b"hunter")
    assert (status, b"hunter" in shown) == (0, False)
    assert report("key", "show")["has_passphrase"]
    report("index", "init", REPO, env={"LANDWRIGHT_KEY_PASSPHRASE": "hunter"})


def test_ci_gives_the_key_in_a_variable():
    made = report("key", "new", env=PASSPHRASE)
    variables = {"LANDWRIGHT_SECRET_KEY": Path(made["file"]).read_text(), "LANDWRIGHT_HOME": "ci"}
    report("index", "init", REPO, env=variables | PASSPHRASE)
    assert table()["signed"]["keys"] == [{"key": made["public_key"]}]
    assert not Path("ci/keys").exists()


@pytest.mark.parametrize("edit", [lambda line: line[:-9], lambda line: line[:99] + line[:98:-1]])
def test_a_damaged_key_is_named_and_never_printed(edit):
    line = Path(report("key", "new", "--yes")["file"]).read_text().split()[-1]
    result = landwright("key", "show", env={"LANDWRIGHT_SECRET_KEY": edit(line)}, status=2)
    assert "LANDWRIGHT_SECRET_KEY is not a secret key" in result.stderr
    assert line[80:99] not in result.stderr


@needs_minisign
@pytest.mark.parametrize("locked", [False, True])
def test_minisign_signs_with_our_key(locked):
    made = report("key", "new", *["--yes"] * (not locked), env=PASSPHRASE)
    Path("message").write_text("hello")
    call("minisign", "-Sm", "message", "-s", made["file"], input="sésame ouvre-toi\n")
    call("minisign", "-Vm", "message", "-P", made["public_key"])


@needs_minisign
@pytest.mark.parametrize("locked", [False, True])
def test_we_sign_with_minisigns_key(home, locked):
    (home / "keys").mkdir(parents=True)
    making = "minisign", "-G", "-p", "key.pub", "-s", home / "keys/signing.key"
    call(*making, *["-W"] * (not locked), input="sésame ouvre-toi\n" * 2)
    report("index", "init", REPO, env=PASSPHRASE)
    call("minisign", "-Vm", REPO / "site/index.json", "-p", "key.pub")


@pytest.mark.parametrize("locked", [False, True])
def test_a_secret_key_is_never_packed(locked):
    made = report("key", "new", *["--yes"] * (not locked), env=PASSPHRASE)
    folder = write_mod("hill", files={"README.md": f"Signed by {made['public_key']}"})
    report("mod", "pack", folder, "-o", "a.zip")
    (folder / "notes.dat").write_text(Path(made["file"]).read_text().split()[-1])
    assert "notes.dat" in error("mod", "pack", folder, "-o", "b.zip", status=2)["message"]


@pytest.mark.parametrize("sandbox", ["auto", "off"])
def test_no_mod_sees_the_keys_variables(sandbox, cold_workers):
    variables = {"LANDWRIGHT_SECRET_KEY": "secret", "LANDWRIGHT_SANDBOX": sandbox} | PASSPHRASE
    body = "import os; print('seen:', [n for n in os.environ if 'LANDWRIGHT' in n and 'KEY' in n])"
    report("mod", "install", verb_mod("spy", body), "--yes")
    result = landwright("run", script(step("go"), size=64), "-o", "a.lw", env=variables)
    assert "seen: []" in result.stderr


def test_no_grant_hands_a_worker_the_keys_variables(monkeypatch):
    for name in (names := ["LANDWRIGHT_SECRET_KEY", "LANDWRIGHT_KEY_PASSPHRASE", "ACME_API_KEY"]):
        monkeypatch.setenv(name, "secret")
    assert sandbox.environment(keys=names).keys() & names == {"ACME_API_KEY"}


def test_with_no_terminal_keys_with_two_passphrases_are_changed_in_two_steps():
    old, new = PASSPHRASE, {"LANDWRIGHT_KEY_PASSPHRASE": "another"}
    report("key", "new", env=old)
    report("index", "init", REPO, env=old)
    made = report("key", "new", "--overwrite", env=new)
    for env in (old, new, {}):
        assert "--to NEW_KEY" in error("index", "rekey", REPO, status=2, env=env)["message"]
    retired = old | {"LANDWRIGHT_SECRET_KEY": Path(made["retired"]).read_text()}
    report("index", "rekey", REPO, "--to", made["public_key"], "--yes", env=retired)
    assert report("index", "rekey", REPO, env=new)["public_key"] == made["public_key"]
