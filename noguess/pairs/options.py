"""The options that Pairs commands share."""

from collections.abc import Iterable
from typing import Annotated

from typer import Option

from ..errors import UserError

PlayersOption = Annotated[
    list[str] | None,
    Option("--player", help="Only this simulated player, or all; repeatable.", metavar="NAME"),
]


def chosen_players(names: list[str] | None, known: Iterable[str]) -> list[str]:
    """In the config's order; all of them if none is named."""
    chosen, players = (
        [name.strip() for text in names or () for name in text.split(",")],
        list(known),
    )
    if chosen == ["all"] and "all" not in players:
        return players
    if unknown := [name for name in chosen if name not in players]:
        raise UserError(f"--player: {unknown[0]!r} isn't one of {', '.join(players)}")
    return [player for player in players if player in chosen or not chosen]
