macros:
  - name: create_functions
    description: >
      A hook that gives DuckDB the functions that it spells differently from Spark, so that a model calls them as plain
      SQL on both.
  - name: each
    description: The head of a lambda, for `transform` and `filter`. The expression after it calls the element `name`.
  - name: array_of
    description: An array of the given SQL expressions.
  - name: series
    description: The array of integers from first to last, both included. Empty if last is less than first.
  - name: item_at
    description: The element of an array at a computed place, counted from 1. NULL past the end.
  - name: explode_with_offset
    description: In a select list, a row for each element of an array, as `item`, with its `offset` from 0.
  - name: sums_minutes
    description: >
      Whether the query under way only adds up slot time by whole minutes, as `slotbook query` tells the session. Never
      true on Spark, nor once `note_timeline_edits` has seen an edit.
  - name: note_timeline_edits
    description: >
      A hook that notes whether the models that `timeline_digest` covers are edited. An edit may treat each
      second apart, so that a minute could not stand for them. The digest in it is that of the models as they ship.
  - name: pace_compaction
    description: >
      A hook that lets DuckDB merge the tables' small pieces at every eleventh batch. Left alone it does so at each, and
      writes much of a large load twice.
  - name: struct_of
    description: A struct, from a dict of field names and SQL expressions.
  - name: all_columns_except
    description: In a select list, every column but those named.
  - name: type_name
    description: >
      The engine's name for a declared type: a scalar's name, `json` (kept as text), `map` (text to text), a dict
      (struct) or a one-element list (array).
  - name: parse_valid_json
    description: As `parse_json`, for a text that landing has checked. DuckDB is spared a copy of the result.
  - name: parse_json
    description: >
      JSON text as a value of a declared type. Keys are case-sensitive, numbers may be quoted, and a `string` field
      holds an object or array as JSON text. What does not fit is NULL.
  - name: json_structure
    description: A declared type as the structure that DuckDB's `from_json` takes.
  - name: wide
    description: An integer in a type whose product with a BIGINT is exact.
  - name: div_by_power_of_two
    description: A `wide` amount, not negative, divided by 2 to a power and rounded down. Much faster than `div`.
  - name: share_of
    description: Exactly amount × part ÷ whole, rounded down, for non-negative BIGINTs with part at most whole.
  - name: parse_integer
    description: Text such as `42` or `42.0` as an exact BIGINT, else NULL.
  - name: text_key
    description: A BIGINT that stands for a text, the same in every version of the engine.
  - name: hash_of
    description: A hash of values of any type, to break ties and to see change. It differs between engines.
  - name: hash_of_row
    description: The same, of all the columns under an alias.
  - name: first_known
    description: The first value in a named window's frame that is not NULL.
  - name: wall_clock
    description: The present time in UTC, whatever the session's zone.
  - name: from_epoch_micros
    description: Microseconds since 1970, rounded to a whole number, as a timestamp in UTC.
  - name: local_to_utc
    description: What a clock in a named zone shows, as a timestamp in UTC. NULL if the zone is unknown.
  - name: session_value
    description: A session variable that a stored view reads at query time. NULL if unset.
  - name: text_literal
    description: Any text as a SQL literal.
  - name: files_exist
    description: Whether any file under a folder matches a glob pattern.
  - name: read_parquet_files
    description: A relation of the Parquet files that match, which all have the same columns.
  - name: read_parquet_as
    description: >
      A relation of the Parquet files that match, with the declared columns, `file_path` and `position`. Columns and fields are
      matched by name, and missing ones are NULL.
  - name: file_sizes
    description: A query for the path and the size in bytes of each file that matches a pattern.
  - name: json_members
    description: For each JSON line that has the first of these members, a query for its file's path and the members as text.
  - name: rows_as_records
    description: A relation's rows as `position` and `record`, a JSON object.
  - name: glob_literal
    description: A glob pattern under a folder whose own name stays literal, as DuckDB spells it.
  - name: delete_rows_of_jobs
    description: The statement that removes a table's rows whose `job_key` a query lists.
  - name: text_at_max
    description: The text of the row that is last in an order, even if NULL. DuckDB's `max_by` skips NULLs, and Spark's does not.
  - name: concat_in_order
    description: An aggregate that joins a group's texts in the given order. NULL if all are NULL.
  - name: array_sum
    description: The sum of the elements that are not NULL, as a BIGINT.
  - name: reachable
    description: >
      A relation with each `node` of `starts`, and each that `edges` (`from_node`, `to_node`) lead to from there, once.
      Cycles are fine. If Spark still finds new nodes after 64 steps, it takes the end of every edge as reached.
  - name: money_sum
    description: The sum of an array of decimals, and 0 if it is empty or NULL.
  - name: with_leaves
    description: A declared type with some of its scalar types replaced.
  - name: hadoop_glob
    description: A glob pattern under a folder whose own name stays literal, as Spark spells it.
  - name: partitions
    description: The `partition_by` that a table needs for rows to be deleted from it. DuckDB needs none.
  - name: and_partition_date
    description: One more column, `partition_date`, where tables have partitions. A late job then rewrites a day, not a batch.
  - name: partitions_of
    description: The model's partitions that these rows lie in, each as a list of conditions.
  - name: delete_other_days
    description: The statement that removes a table's rows whose `billing_date` a query does not list.
  - name: note_batch
    description: The statement that keeps a batch's number with a table, and that lasts as long as the table.
  - name: noted_batch
    description: That number, or 0.
  - name: answer_materialization
    description: How the steps from the ledger to an answer are stored. DuckDB works them out on reading, and Spark in each run.
  - name: all_matches
    description: >
      The array of a pattern's matches in a text. The pattern is given unquoted. It has no capturing group, which DuckDB
      reads ten times slower, and must never need a repeated group to give back what it matched.
  - name: few_at_a_time
    description: The same rows, handed on in groups whose `byte_count` adds up to a few MiB, so that parsing them fits.
  - name: replace_matches
    description: A text with every match of a pattern replaced. Both are given unquoted.
