models:
  - name: int_project_regions
    description: Internal. One row per region and project that has jobs.
    columns:
      - {name: region, description: "The region, in lower case."}
      - {name: project_id, description: The project that ran the job.}
      - {name: job_count, description: How many jobs.}
      - {name: first_creation_time, description: When the first of them was created.}
      - {name: last_creation_time, description: When the last of them was created.}

  - name: int_unseen_columns
    description: Internal. One row per column of the JOBS views that no record fills and no export lists.
    columns:
      - {name: column_name, description: The column.}
