import random
import re

import pytest

from slotbook._query_text.redaction import Redactor

REDACTOR = Redactor(b"k" * 32)
ZOE = REDACTOR.principal("zoe@example.com")


def shown(text):
    return re.sub(r"anon_[0-9a-f]{14}", "<who>", text)


def test_a_pseudonym_is_keyed_and_never_changes():
    # The start of: printf zoe@example.com | openssl dgst -sha256 -hmac kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk
    assert ZOE == "anon_346d5bd96d5e34"
    assert Redactor(b"j" * 32).principal("zoe@example.com") != ZOE


@pytest.mark.parametrize("digits", [10, 16, 32])
def test_the_hash_of_a_text_is_keyed_so_that_it_confirms_no_guess(digits):
    name = "text:" + "b1698e52a0f16203489454196a0c6307"[:digits]
    keyed = REDACTOR.text(name)
    assert re.fullmatch("anon:[0-9a-f]{32}", keyed) and keyed != Redactor(b"j" * 32).text(name)
    assert REDACTOR.text(f"query {name} +$5 of zoe@example.com; {keyed}") == f"query {keyed} +$5 of {ZOE}; {keyed}"


def test_a_weak_key_is_refused():
    with pytest.raises(ValueError, match="at least 16 bytes"):
        Redactor(b"")


def test_many_people_keep_apart():
    assert len({REDACTOR.principal(f"p{number}@example.com") for number in range(20_000)}) == 20_000


@pytest.mark.parametrize(
    ("form", "in_text"),
    [
        ("ZOE@Example.COM", "{}"),
        ("user:zoe@example.com", "user:{}"),
        ("serviceAccount:zoe@example.com", "serviceAccount:{}"),
        ("deleted:user:zoe@example.com?uid=12", "deleted:user:{}?uid=12"),
        ("principal://iam.googleapis.com/locations/global/workforcePools/staff/subject/zoe@example.com", "{}"),
        ("zoe%40example.com", "{}"),
        ("user%3Azoe%2540example%2Ecom", "{}"),
        (r"zoe\u0040example\.com", "{}"),
    ],
)
def test_every_form_of_an_address_has_one_pseudonym(form, in_text):
    assert REDACTOR.principal(form) == ZOE
    assert REDACTOR.text(f"Run by '{form}', as ({form}).") == "Run by '{0}', as ({0}).".format(in_text.format(ZOE))


ADDRESSES = [
    "etl@my-project-123.iam.gserviceaccount.com",
    "123456-compute@developer.gserviceaccount.com",
    "o'brien+bills@mail.example.co.uk",
    "o\u2019brien@example.com",
    "r&d@163.com",
    "zoe_example.com#EXT#@tenant.example.com",
    '"zoe smith"@example.com',
    "jose\u0301.straße@bücher.example",
    "μαρία@παράδειγμα.ελ",
    "佐々木@例え.jp",
    "अनिता@उदाहरण.भारत",
    "%C3%A9mile%40b%C3%BCcher.example",
    "zoe@[10.0.0.1]",
    "zoe@localhost",
    "principal://iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/ci/subject/repo:acme/etl",
    "principalSet://iam.googleapis.com/locations/global/workforcePools/staff/group/finance",
    "serviceAccount:acme.svc.id.goog[etl/loader]",
]


@pytest.mark.parametrize("address", ADDRESSES)
def test_no_part_of_an_address_is_left(address):
    pseudonym = REDACTOR.principal(address)
    assert shown(pseudonym) == "<who>"
    assert REDACTOR.principal(address.upper()) == pseudonym
    assert REDACTOR.text(f"Ask {address}, or <{address}>.") == f"Ask {pseudonym}, or <{pseudonym}>."
    assert REDACTOR.query(f"SELECT 1 AS `{address}`") == f"SELECT ? AS `{pseudonym}`"


@pytest.mark.parametrize("joint", [",", ";", "+", "&", "/", "|", "=", "%2C", "','"])
def test_addresses_that_touch_all_go(joint):
    assert not re.search("zoe|kim|example", REDACTOR.text(f"zoe@example.com{joint}kim@example.org"))


