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


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP])
def test_a_bar_shows_on_a_terminal_and_a_signal_leaves_the_earlier_file(tmp_path, ending):
    logic_board()
    out = tmp_path / "out.jsonl"
    out.write_text("earlier")
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [*NOGUESS, *ENDLESS, "--out", out],
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
    ) as process:
        shown, give_up = b"", time.monotonic() + 90
        while b"/100000000" not in shown and time.monotonic() < give_up:
            shown += os.read(ours, 4096) if select.select([ours], [], [], 1)[0] else b""
        process.send_signal(ending)
        assert process.wait(30) == -ending
    assert b"/100000000" in shown
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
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
        ('[{"rows": ["12"]}', ',"12"', 129, "over 128 MB"),
        ('{"rows": ["…"]}', "1", 40, "over 8 MB"),
        ('{"mats": [', "[0],", 1, "not valid JSON"),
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
    start, _, end = start.partition("…")
    path.write_text(start + piece * ((megabytes << 20) // len(piece)) + end)
    done = run("convert", path, preexec_fn=cap)
    path.unlink()
    assert done.returncode == 2
    assert said in done.stdout


def test_the_cache_notices_edits_and_damage_and_its_absence_is_survived(tmp_path):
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
        "from noguess_core.compiling.watching import on_first_compile\n"
        "from pairs_logic.compiled.caller import ask\n"
        "with on_first_compile(lambda _: print('compiling')): print(ask())"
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
        return int(done.stdout.split()[-1]), "compiling" in done.stdout

    assert [ask(1), ask(1), ask(2)] == [(1, True), (1, False), (2, True)]
    for damage in (
        lambda data: b"",
        lambda data: data[:99],
        lambda data: data[:900] + bytes(900) + data[1800:],
    ):
        for path in (compiled / "__pycache__").glob("*.nb[ic]"):
            path.write_bytes(damage(path.read_bytes()))
        assert ask(2) == (2, True)
    assert ask(2) == (2, False)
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


def test_no_failure_of_ours_ends_with_status_1(noguess, save, monkeypatch):
    def broken(*_, **__):
        raise EOFError

    monkeypatch.setattr("tatami_logic.verdicts.gate.check_many", broken)
    assert noguess("tatami check", save([record(logic_board())])).status == 2


@pytest.mark.parametrize("command", ["convert", "tatami repair", "report"])
@pytest.mark.parametrize("inputs", ["nosuch.jsonl", "input.jsonl nosuch.jsonl", "junk.txt"])
def test_earlier_output_stays_when_input_is_lost(noguess, save, tmp_path, command, inputs):
    save([record(logic_board())]), save("{", "junk.txt")
    name = "out/index.html" if command == "report" else "out/earlier.jsonl"
    earlier = save('<meta name="generator" content="noguess', name)
    ran = noguess(f"{command} {inputs} --out", "out" if command == "report" else earlier)
    assert (ran.status, "left as it was" in ran.err) == (2, True)
    assert (tmp_path / earlier).read_text().endswith('content="noguess')


def test_out_may_name_standard_output_that_is_appended_to(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as file:
        run("config", "--out", "/dev/stdout", stdout=file, stderr=subprocess.PIPE)
    assert log.read_text().startswith("earlier\n# Settings")


def test_a_strange_environment(tmp_path):
    strange = {"MPLBACKEND": "module://matplotlib_inline.backend_inline", "NUMBA_DISABLE_JIT": "1"}
    (temporary := tmp_path / "temporary").mkdir()
    strange |= {"MPLCONFIGDIR": f"{os.devnull}/nowhere", "TMPDIR": str(temporary)}
    environment = os.environ | strange | {"PYTHONIOENCODING": "ascii"}
    board = json.dumps(record(logic_board(), "é", level=1))
    assert run("report", "-", "--out", tmp_path, input=board, env=environment).returncode == 0
    assert list(temporary.iterdir()) == []
    ours, theirs = pty.openpty()
    done = run(
        "tatami", "check", "-", input=board, env=environment, stdout=theirs, stderr=subprocess.PIPE
    )
    assert (done.returncode, b"calls for 6?6" in os.read(ours, 9999)) == (1, True)


def test_the_least_clock(noguess, save):
    config = save(
        "[tatami]\nlevels.5.clock = 5e-324\nplayers.regular = { tap = 0, skill_spread = 1 }", "c"
    )
    for command in ("grade", "levels"):
        ran = noguess(
            f"tatami {command} --format jsonl --config",
            config,
            save([record(logic_board(), level=5)]),
        )
        assert ran.results[0]["finish_chance"] == 0


def test_wildcards_are_expanded_if_the_shell_did_not(noguess, save):
    for name in ("b[1].jsonl", "b[2].jsonl"):
        save([{"id": name, "rows": DEAL}], name)
    assert [result["id"] for result in noguess("convert b[*.jsonl").results] == [
        "b[1].jsonl",
        "b[2].jsonl",
    ]
    assert noguess("convert c*.jsonl").status == 2


def test_csv_survives_a_spreadsheet(noguess, save):
    ids = ["a;=1+1", "\uff1d1+1"]
    file = save([record(logic_board(), name, level=1) for name in ids])
    lines = noguess("tatami check --format csv", file).out.splitlines()
    assert (
        lines[1].startswith('"a;=1+1",') and lines[2].startswith("'\uff1d") and lines[1].isascii()
    )
    again = noguess("convert", save(noguess("convert --format csv", file).out, "again.csv"))
    assert [result["id"] for result in again.results] == ids
