"""noguess config."""

from ..config.text import config_text
from ..job import Job


def config(job: Job) -> None:
    """Print every setting with its default, or with the value that --config gives it."""
    with job.open_sink() as sink:
        sink.write(config_text(job.config))
