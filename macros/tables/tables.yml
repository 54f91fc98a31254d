macros:
  - name: tables_read
    description: The tables that a job read, as it lists them. Copies and extracts read their sources.
  - name: action_on_destination
    description: "`write` or `drop`, by a job's statement type. NULL if its destination is a view or a model, or is only altered."
  - name: has_unknown_source
    description: Whether a job is a copy or extract whose records do not say what it read.
  - name: hides_its_tables
    description: Whether a job is a query that may have read tables, and whose records have no place for them.
  - name: wildcard_covers
    description: Whether a name such as `events_*` reads a table. Both are ids in one dataset, or both are full names.
  - name: is_query_result
    description: Whether a job's destination is the anonymous table that holds a plain query's result.
  - name: is_scheduled_query
    description: Whether a job, or the script that it belongs to, is a run of a scheduled query.
  - name: days_to_find_a_reader
    description: How much history it takes before a missing reader means anything.
