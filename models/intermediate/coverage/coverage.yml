anchors:
  - &region {name: region, description: "The region, in lower case."}
  - &billing_date {name: billing_date, description: "The day in US Pacific time, which is how Google bills."}
  - &day_number {name: day_number, description: "The day's place in the history, from 1."}
  - &reservation_key {name: reservation_key, description: "The reservation's id in lower case, for joins."}
  - &reservation_id {name: reservation_id, description: "The reservation, as `admin_project:LOCATION.name`."}
  - &held_share {name: held_share, description: The share of the day for which records tell the slots that it held.}
  - &unknown_share {name: unknown_share, description: "The share of the day that the records lack, from 0 to 1."}
  - &gap {name: gap, description: "What is missing: `jobs` or `held_slots`."}
  - &subject {name: subject, description: The region or reservation that lacks it.}

models:
  - name: int_history_days
    description: Internal. One row per billing day, from that of the first job to that of the last.
    columns:
      - *billing_date
      - {name: day_ms, description: Its length.}
      - *day_number

  - name: int_held_days
    description: >-
      Internal. One row per day of the history and reservation that has any record of held slots. Time in which the
      reservation did not exist is not unknown.
    columns: [*region, *reservation_key, *reservation_id, *billing_date, *held_share, *unknown_share]

  - name: int_reservation_days
    description: Internal. The rows of `int_held_days`, and one per other day on which use stood in for held slots.
    columns:
      - *region
      - *reservation_key
      - *billing_date
      - *reservation_id
      - {name: has_held_records, description: Whether the row is in `int_held_days`.}
      - {name: has_estimated_use, description: Whether jobs ran in it at a time that no record of held slots covers.}
      - *held_share
      - *unknown_share

  - name: int_days_without_jobs
    description: >-
      Internal. One row per busy region and day of the history on which none of its jobs ended. A region is busy if it
      has a twentieth of the jobs of the busiest.
    columns: [*region, *billing_date]

  - name: int_unknown_days
    description: Internal. One row per day and region or reservation whose cost on that day is partly unknown.
    columns: [*gap, *subject, *day_number, *unknown_share]
