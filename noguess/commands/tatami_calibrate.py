"""noguess tatami calibrate."""

from functools import partial
from itertools import chain

import tatami_logic as tatami

from ..batches import chunks
from ..config.text import as_comments, fit_check_text, time_model_text
from ..job import Job
from ..options import LogColumnsOption, LogOption, PlayerOption, Skill, errors_name
from ..output import terminal
from ..reading.logs import read_log
from ..reading.tatami_log import FORM, logged_play
from ..results.calibration import PlayMaker, doubts, fit_check, fit_notes, graded_work, rounded
from ..results.grades import CHUNK


def calibrate(
    job: Job,
    times: LogOption,
    log_columns: LogColumnsOption = None,
    player: PlayerOption = Skill.REGULAR,
) -> None:
    """Fit the time model to a log of plays, and print its config section.

    A play has seconds and a board: the id of one in PATH, or the board itself.
    """
    job.other_inputs.append(times)
    with errors_name("--log-columns"):
        form = FORM.renamed(log_columns or ())
    job.sources = [source for source in job.sources if not source.is_file(times)]
    tap = job.config.time_models[player].tap
    with job.open_sink() as sink:
        maker = PlayMaker(job.config.schedule, job.records_by_id() if job.sources else {})
        read = partial(logged_play, job.reading, terminal.warn_once)
        log = list(read_log(times, form, read, terminal.warn))
        boards = filter(None, dict.fromkeys(map(maker.board_of, log)))
        grade = partial(graded_work, job.config.without)
        works = dict(chain.from_iterable(job.run("grading", grade, list(chunks(boards, CHUNK)))))
        plays = list(maker.plays(log, works))
        maker.tell(terminal.warn)
        with errors_name(str(times)):
            fit = tatami.calibrate(plays, schedule=job.config.schedule, tap=tap)
        notes = list(fit_notes(fit, plays, tap))
        warnings = list(doubts(fit, plays))
        comments = as_comments([*(f"Warning: {each}." for each in warnings), *notes])
        model, check = (
            time_model_text(player, rounded(fit.model)),
            fit_check_text(player, fit_check(fit)),
        )
        sink.write(f"{comments}{model}\n{check}")
    job.say_notes(notes)
    for warning in warnings:
        terminal.warn(warning)
