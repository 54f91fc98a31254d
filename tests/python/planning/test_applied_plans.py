"""The DDL of random plans, run on a model of BigQuery."""

import random
import re
from dataclasses import replace
from itertools import product

from support.changes import BI, ETL, ORGANIZATION, STANDARD, TREE, USER, assigned, prose, reservation, statements

from slotbook._planning.changes import Changes, Route
from slotbook._planning.statements import ddl


class BigQuery:
    """Google's rules for reservations and assignments, apart from the code under test."""

    def __init__(self, reservations, assignments, tree):
        self.tree = tree
        self.editions = {f"{each.admin_project_id}.{each.name}": each.edition for each in reservations}
        self.assignments = {
            f"{each.admin_project_id}.region-us.{each.reservation_name}.{each.assignment_id}": (
                f"{each.assignee_type}s/{each.assignee_id}",
                each.job_type,
                each.principal,
            )
            for each in assignments
        }

    def run(self, verb, name, options):
        """False if BigQuery refuses a second assignment, which changes nothing. Any other refusal fails the test."""
        admin, _, short, *_ = name.split(".")
        if verb == "CREATE RESERVATION":
            self.editions[f"{admin}.{short}"] = options["edition"].lower()
        elif verb == "DROP RESERVATION":
            assert not any(each.startswith(f"{name}.") for each in self.assignments)
            del self.editions[f"{admin}.{short}"]
        elif verb == "DROP ASSIGNMENT":
            del self.assignments[name]
        else:
            scope = options["assignee"], options["job_type"], options.get("principal")
            if scope in self.assignments.values():
                return False
            assert name not in self.assignments
            if short == "none":
                assert scope[1] == "QUERY"
            elif self.editions[f"{admin}.{short}"] == "standard":
                assert scope[0].startswith("projects/")
            self.assignments[name] = scope
        return True

    def runs_in(self, project, job_type, user):
        by_scope = {scope: name.split(".") for name, scope in self.assignments.items()}
        for level, principal in product([f"projects/{project}", *self.tree[project]], [USER + user, None]):
            if found := by_scope.get((level, job_type, principal)):
                return None if found[2] == "none" else f"{found[0]}:US.{found[2]}"
        return None


FOREST = {**TREE, "blog": ["folders/3", ORGANIZATION], "lab": [ORGANIZATION]}
USERS = ["ann@x.org", "bob@x.org"]
JOBS = list(product(FOREST, ["QUERY", "PIPELINE"], [*USERS, "anyone@x.org"]))


def random_plan(rng):
    """The changes, and where each project's jobs of each type and user should run after them."""
    today = [ETL, BI, reservation("far", admin="second")]
    wanted = [*rng.sample(today, rng.randint(1, 3)), reservation("new"), STANDARD]
    successors = {each.key: rng.choice(wanted).id for each in today if each not in wanted and rng.random() < 0.5}
    known = {project: FOREST[project] for project in FOREST if rng.random() < 0.8}
    assignees = [*FOREST, "folders/1", "folders/2", "folders/3", ORGANIZATION]
    held = []
    for assignee, job_type, user in product(assignees, ["QUERY", "PIPELINE"], [None, *USERS]):
        # Nobody could tell whether a folder's user works in a project of unknown place.
        if rng.random() < (0.08 if user else 0.3) and not (user and "/" in assignee and known != FOREST):
            to = rng.choice([*today, None] if job_type == "QUERY" else today)
            held.append(assigned(assignee, to, job_type, user and USER + user, len(held)))
    before = BigQuery(today, held, FOREST)
    heirs = {each.id: successors.get(each.key) for each in today if each not in wanted}
    expected = {job: heirs.get(before.runs_in(*job), before.runs_in(*job)) for job in JOBS}
    routes = []
    for project, job_type in product(FOREST, ["QUERY", "PIPELINE"]):
        for user in (None, *USERS):
            if rng.random() < (0.1 if user else 0.4):
                source = before.runs_in(project, job_type, user or "anyone@x.org")
                target = rng.choice([None, *(each.id for each in wanted)])
                routes.append(Route(project, job_type, source, target, user))
                for job in JOBS:
                    if job[:2] == (project, job_type) and user in (None, job[2]) and before.runs_in(*job) == source:
                        expected[job] = target
    rng.shuffle(routes)
    return Changes("us", today, wanted, held, routes, successors, known), expected


def test_routed_work_ends_where_it_was_sent_and_all_other_work_stays():
    checked = 0
    for seed in range(300):
        changes, expected = random_plan(random.Random(seed))
        bigquery = BigQuery(changes.today, changes.assignments, FOREST)
        assert all(bigquery.run(*statement) for statement in statements(changes)), seed
        refused = re.findall(r"Not done: (\w+) jobs of (\S+)", prose(ddl([changes], [])))
        for project, job_type, user in JOBS:
            if not any((job_type, level) in refused for level in [f"projects/{project}", *FOREST[project]]):
                assert bigquery.runs_in(project, job_type, user) == expected[project, job_type, user], (seed, project)
                checked += 1
        kept = re.findall(r"Do not drop (\w+):US(\S+)", ddl([changes], []))
        assert not kept or refused or changes.successors, seed
        wanted = {f"{each.admin_project_id}.{each.name}" for each in changes.wanted}
        assert set(bigquery.editions) == wanted | {admin + name for admin, name in kept}, seed
    assert checked > 0.8 * 300 * len(JOBS)


def test_with_no_assignments_loaded_a_script_run_blindly_sends_no_work_astray():
    for seed in range(100):
        changes, expected = random_plan(random.Random(seed))
        bigquery = BigQuery(changes.today, changes.assignments, FOREST)
        before = {job: bigquery.runs_in(*job) for job in JOBS if job[2] == "anyone@x.org"}
        routes = [Route(*job[:2], source, expected[job]) for job, source in before.items()]
        for statement in statements(replace(changes, assignments=[], routes=routes)):
            if statement[0] == "DROP RESERVATION":
                assert statement[1].replace(".region-us", ":US") not in before.values(), seed
            else:
                bigquery.run(*statement)
        assert all(bigquery.runs_in(*job) in (before[job], expected[job]) for job in before), seed
