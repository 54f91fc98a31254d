macros:
  - name: billing_date
    description: The day on which Google bills a UTC timestamp, which is its date in US Pacific time.
  - name: cost_totals
    description: >-
      The sums that every cost mart shows, over rows of `int_ledger`. A mart that has other columns before `used_cost`
      passes `with_use=false`, and calls `use_totals_of_charges()` after them.
  - name: use_totals_of_charges
    description: "`used_cost` and `unused_cost`, over rows of `int_ledger`."
  - name: use_totals
    description: The sums of `used_cost` and `unused_cost`, over rows that have those columns.
  - name: settled_days
    description: A query for the billing days that the ledger keeps as they are.
  - name: forget_unsettled_days
    description: A pre-hook that removes the rows of all other days, so that the model can append them anew.
  - name: unsettle_all_days
    description: A hook that empties `int_ledger_days`. Whatever is built next from the ledger's steps then has every day.
  - name: ledger_so_far
    description: One of the ledger's two tables as an earlier run left it, or no rows if every day must be priced.
  - name: to_nanos
    description: A price in billionths, as a BIGINT.
  - name: from_nanos
    description: Billionths as money with nine places.
  - name: on_demand_nanos
    description: "The on-demand price formula: bytes times the price per TiB, over 2^40, in billionths rounded half up."
  - name: missing_price_message
    description: The sentence that says which price is missing and how to add it.
  - name: owner_or_nobody
    description: An owner of a row of `int_ledger`, or `(idle)` for unused slots, or `(unallocated)` if it is NULL.
  - name: utilization
    description: The share of held slot time that any job used, over the rows of a group that meet a condition.
  - name: price_of_slot_ms
    description: Slot-milliseconds at a price per slot-hour, in billionths.
  - name: is_price_for
    description: The condition that joins `prices` by region, SKU and billing day.
  - name: portion
    description: An amount times part over whole, rounded to an integer.
  - name: allocate
    description: A row's share of an amount, by weight. A partition's shares add up to the amount exactly.
  - name: saved_price_overrides
    description: A relation of the rates in the store's `prices.csv`.
  - name: declared_price_overrides
    description: The rates in the var `slotbook_price_overrides`, checked against the seed `skus`.
  - name: edition_sku
    description: An edition as a SKU, or `unknown_edition`.
  - name: days_between
    description: The days from one date to another.
  - name: millis_between
    description: The milliseconds from one timestamp to another.
  - name: hours_of
    description: In a select list, one row for each hour that a period touches.
  - name: quoted_pattern
    description: A regular expression for a string or a quoted name in GoogleSQL.
  - name: comment_pattern
    description: A regular expression for a comment in GoogleSQL.
  - name: query_words
    description: The words, quoted texts and signs of a query, with one space between them and no comments.
  - name: model_type_in
    description: The `model_type` option in the text of a `CREATE MODEL`, in capitals. NULL if it has none.
  - name: may_borrow
    description: Whether a reservation's settings let it use the idle slots of others. NULL if they do not say.
  - name: join_adjacent_periods
    description: A query that joins a reservation's periods where nothing changed between them.
  - name: label_value
    description: The value of one label. NULL if it is absent or empty.
  - name: label_keys
    description: The keys of an array of labels.
  - name: dbt_model_in_comment
    description: The full name of the dbt model in a query comment.
  - name: dbt_model_label
    description: The label that names a job's dbt model, which may be cut short.
  - name: query_text_hash
    description: A hash of SQL text that ignores comments and the length of white space, outside quotes.
  - name: bi_tool_of
    description: The BI tool that a job's id, labels or query comment give away.
  - name: whole_table_of
    description: A table reference without its partition or snapshot decorator.
  - name: table_name_of
    description: A table reference as `project.dataset.table`, without a decorator. NULL in a hidden dataset.
  - name: project_in_command
    description: A project's id if it is safe in a shell command, else the placeholder PROJECT.
  - name: pull_views_command
    description: The command that pulls a region's views, from a day on if one is given.
  - name: pull_command
    description: The command that pulls a project's jobs from a day on.
  - name: query_hash_of
    description: What tells a job's query. It is Google's hash, else that of a run with the same text, else a hash of the text.
  - name: cost_warning_message
    description: What each `reason` of `cost_warnings` means, and what to do about it.
  - name: query_opening
    description: As much of a query's text as a list shows.
  - name: is_hash_of_text
    description: A condition that a query hash is of that last kind, which changes with each literal.
  - name: may_touch_chosen_hours
    description: >-
      True for every job, unless a command has set the session variable `slotbook_chosen_hours` to a list of hours. Then
      it is true at least for each job that ran in one of them, so that a question about a few hours reads no others.
  - name: billing_time_zone
    description: The name of the time zone in which Google's billing days begin and end.
  - name: chosen_day
    description: >-
      An end of the period, `slotbook_first_day` or `slotbook_last_day`: the session's variable, else the var, else NULL.
  - name: is_in_period
    description: Whether a billing day is in the period. Both ends are included, and one that is not chosen is open.
  - name: substeps_of
    description: The lines of all steps of one kind, such as `READ`, in an element of `job_stages`.
  - name: large_query_bytes
    description: The billed bytes from which a query's scans are looked at.
