"""An index's site with 5,000 releases in Chromium, beside one page that shows every release."""

import gzip
import os
import random
import shutil
import statistics
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
from selenium import webdriver

from benchmarks.measuring import best, show
from landwright.mods.index import page
from landwright.mods.index.listing import Entry
from landwright.mods.trust import authorship
from landwright.mods.trust.minisign import SecretKey

SHAPES = (5000, 1), (1000, 5)
"""Mods, and versions of each."""
TYPED = "ra", "rak", "rake", "rak", "ra", "r", ""
SYLLABLES = [first + second for first in "bdfgklmnprstvw" for second in "aeiou"]

ONE_PAGE = """<!doctype html><meta charset="utf-8"><input id="search-box">
{% for id, releases in entries | groupby("id") %}{% set about = releases[0].manifest %}
<section data-words="{{ id }} {{ about.name }} {{ about.description }} {{ about.tags | join }}">
<h2>{{ about.name }} <small>{{ id }}</small></h2><p>{{ about.description }}</p>
{% for tag in about.tags %}<button>{{ tag }}</button>{% endfor %}
<table><tr><th>version<th>notes<th>size<th>hash
{% for one in releases %}<tr><td><a href="{{ one.file }}">{{ one.version }}</a>
<td>needs {{ one.manifest.requires | join(", ") }}<td>{{ one.bytes }}<td>{{ one.hash[:19] }}
{% endfor %}</table></section>{% endfor %}
<script>
const mods = document.querySelectorAll("section");
document.getElementById("search-box").oninput = ({ target }) => {
  for (const mod of mods) mod.hidden = !mod.dataset.words.includes(target.value);
};
</script>"""

PAINTED = "requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));"
LOAD = f"const [done] = arguments, began = 0; {PAINTED}"
KEYSTROKE = f"""
    const [text, done] = arguments, began = performance.now();
    const box = Object.assign(document.getElementById("search-box"), {{ value: text }});
    box.dispatchEvent(new Event("input")); {PAINTED}"""


def made_up(mods: int, versions: int) -> tuple[list[Entry], dict[str, Any]]:
    """The entries and the `signed` table of an index whose releases are signed and measured."""
    rng, key, entries = random.Random(1), SecretKey.new(), []
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(1, 4))) for _ in range(3000)]
    ids = [f"{rng.choice(words)}_{number}" for number in range(mods)]
    for mod_id in ids:
        about: dict[str, Any] = {"name": " ".join(rng.sample(words, 2)).capitalize()}
        about |= {"description": " ".join(rng.sample(words, 18)), "tags": rng.sample(words[:80], 3)}
        about |= {"requires": dict.fromkeys(rng.sample(ids[:200], 2), ">=1")}
        for version in (f"1.{minor}" for minor in range(versions)):
            digest = rng.randbytes(32).hex()
            breaks = [{"id": rng.choice(ids), "version": "1.0", "why": "an error"}]
            measured = {"verdict": "passed", "tick_us": rng.randrange(3000), "host": "0.1.0"}
            entries.append(
                {"id": mod_id, "version": version, "hash": f"h1:{digest}", "sha256": digest}
                | {"file": f"{mod_id}-{version}.zip", "bytes": 9000, "manifest": about}
                | {"signature": key.sign(authorship.statement(mod_id, version, f"h1:{digest}"))}
                | {"measured": measured | {"breaks_with": breaks * (rng.random() < 0.05)}}
            )
    owners = {mod_id: [{"owner": key.public, "coauthors": []}] for mod_id in ids}
    return entries, {"name": "Benchmark", "keys": [{"key": key.public}], "owners": owners}


def chromium() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    flags = ["--headless", "--window-size=1280,900", *["--no-sandbox"] * (os.geteuid() == 0)]
    quiet = "background-networking", "component-update", "sync", "gpu", "dev-shm-usage"
    for flag in (*flags, *(f"--disable-{one}" for one in quiet)):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def load_ms(browser: webdriver.Chrome, path: Path) -> float:
    browser.get("about:blank")  # so that clearing away the last page is not counted
    browser.get(path.absolute().as_uri())
    return float(browser.execute_async_script(LOAD))


def keystroke_ms(browser: webdriver.Chrome, path: Path) -> float:
    load_ms(browser, path)
    return statistics.mean(float(browser.execute_async_script(KEYSTROKE, text)) for text in TYPED)


def compare(browser: webdriver.Chrome, pages: Sequence[Path]) -> None:
    """The site's front page, and then the page to compare it with."""
    contents = [path.read_bytes() for path in pages]
    for what, unit, (ours, theirs) in (
        ("the front page", "kB", [len(data) / 1000 for data in contents]),
        ("gzipped", "kB", [len(gzip.compress(data)) / 1000 for data in contents]),
        ("loading it", "ms", best(*(partial(load_ms, browser, p) for p in pages), rounds=3)),
        ("a keystroke", "ms", best(*(partial(keystroke_ms, browser, p) for p in pages), rounds=2)),
    ):
        show(f"  {what}", f"{ours:,.0f} {unit}, {ours / theirs:.2f} of one page's {theirs:,.0f}")


def main() -> None:
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        show("not measured", "install chromium and chromium-driver")
        return
    with chromium() as browser:
        for mods, versions in SHAPES:
            entries, signed = made_up(mods, versions)
            began = time.process_time()
            files = page.files(entries, signed)
            seconds, size = time.process_time() - began, sum(map(len, files.values())) / 10**6
            figure = f"{len(files):,} files of {size:.0f} MB in all, made in {seconds:.1f} s"
            show(f"{len(entries):,} releases of {mods:,} mods", figure)
            Path("mods").mkdir(exist_ok=True)
            for name in ("index.html", "mods/site.css"):
                Path(name).write_bytes(files[name])
            Path("one.html").write_text(jinja2.Template(ONE_PAGE).render(entries=entries))
            compare(browser, [Path("index.html"), Path("one.html")])
