from landwright_sdk import Effect, Proposal


def test_lava_flows_away_from_the_vent_and_all_of_it_becomes_land(world):
    world.do("erupt", (64, 64), params={"fury": 4})
    cone, molten = world.layer(), world.layer("lava").sum() + world.layer("magma").sum()
    vent = (world.layer("lava") > 0).sum()
    assert cone.max() > 10 * 256
    world.wait(400)
    assert (world.layer("lava") > 0).sum() > 10 * vent
    assert world.readouts()["volcano:lava"].endswith(" cells")
    world.wait(4000)
    assert not world.layer("lava").any()
    assert (world.layer() - cone).sum() == molten
    assert world.layer("rock")[world.layer() > cone].all()
    assert world.readouts() == {}


def test_a_wish_can_call_for_one(new_world):
    assert {e.verb for e in new_world().ask("a volcano here", (40, 40)).proposal.effects} == {
        "volcano:erupt"
    }
    world = new_world(proposals=[Proposal("Fire!", 0, [Effect("erupt", (40, 40), 20)])])
    assert world.wish("a volcano").outcome == "granted"
    assert world.layer("lava")[40, 40] > 0
