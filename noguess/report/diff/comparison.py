"""Two sets compared, as `diff` and `report --baseline` both give it."""

from collections.abc import Sequence
from typing import NamedTuple

from ...output import terminal
from ...output.finding import Advice, Finding, Weight
from .changes import DiffResult, Standard, diffs
from .findings import on_changes
from .gates import RecordSet, differences, have_one_series, have_one_time_model

_ALIKE = Advice(
    "To leave that difference out, and compare only the records, give the earlier records "
    "themselves as the baseline."
)


class Comparison(NamedTuple):
    rows: Sequence[DiffResult] = ()
    findings: Sequence[Finding] = ()


def compared(
    old: RecordSet, new: RecordSet, standard: Standard, as_whole_set: str | None
) -> Comparison:
    """Compare two sets, and warn if they weren't judged alike."""
    standard = standard._replace(
        has_one_time_model=have_one_time_model(old, new), has_one_series=have_one_series(old, new)
    )
    rows = diffs(old.observations, new.observations, standard)
    unlike = list(differences(old, new))
    for warning in unlike:
        terminal.warn(warning)
    findings = [
        Finding(Weight.DOUBTFUL_CHANGE, "measured", f"T{text[1:]}", "change", [_ALIKE])
        for text in unlike
    ]
    return Comparison(rows, [*on_changes(rows, standard, as_whole_set), *findings])
