import random
from itertools import pairwise

from support import TIB
from support.pipelines import CTAS, RULES, claims_by_case, run


def name_of(job):
    return job["destination_table"]["table_id"]


def has_read(job, name):
    return any(each["table_id"] in (name, f"{name[0]}*") for each in job["referenced_tables"])


def by_brute_force(jobs, names):
    writes = [job for job in jobs if job["statement_type"] != "SELECT" and not job["error_result"]]
    dead = {name for name in names if sum(name_of(job) == name for job in writes) >= 2}
    for _ in names:
        dead = {name for name in dead if all(name_of(job) in dead for job in jobs if has_read(job, name))}
    unread, steady = set(), set()
    for name in names:
        own = sorted((job for job in writes if name_of(job) == name), key=lambda job: job["last_observed_time"])
        for build, following in pairwise(job for job in own if job["statement_type"] == CTAS):
            if not any(
                has_read(job, name)
                and job["creation_time"] <= following["last_observed_time"]
                and job["last_observed_time"] > build["last_observed_time"]
                for job in jobs
            ):
                unread.add(build["job_id"])
        sizes = [job["total_bytes_billed"] if job["statement_type"] == CTAS else None for job in own]
        steps = [before and after and before <= after <= 1.05 * before for before, after in pairwise(sizes)]
        length = 2 if 3 * steps.count(True) >= 2 * (len(steps) - steps.count(None)) else 7
        for first in range(len(steps) - length + 1):
            if all(steps[first : first + length]) and None not in sizes[first:]:
                steady |= {job["job_id"] for job in own[first + 1 : first + length + 1]}
    return {job["job_id"] for job in writes if name_of(job) in dead}, unread, steady


def random_case(seed):
    pick = random.Random(seed)
    names = [letter + digit for letter in "abcdef" for digit in "123"]
    jobs = []
    for number in range(150):
        statement = pick.choices([CTAS, "MERGE", "SELECT"], [40, 4, 1])[0]
        target = pick.choice(names)
        # Most reads are of a neighbour, which makes chains and cycles.
        near = names[(names.index(target) + pick.choice([-1, -1, -1, 0, 1])) % len(names)]
        source = pick.choices([near, f"{near[0]}*", "raw.events"], [10, 1, 30])[0]
        jobs.append(
            run(
                pick.uniform(0, 20),
                statement,
                "_anonymous.result" if statement == "SELECT" else target,
                [source],
                hours=pick.uniform(0.01, 1),
                size=pick.choice([100, 100, 100, 103, 106]) * TIB // 100,
                job_id=f"job{number}",
                error_result=pick.choice([None] * 9 + [{"reason": "stopped"}]),
            )
        )
    return jobs, dict(zip(RULES, by_brute_force(jobs, names), strict=True))


def test_the_rules_agree_with_brute_force(claims):
    cases = {seed: random_case(seed) for seed in range(30)}
    for rule in RULES:
        found = claims_by_case(claims, rule, cases)
        assert any(found.values())
        for seed, (_, expected) in cases.items():
            assert set(found[seed]) == expected[rule], (rule, seed)
