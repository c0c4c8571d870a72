from landwright_sdk import Phrase


def test_a_label_is_in_french_only_for_those_who_read_it(translated):
    assert translated("fr_CA", "volcano", "Erupt") == "Éruption"
    assert translated("en", "volcano", "Erupt") == "Erupt"


def test_none_is_singular_in_french(translated):
    cells = [Phrase("{count} cell", "{count} cells", n=n, count=n) for n in (0, 2)]
    assert [translated("fr", "forest", one) for one in cells] == ["0 case", "2 cases"]


def test_a_raid_is_told_in_french(new_world, translated):
    world = new_world(mods=["night_siege"])
    world.do("found", (64, 64))
    world.wait(4000)
    told = [translated("fr", message.mod, message.text) for message in world.messages]
    assert told[0].startswith("Le rempart est bâti.")
    assert "3 vagues de pillards marchent sur le côté " in told[2]
