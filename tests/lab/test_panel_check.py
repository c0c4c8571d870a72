"""`mod check` presses panels' buttons, and asks inspectors, overlays and local mods."""

from kit import report, write_mod

# Only the third page, by way of the other two, has the button that fails.
TALE = """
    def turn(deed):
        deed.state["page"] = deed.state.get("page", 0) + 1
    def end(deed):
        if deed.state.get("page") != 2 or deed.params["word"] != "mellon":
            raise Refusal("not yet")
        deed.state["ending"] = 1 // 0
    def tale(view):
        page = view.state.get("page", 0)
        button = Button("End", "end", {"word": "mellon"}) if page == 2 else Button("Next", "turn")
        return [f"Page {page}", Icon("art/" + "lost.png"), button]
    @hookimpl
    def landwright_resources(): return [Resource("ink", icon="art/ink.png")]
    @hookimpl
    def landwright_entities(): return [EntityType("elf")]
    @hookimpl
    def landwright_verbs():
        word = {"word": {"type": "string", "default": ""}}
        return [Verb("turn", turn, use="panel"), Verb("end", end, use="panel", params=word)]
    @hookimpl
    def landwright_panels():
        elf = Panel("elf", lambda view, elf: [elf["name"]], place="inspector", on="elf")
        return [Panel("tale", tale, place="dialog"), elf]
"""


def test_a_fault_behind_three_buttons_comes_with_the_script_that_reaches_it():
    found = report("mod", "check", write_mod("tale", TALE), status=1)
    by_subject = {one["contribution"] or one["message"]: one for one in found["findings"]}
    ending = by_subject["tale:end"]
    assert "ZeroDivisionError" in ending["message"]
    assert 'word = "mellon"' in ending["script"]
    assert "KeyError" in by_subject["tale:elf"]["message"]
    art = " ".join(one["message"] for one in found["findings"] if one["kind"] == "art")
    assert "art/lost.png" in art
    assert "art/ink.png" in art
    assert found["mods"][0]["buttons"] >= 3


def test_a_local_mods_faulty_overlay_and_hanging_panel_are_errors():
    code = """
        @hookimpl
        def landwright_overlays(): return [MapOverlay("flat", lambda view: view.whole("height"))]
        @hookimpl
        def landwright_panels():
            return [Panel("stuck", lambda view: view.tick > 3 and sum(iter(int, 1)) or None)]
    """
    hud = write_mod("hud", code, manifest='scope = "local"')
    found = report("mod", "check", hud, status=1, env={"LANDWRIGHT_TIMEOUT": "0.5"})["findings"]
    assert {(one["kind"], one["contribution"]) for one in found} == {
        ("fault", "hud:flat"),
        ("halt", "hud:stuck"),
    }


def test_a_lock_and_a_price_that_read_globals_are_errors():
    code = """
        DONE = []
        def dig(deed):
            DONE.append(1)
            deed.layer("height")[:] -= 1
        @hookimpl
        def landwright_resources(): return [Resource("coin")]
        @hookimpl
        def landwright_verbs():
            return [
                Verb("locked", dig, locked=lambda view: None if DONE else "Not yet."),
                Verb("priced", dig, price=lambda command: {"coin": 1 + len(DONE)}),
            ]
    """
    found = report("mod", "check", write_mod("shop", code), status=1)["findings"]
    errors = {(one["kind"], one["contribution"]) for one in found if one["severity"] == "error"}
    assert errors == {("hidden_state", "shop:locked"), ("hidden_state", "shop:priced")}
