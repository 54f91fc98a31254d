"""Names the text files that are easily saved in place of the right one."""

import re

from slotbook._landing.statements import NOT_UTF_8

_ERROR = re.compile(r"^(BigQuery error|Error in query|ERROR:|FATAL).*", re.M)
_YAML_LINE = re.compile(r"---|'|- .*|['\"]?[\w@./-]+['\"]?:( .*)?")
# A box, bq's rule under its header, or gcloud's capitals.
_TABLE = re.compile(r"^(\+-[-+]*\+|\u250c\u2500| *-{3,}( +-{3,})+ *\r?$|[A-Z][A-Z_]+( {2,}[A-Z][A-Z_]+)+ *\r?$)", re.M)
_RERUN = "Run the same command with --format=json"


def yaml_refusal(head: str) -> str | None:
    """Asked first, as the SQL inside YAML can pass for a header."""
    lines = [line.rstrip() for line in head.lstrip("\ufeff").split("\n")[:-1] if line[:1].strip()]
    last_line = head.rpartition("\n")[2]
    is_yaml = len(lines) > 1 and all(map(_YAML_LINE.fullmatch, lines)) and not last_line.startswith(("[", "{"))
    if is_yaml and not _ERROR.search(head):
        return f"is YAML, which gcloud prints by default. {_RERUN}"
    return None


def text_refusal(head: str) -> str:
    """For text in which neither JSON nor a header was found."""
    if error := _ERROR.search(head):
        return f"holds an error message and no records: {error.group()[:200]!a}"
    if _TABLE.search(head.lstrip("\ufeff")):
        return f"is a table drawn as text, which bq and gcloud print by default. {_RERUN}"
    if re.match(r"\ufeff?[\[{]+'", head):
        return "is a printed Python value, not JSON. Write it with json.dump, or from pandas with to_parquet"
    if re.search("[\udc80-\udcff]", head[:-3]):
        return NOT_UTF_8
    return (
        "is not JSON, Parquet or Avro, and has no CSV header with a view's columns, such as job_id. "
        "Give bq and gcloud --format=json"
    )
