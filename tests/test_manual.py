"""The manual's examples work as written."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from kit import FLAT, PLAIN, ROOT, install, landwright, report, write_mod
from landwright import Session, Setup


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_readmes_commands():
    for folder in ("examples", "mods"):
        shutil.copytree(ROOT / folder, folder)
    for line in blocks("README.md", "sh")[1].splitlines():
        landwright(*shlex.split(line, comments=True)[1:])
    assert Path("hill.png").exists()


def test_the_script():
    Path("script.toml").write_text(blocks("docs/commands.md", "toml")[0])
    assert report("run", "script.toml", "-o", "a.lw")["ticks"] == 50


def test_the_first_mod():
    Path("mesas").mkdir()
    Path("mesas/mod.toml").write_text(blocks("docs/modding.md", "toml")[0])
    Path("mesas/plugin.py").write_text(blocks("docs/modding.md", "python")[0])
    install("mesas", "--link")
    with Session.new(**FLAT) as game:
        assert game.do("mesas:lift", (30, 30)).cost == 20
        assert game.layer()[30, 25:36].tolist() == [PLAIN + 512] * 11


def test_the_generator():
    mod = write_mod("isles", blocks("docs/modding.md", "python")[1])
    with Session.new(size=64, generator="skerries", setup=Setup(mods=[mod])) as game:
        assert game.layer().min() < -256 < 256 < game.layer().max()


def test_the_python_example():
    exec(blocks("docs/python.md", "python")[0], {})
    assert report("verify", "knoll.lw")["deeds"] == 1


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in target.read_text("utf-8").lower()
