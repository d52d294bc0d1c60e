"""A config written as TOML, with a comment on each setting."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import tatami_logic as tatami
from pairs_logic import PLAYERS, Audience

from . import Config
from .pairs_section import DealTarget
from .tatami_section import FitCheck

COMMENTS = {
    "without": "techniques switched off; mat-place and mat-supply are assumed techniques",
    "last_level": "a level past 40 needs a clock below",
    "fixed": "assumed: seconds that every board takes",
    "sweep": "assumed: seconds per square swept in a round of tier 1, 2, 3",
    "tap": "assumed: seconds per tap",
    "spread": "assumed: standard deviation of the log of a play's time",
    "empty_square": "assumed: seconds per empty square; 0 if only fixed is set",
    "skill_spread": "assumed: standard deviation of the log of a player's lasting pace",
    "fitted_to": "plays that the model was fitted to; make it 0 if you change a cost",
    "plays": "simulated plays of each deal by each player",
    "columns": "assumed: squares in a row",
    "rows": "rows in a fresh deal",
    "adds": "adds a level, unless a record has adds_left",
    "starting_hints": "hints at the start, unless a record has hints_left",
    "hints_earned": "hints for each level cleared",
    "diagonals": "whether numbers connect along diagonals",
    "copies_start": "assumed; or after-last-number, new-row",
    "add_when": "assumed; or no-pair",
    "short_row_pays": "assumed: an emptied short last row pays row_points",
    "idle_hint_spent": "assumed: whether a hint is spent when there is no pair",
    "pair_points": "for each pair",
    "row_points": "for each removed row",
    "clear_points": "for clearing the level",
    "unused_add_points": "for each add left when the level is cleared",
    "emptied_rows_stay": "whether an emptied row stays on the board; it pays either way",
    "max_rows": "an add that would make more rows isn't allowed; 0 for no cap",
    "unlimited_adds": "whether only max_rows limits the adds",
    "gap_bonus": "on top of pair_points, for a pair across cleared squares",
    "diagonal_bonus": "likewise, on a diagonal",
    "wrap_bonus": "likewise, on the wrap",
    "hints_bank": "whether unused hints are kept for the next level",
    "like": "the player whose habits a new one starts from",
    "look_ahead": "assumed: chance per turn of preferring the pair that leaves the most pairs",
    "overlook_adjacent": "assumed: chance per look of missing a pair that shares an edge",
    "overlook_gap": "assumed: likewise, across cleared squares",
    "overlook_diagonal": "assumed: likewise, on a diagonal",
    "overlook_wrap": "assumed: likewise, on the wrap",
    "empty_rows": "assumed: chance per turn of aiming to empty a row",
    "check_wrap": "assumed: chance per look of checking the wrap",
    "hold_adds": "assumed: chance of resisting an impatient add",
    "mind_fives": "assumed: chance per turn of taking or freeing a five",
    "impatience": "assumed: chance of wanting an add with one or two pairs in sight",
    "opening_adds": "assumed: adds used before anything else",
}


def config_text(config: Config) -> str:
    title = (
        "# Settings for noguess --config FILE. Keep only what you change.\n"
        '# "assumed" marks what the games don\'t state and nobody has measured.\n'
    )
    return "\n".join([title, tatami_text(config), pairs_text(config)])


def tatami_text(config: Config) -> str:
    parts = [
        section("tatami", {"without": config.without, "last_level": len(config.schedule)}),
        _tatami_levels(config.schedule),
        *(time_section(name, model) for name, model in config.time_models.items()),
        *(check_section(name, check) for name, check in config.fit_checks.items()),
    ]
    return "\n\n".join(parts) + "\n"


def pairs_text(config: Config) -> str:
    parts = [
        section("pairs", {"plays": config.plays}),
        section("pairs.rules", asdict(config.rules)),
        *(
            section(f"pairs.players.{name}", _base(name) | asdict(player))
            for name, player in config.players.items()
            if name != "random"
        ),
        _pairs_levels(config.deal_targets),
        *([_audience(config.audience)] if config.audience else []),
    ]
    return "\n\n".join(parts) + "\n"


def _base(name: str) -> dict[str, Any]:
    return {} if name in PLAYERS else {"like": "random"}


def time_section(name: str, model: tatami.TimeModel) -> str:
    text = section(f"tatami.players.{name}", asdict(model))
    return text.replace("# assumed", f"# {model.basis}")


def check_section(name: str, check: FitCheck) -> str:
    ranks = ", ".join(f"{json.dumps(key)} = {own}" for key, own in check.rank_correlations.items())
    return (
        f"[tatami.fit_checks.{name}]\n"
        f"rank_correlations = {{ {ranks} }}  # on plays left out; for the report\n"
        f"reach = {json.dumps(check.reach)}  # level, predicted, observed"
    )


def as_comments(lines: Iterable[str]) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in lines)


def section(name: str, settings: dict[str, Any]) -> str:
    lines = {key: f"{key} = {json.dumps(value)}" for key, value in settings.items()}
    width = max(map(len, lines.values()))
    return "\n".join([f"[{name}]", *(f"{lines[key]:{width}}  # {COMMENTS[key]}" for key in lines)])


def _tatami_levels(schedule: dict[int, tatami.Level]) -> str:
    lines = [
        "[tatami.levels]",
        "# By level or range. size is rows x columns, mat its length, clock in seconds.",
        '# Targets for tatami generate go here too: 5-9 = { tier = 2, difficulty = "400-600" }',
    ]
    for number, level in schedule.items():
        parts = [f'size = "{level.height}x{level.width}"', f"mat = {level.mat_length}"]
        parts += [f"clock = {level.clock:.12g}", f"extra_givens = {level.extra_givens}"]
        parts += [f"tier = {level.tier}"] if level.tier else []
        parts += ['difficulty = "{}-{}"'.format(*level.difficulty)] if level.difficulty else []
        remark = "aimed at by tatami generate" if level.difficulty else "extra_givens is assumed"
        lines.append(f"{number} = {{ {', '.join(parts)} }}  # {remark}")
    return "\n".join(lines)


def _pairs_levels(targets: dict[int, DealTarget]) -> str:
    def typed(value: int | tuple[float, float]) -> str:
        return str(value) if isinstance(value, int) else '"{:.12g}-{:.12g}"'.format(*value)

    lines = [
        "[pairs.levels]",
        "# Targets for pairs generate, by level or range; also difficulty and adds:",
        '# 1-5 = { squares = 30, opening_pairs = "4-8", win_rate = "0.7-0.8" }',
    ]
    for number, target in targets.items():
        parts = (f"{key} = {typed(own)}" for key, own in vars(target).items() if own is not None)
        lines.append(f"{number} = {{ {', '.join(parts)} }}  # aimed at by pairs generate")
    return "\n".join(lines)


def _audience(audience: Audience) -> str:
    lines = ["[pairs.audience]", f"fitted_to = {audience.fitted_to}  # plays; from pairs calibrate"]
    lines.append(
        "seen_wins = [{:.3f}, {:.3f}]  # regular's, on those deals".format(*audience.seen_wins)
    )
    lines.append(f"made_with = {json.dumps(audience.made_with)}  # a checksum of rules and players")
    for figure, formula in audience.formulas.items():
        weights = ", ".join(f"{name} = {weight:.5g}" for name, weight in formula.weights.items())
        parts = (
            f"base = {formula.base:.5g}, weights = {{ {weights} }}, margin = {formula.margin:.3g}"
        )
        parts += f", error = {formula.error:.3g}, error_of_mean = {formula.error_of_mean:.3g}"
        lines.append(f"{figure} = {{ {parts} }}  # from the players' {figure}")
    return "\n".join(lines)
