"""Times the models on a local Spark cluster, on loopback. docs/spark.md has the figures."""

import argparse
import json
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import pyspark
from dbt.cli.main import dbtRunner
from history import write_export
from pyspark.sql import SparkSession

from slotbook._landing.inputs import find_files
from slotbook._landing.loading import land_and_commit
from slotbook._landing.manifest import Flags
from slotbook._store import StoreOnDisk
from slotbook._store.project import BUNDLED_PROJECT

DAYS = 180
MIB = 2**20
LEDGER = ["--select", "+job_costs", "+daily_costs"]
NIGHTLY = ["run", *LEDGER, "--exclude", "config.materialized:view", "config.materialized:answer"]


def settings(folder: Path, executors: int) -> dict[str, object]:
    return {
        "spark.master": f"local-cluster[{executors},1,4096]",
        "spark.executor.memory": "4g",
        "spark.driver.memory": "3g",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.maxResultSize": "100m",  # a step that collected jobs would fail
        "spark.log.level": "ERROR",  # it warns, with a stack trace, of each glob that it reads
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": 8,
        "spark.sql.files.maxPartitionBytes": "32m",
        "spark.sql.maxPlanStringLength": 1000,
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.warehouse.dir": folder / "warehouse",
        "spark.hadoop.javax.jdo.option.ConnectionURL": "jdbc:derby:memory:metastore;create=true",
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": folder / "events",
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
    }


def archive(store: StoreOnDisk, export: Path) -> None:
    """Without the DuckDB warehouse, which `load` would build too."""
    with store.writing(create=True) as writer:
        land_and_commit(store, writer, find_files([export], {}), Flags("us", None))


def task_totals(events: Path, since: float) -> Counter[str]:
    """From Spark's event log, over the tasks that were launched since then."""
    totals: Counter[str] = Counter()
    for line in next(events.iterdir()).open():
        if line.startswith('{"Event":"SparkListenerTaskEnd"') and line.endswith("\n"):
            task = json.loads(line)
            if task["Task Info"]["Launch Time"] >= since * 1000 and (metrics := task.get("Task Metrics")):
                totals["task s"] += metrics["Executor Run Time"] / 1000
                totals["read MiB"] += metrics["Input Metrics"]["Bytes Read"] / MIB
                totals["shuffled MiB"] += metrics["Shuffle Write Metrics"]["Shuffle Bytes Written"] / MIB
                totals["written MiB"] += metrics["Output Metrics"]["Bytes Written"] / MIB
                totals["written rows"] += metrics["Output Metrics"]["Records Written"]
                totals["to driver MiB"] += metrics["Result Size"] / MIB
    return totals


def dbt(folder: Path, *command: str) -> Any:
    places = ["--project-dir", BUNDLED_PROJECT, "--profiles-dir", BUNDLED_PROJECT / "profiles", "--target-path", folder]
    outcome = dbtRunner().invoke([*command, "--quiet", "--target", "spark", "--log-path", ".", *map(str, places)])
    if not outcome.success:
        sys.exit(f"dbt {' '.join(command)} failed. {outcome.exception or ''}")
    return outcome.result


def timed(folder: Path, label: str, *command: str) -> None:
    started = time.time()
    results = dbt(folder, *command)
    totals = ", ".join(f"{value:,.0f} {name}" for name, value in task_totals(folder / "events", started).items())
    print(f"{label:32}{time.time() - started:6.0f} s   {totals}")
    slowest = sorted(results, key=lambda each: -each.execution_time)[:5]
    print("    " + ", ".join(f"{each.node.name} {each.execution_time:.0f} s" for each in slowest), flush=True)


def measure(folder: Path, jobs: int, executors: int) -> None:
    store, per_day = StoreOnDisk(folder / "store"), jobs // DAYS
    (folder / "events").mkdir()
    (folder / "spark-defaults.conf").write_text("".join(f"{k} {v}\n" for k, v in settings(folder, executors).items()))
    os.chdir(folder)
    os.environ.update(SLOTBOOK_STORE=str(store.path), SPARK_CONF_DIR=str(folder), SPARK_HOME=pyspark.__path__[0])
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_SCALA_VERSION="2.13", SLOTBOOK_SPARK_THREADS="2")
    kinds = ["--resource-type", "seed", "--resource-type", "model"]

    archive(store, write_export(folder / "all.parquet", jobs, per_day))
    dbt(folder, "parse")
    timed(folder, f"{jobs:,} jobs", "build", *kinds, *LEDGER)
    archive(store, write_export(folder / "day.parquet", per_day * 2, per_day, first=jobs - per_day))
    timed(folder, "a day, and the last one again", *NIGHTLY)
    timed(folder, "chargeback", "build", *kinds, "--select", "+chargeback", "--exclude", *LEDGER[1:])
    [(charged,)] = SparkSession.active().sql("select sum(job_count) from slotbook.chargeback").collect()
    if charged != jobs + per_day:
        sys.exit(f"The chargeback has {charged:,} jobs, not {jobs + per_day:,}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--executors", type=int, default=2, help="each has one core and 4 GiB")
    parser.add_argument("--jobs", type=int, default=2_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), options.jobs, options.executors)


if __name__ == "__main__":
    main()
