def pixels(world):
    (picture,) = world.panels()["minimap:map"].widgets
    return picture.pixels.astype(int)


def test_the_map_shows_water_and_animals_and_the_world_does_not_need_it(new_world):
    world = new_world(mods=["wildlife"], settings={"wildlife": {"wild": False}})
    assert "minimap" not in {mod.id for mod in world.composition.members}
    for _ in range(20):
        world.do("lower", (100, 20))
    world.spawn("wolf", x=30 * 256, y=90 * 256)
    red, green, blue, _ = pixels(world)[20, 100]
    assert blue > green > red
    assert pixels(world)[90, 30].tolist() == [200, 30, 30, 255]


def test_the_overlay_is_red_on_a_slope_and_green_on_a_plain(world):
    for _ in range(60):
        world.do("raise", (64, 64))
    overlay = world.overlay("steepness")
    assert overlay[64, 70, 0] > overlay[64, 70, 1]
    assert overlay[10, 10, 0] < overlay[10, 10, 1]
