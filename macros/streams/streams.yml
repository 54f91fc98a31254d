macros:
  - name: declared_workload_rules
    description: The entries of the var `slotbook_workloads`, checked.
  - name: workload_rules
    description: >-
      The rules in `slotbook_workloads`, as an array of `workload`, `field` and `pattern`. NULL if it is unset.
  - name: has_workload_rules
    description: Whether there are such rules, or any for this field. A join that tests it is skipped where there are none.
  - name: stream_name
    description: The seven columns that make a stream, as one text.
  - name: stream_key
    description: A hash of that text.
  - name: sum_of_nanos
    description: The sum of an amount in billionths, over the rows that meet a condition, as money. 0 for no rows.
  - name: work_totals
    description: The totals of `int_job_measures` that `daily_workloads` and `daily_streams` have in common.
