"""A plan's DDL and Terraform. The DDL is read back with the GoogleSQL tokenizer, and run on a model of BigQuery."""

import ast
import random
import re
import shlex
from dataclasses import replace
from itertools import product

import pytest
from sqlglot.tokenizer_core import TokenType

from slotbook._googlesql.syntax.tokens import TokenParser
from slotbook._planning.changes import Assignment, Changes, Purchase, Reservation, Route
from slotbook._planning.statements import ddl, terraform

USER = "principal://goog/subject/"
TREE = {"web": ["folders/2", "folders/1", "organizations/9"], "shop": ["folders/1", "organizations/9"]}
ORGANIZATION = "organizations/9"


def reservation(name, baseline=100, max_slots=300, edition="enterprise", admin="admin", region="us", **settings):
    full = f"{admin}:{region.upper()}.{name}"
    return Reservation(region, admin, name, full, edition, baseline, max_slots, **settings)


ETL, BI = reservation("etl"), reservation("bi")
STANDARD = reservation("lean", 0, 200, "standard")


def assigned(assignee, to, job_type="QUERY", principal=None, number=7):
    kind, _, name = (assignee if "/" in assignee else f"projects/{assignee}").partition("/")
    place = (to.admin_project_id, to.name, str(number), to.id) if to else ("admin", "none", str(number), None)
    return Assignment(*place, kind[:-1], name, job_type, principal)


def route(source, target, project="web", job_type="QUERY", **narrowing):
    return Route(project, job_type, source and source.id, target and target.id, **narrowing)


def plan(today=(ETL, BI), wanted=None, **more):
    return Changes("us", list(today), list(today if wanted is None else wanted), **more)


def statements(*changes):
    """Each statement as its first two words, its name and its options."""
    sql = ddl(list(changes), [])
    found, words = [], []
    for token in TokenParser(sql)._tokens:
        source = sql[token.start : token.end + 1]
        if token.token_type != TokenType.SEMICOLON:
            words.append(f"'''{source[1:-1]} '''[:-1]" if token.token_type == TokenType.IDENTIFIER else source)
            continue
        options = words[words.index("OPTIONS") + 2 : -1] if "OPTIONS" in words else []
        found.append((" ".join(words[:2]), value(words[2]), dict(pairs(options))))
        words = []
    assert words == []
    return found


def value(source):
    """GoogleSQL's literals are Python's, near enough."""
    if source.endswith("[:-1]"):
        return ast.literal_eval(source.removesuffix("[:-1]"))[:-1]
    return ast.literal_eval({"TRUE": "True", "FALSE": "False", "NULL": "None"}.get(source, source))


def pairs(words):
    signs = [at for at, word in enumerate(words) if word == "="]
    for sign, end in zip(signs, [*(at - 2 for at in signs[1:]), len(words)], strict=False):
        name = words[sign - 1]
        yield name if name.isidentifier() else value(name), value("".join(words[sign + 1 : end]))


def steps(changes):
    """The assignment and drop statements, in brief."""
    return [
        f"{verb.split()[0].lower()} {name.split('.')[2]} {' '.join(options.values())}".strip()
        if "ASSIGNMENT" in verb
        else f"{verb} {name.split('.')[2]}"
        for verb, name, options in statements(changes)
        if "ASSIGNMENT" in verb or verb == "DROP RESERVATION"
    ]


def prose(text):
    return " ".join(re.sub(r"(?m)^(--|#)", "", text).split())


def commands(text):
    return [shlex.split(line) for line in re.findall(r"(?m)^(?:--|#) +(bq \w+ '?--.*)", text)]


def live(changes):
    """The Terraform that is not commented out, on one line."""
    return " ".join(re.sub(r"(?m)^#.*", "", terraform([changes], [])).split())


@pytest.mark.parametrize("write", [ddl, terraform])
@pytest.mark.parametrize("changes", [[], [plan()], [plan(routes=[route(ETL, ETL), route(None, None, "shop")])]])
def test_nothing_to_change_is_said_in_a_comment(write, changes):
    text = write(changes, ["From 2 to 8 June."])
    assert re.fullmatch(r"(--|#) From 2 to 8 June.\n\n\1 Nothing to change.*\n", text)


