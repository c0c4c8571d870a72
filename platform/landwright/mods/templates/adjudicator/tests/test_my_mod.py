def test_it_answers_the_magic_word_and_leaves_other_wishes_alone(world):
    answer = world.ask("Abracadabra!", at=(20, 30))
    assert answer.adjudicator == "my_mod:magic"
    assert [effect.at for effect in answer.proposal.effects] == [(20, 30)]
    assert world.hear(answer).outcome in ("granted", "failed")
    assert world.ask("raise a hill").adjudicator != "my_mod:magic"
