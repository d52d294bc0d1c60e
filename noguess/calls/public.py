"""How an operation becomes a public call, which takes a source and the shared options."""

import inspect
import os
from collections.abc import Callable, Collection
from enum import Enum, auto
from functools import wraps
from inspect import Parameter
from typing import Any, Concatenate, TypeVar

from ..errors import UserError
from ..messages import Kind, Messages
from ..reading.model import GameName
from ..reading.sources import Source
from ..text import counted
from ..writing.formats import Format, format_named_by
from ..writing.sink import Sink
from ..writing.viewer import is_page
from .arguments import checked, user_path
from .call import Call
from .inputs import Input, items_of
from .invocation import Invocation
from .options import Options, options_of
from .outputs import Output
from .workers import Workers

Returned = TypeVar("Returned")
_ON_SOURCE = """
The source is a path to a file or a folder, or a list of paths, records, dicts, earlier results,
Boards or Positions. A record that can't be read doesn't raise an error, but makes `ok` false.
"""
_ON_OPTIONS = """
The other keyword arguments are as the command's flags of the same names. `config` may also be a
Config. `progress` is called with a Progress as the work goes on, and `on_message` with each
Message as it arises.

Raises a UserError if an option, the config or a file to be written can't be used.
"""


class Reads(Enum):
    """Where an operation's records come from."""

    SOURCE = auto()
    OPTIONAL_SOURCE = auto()
    OWN_ARGUMENTS = auto()
    """Its own positional arguments name them."""
    NOTHING = auto()


def public_call(
    game: GameName | None,
    reads: Reads = Reads.SOURCE,
    format: Format = Format.TABLE,
    lacks: Collection[str] = (),
    has_viewer: bool = False,
) -> Callable[[Callable[Concatenate[Call, ...], Returned]], Callable[..., Returned]]:
    """Make a public call of an operation, which takes a Call and then its own arguments.

    Those are checked against their annotations. `format` is how `out` is written if nothing else
    says, and `lacks` are the shared options that would do nothing. With `has_viewer`, `out` may
    be a page.
    """
    shared = options_of(game, reads is not Reads.NOTHING, lacks)

    def decorate(operation: Callable[..., Returned]) -> Callable[..., Returned]:
        signature = _public_signature(operation, reads, shared)

        @wraps(operation)
        def public(*positional: Any, **keywords: Any) -> Returned:
            given = _bound(operation.__name__, signature, positional, keywords)
            source = given.pop("source", None)
            options = Options.of({name: given.pop(name) for name in shared if name in given})
            for name, value in given.items():
                parameter = signature.parameters[name]
                if parameter.annotation is not object:
                    given[name] = checked(name, value, parameter.annotation)
            usual = format if "format" in shared else None
            call = _call(options, game, source, usual, has_viewer)
            try:
                returned = operation(call, **given)
            except BrokenPipeError:
                raise
            except OSError as error:
                place = error.filename or "the system says"
                raise UserError(f"{place}: {error.strerror or error}") from None
            finally:
                call.workers.stop()
            if options.strict and (warnings := call.messages.of_kind(Kind.WARNING)):
                count = counted(len(warnings), "warning")
                call.messages.error(f"--strict: {count}, so the exit status is 2")
            return returned

        on_source = _ON_SOURCE if "source" in signature.parameters else ""
        public.__doc__ = f"{inspect.getdoc(operation)}\n{on_source}{_ON_OPTIONS}"
        vars(public)["__signature__"] = signature
        return public

    return decorate


def _public_signature(
    operation: Callable[..., Any], reads: Reads, shared: list[str]
) -> inspect.Signature:
    """Return the operation's signature, with a source for its Call and with the shared options."""
    own = inspect.signature(operation)
    _call, *parameters = own.parameters.values()
    if reads in (Reads.SOURCE, Reads.OPTIONAL_SOURCE):
        default = None if reads is Reads.OPTIONAL_SOURCE else Parameter.empty
        parameters.insert(0, Parameter("source", Parameter.POSITIONAL_OR_KEYWORD, default=default))
    parameters += (
        Parameter(name, Parameter.KEYWORD_ONLY, default=getattr(Options, name)) for name in shared
    )
    return own.replace(parameters=parameters)


def _bound(
    name: str, signature: inspect.Signature, positional: tuple[Any, ...], keywords: dict[str, Any]
) -> dict[str, Any]:
    try:
        return dict(signature.bind(*positional, **keywords).arguments)
    except TypeError as error:
        raise TypeError(f"{name}() {error}") from None


def _call(
    options: Options, game: GameName | None, source: object, usual: Format | None, has_viewer: bool
) -> Call:
    messages = Messages(options.on_message)
    setup = options.setup(game, messages)
    items = [] if source is None else items_of(source)
    if source is not None and not items:
        raise UserError("there are no records")
    records = Input(options.reading(game, setup.config), messages)
    records.only_game = game if options.skip_other_game else None
    records.add(items)
    out = options.out if isinstance(options.out, Sink | None) else user_path(options.out)
    output = Output(messages, out, options.format, options.keep_results)
    if has_viewer and is_page(output.path) and not options.format:
        output.is_page = True
    elif out and usual and not options.format:
        output.format = format_named_by(output.path) or usual
    output.protect([*records.sources, *map(Source, setup.config.files)])
    workers = Workers(options.jobs or _cores(), options.progress)
    invocation = Invocation.of(items, options.as_flags(setup.config))
    return Call(setup, records, workers, output, invocation, options.strict)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
