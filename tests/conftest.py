import gc
import json
from dataclasses import dataclass

import pytest
from effort import EFFORT
from hypothesis import HealthCheck, settings

from noguess.cli.main import execute
from noguess.reporting.page.charts.frame import Chart

gc.set_threshold(200_000)  # as the command does; it saves about a quarter of the time
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50 * EFFORT,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def results(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


@pytest.fixture
def noguess(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder: noguess("tatami check", "boards.jsonl")."""
    monkeypatch.chdir(tmp_path)

    def call(words, *more):
        status = execute([*words.split(), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return call


@pytest.fixture
def save(tmp_path):
    """Write records as JSON lines, or a text or bytes as they are, and return the file's name."""

    def call(content, name="input.jsonl"):
        if isinstance(content, list):
            content = "".join(f"{json.dumps(record)}\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return call


@pytest.fixture
def no_charts(monkeypatch):
    """They take most of a small report's time."""
    for game in ("tatami", "pairs"):
        monkeypatch.setattr(
            f"noguess.reporting.page.charts.{game}.chart",
            lambda title, kind, _: Chart(title, kind, ""),
        )
