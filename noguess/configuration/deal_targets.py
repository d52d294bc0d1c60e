"""The config's [pairs.levels]: what each level asks of its deals."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import inf

import pairs_logic as pairs
from noguess_core.arguments import Range, require
from noguess_core.settings import check_settings, setting
from pairs_logic.game.rules import ADDS, MAX_ADDS, MAX_SQUARES
from pairs_logic.players.scoring import GRADER

from .bands import Band, Chances, Counts, DealDifficulty, Means
from .tables import SettingError, Toml, by_level, changed, check_keys, number_up_to, ramped

_RAMPED: dict[str, tuple[type[Band], float, float]] = {
    "win_rate": (Chances, 0.05, 1),
    "difficulty": (DealDifficulty, 3, inf),
    "adds_used": (Means, 0.25, MAX_ADDS),
}
"""Each figure's kind of band, its usual `within`, and the most that it can be."""


@dataclass(frozen=True)
class DealTarget:
    """What `pairs generate` aims at on one level, and `pairs check` holds its deals to."""

    difficulty: DealDifficulty | None = None
    squares: int | None = setting(None, allowed=Range(1, MAX_SQUARES))
    opening_pairs: Counts | None = None
    win_rate: Chances | None = None
    adds: int | None = setting(None, allowed=ADDS)
    player: str | tuple[str, ...] | None = None
    """Whose the simulated figures are, if not `regular`'s. Each of several must meet them."""
    adds_used: Means | None = None

    def __post_init__(self) -> None:
        check_settings(self, require)
        if self.player == ():
            raise ValueError("player must be a name, or a list of one or more")

    @property
    def players(self) -> tuple[str, ...]:
        named = (self.player,) if isinstance(self.player, str) else self.player
        return tuple(dict.fromkeys(named or [GRADER]))

    @property
    def is_simulated(self) -> bool:
        """Whether it asks for a figure that takes simulated plays."""
        return bool(self.difficulty or self.win_rate or self.adds_used)

    @property
    def asks_anything(self) -> bool:
        return replace(self, player=None) != DealTarget()

    def rules(self, usual: pairs.Rules) -> pairs.Rules:
        return usual if self.adds is None else replace(usual, adds=self.adds)

    def changed_by(self, other: "DealTarget") -> "DealTarget":
        changes = {key: value for key, value in vars(other).items() if value is not None}
        return replace(self, **changes)


def deal_targets(before: Mapping[int, DealTarget], table: Toml) -> dict[int, DealTarget]:
    """A `player` beside the levels is for every level that doesn't name its own."""
    entries = {key: entry for key, entry in table.items() if key != "player"}
    shared = changed(
        DealTarget(), {key: table[key] for key in table.keys() - entries}, "pairs.levels"
    )
    targets = {number: target.changed_by(shared) for number, target in before.items()}
    for where, numbers, entry in by_level(entries, "pairs.levels"):
        for number, target in _entry_targets(where, numbers, entry):
            targets[number] = targets.get(number, shared).changed_by(target)
    if shared.player and not targets:
        raise SettingError("pairs.levels.player: no level has a target")
    return targets


def _entry_targets(where: str, numbers: list[int], entry: Toml) -> Iterator[tuple[int, DealTarget]]:
    ramps = {name: dict(entry[name]) for name in _RAMPED if isinstance(entry.get(name), dict)}
    plain = {name: value for name, value in entry.items() if name not in ramps}
    if "within" in plain:
        open_ramps = [ramp for ramp in ramps.values() if "within" not in ramp]
        if len(open_ramps) != 1:
            raise SettingError(f"{where}.within: put it in a ramp, beside its from and to")
        open_ramps[0]["within"] = plain.pop("within")
    target = changed(DealTarget(), plain, where)
    bands = {name: _ramp(name, ramp, numbers, f"{where}.{name}") for name, ramp in ramps.items()}
    for number in numbers:
        at_level: Toml = {name: bands[name][number] for name in bands}
        yield number, replace(target, **at_level)


def _ramp(figure: str, ramp: Toml, numbers: list[int], where: str) -> dict[int, Band]:
    """The aim goes in a straight line from the lowest level to the highest."""
    kind, usual, most = _RAMPED[figure]
    check_keys(ramp, dict.fromkeys(("from", "to", "within")), where)
    within = number_up_to(most, ramp.pop("within", usual), f"{where}.within")
    if within < 0.001:
        raise SettingError(f"{where}.within: no deal can be held to so narrow a band")
    aims = ramped(ramp, numbers, where, most)
    return {
        number: kind((round(max(aim - within, 0.0), 4), round(min(aim + within, float(most)), 4)))
        for number, aim in aims.items()
    }
