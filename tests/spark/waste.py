"""A hundred days with a jump in cost, and work for every finding."""

from datetime import datetime, timedelta

from support import TIB, job

LAST_DAY = datetime(2025, 5, 31, 18)
FILTER = {"kind": "READ", "substeps": ["$1:day, $2:amount", "FROM analytics.d.events", "WHERE equal($1, 'a $2')"]}
SCAN = {"name": "S00: Input", "id": 0, "slotMs": 900, "recordsRead": 10**9, "recordsWritten": 10**6, "steps": [FILTER]}
JOIN = {"name": "S01: Join+", "id": 1, "inputStages": [0], "slotMs": 100, "computeMsAvg": 10, "computeMsMax": 9000}


def ago(name, days, tib=1, *, reads=("d.events",), writes=None, statistics=None, **fields):
    target = writes and dict(zip(("projectId", "datasetId", "tableId"), ["analytics", *writes.split(".")], strict=True))
    extra = {"configuration": {"query": {"destinationTable": target}}, "statistics": {"query": statistics or {}}}
    fields = {"query": f"SELECT {name}", "tables": [f"analytics.{table}" for table in reads]} | fields
    created = str(LAST_DAY - timedelta(days=days))
    return job(f"{name}_{days}", created, bytes_billed=round(tib * TIB), extra=extra, **fields)


def build(table, days, tib=1, reads=("d.events",)):
    return ago(table, days, tib, reads=reads, writes=f"d.{table}", statement_type="CREATE_TABLE_AS_SELECT")


def jobs():
    plan = {"queryPlan": [SCAN, JOIN]}
    return [
        *(ago("daily", days, 3 if days < 5 else 1) for days in range(100)),
        ago("jump", 12, 40),
        *(
            ago("edited", days, 1 + (days < 3), writes="d.log", statement_type="INSERT", query=f"INSERT {days < 3}")
            for days in range(8)
        ),
        *(build("feeder", days) for days in (8.1, 7.1)),
        *(build("nobody", days, reads=["d.feeder"]) for days in (8, 7)),
        *(build("growing", days, 1.05 - days / 100) for days in (5, 4, 3, 2)),
        *(ago("reader", days, 0.01, reads=["d.growing"]) for days in (3.5, 2.5, 1.5)),
        ago(
            "merge",
            3,
            2,
            writes="d.events",
            statement_type="MERGE",
            statistics=plan | {"dmlStats": {"updatedRowCount": 9}},
        ),
        ago("scan", 3, statistics=plan),
        ago("preview", 3, query="SELECT * FROM `d.events` /* look */ LIMIT 10"),
    ]
