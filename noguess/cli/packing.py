"""What the two `pack` commands share: no pack is written unless the game can run on it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Option

from ..errors import Exit, UserError
from ..output import terminal
from ..output.packs import json_text
from ..output.results import RecordResult
from ..output.sink import Sink
from ..ranges import level_numbers, levels_option, levels_text
from ..reading.model import GameName, Record
from ..tally import Tally
from .job import Job, heading
from .options import errors_name

FAILURES_NAMED = 20
NOUNS = {GameName.TATAMI: "board", GameName.PAIRS: "deal"}
NO_LEVEL = "none"
_DECLARATIONS = {".mjs": ".d.mts", ".js": ".d.ts"}
_OUR_MARK = b"// Made by noguess"
_UNMARKED_TYPES = ("ee42dc1a045de8b4", "8784830ca87d08ff", "76ed956e797f2afe")
"""The checksums of the files of types that version 0.1.0 wrote, which have no such mark."""
Packed = TypeVar("Packed", bound=RecordResult)


class PackFormat(StrEnum):
    MODULE = "module"
    JSON = "json"


PackFormatOption = Annotated[
    PackFormat | None, Option("--format", help="An ES module, unless --out ends in .json.")
]
PackLevelsOption = Annotated[
    str | None,
    Option(
        help="Pack only these levels, such as 1-10; none stands for records with no level.",
        metavar="LEVELS",
    ),
]


def chosen_levels(text: str | None) -> list[int | None] | None:
    """Read the value of --level."""
    if text is None:
        return None
    levels: list[int | None] = []
    with errors_name("--level"):
        for part in text.split(","):
            levels += [None] if part.strip() == NO_LEVEL else level_numbers(part)
    return levels


def write_pack(
    job: Job,
    form: PackFormat | None,
    gated: Callable[[], Sequence[Packed]],
    module_text: Callable[[Sequence[Packed]], str],
    declarations: Path,
) -> None:
    """Write what `gated` gives as a module with its types, or as JSON, if the job passes."""
    noun, suffix = _noun(job), job.out.suffix.lower() if job.out else ""
    is_json = form is PackFormat.JSON or (form is None and suffix == ".json")
    types_file = None
    if job.out and not is_json and suffix in _DECLARATIONS:
        types_file = job.out.with_suffix(_DECLARATIONS[suffix])
        _require_ours(types_file)
    elif job.out and not is_json:
        terminal.warn(f"{job.out} will hold an ES module; only a .mjs or .js file gets its types")
    with ExitStack() as files:
        sink = files.enter_context(job.open_sink())
        packed = gated()
        if job.status or (job.strict and terminal.warnings):
            terminal.say("no pack is written")
            sink.abandon()
            return
        sink.write(text := json_text(f"{noun}s", packed) if is_json else module_text(packed))
        if types_file:
            files.enter_context(Sink(types_file)).write(declarations.read_text("utf-8"))
    levels = terminal.counted(len({record.level for record in packed} - {None}), "level")
    size = f"{max(len(text.encode()) / 1000, 1):,.0f} kB"
    terminal.say(f"packed {terminal.counted(len(packed), noun)} for {levels} in {size}")


def _require_ours(types_file: Path) -> None:
    if not types_file.is_file():
        return
    content = types_file.read_bytes().replace(b"\r\n", b"\n")  # as git may check it out
    if not (content.startswith(_OUR_MARK) or sha256(content).hexdigest()[:16] in _UNMARKED_TYPES):
        raise UserError(
            f"the pack's types would overwrite {types_file}, which noguess didn't write; "
            "move it, or choose another --out"
        )


def passing(
    job: Job,
    outcomes: Iterable[tuple[Record, Packed | str | None]],
    asked_for: Callable[[Collection[int | None]], Iterable[int]],
) -> list[Packed]:
    """Return the records that pass, and fail the job for any other, or for a level with none.

    Each record comes packed, with the reason why it fails, or with None if it is invalid.
    `asked_for` takes the levels that have records, and gives those that the game would ask for.
    """
    packed, faults, of_other_game = list[Packed](), Tally(), 0
    other = next(game for game in GameName if game is not job.reading.game)
    levels = set()
    for record, outcome in outcomes:
        levels.add(record.level)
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
    if of_other_game and of_other_game == job.records_read:
        raise UserError(
            f"these are {other.capitalize()} {NOUNS[other]}s, not {_noun(job)}s; "
            f"pack them with noguess {other} pack"
        )
    for message in list(faults.messages())[:FAILURES_NAMED]:
        terminal.say(message)
    job.status, job.statuses[Exit.OK] = max([Exit.OK, *job.statuses]), len(packed)
    if job.status:
        job.sum_up(_noun(job), "ok")
    _require_levels(job, levels, job.only_levels or list(asked_for(levels)))
    return packed


def _require_levels(job: Job, found: set[int | None], wanted: Collection[int | None]) -> None:
    noun = _noun(job)
    if job.at_other_levels:
        terminal.note(f"--level leaves out {terminal.counted(job.at_other_levels, noun)}")
    if None in wanted and None not in found:
        job.fail(f"--level asks for {noun}s with no level, but there are none")
    if missing := sorted({level for level in wanted if level is not None} - found):
        job.fail(f"there is no {noun} for {levels_text(missing)}, which the game would ask for")
        if not job.only_levels:
            numbered = levels_option(sorted(level for level in found if level))
            present = ",".join(filter(None, [numbered, NO_LEVEL if None in found else ""]))
            terminal.say(f"if this pack is for only some levels, say so: --level {present}")
    if None in found and not job.only_levels:
        advice = f"if {noun}(null) is to draw them, name none in --level"
        if wanted:  # they may have lost the level that the game will ask for
            job.fail(f"some {noun}s have no level; {advice}")
        else:
            terminal.warn(f"no {noun} has a level, so this is no pack of levels; {advice}")


def _noun(job: Job) -> str:
    return NOUNS[job.reading.game or GameName.TATAMI]
