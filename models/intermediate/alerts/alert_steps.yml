anchors:
  - &day_number {name: day_number, description: "The billing day, as the days since 1970."}
  - &region {name: region, description: "A region, or `total` for all together."}
  - &job_count {name: job_count, description: How many jobs there were.}
  - &unpriced_job_count {name: unpriced_job_count, description: How many of them have no known cost.}
  - &has_estimated_slots {name: has_estimated_slots, description: Whether slots used stand in for slots held.}
  - &last_local_time {name: last_local_time, description: "When the last job up to then was created, in Pacific time."}
  - &subject {name: subject, description: "`total` or a project."}
  - &is_judged {name: is_judged, description: Whether it is the last day that had ended by the clock.}
  - &is_whole {name: is_whole, description: Whether the subject's records cover the day.}
  - &basis {name: basis, description: What the cost leaves out. Totals are compared only where this is the same.}
  - &cost_nanos {name: cost_nanos, description: "The cost, in billionths of a dollar. NULL for a day to come."}
  - &silence {name: silence, description: "For a large project that is missed, that in words. Else NULL."}
  - &unpriced_share {name: unpriced_share, description: The share of jobs that are unpriced.}
  - &method {name: method, description: "What the day is compared with: the same `weekday`, or its `neighbors`."}
  - &sample_count {name: sample_count, description: How many such days there are.}
  - &has_history {name: has_history, description: Whether they are enough for an alert.}
  - &expected_nanos {name: expected_nanos, description: Their median cost. NULL if there are none.}
  - &spread_nanos {name: spread_nanos, description: 1.4826 times their median distance from it.}
  - &usual_priced_job_count {name: usual_priced_job_count, description: Their median number of priced jobs.}
  - &low_median_day {name: low_median_day, description: "The day whose cost is the median, or the cheaper of two."}
  - &high_median_day {name: high_median_day, description: "That day, or the dearer of two."}
  - &noise_nanos {name: noise_nanos, description: How far above the median is still usual.}
  - &limit_nanos {name: limit_nanos, description: The most that is no spike. NULL with too little history.}
  - &is_spike {name: is_spike, description: Whether the cost is over that.}
  - &is_mostly_unpriced {name: is_mostly_unpriced, description: Whether unpriced jobs took the place of usual work.}
  - &jump_first_day {name: jump_first_day, description: The first day of the jump that it is in. NULL if none.}
  - &jump_high_until_day {name: jump_high_until_day, description: "The last high day, however long the rise lasted."}
  - &is_jump_ongoing {name: is_jump_ongoing, description: Whether cost never came back down.}
  - &jump_expected_nanos {name: jump_expected_nanos, description: What such a day cost before the jump.}
  - &jump_low_median_day {name: jump_low_median_day, description: The `low_median_day` of that cost.}
  - &jump_high_median_day {name: jump_high_median_day, description: Its `high_median_day`.}

models:
  - name: int_daily_work
    description: Internal. The ledger up to the judged day, with one row per row of `int_ledger`.
    columns:
      - *day_number
      - {name: region, description: "The region, in lower case."}
      - {name: project_id, description: The project that ran the job. NULL for idle slots.}
      - {name: reservation_id, description: The reservation. NULL on demand.}
      - {name: user_email, description: Who ran it.}
      - {name: query_hash, description: Its hash.}
      - {name: dbt_model, description: Its dbt model.}
      - {name: target_table, description: The table that it wrote.}
      - {name: query_key, description: "What tells its query from others: its hash, model, table, text or user."}
      - {name: query_name, description: What a cause calls it.}
      - {name: cost_nanos, description: "The known cost, in billionths of a dollar. For one owner, only what it used."}
      - {name: used_nanos, description: The part that was used.}
      - *job_count
      - *unpriced_job_count
      - *has_estimated_slots
      - {name: job_key, description: The job. NULL for idle slots.}
      - {name: job_id, description: Its id.}

  - name: int_working_days
    description: Internal. One row per region and day, from the first job's to the clock's, by when jobs were created.
    columns:
      - *region
      - *day_number
      - {name: today, description: The clock's day.}
      - {name: history_day_count, description: The days from the store's first job to its last.}
      - *job_count
      - {name: first_minute, description: The minute of the day of the first job. NULL with no jobs.}
      - {name: last_minute, description: That of the last.}
      - *last_local_time
      - {name: last_worked_day, description: The last day with jobs up to this one. NULL before the first.}
      - {name: next_worked_day, description: The first from this one on. NULL after the last.}
      - {name: has_running_job, description: Whether a job ran on into the next day.}
      - {name: silent_day_count, description: The length of the run of days with no jobs that it is in.}
      - {name: has_jobs_the_day_before, description: Whether the day before has jobs.}
      - {name: has_jobs_the_day_after, description: Whether the day after has any by the clock.}

  - name: int_covered_days
    description: Internal. One row per region and day up to the judged one, with an estimate of what its jobs lack.
    columns:
      - *region
      - *day_number
      - *job_count
      - *last_local_time
      - name: gap
        description: "`no_jobs`, `start_cut`, `end_cut`, or `not_begun` before a region's records. NULL if covered."

  - name: int_day_gaps
    description: Internal. One row per day and region or reservation whose records lack some of it.
    columns:
      - *day_number
      - {name: subject, description: "`total`, a region or a reservation."}
      - {name: gap, description: "The `gap` of `int_covered_days`, or `held_slots`."}
      - {name: is_stale, description: Whether the records did cover it on earlier days.}
      - *basis
      - {name: detail, description: "What is missing, in words."}

  - name: int_project_days
    description: Internal. One row per day, region and project with a charge, or on which a large project is missed.
    columns:
      - *day_number
      - {name: region, description: "The region. For a project that is missed, where it last worked."}
      - {name: project_id, description: The project. NULL for idle slots.}
      - {name: cost_nanos, description: "The known cost, in billionths of a dollar."}
      - {name: used_nanos, description: The part that was used.}
      - *job_count
      - *unpriced_job_count
      - *has_estimated_slots
      - *silence

  - name: int_compared_days
    description: Internal. One row per subject and day that gets an expected cost or helps to make one.
    columns:
      [*subject, *day_number, *is_judged, *is_whole, *basis, *cost_nanos, *job_count, *unpriced_job_count,
       *has_estimated_slots, *silence]

  - name: int_expected_costs
    description: "Internal. One row per subject, day and method, with what the day should cost."
    columns:
      [*subject, *day_number, *is_judged, *is_whole, *basis, *cost_nanos, *job_count, *unpriced_job_count,
       *has_estimated_slots, *silence, *unpriced_share, *method, *sample_count, *has_history, *expected_nanos,
       *spread_nanos, *usual_priced_job_count, *low_median_day, *high_median_day, *noise_nanos, *limit_nanos, *is_spike,
       *is_mostly_unpriced]

  - name: int_days_in_jumps
    description: "Internal. The `weekday` rows of `int_expected_costs`, each with the jump that it is in."
    columns:
      [*subject, *day_number, *is_judged, *is_whole, *basis, *cost_nanos, *job_count, *unpriced_job_count,
       *has_estimated_slots, *silence, *unpriced_share, *method, *sample_count, *has_history, *expected_nanos,
       *spread_nanos, *usual_priced_job_count, *low_median_day, *high_median_day, *noise_nanos, *limit_nanos, *is_spike,
       *is_mostly_unpriced, *jump_first_day, *jump_high_until_day, *is_jump_ongoing, *jump_expected_nanos,
       *jump_low_median_day, *jump_high_median_day]

  - name: int_explained_days
    description: "Internal. The rows of `int_days_in_jumps`, with what rose in each jump and on the judged day."
    columns:
      [*subject, *day_number, *is_judged, *is_whole, *basis, *cost_nanos, *job_count, *unpriced_job_count,
       *has_estimated_slots, *silence, *unpriced_share, *method, *sample_count, *has_history, *expected_nanos,
       *spread_nanos, *usual_priced_job_count, *low_median_day, *high_median_day, *noise_nanos, *limit_nanos, *is_spike,
       *is_mostly_unpriced, *jump_first_day, *jump_high_until_day, *is_jump_ongoing, *jump_expected_nanos,
       *jump_low_median_day, *jump_high_median_day,
       {name: spike_cause, description: What rose on the judged day. NULL if it is no spike.},
       {name: jump_cause, description: What rose in the jump.},
       {name: project_id, description: The project of the query that rose most in the jump.},
       {name: user_email, description: Who ran its costliest job.},
       {name: query_hash, description: That job's hash.},
       {name: dbt_model, description: That job's dbt model.}]

  - name: int_judged_days
    description: Internal. One row per subject on the judged day. The month's figures are NULL but for the total.
    columns:
      [*subject, *day_number, *is_whole, *is_mostly_unpriced, *silence, *has_history, *sample_count, *is_spike,
       {name: spike_cause, description: What rose. NULL if it is no spike.},
       *cost_nanos, *expected_nanos, *limit_nanos, *job_count, *unpriced_job_count,
       {name: month_nanos, description: The month's cost on record.},
       {name: month_unpriced_job_count, description: How many jobs that leaves out.},
       {name: has_estimated_month, description: Whether slots used stand in for slots held on any of its days.},
       {name: whole_day_count, description: How many of its days are complete.},
       {name: missing_day_count, description: How many past ones are not.},
       {name: left_day_count, description: How many are to come.},
       {name: forecast_nanos, description: The month with those at their expected cost. NULL with too little history.},
       {name: rising_forecast_nanos, description: The same if a rise keeps its daily excess. NULL if none is going on.}]
