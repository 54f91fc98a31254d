"""An analyst's own models, in a copy of the project or in a project that installs this one."""

import duckdb
import pytest
from support import TIB, copy_project, dbt, job

import slotbook
from slotbook._docs_site.empty_warehouse import make_empty_warehouse
from slotbook._export.marts import Rule, exported_marts
from slotbook._landing.inputs import find_files
from slotbook._landing.loading import land_and_commit
from slotbook._landing.manifest import Flags

MODEL = "select user_email, count(*) as job_count from {{ ref('job_costs') }} group by user_email"
# It comes after every incremental table, so its failure leaves them all with half a load.
FUSSY_MODEL = "select cast(job_id as integer) as number from {{ ref('job_costs') }} where project_id = 'numbered'"
RULES = """models:
  - name: busy_users
    config: {meta: {slotbook_redact: {identities: User_Email, names: [twice], queries: [twice]}}}
  - name: fussy
    config: {meta: {slotbook_export: false}}
"""
TABLE = "{{ config(materialized='table') }}\n"
BY_ORGANIZATION = "SELECT job_id FROM `region-{}`.INFORMATION_SCHEMA.JOBS_BY_ORGANIZATION ORDER BY 1"
NOON = "2025-06-02 12:00:00"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture(scope="module")
def edited(small, copy_of):
    """A store that was rebuilt with an analyst's edits, and then took a load."""
    commands = copy_of(small)
    project = copy_project(commands.workspace.folder / "project")
    (project / "models/marts/busy_users.sql").write_text(TABLE + MODEL)
    (project / "models/fussy.sql").write_text(TABLE + FUSSY_MODEL)
    (project / "models/marts/busy_users.yml").write_text(RULES)
    region_model = project / "models/marts/region_us/region_us__jobs_by_organization.sql"
    edit(region_model, "'us') }}", "'us') }} and job_id != 'hidden'")
    timeline_model = project / "models/marts/region_us/region_us__jobs_timeline_by_organization.sql"
    edit(timeline_model, "'us') }}", "'us') }} and period_slot_ms < 1000")
    edit(project / "macros/is_not_script.sql", "!= 'SCRIPT'", "!= 'ASSERT'")
    edit(project / "dbt_project.yml", "slotbook_retention_days: 180", "slotbook_retention_days: 30")
    secret = commands.workspace.store.redaction_secret()
    commands.run("rebuild", "--project-dir", project)
    assert commands.workspace.store.redaction_secret() == secret
    assert commands.query("SELECT job_count FROM slotbook.busy_users") == [(1,)]
    commands.workspace.load(
        [
            job("hidden", NOON),
            job("1", NOON, region="asia-east1", project="numbered"),
            job("abroad", NOON, region="europe-west2"),
            job("script", NOON, statement_type="SCRIPT", bytes_billed=TIB),
            job("child", NOON, parent="script", bytes_billed=TIB),
        ]
    )
    return commands, project


def test_later_loads_refresh_an_added_model(edited):
    commands, _ = edited
    assert commands.query("SELECT SUM(job_count) FROM slotbook.busy_users") == [(6,)]


def test_an_added_model_is_exported_by_its_own_rules(edited):
    with edited[0].workspace.store.reading() as db:
        rules = {mart.name: mart.rules for mart in exported_marts(db)}
    assert rules["busy_users"] == {"user_email": Rule("identities")} and "fussy" not in rules


def test_the_docs_site_gets_an_added_models_columns_and_none_of_its_rows(edited, tmp_path):
    store = edited[0].workspace.store
    assert make_empty_warehouse(store, store.project(), tmp_path, tmp_path, run=None)
    with duckdb.connect(tmp_path / "warehouse.duckdb") as db:
        assert db.execute("select user_email, job_count from slotbook.busy_users").fetchall() == []


def test_query_reads_the_regions_own_model(edited):
    commands, _ = edited
    assert commands.query(BY_ORGANIZATION.format("us")) == [("child",), ("first",), ("script",)]
    assert ("hidden",) in commands.query(
        "SELECT job_id FROM `region-us`.INFORMATION_SCHEMA.JOBS", "--project", "analytics"
    )
    assert commands.query(BY_ORGANIZATION.format("europe-west2")) == [("abroad",)]
    assert commands.query(BY_ORGANIZATION.format("europe_west2")) == commands.query(BY_ORGANIZATION.format("eu")) == []


def test_an_edited_timeline_is_summed_by_the_second(edited):
    """The job used 1,000 slot-ms in one second of its minute, and none in the next."""
    view = "`region-us`.INFORMATION_SCHEMA.JOBS_TIMELINE_BY_ORGANIZATION"
    assert edited[0].query(f"SELECT SUM(period_slot_ms) FROM {view} WHERE job_id = 'child'") == [(0,)]