def test_a_principal_need_not_be_an_address():
    assert shown(REDACTOR.principal("allUsers")) == "<who>"
    assert REDACTOR.principal("a/b@example.com") != REDACTOR.principal("c/b@example.com")
    assert (REDACTOR.principal(""), REDACTOR.principal(ZOE)) == ("", ZOE)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT t2.c3 FROM my-project-123.d.t2 JOIN my-1st-2-project.events.2025_sales USING (id)",
        "SELECT a FROM d.t, project-123.events.t, example.com:project-4.d.t",
        "SELECT a FROM `p-1.d.t@1234`, `d.t@-3600000--1800000`, `d.t$20250101`, `d.events_2025*`",
        "SELECT a FROM [project-123:d.t@1234]",
        "SELECT price*@rate, a+@b, @@project_id FROM d.t WHERE a=@a AND b IN UNNEST(@list) AND c = ?",
        "SELECT `total (net)`, TRUE, NULL\r\n\tFROM `region-us`.INFORMATION_SCHEMA.JOBS;",
    ],
)
def test_names_parameters_and_decorators_stay(sql):
    assert REDACTOR.query(sql) == REDACTOR.text(sql) == sql


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (
            r"""SELECT 'a\'b', "c", b'd', r'\d\'', RB"\e", '''f'g''', DATE'2025-01-01'""",
            "SELECT ?, ?, ?, ?, ?, ?, DATE?",
        ),
        ("SELECT 1, -2.5, .5, 6., 1e9, 1.5E-3, 0xFF, a[OFFSET(7)]", "SELECT ?, -?, ?, ?, ?, ?, ?, a[OFFSET(?)]"),
        ("SELECT a-1, a-1.5, a-1.e3, t.a-1-t.b, IF(a,1,.5)", "SELECT a-?, a-?, a-?, t.a-?-t.b, IF(a,?,?)"),
        ("SELECT.5, EXTRACT(DAY FROM d-30-t.lag)", "SELECT?, EXTRACT(DAY FROM d-?-t.lag)"),
        ("/* it's */ SELECT a, -- \"b\n  c # `d\nFROM/*+ e */t", "SELECT a,\n  c\nFROM t"),
        ("SELECT '--', a, '/*', b, '#' FROM t", "SELECT ?, a, ?, b, ? FROM t"),
        ("BEGIN CALL p('a'); EXECUTE IMMEDIATE 'b' USING 1; END", "BEGIN CALL p(?); EXECUTE IMMEDIATE ? USING ?; END"),
        ("SELEC a FORM t WERE b='c'AND (", "SELEC a FORM t WERE b=?AND ("),
        ("GRANT r TO 1zoe.2@example.com", "GRANT r TO <who>"),
        ("SELECT `t WHERE a = 'b' ` FROM t", "SELECT `?` FROM t"),
        ("-- only this", ""),
    ],
)
def test_literals_and_comments_go(sql, expected):
    assert shown(REDACTOR.query(sql)) == expected


@pytest.mark.parametrize("is_truncated", [False, True])
@pytest.mark.parametrize(
    "rest",
    [
        "'O'Brien' AND b = 'private'",
        "'O'Brien' AND b = 'private' AND c = 'D'Arcy'",
        "'open AND b LIKE '%private%'",
        "'open\nAND b = ' private '",
        "private' AND b = 1",
        "`open AND b = 'private' AND `c`",
        "\u2018very private\u2019",
        "$$very private$$",
        "// legacy's private\n1",
        "/* outer /* inner */ private */ 1",
        "{# note #} private\n1",
        "/* private",
        "'''private' AND b",
    ],
)
def test_doubtful_text_is_withheld(rest, is_truncated):
    assert REDACTOR.query(f"SELECT a FROM `d.t` WHERE a = {rest}", is_truncated) == "SELECT a FROM `d.t` WHERE a = …"


def test_an_open_quote_casts_doubt_on_all_unless_the_text_was_cut():
    sql = "SELECT 'a', b FROM t WHERE c = 'priv"
    assert REDACTOR.query(sql, is_truncated=True) == "SELECT ?, b FROM t WHERE c = …"
    assert REDACTOR.query(sql) == "SELECT …"
    assert REDACTOR.query("GRANT r TO zoe.smi", is_truncated=True) == "GRANT r TO …"


# Nothing but a secret holds a Z or a 7, so that even one character of it shows.
CODE = ["SELECT", "a", "t.b", "`p-1.d.t`", "p-1.d.t", "=", "(", ")", ",", ";", "-", "*", "/", "@p", "AND", "BEGIN"]
INSIDE = ["Z", "Z", "7", " ", "--", "#", "/*", "//", "`", ";", "\\\\", "\\'", '\\"', "Z@Z.Z", "é", "{#"]


def secret(chance):
    body = "".join(chance.choices(INSIDE, k=chance.randint(0, 4))) + "Z"
    quote, other = chance.sample("'\"", 2)
    prefix = chance.choice(["", "", "r", "B", "rb", "bR"])
    return chance.choice(
        [
            f"{prefix}{quote}{body}{other}{quote}",
            f"{prefix}{quote * 3}{body}\n{quote} {body}{quote * 3}",
            f"{chance.choice(['--', '#'])}{body}{quote}\n",
            f"/*{body}{quote}\n{body}*/",
            chance.choice(["77", "7.7", ".7", "7e7", "7.E-7", "0x7F", "a-7", "a-7.7", "t.a-7-t.b"]),
            chance.choice(["`Z@Z.Z`", "`Z'Z+Z@Z.Z`", "`Z%40Z.Z`"]),
        ]
    )


def planted(chance):
    parts = [secret(chance) if chance.random() < 0.4 else chance.choice(CODE) for _ in range(8)]
    return "".join(part + chance.choice([" ", " ", "\n", ",", "="]) for part in parts)


@pytest.mark.parametrize("is_truncated", [False, True])
def test_no_secret_survives_any_cut(is_truncated):
    chance = random.Random(1)
    for _ in range(120):
        sql = planted(chance)
        assert "…" not in REDACTOR.query(sql), sql
        for end in range(len(sql) + 1):
            redacted = REDACTOR.query(sql[:end], is_truncated)
            assert not re.search("[Z7]", shown(redacted)), sql[:end]
            assert REDACTOR.query(redacted, is_truncated) == redacted, sql[:end]


def test_any_text_is_redacted_once_and_for_all():
    chance = random.Random(2)
    pieces = [*"ab1 .-@'\"`/*#\n\\%(?:e", "'''", "--", "%40", "a@b.c", "FROM ", "\ud800", "\0"]
    for _ in range(4000):
        text = "".join(chance.choices(pieces, k=chance.randint(0, 10)))
        for redact in (REDACTOR.text, REDACTOR.principal, REDACTOR.query):
            once = redact(text)
            assert "a@b.c" not in once
            assert redact(once) == once, (redact.__name__, text)
