"""An index's web site: its files, and how it behaves in a real browser."""

import re
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from gate_figures import figures
from landwright.mods.index import page
from landwright.mods.trust import authorship
from landwright.mods.trust.minisign import SecretKey
from mod_index import serving

KEEPER, OWNER, COAUTHOR, STRANGER = (SecretKey.new() for _ in range(4))
HASH = f"h1:{'a' * 64}"
ODD = "</script><!--\"'><img src=x>&"


def entry(mod_id, version="1.0", key=None, manifest=(), **more):
    if key:
        more["signature"] = key.sign(authorship.statement(mod_id, version, HASH))
    listed = {"id": mod_id, "version": version, "hash": HASH, "bytes": 2000, "sha256": "0" * 64}
    manifest = {"id": mod_id, "version": version, "api": 1, **dict(manifest)}
    return listed | {"file": f"{mod_id}-{version}.zip", "manifest": manifest} | more


def signed(serial=1, keys=(STRANGER, KEEPER), name="The Isles"):
    owners = [{"owner": STRANGER.public, "coauthors": []}]
    owners += [{"owner": OWNER.public, "coauthors": [COAUTHOR.public]}]
    keys = [{"key": key.public} for key in keys]
    return {
        "id": "0" * 32,
        "name": name,
        "serial": serial,
        "keys": keys,
        "owners": {"lava": owners},
    }


def community():
    about = {"name": "Lava", "description": "Hot rock.", "tags": ["Fire", "land"]}
    about |= {"requires": {"base": ">=1", "core_verbs": "*"}}
    about |= {"permissions": {"network": True, "keys": ["LAVA_KEY"]}}
    return [
        entry("base", manifest={"description": "What lava needs.", "tags": ["land"]}),
        entry("hail", measured=figures(("lava", "2.0", "hail:fall raised"), verdict="warned")),
        entry("lava", "0.5", revoked="It steals.", yanked="It steals.", file=None),
        entry("lava", "1.0", STRANGER, yanked="It never cools."),
        entry("lava", "1.5", signature=entry("lava", "1.0", OWNER)["signature"]),
        entry("lava", "2.0", COAUTHOR, about, measured=figures(tick_us=12_500)),
        entry("lava", "3.0rc1", OWNER),
    ]


def crowd():
    tags = (["even" if n % 2 == 0 else "odd", f"only {n}"] for n in range(100))
    return [entry(f"m{n:02}", manifest={"tags": some}) for n, some in enumerate(tags)]


