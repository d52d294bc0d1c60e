"""The config's [pairs] tables."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from typing import Annotated

from msgspec import Meta

import pairs_logic as pairs
from pairs_logic.game.rules import MAX_ADDS, MAX_SQUARES
from pairs_logic.players.audience import FIGURES, Formula
from pairs_logic.players.scoring import BANDS, MIN_PLAYS
from pairs_logic.players.simulating import DEFAULT_PLAYS, MAX_PLAYS

from .. import ranges
from .settings import SettingError, Toml, changed, check_keys, converted, named

AUDIENCE = "audience"


@dataclass(frozen=True)
class DealTarget:
    """What `pairs generate` aims at on one level."""

    difficulty: tuple[float, float] | None = None
    squares: int | None = None
    opening_pairs: tuple[int, int] | None = None
    win_rate: tuple[float, float] | None = None
    adds: int | None = None

    def rules(self, usual: pairs.Rules) -> pairs.Rules:
        return usual if self.adds is None else replace(usual, adds=self.adds)

    def with_(self, other: "DealTarget") -> "DealTarget":
        return replace(self, **{key: own for key, own in vars(other).items() if own is not None})


@dataclass
class PairsSection:
    plays: Annotated[int, Meta(ge=MIN_PLAYS, le=MAX_PLAYS)] = DEFAULT_PLAYS
    rules: Toml = field(default_factory=dict)
    players: Toml = field(default_factory=dict)
    levels: Toml = field(default_factory=dict)
    audience: Toml = field(default_factory=dict)


@dataclass
class PairsLevel:
    difficulty: str | None = None
    squares: Annotated[int, Meta(ge=1, le=MAX_SQUARES)] | None = None
    opening_pairs: str | int | None = None
    win_rate: str | None = None
    adds: Annotated[int, Meta(ge=0, le=MAX_ADDS)] | None = None


def deal_target(
    place: Callable[[str], str],
    difficulty: str | None,
    squares: int | None,
    opening_pairs: str | int | None,
    win_rate: str | None,
    adds: int | None = None,
) -> DealTarget:
    """From the settings as they are typed. `place` names one for an error."""
    with named(place("difficulty")):
        band = None if difficulty is None else ranges.band(difficulty, BANDS)
    with named(place("opening_pairs")):
        counts = None if opening_pairs is None else ranges.counts(str(opening_pairs))
    with named(place("win_rate")):
        rates = None if win_rate is None else ranges.chances(win_rate)
    return DealTarget(band, squares, counts, rates, adds)


def pairs_players(before: dict[str, pairs.Player], changes: Toml) -> dict[str, pairs.Player]:
    players = dict(before)
    for name, habits in changes.items():
        where = f"pairs.players.{name}"
        like = habits.get("like") if isinstance(habits, dict) else None
        if name == "random":
            raise SettingError(f"{where}: this player is fixed by its definition")
        if name == AUDIENCE or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,29}", name):
            raise SettingError(
                f"{where}: a name has letters, digits, _ and -, and isn't {AUDIENCE}"
            )
        if like is not None:
            check_keys([str(like)], players, f"{where}.like")
            habits = {key: value for key, value in habits.items() if key != "like"}
        elif name not in players and (meant := _slip_for(name, players)):
            raise SettingError(f"{where}: did you mean {meant}? For a new player, set `like`")
        players[name] = changed(players.get(like or name, pairs.Player()), habits, where)
    return players


def _slip_for(name: str, known: Iterable[str]) -> str | None:
    near = [each for each in known if abs(len(each) - len(name)) <= 1 and each not in name]
    return next(iter(get_close_matches(name.lower(), near, 1, 0.8)), None)


def audience_from(settings: Toml, players: Mapping[str, pairs.Player]) -> pairs.Audience:
    check_keys(
        settings, dict.fromkeys(each.name for each in fields(pairs.Audience)), "pairs.audience"
    )
    for figure in (each for each in FIGURES if isinstance(settings.get(each), dict)):
        known = dict.fromkeys(each.name for each in fields(Formula))
        check_keys(settings[figure], known, f"pairs.audience.{figure}")
    audience = converted(settings, pairs.Audience, "pairs.audience")
    check_keys(audience.players, players, "pairs.audience.weights")
    return audience
