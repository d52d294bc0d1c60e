"""Time noguess beside its baselines, in one run, and print one table of ratios.

Each round times a baseline right before what is compared with it, so that a machine whose speed
drifts moves both. The table gives the median round.
"""

import argparse
import gc
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr
from functools import partial
from io import StringIO
from itertools import chain, cycle, islice, permutations
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple
from unittest.mock import patch

import puzzlekit
from rich.console import Console
from rich.table import Table

import pairs_logic as pairs
import tatami_logic as tatami
from noguess.cli.main import execute
from tatami_logic.compiled import batch

BOARDS, PEER_BOARDS, DEALS, PLAIN_GAMES = 20_000, 100, 10_000, 200
PLAYS = 200_000
RENAMINGS = list(permutations("1234"))
NOGUESS = (sys.executable, "-m", "noguess")
# A small go-between, because a child's peak memory starts from that of its parent.
PEAK_MEMORY = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
Record = dict[str, Any]


class Case(NamedTuple):
    name: str
    baseline: str


class Timing(NamedTuple):
    ours: float
    baseline: float


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*words: object, status: int = 0) -> float:
    def finish() -> None:
        done = subprocess.run(list(map(str, words)), capture_output=True, text=True)
        if done.returncode != status:
            sys.exit(done.stderr)

    return seconds(finish)


def peer_text(board: tatami.Board) -> str:
    room = board.room
    givens = [" ".join(row.replace(".", "-")) for row in board.givens]
    rows = room.lines[: room.height]
    mats = [
        " ".join(str(room.mats.index(room.mat_of[square]) + 1) for square in row.squares)
        for row in rows
    ]
    return "\n".join([f"{room.height} {room.width}", *givens, *mats])


def as_nested_arrays(record: Record) -> Record:
    labels = sorted(set("".join(record["mats"])))
    mats = [list(map(labels.index, row)) for row in record["mats"]]
    givens = [list(map(int, row.replace(".", "0"))) for row in record["givens"]]
    return record | {"mats": mats, "givens": givens}


def as_flat_arrays(record: Record) -> Record:
    nested = as_nested_arrays(record)
    return record | {key: list(chain.from_iterable(nested[key])) for key in ("mats", "givens")}


FORMS: dict[str, Callable[[Record], Record]] = {
    "clean records": dict,
    "an own key": lambda record: record | {"seed": 12345},
    "nested arrays": as_nested_arrays,
    "flat arrays": as_flat_arrays,
}


def peer_rate(texts: Sequence[str]) -> float:
    return len(texts) / seconds(lambda: [puzzlekit.solve(text, "patchwork") for text in texts])


