"""`breakpoint()` in a mod, with and without --debug."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from kit import FLAT, PLAIN, install, landwright, report, script, step, verb_mod
from landwright import Session
from player import MIDDLE, PATIENCE_S

BODY = "breakpoint()\namount = 3\nshapes.lift(height, amount)"
SHAPES = "def lift(cells, by):\n    cells += by  # the lifting\n"
RUN = "run", "script.toml", "-o", "a.lw"
COMMAND = sys.executable, "-m", "landwright", *RUN, "--debug", "--json"


@pytest.fixture
def stopping():
    script(step("stops:go"), step("stops:go"), **FLAT)
    return verb_mod("stops", BODY, top="from . import shapes", files={"shapes.py": SHAPES})


def debugged(*typed):
    lines = "".join(f"{line}\n" for line in typed)
    ended = subprocess.run(COMMAND, input=lines, capture_output=True, text=True, timeout=PATIENCE_S)
    return json.loads(ended.stdout), ended.stderr


def test_it_lists_steps_and_quits_in_a_worker_that_stays_confined(stopping, monkeypatch):
    install("--link", stopping)
    monkeypatch.setenv("ACME_API_KEY", "hush-12345678")
    Path("diary").write_text("private")
    first = [
        f"p open({str(Path('diary').absolute())!r}).read()",
        "p 'key', __import__('os').environ.get('ACME_API_KEY')",
        "print(chr(27) + '[2J')",
        "break shapes.py:2",
        "continue",
        "list",
        "where",
        "!by = 7",
        *["next"] * 3,
    ]
    data, shown = debugged(*first, "continue", "p 'by', by", "quit")
    assert "a mod cannot read" in shown
    assert "('key', None)" in shown
    assert "\\x1b[2J" in shown
    assert "->\t    cells += by  # the lifting" in shown
    assert "scope.py" not in shown
    assert "('by', 3)" in shown
    assert [(one["tick"], one["reason"][:21]) for one in data["faults"]] == [
        (2, "you quit the debugger")
    ]
    with Session.open("a.lw") as game:
        assert game.layer()[30, 30] == PLAIN + 7


def test_the_end_of_the_input_lets_it_run_on_and_the_variable_serves_other_commands(stopping):
    install("--link", stopping)
    data, shown = debugged()
    assert (data["deeds"], shown.count("(Pdb)")) == (2, 1)
    assert "LANDWRIGHT_DEBUG=1" in landwright("verify", "a.lw", status=1).stderr
    landwright("verify", "a.lw", env={"LANDWRIGHT_DEBUG": "1"}, cold=True)


def test_it_is_a_fault_without_the_flag_and_only_a_linked_mod_stops(stopping):
    install("--link", stopping)
    reason = report(*RUN, status=1)["faults"][0]["reason"]
    assert "add --debug" in reason
    assert reason.endswith(": breakpoint()")
    install(verb_mod("strangers", "breakpoint()"))
    script(step("strangers:go"), **FLAT)
    assert "(Pdb)" not in landwright(*RUN, "--overwrite", "--debug").stderr


@pytest.mark.posix("a terminal")
def test_in_a_terminal_no_limit_runs_at_the_prompt_and_ctrl_c_ends_the_run(stopping):
    install("--link", stopping)
    ours, theirs = os.openpty()
    env = os.environ | {"LANDWRIGHT_TIMEOUT": "0.3"}

    def wait_for(text):
        shown = b""
        while text not in shown:
            assert select.select([ours], [], [], PATIENCE_S)[0], shown
            shown += os.read(ours, 4096)
        return shown

    with subprocess.Popen(COMMAND, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as host:
        try:
            wait_for(b"(Pdb) ")
            time.sleep(4)  # code that sleeps gets 3 seconds
            os.write(ours, b"until 7\n")
            assert b"-> shapes.lift" in wait_for(b"(Pdb) ")
            os.write(ours, b"p sum(iter(int, 1))\n")  # a hang is still stopped
            assert b"go()" in wait_for(b"(Pdb) ")  # the next deed
            host.send_signal(signal.SIGINT)
            assert host.wait(PATIENCE_S) == 130
        finally:
            host.kill()
            os.close(ours)
            os.close(theirs)


def test_the_window_lives_on_at_the_prompt_and_ctrl_c_closes_it_there(stopping, play):
    install("--link", stopping)
    os.mkfifo("stdin")
    player = play("play", "--new", "a.lw", "--size", 64, "--generator", "flat", "--debug")

    def stop(times):
        player.move(*MIDDLE)
        player.do("click", 1)
        frame = player.until(lambda _: player.log.read_text().count("(Pdb)") == times)["frame"]
        player.until(lambda state: state["frame"] > frame + 5)

    player.choose("stops:go")
    stop(1)
    waiting = ["Waiting for the debugger, in the terminal..."]
    player.until(lambda state: state["texts"].get("state") == waiting)
    Path("stdin").write_text("continue\n")
    player.until(lambda state: state["deeds"] == 1)
    player.do("key", "b")  # its replay goes past the breakpoint
    player.until(lambda state: "stops:go" in str(state["texts"].get("blame")))
    stop(2)
    player.signal(signal.SIGINT)
    player.ended()


def test_a_worker_keeps_the_terminal_between_its_prompts(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_DEBUG", "1")
    program = """
import threading, time
from landwright.worker.process.prompt import Prompt
first, second = Prompt(threading.Event()), Prompt(threading.Event())
lines = [first.ask("")]
other = threading.Thread(target=lambda: print(lines, second.ask("")))
other.start()
while not second.is_open:
    time.sleep(0.01)
lines.append(first.ask(""))
first.close()
other.join()
"""
    options = {"input": b"a\nb\nc\n", "capture_output": True, "timeout": PATIENCE_S}
    assert subprocess.run([sys.executable, "-c", program], **options).stdout.strip() == (
        b"['a\\n', 'b\\n'] c"
    )


def test_timings_leave_out_the_wait_at_a_prompt(stopping):
    install("--link", stopping)
    debugged()
    command = sys.executable, "-m", "landwright", "verify", "a.lw", "--timings", "--json"
    env = os.environ | {"LANDWRIGHT_DEBUG": "1"}
    ended = subprocess.run(command, input=b"", capture_output=True, env=env, timeout=PATIENCE_S)
    assert json.loads(ended.stdout)["timings"]["contributions"] == []
