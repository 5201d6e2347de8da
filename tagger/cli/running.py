"""Runs a command so that whatever a user can put right ends in one message."""

import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

import typer

from tagger.cli.help import CommandsByJob
from tagger.errors import TaggerError, os_cause

# Tagging makes millions of short-lived tuples, and Python's default would keep stopping for them.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def new_app(description: str | None = None) -> typer.Typer:
    return typer.Typer(
        cls=CommandsByJob,
        help=description,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )


def run(app: typer.Typer) -> None:
    # Leaving by an exception lets half-written files be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal may lack a text's letters, and Windows would write a file in its code page.
        is_chosen = sys.stdout.isatty() or "PYTHONIOENCODING" in os.environ
        sys.stdout.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Threads that spin while they wait starve each other on a busy machine. torch reads this later.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        app()
    except TaggerError as error:
        _fail(str(error))
    except ModuleNotFoundError as error:
        from tagger.support.extras import missing_extra

        if (message := missing_extra(error)) is None:
            raise
        _fail(message)
    except OSError as error:
        cause = os_cause(error)
        _fail(f"{os.fsdecode(error.filename)}: {cause}" if error.filename else cause)


def _interrupt(number: int, frame: object) -> NoReturn:
    """A second Ctrl-C ends the process. As an exception, it would break the wait for workers."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    raise KeyboardInterrupt


def run_script(function: Callable[..., None]) -> None:
    """Run a function as a script's one command."""
    app = new_app()
    app.command()(function)
    run(app)


def _fail(message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    raise SystemExit(1)