def play_plainly(
    position: pairs.Position, choose: Callable[[Sequence[pairs.Pair]], pairs.Pair]
) -> None:
    game = pairs.Game(position)
    while game.cells and ((options := game.pairs()) or game.adds_left):
        game.play(choose(options) if options else "add")


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self.out = folder, ("--format", "jsonl", "--out", folder / "out.jsonl")
        self.generate = (*NOGUESS, "tatami", "generate", "--level", 5, "--count", BOARDS)
        command(*self.generate, "--out", folder / "made.jsonl")
        command(*self.generate, "--unique-only", "--out", folder / "unique.jsonl")
        self.records = list(map(json.loads, (folder / "made.jsonl").read_text().splitlines()))
        self.boards = [tatami.Board(record["mats"], record["givens"]) for record in self.records]
        self.peer_texts = list(map(peer_text, self.boards[:PEER_BOARDS]))
        unique = map(json.loads, (folder / "unique.jsonl").read_text().splitlines()[:PEER_BOARDS])
        self.unique_texts = [
            peer_text(tatami.Board(board["mats"], board["givens"])) for board in unique
        ]
        self.deals = [pairs.deal(seed) for seed in range(DEALS)]
        lines = (
            json.dumps({"id": index, "rows": deal.rows}) + "\n"
            for index, deal in enumerate(self.deals)
        )
        (folder / "deals.jsonl").write_text("".join(lines))
        self._warm_up_and_agree()

    def _warm_up_and_agree(self) -> None:
        tatami.grade(self.boards[0])
        self.beyond_rate()
        pairs.solve(self.deals[0])
        pairs.score(self.deals[0])
        for text, ours in zip(self.peer_texts, tatami.check_many(self.boards), strict=False):
            theirs = str(puzzlekit.solve(text, "patchwork").sol_grid).split()[2:]
            if "".join(theirs) != "".join(ours.solution or ()):
                sys.exit(f"puzzlekit and noguess disagree on {ours.board!r}")

    def file_of(self, count: int, form: str = "clean records") -> Path:
        """The boards over and over, under new ids. noguess remembers tilings, never boards."""
        path = self.folder / f"{count} {form}.jsonl"
        if not path.exists():
            records = list(map(FORMS[form], self.records))
            with path.open("w") as file:
                for index, record in enumerate(islice(cycle(records), count)):
                    file.write(json.dumps(record | {"id": f"b{index}"}) + "\n")
        return path

    def form_beside_clean(self, form: str) -> Timing:
        """Seconds to check 200,000 boards in a form that generators write, and as clean records."""
        files = self.file_of(200_000, form), self.file_of(200_000)
        return Timing(*(command(*NOGUESS, "tatami", "check", file, *self.out) for file in files))

    def beyond_rate(self) -> float:
        unique = self.folder / "unique.jsonl"
        return BOARDS / command(
            *NOGUESS, "tatami", "check", unique, "--beyond", *self.out, status=1
        )

    def plain_rate(self) -> float:
        choose = random.Random(0).choice
        deals = self.deals[:PLAIN_GAMES]
        return PLAIN_GAMES / seconds(lambda: list(map(play_plainly, deals, cycle([choose]))))

    def tatami_rate(self, name: str, count: int) -> float:
        return count / command(*NOGUESS, "tatami", name, self.file_of(count), *self.out)

    def rates(self) -> dict[Case, Timing]:
        many, cores, player = self.boards * 5, os.cpu_count() or 1, pairs.PLAYERS["random"]
        deals = self.deals[:PLAIN_GAMES]
        against_peer: dict[str, Callable[[], float]] = {
            "check, in memory": lambda: (
                len(many) / seconds(lambda: tatami.check_many(many, jobs=cores))
            ),
            "check, command, 200,000 boards": lambda: self.tatami_rate("check", 200_000),
            "grade, command, 20,000 boards": lambda: self.tatami_rate("grade", BOARDS),
            "generate, command, 20,000 boards": lambda: BOARDS / command(*self.generate, *self.out),
        }
        against_plain: dict[str, Callable[[], float]] = {
            "random player, one core": lambda: (
                200
                * len(deals)
                / seconds(lambda: [pairs.simulate(deal, player, 200) for deal in deals])
            ),
            "pairs solve, command, 10,000 deals": lambda: (
                DEALS / command(*NOGUESS, "pairs", "solve", self.folder / "deals.jsonl", *self.out)
            ),
        }
        timings = {}
        for baseline, rate, cases in (
            ("puzzlekit", partial(peer_rate, self.peer_texts), against_peer),
            (
                "puzzlekit",
                partial(peer_rate, self.unique_texts),
                {"check --beyond, command, 20,000 boards": self.beyond_rate},
            ),
            ("plain game", self.plain_rate, against_plain),
        ):
            for name, ours in cases.items():
                theirs = rate()
                timings[Case(name, baseline)] = Timing(ours(), theirs)
        return timings

    def fitting(self) -> Timing:
        """Seconds to fit a log in which each play has its own board, and to grade those boards."""
        log, draw = self.folder / "log.jsonl", random.Random(0)
        grades = [grade for _, grade in tatami.grade_many(self.boards)]
        player, level, pace = 0, 5, 1.0
        with log.open("w") as file:
            for index, (record, grade) in enumerate(
                islice(cycle(zip(self.records, grades, strict=True)), PLAYS)
            ):
                usual = tatami.PLAYERS["expert"].estimate(grade).seconds if grade else 0
                took, clock = usual * pace * draw.lognormvariate(0, 0.3), 205 - 5 * level
                outcome = "timeout" if took > clock else "finished"
                play = {
                    "player": player,
                    "level": level,
                    "seconds": min(took, clock),
                    "outcome": outcome,
                }
                renamed = str.maketrans("1234", "".join(RENAMINGS[index // BOARDS]))
                givens = [row.translate(renamed) for row in record["givens"]]
                file.write(json.dumps(play | {"mats": record["mats"], "givens": givens}) + "\n")
                level += 1
                if took > clock or level > 40:
                    player, level, pace = player + 1, 5, draw.lognormvariate(0, 0.35)
        fit = command(*NOGUESS, "tatami", "calibrate", "--log", log)
        return Timing(fit, command(*NOGUESS, "tatami", "grade", log, *self.out))

    def start_up(self) -> Timing:
        pairs_of_runs = [
            (
                command(*NOGUESS, "tatami", "check", self.file_of(1)),
                command(sys.executable, "-c", "import numba"),
            )
            for _ in range(9)
        ]
        return Timing(*map(median, zip(*pairs_of_runs, strict=True)))

    def serial_part(self) -> Timing:
        """Seconds outside the compiled code, and in all, of a check on one thread."""
        words = "tatami", "check", self.file_of(1_000_000), "--jobs", 1, *self.out
        spent, compiled = [], batch.deduce_all

        def timed(*arguments: Any) -> bool:
            spent.append(seconds(lambda: compiled(*arguments)))
            return False  # none of these boards stalls

        with patch.object(batch, "deduce_all", timed), redirect_stderr(StringIO()):
            gc.disable()
            whole = seconds(lambda: execute(list(map(str, words))))
            gc.enable()
        return Timing(whole - sum(spent), whole)

    def volume(self, count: int) -> tuple[float, float]:
        """Seconds and peak megabytes."""
        words = (
            sys.executable,
            "-c",
            PEAK_MEMORY,
            *NOGUESS,
            "tatami",
            "check",
            self.file_of(count),
            *self.out,
        )
        start = time.perf_counter()
        peak = subprocess.run(list(map(str, words)), check=True, capture_output=True).stdout
        return time.perf_counter() - start, int(peak) / (
            1 << (20 if sys.platform == "darwin" else 10)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = defaultdict(list)
    table = Table("case", "noguess", "baseline", "ratio (range)")
    count = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for _ in range(count):
            for case, timing in bench.rates().items():
                rounds[case].append(timing)
        for case, timings in rounds.items():
            timings.sort(key=lambda timing: timing.ours / timing.baseline)
            low, middle, high = (timings[index] for index in (0, len(timings) // 2, -1))
            ratios = (
                f"{timing.ours / timing.baseline:,.{int(timing.ours < 20 * timing.baseline)}f}"
                for timing in (middle, low, high)
            )
            baseline = f"{case.baseline}, {middle.baseline:,.0f}/s"
            table.add_row(
                case.name,
                f"{middle.ours:,.0f}/s",
                baseline,
                "{}× ({}–{})".format(*ratios),
            )
        (small, small_peak), (large, large_peak) = map(bench.volume, (100_000, 1_000_000))
        for name, baseline, unit, (ours, theirs) in (
            *(
                (f"check, with {form}", "clean records", "s", bench.form_beside_clean(form))
                for form in list(FORMS)[1:]
            ),
            ("calibrate, 200,000 plays", "grading its boards", "s", bench.fitting()),
            ("warm run on one board", "import numba", "s", bench.start_up()),
            ("check, 1,000,000 boards", "100,000 boards", "s", (large, small)),
            ("its peak memory", "100,000 boards", "MB", (large_peak, small_peak)),
            ("its serial part", "all its work", "s", bench.serial_part()),
        ):
            beside = f"{baseline}, {theirs:.3g} {unit}"
            table.add_row(name, f"{ours:.3g} {unit}", beside, f"{ours / theirs:.2f}×")
    Console(width=140).print(table)


if __name__ == "__main__":
    main()
