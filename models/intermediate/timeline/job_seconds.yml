anchors:
  - &job_key {name: job_key, description: "A hash of the job's region, project and id."}
  - &job_creation_time
    name: job_creation_time
    description: When the job was created. It is here so that a filter on it skips other rows.
  - &period_start {name: period_start, description: "The start of the second, in UTC."}
  - &period_slot_ms {name: period_slot_ms, description: "Slot time in that second. NULL if the job's is unknown."}
  - &period_estimated_runnable_units
    name: period_estimated_runnable_units
    description: Units of work that could run at once.
  - &batch {name: batch, description: The last load that touched the job.}
  - &period_shuffle_ram_usage_ratio
    name: period_shuffle_ram_usage_ratio
    description: The share of shuffle memory in use. Only imported seconds have it.
  - &is_imported {name: is_imported, description: Whether the second comes from a JOBS_TIMELINE export.}
  - &has_own_reservation {name: has_own_reservation, description: Whether that export had a `reservation_id` column.}
  - &imported_state {name: imported_state, description: The state in the imported row.}
  - &imported_reservation_id {name: imported_reservation_id, description: The reservation in the imported row.}
  - &imported_edition {name: imported_edition, description: The edition in the imported row.}

models:
  - name: int_reconstructed_minutes
    description: >-
      Internal. One row per job and minute of its life, with the slot time of each second. That is estimated from the
      job's cumulative samples, or else spread evenly over its run. A job's seconds add up to its total exactly.
    columns:
      - *job_key
      - *job_creation_time
      - {name: first_period_start, description: "The start of the job's first second in the minute, in UTC."}
      - {name: last_period_start, description: The start of its last.}
      - {name: slot_ms, description: The sum of `slot_ms_by_second`. NULL if none is known.}
      - {name: slot_ms_by_second, description: "Slot time in each second, in order. NULL where it is unknown."}
      - {name: runnable_units_by_second, description: Units of work that could run at once in each second.}
      - &has_imported_seconds
        name: has_imported_seconds
        description: Whether `int_imported_job_seconds` replaces the job's rows.
      - *batch

  - name: int_reconstructed_seconds
    description: Internal. `int_reconstructed_minutes`, with one row per job and second.
    columns:
      - *job_key
      - *job_creation_time
      - *period_start
      - *period_slot_ms
      - *period_estimated_runnable_units
      - *has_imported_seconds
      - *batch

  - name: int_imported_job_seconds
    description: >-
      Internal. One row per second of each job that has imported seconds. Those stand as they are, and the others share
      what they leave of the total.
    columns:
      [*job_key, *job_creation_time, *period_start, *period_slot_ms, *period_estimated_runnable_units,
       *period_shuffle_ram_usage_ratio, *is_imported, *has_own_reservation, *imported_state, *imported_reservation_id,
       *imported_edition, *batch]

  - name: int_job_seconds
    description: Internal. One row per job and second, from the best evidence, with no clock or scope applied.
    columns:
      [*job_key, *job_creation_time, *period_start, *period_slot_ms, *period_estimated_runnable_units,
       *period_shuffle_ram_usage_ratio, *is_imported, *has_own_reservation, *imported_state, *imported_reservation_id,
       *imported_edition, *batch]
