"""A mistake in a mod gets an error that names the mod, the line and the fix."""

from pathlib import Path

import pytest

from kit import FLAT, PLAIN, game_with, verb_mod, write_mod
from landwright import InvalidInput, ModFault, Session, Setup


def hook(name, *lines):
    return "\n".join([f"@hookimpl\ndef landwright_{name}():\n    return [", *lines, "]"])


@pytest.mark.parametrize(
    ("code", "line", "fix"),
    [
        ("def landwright_verbs(): return []", 2, "Put @hookimpl above it"),
        ("def landwright_verb(): return []", 2, "Did you mean 'landwright_verbs'"),
        ("@hookimpl\ndef landwright_verb(): return []", 3, "Did you mean 'landwright_verbs'"),
        ("@hookimpl\ndef landwright_verbs(world): return []", 3, "takes only `mod`"),
        ("@hookimpl\ndef landwright_verbs(): pass", 3, "must return a list of Verb"),
        (hook("verbs", "Verb('Go', print),"), 5, "lower-case"),
        (hook("verbs", "Verb('go', print),", "Verb('go', print),"), 6, "bad:go twice. Rename"),
        (
            hook("verbs", "Verb('go', print)")
            + "\n"
            + hook("systems", "System('go', print, on=None)"),
            10,
            "bad:go twice",
        ),
        ("def go(): pass\n" + hook("verbs", "Verb('go', go)"), 2, "Make it go(deed)"),
        ("def go(a, b): pass\n" + hook("generators", "Generator('go', go)"), 2, "Make it go(land)"),
        (hook("modifiers", "Modifier('m', cost=lambda n: n)"), 5, "(view, command, cost)"),
        (hook("verbs", "Verb('go', None)"), 5, "needs a function that takes (deed)"),
        (hook("verbs", "Verb('go', print, cost=-1)"), 5, "cost of bad:go must be a whole"),
        (hook("verbs", "Verb('go', print, aim='path')"), 5, "'brush' or 'line' or 'map'"),
        (hook("verbs", "Verb('go', print, params={'n': {}})"), 5, "params.n.default"),
        (hook("verbs", "Verb('go', print, params={'n': {'default': 0.5}})"), 5, "params.n.default"),
        (hook("layers", "Layer('height')"), 5, "Choose another name"),
        (hook("layers", "Layer('a', look=Look({1: 'red'}))"), 5, 'a colour such as "#ff8800"'),
        (hook("layers", "Layer('a', look={1: '#ff0000'})"), 5, "must be like Look("),
        (
            hook("systems", "System('s', print, on='lava')"),
            5,
            "there is no layer or entity type 'lava'",
        ),
        (hook("systems", "System('s', print, on=None, period=0)"), 5, "from 1 to"),
        (hook("systems", "System('s', print, on=None, phase=20)"), 5, "from 0 to 19"),
        (
            hook("listeners", "Listener('l', print, verbs=['raise'], on='deed')"),
            5,
            "is written as core_verbs:raise",
        ),
        (hook("listeners", "Listener('l', print, on='noon')"), 5, "Choose from: dawn, deed, dusk"),
        (hook("modifiers", "Modifier('m', verbs=['core_verbs:raise'])"), 5, 'Add core_verbs = "*"'),
        (hook("modifiers", "Modifier('m', verbs='go')"), 5, "verbs=['go']"),
        (hook("upgrades", "Upgrade('u', print, to=2)"), 5, "a version in quotes"),
        (
            hook("generators", "Generator('g', print, attachments={'a': 'helpr.py'})"),
            5,
            "helper.py",
        ),
        (hook("upgrades", "Upgrade('u', print, to='2')"), 5, "Raise 'version' in mod.toml to 2"),
        (hook("verbs") + "\n" + hook("verbs"), 7, "defined twice"),
        (hook("verbs", "Verb('go', print, params={'n': 3})"), 5, "a dict of schemas"),
        ("import helper", 2, "from . import helper"),
        ("open(__file__)", 2, "mod.read(path)"),
        ("open('helper.py')", 2, "mod.read(path)"),
        ("from .tests import helper", 2, "No module named 'bad.tests'"),
    ],
)
def test_in_declaring(code, line, fix):
    mod = write_mod("bad", code, files={"helper.py": "", "tests/helper.py": ""}).absolute()
    with pytest.raises(ModFault, match="The mod bad failed to load") as caught:
        Session.new(**FLAT, setup=Setup(mods=[mod]))
    assert fix in str(caught.value)
    assert f"at {mod / 'plugin.py'}, line {line}:" in str(caught.value)


