"""Files as records, and records in their clean form."""

from collections.abc import Iterator

from .calls.call import Call
from .calls.public import public_call
from .calls.results import Outcome, Results
from .errors import Status, UserError
from .reading.model import Record
from .writing.clean import CleanBoard, CleanDeal, record_row
from .writing.formats import Format
from .writing.keys import csv_columns
from .writing.rows import Layout

_NOT_FOR_READING = ("without", "budget", "plays")


class Records(Outcome):
    """An iterator that reads records as they are asked for. Its warnings come at its end."""

    def __init__(self, call: Call) -> None:
        super().__init__(call.messages)
        self._records = call.input.records()

    def __iter__(self) -> Iterator[Record]:
        return self

    def __next__(self) -> Record:
        record = next(self._records)
        if record.problem:
            self._messages.worsen(Status.BAD_INPUT)
        return record


@public_call(None, lacks=[*_NOT_FOR_READING, "format", "out", "jobs", "seed", "strict", "progress"])
def read(call: Call) -> Records:
    """Return an iterator of the source's records, of either game.

    A record has an `id`, a `level`, and as its `puzzle` a Board or a Position. One that can't be
    read has a `problem` instead, and stays invalid in any call that it is given to.
    """
    return Records(call)


@public_call(None, format=Format.JSONL, lacks=_NOT_FOR_READING)
def convert(call: Call, *, drawn: bool = False) -> Results[CleanBoard | CleanDeal]:
    """Return each record in its clean form, to see what was understood.

    With `drawn`, what is written to `out` is drawings.
    """
    if drawn and call.output.format is Format.CSV:
        raise UserError("--drawn doesn't go with --format csv")
    if drawn:
        call.output.format = Format.TABLE
    layout = Layout[CleanBoard | CleanDeal](csv_columns(CleanBoard, CleanDeal), has_own_keys=True)
    results = call.output.collect(layout, call.rows_by_record(record_row, 1024))
    results.sum_up("record", "converted")
    return results
