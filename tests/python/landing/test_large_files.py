"""A large file of JSON lines is written on all threads, in no order. Its records must keep their places."""

import json

import pytest
from support import job

from slotbook._landing import batch

PAGE = {"jobs": [job("paged_1"), job("paged_2")]}


@pytest.mark.parametrize(
    ("odd_lines", "place", "is_unordered"),
    [(["", "{cut", "[1"], 5000, True), ([json.dumps(PAGE)], 5000, False), ([json.dumps(PAGE)], 0, False)],
)
def test_it_lands_as_a_small_file_does(land, monkeypatch, odd_lines, place, is_unordered):
    lines = [json.dumps(job(f"job_{number}")) for number in range(9000)]
    text = "\n".join([*lines[:place], *odd_lines, *lines[place:]])
    small = land(text)
    read, outcomes = batch.BatchWriter._read_unordered, []
    monkeypatch.setenv("SLOTBOOK_THREADS", "2")
    monkeypatch.setattr(batch, "_LARGE_FILE_BYTES", 0)
    monkeypatch.setattr(
        batch.BatchWriter, "_read_unordered", lambda *given: outcomes.append(read(*given)) or outcomes[-1]
    )
    large = land(text)
    assert list(map(bool, outcomes)) == [is_unordered]
    assert len(small.rows["rest_jobs"]) >= 9000
    assert (large.rows, large.set_aside) == (small.rows, small.set_aside)
