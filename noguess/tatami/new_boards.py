"""Fresh boards, made to order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, cycle, islice, starmap
from typing import Any

import tatami_logic as tatami
from noguess_core.arguments import Mapper
from tatami_logic import Room
from tatami_logic.beyond.terms import allowed_by
from tatami_logic.model.symmetry import Symmetry
from tatami_logic.model.terms import TIERS

from .. import ranges
from ..calls.arguments import (
    Between,
    FilePath,
    Levels,
    Positive,
    Tier,
    band_option,
    levels_as_typed,
)
from ..calls.call import Call
from ..calls.generating import generated, named_records
from ..calls.public import Reads, public_call
from ..calls.results import Results
from ..calls.setup import Setup
from ..configuration.bands import BoardDifficulty
from ..errors import UserError, errors_name
from ..reading.model import GameName, Record
from ..text import counted
from ..writing.clean import CleanBoard
from ..writing.formats import Format
from ..writing.keys import csv_columns
from .tilings import tilings

DEFAULT_LEVEL = 5
OPEN_ENDED = 10**8


@dataclass
class BoardMaker:
    """It never makes the same board twice."""

    setup: Setup
    mapper: Mapper
    _seen: set[bytes] = field(default_factory=set)

    def boards(
        self,
        number: int | None,
        level: tatami.Level,
        count: int,
        unique_only: bool = False,
        teach: tatami.Technique | None = None,
        symmetry: Symmetry | None = None,
        rooms: Sequence[Room] = (),
    ) -> Iterator[Record]:
        def of_shape(shape: tuple[int, int, int], share: int) -> Iterator[tatami.Board]:
            return tatami.generate(
                replace(level, height=shape[0], width=shape[1], mat_length=shape[2]),
                share,
                seed=f"{self.setup.seed}/{number}",
                without=self.setup.config.without,
                unique_only=unique_only,
                budget=self.setup.tatami_budget,
                seen=self._seen,
                mapper=self.mapper,
                max_tier=self.setup.config.max_tier,
                teach=teach,
                symmetry=symmetry,
                rooms=[room for room in rooms if room.shape == shape],
            )

        shares = Counter(room.shape for room in islice(cycle(rooms), count)) or {level.shape: count}
        made = chain.from_iterable(list(starmap(of_shape, shares.items())))
        aim = f"-tier{level.tier}" if level.tier else ""
        if level.difficulty:
            lowest, highest = level.difficulty
            aim += f"-d{lowest}{'up' if highest > OPEN_ENDED else f'to{highest}'}"
        aim += "".join(f"-{name}" for name in (level.needs, teach, symmetry) if name)
        return named_records(made, "u" if unique_only else "t", number, self.setup.seed, aim)


@public_call(GameName.TATAMI, Reads.NOTHING, Format.JSONL, lacks=["columns"])
def generate(
    call: Call,
    *,
    level: Levels | None = None,
    count: Positive | None = None,
    size: str | int | None = None,
    mat: int | None = None,
    tier: Tier | None = None,
    difficulty: Between | None = None,
    unique_only: bool = False,
    needs: tatami.BeyondTechnique | None = None,
    teach: tatami.Technique | None = None,
    mats_from: FilePath | None = None,
    symmetry: Symmetry | None = None,
) -> Results[CleanBoard]:
    """Make `count` fresh boards for each level, which need no guessing and meet its targets.

    With no `level` or `size`, they are for level 5. `size` and `mat` take the place of a level's
    own, and `tier`, `difficulty` and `needs` of its targets. `teach` makes short lessons,
    `mats_from` names a file of your own tilings, and `unique_only` digs carelessly.
    Returns a record for each board, which any other call takes.
    """
    level = None if level is None else levels_as_typed(level)
    rooms: dict[int | None, list[Room]] = {}
    if mats_from is None:
        targets = _targets(call, level, size, mat)
    elif size or mat:
        raise UserError("--mats-from settles the size and the mats, so --size and --mat can't")
    else:
        rooms = tilings(
            call, mats_from, list(_targets(call, level, None, None)) if level is not None else []
        )
        targets = {
            number: call.config.schedule[number] if number else tatami.Level(*alike[0].shape)
            for number, alike in rooms.items()
        }
    band, maker = (
        band_option("--difficulty", BoardDifficulty, difficulty),
        BoardMaker(call.setup, call.workers.map),
    )
    counts = {number: count or len(rooms.get(number, ())) or 1 for number in targets}
    made = {}
    for number, target in targets.items():
        if needs or teach:  # the config's targets are for the level's usual boards
            target = replace(target, tier=None, difficulty=None, needs=needs)
        elif tier or unique_only:
            target = replace(target, needs=None)
        aimed = targets[number] = replace(
            target, tier=tier or target.tier, difficulty=band or target.difficulty
        )
        with errors_name("the target" if number is None else f"level {number}"):
            made[number] = maker.boards(
                number, aimed, counts[number], unique_only, teach, symmetry, rooms.get(number, ())
            )
    _compare_with_gate(call, targets, needs is not None)
    if unique_only and call.gate.max_tier < max(TIERS):
        call.messages.warn("--unique-only digs past every tier, so --max-tier does nothing")

    def make(number: int | None) -> Iterator[Record]:
        unused = dict.fromkeys(rooms.get(number, [])[: counts[number]])
        for record in made[number]:
            unused.pop(record.board.room, None)
            yield record
        if unused:
            tiling = "/".join(next(iter(unused)).labels)
            number_unused = counted(len(unused), "tiling")
            call.messages.note(f"no try met the target on {number_unused}, such as {tiling}")

    return generated(call, csv_columns(CleanBoard), counts, make)


def _compare_with_gate(
    call: Call, aims: dict[int | None, tatami.Level], needs_was_given: bool
) -> None:
    """Refuse an order that the config itself rules out, and warn of one that an option does."""
    gate, needs = call.gate, {aim.needs for aim in aims.values()} - {None}
    if beyond := sorted(map(str, needs - set(allowed_by(gate.allow)))):
        if gate.allow:
            raise UserError(f"boards that need {beyond[-1]} would fail under --allow {gate.allow}")
        if not needs_was_given:
            raise UserError(
                f"the config asks for boards that need {beyond[-1]}, which would fail the gate; "
                f'set allow = "{beyond[-1]}" under [tatami], or give --allow {beyond[-1]}'
            )
        call.messages.note(
            f"these boards are stuck; other commands pass them with --allow {beyond[-1]}"
        )
    levels = {number: gate.schedule[number] for number in aims if number}
    if any(level.shape != aims[number].shape for number, level in levels.items()):
        call.messages.warn(
            "check will fail these boards, unless a config gives their levels this size"
        )
    if overruled := [n for n, level in levels.items() if not _keeps_targets(aims[n], level)]:
        where = ranges.levels_text(sorted(overruled))
        call.messages.warn(
            f"an option overrules the target at {where}, so check may fail these boards"
        )
    if None in aims and gate.targeted:
        call.messages.warn(
            "the config has targets, so check will fail these boards, which have no level"
        )


def _keeps_targets(aim: tatami.Level, level: tatami.Level) -> bool:
    names = ("tier", "difficulty", "needs")
    return all(getattr(level, name) in (None, getattr(aim, name)) for name in names)


def _targets(
    call: Call, levels: str | None, size: str | int | None, mat: int | None
) -> dict[int | None, tatami.Level]:
    schedule = call.config.schedule
    with errors_name("--size"):
        shape = None if size is None else ranges.room_size(size)
    if levels is None and (shape or mat is not None):
        if shape is None or mat is None:
            raise UserError("without --level, give both --size and --mat, such as --size 9 --mat 3")
        with errors_name("--size and --mat"):
            return {None: tatami.Level(*shape, mat)}
    with errors_name("--level"):
        numbers = ranges.scheduled_levels(
            str(min(DEFAULT_LEVEL, len(schedule))) if levels is None else levels, schedule
        )
    changes: dict[str, Any] = dict(zip(("height", "width"), shape or (), strict=False))
    changes |= {} if mat is None else {"mat_length": mat}
    with errors_name("--size and --mat"):
        return {number: replace(schedule[number], **changes) for number in numbers}
