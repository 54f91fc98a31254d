"""`dbt build` and `dbt docs generate` on the seeds, and the six examples that Google documents."""

import json
import re

import duckdb
import pytest
from support import ROOT, copy_project, dbt, instant

SHEETS = "sheets_dataconnector_bquxjob_"
MINUTE = {number: instant(f"2021-06-08 21:{number}:00") for number in (31, 32, 33)}
EXAMPLES = {
    "top_scans_today": [
        ("bquxjob_1", "abc@xyz.com", 999999),
        ("bquxjob_2", "def@xyz.com", 888888),
        ("bquxjob_3", "ghi@xyz.com", 777777),
    ],
    "sheets_users": [
        ("alice@example.com", 152, 12000000000, 3500000),
        ("bob@example.com", 45, 8500000000, 2100000),
        ("charles@example.com", 210, 1100000000, 1800000),
    ],
    "sheets_jobs": [
        (f"{SHEETS}1", instant("2025-11-06 00:26:53.077"), "abc@example.com", "my_project", 12000000000, 3500000),
        (f"{SHEETS}2", instant("2025-11-06 00:24:04.294"), "xyz@example.com", "my_project", 8500000000, 2100000),
        (f"{SHEETS}3", instant("2025-11-03 23:17:25.975"), "bob@example.com", "my_project", 1100000000, 1800000),
    ],
    "interactive_jobs_in_folder": [
        ("bquxjob_1", instant("2019-10-10 00:00:00"), "DONE"),
        ("bquxjob_4", instant("2019-10-10 00:00:03"), "RUNNING"),
        ("bquxjob_5", instant("2019-10-10 00:00:04"), "PENDING"),
    ],
    "slots_of_one_reservation": [
        (MINUTE[33], 100.0, 100, 100),
        (MINUTE[32], 96.753, 100, 100),
        (MINUTE[31], 41.668, 100, 100),
    ],
    "slots_by_reservation": [
        (MINUTE[33], "prod01", 100.0, 100, 100),
        (MINUTE[33], "prod02", 177.201, 200, 500),
        (MINUTE[32], "prod01", 96.753, 100, 100),
        (MINUTE[32], "prod02", 182.329, 200, 500),
    ],
}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = copy_project(tmp_path_factory.mktemp("clone"))
    dbt(folder, "build", "--warn-error")
    dbt(folder, "compile", "--select", "resource_type:analysis")  # the build has compiled the rest
    dbt(folder, "docs", "generate", "--no-compile")
    return folder


def artifact(clone, name):
    return json.loads((clone / "target" / f"{name}.json").read_text())


def analysis(clone, name):
    return (clone / f"target/compiled/slotbook/analyses/{name}.sql").read_text()


def rows(clone, sql, as_of=None):
    with duckdb.connect(clone / "warehouse.duckdb", read_only=True) as db:
        db.execute("set variable slotbook_as_of = ?", [as_of])
        found = db.execute(sql).fetchall()
    return [tuple(round(value, 3) if isinstance(value, float) else value for value in row) for row in found]


@pytest.mark.parametrize("name", EXAMPLES)
def test_documented_example_at_the_clock_that_it_names(clone, name):
    sql = analysis(clone, name)
    as_of = re.search(r"slotbook_as_of ([\d :-]+)\.", sql)[1]
    assert rows(clone, sql, as_of) == EXAMPLES[name]


def test_every_model_column_and_macro_is_described(clone):
    manifest, catalog = artifact(clone, "manifest"), artifact(clone, "catalog")["nodes"]
    missing = []
    for key, node in manifest["nodes"].items():
        if node["resource_type"] in ("model", "seed"):
            described = {name for name, column in node["columns"].items() if column["description"]}
            built = set(catalog[key]["columns"]) if key in catalog else described
            missing += [f"{node['name']}.{name}" for name in built ^ described]
            missing += [node["name"]] if not (node["description"] and described) else []
    for macro in manifest["macros"].values():
        is_twin = "__" in macro["name"] or macro["name"].startswith("materialization_")
        if macro["package_name"] == "slotbook" and not macro["description"] and not is_twin:
            missing.append(macro["name"])
    assert missing == []


def test_the_seeds_take_every_source_of_jobs_through_staging(clone):
    assert rows(
        clone,
        """select job_id, query, total_slot_ms, total_bytes_billed, error_result.reason, len(referenced_tables),
            len(timeline)
        from region_us.jobs where cast(creation_time as date) = '2025-10-01' order by creation_time""",
    ) == [
        ("seen_three_times", "SELECT SUM(total) FROM shop.orders", 9000, 2**40, None, 1, 2),
        ("failed_load", None, None, None, "invalid", 0, 0),
        ("legacy_entry", "SELECT COUNT(*) FROM shop.returns", 1500, 2**39, None, 1, 0),
        ("split_entry", "SELECT MAX(total) FROM shop.orders", 9000, 2**38, None, 1, 0),
    ]
    assert rows(clone, "from slotbook.set_aside") == []


def test_the_overview_links_to_what_exists_and_tells_the_seeds_true_pins(clone):
    manifest = artifact(clone, "manifest")
    overview = manifest["docs"]["doc.slotbook.__overview__"]["block_contents"]
    links = set(re.findall(r"\(#!/\w+/([\w.]+)\)", overview))
    assert {f"macro.slotbook.{name}" for name in public_macros()} < links <= {*manifest["nodes"], *manifest["macros"]}
    [(clock, project)] = rows(clone, "select clock, project_id from slotbook.current_scope")
    assert f"the clock is {clock} and the current project is `{project}`" in overview


def test_each_layer_has_its_own_colour(clone):
    colours = {
        (node["fqn"][1] if node["resource_type"] == "model" else "seeds", node["docs"]["node_color"])
        for node in artifact(clone, "manifest")["nodes"].values()
        if node["resource_type"] in ("model", "seed")
    }
    assert sorted(layer for layer, _ in colours) == ["intermediate", "marts", "seeds", "staging"]
    assert len({colour for _, colour in colours} - {None}) == 4


def public_macros():
    names = re.findall(r"^\| `slotbook\.(\w+)\(", (ROOT / "docs/extending.md").read_text(), re.M)
    assert {"is_not_script", "clock", "is_retained"} <= set(names)
    return names


def test_public_macros_document_their_arguments(clone):
    for name in public_macros():
        macro = artifact(clone, "manifest")["macros"][f"macro.slotbook.{name}"]
        taken = re.findall(r"(\w+)[^,]*", re.search(r"\((.*?)\) -?%", macro["macro_sql"])[1])
        assert [argument["name"] for argument in macro["arguments"] if argument["description"]] == taken
