"""What a release promises: the commands' results and the public interface.

`PYTHONPATH=CHECKOUT python tests/release/pin.py COMMIT` writes them down from its checkout.
"""

import inspect
import io
import json
import shutil
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from enum import Enum
from functools import cache
from pathlib import Path

import typer
from cases import CASES

import pairs_logic
import tatami_logic
from noguess.commands import command_line
from noguess.main import execute

HERE = Path(__file__).parent
PACKAGES = ("noguess", "pairs_logic", "tatami_logic")
REPORT_FILES = ("results.json", "tatami.csv", "pairs.csv")


@cache
def outcome(name):
    """A case's exit status, and the text of each file that it gives."""
    command = next(cases[name] for cases in CASES.values() if name in cases)
    out = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for release in CASES:
            shutil.copytree(HERE / release / "stored", folder, dirs_exist_ok=True)
        with redirect_stdout(out), redirect_stderr(io.StringIO()):
            status = execute(command.split())
        if command.startswith("report"):
            return status, {
                f"{name}-{file}": Path("report", file).read_text("utf-8") for file in REPORT_FILES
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
    return [
        f"{parameter.name} {parameter.kind.name.lower()}{default(parameter.default)}"
        for parameter in found
    ]


def _members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith(PACKAGES)]
    for member in sorted({member for base in ours for member in vars(base)}):
        if not member.startswith("_") or member == "_repr_svg_":
            value = getattr(kind, member)
            if isinstance(value, Enum):
                yield f"{name}.{member} = {value.value}", []
            else:
                yield f"{name}.{member}", parameters(value) if callable(value) else []


def _commands(words, command):
    yield words, sorted(flag for param in command.params for flag in param.opts)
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
    flags = dict(_commands("noguess", typer.main.get_command(command_line())))
    return {"calls": calls, "flags": flags}


if __name__ == "__main__":
    folder, pinned = HERE / sys.argv[1], interface() | {"statuses": {}}
    (folder / "results").mkdir(exist_ok=True)
    for case in CASES[folder.name]:
        pinned["statuses"][case], files = outcome(case)
        for file_name, text in files.items():
            (folder / "results" / file_name).write_text(text, "utf-8", newline="")
    for part, entries in pinned.items():
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(entries[key])}" for key in entries)
        (folder / f"{part}.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")
