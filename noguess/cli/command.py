"""A command: a function that takes a Job, and then the options that only it has."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from typer import Typer
from typer.core import TyperCommand, TyperGroup

from noguess_core.compiling.watching import on_first_compile

from ..errors import Exit, Finished, UserError
from ..output import terminal
from ..output.formats import Format, format_named_by
from ..reading.model import GameName
from .invocation import OF_PAIRS_ALONE, OF_TATAMI_ALONE
from .options import READING_OPTIONS, SharedOption, SharedOptions, format_parameter, paths_argument

_COMPILING = "compiling for this machine; where a cache can be kept, later runs skip this"


class Paths(Enum):
    """What a command reads."""

    NEEDED = auto()
    OPTIONAL = auto()
    OLD_AND_NEW = auto()
    NONE = auto()


@dataclass(frozen=True)
class Command:
    function: Callable[..., None]
    paths: Paths
    format: Format
    lacks: Collection[SharedOption]

    def add_to(self, group: Typer, game: GameName | None) -> None:
        shared = self._shared_parameters(game)

        def execute(**given: Any) -> None:
            chosen = {parameter.name: given.pop(parameter.name) for parameter in shared}
            options = SharedOptions(**chosen)
            job = options.job(game, self._format(options))
            if self.paths is Paths.NEEDED or (self.paths is Paths.OPTIONAL and job.paths):
                job.find_sources()
            with on_first_compile(lambda _has_cache: terminal.say(_COMPILING)):
                self.function(job, **given)
            if job.strict and (count := terminal.warnings.total()):
                warnings = terminal.counted(count, "warning")
                terminal.say(f"--strict: {warnings}, so the exit status is 2")
                job.status = Exit.BAD_INPUT
            raise Finished(job.status)

        # Typer learns a command's options from its function's signature.
        _job, *particular = inspect.signature(self.function).parameters.values()
        parameters = [option.replace(kind=option.KEYWORD_ONLY) for option in particular + shared]
        vars(execute)["__signature__"] = inspect.Signature(parameters)
        execute.__annotations__ = {option.name: option.annotation for option in parameters}
        summary = inspect.getdoc(self.function)
        group.command(self.function.__name__, cls=_SingleCommand, help=summary)(execute)

    def _format(self, options: SharedOptions) -> Format:
        if "format" in self.lacks:
            return self.format
        return options.format or format_named_by(options.out) or self.format

    def _shared_parameters(self, game: GameName | None) -> list[inspect.Parameter]:
        parameters = dict(inspect.signature(SharedOptions).parameters)
        format_option = format_parameter(self.format)
        parameters["format"] = parameters["format"].replace(annotation=format_option)
        if self.paths is Paths.OLD_AND_NEW:
            parameters["paths"] = parameters["paths"].replace(annotation=paths_argument("OLD NEW"))
        absent = {*self.lacks, *(READING_OPTIONS if self.paths is Paths.NONE else ())}
        if game is None:
            absent.add("skip_other_game")
        if game is GameName.TATAMI:
            absent.update(OF_PAIRS_ALONE)
        if game is GameName.PAIRS or "without" in absent:
            absent.update(OF_TATAMI_ALONE)
        return [parameter for name, parameter in parameters.items() if name not in absent]


def command(
    paths: Paths = Paths.NEEDED,
    format: Format = Format.TABLE,
    lacks: Collection[SharedOption] = (),
) -> Callable[[Callable[..., None]], Command]:
    """`format` is its default, and `lacks` the shared options that would do nothing for it."""
    return lambda function: Command(function, paths, format, lacks)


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
        terminal.warnings.clear()
        terminal.notes.clear()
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
