"""A plan's changes in brief, and its DDL as the GoogleSQL tokenizer reads it back."""

import ast
import re

from sqlglot.tokenizer_core import TokenType

from slotbook._googlesql.syntax.tokens import TokenParser
from slotbook._planning.changes import Assignment, Changes, Reservation, Route
from slotbook._planning.statements import ddl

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


def prose(text):
    return " ".join(re.sub(r"(?m)^(--|#)", "", text).split())
