"""The config's [pairs] tables."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches

import pairs_logic as pairs
from noguess_core.arguments import Range, require
from noguess_core.settings import check_settings, setting
from pairs_logic.players.audience import FIGURES, Formula
from pairs_logic.players.scoring import MIN_PLAYS
from pairs_logic.players.simulating import DEFAULT_PLAYS, MAX_PLAYS

from .tables import SettingError, Toml, changed, check_keys, converted

AUDIENCE = "audience"


@dataclass
class PairsSection:
    plays: int = setting(
        DEFAULT_PLAYS, "simulated plays of each deal by each player", Range(MIN_PLAYS, MAX_PLAYS)
    )
    rules: Toml = field(default_factory=dict)
    players: Toml = field(default_factory=dict)
    levels: Toml = field(default_factory=dict)
    audience: Toml = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_settings(self, require)


def pairs_players(before: dict[str, pairs.Player], changes: Toml) -> dict[str, pairs.Player]:
    players = dict(before)
    for name, habits in changes.items():
        where = f"pairs.players.{name}"
        like = habits.get("like") if isinstance(habits, dict) else None
        if name == "random":
            raise SettingError(f"{where}: this player is fixed by its definition")
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,29}", name):
            raise SettingError(f"{where}: a name has letters, digits, _ and -")
        if like is not None:
            check_keys([str(like)], players, f"{where}.like")
            habits = {key: value for key, value in habits.items() if key != "like"}
        elif name not in players and (meant := _slip_for(name, players)):
            raise SettingError(f"{where}: did you mean {meant}? For a new player, set `like`")
        players[name] = changed(players.get(like or name, pairs.Player()), habits, where)
    return players


def _slip_for(name: str, known: Iterable[str]) -> str | None:
    near = [key for key in known if abs(len(key) - len(name)) <= 1 and key not in name]
    return next(iter(get_close_matches(name.lower(), near, 1, 0.8)), None)


def audience_from(settings: Toml, players: Mapping[str, pairs.Player]) -> pairs.Audience:
    check_keys(
        settings, dict.fromkeys(field.name for field in fields(pairs.Audience)), "pairs.audience"
    )
    for figure in (figure for figure in FIGURES if isinstance(settings.get(figure), dict)):
        known = dict.fromkeys(field.name for field in fields(Formula))
        check_keys(settings[figure], known, f"pairs.audience.{figure}")
    audience = converted(settings, pairs.Audience, "pairs.audience")
    check_keys(audience.players, players, "pairs.audience.weights")
    return audience
