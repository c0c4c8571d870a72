import gc
import os
import re
import shutil
import signal
import sys
import tempfile

import pytest
from hypothesis import HealthCheck, settings

import fork_server
import worker_server
from landwright import Session
from player import MIDDLE, Player, x_server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", 25)),
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("kit", "scripted_wishes")
# A shell starts a background job with Ctrl-C ignored, and the hosts under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

OUTSIDE = re.compile("^(LANDWRIGHT|OPENAI|ANTHROPIC)_|^(?i:https?_proxy|all_proxy)$")
SYSTEMS = {
    "linux": ("Linux", sys.platform == "linux"),
    "posix": ("Linux or macOS", os.name == "posix"),
    "windows": ("Windows", os.name == "nt"),
}
"""The marks of tests that need a system. Each takes the reason: `mark.posix("a named pipe")`."""


def pytest_configure(config):
    for mark, (name, _) in SYSTEMS.items():
        config.addinivalue_line("markers", f"{mark}(what): the test needs {name}, for `what`")


def pytest_collection_modifyitems(items):
    for item in items:
        for mark in item.iter_markers():
            name, is_here = SYSTEMS.get(mark.name, ("", True))
            if not is_here:
                item.add_marker(pytest.mark.skip(f"needs {name}, for {mark.args[0]}"))


@pytest.fixture(autouse=True, scope="session")
def fork_servers():
    if not fork_server.FORKS:
        yield
        return
    fork_server.start()
    worker_server.install()
    gc.freeze()  # or each collection would walk all the libraries that the tests have imported
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv(worker_server.FOLDER, folder)
        yield


@pytest.fixture
def cold_workers(monkeypatch):
    """Workers start as they do for a user: as new programs, and as children of their host."""
    monkeypatch.delenv(worker_server.FOLDER, raising=False)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own folder, home and keyring, and no display, sound, keys or proxy."""
    for name in [name for name in os.environ if OUTSIDE.search(name)]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "none")  # which on Windows and macOS means no display
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "fake_keyring.Keyring")
    monkeypatch.setenv("TEST_KEYRING", str(tmp_path / "keyring"))
    monkeypatch.setenv(
        "ALSOFT_DRIVERS", "wave"
    )  # OpenAL can only write to a file that a test names
    monkeypatch.setenv("LANDWRIGHT_HOME", str(tmp_path / "home"))
    for name in ("HOME", "USERPROFILE", "XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def vault(home):
    """The test's keyring."""
    from fake_keyring import FOLDER, Vault

    yield (made := Vault(os.environ[FOLDER]))
    made.become("locked")  # so that no call goes on hanging


@pytest.fixture
def good_save(home):
    """Writes good.lw, for tests to damage."""
    from kit import FLAT  # only now, so that its asserts are rewritten

    with Session.new(**FLAT, creative=True) as game:
        for x in range(200):
            game.do("roughen", (x % 64, 30))
        game.save("good.lw")


@pytest.fixture
def play(home, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("needs Linux, for playing the window on an X server")
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("THE WINDOW WAS NOT TESTED: install Xvfb and xdotool")
    players = []

    def start(*arguments, **options):
        players.append(Player(display, *arguments, **options))
        players[-1].until(lambda state: state["frame"] > 3 and not state["busy"])
        players[-1].move(*MIDDLE)
        return players[-1]

    with x_server() as display:
        yield start
        for player in players:
            player.close()


@pytest.fixture
def browser():
    from selenium import webdriver

    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("A WEB PAGE WAS NOT TESTED: install chromium and chromium-driver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    quiet = ["background-networking", "component-update", "sync", "gpu", "quic", "dev-shm-usage"]
    for flag in [
        "--headless",
        *(f"--disable-{one}" for one in quiet),
        *["--no-sandbox"] * (os.geteuid() == 0),
    ]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    could_run = sys.platform == "linux" and not item.get_closest_marker("windows")
    if report.skipped and could_run and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report
