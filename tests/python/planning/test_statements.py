"""A plan's DDL and Terraform, statement by statement."""

import ast
import re
import shlex
from dataclasses import replace

import pytest
from support.changes import (
    BI,
    ETL,
    ORGANIZATION,
    STANDARD,
    TREE,
    USER,
    assigned,
    plan,
    prose,
    reservation,
    route,
    statements,
)

from slotbook._googlesql.syntax.tokens import TokenParser
from slotbook._planning.changes import Changes, Purchase
from slotbook._planning.statements import ddl, terraform


def steps(changes):
    """The assignment and drop statements, in brief."""
    return [
        f"{verb.split()[0].lower()} {name.split('.')[2]} {' '.join(options.values())}".strip()
        if "ASSIGNMENT" in verb
        else f"{verb} {name.split('.')[2]}"
        for verb, name, options in statements(changes)
        if "ASSIGNMENT" in verb or verb == "DROP RESERVATION"
    ]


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