def test_the_script_macro_drives_the_ledger(edited):
    commands, _ = edited
    costs = "SELECT job_id, cost FROM slotbook.job_costs WHERE job_id IN ('script', 'child') ORDER BY 1"
    assert commands.query(costs) == [("child", 6.25), ("script", 6.25)]


def test_the_declared_retention_drives_the_views_and_their_hint(edited):
    commands, _ = edited
    abroad = BY_ORGANIZATION.format("europe-west2")
    assert commands.rows("query", abroad, "--as-of", "2025-07-02T12:00:00Z") == [{"job_id": "abroad"}]
    later = commands.run("query", abroad, "--as-of", "2025-07-02T12:00:01Z", "--format", "json")
    assert later.stdout == "[]\n"
    assert "the views show 30 days" in later.stderr


def test_plain_dbt_builds_and_tests_the_store(edited):
    commands, project = edited
    before = commands.query("SELECT job_id FROM slotbook.job_costs ORDER BY 1")
    # Unit tests read no store, and the other views are the same on the seeds.
    for unit_tests in project.rglob("*_unit_tests.yml"):
        unit_tests.unlink()
    selection = ("--select", "+job_costs", "test_type:data")
    arguments = ("build", "--warn-error", "--no-write-json", *selection)
    output = dbt(project, *arguments, SLOTBOOK_STORE=commands.workspace.store.path)
    assert "example_job_exports" not in output
    assert commands.query("SELECT job_id FROM slotbook.job_costs ORDER BY 1") == before != []


def test_project_that_does_not_build_leaves_the_store_as_it_was(edited, tmp_path):
    commands, _ = edited
    (tmp_path / "models").mkdir()
    (tmp_path / "models/broken.sql").write_text("select * from {{ ref('nowhere') }}")
    (tmp_path / "dbt_project.yml").write_text("name: slotbook\nprofile: slotbook\n")
    assert "nowhere" in commands.refusal("rebuild", "--project-dir", tmp_path)
    assert commands.query("SELECT SUM(job_count) FROM slotbook.busy_users") == [(6,)]


def test_batch_that_cannot_be_built_hides_neither_earlier_nor_later_ones(edited, copy_of):
    commands = copy_of(edited[0])
    workspace, numbered = (
        commands.workspace,
        "SELECT job_id FROM slotbook.job_costs WHERE project_id = 'numbered' ORDER BY 1",
    )
    bad = workspace.write("two", [job("two", project="numbered")])
    with workspace.store.writing() as writer:  # as if a load were killed after its commit
        land_and_commit(workspace.store, writer, find_files([bad], {}), Flags())
    message = workspace.load([job("3", project="numbered")]).stderr
    assert "Answers leave out batch 3," in message and "slotbook unload 3" in message
    result = slotbook.open_store(workspace.store.path).query(numbered)
    assert result.rows == [{"job_id": "1"}, {"job_id": "3"}]
    assert "Could not convert string 'two'" in result.warnings[0]
    assert "Answers leave out batch 3" in commands.report().read_text()

    assert "leave out" not in commands.run("unload", 3).stderr + commands.run("query", numbered).stderr
    assert commands.query(numbered) == [("1",), ("3",)]


def test_another_project_installs_it_as_a_package_sets_its_clock_and_calls_its_macros(workspace):
    package = copy_project(workspace.folder / "slotbook")
    settings = "name: mine\nprofile: slotbook\nflags: {send_anonymous_usage_stats: false}\n"
    workspace.write("mine/dbt_project.yml", settings + "vars: {slotbook_as_of: '2019-10-10 00:00:02'}")
    workspace.write("mine/profiles.yml", (package / "profiles.yml").read_text())
    workspace.write("mine/packages.yml", "packages: [{local: ../slotbook}]")
    workspace.write(
        "mine/models/my_counts.sql",
        """select
            list(job_id || ' ' || state order by job_id) filter (where {{ slotbook.is_not_script() }}) as jobs,
            {{ slotbook.is_retained(slotbook.clock() ~ " - interval '180' day") }} as keeps_day_180,
            {{ slotbook.is_retained(slotbook.clock() ~ " - interval '181' day") }} as keeps_day_181
        from {{ ref('region_us__jobs_by_organization') }}""",
    )
    mine = workspace.folder / "mine"
    dbt(mine, "deps")
    dbt(mine, "build", "--select", "+my_counts", "--resource-type", "seed", "--resource-type", "model")
    with duckdb.connect(mine / "warehouse.duckdb") as db:
        jobs = ["batch_priority RUNNING", "bquxjob_1 DONE", "outside_the_folder RUNNING"]
        assert db.execute("from slotbook.my_counts").fetchall() == [(jobs, True, False)]
