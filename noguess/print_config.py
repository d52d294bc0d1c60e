"""noguess config."""

from .cli.command import Paths, command
from .cli.job import Job
from .config.text import config_text


@command(Paths.NONE, lacks=["format", "jobs", "seed", "columns", "budget", "plays"])
def config(job: Job) -> None:
    """Print every setting with its default, or with the value that --config gives it."""
    with job.open_sink() as sink:
        sink.write(config_text(job.config))
