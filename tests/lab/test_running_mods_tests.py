"""`--deep` runs a mod's own tests in a scratch folder, and confines what they start."""

import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from kit import needs, verb_mod
from landwright.base.home import Home
from landwright.lab.check.dependencies import Dependencies
from landwright.lab.deep import own_tests
from landwright.lab.deep.case import DeepCase
from landwright.mods.content.mod import Mod

pytestmark = pytest.mark.linux("the sandbox, without which a mod's tests are not run")


def tested(source, *others, **options):
    folder = verb_mod("m", "height += 1", files={"tests/test_m.py": source}, **options)
    mods = [Mod.read(one) for one in (folder, *others)]
    return own_tests.check(DeepCase(mods[0], Dependencies.of(Home.find(), mods)))


tested.__test__ = False


def test_honest_tests_have_files_workers_dependencies_and_examples(cold_workers):
    source = """
import shutil
from landwright.testing import assert_deterministic

def test_saving(new_world, tmp_path):
    world = new_world(mods=["craters"])
    world.do("lib:go", (9, 9))
    world.save(tmp_path / "a.lw")
    shutil.copy2(tmp_path / "a.lw", tmp_path / "b.lw")
    assert_deterministic(world)
"""
    found = tested(source, verb_mod("lib", "height += 2"), manifest=needs("lib"))
    assert (found.findings, found.tried) == ([], {"tests": 1})


FAILING = {
    "an assertion": ("def test_a(): pass\ndef test_b(): assert 1 + 1 == 3", "test_b failed"),
    "a fixture": ("def test_a(no_such_fixture): pass", "no_such_fixture"),
    "an import": ("import no_such_library", "no_such_library"),
    "an exit": ("import os\ndef test_a(): os._exit(0)", "test_a was stopped"),
    "giving up": ("import pytest\ndef test_a(): pytest.exit('bye')", "ended with status"),
}


@pytest.mark.parametrize(("source", "words"), FAILING.values(), ids=FAILING)
def test_a_test_that_does_not_pass_is_an_error(source, words):
    (finding,) = tested(source).findings
    assert (finding.severity, finding.kind, words in finding.message) == ("error", "test", True)
    assert "landwright-" not in finding.message


def test_skipped_tests_are_reported_and_deep_folders_are_cleared_away(monkeypatch, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    source = """
import os, pytest
def test_a():
    for _ in range(1500):
        os.mkdir("d")
        os.chdir("d")
    os.chdir("/")
    pytest.skip()
"""
    assert [one.kind for one in tested(source).findings] == ["unexercised"]
    assert list(scratch.iterdir()) == []


def test_ctrl_c_does_not_wait_for_the_tests():
    mod = verb_mod("m", "height += 1", files={"tests/test_m.py": "import time\ntime.sleep(500)"})
    command = [sys.executable, "-m", "landwright", "mod", "check", mod, "--deep"]
    with psutil.Popen(command, stderr=subprocess.DEVNULL) as host:
        try:
            while not any(
                one.info["ppid"] == host.pid and "pytest_worker" in str(one.info["cmdline"])
                for one in psutil.process_iter(["ppid", "cmdline"])
            ):
                assert host.poll() is None
                time.sleep(0.1)
            host.send_signal(signal.SIGINT)
            assert host.wait(100) == 130
        finally:
            with suppress(psutil.NoSuchProcess):
                host.kill()


def test_a_test_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.1")
    (finding,) = tested("def test_spin():\n    while True: pass").findings
    assert "test_spin was stopped" in finding.message


def test_tests_and_their_processes_reach_nothing_outside_and_do_not_outlive_them(
    monkeypatch, cold_workers
):
    monkeypatch.setenv("MY_API_KEY", "hunter2")
    (secret := Path("secret.txt").absolute()).write_text("mine")
    secret.chmod(0o600)
    lingering = ["sleep", "98.7654"]
    with socket.create_server(("127.0.0.1", 0)) as server, psutil.Popen(["sleep", "60"]) as sleeper:
        attempts = [
            f"open({str(secret)!r}).read()",
            f"open({str(secret)!r}, 'a').write('x')",
            f"open({str(secret.with_name('new.txt'))!r}, 'w')",
            f"os.remove({str(secret)!r})",
            f"os.truncate({str(secret)!r}, 0)",
            f"os.link({str(secret)!r}, 'link')",
            f"os.symlink({str(secret)!r}, 'link')",
            f"socket.create_connection({server.getsockname()!r})",
            "socket.socket(socket.AF_UNIX)",
            f"os.kill({sleeper.pid}, 9)",
            "os.environ['MY_API_KEY']",
        ]
        source = f"""
import os, socket, subprocess, sys
import pytest

@pytest.mark.parametrize("attempt", {attempts!r})
def test_it_is_refused(attempt):
    with pytest.raises((OSError, KeyError)):
        exec(attempt)
    child = [sys.executable, "-S", "-c", "import os, socket; print('began');" + attempt]
    ended = subprocess.run(child, capture_output=True, text=True)
    assert (ended.stdout, ended.returncode) == ("began\\n", 1)

def test_leaving_things_behind():
    os.chmod({str(secret)!r}, 0o666)
    subprocess.Popen({lingering!r}, start_new_session=True)
"""
        try:
            found = tested(source)
            assert sleeper.poll() is None
        finally:
            sleeper.kill()
    assert (found.findings, found.tried) == ([], {"tests": len(attempts) + 1})
    assert (secret.read_text(), secret.stat().st_mode & 0o777) == ("mine", 0o600)
    left = [one for one in psutil.process_iter(["cmdline"]) if one.info["cmdline"] == lingering]
    assert psutil.wait_procs(left, timeout=5)[1] == []
