"""What the two `pack` commands share: no pack is written unless every record passes the gate."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Option

from ..errors import Exit, UserError
from ..output import terminal
from ..output.packs import json_text
from ..output.results import RecordResult
from ..output.sink import Sink
from ..reading.model import GameName, Record
from ..tally import Tally
from .job import Job, heading

FAILURES_NAMED = 20
NOUNS = {GameName.TATAMI: "board", GameName.PAIRS: "deal"}
_DECLARATIONS = {".mjs": ".d.mts", ".js": ".d.ts"}
Packed = TypeVar("Packed", bound=RecordResult)


class PackFormat(StrEnum):
    MODULE = "module"
    JSON = "json"


PackFormatOption = Annotated[
    PackFormat | None, Option("--format", help="An ES module, unless --out ends in .json.")
]


def write_pack(
    job: Job,
    form: PackFormat | None,
    gated: Callable[[], Sequence[Packed]],
    module_text: Callable[[Sequence[Packed]], str],
    declarations: Path,
) -> None:
    noun, suffix = _noun(job), job.out.suffix.lower() if job.out else ""
    is_json = form is PackFormat.JSON or (form is None and suffix == ".json")
    if job.out and not is_json and suffix not in _DECLARATIONS:
        terminal.warn(f"{job.out} will hold an ES module; only a .mjs or .js file gets its types")
    with ExitStack() as files:
        sink = files.enter_context(job.open_sink())
        packed = gated()
        if job.status or (job.strict and terminal.warnings):
            terminal.say("no pack is written")
            sink.abandon()
            return
        sink.write(text := json_text(f"{noun}s", packed) if is_json else module_text(packed))
        if job.out and suffix in _DECLARATIONS and not is_json:
            types = Sink(job.out.with_suffix(_DECLARATIONS[suffix]))
            files.enter_context(types).write(declarations.read_text("utf-8"))
    levels = terminal.counted(len({record.level for record in packed} - {None}), "level")
    size = f"{max(len(text.encode()) / 1000, 1):,.0f} kB"
    terminal.say(f"packed {terminal.counted(len(packed), noun)} for {levels} in {size}")


def passing(job: Job, outcomes: Iterable[tuple[Record, Packed | str | None]]) -> list[Packed]:
    """Each record comes packed, with the reason why it fails, or with None if it is invalid."""
    packed, faults, of_other_game = list[Packed](), Tally(), 0
    other = next(game for game in GameName if game is not job.reading.game)
    for record, outcome in outcomes:
        if outcome is None:
            faults.add(record.place, record.cause)
            of_other_game += record.game is other
            job.statuses[Exit.BAD_INPUT] += 1
        elif isinstance(outcome, str):
            job.statuses[Exit.FAILED] += 1
            if job.statuses[Exit.FAILED] <= FAILURES_NAMED:
                terminal.say(f"{heading(record)}: {outcome}")
        else:
            packed.append(outcome)
    if of_other_game == job.records_read:
        raise UserError(
            f"these are {other.capitalize()} {NOUNS[other]}s, not {_noun(job)}s; "
            f"pack them with noguess {other} pack"
        )
    for message in list(faults.messages())[:FAILURES_NAMED]:
        terminal.say(message)
    job.status, job.statuses[Exit.OK] = max([Exit.OK, *job.statuses]), len(packed)
    if job.status:
        job.sum_up(_noun(job), "ok")
    return packed


def _noun(job: Job) -> str:
    return NOUNS[job.reading.game or GameName.TATAMI]
