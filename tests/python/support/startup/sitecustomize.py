"""Python imports this as it starts. It spares the suite's many dbt processes the work that each would repeat.

The steps are pure. Each result is kept under a digest of its whole input, in a folder that lasts for one run of pytest.
test_install.py sets a PYTHONPATH of its own, and so runs dbt as it comes.
"""

import gc
import hashlib
import marshal
import os
import pickle
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

GAP = "\0"


def remembered(function, inputs_of=lambda only: only, codec=pickle):
    folder = Path(os.environ["TEST_DBT_MEMORY"])

    def recall(*arguments, **keywords):
        path = folder / hashlib.sha256(repr(inputs_of(*arguments, **keywords)).encode()).hexdigest()
        with suppress(FileNotFoundError):
            return codec.loads(path.read_bytes())
        result = function(*arguments, **keywords)
        with suppress(OSError):  # some tests fill the disk
            with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
                draft.write(codec.dumps(result))
            Path(draft.name).replace(path)
        return result

    return recall


def share_steps():
    from dbt import compilation
    from dbt_common.clients.jinja import MacroFuzzEnvironment
    from dbt_common.dataclass_schema import dbtClassMixin

    # dbt's environments differ only in their class and in what they do with an undefined name.
    MacroFuzzEnvironment.compile = remembered(
        MacroFuzzEnvironment.compile,
        lambda jinja, source: (type(jinja).__name__, jinja.undefined.__name__, source),
        marshal,
    )
    dbtClassMixin.json_schema = classmethod(cache(remembered(dbtClassMixin.json_schema.__func__)))

    # dbt parses a whole model to find where the ephemeral ones go.
    inject = compilation.inject_ctes_into_sql
    with_a_gap = remembered(lambda sql: inject(sql, [compilation.InjectedCTE(id="", sql=GAP)]))
    compilation.inject_ctes_into_sql = lambda sql, ctes: (
        with_a_gap(sql).replace(GAP, ", ".join(cte.sql for cte in ctes)) if ctes else sql
    )


def drop_debug_events():
    """dbt spells each one out, though no log here keeps them. slotbook follows its progress by NodeStart."""
    from dbt_common.events.event_manager import EventManager

    fire = EventManager.fire_event

    def fire_event(manager, e, level=None, *more, **options):
        if (level or e.level_tag()) != "debug" or type(e).__name__ == "NodeStart":
            fire(manager, e, level, *more, **options)

    EventManager.fire_event = fire_event


gc.set_threshold(200_000)  # a short process mostly imports, which only allocates
if any(argument.endswith("dbt_worker.py") or "from dbt.cli" in argument for argument in sys.orig_argv):
    import dbt.cli.main  # noqa: F401 (its parts cannot be imported in any other order)

    share_steps()
    drop_debug_events()
