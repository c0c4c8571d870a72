def test_it_is_no_part_of_a_world(new_world):
    world = new_world(mods=["forest"])
    world.do("plant", (64, 64))
    assert "winter" not in [member.id for member in world.composition.members]
    assert world.layer("forest:trees").any()
