"""Every request survives a bad connection. The clock is simulated, so a timeout counts in full and takes no time."""

import time
from contextlib import closing

import pytest
from support import job

from slotbook import SlotbookError
from slotbook._pull import api

REQUESTS = {
    "list": lambda client: [each for page in client.list_jobs("analytics") for each in page.jobs],
    "get": lambda client: client.get_job("analytics", "a", "US"),
    "ancestry": lambda client: client.get_ancestry("analytics"),
    "project": lambda client: client.get_project("analytics"),
}


@pytest.fixture
def client(google, monkeypatch):
    skipped, real_clock, timeout = [], time.monotonic, api._REQUEST_TIMEOUT_SECONDS
    monkeypatch.setattr(time, "monotonic", lambda: real_clock() + sum(skipped))
    monkeypatch.setattr(time, "sleep", skipped.append)
    monkeypatch.setattr(api, "_REQUEST_TIMEOUT_SECONDS", 0.2)
    google.on_silence = lambda: skipped.append(timeout)
    google.jobs = [job("a")]
    with closing(api.GoogleApi("analytics", google.url)) as client:
        yield client


@pytest.mark.parametrize("accident", ["silent", "stalled", "dropped", "cut off", "cut off with no length", "empty"])
@pytest.mark.parametrize("name", REQUESTS)
def test_answer_is_the_same_after_two_accidents(google, client, name, accident):
    expected = REQUESTS[name](client)
    google.accidents = [accident] * 2
    assert REQUESTS[name](client) == expected
    assert expected and not google.accidents


@pytest.mark.parametrize(("accident", "most_attempts"), [("silent", 3), ("dropped", 16)])
def test_lasting_failure_ends_in_a_message(google, client, accident, most_attempts):
    google.accidents = [accident] * 99
    with pytest.raises(SlotbookError, match="list the jobs of analytics, even after retrying"):
        REQUESTS["list"](client)
    assert 1 < len(google.requests) <= most_attempts


def test_page_that_is_not_json_is_not_asked_for_again(google, client):
    google.accidents = ["login page"]
    with pytest.raises(SlotbookError, match="not JSON"):
        REQUESTS["list"](client)
    assert len(google.requests) == 1
