"""The report's five files in their folder. Nothing else there is touched."""

from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from ...calls.workers import Workers
from ...errors import UserError
from ...reading.saved_report import REPORT_FILES
from ...reading.sources import Source
from ...writing.staging import StagedFile, publish
from ..analysis import Analysis
from . import data_files
from .index import page_text
from .summary import TITLE, summary_text

# What each file has near its start, by which an earlier report's is told from somebody else's.
SIGNATURES = {
    "index.html": [b'<meta name="generator" content="noguess'],
    "summary.md": [TITLE.encode()],
    "results.json": [data_files.OPENING],
    "tatami.csv": [b"id,level,ok,verdict,tier,", b",needs_assumed,", b",finish_chance,"],
    "pairs.csv": [b"id,level,", b",difficulty_interval,", b",hardships,"],
}


def claim(folder: Path, sources: list[Source]) -> list[Source]:
    """Check that the report may go in a folder, and return the sources that it would replace."""
    earlier: list[Source] = []
    if folder.exists() and not folder.is_dir():
        raise UserError(f"--out {folder} is a file, not a folder")
    for name, signature in SIGNATURES.items():
        path = folder / name
        if any(source.is_file(path) and not source.in_folder for source in sources):
            raise UserError(f"the report would overwrite its input {path}; choose another --out")
        if path.is_symlink() or (path.exists() and not _starts_with(path, signature)):
            raise UserError(
                f"{path} is not from a noguess report; move it, or choose another --out"
            )
        earlier += (source for source in sources if source.is_file(path))
    return earlier


def _starts_with(path: Path, signature: list[bytes]) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(512)
    return all(mark in start for mark in signature)


def write(folder: Path, analysis: Analysis, workers: Workers) -> None:
    texts = {"index.html": page_text(analysis), "summary.md": summary_text(analysis)}
    parts = chain(
        ((name, text.encode()) for name, text in texts.items()), data_files.data_parts(analysis)
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack, workers.stage("writing", lambda: None) as advance:
            staged = {}
            for name in REPORT_FILES:
                staged[name] = StagedFile(folder / name)
                stack.callback(staged[name].discard)
            for name, part in parts:
                staged[name].file.write(part)
                advance(1)
            publish(list(staged.values()))
    except OSError as error:
        cause = error.strerror
        if isinstance(error, PermissionError) and Path(error.filename or "").name in REPORT_FILES:
            cause = f"is {Path(error.filename).name} open in another program? {cause}"
        raise UserError(f"can't write the report to {folder}: {cause}") from None
