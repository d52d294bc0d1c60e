"""Where the program starts. It imports little, so that the process is set up before numpy loads."""

from collections.abc import Sequence
from typing import NoReturn

from ..errors import Status, UserError
from . import terminal
from .process import Finished, supervise


def main() -> NoReturn:
    supervise(execute)


def execute(arguments: Sequence[str]) -> int:
    """Carry out one command, and return its exit status."""
    from .commands import command_line

    try:
        command_line(arguments)(list(arguments), prog_name="noguess")
    except Finished as finished:
        return finished.status
    except SystemExit as ending:
        return Status.BAD_INPUT if ending.code else Status.OK
    except UserError as error:
        terminal.say(f"error: {error}")
    except OSError as error:
        terminal.say(f"error: {error.filename or 'the system says'}: {error.strerror or error}")
    except MemoryError:
        terminal.say("error: out of memory")
    return Status.BAD_INPUT
