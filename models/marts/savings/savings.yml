anchors:
  - &finding {name: finding, description: "The rule, as in `finding_rules`."}
  - &subject {name: subject, description: "The table, dataset, query or user that it is about."}
  - &owner
    name: owner
    description: Who owns the work, in the dimension `slotbook_chargeback_by`, which is `owner` by default.
  - &kind
    name: kind
    description: "`exact`, `estimate`, or `ceiling`: the most that the fix can save. Never add a ceiling to the others."
  - &region {name: region, description: "The region, in lower case."}

models:
  - name: findings
    description: >-
      What could be fixed, and what would it save? One row per finding, subject, owner, kind and region, over the days
      from `slotbook_first_day` to `slotbook_last_day`. `slotbook savings` adds the cash for slots freed, and the plan's
      saving, which take a replay.
    config:
      meta:
        slotbook_redact:
          names: [
            finding, subject, owner, kind, evidence, fix, region, project_id, query_hash, trend, reserved_jobs, title,
          ]
          identities: [user_email]
    columns:
      - *finding
      - *subject
      - *owner
      - *kind
      - name: saving
        description: US dollars over those days, without the slots freed in reservations. NULL if no amount is known.
      - name: monthly_saving
        description: The same for 30 days, and NULL under 14 complete days. For storage, a month's.
      - {name: slot_hours, description: "The slot time freed in reservations, which is not cash. NULL for storage."}
      - {name: evidence, description: "What the rule saw, and which jobs count."}
      - {name: fix, description: "What to do. A statement or config follows after an empty line."}
      - *region
      - {name: project_id, description: "The project of the costliest job, or of the dataset."}
      - {name: user_email, description: Who ran the costliest job. NULL for storage.}
      - {name: job_count, description: How many jobs count. `finding_jobs` has them.}
      - {name: query_hash, description: The hash of the costliest job.}
      - {name: first_date, description: The billing day of the first job that counts. NULL for storage.}
      - {name: last_date, description: And of the last.}
      - name: trend
        description: >-
          `new` if its jobs began late in those days, so that `monthly_saving` is too low. `stopped` if none has run for
          long, so that it may be fixed. Else NULL.
      - {name: day_count, description: "The days that `monthly_saving` is scaled from. NULL where it is not."}
      - {name: loaded_days, description: "What it is divided by: those days, with a part day as its share."}
      - {name: reserved_cost, description: "What the work freed in reservations costs. Its saving cannot be more."}
      - {name: reserved_jobs, description: "The jobs of that work, each with the share of its slot time that is freed."}
      - {name: title, description: "What to do, as a heading."}

  - name: finding_jobs
    description: Which jobs are behind a finding? One row per job that counts in one, over the days of `findings`.
    config:
      meta:
        slotbook_redact:
          names: [finding, subject, owner, kind, region, project_id, job_id, reservation_id, evidence]
          identities: [user_email]
    columns:
      - *finding
      - *subject
      - *owner
      - *kind
      - *region
      - {name: project_id, description: The project that ran the job.}
      - {name: job_id, description: "The job's id, which `slotbook job` explains."}
      - {name: creation_time, description: "When the job was submitted, in UTC."}
      - {name: billing_date, description: Its last billing day among those days.}
      - {name: user_email, description: Who ran it.}
      - {name: reservation_id, description: Where it ran. NULL on demand.}
      - {name: cost, description: "What it cost on those days, with its share of slots held and not used."}
      - {name: used_cost, description: "What its own work cost on those days, as in `job_costs`."}
      - {name: share, description: The part of it that the fix would remove. NULL if no figure can be given.}
      - {name: saving, description: "That part, in US dollars. NULL if unknown, or if it takes a replay."}
      - {name: freed_slot_ms, description: That part of its slot time in a reservation. 0 on demand.}
      - {name: evidence, description: What the rule saw in it.}

  - name: skipped_findings
    description: Which findings could not be looked for, and what would allow it? One row per rule and reason.
    config:
      meta:
        slotbook_redact:
          names: [finding, message]
    columns:
      - *finding
      - {name: message, description: "What is missing, and which routes have it."}
      - {name: is_partial, description: "Whether the rule ran, and passed over only some jobs, tables or datasets."}

  - name: finding_days
    description: Which days is a finding's monthly saving scaled from? One row per region with jobs in the period.
    config:
      meta:
        slotbook_redact:
          names: [region]
    columns:
      - *region
      - {name: first_day, description: The first day of the period that its records cover.}
      - {name: last_day, description: The last.}
      - {name: day_count, description: "How many they cover, with quiet days and without holes."}
      - {name: loaded_days, description: "The same, with a partly loaded first or last day as its share in `whole_days`."}
      - {name: is_long_enough, description: Whether enough of them are whole and have jobs for a monthly figure.}