def test_reservations_come_first_then_moves_then_drops_in_every_region():
    def region(name):
        old, new, kept = (reservation(each, region=name) for each in ("old", "new", "kept"))
        wanted = [replace(kept, max_slots=200), new]
        return Changes(name, [old, kept], wanted, [assigned("web", old)], [route(old, new)])

    both = [region("us"), region("europe-west2")]
    assert [verb for verb, _, _ in statements(*both)] == [
        *["CREATE RESERVATION", "ALTER RESERVATION"] * 2,
        *["DROP ASSIGNMENT", "CREATE ASSIGNMENT"] * 2,
        *["DROP RESERVATION"] * 2,
    ]
    text = ddl(both, [])
    assert text.rindex("CREATE RESERVATION") < text.index("DROP ASSIGNMENT") < text.rindex("CREATE ASSIGNMENT")
    assert text.count("In location europe-west2:") == 3
    assert all(words in prose(text) for words in ("short gap", "5 minutes", "fail when it is dropped"))
    labels = re.findall(r'(?m)^resource "\w+" "(.*)"', terraform(both, []))
    assert len(set(labels)) == len(labels) == 6


@pytest.mark.parametrize(
    ("new", "options"),
    [
        (ETL, {"edition": "ENTERPRISE", "slot_capacity": 100, "autoscale_max_slots": 200}),
        (replace(ETL, max_slots=100), {"edition": "ENTERPRISE", "slot_capacity": 100}),
        (
            replace(STANDARD, target_job_concurrency=4, scaling_mode="ALL_SLOTS"),
            {"edition": "STANDARD", "autoscale_max_slots": 200, "ignore_idle_slots": True},
        ),
        (
            replace(ETL, scaling_mode="AUTOSCALE_ONLY"),
            {"edition": "ENTERPRISE", "slot_capacity": 100, "max_slots": 300, "scaling_mode": "AUTOSCALE_ONLY"}
            | {"ignore_idle_slots": True},
        ),
    ],
)
def test_a_new_reservation_has_only_options_that_bigquery_accepts(new, options):
    assert statements(plan([], [new])) == [("CREATE RESERVATION", f"admin.region-us.{new.name}", options)]


@pytest.mark.parametrize(
    ("old", "sizes", "options"),
    [
        (ETL, (100, 500), {"autoscale_max_slots": 400}),
        (ETL, (0, 200), {"slot_capacity": 0}),
        (ETL, (300, 300), {"slot_capacity": 300, "autoscale_max_slots": 0}),
        (reservation("etl", None, None), (0, 50), {"slot_capacity": 0, "autoscale_max_slots": 50}),
        (reservation("etl", None, None), (50, 50), {"slot_capacity": 50, "autoscale_max_slots": 0}),
        (reservation("etl", None, None, "standard"), (0, 50), {"autoscale_max_slots": 50}),
        (replace(ETL, scaling_mode="ALL_SLOTS"), (50, 300), {"slot_capacity": 50}),
        (reservation("etl", None, None), (None, None), None),
    ],
)
def test_alter_sets_only_what_differs(old, sizes, options):
    new = replace(old, id=old.id.upper(), baseline=sizes[0], max_slots=sizes[1])
    assert statements(plan([old], [new])) == (
        [("ALTER RESERVATION", "admin.region-us.etl", options)] if options else []
    )


@pytest.mark.parametrize(
    ("max_slots", "flags"),
    [
        (200, ["--max_slots=200", "--scaling_mode=ALL_SLOTS"]),
        (100, ["--max_slots=0", "--scaling_mode=SCALING_MODE_UNSPECIFIED"]),
    ],
)
def test_the_maximum_under_a_scaling_mode_is_changed_with_bq(max_slots, flags):
    old = replace(ETL, scaling_mode="ALL_SLOTS")
    changes = plan([old], [replace(old, max_slots=max_slots)])
    assert statements(changes) == []
    assert commands(ddl([changes], [])) == [
        ["bq", "update", "--project_id=admin", "--location=US", "--reservation", *flags, "admin:US.etl"]
    ]
    assert "provider = google-beta" in live(changes) and "autoscale {" not in live(changes)


