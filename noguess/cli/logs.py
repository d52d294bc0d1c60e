"""What the two `calibrate` commands share."""

from ..reading.logs.rows import LogForm
from .options import errors_name


def log_form(usual: LogForm, columns: list[str] | None, outcomes: list[str] | None) -> LogForm:
    """Return a log's form with the names that --log-columns and --log-outcomes declare."""
    with errors_name("--log-columns"):
        form = usual.renamed(columns or ())
    with errors_name("--log-outcomes"):
        return form.with_outcomes(outcomes or ())
