"""Commands run in this process, which is quicker than starting one."""

import json
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

from click.testing import CliRunner

from slotbook._cli.main import main
from support.workspace import Workspace


@dataclass
class Commands:
    workspace: Workspace

    def run(self, *arguments, status=0):
        runner = CliRunner(env={"SLOTBOOK_STORE": str(self.workspace.store.path), "SLOTBOOK_PROJECT": None})
        result = runner.invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def refusal(self, *arguments):
        return self.run(*arguments, status=1).stderr

    def rows(self, *arguments):
        return json.loads(self.run(*arguments, "--format", "json").stdout)

    def remembering(self):
        """For a store that no longer changes: each command runs once, and gives rows and notes alike."""
        run = cache(self.run)

        def run_as_json(*arguments, status=0):
            return run(*arguments, *(() if "--format" in arguments else ("--format", "json")), status=status)

        self.run = run_as_json
        return self

    def query(self, googlesql, *flags):
        """The rows over all history, as tuples. The marts' warnings would take longer than most queries, unseen."""
        with patch("slotbook._api.uses.query.table_warnings", return_value=[]):
            return [tuple(row.values()) for row in self.rows("query", googlesql, "--all-history", *flags)]

    def report(self, *flags):
        path = self.workspace.folder / f"report{'-'.join(flags)}.html"
        assert self.run("report", "-o", path, *flags).stdout == f"{path}\n"
        return path