def test_a_successor_carries_over_what_its_edition_can_have():
    old = replace(ETL, labels=(("team", "data"),), target_job_concurrency=8, may_borrow=False, reservation_group="g")

    def created(new):
        changes = plan([old], [new], assignments=[assigned("web", old)], successors={old.key: new.id})
        return statements(changes)[0][2], prose(ddl([changes], []))

    options, text = created(reservation("plus", edition="enterprise_plus"))
    assert (options["labels"], options["target_job_concurrency"], options["ignore_idle_slots"]) == (
        [("team", "data")],
        8,
        True,
    )
    assert "Not carried over: reservation group." in text
    options, text = created(STANDARD)
    assert "target_job_concurrency" not in options and "Not carried over: target concurrency, reservation" in text


def test_the_fluid_list_has_every_fluid_reservation_of_its_admin_project():
    already, other = replace(BI, is_fluid=True), reservation("other", admin="second", is_fluid=True)
    changes = plan([ETL, already, other], [replace(ETL, is_fluid=True, secondary_location="EU"), already, other])
    option = "region-us.preflight_fluid_autoscaling_reservations"
    assert statements(changes) == [("ALTER PROJECT", "admin", {option: ["etl", "bi"]})]
    for text in (ddl([changes], []), terraform([changes], [])):
        assert text.index("INFORMATION_SCHEMA.PROJECT_OPTIONS") < text.index("ALTER PROJECT")
        assert "etl fails over to EU" in text
    assert live(changes) == ""
    assert statements(plan([already], [BI])) == [("ALTER PROJECT", "admin", {option: None})]


def test_a_purchase_is_commented_out():
    changes = plan(purchases=[Purchase("admin", "enterprise", "three_year", 500)])
    assert statements(changes) == [] and live(changes) == ""
    assert "slot_count = 500, plan = 'THREE_YEAR', renewal_plan = 'NONE'" in ddl([changes], [])
    assert 'resource "google_bigquery_capacity_commitment"' in terraform([changes], [])
    assert "cannot be cancelled" in prose(ddl([changes], []))


WEB = "projects/web QUERY"
ROBOT = "loader@web.iam.gserviceaccount.com"
MOVES = {
    "own": ([assigned("web", ETL)], [route(ETL, BI)], TREE, ["drop etl", f"create bi {WEB}"]),
    "inherited": ([assigned("folders/1", ETL)], [route(ETL, BI)], TREE, [f"create bi {WEB}"]),
    "from on demand": ([], [route(None, BI)], {}, [f"create bi {WEB}"]),
    "to on demand": ([assigned("web", ETL), assigned("folders/8", BI)], [route(ETL, None)], TREE, ["drop etl"]),
    "to on demand, with no folders": ([assigned("web", ETL)], [route(ETL, None)], {}, ["drop etl"]),
    "to on demand, from an unknown place": (
        [assigned("web", ETL), assigned("folders/8", BI)],
        [route(ETL, None)],
        {},
        ["drop etl", f"create none {WEB}"],
    ),
    "out of the organization's": ([assigned(ORGANIZATION, ETL)], [route(ETL, None)], TREE, [f"create none {WEB}"]),
    "under a folder on demand": (
        [assigned("web", ETL), assigned("folders/2", None), assigned(ORGANIZATION, BI)],
        [route(ETL, None)],
        TREE,
        ["drop etl"],
    ),
    "leaving none": ([assigned("web", None)], [route(None, BI)], TREE, ["drop none", f"create bi {WEB}"]),
    "already there": ([assigned("web", BI)], [route(ETL, BI)], TREE, []),
    "ran in two places": ([assigned("web", ETL)], [route(None, BI), route(ETL, ETL)], TREE, []),
    "a user": (
        [assigned("web", ETL)],
        [route(ETL, BI, principal="Ann@x.org")],
        TREE,
        [f"create bi {WEB} {USER}ann@x.org"],
    ),
    "a service account": (
        [],
        [route(None, BI, principal=ROBOT)],
        TREE,
        [f"create bi {WEB} principal://iam.googleapis.com/projects/-/serviceAccounts/{ROBOT}"],
    ),
    "a user who stays": (
        [assigned("web", ETL)],
        [route(ETL, BI), route(ETL, ETL, principal="ann@x.org")],
        TREE,
        [f"create etl {WEB} {USER}ann@x.org", "drop etl", f"create bi {WEB}"],
    ),
    "a folder's user is not swept along": (
        [assigned("folders/1", ETL, principal=f"{USER}ann@x.org")],
        [route(None, BI)],
        TREE,
        [f"create etl {WEB} {USER}ann@x.org", f"create bi {WEB}"],
    ),
    "one kind of background job": (
        [assigned("web", ETL, "BACKGROUND_SEARCH_INDEX_REFRESH")],
        [route(ETL, BI, job_type="BACKGROUND")],
        TREE,
        ["drop etl", "create bi projects/web BACKGROUND_SEARCH_INDEX_REFRESH"],
    ),
}


