"""`slotbook job`, on one store with a project or a day for each case."""

import random
import re
from datetime import timedelta
from decimal import Decimal
from functools import cache

import pytest
from support import TIB, audit_entry, instant, job, job_row, reservation_minute

import slotbook

START = "2025-06-02 18:00:00"
ETL = "admin:US.etl"
HOSTILE = "<script>alert(1)</script>{{ 7 * 7 }}'\x1b[31m\nCost: free"


def at(**later):
    return str(instant(START) + timedelta(**later))


def stage(number, name, slot_ms, inputs=(), **figures):
    start = 1748887200000 + 100 * number
    usual = {"computeMsAvg": 200, "computeMsMax": 300, "recordsRead": 1000, "recordsWritten": 1000}
    times = {"startMs": start, "endMs": start + figures.get("computeMsMax", 300), "slotMs": slot_ms}
    return {"id": number, "name": name, "status": "COMPLETE", "inputStages": list(inputs)} | usual | times | figures


def plan(*stages, **more):
    return {"statistics": {"query": {"queryPlan": list(stages), **more}}}


def in_a_pool(draw):
    """Jobs and scripts in two reservations that lend slots, some of them across hours and across Pacific midnight."""
    records = []
    for number in range(24):
        created = at(days=10, hours=11, seconds=draw.randrange(5 * 3600))
        common = {"project": "pool", "ran": draw.choice([1, 40, 4000, 8000]), "query": f"SELECT a{number % 3}"}
        slots = {"reservation": draw.choice([ETL, "admin:US.bi"]), "edition": "ENTERPRISE"}
        slot_ms, parent = draw.randrange(1, 10**8), f"pool_script_{number}" if number % 6 == 0 else None
        records.append(job(f"pool_{number}", created, slot_ms=slot_ms, parent=parent, **common, **slots))
        if parent:
            records.append(job(parent, created, statement_type="SCRIPT", slot_ms=2 * slot_ms, **common))
    minutes = [at(days=10, hours=11, minutes=minute) for minute in range(20, 330)]
    return records, [reservation_minute(each, name, 10) for each in minutes for name in (ETL, "admin:US.bi")]


def scan(read, kept):
    steps = [{"kind": "READ", "substeps": ["$1:day", "FROM lake.raw.events", "WHERE equal($1, 1)"]}, {"kind": "WRITE"}]
    return stage(0, "S00: Input", 1000, recordsRead=read, recordsWritten=kept, steps=steps)


