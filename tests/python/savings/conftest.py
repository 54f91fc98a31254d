import shutil

import duckdb
import pyarrow as pa
import pytest


@pytest.fixture(scope="module")
def claims(blank, tmp_path_factory):
    """Gives a rule's rows for some jobs, by job id. The warehouse's own views read them, so no dbt run is needed."""
    path = shutil.copy(blank.workspace.store.path / "warehouse.duckdb", tmp_path_factory.mktemp("pipelines"))
    with duckdb.connect(path) as db:
        schema = db.sql("from slotbook.int_jobs limit 0").to_arrow_table().schema
        db.execute("drop view slotbook.int_jobs; begin")

        def claims_of(rule, jobs):
            rows = [{"job_key": key, "job_id": f"job{key}"} | job for key, job in enumerate(jobs)]
            db.register("generated", pa.Table.from_pylist(rows, schema))
            db.execute("""
                create or replace table slotbook.int_jobs as from generated;
                create or replace table slotbook.int_project_regions as
                select region, project_id, count(*) as job_count,
                    min(creation_time) as first_creation_time, max(creation_time) as last_creation_time
                from generated group by all;
                truncate slotbook.int_scripts;
                insert into slotbook.int_scripts by name
                select job_key, region, project_id, job_id, labels, false as has_unlinked_children,
                    job_id in (select parent_job_id from generated where parent_job_id is not null) as has_children
                from generated where statement_type = 'SCRIPT'
            """)
            found = db.sql(f"from slotbook.int_finding_{rule}").to_arrow_table().to_pylist()
            by_id = {rows[row["job_key"]]["job_id"]: row for row in found}
            assert len(by_id) == len(found)
            assert all(row["evidence"] and row["fix"] and 0 < row["share"] <= 1 for row in found)
            return by_id

        yield claims_of
