"""noguess pairs compare."""

import tomllib
from collections.abc import Iterator
from operator import attrgetter
from typing import Annotated

from typer import Option

import pairs_logic as pairs
from pairs_logic.comparing import Trial
from pairs_logic.players import TIPS

from ..job import Job, invalid_row
from ..options import errors_name
from ..output.figures import chance_text, mean_text
from ..output.keys import csv_columns
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from ..results.comparisons import HABITS, RULES, ComparisonResult, Experiment, Variant
from ..results.scores import SIMULATED

_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def _measure(title: str, name: str, form: str) -> Column[ComparisonResult]:
    def cell(result: ComparisonResult) -> str | None:
        mean, difference = attrgetter(name, f"{name}_difference")(result)
        if not result.baseline:
            return mean_text(difference, f"+{form}")
        return chance_text(mean, 1) if name == "win_rate" else mean_text(mean, form)

    return Column(title, cell, numeric=True)


COLUMNS: tuple[Column[ComparisonResult], ...] = (
    Column("player"),
    Column("variant", lambda result: f"{result.setting}={str(result.value).lower()}"),
    _measure("wins", "win_rate", ".1%"),
    _measure("adds", "adds_used", ".2f"),
    _measure("hints", "hints_used", ".2f"),
    _measure("score", "score", ",.0f"),
)


def compare(
    job: Job,
    vary: Annotated[
        list[str],
        Option(
            help="A rule or habit and its values, the first being the baseline: adds=3,4,5 or "
            "check_wrap=on,off. without_tip=all switches off each tip in turn. Repeatable.",
            metavar="SETTING=A,B,C",
        ),
    ],
) -> None:
    """What if: play the same deals under other rules or habits, and give paired differences."""
    experiments = [each for text in vary for each in _experiments(job, text)]

    def work(records: list[Record]) -> list[list[Trial] | str]:
        try:
            return [[each.trial(job.as_dealt(records[0]).position) for each in experiments]]
        except pairs.DealError as error:
            return [f"under --vary {' and '.join(vary)}: {error}"]

    def rows() -> Iterator[list[Row]]:
        trials = []
        for ((record, result),) in job.in_chunks(work, 1):
            if isinstance(result, list):
                trials.append(result)
            else:
                yield [invalid_row(record, result)]
        for experiment, own in zip(experiments, zip(*trials, strict=True), strict=False):
            yield [Row(result) for result in experiment.results(own)]

    note = (
        "A player's first line for a setting is its baseline; the others are paired differences.\n"
        f"{SIMULATED}"
    )
    job.write(Layout(csv_columns(ComparisonResult), COLUMNS, footnote=note), rows())
    job.say_caveat(SIMULATED)


def _experiments(job: Job, text: str) -> list[Experiment]:
    with errors_name("--vary"):
        variants = parse_variants(text)
        for variant in variants:
            variant.player(pairs.Player())
            variant.position(pairs.Position(b"\x01", 0, 0, job.config.rules))
    return [
        Experiment(job.setup, name, variants, job.config.plays)
        for name in job.config.players
        if name != "random" or variants[0].setting in (*RULES, "opening_adds")
    ]


def parse_variants(text: str) -> list[Variant]:
    setting, _, listed = text.partition("=")
    setting = setting.strip().replace("-", "_").rpartition(".")[2]
    setting = "starting_hints" if setting == "hints" else setting
    words = [word.strip() for word in listed.split(",") if word.strip()]
    if setting == "without_tip":
        tips = (
            list(TIPS)
            if words == ["all"]
            else [word.replace("-", "_") for word in words if word != "none"]
        )
        if not tips or not set(tips) <= set(TIPS):
            raise ValueError(f"without_tip takes all, or some of {', '.join(TIPS)}")
        return [Variant(setting, tip) for tip in ("none", *tips)]
    if setting not in (*RULES, *HABITS):
        raise ValueError(
            f"{setting!r} can't be varied on one deal; these can: "
            f"{', '.join((*RULES, *HABITS, 'without_tip'))}"
        )
    if len(words) < 2:
        raise ValueError(
            f"give two or more values, the baseline first, such as adds=5,4,3; not {text!r}"
        )
    return [Variant(setting, _value(word)) for word in words]


def _value(word: str) -> object:
    try:
        return (
            _SWITCHES[word.lower()]
            if word.lower() in _SWITCHES
            else tomllib.loads(f"v = {word}")["v"]
        )
    except tomllib.TOMLDecodeError:
        return word
