"""Two sets compared, as `diff` and `report --baseline` both give it."""

from collections.abc import Sequence
from typing import NamedTuple

from ...messages import Messages
from ...writing.finding import Advice, Finding, Weight
from .changes import DiffResult, Standard, diffs
from .findings import on_changes
from .gates import RecordSet, differences, have_one_series, have_one_time_model

_ALIKE = Advice(
    "To leave that difference out, and compare only the records, give the earlier records "
    "themselves as the baseline."
)


class SetChanges(NamedTuple):
    rows: Sequence[DiffResult] = ()
    findings: Sequence[Finding] = ()


def compared(
    messages: Messages, old: RecordSet, new: RecordSet, standard: Standard, as_whole_set: str | None
) -> SetChanges:
    """Compare two sets, and warn if they weren't judged alike."""
    standard = standard._replace(
        has_one_time_model=have_one_time_model(old, new), has_one_series=have_one_series(old, new)
    )
    rows = diffs(old.observations, new.observations, standard)
    unlike = list(differences(old, new))
    for warning in unlike:
        messages.warn(warning)
    findings = [
        Finding(Weight.DOUBTFUL_CHANGE, "measured", f"T{text[1:]}", "change", [_ALIKE])
        for text in unlike
    ]
    return SetChanges(rows, [*on_changes(rows, standard, as_whole_set), *findings])
