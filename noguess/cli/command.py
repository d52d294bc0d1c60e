"""A command: it parses its options, makes one public call, and shows what comes back."""

import inspect
import sys
from collections.abc import Callable, Collection
from inspect import Parameter
from typing import Any

from typer import Typer
from typer.core import TyperCommand, TyperGroup

from noguess_core.compiling.watching import on_first_compile

from ..calls.results import Outcome
from ..errors import UserError
from ..reading.sources import STDIN
from . import terminal
from .options import SHARED, paths_argument
from .process import SIGPIPE_STATUS, Finished
from .standard_output import StandardOutput, is_standard_output

_NOT_FLAGS = ("progress", "on_message", "keep_results")
_COMPILING = "compiling for this machine; where a cache can be kept, this is done only once"


class Command:
    """`options` has the flag for each of the call's own arguments. The shared ones are added."""

    def __init__(self, call: Callable[..., Outcome], summary: str, **options: Any) -> None:
        self.call, self.name, self._summary, self._options = call, call.__name__, summary, options
        self._takes = inspect.signature(call).parameters

    def add_to(self, group: Typer) -> None:
        def execute(**given: Any) -> None:
            try:
                with on_first_compile(lambda _has_cache: terminal.say(_COMPILING)):
                    outcome = self.call(**self._arguments(given))
            except BrokenPipeError:
                raise Finished(SIGPIPE_STATUS) from None
            raise Finished(outcome.status)

        # Typer learns a command's options from its function's signature.
        flags = self._flags()
        vars(execute)["__signature__"] = inspect.Signature(flags)
        execute.__annotations__ = {flag.name: flag.annotation for flag in flags}
        summary = inspect.cleandoc(self._summary)
        group.command(self.name, cls=_SingleCommand, help=summary)(execute)

    def _flags(self) -> list[Parameter]:
        flags = [
            parameter.replace(annotation=(SHARED | self._options)[name])
            for name, parameter in self._takes.items()
            if parameter.kind is Parameter.KEYWORD_ONLY and name not in _NOT_FLAGS
        ]
        if "out" in self._options:  # a report has nowhere else to go
            flags = [
                flag.replace(default=Parameter.empty) if flag.name == "out" else flag
                for flag in flags
            ]
        if "source" in self._takes or "old" in self._takes:
            paths = paths_argument("PATH" if "source" in self._takes else "OLD NEW")
            flags.append(Parameter("paths", Parameter.KEYWORD_ONLY, default=None, annotation=paths))
        return flags

    def _arguments(self, given: dict[str, Any]) -> dict[str, Any]:
        paths = given.pop("paths", None) or []
        arguments = given | self._sources(paths)
        arguments |= {"progress": terminal.show_progress, "on_message": terminal.say}
        if "out" not in self._options and (not given["out"] or is_standard_output(given["out"])):
            arguments["out"] = StandardOutput()
        if "keep_results" in self._takes:
            arguments["keep_results"] = False
        return arguments

    def _sources(self, paths: list[str]) -> dict[str, Any]:
        if "old" in self._takes:
            if len(paths) != 2:
                raise UserError(
                    "name two things to compare, OLD and NEW; a folder can hold several files"
                )
            return {"old": paths[0], "new": paths[1]}
        if paths:
            return {"source": paths}
        if "source" not in self._takes or self._takes["source"].default is None:
            return {}
        if sys.stdin is None or sys.stdin.isatty():
            raise UserError("name the files or folders to read, or - for standard input")
        return {"source": STDIN}


class _PlainHelp:
    """Some versions of typer show a flag as if it took a value."""

    def get_params(self, ctx: Any) -> Any:
        params = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            if getattr(param, "is_flag", False):
                param.metavar = ""
        return params


class CommandGroup(_PlainHelp, TyperGroup):
    pass


class _SingleCommand(_PlainHelp, TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse an option that takes one value and is given several."""
        for param in self.params:
            is_single = not (param.multiple or getattr(param, "is_flag", True))
            if is_single and len(values := _values_given(param.opts, args)) > 1:
                raise UserError(f"{param.opts[0]} is given as both {values[0]} and {values[1]}")
        return super().parse_args(ctx, args)


def _values_given(flags: Collection[str], arguments: list[str]) -> list[str]:
    values = []
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if word == "--":
            break
        flag, equals, value = word.partition("=")
        if flag.startswith("-") and flag in flags:
            values.append(value if equals else following)
    return list(dict.fromkeys(values))
