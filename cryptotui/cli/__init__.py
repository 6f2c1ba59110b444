"""The command line. Each command is the function `command` of the module with its name."""

import errno
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from cryptotui.cli.progress import compiling_notices
from cryptotui.errors import InputError, reason
from cryptotui.solver.compiling import listening
from cryptotui.ui.heap import uncollected
from cryptotui.ui.host import visitor_folder

COMMANDS = (
    "play",
    "contest",
    "solve",
    "explain",
    "encode",
    "new",
    "import",
    "print",
    "stats",
    "lab",
    "score",
    "matrix",
    "train",
)


class Refusal(click.ClickException):
    """Bad input: one line on standard error, and exit status 2."""

    exit_code = 2


def _load(name: str) -> click.Command:
    with uncollected():
        command: click.Command = import_module(f"{__name__}.{name}").command
    return command


class Commands(click.Group):
    """Imports a command only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in COMMANDS else None

    def main(self, *args: Any, **options: Any) -> Any:
        # Starting NumPy's threads takes 30 ms, and no matrix here is large enough to need them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with listening(compiling_notices()), visitor_folder():
                return super().invoke(ctx)
        except InputError as error:
            raise Refusal(str(error)) from error
        except click.BadParameter as error:
            raise Refusal(error.format_message()) from error
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            with suppress(OSError):  # Or Python would fail again, as it flushes on its way out.
                sys.stdout.close()
            raise Refusal(f"cannot write the output: {reason(error)}") from error
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="cryptotui")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Play, solve and set cryptograms. With no command, play today's puzzle."""
    if ctx.invoked_subcommand is None:
        play = _load("play")
        play.invoke(play.make_context("play", [], parent=ctx))
