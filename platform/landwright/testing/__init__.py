"""The pytest plugin for mod authors. pytest loads it for every project, so it imports late."""

import tomllib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from landwright.testing.session import LabSession

__all__ = ["assert_deterministic", "mod_folder", "new_world", "translated", "world"]

_WORLDS = pytest.StashKey[list["LabSession"]]()


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """The tests that a copied library came with are not the mod's."""
    for folder in collection_path.parents if collection_path.is_dir() else ():
        if (manifest := folder / "mod.toml").is_file():
            with suppress(OSError, ValueError):  # the mod's own tests report a bad manifest
                named = tomllib.loads(manifest.read_text("utf-8-sig")).get("libraries")
                return named == collection_path.relative_to(folder).as_posix() or None
    return None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, Any]:
    """Add mods' faults to a failing test's report. They raise nothing, so would go unseen."""
    report = yield
    if report.failed:
        worlds = item.stash.get(_WORLDS, [])
        faults = [f"The mod {one.mod} failed: {one.reason}" for w in worlds for one in w.faults]
        if told := dict.fromkeys(
            [*faults, *(one for w in worlds for one in w.wrong_cues.values())]
        ):
            report.sections.append(("Faults in mods", "\n".join(told)))
    return report


@pytest.fixture
def mod_folder(request: pytest.FixtureRequest) -> Path:
    """The mod under test: the nearest folder above the test that has a mod.toml."""
    for folder in request.path.parents:
        if (folder / "mod.toml").is_file():
            return folder
    pytest.fail(
        f"No folder above {request.path} has a mod.toml. Move the test into the mod's tests/, or "
        "define a `mod_folder` fixture that gives the mod's folder.",
        pytrace=False,
    )


@pytest.fixture
def new_world(
    mod_folder: Path, tmp_path_factory: pytest.TempPathFactory, request: pytest.FixtureRequest
) -> Iterator[Callable[..., "LabSession"]]:
    """A factory of worlds with the mod, each with its own home folder. See `worlds.new`."""
    from landwright.testing import worlds

    with ExitStack() as sessions:

        def make(**options: Any) -> "LabSession":
            home = tmp_path_factory.mktemp("home")
            session = sessions.enter_context(worlds.new(mod_folder, home, **options))
            request.node.stash.setdefault(_WORLDS, []).append(session)
            return session

        yield make


@pytest.fixture
def world(new_world: Callable[..., "LabSession"]) -> "LabSession":
    """A creative plain of 128 by 128 cells, at a height of 512."""
    return new_world()


@pytest.fixture
def translated(mod_folder: Path) -> Callable[[str, str, str], str]:
    """Takes a language, a mod's id and its text, and gives what the window would show."""
    from landwright.engine.texts import Placed
    from landwright.language.translator import Translator
    from landwright.mods.content.mod import Mod

    mod, translator = Mod.read(mod_folder), Translator(pytest.fail)

    def shown(language: str, mod_id: str, text: str) -> str:
        translator.use(language, *(([mod], []) if mod.manifest.local else ([], [mod])))
        return translator.of_mod(mod_id, text.text if isinstance(text, Placed) else text)

    return shown


def assert_deterministic(world: "LabSession") -> None:
    """Replay the game so far under `mod check`'s variations, and fail if any result differs."""
    __tracebackhide__ = True
    from landwright.testing.determinism import complaint

    if problem := complaint(world):
        raise AssertionError(problem)
