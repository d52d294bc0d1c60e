"""What the two `calibrate` calls share."""

from ..errors import errors_name
from ..reading.logs.rows import LogForm
from .arguments import Declared, as_flag_values


def log_form(usual: LogForm, columns: Declared | None, outcomes: Declared | None) -> LogForm:
    """Return a log's form with the names that --log-columns and --log-outcomes declare."""
    with errors_name("--log-columns"):
        form = usual.renamed(as_flag_values(columns))
    with errors_name("--log-outcomes"):
        return form.with_outcomes(as_flag_values(outcomes))
