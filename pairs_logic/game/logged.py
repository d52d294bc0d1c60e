"""Which of the assumed rules a game really plays by, from games that it logged."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from .plain_game import Game, Status, replay
from .position import Position
from .rules import AddWhen, CopiesStart

Settings = dict[str, Any]

SHOWN_BY_MOVES: dict[str, Sequence[Any]] = {
    "copies_start": list(CopiesStart),
    "add_when": list(AddWhen),
    "short_row_pays": [True, False],
}
"""The assumed rules that moves, scores and endings can show, with their values."""


class LoggedGame(NamedTuple):
    position: Position
    moves: Sequence[str]
    score: int | None = None
    statuses: Sequence[Status] = tuple(Status)
    """Those that fit what the log says of its ending."""

    def disagreement(self, game: Game) -> str | None:
        """With the game after its moves, all of which were legal."""
        if self.score not in (None, game.score):
            return f"the log has a score of {self.score:,}, but the moves score {game.score:,}"
        if game.status not in self.statuses:
            logged = " or ".join(self.statuses)
            return f"the log has it as {logged}, but the moves leave it {game.status}"
        return None

    def fault_under(self, settings: Settings) -> str | None:
        position = replace(self.position, rules=replace(self.position.rules, **settings))
        game, illegal = replay(position, self.moves)
        return illegal or self.disagreement(game)


class FoundRules(NamedTuple):
    fitting: list[Settings]
    """Every combination under which all the games replay as logged."""
    unexplained: int | None = None
    """If there is none: the index of the first game that none explains."""
    conflicts: bool = False
    """Whether each game fits some, so that this is only the first to rule out the last of them."""

    def values(self, rule: str) -> list[Any]:
        """Those that the log leaves open."""
        return list(dict.fromkeys(settings[rule] for settings in self.fitting))


def find_rules(games: Iterable[LoggedGame]) -> FoundRules:
    """The other rules are taken as each game's position has them."""
    combinations = product(*SHOWN_BY_MOVES.values())
    fitting = every = [dict(zip(SHOWN_BY_MOVES, values, strict=True)) for values in combinations]
    conflict = None
    for index, game in enumerate(games):
        fitting = [settings for settings in fitting if not game.fault_under(settings)]
        if not fitting and all(map(game.fault_under, every)):
            return FoundRules([], index)
        if not fitting and conflict is None:
            conflict = index
    return FoundRules(fitting, conflict, conflict is not None)