@pytest.mark.parametrize(("assignments", "routes", "ancestors", "expected"), MOVES.values(), ids=MOVES)
def test_a_route_becomes_the_fewest_steps(assignments, routes, ancestors, expected):
    assert steps(plan(assignments=assignments, routes=routes, ancestors=ancestors)) == expected


def test_a_move_across_admin_projects_has_its_bq_command():
    far = reservation("far", admin="example.com:second")
    changes = plan([ETL, far], assignments=[assigned("web", ETL)], routes=[route(ETL, far)])
    (_, dropped, _), (_, created, _) = statements(changes)
    assert dropped == "admin.region-us.etl.7" and created.startswith("example.com:second.region-us.far.web-query-")
    flags = ["--project_id=admin", "--location=US", "--reservation_assignment"]
    command = ["bq", "update", *flags, "--destination_reservation_id=example.com:second:US.far", "admin:US.etl.7"]
    assert commands(ddl([changes], [])) == commands(terraform([changes], [])) == [command]
    assert 'id = "projects/admin/locations/US/reservations/etl/assignments/7"' in live(changes)
    assert 'reservation = "projects/example.com:second/locations/US/reservations/far"' in live(changes)


@pytest.mark.parametrize("ancestors", [TREE, {}])
def test_a_dropped_reservation_leaves_its_assignments_to_its_successor(ancestors):
    held = [
        assigned("folders/1", ETL),
        assigned("shop", ETL, "PIPELINE", number=8),
        assigned("shop", ETL, principal="unknown_or_deleted_user", number=9),
    ]
    changes = plan(
        [ETL], [BI], assignments=held, routes=[route(ETL, BI)], successors={ETL.key: BI.id}, ancestors=ancestors
    )
    assert steps(changes) == [
        *["drop etl", "create bi projects/shop PIPELINE"],
        *["drop etl", "create bi folders/1 QUERY"],
        *["drop etl", "DROP RESERVATION etl"],
    ]


def test_a_dropped_reservations_folder_does_not_fall_into_the_organizations():
    changes = plan(wanted=[BI], assignments=[assigned("folders/1", ETL), assigned(ORGANIZATION, BI)], ancestors=TREE)
    assert steps(changes) == ["drop etl", "create none folders/1 QUERY", "DROP RESERVATION etl"]


