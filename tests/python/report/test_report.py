"""The report's figures, for everyone, for one owner and redacted, on records whose costs are worked out by hand."""

import csv
import io
import re

import pytest
from support import TIB, folder, job, job_row, project, reservation_minute

HOSTILE = "<img src=x onerror=alert(1)></script>{{ 7 * 7 }}@example.com"
POOL = "admin:US.pool"
POOLED_USER = "principal://iam.googleapis.com/locations/global/workforcePools/staff/subject/yuki"
LONG_LITERAL = "private words " * 100
SQUADS = 1000


def reserved(name, created, **details):
    """A job that is in every ranking: it has its own user, project, team, query, dbt model, tool and tables."""
    written = {"destinationTable": {"projectId": name, "datasetId": "d", "tableId": "written"}}
    return job(
        f"{name}_{created[8:13].replace(' ', '_')}",
        created,
        user=f"{name}@example.com",
        project=name,
        query=f"SELECT {name}",
        labels=dict.fromkeys(("team", "node_id", "requestor"), name),
        tables=[f"{name}.d.read"],
        extra={"configuration": {"query": written}},
        reservation=POOL,
        edition="ENTERPRISE",
        **details,
    )


def scan(name, day, tib, **details):
    return job(name, f"2025-05-{day} 18:00:00", bytes_billed=tib * TIB, **details)


def run_of_a_shared_query(team, user, tib):
    """Only a JOBS export has Google's hash, which ignores literals."""
    return job_row(
        f"{team}_run",
        "2025-05-31 18:00:00",
        project_id=f"{team}-data",
        user_email=f"{user}@example.com",
        labels=[{"key": "team", "value": team}],
        query=f"SELECT a FROM d.t WHERE b = 'of-{team}'",
        query_info={"query_hashes": {"normalized_literals": "shared"}},
        total_bytes_billed=str(tib * TIB),
    )


def team_label(dataset):
    option = {"option_name": "labels", "option_value": f'[STRUCT("team", "{dataset}-keepers")]'}
    return {"catalog_name": "lake", "schema_name": dataset} | option


def bill_row(sku, cost, currency, **more):
    return {
        "billing_account_id": currency,
        "service": {"id": "24E6-581D-38E5", "description": "BigQuery"},
        "sku": {"id": sku, "description": sku},
        "usage_start_time": "2025-06-01 18:00:00 UTC",
        "usage_end_time": "2025-06-01 19:00:00 UTC",
        "export_time": "2025-06-02 06:00:00 UTC",
        "project": {"id": "analytics"},
        "cost": cost,
        "currency": currency,
        "invoice": {"month": "202506"},
        "cost_type": "regular",
    } | more


