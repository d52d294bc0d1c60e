"""noguess tatami calibrate."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

import tatami_logic as tatami
from tatami_logic.terms import listing

from ..config_text import time_section
from ..errors import Exit
from ..job import Job
from ..options import Skill, errors_name
from ..output import terminal
from ..reading.timings import read_timings
from ..results.grades import CHUNK, graded


def calibrate(
    job: Job,
    times: Annotated[
        Path, Option(help="A CSV file with the columns id and seconds.", metavar="FILE")
    ],
    player: Annotated[Skill, Option(help="The player to write the section for.")] = Skill.REGULAR,
) -> None:
    """Fit the time model to real timings, and print its config section."""
    job.other_inputs.append(times)
    with job.open_sink() as sink:
        timings = read_timings(times)
        with errors_name(str(times)):
            fit = tatami.calibrate(list(_timed_boards(job, timings)))
        sink.write(_config_section(fit, player))
    terminal.say(_how_well(fit))


def _timed_boards(
    job: Job, timings: dict[str, list[float]]
) -> Iterator[tuple[tatami.Grade, list[float]]]:
    """A board under two ids counts once, or it could be in the fit and left out of it at once."""
    boards: dict[str, tatami.Board] = {}
    merged: dict[tatami.Board, tuple[tatami.Grade, list[float]]] = {}
    for done in job.in_chunks(partial(graded, job.setup), CHUNK):
        for record, both in done:
            name = str(record.id)
            if both is None:
                terminal.say(f"invalid: {record.problem}")
                job.status = Exit.BAD_INPUT
            elif name in boards and boards[name] != record.board:
                raise ValueError(f"two different boards have the id {name!r}")
            elif name in timings and name not in boards:
                boards[name] = record.board
                if both[1]:
                    merged.setdefault(record.board, (both[1], []))[1].extend(timings[name])
                else:
                    terminal.warn(f"{name} is {both[0].verdict}, so its timings are left out")
    if unknown := [name for name in timings if name not in boards]:
        count = terminal.counted(len(unknown), "timed id")
        terminal.warn(f"no board was read for {count}, such as {unknown[0]!r}")
    yield from merged.values()


def _how_well(fit: tatami.Calibration) -> str:
    held_out, blanks = (
        "undefined" if each is None else f"{each:.2f}" for each in (fit.held_out, fit.blanks)
    )
    return (
        f"rank correlation (Spearman) on boards left out of the fit: {held_out}; counting blanks: "
        f"{blanks}"
    )


def _config_section(fit: tatami.Calibration, player: str) -> str:
    model = fit.model
    fixed, first, second, third, tap, spread = (
        float(f"{each:.4g}") for each in (model.fixed, *model.sweep, model.tap, model.spread)
    )
    notes = [
        f"Fitted to {fit.timings:,} timings of {fit.boards:,} boards. The model's form is still "
        "an assumption.",
        _how_well(fit),
    ]
    if fit.unmeasured_tiers:
        notes.append(
            f"Too few boards have rounds of tier {listing(fit.unmeasured_tiers)}: that cost "
            "follows 1 : 3 : 9."
        )
    section = time_section(
        player, tatami.TimeModel(fixed, (first, second, third), tap, spread), "fitted"
    )
    return "".join(f"# {note}\n" for note in notes) + section + "\n"
