"""The config file."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import pairs_logic as pairs
import tatami_logic as tatami
from pairs_logic.players.audience import checksum
from pairs_logic.players.simulating import DEFAULT_PLAYS
from tatami_logic.model.terms import switched_off

from .. import limits
from ..errors import UserError
from .pairs_section import (
    DealTarget,
    PairsLevel,
    PairsSection,
    audience_from,
    deal_target,
    pairs_players,
)
from .settings import Toml, by_level, changed, check_keys, named
from .tatami_section import FitCheck, TatamiSection, schedule_from, time_models_from


@dataclass(frozen=True)
class Config:
    without: tuple[tatami.Technique, ...] = ()
    schedule: dict[int, tatami.Level] = field(default_factory=tatami.SCHEDULE.copy)
    time_models: dict[str, tatami.TimeModel] = field(default_factory=tatami.PLAYERS.copy)
    rules: pairs.Rules = field(default_factory=pairs.Rules)
    players: dict[str, pairs.Player] = field(default_factory=pairs.PLAYERS.copy)
    plays: int = DEFAULT_PLAYS
    deal_targets: dict[int, DealTarget] = field(default_factory=dict)
    audience: pairs.Audience | None = None
    fit_checks: dict[str, FitCheck] = field(default_factory=dict)

    def checksum_for(self, audience: pairs.Audience) -> str:
        return checksum(self.rules, (self.players[name] for name in audience.players))


@dataclass
class _File:
    tatami: Toml = field(default_factory=dict)
    pairs: Toml = field(default_factory=dict)


def load(paths: Iterable[Path]) -> Config:
    """Each file changes what those before it set."""
    from ..reading.sources import Source

    config = Config()
    for path in paths:
        try:
            config = parse(tomllib.loads(Source(str(path)).whole_text(limits.CONFIG_FILE)), config)
        except (ValueError, RecursionError) as error:
            raise UserError(f"{path}: {error}") from None
    return config


def parse(document: Toml, before: Config | None = None) -> Config:
    before, file = before or Config(), changed(_File(), document, "")
    first = changed(
        TatamiSection(list(map(str, before.without)), len(before.schedule)), file.tatami, "tatami"
    )
    second = changed(PairsSection(before.plays), file.pairs, "pairs")
    with named("tatami.without"):
        without = switched_off(first.without)
    rules = changed(before.rules, second.rules, "pairs.rules")
    with named("pairs.rules"):
        pairs.deal(0, rules)  # refuses rules under which a deal could outgrow the limit
    players, targets = pairs_players(before.players, second.players), dict(before.deal_targets)
    for where, numbers, level in by_level(second.levels, PairsLevel(), "pairs.levels"):
        said = deal_target(f"{where}.{{}}".format, **vars(level))
        targets |= {number: targets.get(number, DealTarget()).with_(said) for number in numbers}
    models = time_models_from(before.time_models, first.players)
    check_keys(first.fit_checks, models, "tatami.fit_checks")
    checks = {
        name: own
        for name, own in before.fit_checks.items()
        if models[name] == before.time_models[name]
    }
    for name, said in first.fit_checks.items():
        checks[name] = changed(FitCheck(), said, f"tatami.fit_checks.{name}")
    return Config(
        without,
        schedule_from(first, before.schedule),
        models,
        rules,
        players,
        second.plays,
        targets,
        audience_from(second.audience, players) if second.audience else before.audience,
        checks,
    )