@pytest.fixture(scope="module")
def store(blank, copy_of):
    """On 29 May a thousand squads run a job each, on the 30th only folders tell teams apart, and the 31st has secrets.

    1 June has hostile text. Then 1,000 slots cost 1,440 a day, and on the 3rd an hourly probe has most to itself.
    History starts on 28 May, with unpriced jobs and one whose reservation has no timeline yet.
    """
    commands = copy_of(blank)
    blue = {"project": "blue-data", "labels": {"team": "blue"}}
    early = {"labels": {"team": "early"}}
    commands.workspace.load(
        [
            *(scan(f"s{n}", 29, n + 1, query=f"SELECT c{n}", labels={"squad": f"squad-{n}"}) for n in range(SQUADS)),
            scan("early", 28, 0, ran=3600, slot_ms=360_000_000, reservation=POOL, edition="ENTERPRISE", **early),
            job("hidden", "2025-05-28 18:00:00", bytes_billed=None, **early),
            job("hidden_too", "2025-05-28 18:00:00", bytes_billed=None),
            scan("r1", 30, 1, project="red-data", query="SELECT a FROM d.reds"),
            scan("b1", 30, 2, project="blue-data", query="SELECT a FROM d.blues"),
            scan("b3", 31, 4, user=POOLED_USER, query="SELECT * FROM d.wide LIMIT 5 -- ticket-4711"),
            scan("b4", 31, 8, user=f"{'x' * 118}@example.com", query=f"SELECT '{LONG_LITERAL}' FROM FROM", **blue),
            scan("cy@example.com", 31, 16, query="SELECT 987654", error="stopped", labels={"team": "cy@example.com"}),
            job("a", user=HOSTILE, query=HOSTILE, labels={"unit": HOSTILE}, bytes_billed=TIB),
            job("b", user="=SUM(A1)@example.com", query=HOSTILE, bytes_billed=TIB),
            reserved("etl", "2025-06-02 11:00:00-07:00", ran=3000, slot_ms=600_000_000, error="timeout"),
            reserved("etl", "2025-06-03 11:00:00-07:00", ran=3000, slot_ms=3_000_000_000),
            *(
                reserved("probe", f"2025-06-03 {hour:02}:55:00-07:00", error="invalid" if hour % 2 else None)
                for hour in range(24)
            ),
        ],
        [run_of_a_shared_query("red", "rhea", 1), run_of_a_shared_query("blue", "bo", 2)],
        [
            reservation_minute(f"2025-06-0{day} {minute // 60:02}:{minute % 60:02}:00-07:00", POOL, 1000)
            for day in (2, 3)
            for minute in range(1440)
        ],
        [
            {"project_id": "lake", "table_schema": dataset, "table_name": "t", "usage_date": "2025-06-03"}
            | {"billable_active_logical_usage": gib * 1024 * 86400, "billable_long_term_logical_usage": 0}
            for dataset, gib in (("vault", 3000), ("attic", 1500))
        ],
        [
            {"project_id": "lake", "table_schema": "cellar", "table_name": "t", "table_type": "BASE TABLE"}
            | {f"{size}_bytes": 0 for size in ("long_term_logical", "long_term_physical", "fail_safe_physical")}
            | {"active_logical_bytes": 10 * TIB, "active_physical_bytes": TIB, "time_travel_physical_bytes": 0}
            | {"total_logical_bytes": 10 * TIB, "creation_time": "2025-06-04 18:00:00 UTC"}
        ],
        [team_label("vault"), team_label("cellar")],
        [folder(21, "organizations/1", "Reds"), folder(22, "organizations/1", "Blues")],
        [project("red-data", 31, "folders/21"), project("blue-data", 32, "folders/22")],
        [
            bill_row("Analysis", 10, "EUR", currency_conversion_rate=0.8),
            bill_row("Active Logical Storage", 1234.5, "EUR", currency_conversion_rate=0.8),
            bill_row("Analysis", 7, "CHF", export_time="2025-06-10 06:00:00 UTC"),
        ],
        "--region",
        "us",
    )
    return commands


def on(day):
    return "--from", f"2025-{day}", "--to", f"2025-{day}"


@pytest.fixture(scope="module")
def third_of_june(store):
    return store.report(*on("06-03"))


@pytest.mark.parametrize(
    ("rows", "name", "figure"),
    [
        ("cost_movers where period_start = '2025-06-03' and dimension = 'project'", "name", "cost_change"),
        ("repeated_queries where sample_job similar to '(etl|probe).*'", "sample_job", "cost"),
        ("dbt_model_costs", "dbt_model", "cost"),
        ("bi_tool_costs", "bi_tool", "cost"),
        ("failures where project_id in ('etl', 'probe')", "project_id", "cost"),
        ("pricing_comparison where project_id in ('etl', 'probe')", "project_id", "cost"),
        ("table_usage", "project_id", "read_cost"),
        ("unread_tables", "project_id", "write_cost"),
    ],
    ids=lambda each: each.split()[0],
)
def test_the_probe_leads_by_cost_and_the_real_work_by_used_cost(store, rows, name, figure):
    used = figure.replace("cost", "used_cost")
    [leaders] = store.workspace.sql(f"select max_by({name}, {figure}), max_by({name}, {used}) from slotbook.{rows}")
    assert [leader.partition(".")[0] for leader in leaders] == ["probe", "etl"]


