import json
from dataclasses import dataclass

import pytest
from click.testing import CliRunner
from support import Workspace

from slotbook._cli.main import main


@dataclass
class Commands:
    """Runs commands on a workspace's store in this process, which is quicker than starting one."""

    workspace: Workspace

    def run(self, *arguments, status=0):
        runner = CliRunner(env={"SLOTBOOK_STORE": str(self.workspace.store.path), "SLOTBOOK_PROJECT": None})
        result = runner.invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def rows(self, *arguments):
        return json.loads(self.run(*arguments, "--format", "json").stdout)

    def report(self, *flags):
        path = self.workspace.folder / f"report{'-'.join(flags)}.html"
        assert self.run("report", "-o", path, *flags).stdout == f"{path}\n"
        return path


@pytest.fixture(scope="session")
def new_commands(new_workspace):
    return lambda: Commands(new_workspace())


@pytest.fixture(scope="session")
def demo(new_commands):
    commands = new_commands()
    commands.first_answer = commands.run("demo")
    return commands
