anchors:
  - &finding {name: finding, description: The rule.}
  - &job_key {name: job_key, description: The job.}
  - &subject {name: subject, description: What the finding is about.}
  - &owner {name: owner, description: Who owns it.}
  - &kind {name: kind, description: "`exact`, `estimate` or `ceiling`."}
  - &share {name: share, description: The part of the job that the fix would remove. NULL if no figure can be given.}
  - &evidence {name: evidence, description: What the rule saw.}
  - &fix {name: fix, description: What to do.}
  - &region {name: region, description: "The region, in lower case."}
  - &project_id {name: project_id, description: The project.}
  - &monthly_saving {name: monthly_saving, description: US dollars a month.}

models:
  - name: int_claims
    description: Internal. One row per rule and job that it claims, over all history.
    columns: [*finding, *job_key, *subject, *kind, *share, *evidence, *fix]

  - name: int_storage_claims
    description: Internal. One row per rule and table or dataset that it claims.
    columns:
      - *finding
      - *region
      - *project_id
      - {name: dataset_id, description: The dataset.}
      - *subject
      - *kind
      - *monthly_saving
      - *evidence
      - *fix

  - name: int_claimed_jobs
    description: Internal. One row per claimed job that cost something in the period, with the finding that it counts in.
    columns:
      - *finding
      - *subject
      - *owner
      - *kind
      - *region
      - *project_id
      - {name: job_id, description: The job.}
      - {name: creation_time, description: When it was submitted.}
      - {name: billing_date, description: Its last billing day in the period.}
      - {name: user_email, description: Who ran it.}
      - {name: reservation_id, description: Where it ran.}
      - {name: query_hash, description: Its hash.}
      - *share
      - *evidence
      - *fix
      - {name: needs_replay, description: Whether only a replay can tell what cash it saves.}
      - {name: has_unknown_slots, description: Whether it ran in a reservation with no record of the slots held.}
      - {name: cost_nanos, description: "What it cost, with its share of unused slots."}
      - {name: used_nanos, description: What its own work cost.}
      - {name: claimed_nanos, description: "The claimed part of its cost, with its share of unused slots."}
      - {name: freed_slot_ms, description: The claimed part of its slot time in a reservation.}

  - name: int_storage_findings
    description: Internal. One row per finding about storage, with its owner on the period's last day.
    columns:
      - *finding
      - *subject
      - *owner
      - *kind
      - {name: saving, description: US dollars over the period's days. NULL if no job tells of any.}
      - *monthly_saving
      - *evidence
      - *fix
      - *region
      - *project_id