@pytest.mark.parametrize(
    ("held", "successors", "reason"),
    [
        (
            [assigned("web", ETL, "PIPELINE"), assigned(ORGANIZATION, BI, "PIPELINE")],
            {},
            "only QUERY jobs can be assigned",
        ),
        ([assigned("folders/1", ETL)], {ETL.key: STANDARD.id}, "takes no folder"),
        ([assigned("web", ETL, "BACKGROUND")], {ETL.key: STANDARD.id}, "only QUERY and PIPELINE"),
        ([], {ETL.key: STANDARD.id}, "List its assignments, move each"),
    ],
)
def test_a_reservation_whose_work_cannot_be_moved_is_not_dropped(held, successors, reason):
    changes = plan(wanted=[BI, STANDARD], assignments=held, successors=successors, ancestors=TREE)
    assert steps(changes) == []
    for text in (ddl([changes], []), terraform([changes], [])):
        assert reason in prose(text) and "Do not drop admin:US.etl yet" in text


@pytest.mark.parametrize("wanted", [[BI], [BI, replace(ETL, baseline=0, max_slots=50)]], ids=["dropped", "shrunk"])
@pytest.mark.parametrize("target", [BI, None])
def test_work_that_no_assignment_explains_keeps_its_slots_until_it_has_moved(wanted, target):
    changes = plan(wanted=wanted, routes=[route(ETL, target)])
    assert [verb for verb, _, _ in statements(changes)] == ["CREATE ASSIGNMENT"]
    text = ddl([changes], [])
    assert re.search("(?m)^-- (DROP|ALTER) RESERVATION `admin.region-us.etl`", text)
    assert [command[1] for command in commands(text)][:2] == ["show", "rm"]
    assert 'resource "google_bigquery_reservation"' not in live(changes)


@pytest.mark.parametrize(
    ("narrowing", "target", "said"),
    [
        ({"selector": "label:team is fin*"}, BI, "SET @@reservation = 'projects/admin/locations/US/reservations/bi';"),
        ({"selector": "label:team is fin*"}, None, "ALLOW_ANY_OVERRIDE"),
        ({"principal": "a workforce subject"}, BI, "bigquery.reservations.use"),
    ],
)
def test_jobs_that_no_assignment_can_pick_out_are_told_to_name_the_reservation(narrowing, target, said):
    changes = plan(assignments=[assigned("web", ETL)], routes=[route(ETL, target, **narrowing)])
    assert statements(changes) == []
    for text in (ddl([changes], []), terraform([changes], [])):
        assert said in prose(text) and next(iter(narrowing.values())) in prose(text)


def test_a_reservation_does_not_shrink_before_the_jobs_that_are_to_leave_it_name_their_own():
    held, routes = [assigned("web", ETL)], [route(ETL, BI, selector="label:team is fin*")]
    changes = plan(wanted=[replace(ETL, max_slots=150), replace(BI, max_slots=900)], assignments=held, routes=routes)
    assert [name for _, name, _ in statements(changes)] == ["admin.region-us.bi"]
    assert "-- ALTER RESERVATION `admin.region-us.etl`" in ddl([changes], [])


def test_assignment_ids_are_valid_unique_and_stable():
    projects = ["web", "example.com:web", "example.com-web", "x" * 99, "x" * 100, "-", "é"]
    routes = [route(None, BI, each, principal=user) for each in projects for user in ("a@x.org", "b@x.org")]

    def ids(routes):
        return [name.rpartition(".")[2] for _, name, _ in statements(plan(routes=routes))]

    assert len(set(ids(routes))) == len(routes)
    assert all(re.fullmatch("[a-z0-9][a-z0-9-]{0,62}[a-z0-9]", each) for each in ids(routes))
    assert ids(routes[::-1]) == ids(routes) and set(ids(routes[:2])) < set(ids(routes))


def test_terraform_imports_what_it_alters_and_resets_nothing():
    old = replace(ETL, target_job_concurrency=8, may_borrow=False, reservation_group="g", labels=(("team", "data"),))
    name = "google_bigquery_reservation.admin_us_etl"
    changes = plan([old], [replace(old, baseline=0)], routes=[route(None, old)])
    assert live(changes).startswith(
        f'import {{ to = {name} id = "projects/admin/locations/US/reservations/etl" }} '
        'resource "google_bigquery_reservation" "admin_us_etl" { project = "admin" location = "US" name = "etl" '
        'edition = "ENTERPRISE" slot_capacity = 0 ignore_idle_slots = true concurrency = 8 reservation_group = "g" '
        'labels = { "team" = "data" } autoscale { max_slots = 300 } '
        "lifecycle { prevent_destroy = true ignore_changes = [secondary_location] } }"
    )
    assert f"reservation = {name}.id" in live(changes)


