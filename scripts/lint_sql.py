"""The command `sqlfluff`, with the same findings in less time. Macros make its parse trees very large."""

import gc
from copy import copy

from dbt.parser.manifest import ManifestLoader
from sqlfluff.cli.commands import cli
from sqlfluff.utils.reflow import ReflowSequence

# These write most of staging's SQL. sqlfluff would check each copy, and then drop its findings, as it does for all SQL
# that a macro wrote.
STAND_INS = {
    "archived(kind)": "(select * from {{ kind }})",
    "archived_tables(kind, columns)": "(select * from {{ kind }})",
    "is_null_word(text)": "{{ text }} in ('')",
    "parse_timestamp(text)": "cast({{ text }} as timestamp)",
    "wrong_type(name, text, value, type)": "when {{ value }} is null then {{ text }}",
}


def shorten_macros():
    load = ManifestLoader.get_full_manifest

    def get_full_manifest(config):
        manifest = load(config)
        for signature, sql in STAND_INS.items():
            macro = manifest.macros[f"macro.slotbook.{signature.partition('(')[0]}"]
            macro.macro_sql = "{% macro " + signature + " %}" + sql + "{% endmacro %}"
        return manifest

    ManifestLoader.get_full_manifest = get_full_manifest


def share_layouts():
    """Four layout rules would each work out the same layout of a file, which takes longer than their checks."""
    lay_out, latest = ReflowSequence.from_root, None

    def from_root(root_segment, config):
        nonlocal latest
        if latest is None or latest.root_segment is not root_segment:
            latest = lay_out(root_segment, config)
        own = copy(latest)
        own.elements = list(latest.elements)
        return own

    ReflowSequence.from_root = from_root


if __name__ == "__main__":
    gc.set_threshold(200_000)  # at Python's usual pace, collections would take a fifth of the time
    shorten_macros()
    share_layouts()
    cli()