def test_the_report_blames_no_job_for_unused_slots_and_still_adds_up(third_of_june, visit, browser):
    text = visit(third_of_june)
    assert text("total") == "$1,440"
    assert "Compute, 1 day " in text("summary") and "not used $1,390 Jobs used $50.00 of slots" in text("summary")
    assert "etl $10.00 $50.00 +$40.00 Other work $0.00 $0.00 $0.00 Unused slots $1,430 $1,390 -$40.00" in text("change")
    assert text("owners") == " ".join(
        f"{title} etl{domain} $50.00 probe{domain} $0.00 Unused slots $1,390"
        for title, domain in (("Users", "@example.com"), ("Projects", ""), ("Teams", ""))
    )
    assert re.findall(r"SELECT \w+|\$[\d,.]+", text("queries")) == [
        "SELECT etl", "$50.00", "SELECT probe", "$0.00", "$50.00"
    ]  # fmt: skip
    assert text("failures").endswith("$0.00")
    assert text("slots").endswith(f"{POOL} 24,000 833 3% $50.00 $1,390 $1,440")
    [day] = browser.find_elements("css selector", "#cost-by-day [data-values]")
    assert day.get_attribute("data-values") == "Tue 3 June 2025\nSlots used: $50.00\nSlots held and not used: $1,390"


def test_the_query_that_rose_most_can_be_in_a_reservation(third_of_june, visit):
    assert re.search(r"rose most: \+\$40.00 .* SELECT etl", visit(third_of_june)("change"))


def test_each_currency_has_its_own_invoice(third_of_june, visit):
    invoices = visit(third_of_june)("invoices")
    francs, euros = invoices.split("June 2025: ")[1:]
    assert francs.startswith("CHF 7.00 (provisional) (may be partial)") and "no exchange rate" in francs
    assert euros.startswith("€1,244.50 (provisional)") and "€1,234.50 of it is storage" in euros
    assert "$" not in invoices and euros.endswith("€1,244.50")


def test_users_text_stays_text(store, visit, browser):
    text = visit(store.report(*on("06-01"), "--team-label", "unit"))
    assert HOSTILE in text("owners").partition("Teams")[2] and HOSTILE in text("teams")
    assert browser.find_elements("css selector", "img, script") == []
    printed = store.run("chargeback", "--by", "user", *on("06-01"), "--format", "csv").stdout
    table = csv.DictReader(io.StringIO(printed))
    assert {row["owner"] for row in table} == {HOSTILE, "'=SUM(A1)@example.com"}


def test_each_of_a_thousand_teams_can_be_reached(store, visit, browser):
    page = store.report(*on("05-29"), "--team-label", "squad")
    text = visit(page)
    assert page.stat().st_size < 2_000_000
    assert "993 other teams $3,084,506" in text("owners")  # 1 + 2 + ... + 993 TiB
    # The last team is (unallocated), for a finding about storage.
    assert browser.execute_script("return document.querySelectorAll('#teams a, .team').length") == 2 * (SQUADS + 1)
    cheapest = browser.find_element("css selector", f"#teams tbody tr:nth-child({SQUADS}) a").get_dom_attribute("href")
    assert re.match(r"squad-0 1 job. Compute: \$6.25. .* SELECT c0 ", text(cheapest.removeprefix("#")))


@pytest.fixture(scope="module")
def reds_page(store):
    return store.report("--from", "2025-05-01", "--to", "2025-06-30", "--owner", "red")


def test_an_owners_page_has_nothing_of_another_team(store, reds_page, visit):
    hashes = store.workspace.sql("select query_hash from slotbook.job_costs where job_id in ('red_run', 'blue_run')")
    assert hashes == [("shared",), ("shared",)]
    text = visit(reds_page)
    assert text("total") == "$6.25" and "of-red" in text("queries")
    others = r"blue|bo@|squad|probe|etl\b|pool|yuki|analytics|d\.wide|€|onerror"
    assert re.findall(others, reds_page.read_text().partition("</style>")[2].replace("blue bars", "")) == []


