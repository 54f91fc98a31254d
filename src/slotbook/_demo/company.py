"""The invented company: its ten weeks, folders, projects and reservations."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

# Days as Google bills them, from midnight to midnight in US Pacific time. The last 30 are June, which has a bill.
START = datetime(2025, 4, 22, 7, tzinfo=UTC)
DAYS = 70
JUNE = range(DAYS - 30, DAYS)
SECONDS = DAYS * 86400
END = START + timedelta(seconds=SECONDS)

ORGANIZATION = 100200300400
# Folder number: display name and parent.
FOLDERS = {
    1100: ("Data platform", f"organizations/{ORGANIZATION}"),
    1110: ("Business intelligence", "folders/1100"),
    1200: ("Growth", f"organizations/{ORGANIZATION}"),
    1210: ("Marketing", "folders/1200"),
    1220: ("Product", "folders/1200"),
    1300: ("Finance", f"organizations/{ORGANIZATION}"),
}


@dataclass(frozen=True)
class Reservation:
    name: str
    baseline: int
    autoscale_max: int
    concurrency: int

    @property
    def id(self) -> str:
        return f"{ADMIN_PROJECT}:US.{self.name}"


@dataclass(frozen=True)
class Project:
    id: str
    number: int
    folder: int
    region: str = "us"
    reservation: Reservation | None = None


ADMIN_PROJECT = "demo-warehouse"
# Sized for the nightly peak, and mostly idle for the rest of the day.
ETL = Reservation("etl", baseline=400, autoscale_max=800, concurrency=20)
# So few queries may run at once that dashboards queue every morning.
BI = Reservation("bi", baseline=0, autoscale_max=300, concurrency=4)

WAREHOUSE = Project(ADMIN_PROJECT, 700100, 1100, reservation=ETL)
DASHBOARDS = Project("demo-dashboards", 700200, 1110, reservation=BI)
MARKETING = Project("demo-marketing", 700300, 1210)
PRODUCT = Project("demo-product", 700400, 1220)
SCIENCE = Project("demo-science", 700500, 1220)
FINANCE = Project("demo-finance", 700600, 1300, region="eu")
PROJECTS = (WAREHOUSE, DASHBOARDS, MARKETING, PRODUCT, SCIENCE, FINANCE)


def timestamp(second: float) -> str:
    """A second since the start, spelled as BigQuery exports a TIMESTAMP."""
    return f"{START + timedelta(milliseconds=round(second * 1000)):%Y-%m-%d %H:%M:%S.%f} UTC"
