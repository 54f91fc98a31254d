from unittest.mock import patch

import pytest
from google.auth.exceptions import DefaultCredentialsError
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Commands, job

from slotbook._pull.coverage import Window, unread


def pull(workspace, google, *flags, status=0):
    return workspace.run("pull", "--project", "analytics", "--endpoint", google.url, *flags, status=status)


def states(workspace):
    return dict(workspace.sql("select job_id, state from slotbook.jobs"))


def test_nightly_pulls_follow_scripts_retry_resume_and_reread(workspace, google):
    google.jobs = [
        job("slow", "2025-06-01 00:00:00", state="RUNNING"),
        job("script", "2025-06-02 00:00:00", statement_type="SCRIPT", child_count=1),
        job("child", "2025-06-02 00:00:00", parent="script"),
        job("abroad", "2025-06-03 00:00:00", region="EU"),
    ]
    google.failures = [(429, "tooManyRequests"), (503, "backendError"), None, (403, "rateLimitExceeded")]
    pull(workspace, google)
    assert states(workspace) == {"slow": "RUNNING", "script": "DONE", "child": "DONE", "abroad": "DONE"}

    google.jobs[0] = job("slow", "2025-06-01 00:00:00", ran=60)
    google.jobs.append(job("after_the_move", "2199-01-01 00:00:00"))
    google.parent = ("folder", "3")
    google.requests.clear()
    pull(workspace, google)
    starts = [int(parameters["minCreationTime"]) for path, parameters in google.requests if path.endswith("/jobs")]
    assert min(starts) == int(google.jobs[0]["statistics"]["creationTime"])
    assert states(workspace)["slow"] == "DONE"
    sql = "SELECT job_id, project_number, folder_numbers FROM INFORMATION_SCHEMA.JOBS_BY_FOLDER WHERE job_id LIKE 'a%'"
    assert [Commands(workspace).query(sql, "--as-of", clock) for clock in ("2025-07-01", "2199-01-02")] == [
        [("abroad", 77, [2])],
        [("after_the_move", 77, [3])],
    ]

    assert "Nothing new" in pull(workspace, google).stdout


def test_what_a_broken_pull_missed_comes_with_the_next(blank, copy_of, google):
    workspace = copy_of(blank).workspace
    google.jobs = [job(f"day_{day}", f"2025-06-0{day} 00:00:00", ran=2, samples=[(1000, 900)]) for day in range(1, 6)]
    google.failures = [None, None, (403, "accessDenied")]
    assert "What was fetched is kept" in pull(workspace, google, status=1).stderr
    assert sorted(states(workspace)) == ["day_4", "day_5"]

    google.unreachable = ["asia-east1"]
    assert "asia-east1" in pull(workspace, google).stderr
    assert len(states(workspace)) == 5

    google.unreachable = []
    google.jobs.append(job("was_unreachable", "2025-06-02 12:00:00", region="asia-east1"))
    pull(workspace, google, "--details")
    assert "was_unreachable" in states(workspace)
    assert workspace.sql("select count(*) from slotbook.timeline_evidence where evidence = 'samples'") == [(5,)]


@pytest.mark.parametrize(
    ("failure", "advice"),
    [((403, "accessDenied"), "bigquery.jobs.listAll"), ((404, "notFound"), "list the jobs of analytics")],
)
def test_refusal_is_explained_and_makes_no_store(workspace, google, failure, advice):
    google.failures = [failure]
    assert advice in pull(workspace, google, status=1).stderr
    assert not workspace.store.path.exists()


def test_missing_credentials_are_explained(workspace, monkeypatch):
    def none_found(**_):
        raise DefaultCredentialsError("none found")

    monkeypatch.setattr("google.auth.default", none_found)
    assert "application-default login" in Commands(workspace).refusal("pull", "--project", "analytics")


@settings(derandomize=True, database=None)
@given(st.integers(0, 50), st.lists(st.tuples(st.integers(0, 50), st.integers(0, 10))), st.integers(0, 5))
def test_every_instant_was_read_or_will_be_and_only_the_overlap_is_read_twice(start, spans, overlap):
    read = [Window(first, first + length) for first, length in spans]
    # The real overlap is longer than this whole history, which would make every instant due again.
    with patch("slotbook._pull.coverage.OVERLAP_MS", overlap):
        holes, resume = unread(start, read)
    newest = max((window.last_ms for window in read), default=-1)
    for moment in range(start, 70):
        was_read = any(moment in window for window in read)
        is_hole = any(moment in hole for hole in holes)
        assert not (was_read and is_hole)
        assert was_read or is_hole or moment >= resume
        assert (moment >= resume) == (moment > newest - overlap)
