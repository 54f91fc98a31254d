models:
  - name: whole_days
    description: >-
      Which billing days are loaded from end to end? One row per region with jobs. This is an estimate, since no record
      says where an export was cut. The first day is not whole if at least half of the other days have work in the hours
      before its first job, and that is over 2% of their jobs or slot time. The same goes for the hours after the last
      job. Half an hour's drift is allowed, and an hour more across a change of the clocks. Nor is the first or last day
      whole if RESERVATIONS_TIMELINE begins or ends inside it, or if it holds only the end of earlier jobs. `recommend`
      and `plan` keep to the whole days by default. For gaps between them, see `daily_coverage`.
    columns:
      - {name: region, description: "The region, in lower case.", data_tests: [unique]}
      - {name: first_day, description: "The day on which the first job was created, in US Pacific time."}
      - {name: last_day, description: "The day on which the last job ended, or was last seen."}
      - {name: first_whole_day, description: The first whole day. NULL if no day is whole.}
      - {name: last_whole_day, description: The last whole day. NULL if no day is whole.}
      - name: first_day_share
        description: >-
          How much of the first day's work is loaded: 1, or if its jobs are cut short, the share of the jobs on the days
          between that began in the hours that it has. NULL if there are no such jobs.
      - {name: last_day_share, description: The same for the last day on which a job was created.}
