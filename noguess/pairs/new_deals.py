"""Fresh deals, made to order."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated

from msgspec import Meta

import pairs_logic as pairs
from noguess_core.arguments import Mapper
from pairs_logic.game.rules import MAX_SQUARES
from pairs_logic.players.scoring import GRADER

from .. import ranges
from ..calls.arguments import (
    Between,
    Levels,
    Names,
    Positive,
    band_option,
    levels_as_typed,
)
from ..calls.call import Call
from ..calls.generating import generated, named_records
from ..calls.public import Reads, public_call
from ..calls.results import Results
from ..calls.setup import Setup
from ..configuration.bands import Chances, Counts, DealDifficulty, Means
from ..configuration.deal_targets import DealTarget
from ..configuration.pairs_section import AUDIENCE
from ..errors import errors_name
from ..reading.model import GameName, Record
from ..writing.clean import CleanDeal
from ..writing.formats import Format
from ..writing.keys import csv_columns
from .options import chosen_players
from .targets import require_sound_fit


@dataclass
class DealMaker:
    """It never makes the same deal twice."""

    setup: Setup
    mapper: Mapper
    _seen: set[bytes] = field(default_factory=set)

    def deals(
        self, level: int | None, count: int, target: DealTarget | None = None
    ) -> Iterator[Record]:
        """What the target leaves open, the config may set. Its `player` is the win rate's."""
        config = self.setup.config
        in_config, target = config.target_at(level), target or DealTarget()
        aim = in_config.changed_by(target)
        made = pairs.generate(
            count,
            rules=aim.rules(config.rules),
            difficulty=aim.difficulty,
            squares=aim.squares,
            opening_pairs=aim.opening_pairs,
            win_rate=aim.win_rate,
            winner=config.players_for(DealTarget(player=aim.player)),
            player=config.players_for(replace(aim, player=in_config.player)),
            adds_used=aim.adds_used,
            plays=config.plays,
            seed=self.setup.seed,
            series=level,
            budget=self.setup.pairs_budget,
            seen=self._seen,
            mapper=self.mapper,
        )
        return named_records(made, "p", level, self.setup.seed)


@public_call(GameName.PAIRS, Reads.NOTHING, Format.JSONL)
def generate(
    call: Call,
    *,
    level: Levels | None = None,
    count: Positive = 1,
    difficulty: Between | None = None,
    squares: Annotated[int, Meta(ge=1, le=MAX_SQUARES)] | None = None,
    opening_pairs: Between | None = None,
    win_rate: Between | None = None,
    adds_used: Between | None = None,
    player: Names | None = None,
) -> Results[CleanDeal]:
    """Make `count` deals for each level, which are proved clearable and meet its targets.

    `difficulty`, `squares`, `opening_pairs`, `adds_used`, and the `win_rate` of each `player`
    take the place of the config's targets. Returns a record for each deal, which any other call
    takes.
    """
    with errors_name("--level"):
        levels = [None] if level is None else ranges.level_numbers(levels_as_typed(level))
    config = call.config
    known = dict.fromkeys([*config.players, AUDIENCE])
    named = tuple(chosen_players(player, known)) if player else None
    target = DealTarget(
        band_option("--difficulty", DealDifficulty, difficulty),
        squares,
        band_option("--opening-pairs", Counts, opening_pairs),
        band_option("--win-rate", Chances, win_rate),
        player=named,
        adds_used=band_option("--adds-used", Means, adds_used),
    )
    aims = [config.target_at(level).changed_by(target) for level in levels]
    for aim in set(aims):
        with errors_name("--squares" if aim.squares else "--columns"):
            pairs.deal(0, aim.rules(config.rules), aim.squares)
    if level is None and config.targeted_deal_levels:
        call.messages.warn(
            "the config has targets, so pairs check will fail deals made without --level"
        )
    if config.rules.unlimited_adds and any(aim.adds is not None for aim in aims):
        call.messages.warn("adds are unlimited, so a level's adds do nothing")
    if named not in (None, (GRADER,)) and not any(aim.win_rate for aim in aims):
        call.messages.warn(
            "--player does nothing without a win rate; the config says whose difficulty"
        )
    set_for = {
        name for aim in map(config.target_at, levels) if aim.win_rate for name in aim.players
    }
    if named and (others := set_for - set(named)):
        call.messages.note(
            f"the config's win rate is {min(others)}'s, so pairs check will measure that"
        )
    if overruled := [
        level
        for level, aim in zip(levels, aims, strict=True)
        if level
        and replace(aim, player=None)
        != replace(aim.changed_by(config.target_at(level)), player=None)
    ]:
        where = ranges.levels_text(sorted(overruled))
        call.messages.warn(
            f"an option overrules the target at {where}, so pairs check may fail these"
        )
    for number, aim in zip(levels, aims, strict=True):
        require_sound_fit(config, number, aim)
    maker = DealMaker(call.setup, call.workers.map)
    return generated(
        call,
        csv_columns(CleanDeal),
        dict.fromkeys(levels, count),
        lambda level: maker.deals(level, count, target),
    )