def test_terraform_does_not_guess_what_only_jobs_tell_of():
    old = reservation("etl", None, None, "unknown_edition")
    text = live(plan([old], [replace(old, baseline=0, max_slots=50)]))
    assert "edition" not in text and "ignore_changes = [ignore_idle_slots, concurrency," in text


def test_terraform_shows_a_drop_as_the_resource_to_delete():
    changes = plan([ETL], [], assignments=[assigned("web", ETL)])
    text = terraform([changes], [])
    assert live(changes) == ""
    assert text.index("DROP ASSIGNMENT") < text.index('resource "google_bigquery_reservation"') < text.index("DROP RES")


def test_terraform_names_are_legal_and_unique():
    wanted = [reservation(name, admin=admin) for admin in ("a.b:c", "a-b-c", "1a", "a_b") for name in ("x", "X", "x y")]
    labels = re.findall(r'resource "\w+" "(.*?)"', live(plan([], wanted)))
    assert len(set(labels)) == len(wanted) and all(re.fullmatch("[a-z_][a-z0-9_-]*", each) for each in labels)


ODD_NAMES = [
    "a`; DROP TABLE t; --",
    "a'); DROP TABLE t; --",
    "a\nDROP TABLE t;\rDROP TABLE u;\u2028",
    "ends in \\",
    '"${file("x")} %{ if true } $${x} %%{',
    "$(id) `id` */ /* \x00\x1b[2J \u202e \U0001f600",
    "--flag",
]


def with_name(name):
    old, new, kept = (reservation(name + each, admin=name, labels=((name, name),)) for each in ("1", "2", "3"))
    return Changes(
        "us",
        [old, kept],
        [replace(new, is_fluid=True), replace(kept, max_slots=400)],
        [replace(assigned("web", old), assignee_id=name, assignment_id=name)],
        [route(old, new, name), route(old, kept, name, selector=name), route(old, None, name, principal=f"{name}@x")],
        purchases=[Purchase(name, "enterprise", "annual", 50)],
    )


@pytest.mark.parametrize("name", ODD_NAMES)
def test_names_stay_text_in_ddl_and_in_the_shell(name):
    found = statements(with_name(name))
    assert [verb for verb, _, _ in found] == [verb for verb, _, _ in statements(with_name("plain"))]
    assert found[0][1] == f"{name}.region-us.{name}2" and found[0][2]["labels"] == [(name, name)]
    text = ddl([with_name(name)], [name])
    assert text.replace("\n", "").isprintable()
    assert len(TokenParser(text)._tokens) == len(TokenParser(ddl([with_name("plain")], []))._tokens)
    [command] = commands(text)
    assert [word.partition("=")[0] for word in command[2:-1] if word != "--"] == [
        *["--project_id", "--location", "--reservation_assignment", "--destination_reservation_id"]
    ]
    assert not command[-1].startswith("-") or command[-2] == "--"


@pytest.mark.parametrize("name", ODD_NAMES)
def test_names_stay_text_in_terraform(name):
    def split(name):
        text = terraform([with_name(name)], [name])
        assert text.replace("\n", "").isprintable()
        code = re.sub(r"(?m)^#.*", "", text)
        literal = r'"(?:[^"\\\n]|\\.)*"'
        return re.sub(r"\.[\w-]+", "", re.sub(literal, '""', code)).split(), re.findall(literal, code)

    (shape, literals), (plain_shape, _) = split(name), split("plain")
    assert shape == plain_shape
    assert not any(re.search(r"(?<![$])[$]\{|(?<!%)%\{|[$%]{3}\{", each) for each in literals)
    assert name in [ast.literal_eval(each.replace("$${", "${").replace("%%{", "%{")) for each in literals]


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
