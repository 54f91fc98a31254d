"""An analyst's own models, in a copy of the project or in a project that installs this one."""

import duckdb
import pytest
from support import Commands, copy_project, dbt, job

MODEL = "select user_email, count(*) as job_count from {{ ref('job_costs') }} group by user_email"


@pytest.fixture(scope="module")
def edited(new_workspace):
    workspace = new_workspace()
    project = copy_project(workspace.folder / "project")
    (project / "models/marts/busy_users.sql").write_text("{{ config(materialized='table') }}\n" + MODEL)
    workspace.load([job("a")])
    workspace.run("rebuild", "--project-dir", project)
    return Commands(workspace), project


def test_added_model_is_queryable_and_later_loads_refresh_it(edited):
    commands, _ = edited
    assert commands.query("SELECT job_count FROM slotbook.busy_users") == [(1,)]
    commands.workspace.load([job("b", region="europe-west2")])
    assert commands.query("SELECT job_count FROM slotbook.busy_users") == [(2,)]
    assert commands.workspace.sql("select job_id from region_europe_west2.jobs_by_organization") == [("b",)]


def test_plain_dbt_builds_and_tests_the_store(edited):
    commands, project = edited
    before = commands.query("SELECT job_id FROM slotbook.job_costs ORDER BY 1")
    output = dbt(project, "build", "--warn-error", SLOTBOOK_STORE=commands.workspace.store.path)
    assert "example_job_exports" not in output
    assert commands.query("SELECT job_id FROM slotbook.job_costs ORDER BY 1") == before != []


def test_project_that_does_not_build_leaves_the_store_as_it_was(edited, tmp_path):
    commands, _ = edited
    (copy_project(tmp_path) / "models/broken.sql").write_text("select * from {{ ref('nowhere') }}")
    assert "nowhere" in commands.refusal("rebuild", "--project-dir", tmp_path)
    assert len(commands.query("SELECT * FROM slotbook.busy_users")) == 1


def test_another_project_installs_it_as_a_package(workspace):
    package = copy_project(workspace.folder / "slotbook")
    workspace.write("mine/dbt_project.yml", "name: mine\nprofile: slotbook\nflags: {send_anonymous_usage_stats: false}")
    workspace.write("mine/profiles.yml", (package / "profiles.yml").read_text())
    workspace.write("mine/packages.yml", "packages: [{local: ../slotbook}]")
    workspace.write(
        "mine/models/my_total.sql",
        "select count(*) from {{ ref('region_us__jobs_by_organization') }} where {{ slotbook.is_not_script() }}",
    )
    mine = workspace.folder / "mine"
    dbt(mine, "deps")
    dbt(
        mine,
        "build",
        "--select",
        "+my_total",
        "--exclude-resource-type",
        "test",
        "--exclude-resource-type",
        "unit_test",
    )
    with duckdb.connect(mine / "warehouse.duckdb") as db:
        [(total,)] = db.execute("from slotbook.my_total").fetchall()
        assert 0 < total <= db.execute("select count(*) from region_us.jobs_by_organization").fetchall()[0][0]
