"""Each player's figures, as `score` and `levels` both give them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, TypeVar

import pairs_logic as pairs
from noguess_core.statistics.estimate import Estimate
from pairs_logic.players.scoring import GRADER

from ..calls.setup import Setup
from ..configuration import Config
from ..configuration.pairs_section import AUDIENCE
from ..writing.figures import chance_text, mean_text
from ..writing.keys import Result
from ..writing.results import AS_CHANCE, AS_MEAN, Chance
from ..writing.rows import Column

STALE_FIT = f"the rules or players differ from those that the {AUDIENCE} was fitted with"
Scores = TypeVar("Scores", bound=Result)


class PlayerResult(Result, frozen=True):
    """The audience has only the figures that were fitted."""

    win_rate: Chance
    out_of_hints: Annotated[Estimate | None, AS_CHANCE] = None
    adds_used: Annotated[Estimate | None, AS_MEAN] = None
    hints_used: Annotated[Estimate | None, AS_MEAN] = None
    score: Annotated[Estimate | None, AS_MEAN] = None
    cost: Annotated[Estimate | None, AS_MEAN] = None
    """What the deal costs this player, in the points of `difficulty`."""


_PLAYER_CELLS: dict[str, Callable[[PlayerResult], object]] = {
    "wins": lambda player: chance_text(player.win_rate),
    "adds": lambda player: mean_text(player.adds_used),
    "hints": lambda player: mean_text(player.hints_used),
    "out of hints": lambda player: chance_text(player.out_of_hints),
    "score": lambda player: mean_text(player.score, ",.0f"),
}


def player_columns(
    players: Callable[[Scores], Iterable[PlayerResult | None]],
) -> Iterator[Column[Scores]]:
    """A line for each player."""

    def column(title: str) -> Column[Scores]:
        cell = _PLAYER_CELLS[title]
        return Column(
            title, lambda result: [player and cell(player) for player in players(result)], True
        )

    return map(column, _PLAYER_CELLS)


def player_names(setup: Setup) -> list[str]:
    """List the players that have figures. An audience that was fitted to another game has none."""
    config = setup.config
    if config.has_stale_audience:
        setup.messages.warn(f"{STALE_FIT}, so it is left out; fit it again")
    elif config.audience:
        return [*config.players, AUDIENCE]
    return list(config.players)


def caveat(config: Config, shown: Sequence[str]) -> str:
    lines = ["Intervals are 95%, and about these very deals, not about deals like them."]
    simulated = "The players are simulated, with assumed habits"
    if config.audience and AUDIENCE in shown:
        plays = config.audience.fitted_to
        fitted = f"{AUDIENCE} is predicted from them, by a model fitted to {plays:,} plays"
        return "\n".join([*lines, f"{simulated}; {fitted}."])
    fitted_to = {name: config.players[name].fitted_to for name in shown if name in config.players}
    if named := [f"{name} to {games:,} games" for name, games in fitted_to.items() if games]:
        fitted = f"The players are simulated. Some are fitted to a log ({', '.join(named)})"
        return "\n".join([*lines, f"{fitted}, and are as real as that log, and no more."])
    return "\n".join([*lines, f"{simulated}; nothing here was measured on people."])


def as_dealt_score(setup: Setup, position: pairs.Position, shown: Sequence[str]) -> pairs.Score:
    """Have a deal played by those shown, and by those that difficulty and the audience rest on."""
    config, needed = setup.config, {GRADER, *shown}
    needed.update(config.audience.players if config.audience and AUDIENCE in shown else ())
    players = {name: player for name, player in config.players.items() if name in needed}
    return pairs.score(position, players, plays=config.plays, seed=setup.seed)


def audience_result(setup: Setup, scores: Sequence[pairs.Score]) -> PlayerResult:
    audience = setup.config.audience
    assert audience
    if any(map(audience.is_extrapolated, scores)):
        setup.messages.warn(
            f"some deals are harder or easier than any that {AUDIENCE} was fitted to"
        )
    return PlayerResult(**audience.predict(*scores))


def player_result(did: pairs.Performance) -> PlayerResult:
    return PlayerResult(
        did.win_rate, did.out_of_hints, did.adds_used, did.hints_used, did.score, did.difficulty
    )


def averages(
    setup: Setup, shown: Sequence[str], scores: Sequence[pairs.Score]
) -> dict[str, PlayerResult]:
    """Return each player's averages over deals that are each played afresh."""
    pooled = pairs.pool(scores).players
    return {
        name: audience_result(setup, scores)
        if setup.config.audience and name == AUDIENCE
        else player_result(pooled[name])
        for name in shown
    }


def figures_text(player: PlayerResult) -> str:
    cells = {title: cell(player) for title, cell in _PLAYER_CELLS.items()}
    return ", ".join(f"{title} {text}" for title, text in cells.items() if text)


def judged_player(shown: Sequence[str]) -> str:
    """Choose the player that a summary speaks of."""
    return next(name for name in (AUDIENCE, GRADER, *shown) if name in shown)