def published(entries, table=None):
    """Returns the front page's file:// address."""
    for name, data in page.files(entries, table).items():
        (path := Path("www/deep/site", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return Path("www/deep/site/index.html").absolute().as_uri()


def one(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def shown(browser):
    return browser.execute_script("return [...document.querySelectorAll('.card')].map(c => c.id)")


def arrive(browser, ending):
    WebDriverWait(browser, 30, 0.02).until(lambda _: browser.current_url.endswith(ending))


def follow(browser, words, ending):
    browser.find_element(By.LINK_TEXT, words).click()
    arrive(browser, ending)


def test_a_mods_page_changes_only_when_something_about_it_does():
    before = page.files(community(), signed())
    assert before == page.files(community()[::-1], signed())
    assert all(page.GENERATOR_TAG.encode() in data for data in before.values())
    newcomer = entry("moss", manifest={"optional": {"base": "*"}})
    after = page.files([*community(), newcomer], signed(2, (STRANGER, KEEPER, OWNER)))
    changed = {name for name in after if after[name] != before.get(name)}
    assert changed == {"index.html", "mods/all-mods.html", "mods/base.html", "mods/moss.html"}


def test_no_id_gets_a_name_that_a_system_or_a_host_would_mishandle():
    ids = ["index", "con", "com1", "_hidden", "404", "conch", "site", "all_mods"]
    files = page.files([entry(mod_id) for mod_id in ids], None)
    assert len(files) == len(page.files([], None)) + len(ids)
    assert not [name for name in files if re.match(r"mods/(index\.|con\.|com1\.|_|404)", name)]
    links = re.findall(r'<h2><a href="\./(mods/[^"]+)"', files["index.html"].decode())
    assert "mods/conch.html" in links
    assert len(files.keys() & links) == len(ids)


def test_a_visitor_learns_who_stands_behind_a_mod_and_what_was_measured(browser):
    published(community(), signed())
    with serving("www") as server:
        browser.get(f"{server.url}/deep/site/")
        assert one(browser, "h1").text == "The Isles"
        command = f"landwright index add {server.url}/deep/site --key {KEEPER.public}"
        assert one(browser, ".command").text == command
        assert one(browser, "#hail .figures").text == "Passed with warnings\n1.2 ms a tick"

        follow(browser, "Lava", "/deep/site/mods/lava.html")
        measured, about = one(browser, "#measured").text, one(browser, "#about").text
        for words in ("found nothing wrong", "12 ms a tick", "25%", "hail 1.0: hail:fall raised"):
            assert words in measured
        for words in ("The network", "LAVA_KEY", f"Owner\n{OWNER.public}", COAUTHOR.public):
            assert words in about
        early, latest, forged, yanked, revoked = (
            release.text for release in browser.find_elements(By.TAG_NAME, "article")
        )
        assert f"{OWNER.public} the owner" in early
        assert f"{COAUTHOR.public} a co-author" in latest
        assert "its signature is not valid" in forged
        assert f"{STRANGER.public} not one of today's owners" in yanked
        assert all(words in yanked for words in ("Yanked", "It never cools.", "Download"))
        assert ("Do not use it. It steals." in revoked, "Download" in revoked) == (True, False)
        assert one(browser, ".download").get_attribute("href").endswith("/site/lava-3.0rc1.zip")

        follow(browser, "base", "/mods/base.html")
        assert "has not measured" in one(browser, "#measured").text
        assert "Needed by\nlava" in one(browser, "#about").text
        follow(browser, "lava", "/mods/lava.html")
        follow(browser, "hail", "/mods/hail.html")
    assert all(path.startswith("/deep/site/") for path in server.asked)
    assert browser.get_log("browser") == []


def test_search_and_tags_work_by_keyboard_and_live_in_the_address(browser):
    def press(*keys):
        ActionChains(browser).send_keys(*keys).perform()

    browser.get(front := published([*community(), *crowd()]))
    assert "Unsigned index" in one(browser, ".banner").text
    first = shown(browser)
    assert len(first) < 100
    one(browser, "#show-more").send_keys(Keys.ENTER)
    assert browser.switch_to.active_element.text == shown(browser)[len(first)]

    browser.get(front)
    press(Keys.TAB, "LÁVA")
    assert shown(browser) == ["lava", "base"]
    press(Keys.BACKSPACE * 4, "m9", Keys.TAB, Keys.SPACE)
    assert shown(browser) == ["m90", "m92", "m94", "m96", "m98"]
    address = f"{front}?q=m9&tag=even"
    assert browser.current_url == address
    browser.get(f"{address}&tag=only+98")
    assert (shown(browser), one(browser, "#search-count").text) == (["m98"], "1 of 103")
    one(browser, "[value='only 98'][aria-pressed=true]").click()
    assert (len(shown(browser)), browser.current_url) == (5, address)

    browser.get(f"{front}#m99")
    arrive(browser, "/mods/m99.html")
    follow(browser, "odd", "index.html?tag=odd")
    assert one(browser, "#search-count").text == "50 of 103"
    assert browser.get_log("browser") == []


def test_every_mod_is_in_reach_on_a_phone_without_javascript(browser):
    screen = {"width": 340, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    front = published([*community(), *crowd()], signed())
    for address in (front.replace("index.html", "mods/lava.html"), front):
        browser.get(address)
        assert one(browser, "html").get_property("scrollWidth") <= 340
    assert not one(browser, "#search-box").is_displayed()
    assert "Hot rock." in one(browser, "#lava").text
    follow(browser, "All mods on one page", "all-mods.html")
    follow(browser, "m99", "/mods/m99.html")


@pytest.mark.parametrize("path", ["index.html", "mods/all-mods.html", "mods/odd.html"])
def test_text_from_a_mod_stays_text(browser, path):
    about = dict.fromkeys(("name", "description", "license", "authors"), ODD)
    about |= {"tags": [ODD], "url": "javascript:alert(1)", "requires": {"base": ODD}}
    measured = figures(("base", ODD, ODD)) | {"host": ODD}
    odd = entry("odd", manifest=about, measured=measured, yanked=ODD, file=f"{ODD}.zip")
    browser.get(published([odd, entry("location")], signed(name=ODD)).replace("index.html", path))
    assert ODD in one(browser, "main").text
    assert browser.find_elements(By.TAG_NAME, "img") == []
    links = [link.get_attribute("href") for link in browser.find_elements(By.TAG_NAME, "a")]
    assert all(link.startswith(Path("www/deep/site").absolute().as_uri()) for link in links)
    if path != "mods/all-mods.html":
        one(browser, "a.tag").click()
        arrive(browser, "%26")
        assert shown(browser) == ["odd"]
    assert browser.get_log("browser") == []
