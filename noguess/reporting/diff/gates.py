"""Whether two sets were judged alike. A saved report keeps the gate that it was made under."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...configuration import Config
from ...errors import UserError
from ...pairs.variants import OF_A_SERIES
from ...ranges import levels_text
from ...reading.model import GameName
from .observations import Observation


class RecordSet(NamedTuple):
    name: str
    observations: Sequence[Observation]
    config: Config
    player: str
    is_saved: bool = False

    def levels(self, game: GameName) -> set[int | None]:
        return {record.level for record in self.observations if record.game is game}


def gate_flags(config: Config) -> str:
    flags = [f"--without {name}" for name in config.gate.without]
    if config.max_tier != Config().max_tier:
        flags.append(f"--max-tier {config.max_tier}")
    if config.gate.allow:
        flags.append(f"--allow {config.gate.allow}")
    return " ".join(flags)


def require_same_techniques(saved: RecordSet, other: str, config: Config) -> None:
    """Under others, neither failures nor difficulties mean the same."""
    theirs, ours = gate_flags(saved.config), gate_flags(config)
    if saved.levels(GameName.TATAMI) and theirs != ours:
        usual = "none of --without, --max-tier and --allow"
        raise UserError(
            f"{saved.name} was made with {theirs or usual}, but {other} has {ours or usual}; "
            "compare under the same options, or give the boards themselves"
        )


def differences(old: RecordSet, new: RecordSet) -> Iterator[str]:
    """In the rest of the gate, which a game's maker may have changed on purpose."""
    before, now = old.config, new.config
    boards, deals = (old.levels(game) & new.levels(game) for game in GameName)

    def shape(config: Config, level: int) -> object:
        return config.schedule[level].shape if level in config.schedule else None

    def board_target(config: Config, number: int) -> object:
        level = config.schedule.get(number)
        return (level.tier, level.difficulty, level.needs) if level and level.has_target else None

    if sized := sorted(n for n in boards if n is not None and shape(before, n) != shape(now, n)):
        yield f"the two sets were held to different sizes at {levels_text(sized)}"
    if aimed := sorted(
        {n for n in boards if n and board_target(before, n) != board_target(now, n)}
        | {n for n in deals if n and before.target_at(n) != now.target_at(n)}
    ):
        yield f"the two sets were held to different targets at {levels_text(aimed)}"
    if deals and before.rules != now.rules:
        yield "the two sets of deals were played under different rules"
    if deals and before.players["regular"] != now.players["regular"]:
        yield "the two sets of deals were played by regular players with different habits"


def have_one_time_model(old: RecordSet, new: RecordSet) -> bool:
    return old.config.time_models[old.player] == new.config.time_models[new.player]


def have_one_series(old: RecordSet, new: RecordSet) -> bool:
    """Deals are compared afresh, where these rules have no effect."""
    before, now = old.config.rules, new.config.rules
    return all(getattr(before, rule) == getattr(now, rule) for rule in OF_A_SERIES)
