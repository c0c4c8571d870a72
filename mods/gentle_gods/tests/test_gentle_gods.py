def test_sculpting_is_cheaper_softer_and_wider(new_world):
    world = new_world(creative=False)
    assert world.do("raise", (64, 64), radius=16).cost == 3
    assert world.layer()[64, 64] == 512 + 32
    assert world.do("smooth", (64, 64)).radius == 20


def test_volcanoes_are_milder_if_there_are_any(new_world):
    assert new_world(mods=["volcano"]).do("erupt", (64, 64)).params["fury"] == 2