@pytest.mark.parametrize(
    ("body", "line", "fix"),
    [
        ("height += 0.5", 6, "divide with //"),
        ("height[:] = height / 2", 6, "divide with //"),
        ("height[deed.centre] = 2.5", 6, "divide with //"),
        ("height[1:][height[1:] > 0] = [1.5]", 6, "divide with //"),
        ("height.fill(2.7)", 6, "divide with //"),
        ("import numpy; numpy.put(height, 0, 1.5)", 6, "divide with //"),
        ("import numpy; numpy.putmask(height, height > 0, 1.5)", 6, "divide with //"),
        ("deed.rng.random()", 6, "only `integers(low, high)`"),
        ("deed.settings", 6, "'Deed' object has no attribute 'settings'. Read `mod.settings`"),
        ("deed.params['depht']", 6, "no parameter 'depht'"),
        ("height[40, 40] = 1", 6, "holds only the footprint"),
        ("height[deed.index((40, 5))] = 1", 6, "outside its footprint, which runs from (0, 0)"),
        ("deed.around('height', 1)[0, 0] = 1", 6, "the array that `layer` returns"),
        ("everything = deed.whole('height'); everything += 1", 6, "the array that `layer` returns"),
        ("height += deed.rng.integers(0, 2, (25, 25))", 6, "take sizes from `.shape`"),
        ("deed.invoke('core_verbs:raise', deed.at)", 6, 'Add core_verbs = "*" to [requires]'),
        ("deed.layer('volcano:lava')", 6, 'Add volcano = "*" to [requires]'),
        ("deed.call('bank:deposit')", 6, 'Add bank = "*" to [requires]'),
        ("deed.has('volcano')", 6, 'Add volcano = "*" to [requires]'),
        ("deed.layer('hieght')", 6, "Did you mean 'height'"),
        ("deed.say(3)", 6, "f-string"),
        ("deed.say('x' * 3001)", 6, "Say less"),
        ("deed.params['x'] = 1", 6, "TypeError"),
        ("return height + 1", 3, "change the layer in place"),
        ("deed.state['x'] = 1.5", 3, "state.x is a float"),
        (r"deed.state['\ud83d\ude00'] = 1", 3, "holds a surrogate"),
        ("deed.state[1] = 1", 3, "key that is not text"),
    ],
)
def test_in_a_deed(body, line, fix):
    with Session.new(**FLAT, setup=Setup(mods=[verb_mod("bad", f"height += 1\n{body}")])) as game:
        receipt = game.do("go", (5, 5))
        assert (receipt.outcome, receipt.mod) == ("fault", "bad")
        assert fix in receipt.reason
        assert f"plugin.py, line {line}:" in receipt.reason
        assert (game.layer() == PLAIN).all()


def test_the_lines_that_led_to_it_are_shown_in_the_authors_folder():
    files = {"shapes/ring.py": "def ring():\n    return 1 // 0"}
    mod = verb_mod("bad", "ring()", top="from .shapes.ring import ring", files=files).absolute()
    with Session.new(**FLAT, setup=Setup(mods=[mod], isolated=True)) as game:
        assert game.do("go", (5, 5)).reason.splitlines()[1:] == [
            f"  at {mod / 'shapes/ring.py'}, line 2: return 1 // 0",
            f"  from {mod / 'plugin.py'}, line 5: ring()",
        ]


def test_a_fill_cannot_touch_the_land():
    code = hook("layers", "Layer('a', fill=lambda work: work.layer('height').fill(1))")
    with pytest.raises(ModFault, match=r"failed to fill bad:a: .* or read-only"):
        game_with(bad=code)


def test_a_mod_for_a_newer_host_says_so_before_its_unknown_keys():
    mod = write_mod("new", manifest='min_host = "99.0"\nshaders = true')
    with pytest.raises(InvalidInput, match=r"needs Landwright 99\.0 or newer"):
        Session.new(**FLAT, setup=Setup(mods=[mod]))
    Path(mod, "mod.toml").write_text('id = "new"\nversion = "1"\napi = 1\nmin_host = "0.1"')
    with Session.new(**FLAT, setup=Setup(mods=[mod])) as game:
        assert "new" in [member.id for member in game.composition.members]
