"""A stranger's file is refused or given up on, within little memory, and a long game is not."""

import json
import os
import zipfile
from pathlib import Path

import pytest

import fork_server
from kit import (
    FLAT,
    error,
    forge,
    install,
    parts_of,
    report,
    script,
    step,
    verb_mod,
)
from landwright import InvalidInput, Session, Setup, verify
from landwright.replay.format import limits

pytestmark = pytest.mark.usefixtures("cold_workers")

MIB = 2**20

pytestmark = pytest.mark.usefixtures("good_save")


def swollen(part, chunk, times):
    def write():
        with zipfile.ZipFile("bomb.lw", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
            for name, data in parts_of("good.lw").items():
                with file.open(name, "w", force_zip64=True) as stream:
                    stream.writelines([chunk] * times if name == part else [data])

    return write


def forged(part, make):
    return lambda: forge("good.lw", lambda parts, _: parts.update({part: make()}), "bomb.lw")


def crowded():
    with zipfile.ZipFile("bomb.lw", "w") as file:
        for number in range(50_000):
            file.writestr(str(number), b"")


BOMBS = {
    "state.bin does not match its hash": swollen("state.bin", bytes(MIB), 600),
    "envelope.json is over the limit of 16,777,216 bytes": swollen("envelope.json", b" " * MIB, 17),
    "over the limit of 1,200,000 values": swollen("envelope.json", b"[]," * MIB, 5),
    "envelope.json is not JSON": swollen("envelope.json", b"[" * MIB, 1),
    "is over 1 MiB long": forged("inputs.jsonl", lambda: b"7" * 3 * MIB),
    "inputs.jsonl is not JSON": forged("inputs.jsonl", lambda: b"[" * 500_000 + b"\n"),
    "state.json is not JSON": forged("state.json", lambda: b"7" * MIB),
    "too many parts": crowded,
}


def cap_memory():
    import resource  # Windows has none

    resource.setrlimit(resource.RLIMIT_DATA, (512 * MIB,) * 2)


@pytest.mark.linux("a limit on memory")
@pytest.mark.parametrize("words", BOMBS)
def test_a_bomb_is_refused_under_a_memory_cap(words, home):
    BOMBS[words]()
    env = {"LANDWRIGHT_HOME": str(home)}
    result = fork_server.run(["verify", "bomb.lw", "--json"], env, timeout=60, first=cap_memory)
    assert result.returncode == 4
    assert words in json.loads(result.stdout)["error"]["message"]


def test_the_limits_lie_above_a_hundred_hours_of_a_deed_on_every_tick():
    ticks, parts = 100 * 72_000, parts_of("good.lw")
    for name in ("inputs.jsonl", "timeline.jsonl"):
        assert 10 * len(parts[name]) * ticks / 200 < limits.max_bytes(name)
    assert 10 * ticks <= limits.MAX_TICKS


def test_mods_cannot_keep_more_state_than_a_save_may_hold():
    mods = [verb_mod(f"m{n}", "deed.state['hoard'] = 'x' * 60_000") for n in range(18)]
    with Session.new(**FLAT, setup=Setup(mods=mods)) as game:
        *fine, last = (game.do(f"m{n}:go", (5, 5)) for n in range(18))
        game.save("hoard.lw")
    assert ({one.outcome for one in fine}, last.outcome) == ({"done"}, "fault")
    assert verify("hoard.lw", Setup(mods=mods)).summary.deeds == 17


def test_verifying_can_be_bounded_in_time():
    body = "time.sleep(os.environ.get('LD_LIBRARY_PATH') == '/nap')\nheight += 1"
    install(verb_mod("slow", body, top="import os, time", cost=0))
    report("run", script(step("go", repeat=1000), **FLAT), "-o", "slow.lw")
    assert report("verify", "slow.lw", "--timeout", 60)["deeds"] == 1000
    found = error(
        "verify", "slow.lw", "--timeout", 1, status=1, env={"LD_LIBRARY_PATH": "/nap"}, timeout=60
    )
    assert (found["kind"], "within 1.0 s" in found["message"]) == ("unverifiable", True)


def test_keys_of_any_depth_are_refused_in_words():
    Path("deep.toml").write_text("[[step]]\nparams" + ".a" * 700 + " = 1")
    assert "nested over 100 deep" in error("run", "deep.toml", "-o", "a.lw", status=2)["message"]


def test_a_script_too_long_to_parse_at_once_keeps_its_steps_and_line_numbers():
    one = "[[step]]\nwait = 1 # " + "padding " * 100 + "\n"
    Path("long.toml").write_text("size = 64\n" + one * 1000)
    assert report("run", "long.toml", "-o", "long.lw")["ticks"] == 1000
    Path("long.toml").write_text("size = 64\n" + one * 999 + "[[step]]\nwait = ?\n")
    assert "line 2001" in error("run", "long.toml", "-o", "b.lw", status=2)["message"]


@pytest.mark.posix("a named pipe")
def test_a_pipe_is_refused_and_not_waited_on():
    os.mkfifo("pipe.lw")
    with pytest.raises(InvalidInput, match="a pipe or a device"):
        verify("pipe.lw")
