"""The `slotbook` command. Each subcommand is the function of the same name in the module of the same name."""

import importlib
import io
import sys
from typing import Any

import click

from slotbook import SlotbookError
from slotbook._controls import printable_lines
from slotbook._one_command import collect_garbage_seldom, ending_the_process

_COMMANDS = (
    "demo",
    "load",
    "pull",
    "unload",
    "query",
    "status",
    "tables",
    "chargeback",
    "reconcile",
    "simulate",
    "recommend",
    "plan",
    "savings",
    "job",
    "alerts",
    "report",
    "export",
    "serve",
    "docs",
    "rebuild",
    "verify",
)
_ONE_READING = ("query", "chargeback")
# These run for long or pass large buffers, which must not wait for a collection.
_WATCHING_MEMORY = ("demo", "load", "pull", "export", "serve", "docs")


class _LazyCommands(click.Group):
    """Imports only the subcommand that runs, so that `query` does not pay for the others."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """With no arguments it is the process's entry point. A program that passes some keeps its interpreter."""
        if args or kwargs:
            return self.main(*args, **kwargs)
        name = "".join(sys.argv[1:2])
        if name not in _WATCHING_MEMORY:
            collect_garbage_seldom()
        with ending_the_process(reads_once=name in _ONE_READING):
            return self.main()

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"slotbook._cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader, such as `head`, has gone
        except (SlotbookError, OSError) as error:
            raise click.ClickException(printable_lines(str(error))) from error
        except click.ClickException as error:
            error.message = printable_lines(error.message)  # type: ignore[misc]
            raise


@click.group(cls=_LazyCommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="slotbook")
def main() -> None:
    """Keep BigQuery's job history, query it offline with GoogleSQL, and explain the bill.

    \b
    Start here:
      slotbook demo
      slotbook load jobs.parquet --region us
      slotbook query 'SELECT COUNT(*) FROM `region-us`.INFORMATION_SCHEMA.JOBS_BY_ORGANIZATION'

    Exit status: 0 done, 1 failed, 2 wrong usage, 3 loaded with some records or files set aside, 4 an alert.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # cron's locale may be ASCII
