"""Python imports this as it starts. It gives the suite's plain dbt processes the shortcuts that the worker takes.

All of them share one memory, which lasts for one run of pytest. test_install.py sets a PYTHONPATH of its own.
"""

import atexit
import gc
import os
import sys
from pathlib import Path

gc.set_threshold(200_000)  # a short process mostly imports, which only allocates
is_worker = any(argument.endswith("dbt_worker.py") for argument in sys.orig_argv)
if is_worker or any("from dbt.cli" in argument for argument in sys.orig_argv):
    import dbt.cli.main  # noqa: F401 (its parts cannot be imported in any other order)

    from slotbook._store import dbt_shortcuts

    memory = dbt_shortcuts.Memory(Path(os.environ["TEST_DBT_MEMORY"]))
    if is_worker:  # an edited copy of the project has a cache of its own, which would start empty
        dbt_shortcuts.Memory = lambda folder: memory
    else:
        dbt_shortcuts.take_shortcuts(memory)
        atexit.register(memory.save)
