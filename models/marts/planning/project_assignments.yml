models:
  - name: project_assignments
    description: >-
      Where does each project's work run? One row per region, project and job type, with the assignment for everyone
      that applies at the clock: the project's own, else the nearest folder's, else the organization's. There is no row
      where none is known to apply, as for a project of unknown place when folders have assignments.
    columns:
      - {name: region, description: "The region, in lower case."}
      - {name: project_id, description: The project that runs the jobs.}
      - name: job_type
        description: >-
          The assignment's job type. A subtype of `BACKGROUND` with no row of its own follows the row of `BACKGROUND`.
      - name: reservation_id
        description: >-
          The reservation. NULL for on demand, under `none` or a pending assignment.
      - {name: assignee_type, description: "Whose assignment it is: `project`, `folder` or `organization`."}
      - {name: assignee_id, description: "That project's id, or else the number."}
