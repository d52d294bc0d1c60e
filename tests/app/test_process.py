"""The real process: signals, pipes, terminals, full disks and caches."""

import csv
import io
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from samples import DEAL, logic_board, record

import pairs_logic
from noguess import __version__

pty, resource = pytest.importorskip("pty"), pytest.importorskip("resource")
NOGUESS = [sys.executable, "-m", "noguess"]
ENDLESS = ["tatami", "generate", "--count", "100000000"]


def run(*arguments, **more):
    done = subprocess.run(
        [*NOGUESS, *map(str, arguments)],
        capture_output="stdout" not in more,
        text=True,
        timeout=120,
        **more,
    )
    assert "Traceback" not in done.stderr
    return done


def test_version_and_help_load_no_numba():
    assert run("--version").stdout == f"noguess {__version__}\n"
    imported = run("tatami", "--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "typer" in imported
    assert "numba" not in imported


def test_standard_input_and_no_bar_in_a_pipe():
    done = run("tatami", "check", "-", "--format", "jsonl", input=json.dumps(record(logic_board())))
    assert (done.returncode, json.loads(done.stdout)["ok"]) == (0, True)
    assert "\x1b" not in done.stderr


def test_a_bar_shows_on_a_terminal_and_ctrl_c_leaves_the_earlier_file(tmp_path):
    logic_board()
    out = tmp_path / "out.jsonl"
    out.write_text("earlier")
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [*NOGUESS, *ENDLESS, "--out", out], stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ) as process:
        shown, give_up = b"", time.monotonic() + 90
        while b"/100000000" not in shown and time.monotonic() < give_up:
            shown += os.read(ours, 4096) if select.select([ours], [], [], 1)[0] else b""
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert b"/100000000" in shown
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("out.jsonl", "earlier")
    ]


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        [*NOGUESS, *ENDLESS], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(60) == 141
        assert b"Traceback" not in process.stderr.read()


def test_a_full_disk_is_an_error_that_loses_nothing(tmp_path):
    logic_board()
    out = tmp_path / "out.jsonl"
    out.write_text("earlier")
    done = run(
        *ENDLESS,
        "--out",
        out,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999)),
    )
    assert (done.returncode, out.read_text(), len(list(tmp_path.iterdir()))) == (2, "earlier", 1)
    assert "can't write to" in done.stderr


def test_out_refuses_an_input_even_through_a_link(noguess, save, tmp_path):
    (tmp_path / "link").symlink_to(save([{"rows": DEAL}]))
    ran = noguess("convert input.jsonl --out link")
    assert ran.status == 2
    assert "overwrite an input" in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on a process's memory")
@pytest.mark.parametrize(
    ("start", "piece", "megabytes", "said"),
    [
        ("", "[", 9, "nested more than"),
        ('[{"rows": ["12"]}', " ", 129, "over 128 MB"),
        ('{"rows": ["', "1", 40, "over 8 MB"),
        ('{"mats": [', "[0],", 7, "not valid JSON"),
        ("", "12\n", 9, "over 8 MB"),
    ],
)
def test_input_past_a_limit_is_refused_under_a_cap_on_memory_and_time(
    tmp_path, start, piece, megabytes, said
):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    path = tmp_path / "big.txt"
    path.write_text(start + piece * ((megabytes << 20) // len(piece)))
    done = run("convert", path, preexec_fn=cap)
    path.unlink()
    assert done.returncode == 2
    assert said in done.stdout


def test_the_cache_notices_an_edited_callee_and_its_absence_is_survived(tmp_path):
    shutil.copytree(
        Path(pairs_logic.__file__).parent,
        tmp_path / "pairs_logic",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    compiled = tmp_path / "pairs_logic" / "compiled"
    (compiled / "caller.py").write_text(
        "from .callee import answer\nfrom .jit import entry\n@entry\ndef ask(): return answer()"
    )
    blocked = tmp_path / "a-file"
    blocked.touch()
    environment = os.environ | dict.fromkeys(
        ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked / "nowhere")
    )
    code = (
        "from noguess.output.terminal import *; announce_compiling(); from "
        "pairs_logic.compiled.caller import ask; print(ask())"
    )

    def ask(answer):
        (compiled / "callee.py").write_text(
            f"from .jit import inner\n@inner\ndef answer(): return {answer}"
        )
        done = subprocess.run(
            [sys.executable, "-B", "-c", code],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            check=True,
        )
        return int(done.stdout), "compiling" in done.stderr

    assert [ask(1), ask(1), ask(2)] == [(1, True), (1, False), (2, True)]
    shutil.rmtree(compiled / "__pycache__")
    (compiled / "__pycache__").touch()  # even root can't write into a file
    assert ask(2) == (2, True)


def test_users_text_stays_text(noguess, save):
    ids = ["\x1b[2J[bold]x\n\u202e", "=1+1", "@cmd", "a\rb"]
    deals = save([{"id": name, "rows": ["55"]} for name in [*ids, ids[0]]])
    ran = noguess("pairs replay", deals)
    assert "\\u001b[2J[bold]x\\u000a\\u202e" in ran.out
    assert "\x1b" not in ran.out + ran.err
    rows = csv.DictReader(io.StringIO(noguess("pairs replay --format csv", deals).out, newline=""))
    assert [row["id"] for row in rows][:4] == [ids[0], "'=1+1", "'@cmd", "a\rb"]
