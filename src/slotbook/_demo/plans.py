"""The query plans of the long jobs. Each scans its tables at once, works on the rows in one stage, and writes."""

from dataclasses import dataclass
from typing import Any, Literal

Row = dict[str, Any]
Step = tuple[str, list[str]]

_SHUFFLED_ROW_BYTES = 48
_EVEN = 1.8  # the slowest worker against the mean, when rows are spread well


@dataclass(frozen=True)
class Scan:
    table: str
    columns: str
    row_bytes: int
    part: float = 1  # of the job's bytes
    where: str | None = None  # as a plan spells it, with {} for the first column
    keeps: float = 1  # of the rows read, which leave out pruned partitions


@dataclass(frozen=True)
class Plan:
    scans: tuple[Scan, ...]
    work: Literal["Join+", "Aggregate+", "Sort+"]
    yields: float  # the rows that the work writes for each that it reads
    scan_time: float = 0.45  # of the run
    skew: float = _EVEN
    spills: float = 0  # of the work's output

    @property
    def phases(self) -> tuple[tuple[float, float], ...]:
        """For scanning, working and writing: the share of the run, and the slots against the job's usual number."""
        return (self.scan_time, 1.2), (0.9 - self.scan_time, 0.9), (0.1, 0.5)

    def rows_written(self, processed: int) -> int:
        return round(self.yields * sum(_rows(scan, processed)[1] for scan in self.scans))

    def stages(self, processed: int, times: list[int], slot_ms: list[int], has_failed: bool) -> list[Row]:
        """`times` are the milliseconds since 1970 that bound the phases, and `slot_ms` is what each phase used."""
        stages, variables = [], []
        unshared = slot_ms[0]
        for number, scan in enumerate(self.scans):
            named = {f"${10 * number + at}": name for at, name in enumerate(scan.columns.split(), start=1)}
            variables.append(list(named))
            read = [", ".join(f"{variable}:{name}" for variable, name in named.items()), f"FROM {scan.table}"]
            read += [f"WHERE {scan.where.format(variables[-1][0])}"] if scan.where else []
            used = unshared if scan is self.scans[-1] else round(slot_ms[0] * scan.part)
            unshared -= used
            steps = [("READ", read), _write(number, variables[-1])]
            stages.append(_stage(number, "Input", times[:2], used, _rows(scan, processed), steps))

        number, results = len(stages), [f"${100 + at}" for at in range(len(variables[0]))]
        written = self.rows_written(processed)
        steps = [*map(_read, range(number), variables), self._step(variables), _write(number, results)]
        rows = sum(stage["records_written"] for stage in stages), written
        work = _stage(number, self.work, times[1:3], slot_ms[1], rows, steps, self.skew)
        work["input_stages"] = list(range(number))
        work["shuffle_output_bytes_spilled"] = round(self.spills * work["shuffle_output_bytes"])

        steps = [_read(number, results), _write(number + 1, results)]
        output = _stage(number + 1, "Output", times[2:], slot_ms[2], (written, written), steps)
        output["input_stages"] = [number]
        if has_failed:
            output |= {"status": "FAILED", "records_written": 0, "completed_parallel_inputs": 0}
        return [*stages, work, output]

    def _step(self, variables: list[list[str]]) -> Step:
        first, *_, key = variables[0]
        if self.work == "Join+":
            return "JOIN", [f"INNER HASH JOIN EACH  WITH EACH  ON {key} = {variables[1][-1]}"]
        if self.work == "Sort+":
            return "ANALYTIC_FUNCTION", [f"$90 := ROW_NUMBER() OVER (PARTITION BY {key} ORDER BY {first} DESC)"]
        return "AGGREGATE", [f"GROUP BY $90 := {key}", "$91 := COUNT_STAR()"]


def _rows(scan: Scan, processed: int) -> tuple[int, int]:
    read = round(processed * scan.part / scan.row_bytes)
    return read, round(read * scan.keeps)


def _read(stage: int, variables: list[str]) -> Step:
    return "READ", [", ".join(variables), f"FROM __stage{stage:02}_output"]


def _write(stage: int, variables: list[str]) -> Step:
    return "WRITE", [", ".join(variables), f"TO __stage{stage:02}_output"]


def _stage(
    number: int,
    name: str,
    times: list[int],
    slot_ms: int,
    rows: tuple[int, int],
    steps: list[Step],
    skew: float = _EVEN,
) -> Row:
    # Workers run in many short waves, unless one has so many of the rows that the stage lasts as long as it does.
    mean = max(1, round(0.9 * (times[1] - times[0]) / max(skew, 25)))
    workers = max(1, round(slot_ms / (1.25 * mean)))
    return {
        "name": f"S{number:02}: {name}",
        "id": number,
        "start_ms": times[0],
        "end_ms": times[1],
        "wait_ms_avg": mean // 50,
        "wait_ms_max": mean // 20,
        "read_ms_avg": mean // 5,
        "read_ms_max": mean // 3,
        "compute_ms_avg": mean,
        "compute_ms_max": round(mean * skew),
        "write_ms_avg": mean // 20,
        "write_ms_max": mean // 10,
        "shuffle_output_bytes": rows[1] * _SHUFFLED_ROW_BYTES,
        "shuffle_output_bytes_spilled": 0,
        "records_read": rows[0],
        "records_written": rows[1],
        "parallel_inputs": workers,
        "completed_parallel_inputs": workers,
        "status": "COMPLETE",
        "steps": [{"kind": kind, "substeps": substeps} for kind, substeps in steps],
        "slot_ms": slot_ms,
    }