def test_an_owners_total_has_its_share_of_unused_slots(store, visit):
    [row] = [row for row in store.rows("chargeback", "--by", "owner") if row["owner"] == "etl"]
    assert visit(store.report("--owner", "etl"))("total") == f"${row['cost']:.2f}" == "$120.00"


def test_slots_that_are_not_on_record_never_pass_for_no_unused_cost(store, visit):
    text = visit(store.report(*on("05-28")))
    assert "not used Not known" in text("summary") and "early $6.00 unknown $6.00" in text("teams")
    assert "Unpriced: 2 jobs. Billed bytes are missing" in text("completeness")
    text = visit(store.report(*on("05-28"), "--owner", "early"))
    assert "not used Not known" in text("summary") and "leaves out 1 unpriced job" in text("summary")
    assert "Unpriced: Billed bytes are missing" in text("completeness")
    assert "Estimated: Used slot time stands in" in text("completeness")


def test_days_outside_the_history_do_not_thin_the_mean(reds_page, visit):
    text = visit(reds_page)
    assert "Compute, 7 days $6.25" in text("summary") and "Mean cost of a day $0.89" in text("summary")
    assert re.search("starts on 28 May 2025.* ends on 3 June 2025", text("summary"))
    assert "US 1 of 7" in text("completeness")


def test_an_owner_can_be_a_folder_or_another_label(store, visit):
    text = visit(store.report(*on("05-30"), "--owner", "Blues"))
    assert text().startswith("BigQuery costs of Blues, 30 May 2025 1 job in US.") and text("total") == "$12.50"
    assert visit(store.report(*on("05-29"), "--owner", "squad-3", "--team-label", "squad"))("total") == "$25.00"


def test_storage_goes_to_the_team_in_its_datasets_labels(store, third_of_june, visit):
    assert "vault vault-keepers US 1 $2.00 lake.attic (unallocated) US 1 $1.00" in visit(third_of_june)("storage")
    storage = visit(store.report(*on("06-03"), "--owner", "vault-keepers"))("storage")
    assert storage.startswith("Storage: $2.00 For 1 dataset") and "attic" not in storage


def test_a_team_with_nothing_but_a_finding_about_storage_has_a_page(store, visit):
    text = visit(store.report(*on("06-03"), "--owner", "cellar-keepers"))
    assert text("total") == "$0.00" and "lake.cellar" in text("actions") and "Storage: " not in text()


def test_an_unknown_owner_is_told_the_nearest_names(store, tmp_path):
    refusal = store.refusal("report", "-o", tmp_path / "page.html", "--owner", "Bleu")
    assert "No owner 'Bleu'" in refusal and "nearest names are: 'blue'." in refusal
    assert not (tmp_path / "page.html").exists()


@pytest.fixture(scope="module")
def whole_and_redacted(store):
    return [store.report(*on("05-31"), *flags).read_text() for flags in ((), ("--redact",))]


def test_redaction_leaves_no_hash_that_would_confirm_a_guess_at_a_literal(store, whole_and_redacted):
    whole, redacted = whole_and_redacted
    names = store.workspace.sql("select query_hash from slotbook.job_costs where query_hash like 'text:%'")
    starts = [name.removeprefix("text:")[:8] for (name,) in names]
    assert any(start in whole for start in starts) and "query anon:" in redacted
    assert [start for start in starts if start in redacted] == []


def test_redaction_leaves_nothing_private_and_changes_no_amount(whole_and_redacted):
    whole, redacted = whole_and_redacted
    private = ["example.com", "xxxxxx", "yuki", "of-red", "of-blue", "private words", "987654", "ticket-4711"]
    assert [text for text in private if text not in whole] == []
    assert [text for text in [*private, "Failed: stopped"] if text in redacted] == []
    assert "Redacted" in redacted and "Redacted" not in whole and "SELECT a FROM d.t WHERE b = ?" in redacted
    assert re.findall(r"\$[\d,.]+", redacted) == re.findall(r"\$[\d,.]+", whole)
    assert "SELECT * reads every column" in redacted and re.search(r"\s1 of them\s+did not parse", redacted)
