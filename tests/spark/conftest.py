"""A local Spark cluster on loopback that builds the models from a store's archive, batch by batch."""

import json
import os
import time

import pyspark
import pytest
from dbt.cli.main import dbtRunner
from history import CHOSEN_MARTS, WORKLOADS, batches
from pyspark.sql import SparkSession
from support import Workspace, copy_project

SELECTORS = [f"+{mart}" for mart in CHOSEN_MARTS] or ["package:slotbook"]
GROWING = [f"{each},+config.materialized:appended" for each in SELECTORS]
VARS = {
    "slotbook_as_of": "2025-06-02 07:30:00.500",
    "slotbook_project": "analytics",
    "slotbook_principal": "etl@example.com",
    "slotbook_workloads": json.dumps(WORKLOADS),
}


def spark_defaults(folder):
    return {
        "spark.master": os.environ.get("TEST_SPARK_MASTER", "local-cluster[2,1,1536]"),
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "3g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.warehouse.dir": folder / "warehouse",
        "spark.hadoop.javax.jdo.option.ConnectionURL": "jdbc:derby:memory:metastore;create=true",
        # The data is tiny, so planning and compiling would be nearly all of the time.
        "spark.driver.extraJavaOptions": "-XX:+UseParallelGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.lightweightPlanChangeValidation": "false",
        "spark.sql.maxPlanStringLength": "1000",
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    }


def dbt_on_spark(*command):
    return dbtRunner().invoke([*command, "--target", "spark", "--vars", json.dumps(VARS)])


def build(selectors):
    assert dbt_on_spark("build", "--resource-type", "seed", "--resource-type", "model", "--select", *selectors).success


@pytest.fixture(scope="session")
def engines(tmp_path_factory):
    """DuckDB and Spark, each with the warehouse that it built from the same archive."""
    workspace = Workspace(tmp_path_factory.mktemp("spark"))
    project = copy_project(workspace.folder / "project")
    settings = "".join(f"{name} {value}\n" for name, value in spark_defaults(workspace.folder).items())
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project)
        for name, value in {
            "SLOTBOOK_STORE": workspace.store.path,
            "SPARK_CONF_DIR": workspace.write("conf/spark-defaults.conf", settings).parent,
            "SPARK_HOME": pyspark.__path__[0],
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_SCALA_VERSION": "2.13",
            "TZ": "UTC",
        }.items():
            patch.setenv(name, str(value))
        time.tzset()
        for number, inputs in enumerate(batches(workspace), 1):
            workspace.load(*inputs, "--region", "us", status=3 if number == 1 else 0)
            if number == 1:
                build(GROWING)
        # The ledger keeps the days that the later batches left alone, and nothing builds it again after that.
        assert dbt_on_spark("run", "--select", *GROWING, "--exclude", "config.materialized:view").success
        build([*SELECTORS, "--exclude", *GROWING])
        with workspace.store.reading() as db, SparkSession.builder.getOrCreate() as spark:
            for name, value in VARS.items():
                db.execute(f"set variable {name} = ?", [value])
            yield db, spark


@pytest.fixture(scope="session")
def data_test_results(engines):
    results = dbt_on_spark("test", "--select", "test_type:data").result
    return [each for each in results if each.node.resource_type == "test"]
