"""noguess pairs compare."""

import tomllib
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import Annotated

from typer import Option

import pairs_logic as pairs
from pairs_logic.players.player import PLANNING, TIPS

from ..config.pairs_section import AUDIENCE
from ..errors import UserError
from ..job import Job, invalid_row
from ..options import PlayersOption, chosen_players, errors_name
from ..output.figures import chance_text, mean_text
from ..output.keys import csv_columns
from ..output.rows import Column, Layout, Row
from ..output.terminal import warn_once
from ..reading.model import Record
from ..results.comparisons import (
    DEALS_FARMED,
    HABITS,
    OF_A_SERIES,
    RULES,
    ComparisonResult,
    Experiment,
    Variant,
    tip_variants,
)
from ..results.scores import caveat
from ..results.series import by_level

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
            "check_wrap=on,off. without_tip=all tries each tip, and planning. Repeatable.",
            metavar="SETTING=A,B,C",
        ),
    ],
    player: PlayersOption = None,
) -> None:
    """What if: play the same deals under other rules or habits, and give paired differences."""
    if AUDIENCE in (player or ()):
        raise UserError(
            f"--player: {AUDIENCE} is predicted, not played; only score and levels give it"
        )
    shown = chosen_players(player, job.config.players)
    groups = [_experiments(job, text, shown, bool(player)) for text in vary]

    def rows() -> Iterator[list[Row]]:
        records = []
        for record in job.records():
            if problem := record.problem or _refusal(groups, job.as_dealt(record), vary):
                yield [invalid_row(record, problem)]
            else:
                records.append(record)
        for group in groups if records else ():
            yield [Row(result) for result in _results(job, group, records)]

    note = "A player's first line for a setting is its baseline; the others are paired differences."
    columns = COLUMNS
    if any(group[0].variants[0].setting == "without_tip" for group in groups):
        note += "\nA player who never heeds a tip loses nothing without it."
    if any(group[0].variants[0].changes_scoring for group in groups):
        columns += (
            Column("best line", lambda each: each.best_score and f"{each.best_score:,}", True),
        )
        note += f"\nThe best line is the highest score found on the first {DEALS_FARMED} deals."
    footnote = f"{note}\n{caveat(job.config, shown)}"
    job.write(Layout(csv_columns(ComparisonResult), columns, footnote=footnote), rows())
    job.say_caveat(caveat(job.config, shown))


def _refusal(groups: list[list[Experiment]], record: Record, vary: list[str]) -> str | None:
    try:
        for group in groups:
            group[0].set_ups(record.position)
    except ValueError as error:
        return f"under --vary {' and '.join(vary)}: {error}"
    return None


def _results(
    job: Job, group: list[Experiment], records: list[Record]
) -> Iterator[ComparisonResult]:
    variants, deals = group[0].variants, [record.position for record in records]
    best_scores = [
        max(
            each.score
            for each in job.map(partial(variant.best_score, job.setup), deals[:DEALS_FARMED])
        )
        for variant in variants
        if variant.changes_scoring
    ]
    if variants[0].setting in OF_A_SERIES:
        levels = [[each.position for each in own] for own in by_level(records, warn_once).values()]
        if len(levels) == 1:
            warn_once(f"{variants[0].setting} matters only from the second level, and there is one")
        trials = job.run("comparing", lambda each: each.series_trials(levels), group)
    else:
        trials = [job.run(f"comparing {each.player}", each.trial, deals) for each in group]
    for experiment, own in zip(group, trials, strict=True):
        yield from experiment.results(own, best_scores)


def _experiments(job: Job, text: str, players: list[str], are_chosen: bool) -> list[Experiment]:
    with errors_name("--vary"):
        variants = parse_variants(text)
        for variant in variants:
            variant.player(pairs.Player())
            variant.position(pairs.Position(b"\x01", 0, 0, job.config.rules))
        if variants[0].setting == "adds" and job.config.rules.unlimited_adds:
            raise ValueError("adds are unlimited in the config; vary max_rows")
    is_every_tip = text.partition("=")[2].strip() == "all"
    return [
        Experiment(
            job.setup,
            name,
            tip_variants(job.config.players[name]) if is_every_tip else variants,
            job.config.plays,
        )
        for name in players
        if name != "random" or are_chosen or variants[0].setting in (*RULES, "opening_adds")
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
        if not tips or not set(tips) <= {*TIPS, PLANNING}:
            raise ValueError(f"without_tip takes all, or some of {', '.join(TIPS)}, {PLANNING}")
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
