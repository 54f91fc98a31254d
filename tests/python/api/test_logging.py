"""The library logs, and only the command line prints."""

import io
import subprocess
import sys
from contextlib import redirect_stderr

import click
import pytest

import slotbook
from slotbook._cli import messages
from slotbook._cli.main import main
from slotbook._diagnostics import progress


@pytest.fixture(scope="module")
def damaged(small, copy_of):
    commands = copy_of(small)
    next(commands.workspace.store.archive.folder(1).glob("rest_jobs/*")).unlink()
    return commands


def test_warning_is_logged_and_stays_in_the_result(damaged, caplog):
    [warning] = slotbook.open_store(damaged.workspace.store.path).status().warnings
    assert "Batch 1 is damaged" in warning
    assert [(each.name, each.levelname, each.message) for each in caplog.records] == [("slotbook", "WARNING", warning)]


def test_program_that_sets_no_handler_hears_nothing(damaged):
    program = [sys.executable, "-c", "import slotbook; assert slotbook.open_store().status().warnings"]
    done = subprocess.run(program, env=damaged.workspace.environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_command_prints_a_warning_once_each_time(damaged):
    assert [damaged.run("status").stderr.count("Batch 1 is damaged") for _ in range(2)] == [1, 1]


def test_progress_spells_controls_out(monkeypatch, capsys):
    monkeypatch.setattr(messages, "_QUIET_SECONDS", 0)
    with messages.printing_the_log(click.Context(main)), progress() as show_step:
        show_step("Reading \x1b[2J")
    assert capsys.readouterr().err == "Reading \\x1b[2J ...\n"


def test_terminal_gets_a_spinner_that_ends_with_the_work(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    with redirect_stderr(terminal), messages.printing_the_log(click.Context(main)):
        with progress() as show_step:
            show_step("Building [bold]jobs")
        shown = terminal.getvalue()
    assert "Building [bold]jobs" in shown
    assert "\x1b[?25h" in shown  # the cursor is back
