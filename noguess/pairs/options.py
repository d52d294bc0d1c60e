"""The options that Pairs' calls share."""

from collections.abc import Iterable

from ..calls.arguments import Names, as_flag_values
from ..errors import UserError


def chosen_players(names: Names | None, known: Iterable[str]) -> list[str]:
    """Return the players that are named, in the config's order; or all of them if none is."""
    chosen = [name.strip() for text in as_flag_values(names) for name in text.split(",")]
    players = list(known)
    if chosen == ["all"] and "all" not in players:
        return players
    if unknown := [name for name in chosen if name not in players]:
        raise UserError(f"--player: {unknown[0]!r} isn't one of {', '.join(players)}")
    return [player for player in players if player in chosen or not chosen]
