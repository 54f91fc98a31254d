models:
  - name: int_finding_dead_end
    description: >-
      One row per job that wrote a dead end: a table written twice or more, and read by no job, or only by jobs that
      write dead ends. The writes of temporary tables count towards the dead end that they feed.
    columns:
      - &job_key {name: job_key, description: The job that is claimed., data_tests: [unique]}
      - &subject {name: subject, description: "The table, as `project.dataset.table`."}
      - &kind
        name: kind
        description: "`exact`, or `ceiling` if the records leave room for a reader."
      - &share {name: share, description: "1, since the whole job can go."}
      - &evidence {name: evidence, description: "What the rule saw, and what could make it wrong.", data_tests: [not_null]}
      - &fix {name: fix, description: "What to do, and after an empty line any config or statement.", data_tests: [not_null]}

  - name: int_finding_rebuilt_unread
    description: One row per build in `int_unread_builds`.
    columns: [*job_key, *subject, *kind, *share, *evidence, *fix]

  - name: int_finding_could_be_incremental
    description: >-
      One row per run but the first in a series of three or more full rebuilds of a table, whose billed bytes grow by 0
      to 5% each. The series is long, or most of the table's rebuilds are like it.
    columns:
      - *job_key
      - *subject
      - {name: kind, description: Always `ceiling`.}
      - name: share
        description: >-
          The bytes of the run before, over its own. In a reservation, at most the part of its slot time that scanned
          tables.
      - *evidence
      - *fix
