"""One rule for each operator and function. Importing a module enters its rules in the registry."""

from slotbook._googlesql.functions import (  # noqa: F401
    aggregates,
    arrays,
    buckets,
    casts,
    comparisons,
    conditionals,
    encodings,
    intervals,
    json_functions,
    navigation,
    numbers,
    patterns,
    printf,
    ranges,
    registry,
    strings,
    time_formats,
    time_parsing,
    times,
)

registry.seal()
