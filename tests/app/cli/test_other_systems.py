"""What Windows and macOS do differently, tried on any system."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from reading import BOARD
from samples import record

from noguess.calls.invocation import Invocation
from noguess.reading.sources import Source


@pytest.mark.parametrize(("machine", "may_be_new"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_gets_a_numba_that_has_wheels(machine, may_be_new):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    wanted = [Requirement(text) for text in project["dependencies"] if text.startswith("numba")]
    holding = [one.specifier for one in wanted if not one.marker or one.marker.evaluate(mac)]
    assert all("0.63.0" in versions for versions in holding) is may_be_new
    assert all("0.62.1" in versions for versions in holding)


def test_advised_commands_and_ids_are_the_same_with_backslashes(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(os, "sep", "\\")
        command = Invocation(["my boards\\a.csv"]).command("tatami check", "--id", "it's")
        name = Source("in\\a.csv").name
    assert (command, name) == ('noguess tatami check "my boards/a.csv" --id "it\'s"', "in/a.csv")


def test_a_file_that_is_open_in_excel_leaves_the_report_whole(
    noguess, save, no_charts, monkeypatch
):
    noguess("report --out r", save([record(BOARD)]))
    before, replace = {path: path.read_bytes() for path in Path("r").iterdir()}, Path.replace

    def locked(path, target):
        if "tatami.csv" in (path.name, target.name):
            raise PermissionError(13, "Access is denied", str(path))
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    ran = noguess("report --out r", save([record(BOARD, "other")]))
    assert (ran.status, "is tatami.csv open in another program?" in ran.err) == (2, True)
    assert {path: path.read_bytes() for path in Path("r").iterdir()} == before


def test_standard_error_is_utf_8_whatever_the_code_page(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "noguess", "config", "--config", "畳.toml"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert done.stderr.decode("utf-8").startswith("error: 畳.toml")


def test_a_tilde_is_expanded(noguess, save, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    save([record(BOARD)], "home/a.jsonl")
    save("", "home/game.toml")
    assert noguess("tatami check ~/a.jsonl --config ~/game.toml --out ~/r.csv").status == 0
    assert (tmp_path / "home" / "r.csv").read_text().startswith("id,level,ok")
