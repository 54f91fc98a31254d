"""Prints the words that stand beside the rows of `recommend` and `plan`."""

from slotbook import PlanResult, RecommendResult
from slotbook._cli.messages import print_warnings
from slotbook._output import warn


def has_other_starting_cost(result: RecommendResult | PlanResult) -> bool:
    """Whether a table needs `unchanged_cost` for its savings to follow from it."""
    return any(abs(row["unchanged_cost"] - row["today_cost"]) >= 0.005 for row in result.rows)


def print_verdicts(result: RecommendResult | PlanResult) -> None:
    # The notes are the last of the warnings.
    print_warnings(result.warnings[: len(result.warnings) - sum(len(each.notes) for each in result.verdicts)])
    for verdict in result.verdicts:
        warn(f"\n{verdict.region}, {verdict.first_day} to {verdict.last_day}. {verdict.text}")
        for note in verdict.notes:
            warn(f"- {note}")
    if result.rows:
        warn("\nAssumptions:")
        for assumption in result.assumptions:
            warn(f"- {assumption}")
