# These keep working in every release. All other macros may change.
macros:
  - name: is_not_script
    description: |
      **Public.** A condition that leaves out SCRIPT rows, which repeat their children's totals. It keeps a NULL
      statement type, as loads, extracts and copies have. The cost ledger tells scripts from other jobs by it too.

      `where {{ '{{ slotbook.is_not_script() }}' }}`
    arguments:
      - name: statement_type
        type: string
        description: The SQL for the job's statement type, such as `'jobs.statement_type'`. By default, the column of that name.
  - name: clock
    description: |
      **Public.** The time that the views show, as a timestamp in UTC. It is `--as-of`, else the var `slotbook_as_of`,
      else the time that the seeds or the demo pin, else now. It takes no argument.

      `where creation_time > {{ '{{ slotbook.clock() }}' }} - interval '7' day`
  - name: is_retained
    description: |
      **Public.** A condition that a time is no more than `slotbook_retention_days` before the clock. `--all-history`
      lifts it.

      `where {{ "{{ slotbook.is_retained('creation_time') }}" }}`
    arguments:
      - name: time
        type: string
        description: The SQL for a timestamp in UTC, such as `'creation_time'`.
