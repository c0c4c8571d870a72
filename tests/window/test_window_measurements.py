"""What an index measured, on the mods page and in the question before an install."""

from gate_figures import judge
from kit import install, report, verb_mod
from mod_index import enabled, release


def test_the_mods_page_shows_what_was_measured_and_warns_of_a_broken_pair(play):
    def says(words, panel="page"):
        return player.until(lambda state: words in " ".join(state["texts"].get(panel, ())))

    for mod_id in ("ash", "blaze", "cinder"):
        release(mod_id)
    judge("ash", "1.0", verdict="warned")
    judge("cinder", "1.0")
    judge("blaze", "1.0", ("ash", "1.0", "The sky fell."), tick_us=400)
    report("index", "add", "index")
    install("ash", verb_mod("cinder", "height -= 7"))
    player = play()
    player.click_on("Mods")
    player.click_on("ash")
    says("Passed with warnings · 1.2 ms a tick Known to break with blaze 1.0.")
    assert "measured" not in player.click_on("cinder")["spots"]  # not the bytes that were measured

    player.click_on("blaze")
    says("Passed its checks · 0.4 ms a tick")
    player.click_on("breaks")
    says("ash 1.0: The sky fell.", "tip")
    player.click_on("Install")
    says("Warning: blaze 1.0 is known to break with ash 1.0, which is enabled: The sky fell.")
    assert "blaze" not in enabled()
