"""Where the program starts. It imports little, so that the process is set up before numpy loads."""

from collections.abc import Sequence
from typing import NoReturn

from .cli.process import SIGPIPE_STATUS, supervise
from .errors import Exit, Finished, PipeClosed, UserError
from .output import terminal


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
        return Exit.BAD_INPUT if ending.code else Exit.OK
    except PipeClosed:
        return SIGPIPE_STATUS
    except UserError as error:
        terminal.say(f"error: {error}")
    except OSError as error:
        terminal.say(f"error: {error.filename or 'the system says'}: {error.strerror or error}")
    except MemoryError:
        terminal.say("error: out of memory")
    return Exit.BAD_INPUT
