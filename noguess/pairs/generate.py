"""noguess pairs generate."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated

from typer import Option

import pairs_logic as pairs
from noguess_core.arguments import Mapper
from pairs_logic.game.rules import MAX_SQUARES
from pairs_logic.players.scoring import GRADER

from .. import ranges
from ..cli.command import Paths, command
from ..cli.generating import BandOption, CountOption, LevelsOption, named_records, write_generated
from ..cli.job import Job, Setup
from ..cli.options import band_option, errors_name
from ..config.bands import Chances, Counts, DealDifficulty
from ..config.deal_targets import DealTarget
from ..config.pairs_section import AUDIENCE
from ..errors import UserError
from ..output import terminal
from ..output.clean import CleanDeal
from ..output.formats import Format
from ..output.keys import csv_columns
from ..reading.model import Record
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
            winner=config.player_for(DealTarget(player=aim.player)),
            player=config.player_for(replace(aim, player=in_config.player)),
            plays=config.plays,
            seed=self.setup.seed,
            series=level,
            budget=self.setup.pairs_budget,
            seen=self._seen,
            mapper=self.mapper,
        )
        return named_records(made, "p", level, self.setup.seed)


@command(Paths.NONE, Format.JSONL)
def generate(
    job: Job,
    level: LevelsOption = None,
    count: CountOption = 1,
    difficulty: BandOption = None,
    squares: Annotated[
        int | None, Option(help="How many; the last row may be short.", min=1, max=MAX_SQUARES)
    ] = None,
    opening_pairs: Annotated[
        str | None, Option(help="Aim at so many pairs in the deal.", metavar="LOW-HIGH")
    ] = None,
    win_rate: Annotated[
        str | None, Option(help="Aim at this share of wins, from 0 to 1.", metavar="LOW-HIGH")
    ] = None,
    player: Annotated[
        str | None,
        Option(help="Whose win rate; by default the level's player, or regular.", metavar="NAME"),
    ] = None,
) -> None:
    """Make deals that are proved clearable. Difficulty and win rate are a simulated player's."""
    with errors_name("--level"):
        levels = [None] if level is None else ranges.level_numbers(level)
    target = DealTarget(
        band_option("--difficulty", DealDifficulty, difficulty),
        squares,
        band_option("--opening-pairs", Counts, opening_pairs),
        band_option("--win-rate", Chances, win_rate),
        player=player,
    )
    config = job.config
    if player and player not in chosen_players([player], [*config.players, AUDIENCE]):
        raise UserError("--player: name one player")
    aims = [config.target_at(level).changed_by(target) for level in levels]
    for aim in set(aims):
        with errors_name("--squares" if aim.squares else "--columns"):
            pairs.deal(0, aim.rules(config.rules), aim.squares)
    if level is None and config.targeted_deal_levels:
        terminal.warn("the config has targets, so pairs check will fail deals made without --level")
    if config.rules.unlimited_adds and any(aim.adds is not None for aim in aims):
        terminal.warn("adds are unlimited, so a level's adds do nothing")
    if player not in (None, GRADER) and not any(aim.win_rate for aim in aims):
        terminal.warn("--player does nothing without a win rate; the config says whose difficulty")
    set_for = {
        target.player or GRADER for target in map(config.target_at, levels) if target.win_rate
    }
    if player and (others := set_for - {player}):
        terminal.note(f"the config's win rate is {min(others)}'s, so pairs check will measure that")
    if overruled := [
        level
        for level, aim in zip(levels, aims, strict=True)
        if level
        and replace(aim, player=None)
        != replace(aim.changed_by(config.target_at(level)), player=None)
    ]:
        where = ranges.levels_text(sorted(overruled))
        terminal.warn(f"an option overrules the target at {where}, so pairs check may fail these")
    for number, aim in zip(levels, aims, strict=True):
        require_sound_fit(config, number, aim)
    maker = DealMaker(job.setup, job.map)
    write_generated(
        job,
        csv_columns(CleanDeal),
        dict.fromkeys(levels, count),
        lambda level: maker.deals(level, count, target),
    )
