"""Time whole commands beside the same ones of the last release, in one run."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

RELEASE = "3bc4045"
PROJECT = Path(__file__).resolve().parent.parent
JSON_LINES = "--format jsonl --out {folder}/out.jsonl"
RAMP = "[pairs.levels]\n1-10 = { win_rate = { from = 0.75, to = 0.6 } }"


class Case(NamedTuple):
    command: str
    is_first: bool = False
    """Whether it starts with no compiled code."""


CASES = {
    "start of check": Case("tatami check --help"),
    "first check": Case("tatami check {corpus}/tatami/levels.jsonl", is_first=True),
    "first check, failing boards too": Case("tatami check {corpus}/tatami", is_first=True),
    "first report": Case("report --out {folder}/report", is_first=True),
    "warm check": Case("tatami check {corpus}/tatami/levels.jsonl"),
    "warm report": Case("report --out {folder}/report"),
    "check, 1,000,000 boards": Case(f"tatami check {{folder}}/million.jsonl {JSON_LINES}"),
    "grade, 100,000 boards": Case(f"tatami grade {{folder}}/boards.jsonl {JSON_LINES}"),
    "convert, 100,000 boards": Case(f"convert {{folder}}/boards.jsonl {JSON_LINES}"),
    "pairs score, 200 deals": Case(f"pairs score {{folder}}/200.jsonl {JSON_LINES}"),
    "pairs check, 200 deals with targets": Case(
        f"pairs check {{folder}}/aimed.jsonl --config {{folder}}/aim.toml {JSON_LINES}"
    ),
    "pairs generate, 100 deals with targets": Case(
        f"pairs generate --level 1-10 --count 10 --config {{folder}}/aim.toml {JSON_LINES}"
    ),
    "report, 100,000 boards": Case("report {folder}/boards.jsonl --out {folder}/report"),
    "pairs solve, 10,000 deals": Case(f"pairs solve {{folder}}/10000.jsonl {JSON_LINES}"),
    "review, 1,000 solves": Case(f"tatami review {{folder}}/solves.jsonl {JSON_LINES}"),
}


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self.release, self._caches = folder, folder / "release", count()
        self.release.mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=PROJECT)
        subprocess.run(["tar", "-x"], input=archive, cwd=self.release, check=True)
        self.seconds(PROJECT, "tatami generate --count 20000 --out {folder}/made.jsonl")
        made = (folder / "made.jsonl").read_text().splitlines(keepends=True)
        for name, size in (("boards", 100_000), ("million", 1_000_000)):
            with (folder / f"{name}.jsonl").open("w") as file:
                lines = enumerate(islice(cycle(made), size))
                file.writelines(line.replace('"t5', f'"{copy}', 1) for copy, line in lines)
        for size in (200, 10_000):
            self.seconds(PROJECT, f"pairs generate --count {size} --out {{folder}}/{size}.jsonl")
        (folder / "aim.toml").write_text(RAMP)
        aimed = "--level 1-10 --count 20 --config {folder}/aim.toml --out {folder}/aimed.jsonl"
        self.seconds(PROJECT, f"pairs generate {aimed}")
        self._write_solves()
        for checkout in (PROJECT, self.release):  # to fill the cache that warm runs share
            self.seconds(checkout, "report --plays 2 --out {folder}/report")

    def _write_solves(self) -> None:
        """The corpus's boards, with every step of their proofs as entries, removals too."""
        self.seconds(PROJECT, f"tatami explain {{corpus}}/tatami/levels.jsonl {JSON_LINES}")
        with (self.folder / "solves.jsonl").open("w") as file:
            for proof in map(json.loads, (self.folder / "out.jsonl").read_text().splitlines()):
                entries = [
                    dict(zip(("row", "column", "number"), mark, strict=True))
                    | {"rule": step["technique"], "remove": bool(step["remove"])}
                    for step in proof["steps"]
                    for mark in step["place"] + step["remove"]
                ]
                board = {key: proof[key] for key in ("id", "mats", "givens")}
                print(json.dumps(board | {"entries": entries}), file=file)

    def seconds(self, checkout: Path, command: str, is_first: bool = False) -> float:
        places = {"folder": self.folder, "corpus": PROJECT / "corpus"}
        words = [word.format(**places) for word in command.split()]
        cache = {"NUMBA_CACHE_DIR": str(self.folder / str(next(self._caches)))} if is_first else {}
        shutil.rmtree(self.folder / "report", ignore_errors=True)
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "noguess", *words],
            cwd=checkout,
            env=os.environ | cache | {"PYTHONDONTWRITEBYTECODE": ""},
            capture_output=True,
            text=True,
        )
        if done.returncode > 1:
            sys.exit(done.stderr)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", default=[""], help="cases with one of these words")
    asked, table = parser.parse_args(), Table("case", "today", RELEASE, "times as fast (range)")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name, case in CASES.items():
            if not any(words in name for words in asked.only):
                continue
            runs = [
                (
                    bench.seconds(PROJECT, case.command, case.is_first),
                    bench.seconds(bench.release, case.command, case.is_first),
                )
                for _ in range(asked.rounds)
            ]
            ours, theirs = map(median, zip(*runs, strict=True))
            ratios = [old / new for new, old in runs]
            ratio = f"{median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})"
            table.add_row(name, f"{ours:.2f} s", f"{theirs:.2f} s", ratio)
    Console(width=140).print(table)


if __name__ == "__main__":
    main()
