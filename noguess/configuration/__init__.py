"""The config file."""

import os
import tomllib
from dataclasses import dataclass, field, replace
from functools import cached_property

import pairs_logic as pairs
import tatami_logic as tatami
from pairs_logic.making.steering import Players
from pairs_logic.players.audience import checksum
from pairs_logic.players.simulating import DEFAULT_PLAYS
from tatami_logic.model.terms import switched_off

from .. import limits
from ..errors import UserError
from ..reading.sources import Source
from .deal_targets import DealTarget, deal_targets
from .pairs_section import AUDIENCE, PairsSection, audience_from, pairs_players
from .tables import Toml, changed, check_keys, named
from .tatami_section import (
    Allow,
    FitCheck,
    TatamiSection,
    clocked_levels,
    schedule_from,
    time_models_from,
)


@dataclass(frozen=True)
class Config:
    """A game's levels, rules and players. `load_config` reads one."""

    without: tuple[tatami.Technique, ...] = ()
    schedule: dict[int, tatami.Level] = field(default_factory=tatami.SCHEDULE.copy)
    time_models: dict[str, tatami.TimeModel] = field(default_factory=tatami.PLAYERS.copy)
    rules: pairs.Rules = field(default_factory=pairs.Rules)
    players: dict[str, pairs.Player] = field(default_factory=pairs.PLAYERS.copy)
    plays: int = DEFAULT_PLAYS
    deal_targets: dict[int, DealTarget] = field(default_factory=dict)
    audience: pairs.Audience | None = None
    fit_checks: dict[str, FitCheck] = field(default_factory=dict)
    max_tier: int = 3
    allow: Allow = Allow.NONE
    clocks_set: frozenset[int] = field(default=frozenset(), compare=False)
    """The levels whose clocks a file states, so that no record may state another."""
    files: tuple[str, ...] = field(default=(), compare=False)
    """Those that it was read from, for advised commands to name."""

    @cached_property
    def gate(self) -> tatami.Gate:
        """What `ok` means for a board, in every command."""
        return tatami.Gate(self.schedule, self.max_tier, self.allow.value, self.without)

    @property
    def tatami_section(self) -> TatamiSection:
        without = list(map(str, self.without))
        return TatamiSection(without, len(self.schedule), max_tier=self.max_tier, allow=self.allow)

    def checksum_for(self, audience: pairs.Audience) -> str:
        return checksum(self.rules, (self.players[name] for name in audience.players))

    @cached_property
    def targeted_deal_levels(self) -> list[int]:
        """The levels of Pairs that have a target."""
        return sorted(level for level, aim in self.deal_targets.items() if aim.asks_anything)

    @property
    def adds_by_level(self) -> dict[int, int]:
        """The adds of the Pairs levels that set their own."""
        targets = self.deal_targets.items()
        return {level: aim.adds for level, aim in targets if aim.adds is not None}

    @cached_property
    def has_stale_audience(self) -> bool:
        """Whether the audience was fitted under other rules or players than these."""
        audience = self.audience
        return audience is not None and audience.made_with not in ("", self.checksum_for(audience))

    def target_at(self, level: int | None) -> DealTarget:
        return self.deal_targets.get(level or 0, DealTarget())

    def players_for(self, target: DealTarget) -> Players:
        """Return a target's player, or its several players by name."""
        players = {name: self._player(name, target) for name in target.players}
        return players if len(players) > 1 else players[target.players[0]]

    def _player(self, name: str, target: DealTarget) -> pairs.Player | pairs.FittedPlayer:
        """A target may name the audience before it is fitted, so only its use is refused."""
        if name in self.players:
            return self.players[name]
        if not self.audience:
            raise UserError(
                f"a target is for the {AUDIENCE}, but none is fitted; "
                "add the config that noguess pairs calibrate prints"
            )
        fitted = pairs.FittedPlayer(self.audience, self.players)
        if target.adds_used and not self.audience.adds_used:
            raise UserError(f"the {AUDIENCE}'s log lacked adds, so give it a win_rate target")
        if target.difficulty and not fitted.has_difficulty:
            raise UserError(
                f"the {AUDIENCE} has no difficulty, as its log lacked adds or hints; "
                "give it a win_rate target"
            )
        return fitted


@dataclass
class _File:
    tatami: Toml = field(default_factory=dict)
    pairs: Toml = field(default_factory=dict)


def load_config(*paths: str | os.PathLike[str]) -> Config:
    """Read TOML files into a Config, which any call takes as `config`.

    Each file changes what those before it set. With none, every setting has its default.
    Raises a UserError that names the file and the setting if one can't be used.
    """
    config, files = Config(), tuple(map(os.path.expanduser, map(os.fsdecode, paths)))
    for path in files:
        try:
            config = parse(tomllib.loads(Source(path).whole_text(limits.CONFIG_FILE)), config)
        except (ValueError, RecursionError) as error:
            raise UserError(f"{path}: {error}") from None
    known = dict.fromkeys([*config.players, AUDIENCE])
    for level, target in config.deal_targets.items():
        if unknown := [name for name in target.players if name not in known]:
            raise UserError(
                f"pairs.levels.{level}.player: {unknown[0]!r} isn't one of {', '.join(known)}"
            )
    return replace(config, files=files)


def parse(document: Toml, before: Config | None = None) -> Config:
    before, file = before or Config(), changed(_File(), document, "")
    tatami_table = changed(before.tatami_section, file.tatami, "tatami")
    pairs_table = changed(PairsSection(before.plays), file.pairs, "pairs")
    with named("tatami.without"):
        without = switched_off(tatami_table.without)
    rules = changed(before.rules, pairs_table.rules, "pairs.rules")
    with named("pairs.rules"):
        pairs.deal(0, rules)  # refuses rules under which a deal could outgrow the limit
    players = pairs_players(before.players, pairs_table.players)
    # The audience is either a player or a regression, whichever was set last.
    audience = None if AUDIENCE in pairs_table.players else before.audience
    if pairs_table.audience:
        if AUDIENCE in pairs_table.players:
            raise ValueError(f"pairs.{AUDIENCE}: pairs.players has one too; keep only one of them")
        players.pop(AUDIENCE, None)
        audience = audience_from(pairs_table.audience, players)
    models = time_models_from(before.time_models, tatami_table.players)
    check_keys(tatami_table.fit_checks, models, "tatami.fit_checks")
    checks = {
        name: check
        for name, check in before.fit_checks.items()
        if models[name] == before.time_models[name]
    }
    for name, settings in tatami_table.fit_checks.items():
        checks[name] = changed(FitCheck(), settings, f"tatami.fit_checks.{name}")
    return Config(
        without,
        schedule_from(tatami_table, before.schedule),
        models,
        rules,
        players,
        pairs_table.plays,
        deal_targets(before.deal_targets, pairs_table.levels),
        audience,
        checks,
        tatami_table.max_tier,
        tatami_table.allow,
        before.clocks_set | clocked_levels(tatami_table),
    )
