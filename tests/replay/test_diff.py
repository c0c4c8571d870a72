"""`diff`: where two files part."""

import numpy as np
from PIL import Image

from kit import FLAT, error, install, landwright, report, script, step, verb_mod


def run(name, *steps, lean=False, **world):
    landwright("run", script(*steps, **FLAT | world), "-o", name, *["--lean"] * lean)
    return name


def test_the_first_input_deed_and_checkpoint_and_the_cells_that_differ():
    same = step("raise", repeat=3), {"wait": 1300}
    a = run("a.lw", *same, step("raise", 50, 10, radius=3), {"wait": 1200})
    b = run("b.lw", *same, {"wait": 1}, step("lower", 50, 10, radius=3), {"wait": 1199})
    found = report("diff", a, b, "-o", "heat.png")
    assert [found[key]["tick"] for key in ("input", "deed", "checkpoint")] == [1304, 1304, 2400]
    assert (found["deed"]["number"], found["deed"]["b"]["verb"]) == (4, "core_verbs:lower")
    (layer,) = found["layers"]
    assert (layer["layer"], layer["largest"], layer["area"]) == ("height", 128, [48, 8, 53, 13])
    pixels = np.asarray(Image.open("heat.png"), int)[8::16, 8::16]
    hot = pixels[..., 0] > pixels[..., 2] + 50
    assert (hot.sum(), hot[10, 50]) == (layer["cells"], True)
    assert report("diff", a, b, "--tick", 1303)["layers"] == []
    said = landwright("diff", a, b, "--exit-code", status=1).stdout
    assert ("number 4" in said, "mods" in said.lower()) == (True, False)


def test_a_lean_copy_is_the_same_game_and_a_longer_one_is_not():
    a, b = run("a.lw", step("raise")), run("b.lw", step("raise"), lean=True)
    assert report("diff", a, b, "--exit-code")["identical"]
    longer = report("diff", a, run("c.lw", step("raise"), {"wait": 5}))
    assert (longer["input"]["tick"], longer["input"]["a"], longer["deed"]) == (2, None, None)


def test_other_mods_and_origins_are_listed_without_being_installed():
    a = run("a.lw")
    install(verb_mod("extra", "deed.state['n'] = 1"))
    b, lean = run("b.lw", step("go"), seed=4), run("lean.lw", lean=True)
    landwright("mod", "remove", "extra", "--yes")
    found = report("diff", a, b)
    assert (found["origin"], found["state"]) == ({"seed": [0, 4]}, ["extra"])
    assert [change["id"] for change in found["changes"]] == ["extra"]
    assert report("diff", a, lean)["layers"] is None
    error("diff", a, lean, "-o", "heat.png", status=3)
