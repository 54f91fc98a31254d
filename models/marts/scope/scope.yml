anchors:
  - &region {name: region, description: "The region, in lower case."}

models:
  - name: current_scope
    description: >-
      Which clock, folder and organization do the job views show? One row. With no project chosen, a scope stands if all
      projects with jobs agree on it.
    columns: &scope_columns
      - {name: clock, description: The time that the views show.}
      - {name: retention_days, description: How many days before the clock they reach.}
      - {name: billing_time_zone, description: The zone in which Google's billing days begin.}
      - {name: project_id, description: "The current project. NULL if none is chosen and several could be meant."}
      - name: organization_key
        description: The organization's number, or 0 for the one that no record names. NULL if outside any, or unknown.
      - {name: organization_id, description: "The organization's number, if known."}
      - {name: folder_number, description: "The project's parent folder. NULL if it has none, or none is known."}
      - {name: has_many_projects, description: Whether no project is chosen and several could be meant.}
      - {name: has_many_folders, description: Whether those have different parent folders.}
      - {name: has_many_organizations, description: Whether those are in different organizations.}
      - {name: project_problem, description: Why the project views cannot answer. NULL if they can.}
      - {name: folder_problem, description: Why the folder views cannot answer.}
      - {name: organization_problem, description: Why the organization views cannot answer.}

  - name: current_storage_scope
    description: >-
      Which clock, folder and organization do the storage and dataset views show? One row, like `current_scope`, but for
      the projects that have storage, and with the usage timeline's retention.
    columns: *scope_columns

  - name: current_admin_project
    description: >-
      Whose reservations do the reservation views show? One row: the current project, or the store's only admin project
      when none is chosen.
    columns:
      - {name: project_id, description: "NULL when none is chosen and the store has no admin project, or several."}
      - {name: problem, description: Why the reservation views cannot answer. NULL if they can.}
      - {name: project_number, description: Its number in the hierarchy files. NULL if they lack it.}

  - name: project_regions
    description: Which projects ran jobs, and where? One row per project and region with jobs, over all history.
    columns:
      - *region
      - {name: project_id, description: The project that ran the jobs.}
      - {name: job_count, description: "Its jobs there, scripts and their children included."}
      - {name: first_creation_time, description: When the oldest was created.}
      - {name: last_creation_time, description: When the newest was created.}
      - {name: has_retained_jobs, description: False once even the newest is too old for the job views.}

  - name: storage_projects
    description: >-
      Whose storage is loaded, and for which days? One row per storage or dataset view, region and project, over all
      history.
    columns:
      - {name: view_name, description: "The view that was exported, without its suffix."}
      - *region
      - {name: project_id, description: "The project that holds the datasets."}
      - {name: first_day, description: "The billing day of the first snapshot or usage."}
      - {name: last_day, description: "That of the last."}
      - name: has_rows_at_the_clock
        description: >-
          False if all its usage is too old for the views, or later than the clock.
      - {name: snapshot_time, description: "When the snapshot in force was taken. NULL for the usage timeline."}
      - {name: vanished_count, description: "Tables that it lacks, though a snapshot of the 9 days before had them."}

  - name: admin_projects
    description: >-
      Which projects administer slots, and where? One row for each project and region in which the project has a
      reservation, an assignment or a commitment, or once had.
    columns:
      - {name: project_id, description: The admin project.}
      - *region

  - name: known_projects
    description: >-
      Which projects does the store know of? One row per project that ran a job, has storage, is in a hierarchy file or
      administers slots.
    columns:
      - {name: project_id, description: The project., data_tests: [unique]}
      - {name: project_number, description: Its number in the hierarchy files. NULL if they lack it.}

  - name: known_principals
    description: Whom does the store know of? One row per address that ran a job or is named in a loaded IAM policy.
    columns:
      - {name: email, description: "The address as it is spelled there, or a domain that a policy names."}
      - {name: has_jobs, description: Whether it ran a job.}