def wasteful():
    """Queries that were edited, that take turns at one table, and that read rows in vain."""

    def writes(name, day, table, query, gib, *stages, **more):
        target = {"destinationTable": {"projectId": "edits", "datasetId": "d", "tableId": table}}
        extra = plan(*stages) | {"configuration": {"query": target}}
        return job(name, at(days=day), project="edits", query=query, bytes_billed=gib * 2**30, extra=extra, **more)

    big = {"project": "edits", "bytes_billed": TIB}
    merged = plan(scan(10**6, 10**6), dmlStats={"updatedRowCount": "500"})
    join = stage(0, "S00: Join", 1000, recordsWritten=50_000)
    model = {"project": "edits", "labels": {"dbt_model": "edited"}}
    return [
        *(writes(f"old_{n}", 30 + n, "t", "SELECT old", 8) for n in range(4)),
        *(writes(f"new_{n}", 34 + n, "t", "SELECT new", 1024, scan(10**6, 2000)) for n in (0, 1, 2, 3, 29)),
        *(writes(f"small_{n}", 30 + n, "shared", "SELECT small", 8) for n in range(8)),
        *(writes(f"large_{n}", 34.5 + n, "shared", "SELECT large", 1024) for n in range(4)),
        *(writes(f"joins_{n}", 30 + n, "j", "SELECT j", gib, join) for n, gib in enumerate([100, 100, 100, 470])),
        *(
            job(f"edited_{n}", at(days=30 + n), query=f"SELECT e{n // 4}", bytes_billed=TIB * (1 + n // 4), **model)
            for n in range(8)
        ),
        job("merges", at(days=30), statement_type="MERGE", parent="merging", query="MERGE m", extra=merged, **big),
        job("merging", at(days=30), statement_type="SCRIPT", query="BEGIN MERGE m; END", **big),
        job("keeps_most", at(days=30), query="SELECT k", extra=plan(scan(1000, 100)), **big),
    ]


def records():
    reserved = {"reservation": ETL, "edition": "ENTERPRISE"}
    script = {"statement_type": "SCRIPT", "project": "scripts", "query": "BEGIN SELECT 1; END"}
    child = {"project": "scripts", "query": "SELECT 2"}
    insights = {"stagePerformanceStandaloneInsights": [{"stageId": 1, "insufficientShuffleQuota": True}]}
    growing = stage(1, "S01: Join", 800, [0], recordsWritten=50_000, shuffleOutputBytesSpilled=2**30)
    heavy = {"bytes_billed": TIB, "slot_ms": 5 * 3_600_000, "ran": 60, "query": "SELECT heavy"}
    steps = [{"kind": HOSTILE, "substeps": [HOSTILE]}]
    return [
        job(
            "uneven",
            START,
            ran=60,
            slot_ms=10**6,
            bytes_billed=3 * TIB,
            query="SELECT a\nFROM d.t\nORDER BY a",
            extra=plan(
                stage(0, "S00: Input", 100_000),
                stage(1, "S01: Join+", 900_000, [0], computeMsAvg=2000, computeMsMax=60_000),
            ),
        ),
        job("grows", at(days=1), extra=plan(stage(0, "S00: Repartition", 200), growing, performanceInsights=insights)),
        job("even", at(days=1, hours=1), extra=plan(stage(0, "S00: Input", 1000))),
        job(
            "vast",
            at(days=1, hours=2),
            slot_ms=10**6,
            extra=plan(*(stage(n, f"S{n:03}: Join", n * 37 % 500, [max(n - 1, 0), n // 2]) for n in range(500))),
        ),
        job(
            HOSTILE,
            at(days=1, hours=3),
            user=HOSTILE,
            query=HOSTILE,
            error=HOSTILE,
            extra=plan(stage(0, HOSTILE, 900, [1], steps=steps), stage(1, "loop", 100, [0, 1, 7]), {}),
        ),
        *(job(f"daily_{n}", at(days=-50 + n), bytes_billed=TIB * (1 + n // 34), query="SELECT d") for n in range(35)),
        *(
            job(f"model_{n}", at(days=2, hours=n), query=f"SELECT {n} + m", labels={"dbt_model": "orders"})
            for n in range(4)
        ),
        job("queued", at(days=3), queued=100, ran=100, slot_ms=900_000, query="SELECT q", **reserved),
        job("hog", at(days=3), ran=100, slot_ms=9_000_000, user="hog@example.com", project="other", **reserved),
        job("peer", at(days=3, seconds=100), ran=100, slot_ms=2_700_000, user="peer@example.com", **reserved),
        job("outside", at(days=3), ran=200, slot_ms=10**9, user="outside@example.com"),
        job("outer", at(days=4), ran=9, bytes_billed=7 * TIB, slot_ms=3000, **script),
        job("inner", at(days=4), ran=5, bytes_billed=4 * TIB, parent="outer", **script),
        job("deep", at(days=4), bytes_billed=4 * TIB, parent="inner", extra=plan(stage(0, "S00: Deep", 1000)), **child),
        job("near", at(days=4, seconds=6), bytes_billed=2 * TIB, parent="outer", **child),
        job("childless", at(days=5), bytes_billed=2 * TIB, **script),
        job("orphan", at(days=5), parent="lost"),
        job("twin", at(days=6), bytes_billed=TIB),
        job("twin", at(days=6), bytes_billed=2 * TIB, region="EU"),
        job("twin", at(days=6), bytes_billed=4 * TIB, project="example.com:old"),
        job("cached", at(days=7), cache_hit=True, bytes_billed=0, slot_ms=None),
        job("cancelled", at(days=7), error="stopped", bytes_billed=TIB),
        job("hidden", at(days=7), bytes_billed=None, slot_ms=None),
        job("pending", at(days=7), state="PENDING"),
        job("running", at(days=7), state="RUNNING", queued=3, samples=[(20_000, 1000)]),
        job("load", at(days=7), job_type="LOAD"),
        job("copy", at(days=7), job_type="COPY", slot_ms=None),
        *(job(f"slots_{n}", at(days=20 + n), **heavy, **reserved) for n in range(6)),
        job("moved", at(days=26), **heavy),
        *(job(f"back_{n}", at(days=27, hours=n), **heavy | {"query": "SELECT back"}) for n in range(3)),
        job("moved_back", at(days=28), **heavy | {"query": "SELECT back"}, **reserved),
        *(
            job(f"brief_{n}", at(days=29, hours=n), ran=ran, bytes_billed=mib * 2**20, query="SELECT brief")
            for n, (ran, mib) in enumerate([(1, 10), (1, 10), (1, 10), (2, 30), (20, 10)])
        ),
        job("ancient", "2024-01-01 10:00:00", bytes_billed=TIB),
    ]


def inputs():
    pool, held = in_a_pool(random.Random(5))
    hour = [reservation_minute(at(days=3, minutes=minute), ETL, 100) for minute in range(60)]
    unstarted = job_row("no_start", at(days=8), ran=4, start_time=None)
    return records() + wasteful() + pool, held + hour, [audit_entry(job("logged", at(days=8)))], [unstarted]


@pytest.fixture(scope="module")
def commands(blank, copy_of):
    commands = copy_of(blank)
    commands.workspace.load(*inputs(), "--region", "us")
    return commands


@pytest.fixture(scope="module")
def explain(commands):
    return cache(slotbook.Store(commands.workspace.store.path).job)


def test_the_costly_stage_is_named_with_its_share_and_cause(commands):
    words = commands.run("job", "uneven").stdout
    assert "It cost $18.75 on demand, for 3.0 TiB billed." in words
    assert "S01: Join+, the largest of 2 stages, took 90% of the slot time" in words
    assert "skew: its slowest worker computed for 60 s, 30 times the mean of 2 s" in words
    assert "saves time and no money" in words
    assert "SQL: Line 3: " in words
    assert re.search(r"S01: Join\+ +90.0 +900.0 +60.0 +1000 +1000  skew", words)


@pytest.mark.parametrize(
    ("job_id", "phrase"),
    [
        ("grows", "it read 1,000 and wrote 50,000, 50 times as many. It spilled 1.0 GiB"),
        ("grows", "1 repartition stage to spread large or uneven data, for 20% of the slot time"),
        ("grows", "Google reports too little shuffle quota in S01: Join."),
        ("daily_34", "The median of 30 earlier runs of the same query: cost $6.25, bytes billed 1.0 TiB"),
        ("daily_34", "differs in cost $12.50 (2 times the median) and bytes billed 2.0 TiB (2 times the median)."),
        ("model_3", "3 earlier runs of the dbt model orders"),
        ("model_3", "This run is about the same."),
        ("moved", "Its used cost was 20.8 times the usual; the pricing model changed from slots to on demand."),
        ("moved_back", "The pricing model changed from on demand to slots, so the same work has another price."),
        ("brief_4", "In short: Its run time was 20 times the usual."),
        (
            "new_3",
            "In short: Since its query hash changed on 2025-07-06, the bytes billed of a run went from 8.0 GiB to "
            "1.0 TiB (128 times). Its largest scan kept 0.2% of the 1,000,000 rows that it read.",
        ),
        ("new_3", "it first wrote edits.d.t on 2025-07-06 18:00 UTC"),
        ("new_3", "From the 4 runs before that to the 4 up to this one"),
        ("new_3", "read 1,000,000 rows of lake.raw.events, and its filter on day kept 2,000 (0.2%)."),
        ("edited_7", "it first built the dbt model edited on 2025-07-06"),
        ("merges", "In short: Its MERGE changed under 0.1% of the 1,000,000 rows that it read."),
        ("merges", "`slotbook savings`"),
        ("merging", "In short: Its costliest child's MERGE changed under 0.1%"),
        (
            "joins_3",
            "In short: Its cost was 4.7 times the usual, as it billed 470.0 GiB against the usual 100.0 GiB. S00: Join "
            "took 100% of the slot time (join multiplies rows), which on demand costs time and no money.",
        ),
        ("cached", "It cost $0.00: it was a cache hit"),
        ("cancelled", "It was cancelled (stopped)"),
        ("cancelled", "$6.25 on demand, for 1.0 TiB billed. That is an estimate"),
        ("hidden", "It is unpriced: the billed bytes are missing"),
        ("hidden", "Its slot time is not recorded."),
        ("pending", "still waiting to start when last seen"),
        ("running", "It waited 3 s to start, and was still running when last seen, at 2025-06-09 18:00:23 UTC"),
        ("load", "load jobs outside a reservation are free"),
        ("copy", "Only queries have stages, and this is a copy job."),
        ("logged", "Audit logs have no stages. `slotbook pull --details`"),
        ("no_start", "Its start time is not recorded, and it ended 4 s after it was created."),
        ("ancient", "It cost $6.25"),
        ("childless", "$12.50 on demand, for 2.0 TiB billed. That is an estimate: some or all of its children"),
        ("deep", "It is a child of the script inner."),
    ],
)
def test_it_says(explain, job_id, phrase):
    assert phrase in explain(job_id).text


@pytest.mark.parametrize(
    ("job_id", "phrase"),
    [
        ("cached", "Slots:"),
        ("pending", "drew on"),
        ("brief_3", "times the usual"),
        ("slots_5", "pricing model"),
        ("new_3", "about the same"),
        ("new_3", "stands out"),
        ("new_29", "hash"),
        ("old_3", "hash"),
        ("large_3", "hash"),
        ("model_3", "hash"),
        ("keeps_most", "Scans:"),
    ],
)
def test_it_does_not_say(explain, job_id, phrase):
    assert phrase not in explain(job_id).text


def test_an_even_stage_is_blamed_for_nothing(commands):
    assert not re.search("skew|spill|multipl|In short|What to try", commands.run("job", "even").stdout)


def test_unknown_is_never_zero(explain):
    hidden = explain("hidden")
    assert (hidden.cost, hidden.slot_ms, hidden.billed_bytes, hidden.is_unpriced) == (None, None, None, True)


def test_a_reservation_job_names_who_used_the_slots(explain):
    # The hour costs $6. Of the 3.5 slot-hours used in it, a quarter of an hour is this job's.
    result = explain("queued")
    assert (result.used_cost, result.cost) == (Decimal("0.015"), pytest.approx(Decimal(6) / 14, abs=Decimal("1e-9")))
    assert "$0.015 for what it used, and $0.41 as its share" in result.text
    assert "While it waited, jobs used 90 slots on average: hog@example.com in other 100% (job hog)." in result.text
    assert (
        "While it ran, jobs used 36 slots on average: this job 25% and peer@example.com in analytics 75%" in result.text
    )


def test_a_script_adds_up_its_children_once(explain):
    result = explain("outer")
    costs = [(row["job_id"], row["parent_job_id"], row["cost"]) for row in result.rows]
    assert costs == [("deep", "inner", 25), ("near", "outer", 12.5), ("outer", None, 6.25), ("inner", "outer", 0)]
    assert result.cost == Decimal("43.75")
    assert "Stages of that child: S00: Deep" in result.text
    assert explain("inner").cost == 25


def test_pricing_a_few_hours_gives_what_the_whole_ledger_does(commands, explain):
    ledger = commands.workspace.sql("""
        select job_id, parent_job_id, cost, used_cost, unused_cost from slotbook.job_costs where project_id = 'pool'
    """)
    for job_id in ("pool_1", "pool_10", "pool_19", "pool_script_0"):
        rows = [row[2:] for row in ledger if job_id in row[:2]]
        result = explain(job_id)
        assert [result.cost, result.used_cost, result.unused_cost] == [sum(each) for each in zip(*rows, strict=True)]


def test_an_id_in_several_places_asks_which(commands):
    question = commands.refusal("job", "twin")
    assert "--project analytics --region eu\n" in question and "--project example.com:old --region us" in question
    assert "example.com" not in commands.refusal("job", "twin", "--project", "analytics")
    assert "$12.50" in commands.run("job", "twin", "--location", "EU").stdout


@pytest.mark.parametrize(
    ("name", "cost"), [("analytics:US.twin", 6.25), ("example.com:old.twin", 25), (" example.com:old:us.twin\n", 25)]
)
def test_a_qualified_id(explain, name, cost):
    assert explain(name).cost == cost


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["no'where"], "There is no job no'where in the store."),
        (["uneven", "--region", "eu"], "is in the project analytics, region us"),
        (["other.uneven"], "is in the project analytics, region us"),
        (["lost"], "was never loaded, but its children were: orphan"),
    ],
)
def test_a_missing_id(commands, arguments, phrase):
    assert phrase in commands.refusal("job", *arguments)


@pytest.mark.parametrize("arguments", [[""], ["x" * 3000], ["\udcff"], ["uneven", "-o", "job.txt"]])
def test_wrong_usage(commands, arguments):
    assert "Invalid value" in commands.run("job", *arguments, status=2).stderr


def test_the_table_is_small_and_json_is_whole(commands):
    assert commands.run("job", "vast").stdout.split("-\n")[1].count("\n") == 10
    assert [row["slot_ms"] for row in commands.rows("job", "vast")] == list(range(499, -1, -1))


def test_users_text_stays_text(commands, tmp_path):
    words = commands.run("job", HOSTILE, "-o", tmp_path / "job.html").stdout
    page = (tmp_path / "job.html").read_text()
    assert "\x1b" not in words + page and "\nCost: free" not in words
    assert "<script" not in page and "&lt;script&gt;alert(1)&lt;/script&gt;{{ 7 * 7 }}" in page


def test_the_page_marks_the_costly_stage_and_draws_the_slots(explain, tmp_path):
    page = explain("uneven", output=tmp_path / "job.html").output.read_text()
    assert re.findall(r'class="node marked".*?<title>(.*?)<', page, re.S) == ["S01: Join+: skew"]
    assert page.count('class="edge"') == 1 and page.count('class="track"') == 2
    assert "This job: 16.7 slots" in page and "://" not in page
    page = explain("queued", output=tmp_path / "job.html").output.read_text()
    assert "This job: 0 slots\nOthers in the reservation: 90 slots" in page


@pytest.mark.parametrize("job_id", ["vast", "outer", "pending"])
def test_any_job_has_a_page_of_modest_size(explain, tmp_path, job_id):
    assert 1000 < explain(job_id, output=tmp_path / "job.html").output.stat().st_size < 200_000
