"""What a release promises: the commands' results and the public interface.

`PYTHONPATH=CHECKOUT python tests/release/pin.py` writes them down from a checkout of the release.
"""

import inspect
import io
import json
import shutil
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from enum import Enum
from pathlib import Path

import typer

import pairs_logic
import tatami_logic
from noguess.cli import app_for
from noguess.main import run

HERE = Path(__file__).parent
_IN_BOTH_FORMS = {
    "check": "tatami check boards.jsonl",
    "check-narrow": "tatami check boards.jsonl --without mat-supply --max-tier 2 --budget 0",
    "explain": "tatami explain small.jsonl",
    "explain-next": "tatami explain --next small.jsonl",
    "verify": "tatami verify proofs.jsonl",
    "grade": "tatami grade boards.jsonl --min-finish-chance 0.5",
    "levels": "tatami levels boards.jsonl",
    "generate": "tatami generate --level 1,5 --count 3 --seed 7",
    "repair": "tatami repair small.jsonl",
    "replay": "pairs replay deals.jsonl",
    "hint": "pairs hint deals.jsonl",
    "solve": "pairs solve deals.jsonl",
    "score": "pairs score deals.jsonl --plays 40",
    "series": "pairs levels deals.jsonl --plays 40",
    "compare": "pairs compare deals.jsonl --plays 40 --vary starting_hints=1,3",
    "deal": "pairs generate --level 1-2 --count 2 --seed 7",
    "convert": "convert small.jsonl deals.jsonl",
}
CASES = {
    **{
        f"{name}.{form}": f"{command} --format {form}"
        for name, command in _IN_BOTH_FORMS.items()
        for form in ("jsonl", "csv")
    },
    "check-passing.csv": "tatami check timed.jsonl --expect-count 35 --format csv",
    "check-failing.csv": "tatami check proofs.jsonl --format csv",
    "generate-unique.jsonl": "tatami generate --size 9x12 --mat 3 --count 2 --unique-only",
    "stored-table.jsonl": "convert table.csv",
    "stored-drawn.jsonl": "convert drawn.txt",
    "grade-full.jsonl": "tatami grade boards.jsonl --config full.toml --format jsonl",
    "solve-full.jsonl": "pairs solve deals.jsonl --config full.toml --format jsonl",
    "grade-fitted.jsonl": "tatami grade boards.jsonl --config calibrated.toml --format jsonl",
    "calibrate.toml": "tatami calibrate timed.jsonl --times times.csv",
    "config.toml": "config",
    "config-full.toml": "config --config full.toml",
    "report": "report boards.jsonl deals.jsonl --plays 10 --out report",
}
REPORT_FILES = ("results.json", "tatami.csv", "pairs.csv")


def outcome(name):
    """A case's exit status, and the text of each file that it gives."""
    out = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(HERE / "stored", folder, dirs_exist_ok=True)
        with redirect_stdout(out), redirect_stderr(io.StringIO()):
            status = run(CASES[name].split())
        if name == "report":
            return status, {
                f"report-{each}": Path("report", each).read_text("utf-8") for each in REPORT_FILES
            }
    return status, {name: out.buffer.getvalue().decode()}


def parameters(function):
    """Each as `name kind [default]`; a default that isn't a plain value is only noted."""

    def default(value):
        if value is inspect.Parameter.empty:
            return ""
        return f" {value!r}" if type(value) in (bool, int, float, str, type(None)) else " ..."

    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # an exception's
        return []
    return [f"{each.name} {each.kind.name.lower()}{default(each.default)}" for each in found]


def _members(name, kind):
    own = [base for base in kind.__mro__ if base.__module__.split(".")[0] in name]
    for member in sorted({member for base in own for member in vars(base)}):
        if not member.startswith("_") or member == "_repr_svg_":
            value = getattr(kind, member)
            if isinstance(value, Enum):
                yield f"{name}.{member} = {value.value}", []
            else:
                yield f"{name}.{member}", parameters(value) if callable(value) else []


def _commands(words, command):
    yield words, sorted(flag for each in command.params for flag in each.opts)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{words} {name}", inner)


def interface():
    calls = {}
    for library in (tatami_logic, pairs_logic):
        for short_name in library.__all__:
            name, value = f"{library.__name__}.{short_name}", getattr(library, short_name)
            is_class = inspect.isclass(value)
            is_call = callable(value) and not (is_class and issubclass(value, Enum))
            calls[name] = parameters(value) if is_call else []
            calls.update(_members(name, value) if is_class else ())
    flags = dict(_commands("noguess", typer.main.get_command(app_for([]))))
    return {"calls": calls, "flags": flags}


if __name__ == "__main__":
    pinned = interface() | {"statuses": {}}
    (HERE / "results").mkdir(exist_ok=True)
    for case in CASES:
        pinned["statuses"][case], files = outcome(case)
        for file_name, text in files.items():
            (HERE / "results" / file_name).write_text(text, "utf-8", newline="")
    for part, entries in pinned.items():
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(entries[key])}" for key in entries)
        (HERE / f"{part}.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")
